//! Finding out which people a block keeps apart. It works both ways.

use pinloft_store::{Id, Store, Stored};

use super::ById;
use crate::{Result, Site, User, schema::BLOCKED};

type Pair = (Id<User>, Id<User>);

/// The pairs, of those asked about, that are kept apart.
pub(crate) struct Apart(Vec<Pair>);

impl Apart {
    pub(super) async fn load(store: &Store, pairs: Vec<[&Stored<User>; 2]>) -> Result<Self> {
        let both_ways = pairs.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
        let possible = both_ways.filter(|(one, other)| one.blocks > 0 && one.id != other.id);
        let possible: Vec<_> = possible.map(|(one, other)| (one.id, other.id)).collect();
        let blocks = store.edges(BLOCKED, &possible).await?;
        Ok(Self(
            possible.into_iter().zip(blocks).filter_map(|(pair, at)| at.and(Some(pair))).collect(),
        ))
    }

    pub fn holds(&self, a: Id<User>, b: Id<User>) -> bool {
        self.0.contains(&(a, b)) || self.0.contains(&(b, a))
    }
}

impl Site {
    pub(crate) async fn apart(&self, pairs: Vec<[Id<User>; 2]>) -> Result<Apart> {
        let users = ById::load(&self.store, pairs.concat()).await?;
        let pairs = pairs.iter().filter_map(|&[a, b]| Some([users.get(a)?, users.get(b)?]));
        Apart::load(&self.store, pairs.collect()).await
    }

    pub(crate) async fn are_apart(&self, a: Id<User>, b: Id<User>) -> Result<bool> {
        Ok(self.apart(vec![[a, b]]).await?.holds(a, b))
    }
}
