//! Real servers killed, paused and emptied.

mod caching_proxy;
mod dead_pair;
mod dead_standby;
mod draining;
mod init;
mod losses;
mod mysql_proxy;
mod staleness;
