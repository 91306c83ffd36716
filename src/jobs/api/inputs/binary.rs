//! How a workbook or a statistics package's file gets read: by a call, or in a browser by a relay.

use dagsmith_core::control::Control;
#[cfg(target_arch = "wasm32")]
use dagsmith_tables::readers::relay::{Reply, Request, from_bytes, to_bytes};
use dagsmith_tables::readers::{ReadOptions, Reading, TableError, TableFormat};
use dagsmith_tables::table::Table;

/// In a browser, a job that needs a reading fails and leaves its request here. The worker has the
/// readers' module answer it, and runs the job again.
#[derive(Default)]
pub struct BinaryReader {
    #[cfg(target_arch = "wasm32")]
    wanted: Option<Request>,
    #[cfg(target_arch = "wasm32")]
    answered: Vec<(Request, Reply)>,
}

#[cfg(not(target_arch = "wasm32"))]
impl BinaryReader {
    pub(super) fn read(
        &mut self,
        (format, bytes): (TableFormat, &[u8]),
        options: &ReadOptions,
        control: &Control,
    ) -> Result<(Table, Reading), TableError> {
        dagsmith_readers::read(format, bytes, options, control)
    }
}

#[cfg(target_arch = "wasm32")]
impl BinaryReader {
    pub(super) fn read(
        &mut self,
        (format, _): (TableFormat, &[u8]),
        options: &ReadOptions,
        _: &Control,
    ) -> Result<(Table, Reading), TableError> {
        let request = Request { format, options: options.clone() };
        match self.answered.iter().find(|(known, _)| *known == request) {
            Some((_, reply)) => Ok(reply.clone()?),
            None => {
                self.wanted.get_or_insert(request);
                Err(TableError::Empty)
            }
        }
    }

    /// After a job: what it still needs, in which case its own answer is void.
    pub fn request(&mut self) -> Option<Vec<u8>> {
        if self.wanted.is_none() {
            self.answered.clear();
        }
        self.wanted.as_ref().map(to_bytes)
    }

    /// Takes the reply to that.
    pub fn supply(&mut self, reply: &[u8]) {
        self.answered.extend(self.wanted.take().map(|request| (request, from_bytes(reply))));
    }

    /// Gives the request up, and says what it means if the readers' module trapped on it.
    pub fn abandon(&mut self) -> Option<crate::api::protocol::Failure> {
        self.wanted.take().map(|request| TableError::tangled(request.format).into())
    }
}
