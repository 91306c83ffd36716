//! The WebAssembly bindings, to be called from a worker. Imports only `api`.

mod allocator;
mod crash;
mod heap;
mod host;
#[cfg(not(feature = "threads"))]
mod inline;
#[cfg(feature = "threads")]
mod pooled;

#[cfg(not(feature = "threads"))]
use inline::execute;
#[cfg(feature = "threads")]
use pooled::execute;
use serde::Serialize;
use wasm_bindgen::prelude::*;
// Linking the crate is what exports `initThreadPool`.
#[cfg(feature = "threads")]
use wasm_bindgen_rayon as _;

use crate::api::v2::{Answer, Progress};
use crate::api::{self, Defaults, Failure};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str =
    r#"import type { Answer, Defaults, Failure, Progress, Signature } from "../types.js";"#;

fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .unwrap_or_else(JsValue::from)
}

/// Reports go by way of JSON text: they then equal the command line's exactly, a column named
/// `__proto__` survives as a key, and one call replaces thousands across the boundary.
fn report_to_js(value: &impl Serialize) -> JsValue {
    serde_json::to_string(value)
        .ok()
        .and_then(|text| js_sys::JSON::parse(&text).ok())
        .unwrap_or_else(|| unreachable!("a report is plain data, and JSON holds any"))
}

fn from_js(job: JsValue) -> Result<serde_json::Value, Failure> {
    // JSON has neither NaN nor infinity, and reading one as null would silently give the field its default.
    if let Some(field) = field_not_finite(&job, 6) {
        return Err(Failure::invalid_job(format!(
            "`{field}` is not a number, or not a finite one"
        )));
    }
    serde_wasm_bindgen::from_value(job)
        .map_err(|error| Failure::invalid_job(format!("the job is not plain JSON data: {error}")))
}

fn field_not_finite(value: &JsValue, depth: usize) -> Option<String> {
    let entries = js_sys::Object::entries(value.dyn_ref().filter(|_| depth > 0)?);
    entries.iter().map(|entry| js_sys::Array::from(&entry)).find_map(|entry| match entry.get(1) {
        inner if inner.as_f64().is_some_and(|number| !number.is_finite()) => {
            entry.get(0).as_string()
        }
        inner => field_not_finite(&inner, depth - 1),
    })
}

#[wasm_bindgen(unchecked_return_type = "Defaults")]
pub fn defaults() -> JsValue {
    to_js(&Defaults::default())
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsValue> {
    api::fresh_seed().map_err(|failure| to_js(&failure))
}

/// The cause of the trap that was just caught, if it is known.
#[wasm_bindgen(js_name = lastCrash, unchecked_return_type = "Failure | undefined")]
pub fn last_crash() -> JsValue {
    crash::last().map_or(JsValue::UNDEFINED, |failure| to_js(&failure))
}

/// A file in the engine's memory.
#[wasm_bindgen]
pub struct Source(Option<api::Source>);

#[wasm_bindgen]
impl Source {
    /// Throws a `Failure` if the file is too large. `region` is the user's country, such as `RU`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, size: f64, region: Option<String>) -> Result<Source, JsValue> {
        crash::watch_for_panics();
        api::Source::new(name, size)
            .map(|source| Self(Some(source.in_region(&region.unwrap_or_default()))))
            .map_err(|failure| to_js(&failure))
    }

    pub fn append(&mut self, chunk: &[u8]) {
        self.0.iter_mut().for_each(|source| source.append(chunk));
    }

    /// For the report of the latest job.
    #[wasm_bindgen(unchecked_return_type = "Signature")]
    pub fn signature(&self) -> JsValue {
        report_to_js(&self.0.as_ref().map(api::Source::signature))
    }

    /// After a job: what the readers' module must answer before it is run again, if anything.
    #[wasm_bindgen(js_name = readingRequest)]
    pub fn reading_request(&mut self) -> Option<Vec<u8>> {
        self.0.as_mut()?.binary.request()
    }

    pub fn bytes(&self) -> js_sys::Uint8Array {
        self.0.as_ref().map_or(&[][..], api::Source::bytes).into()
    }

    #[wasm_bindgen(js_name = supplyReading)]
    pub fn supply_reading(&mut self, reply: &[u8]) {
        self.0.iter_mut().for_each(|source| source.binary.supply(reply));
    }

    /// Gives the request up, and says what it means if the readers' module trapped on it.
    #[wasm_bindgen(js_name = abandonReading, unchecked_return_type = "Failure")]
    pub fn abandon_reading(&mut self) -> JsValue {
        to_js(&self.0.as_mut().and_then(|source| source.binary.abandon()))
    }

    /// Blocks until the job is done.
    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn run(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "unknown")] job: JsValue,
        #[wasm_bindgen(js_name = onProgress, unchecked_param_type = "(progress: Progress) => void")]
        on_progress: js_sys::Function,
    ) -> JsValue {
        // A listener that throws must not take the job down with it.
        let send = move |progress: Progress| {
            drop(on_progress.call1(&JsValue::NULL, &report_to_js(&progress)))
        };
        let result = from_js(job).and_then(|job| execute(job, &mut self.0, send));
        report_to_js(&Answer::from(result))
    }
}
