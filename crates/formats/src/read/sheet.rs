//! Tables with a row of headings, divided by commas, or by what a spreadsheet uses instead.

use csv::{ErrorKind, ReaderBuilder, StringRecord, Trim};

use crate::{Error, Result, dates, text::NOT_UNICODE, tree::Tree};

pub struct Sheet {
    divider: u8,
    /// In lower case.
    headings: Vec<String>,
}

pub struct Row<'a> {
    sheet: &'a Sheet,
    cells: &'a StringRecord,
    /// As a spreadsheet numbers it.
    pub number: u64,
}

fn dialect(divider: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(divider).flexible(true).trim(Trim::All);
    builder
}

impl Sheet {
    /// `None` unless the file starts with a row that has all of these headings.
    pub fn with(head: &str, wanted: &[&str]) -> Option<Self> {
        [b',', b';', b'\t'].into_iter().find_map(|divider| {
            let mut reader =
                dialect(divider).from_reader(head.trim_start().lines().next()?.as_bytes());
            let headings: Vec<_> = reader.headers().ok()?.iter().map(str::to_lowercase).collect();
            let has_all = wanted.iter().all(|wanted| headings.iter().any(|has| has == wanted));
            has_all.then_some(Self { divider, headings })
        })
    }

    pub fn each(
        &self,
        tree: &Tree,
        name: &str,
        mut visit: impl FnMut(Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let text = tree.text(name)?;
        let record = text.record.clone();
        for (number, cells) in (2..).zip(dialect(self.divider).from_reader(text).records()) {
            let cells = cells.map_err(|cause| match cause.kind() {
                ErrorKind::Utf8 { .. } => Error::unreadable(name, NOT_UNICODE),
                _ => Error::unreadable(name, cause),
            })?;
            record.end();
            if cells.iter().any(|cell| !cell.is_empty()) {
                visit(Row { sheet: self, cells: &cells, number })?;
            }
        }
        Ok(())
    }
}

impl Row<'_> {
    /// Empty if the column is absent.
    pub fn get(&self, heading: &str) -> String {
        let column = self.sheet.headings.iter().position(|has| has == heading);
        column.and_then(|column| self.cells.get(column)).unwrap_or_default().replace("\r\n", "\n")
    }

    /// Where spreadsheets divide by semicolons, they also write the day first.
    pub fn date(&self, heading: &str) -> Option<i64> {
        dates::parse_local(&self.get(heading), self.sheet.divider == b';')
    }
}
