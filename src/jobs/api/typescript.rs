//! The boundary's types, written out for TypeScript.

use std::collections::BTreeMap;

use ts_rs::{TS, TypeVisitor};

use super::catalogue::Catalogue;
use super::inputs::{ColumnChoice, Signature};
use super::job::Job;
use super::options::Defaults;
use super::v2::{Answer, Progress};

/// `ColumnChoice` is named because the only field that holds it has a type written by hand.
type Roots = (Job, Answer, Progress, Signature, Defaults, Catalogue, ColumnChoice);

#[derive(Default)]
struct Declarations {
    seen: Vec<std::any::TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    #[inline(never)]
    fn add(&mut self, name: String, docs: Option<String>, declaration: String) {
        self.by_name.insert(name, format!("{}export {declaration}\n\n", docs.unwrap_or_default()));
    }
}

impl TypeVisitor for Declarations {
    // Inlined into each of its many callers, this would be slow to compile.
    #[inline(never)]
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.seen.contains(&std::any::TypeId::of::<T>()) {
            return;
        }
        self.seen.push(std::any::TypeId::of::<T>());
        // Only types of our own have a path to be exported to.
        if T::output_path().is_some() {
            self.add(T::ident(), T::docs(), T::decl());
        }
        T::visit_dependencies(self);
    }
}

/// Every type that a job, an answer or a progress message can hold.
pub fn typescript_declarations() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Roots>();
    <Roots>::visit_generics(&mut declarations);
    declarations.by_name.into_values().collect()
}
