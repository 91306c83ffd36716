//! One variable's cells, as the table has them.

use dagsmith_core::dataset::{Dataset, GAP_STATE, Transform, Variable};

pub struct Cells<'a> {
    dataset: &'a Dataset,
    index: usize,
    transform: &'a Transform,
    pub variable: &'a Variable,
}

impl<'a> Cells<'a> {
    pub fn new(dataset: &'a Dataset, index: usize, transform: &'a Transform) -> Self {
        Self { dataset, index, transform, variable: &dataset.schema().variables()[index] }
    }

    /// Each line, with its rows.
    pub fn lines(&self) -> impl Iterator<Item = (usize, u32)> + Clone + 'a {
        let dataset = self.dataset;
        (0..dataset.lines()).map(|line| (line, dataset.weight(line)))
    }

    /// Its answers or bins, and then the gap.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.variable.answers().iter().map(String::as_str).chain([GAP_STATE])
    }

    pub fn state(&self, line: usize) -> usize {
        let values = self.dataset.values(self.index);
        if values.gaps.contains(line) {
            self.variable.answers().len()
        } else {
            values.codes[line].into()
        }
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.state(line) == self.variable.answers().len()
    }

    /// `None` for a blank, and for a category.
    pub fn number(&self, line: usize) -> Option<f64> {
        let value =
            self.dataset.values(self.index).numbers.get(line).filter(|_| !self.is_blank(line))?;
        // Adding zero turns −0 into 0.
        Some(self.transform.undo(*value) + 0.0)
    }
}
