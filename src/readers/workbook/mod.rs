//! Excel and OpenDocument workbooks.

mod book;
mod marks;
mod sheet;
mod xls_check;

pub use book::read;
