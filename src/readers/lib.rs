//! The readers of workbooks, SPSS and Stata files. They bring most of the engine's libraries with
//! them, so for the browser they are built as a module of their own.

mod cell_text;
mod labelled;
mod spss;
mod stata;
mod workbook;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dagsmith_core::control::Control;
use dagsmith_tables::readers::{ReadOptions, Reading, TableError, TableFormat};
use dagsmith_tables::table::Table;

thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is in [`read`], where a panic means a damaged file and not a bug.
pub fn is_reading() -> bool {
    IS_READING.get()
}

pub fn read(
    format: TableFormat,
    bytes: &[u8],
    options: &ReadOptions,
    control: &Control,
) -> Result<(Table, Reading), TableError> {
    let read = match format {
        TableFormat::Spss => spss::read,
        TableFormat::Stata => stata::read,
        _ => workbook::read,
    };
    IS_READING.set(true);
    let result = catch_unwind(AssertUnwindSafe(|| read(bytes, options, control)));
    IS_READING.set(false);
    result.unwrap_or_else(|_| Err(TableError::tangled(format)))
}

/// Answers a request of the engine's. `on_progress` is given a phase, and how much of it is done.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn answer(request: &[u8], file: &[u8], on_progress: js_sys::Function) -> Vec<u8> {
    use dagsmith_tables::readers::relay::{Reply, Request, from_bytes, to_bytes};

    thread_local! {
        /// A control wants a listener that any thread may call, and a JavaScript function is not one.
        static LISTENER: std::cell::RefCell<Option<js_sys::Function>> = Default::default();
    }
    LISTENER.set(Some(on_progress));
    let listener = |phase: &str, fraction: Option<f64>| {
        let (phase, fraction) = (phase.into(), fraction.into());
        LISTENER.with_borrow(|own| own.as_ref().map(|own| own.call2(own, &phase, &fraction)));
    };
    let Request { format, options } = from_bytes(request);
    let reply: Reply = Control::unlimited(|control| {
        Ok(read(format, file, &options, &control.reporting_to(&listener)).map_err(Into::into))
    });
    to_bytes(&reply)
}
