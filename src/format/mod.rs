//! Bytes to tables and networks, and back. Imports only `control`, `graph`, `data` and `model`.

mod cells;
mod jkl;
mod network;
mod table;
mod text;

pub use cells::{csv_cell, guarded, write_table};
pub use jkl::{JklError, read_jkl, write_jkl};
pub use network::{
    NetworkError, NetworkFormat, NetworkOptions, Renaming, TypedVariable, read_network,
    typed_network, write_network,
};
pub use table::{
    Notice, ReadOptions, Reading, TableError, TableFormat, damage_behind_panic, read_table,
};
pub use text::Region;
