//! Making a collection, and saying what was read from it.

use std::{fs, io::Write, num::NonZero, path::Path};

use pinloft_formats::{Collection, Item, Options, Result, Shelf, Source, Whose, manifest::Date};
use rawzip::{CompressionMethod, ZipArchiveWriter, path::EntryPath};
use tempfile::TempDir;

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub struct Read {
    pub collection: Collection,
    _folders: Vec<TempDir>,
}

pub fn at(source: Source, whose: Whose) -> Result<Read> {
    let scratch = TempDir::new().unwrap();
    let pictures_per_pin = NonZero::new(3).unwrap();
    let options = Options { scratch: scratch.path().into(), whose, pictures_per_pin };
    Ok(Read { collection: Collection::read(&source, &options)?, _folders: vec![scratch] })
}

pub fn write(root: &Path, files: Files<'_>) {
    for (name, bytes) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

/// Reads `path`, in a folder that holds these files.
pub fn among(files: Files<'_>, path: &str, whose: Whose) -> Result<Read> {
    let folder = TempDir::new().unwrap();
    write(folder.path(), files);
    let mut read = at(Source::Path(folder.path().join(path)), whose)?;
    read._folders.push(folder);
    Ok(read)
}

pub fn ada() -> Whose {
    Whose::Likely("ada".into())
}

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> Result<Read> {
    among(&[(name, bytes.as_ref())], name, ada())
}

pub fn zip(files: Files<'_>) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let file = archive.new_file(EntryPath::verbatim(name.as_bytes()));
        let (mut entry, config) =
            file.compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut data =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        data.write_all(bytes).unwrap();
        let (encoder, summary) = data.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(summary).unwrap();
    }
    archive.finish().unwrap()
}

#[track_caller]
pub fn refusal(read: Result<Read>) -> String {
    read.err().unwrap().to_string()
}

pub fn date(time: Option<i64>) -> String {
    Date(time).into()
}

/// The text as Windows programs save it.
pub fn saved_again(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
    let text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [text.into_bytes(), little, big]
}

fn place(shelf: &Shelf) -> String {
    let section = shelf.section.as_ref().map(|section| format!(" > {}", section.name));
    let standing = if shelf.board.secret { "secret" } else { "public" };
    format!("{standing} {}{}", shelf.board.name, section.unwrap_or_default())
}

impl Read {
    pub fn items(&self) -> Vec<(Shelf, Item)> {
        let item = |number| self.collection.item(number).unwrap().unwrap();
        (0..self.collection.count).map(item).collect()
    }

    pub fn listed(&self) -> Vec<String> {
        (0..)
            .map_while(|number| self.collection.listed(number).unwrap())
            .map(|it| place(&it))
            .collect()
    }

    /// Each item's place, title and pictures.
    pub fn lines(&self) -> Vec<String> {
        let line = |(shelf, item): &(Shelf, Item)| {
            format!("{}: {} {:?}", place(shelf), item.title, item.pictures).replace('"', "")
        };
        self.items().iter().map(line).collect()
    }

    pub fn identities(&self) -> Vec<u128> {
        let identity =
            |(shelf, item): &(Shelf, Item)| self.collection.identity(shelf, item, 1 << 20);
        self.items().iter().map(|item| identity(item).unwrap()).collect()
    }

    pub fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.collection.copy(file, &mut bytes, 1 << 20).map(|()| bytes)
    }
}
