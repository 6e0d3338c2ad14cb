//! Pictures that nothing describes. Their folders become boards and sections.

use super::Reader;
use crate::{
    Board, Item, Picture, Result,
    stage::Order,
    tree::{Listed, Named, names},
};

impl Reader<'_> {
    pub(super) fn loose_pictures(&mut self) -> Result<()> {
        let tree = self.tree;
        let mut add = |Listed { name, modified }| {
            let (board, section) = self.shelf_by_folder(&name);
            let item = Item {
                title: names::stem(&name).into(),
                label: name.clone(),
                created: modified,
                pictures: vec![Picture::File(name)],
                ..Item::default()
            };
            self.stage.add(&board, &section, item, Order::AsRead)
        };
        tree.files.each(Named::Pictures, &mut add)?;
        // These are pictures if their bytes say so, and otherwise end in the report.
        if tree.is_one_file { Ok(()) } else { tree.files.each(Named::Others, add) }
    }

    pub(super) fn shelf_by_folder(&self, file: &str) -> (Board, String) {
        let mut folders = names::folder(file).split_terminator('/').peekable();
        // Zipping a folder puts that folder, under the archive's own name, around everything.
        let around =
            folders.next_if(|&first| self.tree.is_zip() && is_named_for(&self.tree.name, first));
        let board = Board::named(folders.next().or(around).unwrap_or(&self.tree.name));
        (board, folders.collect::<Vec<_>>().join(" / "))
    }
}

/// Browsers and file managers add to the name of a second copy, as in "Trip (1)" or "Trip copy".
fn is_named_for(archive: &str, folder: &str) -> bool {
    let added = archive.strip_prefix(folder).map(|added| added.to_lowercase().replace("copy", ""));
    added.is_some_and(|added| added.chars().all(|c| c.is_ascii_digit() || " ()-".contains(c)))
}
