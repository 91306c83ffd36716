//! One variable's cells, as the table has them.

use dagsmith_core::dataset::{Coding, Dataset, GAP_STATE, Transform, Variable};

pub struct Cells<'a> {
    dataset: &'a Dataset,
    index: usize,
    transform: &'a Transform,
    coding: &'a Coding,
    pub variable: &'a Variable,
}

impl<'a> Cells<'a> {
    pub fn new(
        dataset: &'a Dataset,
        index: usize,
        transform: &'a Transform,
        coding: &'a Coding,
    ) -> Self {
        Self { dataset, index, transform, coding, variable: &dataset.schema().variables()[index] }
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

    pub fn is_outlier(&self, line: usize) -> bool {
        self.dataset.values(self.index).is_outlier(line, &self.coding.normalizer)
    }

    fn value(&self, line: usize) -> Option<f64> {
        let value = self.dataset.values(self.index).numbers.get(line).copied();
        value.filter(|_| !self.is_blank(line) && !self.is_outlier(line))
    }

    /// `None` for a blank, an outlier, and a category.
    pub fn number(&self, line: usize) -> Option<f64> {
        // Adding zero turns −0 into 0.
        Some(self.transform.undo(self.value(line)?) + 0.0)
    }

    /// The same in the model's standard units.
    pub fn standard(&self, line: usize) -> Option<f64> {
        Some(self.coding.normalizer.standard(self.value(line)?))
    }

    /// From those to the table's.
    pub fn original(&self, standard: f64) -> f64 {
        self.transform.undo(self.coding.bounded(self.coding.normalizer.original(standard)))
    }

    pub fn is_logarithmic(&self) -> bool {
        self.coding.normalizer.logarithm.is_some()
    }
}
