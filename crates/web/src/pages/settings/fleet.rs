//! The admin's view of a fleet's hosts and shards.

use askama::Template;
use pinloft_store::fleet::status::Status;

use super::FLEET;
use crate::pages::{
    asked::Signed,
    reply::{Result, Screen},
};

#[derive(Template)]
#[template(path = "settings/fleet.html")]
struct Fleet {
    status: Status,
    /// In bytes. Every pair's plot has this scale.
    largest_shard: u64,
}

pub async fn show(Signed(member): Signed) -> Result<Screen> {
    let status = member.fleet_status().await?;
    let shards = status.pairs.iter().flat_map(|pair| &pair.load).flat_map(|it| &it.shard_bytes);
    let largest_shard = shards.map(|&(_, bytes)| bytes).fold(1, u64::max);
    FLEET.screen(&member, &Fleet { status, largest_shard })
}
