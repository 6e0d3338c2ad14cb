//! The cache nodes as the shard map last gave them, and what that allows.
//!
//! A map is trusted for two seconds from the moment it was asked for. So two seconds after this
//! process saw a change, no process acts on what was before: the change has settled.

use std::{sync::Arc, time::Instant};

use super::Node;
use crate::fleet::{CacheNode, TRUSTED_FOR, choose};

pub struct Ring {
    pub members: Vec<Member>,
    trusted_until: Instant,
}

pub struct Member {
    pub node: Arc<Node>,
    pub epoch: u32,
    pub down: bool,
    pub settles: Instant,
}

impl Ring {
    /// `asked` is when the read of the map began.
    pub fn new(
        nodes: &[CacheNode],
        asked: Instant,
        before: Option<&Self>,
        connect: impl Fn(&str) -> Node,
    ) -> Self {
        let member = |&CacheNode { ref address, epoch, down }| {
            let mut known = before.iter().flat_map(|ring| &ring.members);
            let known = known.find(|member| member.node.address == *address);
            // Nothing came before the first epoch.
            let fresh = if epoch == 0 { asked } else { Instant::now() + TRUSTED_FOR };
            Member {
                node: known.map_or_else(|| Arc::new(connect(address)), |known| known.node.clone()),
                epoch,
                down,
                settles: known.filter(|known| known.epoch == epoch).map_or(fresh, |it| it.settles),
            }
        };
        Self { members: nodes.iter().map(member).collect(), trusted_until: asked + TRUSTED_FOR }
    }

    fn is_trusted(&self) -> bool {
        Instant::now() < self.trusted_until
    }

    fn is_settled(&self, member: &Member) -> bool {
        (member.settles..self.trusted_until).contains(&Instant::now())
    }

    /// Every writer marks it.
    pub fn may_read(&self, member: &Member) -> bool {
        !member.down && self.is_settled(member)
    }

    /// Nobody reads it.
    pub fn may_skip(&self, member: &Member) -> bool {
        member.down && self.is_settled(member)
    }

    /// Marking is not enough while it is going down, as it also does when the nodes change.
    pub fn may_mark(&self, member: &Member) -> bool {
        !member.down && self.is_trusted()
    }

    /// Deals out named items to the nodes that hold those names.
    pub fn share<T>(
        &self,
        items: impl IntoIterator<Item = (String, T)>,
    ) -> impl Iterator<Item = (&Member, Vec<(String, T)>)> {
        let mut shares: Vec<_> = self.members.iter().map(|member| (member, Vec::new())).collect();
        for item in items {
            let addresses = self.members.iter().map(|member| member.node.address.as_str());
            if let Some((_, share)) = shares.get_mut(choose(addresses, item.0.as_bytes())) {
                share.push(item);
            }
        }
        shares.into_iter().filter(|(_, share)| !share.is_empty())
    }
}
