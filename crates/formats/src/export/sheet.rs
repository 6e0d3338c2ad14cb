//! The export's `pins.csv`.

use std::io::{self, Write};

use csv::{QuoteStyle, Terminator, Writer, WriterBuilder};

use crate::manifest::{Board, Pin};

const HEADINGS: [&str; 9] =
    ["Board", "Section", "Secret", "Title", "Description", "Alt text", "Link", "Created", "Files"];

pub struct Sheet<W: Write>(Writer<W>);

impl<W: Write> Sheet<W> {
    pub fn new(mut to: W) -> io::Result<Self> {
        // Without this mark Excel takes it for a local code page.
        to.write_all("\u{feff}".as_bytes())?;
        let mut builder = WriterBuilder::new();
        builder.terminator(Terminator::CRLF).quote_style(QuoteStyle::Always);
        let mut rows = builder.from_writer(to);
        rows.write_record(HEADINGS)?;
        Ok(Self(rows))
    }

    pub fn add(&mut self, board: &Board, pin: &Pin) -> io::Result<()> {
        let cells = [
            board.name.as_str(),
            pin.section.as_deref().unwrap_or(""),
            if board.secret == Some(false) { "No" } else { "Yes" },
            &pin.title,
            &pin.description,
            &pin.alt_text,
            &pin.link,
            &String::from(pin.created),
            &pin.files.join("\n"),
        ];
        Ok(self.0.write_record(cells.map(as_text))?)
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}

/// An apostrophe keeps a spreadsheet from taking a cell for a formula. One that divides at semicolons
/// or tabs ignores our quotes, and starts a cell after each of those and on each line.
fn as_text(cell: &str) -> String {
    let part = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    cell.split_inclusive([';', '\t', '\r', '\n']).map(part).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_is_a_formula_however_the_file_is_divided() {
        assert_eq!(super::as_text("x;=1;a=b\n @2\t\"+3"), "x;'=1;a=b\n' @2\t'\"+3");
    }
}
