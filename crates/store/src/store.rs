//! The handle that the rest of the program holds, and its one way to write.

use std::sync::Arc;

use rand::seq::IteratorRandom;
use tokio::sync::oneshot;

use crate::{
    Cache, Connection, Error, Key, Parcel, Result, Shard, Shards, Tx, Work, outbox::Courier,
};

#[derive(Clone)]
pub struct Store(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub shards: Arc<dyn Shards>,
    pub cache: Arc<dyn Cache>,
    pub courier: Courier,
}

impl Store {
    pub fn new(shards: Arc<dyn Shards>, cache: Arc<dyn Cache>) -> Self {
        Self(Arc::new(Parts { shards, cache, courier: Courier::default() }))
    }

    pub fn shards(&self) -> impl Iterator<Item = Shard> + use<> {
        (0..self.0.shards.count()).map(Shard)
    }

    /// False while the shard's host is known not to answer.
    pub fn is_up(&self, shard: Shard) -> bool {
        self.0.shards.is_up(shard)
    }

    /// Where a new user goes: a shard that is up, if any is.
    pub fn random_shard(&self) -> Shard {
        (0..self.0.shards.open())
            .map(Shard)
            .filter(|&shard| self.is_up(shard))
            .choose(&mut rand::rng())
            .unwrap_or(Shard(0))
    }

    /// Runs `change` as one transaction on one shard. `Err` undoes it. It may run more than once.
    ///
    /// On return the change is durable and every read sees it. Its mappings on other shards are in
    /// place too, unless one of those is down, and its tasks have been started.
    pub async fn write<T, E>(
        &self,
        shard: Shard,
        change: impl FnMut(&mut Tx<'_>) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        let (value, parcel) = self.commit(shard, change).await?;
        if let Some(parcel) = parcel {
            self.dispatch(parcel).await;
        }
        Ok(value)
    }

    /// Starts the transaction at once, so that several can be under way before any is awaited.
    pub(crate) fn commit<T, E, F>(
        &self,
        shard: Shard,
        change: F,
    ) -> impl Future<Output = Committed<T, E>> + use<T, E, F>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
        F: FnMut(&mut Tx<'_>) -> Result<T, E> + Send + 'static,
    {
        let (reply, outcome) = oneshot::channel();
        let marks = Marks { cache: self.0.cache.clone(), keys: Vec::new() };
        self.0
            .shards
            .transact(shard, Box::new(Change { shard, change, marks, result: None, reply }));
        async move { outcome.await.unwrap_or_else(|_| Err(abandoned().into())) }
    }
}

type Committed<T, E> = Result<(T, Option<Parcel>), E>;

fn abandoned() -> Error {
    Error::Failed("a transaction was abandoned".into())
}

/// Lives with the transaction and not with its caller, who may stop waiting.
struct Marks {
    cache: Arc<dyn Cache>,
    keys: Vec<Key>,
}

impl Drop for Marks {
    fn drop(&mut self) {
        self.cache.release(&self.keys);
    }
}

struct Change<F, T, E> {
    shard: Shard,
    change: F,
    marks: Marks,
    result: Option<Committed<T, E>>,
    reply: oneshot::Sender<Committed<T, E>>,
}

impl<F, T, E> Work for Change<F, T, E>
where
    F: FnMut(&mut Tx<'_>) -> Result<T, E> + Send,
    T: Send,
    E: From<Error> + Send,
{
    fn run(&mut self, connection: &mut dyn Connection) -> bool {
        self.result = None;
        let mut tx = Tx::new(self.shard, connection);
        let result = (self.change)(&mut tx).and_then(|value| {
            let (keys, parcel) = tx.close()?;
            self.marks.cache.mark(&keys)?;
            self.marks.keys.extend(keys);
            Ok((value, parcel))
        });
        self.result.insert(result).is_ok()
    }

    fn finish(self: Box<Self>, outcome: Result<()>) {
        let Self { marks, result, reply, .. } = *self;
        drop(marks);
        let _ = reply.send(match (outcome, result) {
            (Err(error), _) => Err(error.into()),
            (Ok(()), Some(result)) => result,
            (Ok(()), None) => Err(abandoned().into()),
        });
    }
}
