//! Keeping the shard map true of the Memcached nodes.

use std::{
    io::ErrorKind,
    sync::Weak,
    time::{Duration, Instant},
};

use futures_util::future::{join_all, try_join_all};
use metrics::gauge;
use tokio::time::sleep;

use super::{Directory, ShardMap, follow::TICK};
use crate::{
    Error, Memcached, Result,
    cache::memcached::{Member, Ring},
};

/// How long a cache node stays out once that has settled, so that a flaky one seldom stalls writers.
const REST: Duration = Duration::from_secs(3);

/// A node that is down stops no process from starting. A wrong password or certificate does, or the
/// process would keep giving up a node that all the others can use.
pub async fn none_refuses(ring: &Ring) -> Result<()> {
    let check = async |Member { node, .. }: &Member| match node.check().await {
        Err(error) if matches!(error.kind(), ErrorKind::Other | ErrorKind::InvalidData) => {
            Err(Error::Config(format!("Memcached at {}: {error}", node.address)))
        }
        _ => Ok(()),
    };
    try_join_all(ring.members.iter().map(check)).await.map(drop)
}

pub async fn tend(directory: Directory, cache: Weak<Memcached>) {
    while let Some(ring) = cache.upgrade().map(|cache| cache.ring()) {
        join_all(ring.members.iter().map(|member| tend_one(&directory, member))).await;
        sleep(TICK).await;
    }
}

/// Gives up a node that fails, and takes back one that answers again.
async fn tend_one(directory: &Directory, &Member { ref node, epoch, down, settles }: &Member) {
    let address = node.address.clone();
    gauge!("pinloft_memcached_up", "node" => address.clone()).set(u8::from(!down));
    let is_due = if down { Instant::now() > settles + REST } else { node.is_failing() };
    if !is_due {
        return;
    }
    match (node.check().await, down) {
        (Err(error), false) => tracing::warn!(address, %error, "giving up a Memcached node"),
        (Ok(()), true) => tracing::info!(address, "taking back a Memcached node"),
        _ => return,
    }
    let flip = move |map: &mut ShardMap| {
        let mut nodes = map.caches.iter_mut();
        if let Some(node) = nodes.find(|node| (&node.address, node.epoch) == (&address, epoch)) {
            (node.epoch, node.down) = (epoch + 1, !down);
        }
        Ok(())
    };
    if let Err(error) = directory.change(flip).await {
        tracing::warn!(%error, "the shard map could not be changed");
    }
}
