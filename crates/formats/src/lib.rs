//! Reads the collections that people bring from elsewhere, and writes the one they take away.
//!
//! It uses no network and decodes no picture. What it has read waits in scratch databases, so
//! memory does not grow with a collection.

mod collection;
mod dates;
mod error;
mod export;
mod item;
pub mod manifest;
mod read;
mod scratch;
mod stage;
mod text;
mod tree;

pub use self::{
    collection::{Collection, Options},
    error::{Error, Result},
    export::{Archive, ArchiveFile, Document, Export, ExportBoard, Outlet, Shown},
    item::{Account, Board, Item, Picture, Section, Shelf},
    read::{Whose, pinterest_addresses},
    tree::Source,
};
