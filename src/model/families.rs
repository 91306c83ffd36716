//! What the model of a dataset makes of any family: its form, its curves and products, and the lines that count for it.

use std::sync::Arc;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Coding, Dataset};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::shape::{TermFinder, codings_of};

use super::local::Design;
use super::regression::Form;
use crate::MOST_CELLS;

/// The additive score charges for a category's parents one by one, so it can give more than a table could be filled
/// from. Its model has a table only if there are this many rows for each cell.
const ROWS_PER_CELL: f64 = 8.0;

pub struct Families<'a> {
    pub dataset: &'a Dataset,
    pub codings: Arc<[Coding]>,
    /// `None` unless the model is additive.
    finder: Option<TermFinder<'a>>,
}

impl<'a> Families<'a> {
    /// A table without numbers has no additive model.
    pub fn new(dataset: &'a Dataset, is_additive: bool, control: &Control) -> Result<Self, Halt> {
        let codings = codings_of(dataset, is_additive, control)?;
        Ok(Self::coded(dataset, codings, is_additive && dataset.schema().has_continuous()))
    }

    pub(crate) fn coded(dataset: &'a Dataset, codings: Arc<[Coding]>, is_additive: bool) -> Self {
        Self {
            finder: is_additive.then(|| TermFinder::new(dataset, codings.clone())),
            dataset,
            codings,
        }
    }

    pub fn is_additive(&self) -> bool {
        self.finder.is_some()
    }

    pub(crate) fn form(&self, child: usize, parents: &ParentSet) -> Form {
        let filled = self.dataset.rows() as f64 / ROWS_PER_CELL;
        let most_cells = if self.is_additive() { filled.min(MOST_CELLS) } else { MOST_CELLS };
        Form::of(self.dataset.schema(), child, parents, most_cells)
    }

    pub(crate) fn design(
        &self,
        child: usize,
        parents: &ParentSet,
        form: Form,
        control: &Control,
    ) -> Result<Design, Halt> {
        let finder = self.finder.as_ref().filter(|_| form != Form::Table);
        let terms =
            finder.map(|finder| finder.terms(child, &Vec::from_iter(parents.iter()), control));
        let (mut terms, schema) = (terms.transpose()?.unwrap_or_default(), self.dataset.schema());
        // Terms are chosen as if the rows were independent, which flatters those that are the same in all of a person's.
        terms.retain(|term| !term.variables().all(|own| schema.role(own).is_trait));
        Ok(Design::new(schema, parents).with_terms(terms, &self.codings))
    }
}
