//! Taking a backup: the shards at one moment, then the pictures that they name.

use pinloft_store::{
    Files, Folder,
    backup::{Backup, LocalSite, Tell},
};

use super::{Copied, Place};
use crate::{
    Error, KINDS, Result,
    fleet::bucket,
    pictures::{Carrier, prune},
};

/// The site must have been given notice, with [`crate::Site::note_backup`].
pub async fn back_up(from: Place<'_>, backup: &Backup, tell: Tell) -> Result<Copied> {
    let (pictures, (manifest, pause)): (Box<dyn Files>, _) = match from {
        Place::Fleet(config) => {
            (Box::new(bucket(config)?), backup.copy_fleet(config, KINDS, tell).await?)
        }
        Place::Embedded(data, config) => {
            let site = LocalSite::open(data)?;
            let pictures: Box<dyn Files> = match (site.pictures()?, config) {
                (Some(folder), _) => Box::new(folder),
                (None, Some(config)) => Box::new(bucket(config)?),
                (None, None) => {
                    return Err(Error::invalid(
                        "this site's pictures are in S3; give its --config",
                    ));
                }
            };
            (pictures, backup.copy_local(site, tell).await?)
        }
    };
    let (store, kept, scratch) =
        (backup.files(&manifest)?.store(), Folder(backup.pictures()), backup.scratch());
    let mut carrier = Carrier::new(store.clone(), &*pictures, &kept, &scratch);
    carrier.overwrites = true;
    carrier.carry_all(tell).await?;
    let lost = carrier.lost().await?;
    backup.publish(&manifest)?;
    backup.sweep()?;
    prune(&store, &kept.0).await?;
    Ok(Copied { shards: manifest.shards, files: carrier.copied, lost, pause })
}
