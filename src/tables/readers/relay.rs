//! What passes between the engine and the readers of binary formats. In a browser those are a
//! WebAssembly module of their own, which is fetched only when such a file is met.

use serde::{Deserialize, Serialize};

use super::{ReadOptions, Reading, TableError, TableFormat};
use crate::table::Table;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub format: TableFormat,
    pub options: ReadOptions,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Refusal {
    message: String,
    is_too_large: bool,
}

pub type Reply = Result<(Table, Reading), Refusal>;

impl From<TableError> for Refusal {
    fn from(error: TableError) -> Self {
        Self { message: error.to_string(), is_too_large: error.is_too_large() }
    }
}

impl From<Refusal> for TableError {
    fn from(Refusal { message, is_too_large }: Refusal) -> Self {
        Self::Relayed { message, is_too_large }
    }
}

pub fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_else(|_| unreachable!("a message is plain data"))
}

pub fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).unwrap_or_else(|_| unreachable!("both modules are of one build"))
}
