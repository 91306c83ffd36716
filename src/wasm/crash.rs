//! Leaving word of a panic or a failed allocation. Both end in a trap that says nothing, and on a
//! pool thread nobody would even see that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

use crate::api::Failure;

static PANIC: OnceLock<Failure> = OnceLock::new();
pub static OUT_OF_MEMORY: AtomicBool = AtomicBool::new(false);

pub fn watch_for_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            let account = panic.to_string().replace('\n', " ");
            let bug = format!("the engine crashed, which is a bug in Dagsmith: {account}");
            drop(PANIC.set(Failure::new("crash", bug)));
        }))
    });
}

pub fn last() -> Option<Failure> {
    if OUT_OF_MEMORY.load(Relaxed) {
        return Some(Failure::new(
            "out-of-memory",
            "the browser ran out of memory; try a lower parent limit or memory limit, or fewer columns",
        ));
    }
    PANIC.get().cloned()
}

pub fn lost_file() -> Failure {
    Failure::new("crash", "the engine lost this file in an earlier crash")
}
