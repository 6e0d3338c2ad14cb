//! Whatever shows a picture holds its image, and each image has its files.

use async_trait::async_trait;
use futures_util::future::try_join_all;
use pinloft_store::{Batch, Files, Id, Object, Stored, Tx};

use super::File;
use crate::{
    Error, Image, Picture, Pin, Result, Site, User,
    check::{Rule, Suspect},
    schema::HOLDS,
    visibility::ById,
};

pub(super) const IMAGES_AT_ONCE: usize = 8;

pub(crate) struct Held<T>(fn(&T) -> Vec<&Picture>);

impl Held<Pin> {
    pub fn pins() -> Self {
        Self(|pin| pin.pictures().collect())
    }
}

impl Held<User> {
    pub fn avatars() -> Self {
        Self(|user| user.profile.avatar.iter().collect())
    }
}

#[async_trait]
impl<T: Object> Rule<T> for Held<T> {
    async fn look(&self, site: &Site, batch: &Batch<T>) -> Result<Vec<Suspect>> {
        let (store, mut holders, mut holds) = (site.store.uncached(), Vec::new(), Vec::new());
        for object in &batch.objects {
            for picture in (self.0)(object) {
                holders.push(object.id);
                holds.push((picture.image, Id::from_raw(picture.hold)));
            }
        }
        let images = ById::load(&store, holds.iter().map(|hold| hold.0).collect()).await?;
        let (rows, mut suspects) = (store.edges(HOLDS, &holds).await?, Vec::new());
        for ((id, (image, _)), row) in holders.into_iter().zip(holds).zip(rows) {
            let wrong = match images.get(image) {
                None => "shows the missing",
                Some(found) if found.dead || row.is_none() => "has no hold on",
                Some(_) => continue,
            };
            suspects.push(Suspect::new(id, format!("{id} {wrong} image {image}")));
        }
        Ok(suspects)
    }

    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()> {
        for fault in faults {
            let holder = site.store.get(fault.id::<T>()).await?;
            for &Picture { image, hold, .. } in holder.as_deref().map(self.0).unwrap_or_default() {
                let take =
                    move |tx: &mut Tx<'_>| match tx.update(image, |image| image.dead = false)? {
                        Some(_) => tx.link(HOLDS.link(image, Id::from_raw(hold), hold)),
                        None => Ok(()),
                    };
                site.store.write(image.shard(), take).await?;
            }
        }
        Ok(())
    }
}

impl Image {
    /// The original first.
    pub(super) fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.original).chain(&self.renditions)
    }
}

async fn damage(files: &dyn Files, image: &Stored<Image>) -> Result<Vec<Suspect>> {
    let mut suspects = Vec::new();
    for file in image.files() {
        let name = file.name(image.id);
        let wrong = match files.size(&name).await? {
            None => "is missing".into(),
            Some(bytes) if bytes != file.bytes => format!("has {bytes} bytes, not {}", file.bytes),
            Some(_) => continue,
        };
        suspects.push(Suspect::new(image.id, format!("the picture file {name} {wrong}")));
    }
    Ok(suspects)
}

pub(crate) struct Whole;

#[async_trait]
impl Rule<Image> for Whole {
    async fn look(&self, site: &Site, batch: &Batch<Image>) -> Result<Vec<Suspect>> {
        let mut suspects = Vec::new();
        for few in batch.objects.chunks(IMAGES_AT_ONCE) {
            let mut looks = Vec::new();
            for image in few {
                looks.extend((!image.dead).then(|| damage(&*site.parts.files, image)));
            }
            suspects.extend(try_join_all(looks).await?.into_iter().flatten());
        }
        Ok(suspects)
    }

    async fn mend(&self, site: &Site, faults: &[Suspect]) -> Result<()> {
        let mut ids: Vec<_> = faults.iter().map(Suspect::id::<Image>).collect();
        ids.dedup();
        for id in ids {
            match site.develop_again(id).await {
                // The original itself is damaged.
                Err(Error::Invalid(_)) => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

impl Site {
    /// Makes the renditions afresh, if the original is there. A full-size copy is made when next
    /// asked for.
    async fn develop_again(&self, id: Id<Image>) -> Result<()> {
        let Some(image) = self.store.get(id).await? else { return Ok(()) };
        if self.parts.files.size(&image.original.name(id)).await? != Some(image.original.bytes) {
            return Ok(());
        }
        let original = self.fetch_original(&image).await?;
        let (mut renditions, mut files) = (Vec::new(), Vec::new());
        for made in self.parts.darkroom.develop(&original).await?.renditions {
            let file = File::describe(made.sizes, made.format, &made.file)?;
            files.push((file.name(id), made.file));
            renditions.push(file);
        }
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        self.parts.files.put(files).await?;
        let record =
            move |tx: &mut Tx<'_>| tx.update(id, |it| it.renditions.clone_from(&renditions));
        if self.store.write(id.shard(), record).await?.is_none_or(|image| image.dead) {
            self.parts.files.delete(names).await?;
        }
        Ok(())
    }
}
