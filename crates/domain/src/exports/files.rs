//! Putting files into an export's zip. Each picture is what "download" would give this member.

use futures_util::TryStreamExt;
use pinloft_formats::{
    Archive, Document, ExportBoard, Outlet, Shown,
    manifest::{self, Caption},
};
use pinloft_media::{Format, Size};
use pinloft_store::{Content, Time};
use tokio::{io::AsyncReadExt, sync::mpsc::Sender};

use crate::{Error, Member, Picture, PictureUse, PinText, PinView, Result, Variant};

pub(super) struct Packer<'a> {
    member: &'a Member,
    archive: Archive,
    way_out: WayOut,
}

struct WayOut(Outlet, Sender<Vec<u8>>);

impl WayOut {
    async fn send(&self) -> Result<()> {
        let sent = self.1.send(self.0.take()).await;
        sent.map_err(|_| Error::invalid("The export was broken off."))
    }
}

impl<'a> Packer<'a> {
    pub fn new(member: &'a Member, to: Sender<Vec<u8>>) -> Self {
        let outlet = Outlet::default();
        Self { member, archive: Archive::new(outlet.clone()), way_out: WayOut(outlet, to) }
    }

    /// Adds a pin's files, and names them in its record.
    pub async fn pictures(
        &mut self,
        pin: &PinView,
        board: &ExportBoard<'_>,
        record: &mut manifest::Pin,
    ) -> Result<Vec<Shown>> {
        let mut shown = Vec::new();
        for (at, picture) in pin.pictures().enumerate() {
            let opened = match self.open(pin, picture, Variant::Original).await {
                Err(Error::NotFound(_)) => {
                    self.open(pin, picture, Variant::Rendition(Size::Full)).await
                }
                own => own,
            };
            let (format, content) = match opened {
                Err(error @ Error::Store(_)) => return Err(error),
                Err(error) => {
                    tracing::warn!(%error, pin = %pin.id, "an export lacks a picture");
                    record.problem =
                        Some("The site that exported it could not read its file.".into());
                    continue;
                }
                Ok(opened) => opened,
            };
            let file = board.path(record, format.extension());
            self.add(&file, pin.created, content).await?;
            let (mut path, is_clip) = (file.clone(), format.is_clip());
            let for_browsers = Variant::Rendition(if is_clip { Size::Video } else { Size::Large });
            if matches!(format, Format::Heic | Format::Tiff | Format::Mov)
                && let Ok((format, content)) = self.open(pin, picture, for_browsers).await
            {
                path = board.preview_path(record, format.extension());
                self.add(&path, pin.created, content).await?;
            }
            if picture.image == pin.picture.image {
                record.front = record.files.len();
            }
            record.files.push(file);
            record.captions.extend(pin.slides.get(at).map(|slide| {
                let PinText { title, description, alt_text, link } = slide.text.clone();
                Caption { title, description, alt_text, link }
            }));
            shown.push(Shown { path, is_clip, width: picture.width, height: picture.height });
        }
        Ok(shown)
    }

    async fn open(
        &self,
        pin: &PinView,
        picture: &Picture,
        variant: Variant,
    ) -> Result<(Format, Content)> {
        let file =
            self.member.picture_file(picture.image, variant, PictureUse::Pin(pin.id)).await?;
        Ok((file.format, self.member.site.read_picture(&file, 0..file.bytes).await?))
    }

    async fn add(&mut self, path: &str, modified: Time, mut content: Content) -> Result<()> {
        let mut file = self.archive.file(path, modified.seconds())?;
        while let Some(chunk) = content.try_next().await? {
            file.write(&chunk)?;
            self.way_out.send().await?;
        }
        Ok(file.finish()?)
    }

    pub async fn document(&mut self, (path, document): Document) -> Result<()> {
        let mut file = self.archive.file(&path, Time::now().seconds())?;
        let (mut document, mut chunk) =
            (tokio::fs::File::from_std(document), Vec::with_capacity(1 << 16));
        while document.read_buf(&mut chunk).await? > 0 {
            file.write(&chunk)?;
            chunk.clear();
            self.way_out.send().await?;
        }
        Ok(file.finish()?)
    }

    pub async fn finish(self) -> Result<()> {
        self.archive.finish()?;
        self.way_out.send().await
    }
}
