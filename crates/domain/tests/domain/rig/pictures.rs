//! Tiny uploads, a darkroom whose workers are this test program, and the files that result.

use std::{collections::BTreeSet, env, path::PathBuf};

use futures_util::TryStreamExt;
use image::{ImageFormat, Rgb, RgbImage};
use pinloft_domain::{Id, Image, PictureUse, PinView, Size, Variant, Viewer};
use pinloft_media::{Darkroom, run_worker};
use tempfile::TempPath;

use super::{BackEnd, Rig};

/// A test filter that matches no test, and only marks the process as a worker.
const AS_WORKER: &str = "as-a-worker";
/// With more threads, the harness writes among the replies that its test is taking long.
const QUIET: &str = "--test-threads=1";

/// Run by a darkroom, this is its worker. Run as a test, it checks that it can be one.
#[test]
fn test_program_serves_as_a_worker() {
    if env::args().any(|arg| arg == AS_WORKER) {
        run_worker();
        return;
    }
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let rig = Rig::held(BackEnd::Sqlite).await;
        let developed = darkroom(rig.path("scratch")).develop(&rig.upload(1)).await.unwrap();
        assert_eq!((developed.width, developed.height), (4, 3));
    });
}

pub fn darkroom(scratch: PathBuf) -> Darkroom {
    let args = ["test_program_serves_as_a_worker", AS_WORKER, QUIET].map(Into::into);
    Darkroom::new(env::current_exe().unwrap(), args.into(), scratch)
}

impl Rig {
    /// The same number gives the same picture.
    pub fn upload(&self, number: usize) -> TempPath {
        let [red, green, blue, ..] = number.to_le_bytes();
        let file = self.site.scratch_file().unwrap().into_temp_path();
        let picture = RgbImage::from_pixel(4, 3, Rgb([red, green, blue]));
        picture.save_with_format(&file, ImageFormat::Png).unwrap();
        file
    }

    /// The images that have any file.
    pub fn images_on_disk(&self) -> BTreeSet<Id<Image>> {
        let names = self.data.storage.file_names(self.data.folder.path());
        names.iter().map(|name| name.split_once('-').unwrap().0.parse().unwrap()).collect()
    }

    /// Removes the files that `chosen` picks by name.
    pub async fn lose_files(&self, chosen: impl Fn(&str) -> bool) {
        let names = self.data.storage.file_names(self.data.folder.path());
        let path = |name: &String| {
            let image: Id<Image> = name.split_once('-').unwrap().0.parse().unwrap();
            format!("{}/{}/{name}", image.shard(), image.local() / 1000)
        };
        let paths = names.iter().filter(|name| chosen(name)).map(path).collect();
        let parts = self.data.storage.parts(
            self.data.folder.path(),
            super::Mortal::new(self.data.index.clone(), &self.life),
        );
        parts.await.files.delete(paths).await.unwrap();
    }

    /// Fails unless the pin's picture can be read whole.
    pub async fn read_picture(&self, viewer: &Viewer, pin: &PinView, size: Size) {
        let (variant, used_as) = (Variant::Rendition(size), PictureUse::Pin(pin.id));
        let file = viewer.picture_file(pin.picture.image, variant, used_as).await.unwrap();
        let content = self.site.read_picture(&file, 0..file.bytes).await.unwrap();
        let chunks: Vec<_> = content.try_collect().await.unwrap();
        image::guess_format(&chunks.concat()).unwrap();
    }
}
