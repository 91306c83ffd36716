//! From a file's bytes to a dataset. Never counts or scores.
//!
//! A [`table::Table`] is text. A [`plan::Plan`] says what each column means, from the whole table. A
//! [`recipe::Recipe`] encodes some of its rows as a dataset.

// Each module imports only from those declared before it.

pub mod table;
pub mod text;
mod text_index;

pub mod cells;
pub mod writing;

pub mod choices;

pub mod guesses;

pub mod plan;
pub mod readers;

pub mod design;

pub mod recipe;
