//! Writing an export. Pictures go straight into the [`Archive`]; what describes them collects in
//! scratch files, which follow.

mod gallery;
mod paths;
mod sheet;
mod zip;

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

pub use self::zip::{Archive, ArchiveFile, Outlet};
use self::{paths::Siblings, sheet::Sheet};
use crate::manifest::{Board, FORMAT, Pin, VERSION};

pub(crate) const BESIDE_THE_MANIFEST: [&str; 2] = ["index.html", "pins.csv"];
pub(crate) const PAGES: &str = "boards";
pub(crate) const PREVIEWS: &str = "previews";

type Spool = BufWriter<File>;

/// A finished file that belongs in the archive under this path.
pub type Document = (String, File);

/// How the gallery shows one of a pin's files.
pub struct Shown {
    pub path: String,
    pub is_clip: bool,
    pub width: u32,
    pub height: u32,
}

pub struct Export {
    scratch: PathBuf,
    manifest: Spool,
    has_pins: bool,
    sheet: Sheet<Spool>,
    index: Spool,
    folders: Siblings,
}

/// The board whose pins are being added.
pub struct ExportBoard<'a> {
    export: &'a mut Export,
    board: &'a Board,
    folder: String,
    sections: HashMap<&'a str, String>,
    page: Spool,
    pins: u64,
    cover: Option<String>,
}

fn spool(scratch: &Path) -> io::Result<Spool> {
    Ok(BufWriter::new(tempfile::tempfile_in(scratch)?))
}

fn document(path: &str, spool: Spool) -> io::Result<Document> {
    let mut file = spool.into_inner()?;
    file.rewind()?;
    Ok((path.into(), file))
}

impl Export {
    pub fn new(scratch: &Path, boards: &[Board]) -> io::Result<Self> {
        let (mut manifest, mut index) = (spool(scratch)?, spool(scratch)?);
        write!(manifest, r#"{{"format": "{FORMAT}", "version": {VERSION}, "boards": ["#)?;
        for (at, board) in boards.iter().enumerate() {
            write!(
                manifest,
                "{}\n{}",
                if at == 0 { "" } else { "," },
                serde_json::to_string(board)?
            )?;
        }
        write!(manifest, "\n], \"pins\": [")?;
        gallery::begin_index(&mut index)?;
        let (sheet, folders) = (Sheet::new(spool(scratch)?)?, Siblings::default());
        Ok(Self { scratch: scratch.into(), manifest, has_pins: false, sheet, index, folders })
    }

    pub fn board<'a>(&'a mut self, board: &'a Board) -> io::Result<ExportBoard<'a>> {
        let (mut page, mut within) = (spool(&self.scratch)?, Siblings::default());
        gallery::begin_board(&mut page, board)?;
        let sections =
            board.sections.iter().map(|name| (name.as_str(), within.add(name))).collect();
        let folder = format!("pictures/{}", self.folders.add(&board.name));
        Ok(ExportBoard { export: self, board, folder, sections, page, pins: 0, cover: None })
    }

    pub fn finish(mut self) -> io::Result<[Document; 3]> {
        writeln!(self.manifest, "\n]}}")?;
        let [index, sheet] = BESIDE_THE_MANIFEST;
        Ok([
            document("manifest.json", self.manifest)?,
            document(sheet, self.sheet.finish()?)?,
            document(index, self.index)?,
        ])
    }
}

impl ExportBoard<'_> {
    /// Where the pin's next file belongs.
    pub fn path(&self, pin: &Pin, ending: &str) -> String {
        let section = pin.section.as_deref().and_then(|name| self.sections.get(name));
        let folder = section.map_or(self.folder.clone(), |it| format!("{}/{it}", self.folder));
        let name = format!("{} {}", paths::safe(&pin.title), numbered(pin));
        format!("{folder}/{}.{ending}", name.trim_start())
    }

    /// Where a copy of that file belongs, if browsers cannot show the file itself.
    pub fn preview_path(&self, pin: &Pin, ending: &str) -> String {
        format!("{PREVIEWS}/{}.{ending}", numbered(pin))
    }

    /// `shown` has one entry for each of its files.
    pub fn add(&mut self, pin: &Pin, shown: &[Shown]) -> io::Result<()> {
        let joint = if std::mem::replace(&mut self.export.has_pins, true) { "," } else { "" };
        write!(self.export.manifest, "{joint}\n{}", serde_json::to_string(pin)?)?;
        self.export.sheet.add(self.board, pin)?;
        self.pins += 1;
        if let Some(still) = shown.iter().find(|shown| !shown.is_clip)
            && (pin.cover || self.cover.is_none())
        {
            self.cover = Some(still.path.clone());
        }
        gallery::pin(&mut self.page, pin, shown)
    }

    pub fn finish(self) -> io::Result<Document> {
        gallery::card(&mut self.export.index, self.board, self.pins, self.cover.as_deref())?;
        document(&format!("{PAGES}/{}.html", self.board.id), self.page)
    }
}

fn numbered(pin: &Pin) -> String {
    match pin.files.len() {
        0 => pin.id.clone(),
        earlier => format!("{}-{}", pin.id, earlier + 1),
    }
}
