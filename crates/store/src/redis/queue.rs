//! Task dispatch: a stream on each node, read by one consumer group. Nothing is acknowledged or
//! claimed back, because the sweep finds whatever a dead worker had taken.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock},
    time::Duration,
};

use async_trait::async_trait;
use futures_util::{
    StreamExt,
    future::{join_all, ready},
    stream::{self, BoxStream},
};
use redis::{
    AsyncCommands, RedisResult, Script,
    streams::{StreamId, StreamMaxlen, StreamReadOptions, StreamReadReply},
};

use super::{Node, Redis, link::Link, no_nodes};
use crate::{Queue, Result, Shard, Ticket};

const GROUP: &str = "workers";
/// Older messages are dropped, read or not.
const MOST_KEPT: usize = 10_000;
const MOST_PER_READ: usize = 100;
const BLOCK_MILLIS: u16 = 1000;
const REST_AFTER_FAILURE: Duration = Duration::from_millis(250);

/// Gives the positions of the keys that someone else holds.
static LEASE: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local refused = {}
         for position, key in ipairs(KEYS) do
           if (redis.call('GET', key) or ARGV[1]) == ARGV[1] then
             redis.call('SET', key, ARGV[1], 'PX', ARGV[2])
           else
             table.insert(refused, position - 1)
           end
         end
         return refused",
    )
});

pub struct RedisQueue {
    redis: Redis,
    stream: Arc<str>,
    holder: u64,
}

fn name(ticket: Ticket) -> String {
    format!("{}:{}", ticket.shard.0, ticket.id)
}

impl RedisQueue {
    pub(super) fn new(redis: Redis) -> Self {
        Self { stream: format!("{}tasks", redis.namespace).into(), redis, holder: rand::random() }
    }

    async fn refused(&self, node: &Arc<Node>, tickets: &[Ticket], term: Duration) -> Vec<Ticket> {
        let mut call = LEASE.arg((self.holder, term.as_millis()));
        for &ticket in tickets {
            call.key(format!("{}lease:{}", self.redis.namespace, name(ticket)));
        }
        let ask = node.ask(|mut link| async move { call.invoke_async(&mut link.connection).await });
        let positions: Vec<usize> = ask.await.unwrap_or_default();
        positions.into_iter().filter_map(|position| tickets.get(position).copied()).collect()
    }
}

#[async_trait]
impl Queue for RedisQueue {
    async fn send(&self, ticket: Ticket) -> Result<()> {
        let ring = self.redis.ring();
        let (nodes, first) = (&ring.nodes, ring.position(name(ticket).as_bytes()));
        let mut outcome = Err(no_nodes());
        // Workers read every node, so any that answers will do.
        for node in nodes.iter().cycle().skip(first).take(nodes.len()) {
            let add = |mut link: Link| async move {
                let fields = [("shard", ticket.shard.0.into()), ("id", ticket.id)];
                let cap = StreamMaxlen::Approx(MOST_KEPT);
                link.connection.xadd_maxlen(&*self.stream, cap, "*", &fields).await
            };
            outcome = node.ask(add).await;
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    fn listen(&self) -> BoxStream<'static, Vec<Ticket>> {
        let key = self.stream.clone();
        let until_the_nodes_change = move |redis: Redis| {
            let ring = redis.ring();
            let reads = stream::select_all(ring.nodes.iter().map(|node| listen(node, key.clone())));
            reads.take_while(move |_| ready(redis.ring().epoch == ring.epoch))
        };
        stream::repeat(self.redis.clone()).flat_map(until_the_nodes_change).boxed()
    }

    async fn lease(&self, mut tickets: Vec<Ticket>, term: Duration) -> Vec<Ticket> {
        let ring = self.redis.ring();
        let batches = ring.spread(&tickets, name);
        let asks = batches.iter().map(|(node, tickets)| self.refused(node, tickets, term));
        let refused: HashSet<_> = join_all(asks).await.into_iter().flatten().collect();
        tickets.retain(|ticket| !refused.contains(ticket));
        tickets
    }
}

fn listen(node: &Node, key: Arc<str>) -> BoxStream<'static, Vec<Ticket>> {
    let node = node.for_blocking(Duration::from_millis(BLOCK_MILLIS.into()));
    let reads = stream::repeat((node, key)).then(|(node, key)| async move {
        let tickets = node.ask(|link| read(link, key)).await;
        if tickets.is_err() {
            tokio::time::sleep(REST_AFTER_FAILURE).await;
        }
        tickets.unwrap_or_default()
    });
    reads.boxed()
}

async fn read(mut link: Link, key: Arc<str>) -> RedisResult<Vec<Ticket>> {
    // With nothing pending, workers need no names of their own, which would pile up in the group.
    let options = StreamReadOptions::default().group(GROUP, "any").noack();
    let options = options.count(MOST_PER_READ).block(BLOCK_MILLIS.into());
    let reply: Option<StreamReadReply> =
        match link.connection.xread_options(&[&*key], &[">"], &options).await {
            Err(error) if error.code() == Some("NOGROUP") => {
                let () = link.connection.xgroup_create_mkstream(&*key, GROUP, 0).await?;
                None
            }
            reply => reply?,
        };
    let ticket = |m: StreamId| Some(Ticket { shard: Shard(m.get("shard")?), id: m.get("id")? });
    let streams = reply.into_iter().flat_map(|reply| reply.keys);
    Ok(streams.flat_map(|stream| stream.ids).filter_map(ticket).collect())
}
