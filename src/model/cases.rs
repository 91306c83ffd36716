//! The lines of a dataset in which a few variables are all known, ready for a regression.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::dataset::{Coding, Dataset};

pub struct Cases<'a> {
    pub dataset: &'a Dataset,
    pub lines: Vec<usize>,
    members: Vec<usize>,
    /// Line after line, each member's state, or its number in standard units.
    values: Vec<f64>,
    /// By case: the completions of its row that it stands for. They are alike if no member was drawn.
    copies: Vec<u32>,
    _lease: Lease,
}

impl<'a> Cases<'a> {
    /// In the `answered` ones of `members`, a gap that is a state is not known either.
    pub fn new(
        dataset: &'a Dataset,
        codings: &[Coding],
        members: Vec<usize>,
        answered: &[usize],
        control: &Control,
    ) -> Result<Self, Halt> {
        let is_known = |line: usize, member: usize| {
            let (values, answers) =
                (dataset.values(member), dataset.schema().variables()[member].answers());
            !values.gaps.contains(line)
                && (usize::from(values.codes[line]) < answers.len() || !answered.contains(&member))
        };
        let is_whole = |line: usize| members.iter().all(|&member| is_known(line, member));
        Self::among(dataset, codings, members.clone(), is_whole, control)
    }

    /// The lines that are used, and have no outlier in `members`.
    pub fn among(
        dataset: &'a Dataset,
        codings: &[Coding],
        members: Vec<usize>,
        is_used: impl Fn(usize) -> bool,
        control: &Control,
    ) -> Result<Self, Halt> {
        let lease =
            control.memory().lease(8.0 * dataset.lines() as f64 * (members.len() + 2) as f64)?;
        let columns = || members.iter().map(|&own| (dataset.values(own), &codings[own].normalizer));
        let counts = |&line: &usize| {
            is_used(line) && !columns().any(|(values, by)| values.is_outlier(line, by))
        };
        let per_row =
            if dataset.design().is_plain() { dataset.count_per_row() as usize } else { 1 };
        let (mut lines, mut copies) = (Vec::new(), Vec::new());
        for first in (0..dataset.lines()).step_by(per_row).filter(counts) {
            let differ = per_row > 1 && columns().any(|(values, _)| values.drawn.contains(first));
            let (count, each) = if differ { (per_row, 1) } else { (1, per_row as u32) };
            lines.extend(first..first + count);
            copies.resize(lines.len(), each);
        }
        let mut values = Vec::with_capacity(lines.len() * members.len());
        for (step, &line) in lines.iter().enumerate() {
            control.check_step(step)?;
            values.extend(columns().map(|(values, by)| values.standard(line, by)));
        }
        Ok(Self { dataset, values, copies, lines, members, _lease: lease })
    }

    /// For each case whose line has a weight, calls `visit` with its row and that weight.
    pub fn each(
        &self,
        weight: &dyn Fn(usize) -> u32,
        visit: &mut dyn FnMut(&[f64], f64),
        control: &Control,
    ) -> Result<(), Halt> {
        let mut row = vec![0.0; self.dataset.width()];
        let cases = self.lines.iter().zip(self.values.chunks_exact(self.members.len()));
        for (step, (&line, values)) in cases.enumerate() {
            control.check_step(step)?;
            if let weight @ 1.. = weight(line) * self.copies[step] {
                self.members.iter().zip(values).for_each(|(&member, &value)| row[member] = value);
                visit(&row, f64::from(weight));
            }
        }
        Ok(())
    }

    /// As [`Self::each`], with the dataset's own weights.
    pub fn each_once(
        &self,
        visit: &mut dyn FnMut(&[f64], f64),
        control: &Control,
    ) -> Result<(), Halt> {
        self.each(&|line| self.dataset.weight(line), visit, control)
    }

    /// The same, with each of a row's completions as its share of one.
    pub fn each_row(
        &self,
        visit: &mut dyn FnMut(&[f64], f64),
        control: &Control,
    ) -> Result<(), Halt> {
        let per_row = f64::from(self.dataset.count_per_row());
        self.each_once(&mut |row, weight| visit(row, weight / per_row), control)
    }

    pub fn rows(&self) -> f64 {
        let cases = self.lines.iter().zip(&self.copies);
        cases.map(|(&line, copies)| f64::from(self.dataset.weight(line) * copies)).sum()
    }
}
