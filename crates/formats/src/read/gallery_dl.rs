//! What gallery-dl writes with `--write-metadata`: `NAME.json` beside each file `NAME`. A pin of
//! several pictures is several files with one `id`.

use std::io::BufReader;

use serde_json::Value;

use super::{Reader, pinterest_key};
use crate::{
    Board, Error, Item, Picture, Result, dates, manifest::Caption, stage::Order, tree::names,
};

/// Any field may be null or absent.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// The first of these fields that holds anything.
fn first(pin: &Value, pointers: &[&str]) -> String {
    let mut texts = pointers.iter().filter_map(|pointer| pin.pointer(pointer)).map(text);
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}

fn caption(pin: &Value) -> Caption {
    let [description, alt_text, link] =
        ["/description", "/alt_text", "/link"].map(|pointer| first(pin, &[pointer]));
    Caption { title: first(pin, &["/title", "/grid_title"]), description, alt_text, link }
}

impl Reader<'_> {
    pub(super) fn begin_gallery_dl(&mut self) -> Result<()> {
        let table = "CREATE TABLE parts (pin TEXT, number INT, file TEXT, UNIQUE (pin, number))";
        Ok(self.stage.db.execute_batch(table)?)
    }

    fn metadata(&self, file: &str) -> Result<Value> {
        let name = format!("{file}.json");
        serde_json::from_reader(BufReader::new(self.tree.text(&name)?))
            .map_err(|cause| Error::unreadable(&name, cause))
    }

    pub(super) fn sidecar(&mut self, name: &str, head: &str) -> Result<bool> {
        let Some(file) = name.strip_suffix(".json").filter(|_| head.trim_start().starts_with('{'))
        else {
            return Ok(false);
        };
        if !names::is_picture(file) && !self.tree.has(file) {
            return Ok(false);
        }
        // A damaged one is reported, and its picture is imported by its folder.
        let Ok(pin) = self.metadata(file) else { return Ok(false) };
        self.tree.files.account_for(file)?;
        let id = first(&pin, &["/id"]);
        // A story's text and sound are files too, and must not take its pictures down with them.
        if id.is_empty() || !names::is_picture(file) {
            return self.gallery_pin(None, &[file.into()]).map(|()| true);
        }
        let key = match first(&pin, &["/category"]).as_str() {
            "" | "pinterest" => pinterest_key(&id),
            site => format!("{site}/{id}/{}", first(&pin, &["/filename"])),
        };
        // A pin can be downloaded twice, and only the copy from its section names that section.
        let insert = "INSERT INTO parts VALUES (?1, ?2, ?3)
                      ON CONFLICT DO UPDATE SET file = ?3 WHERE ?4";
        let number = Some(first(&pin, &["/num"])).filter(|number| !number.is_empty());
        let number = number.unwrap_or_else(|| names::stem(file).into());
        let in_section = !first(&pin, &["/section/title"]).is_empty();
        self.stage.db.run(insert, (key, number, file, in_section))?;
        Ok(true)
    }

    pub(super) fn finish_gallery_dl(&mut self) -> Result<()> {
        let next_pin = "SELECT pin FROM parts WHERE pin > ? ORDER BY pin LIMIT 1";
        let its_files = "SELECT file FROM parts WHERE pin = ? ORDER BY number, rowid";
        let mut after = String::new();
        while let Some((key,)) = self.stage.db.first::<(String,)>(next_pin, [&after])? {
            let files: Vec<String> = (self.stage.db.prepare_cached(its_files)?)
                .query_map([&key], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            for files in files.chunks(self.options.pictures_per_pin.get()) {
                self.gallery_pin(Some(key.clone()), files)?;
            }
            after = key;
        }
        Ok(())
    }

    fn gallery_pin(&mut self, key: Option<String>, files: &[String]) -> Result<()> {
        let Some(file) = files.first() else { return Ok(()) };
        let pin = self.metadata(file)?;
        let field = |pointer| first(&pin, &[pointer]);
        let (board, section) = match field("/board/name").as_str() {
            "" => self.shelf_by_folder(file),
            name => {
                let is_public = field("/board/privacy").eq_ignore_ascii_case("public");
                let board = Board {
                    description: field("/board/description"),
                    created: dates::parse(&field("/board/created_at")),
                    ..Board::new(name, !is_public)
                };
                (board, field("/section/title"))
            }
        };
        let privacy = field("/privacy");
        let is_private = !privacy.is_empty() && !privacy.eq_ignore_ascii_case("public");
        let Caption { title, description, alt_text, link } = caption(&pin);
        let captioned = files.iter().filter(|_| files.len() > 1);
        let captions = captioned.map(|file| Ok(caption(&self.metadata(file)?)));
        let item = Item {
            key,
            label: file.clone(),
            title,
            description,
            alt_text,
            link,
            captions: captions.collect::<Result<_>>()?,
            created: dates::parse(&field("/created_at")),
            pictures: files.iter().cloned().map(Picture::File).collect(),
            ..Item::default()
        };
        let board = if is_private { board.secret_part() } else { board };
        self.stage.add(&board, &section, item, Order::NewestFirst)
    }
}
