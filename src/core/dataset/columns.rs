//! The encoded table that learning works on.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::basis::Coding;
use super::covariance::Covariance;
use super::design::StudyDesign;
use super::levels::Levels;
use super::normalizer::Normalizer;
use super::rows::Rows;
use super::schema::{Schema, Variable};
use super::shapes::Shapes;

/// One variable's cells, by line.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// Indexes into the variable's states. A continuous variable has them too: they are its bins.
    pub codes: Vec<u8>,
    /// Empty unless the variable is continuous.
    pub numbers: Vec<f64>,
    /// The lines whose value is still to be estimated. They hold a typical value meanwhile.
    pub gaps: FixedBitSet,
    /// The lines whose value was a gap, and has been drawn from a model.
    pub drawn: FixedBitSet,
    /// Of a category that has had its levels and trends taken out: for each state, what is left of its indicator.
    pub indicators: Vec<Vec<f64>>,
}

impl Values {
    pub fn is_observed(&self, line: usize) -> bool {
        !self.gaps.contains(line) && !self.drawn.contains(line)
    }

    #[inline]
    pub fn is_outlier(&self, line: usize, normalizer: &Normalizer) -> bool {
        self.numbers.get(line).is_some_and(|&x| normalizer.is_outlier(x)) && self.is_observed(line)
    }

    /// A line's state, or its number in standard units.
    #[inline]
    pub fn standard(&self, line: usize, normalizer: &Normalizer) -> f64 {
        self.numbers.get(line).map_or(self.codes[line].into(), |&x| normalizer.standard(x))
    }
}

/// What has been measured on a dataset, so that its rows are passed over once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measured {
    pub covariance: OnceLock<Arc<Covariance>>,
    pub codings: OnceLock<Arc<[Coding]>>,
    pub shapes: OnceLock<Arc<Shapes>>,
    pub parts: OnceLock<Arc<Parts>>,
}

/// All that a score needs of a table with a study design. `design::parts_of` computes it.
#[derive(Debug)]
pub struct Parts {
    /// Each has all the variables. There is one for each regime, without the rows in which it was set. If there are traits,
    /// a last one has a row for each person.
    pub datasets: Vec<Dataset>,
    /// If there are traits.
    pub levels: Option<Levels>,
}

impl From<Vec<u8>> for Values {
    fn from(codes: Vec<u8>) -> Self {
        Self { codes, ..Self::default() }
    }
}

/// How the stored lines stand for the rows of the table written out.
#[derive(Clone, Debug, Default)]
pub enum Weighting {
    /// Each line is a row.
    #[default]
    Equal,
    /// Each line is this many rows, at least one.
    Counts(Vec<u32>),
    /// Each row is this many lines in a run, which differ in the values drawn for its gaps. Counts
    /// over the lines, divided by it, are expected counts.
    Completions(u32),
}

#[derive(Clone, Debug)]
pub struct Dataset {
    schema: Schema,
    values: Vec<Values>,
    weighting: Weighting,
    state_counts: Vec<Vec<u32>>,
    design: Arc<StudyDesign>,
    pub(crate) measured: Measured,
}

impl Dataset {
    /// Takes variables with distinct names, in the file's order, each with its value in every line.
    pub fn new(columns: Vec<(Variable, Values)>, weighting: Weighting) -> Self {
        let (variables, values) = columns.into_iter().unzip();
        let schema = Schema::new(variables);
        Self::of_schema(schema.by_variable(values), schema, weighting)
    }

    /// `values` are by variable.
    pub fn of_schema(values: Vec<Values>, schema: Schema, weighting: Weighting) -> Self {
        let count = |(variable, Values { codes, .. }): (&Variable, &Values)| {
            let mut counts = vec![0; variable.arity()];
            if let Weighting::Counts(weights) = &weighting {
                codes.iter().zip(weights).for_each(|(&code, rows)| counts[code as usize] += rows);
            } else {
                codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
            }
            counts
        };
        let state_counts = schema.variables().iter().zip(&values).map(count).collect();
        let (design, measured) = Default::default();
        Self { schema, values, weighting, state_counts, design, measured }
    }

    pub fn with_design(mut self, design: impl Into<Arc<StudyDesign>>) -> Self {
        self.measured = Measured { codings: self.measured.codings, ..Measured::default() };
        Self { design: design.into(), ..self }
    }

    /// With its rows taken as they are, but for the experiments.
    pub fn pooled(self) -> Self {
        if !self.design.has_nuisance() {
            return self;
        }
        let design = StudyDesign { set: self.design.set.clone(), ..StudyDesign::default() };
        self.with_design(design)
    }

    /// With other values, by variable, in the same lines.
    pub fn with_values(&self, values: Vec<Values>) -> Self {
        Self::of_schema(values, self.schema.clone(), self.weighting.clone())
            .with_design(Arc::clone(&self.design))
    }

    pub fn design(&self) -> &Arc<StudyDesign> {
        &self.design
    }

    /// A line's place in the design's lists.
    #[inline]
    pub fn row_of(&self, line: usize) -> usize {
        line / self.count_per_row() as usize
    }

    /// Whether a variable was set from outside in a line, which then says nothing of how it arises.
    pub fn is_set(&self, variable: usize, line: usize) -> bool {
        self.design.is_set(self.schema.role(variable), self.row_of(line))
    }

    /// Whether regressions suit it better than tables of counts, from which no level can be taken out.
    pub fn needs_regressions(&self) -> bool {
        self.schema.has_continuous() || self.design.has_nuisance()
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The length of each variable's values.
    pub fn lines(&self) -> usize {
        self.values.first().map_or(0, |values| values.codes.len())
    }

    /// The rows that each line stands for, if they differ.
    pub fn weights(&self) -> Option<&[u32]> {
        if let Weighting::Counts(weights) = &self.weighting { Some(weights) } else { None }
    }

    pub fn weight(&self, line: usize) -> u32 {
        self.weights().map_or(1, |weights| weights[line])
    }

    /// What the counts of any set of variables add up to.
    pub fn total_count(&self) -> u32 {
        self.state_counts.first().map_or(0, |counts| counts.iter().sum())
    }

    /// The count that makes one row.
    pub fn count_per_row(&self) -> u32 {
        if let Weighting::Completions(copies) = self.weighting { copies } else { 1 }
    }

    /// The sample size, N in the literature.
    pub fn rows(&self) -> usize {
        (self.total_count() / self.count_per_row()) as usize
    }

    /// Less those that went into the levels and trends that were taken out.
    pub fn free_rows(&self) -> usize {
        self.rows().saturating_sub(self.design.absorbed).max(self.rows().min(1))
    }

    /// Whether some values were drawn from a model, so that nothing can be proved about the table.
    pub fn is_estimated(&self) -> bool {
        matches!(self.weighting, Weighting::Completions(_))
    }

    /// Whether some values are still to be estimated.
    pub fn has_gaps(&self) -> bool {
        self.values.iter().any(|values| !values.gaps.is_clear())
    }

    pub fn width(&self) -> usize {
        self.values.len()
    }

    pub fn arity(&self, variable: usize) -> usize {
        self.state_counts[variable].len()
    }

    pub fn values(&self, variable: usize) -> &Values {
        &self.values[variable]
    }

    pub fn codes(&self, variable: usize) -> &[u8] {
        &self.values[variable].codes
    }

    /// The count of each state of a variable.
    pub fn state_counts(&self, variable: usize) -> &[u32] {
        &self.state_counts[variable]
    }

    /// As [`Self::state_counts`], without the gaps.
    pub fn observed_counts(&self, variable: usize) -> Vec<u32> {
        let (mut counts, values) = (self.state_counts[variable].clone(), &self.values[variable]);
        values
            .gaps
            .ones()
            .for_each(|line| counts[values.codes[line] as usize] -= self.weight(line));
        counts
    }

    pub fn weighting(&self) -> &Weighting {
        &self.weighting
    }

    /// A number's values in the lines where it was observed, with their counts.
    pub fn observed_numbers(&self, variable: usize) -> impl Iterator<Item = (f64, u32)> + Clone {
        let values = &self.values[variable];
        let lines = (0..values.numbers.len()).filter(|&line| values.is_observed(line));
        lines.map(|line| (values.numbers[line], self.weight(line)))
    }

    /// Whether a category has the same state wherever another variable was observed, as a question does that lets the other
    /// be skipped. No row then tells how the two are related, or what they do together.
    pub fn is_skip_question(&self, category: usize, other: usize) -> bool {
        let (own, other) = (&self.values[category], &self.values[other]);
        let lines =
            (0..self.lines()).filter(|&line| own.is_observed(line) && other.is_observed(line));
        let mut states = lines.map(|line| own.codes[line]);
        own.numbers.is_empty()
            && !other.drawn.is_clear()
            && states.next().is_some_and(|first| states.all(|state| state == first))
    }

    /// For a completion or a resample, which is then coded as the rows that it came from.
    pub fn coded_by(mut self, codings: Arc<[Coding]>) -> Self {
        self.measured = Measured { codings: codings.into(), ..Measured::default() };
        self
    }

    /// With variable v numbered `number[v]`, and named to match.
    pub fn renumbered(self, number: &[usize]) -> Self {
        let rename = |(variable, number): (&Variable, _)| Variable {
            name: format!("{number:05}"),
            ..variable.clone()
        };
        let variables = self.schema.variables().iter().zip(number).map(rename);
        Self::new(variables.zip(self.values).collect(), self.weighting).with_design(self.design)
    }

    /// The lines of some rows, with their weights. A row is given by its line as it was observed, and a
    /// counted line is listed once for each of its rows.
    pub fn lines_of(&self, rows: &[usize]) -> Rows {
        let copies = self.count_per_row() as usize;
        match self.weighting {
            Weighting::Counts(_) => Rows::tallied(rows.to_vec()),
            _ => {
                Vec::from_iter(rows.iter().flat_map(|row| row * copies..(row + 1) * copies)).into()
            }
        }
    }

    /// Some of its rows, as for [`Self::lines_of`], with every variable keeping its bins and states.
    pub fn subset(&self, rows: &[usize]) -> Self {
        let Rows { lines, weights } = self.lines_of(rows);
        let among = |set: &FixedBitSet| -> FixedBitSet {
            (0..lines.len()).filter(|&place| set.contains(lines[place])).collect()
        };
        let part = |Values { codes, numbers, gaps, drawn, indicators }: &Values| Values {
            indicators: indicators
                .iter()
                .map(|own| lines.iter().map(|&line| own[line]).collect())
                .collect(),
            codes: lines.iter().map(|&line| codes[line]).collect(),
            numbers: lines.iter().filter_map(|&line| numbers.get(line)).copied().collect(),
            gaps: among(gaps),
            drawn: among(drawn),
        };
        let weighting = weights.map_or_else(|| self.weighting.clone(), Weighting::Counts);
        let rows =
            lines.iter().step_by(self.count_per_row() as usize).map(|&line| self.row_of(line));
        Self::of_schema(self.values.iter().map(part).collect(), self.schema.clone(), weighting)
            .with_design(self.design.subset(&Vec::from_iter(rows)))
    }

    /// With every continuous variable in its bins.
    pub fn binned(&self) -> Self {
        let binned = |&variable: &usize| {
            let Values { codes, gaps, .. } = &self.values[variable];
            let values = Values { gaps: gaps.clone(), ..codes.clone().into() };
            (Variable { continuous: false, ..self.schema.variables()[variable].clone() }, values)
        };
        Self::new(self.schema.column_order().iter().map(binned).collect(), self.weighting.clone())
            .with_design(Arc::clone(&self.design))
    }
}

pub struct Encoded {
    pub dataset: Dataset,
    /// For each variable, the lines whose value was filled in. May be shorter than the dataset.
    pub filled: Vec<FixedBitSet>,
}
