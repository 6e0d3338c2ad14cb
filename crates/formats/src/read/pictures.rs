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
        folders.next_if(|&first| self.tree.is_zip() && first == self.tree.name);
        let board = Board::named(folders.next().unwrap_or(&self.tree.name));
        (board, folders.collect::<Vec<_>>().join(" / "))
    }
}
