//! Wiring a site together from a data directory.

use anyhow::Result;
use pinloft_domain::{Parts, Site};
use pinloft_media::Darkroom;
use pinloft_store::DataDir;

pub fn site(dir: &DataDir, cache_mb: u32) -> Result<Site> {
    let darkroom = Darkroom::new(std::env::current_exe()?, vec!["darkroom".into()], dir.scratch());
    let site = Site::new(Parts::embedded(dir, u64::from(cache_mb) << 20, darkroom)?);
    site.start();
    Ok(site)
}
