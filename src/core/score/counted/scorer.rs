//! Scores of single families, and of all families one arc away, counted on demand.

use std::sync::Arc;

use crate::control::{Control, Halt};
use crate::count::{Cells, Column, Extender, Indicators};
use crate::dataset::Dataset;
use crate::graph::ParentSet;
use crate::score::{Counts, FamilyCounts, Formula, NeighbourScorer, Terms};

/// A dense table of a family against one more variable is used up to this many counts.
const MOST_DENSE_COUNTS: f64 = 16e6;

/// The indicator vectors of a dataset, in its own numbering.
pub fn indicators_of<'a>(dataset: &'a Dataset, control: &Control) -> Result<Indicators<'a>, Halt> {
    Indicators::new(
        (0..dataset.width()).map(|variable| Column::of(dataset, variable)).collect(),
        dataset.weights(),
        control,
    )
}

fn family_counts<'a>(r: f64, q: f64, parents: &'a [u32], joint: &'a [u32]) -> FamilyCounts<'a> {
    FamilyCounts { r, q, parents: Counts::Cells(parents), joint: Counts::Cells(joint) }
}

/// One thread's means of scoring families.
pub struct Scorer<'a> {
    dataset: &'a Dataset,
    formula: &'a Formula,
    terms: Terms,
    cells: Cells,
    joint: Vec<u32>,
    margin: Vec<u32>,
}

impl<'a> Scorer<'a> {
    pub fn new(dataset: &'a Dataset, formula: &'a Formula) -> Self {
        Self {
            dataset,
            formula,
            terms: Terms::new(dataset),
            cells: Cells::default(),
            joint: Vec::new(),
            margin: Vec::new(),
        }
    }

    pub fn family(&mut self, child: usize, parents: &ParentSet) -> f64 {
        if parents.is_empty() {
            let (counts, all) = (self.dataset.state_counts(child), [self.dataset.total_count()]);
            return self
                .formula
                .family(&mut self.terms, family_counts(counts.len() as f64, 1.0, &all, counts));
        }
        self.label_rows(child, parents);
        self.score_cells(child, parents, self.dataset.weights())
    }

    /// Smaller families are counted from one weighted row for each cell of the family just scored.
    fn removals(&mut self, child: usize, parents: &ParentSet, visit: &mut dyn FnMut(usize, f64)) {
        let weights = self.joint.clone();
        let mut examples = vec![0; weights.len()];
        self.cells
            .labels()
            .iter()
            .enumerate()
            .for_each(|(row, &label)| examples[label as usize] = row);
        let variables = self.dataset.schema().variables();
        let shrink =
            |member: usize| examples.iter().map(|&row| self.dataset.codes(member)[row]).collect();
        let members: Vec<(usize, Vec<u8>)> =
            parents.iter().chain([child]).map(|member| (member, shrink(member))).collect();
        for removed in parents.iter() {
            self.cells.reset(weights.len());
            for (member, codes) in members.iter().filter(|(member, _)| *member != removed) {
                self.cells.split(Column { codes, arity: variables[*member].arity() });
            }
            visit(removed, self.score_cells(child, &parents.toggled(removed), Some(&weights)));
        }
    }

    fn label_rows(&mut self, child: usize, parents: &ParentSet) {
        self.cells.reset(self.dataset.lines());
        for member in parents.iter().chain([child]) {
            self.cells.split(Column::of(self.dataset, member));
        }
    }

    fn score_cells(&mut self, child: usize, parents: &ParentSet, weights: Option<&[u32]>) -> f64 {
        self.cells.sizes(weights, &mut self.joint);
        self.score_joint(child, parents)
    }

    fn score_joint(&mut self, child: usize, parents: &ParentSet) -> f64 {
        self.cells.merge_groups(&self.joint, 1, &mut self.margin);
        let (r, q) = (
            self.dataset.arity(child) as f64,
            self.dataset.schema().configurations(parents.iter()),
        );
        self.formula.family(&mut self.terms, family_counts(r, q, &self.margin, &self.joint))
    }
}

/// Counts all of a family's additions in one pass over the rows.
pub struct BatchScorer<'a> {
    scorer: Scorer<'a>,
    indicators: Arc<Indicators<'a>>,
    extender: Extender,
}

impl<'a> BatchScorer<'a> {
    pub fn new(scorer: Scorer<'a>, indicators: Arc<Indicators<'a>>) -> Self {
        Self { scorer, indicators, extender: Extender::default() }
    }
}

impl NeighbourScorer for BatchScorer<'_> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        let Self { scorer, indicators, extender } = self;
        scorer.label_rows(child, parents);
        let Scorer { dataset, formula, terms, cells, joint, margin } = scorer;
        joint.clear();
        let (r, q) = (dataset.arity(child) as f64, dataset.schema().configurations(parents.iter()));
        let widest = additions.iter().map(|&added| dataset.arity(added)).max().unwrap_or(0);
        let dense = cells.count() as f64 * widest as f64 <= MOST_DENSE_COUNTS;
        if dense {
            extender.each(indicators, cells, additions, |added, table| {
                let arity = dataset.arity(added);
                // Any addition's table holds the family's own counts, which spares a pass over the rows.
                if joint.is_empty() {
                    joint.extend(table.chunks_exact(arity).map(|cell| cell.iter().sum::<u32>()));
                }
                cells.merge_groups(table, arity, margin);
                visit(
                    added,
                    formula.family(terms, family_counts(r, q * arity as f64, margin, table)),
                );
            });
        }
        if joint.is_empty() {
            cells.sizes(dataset.weights(), joint);
        }
        let own = scorer.score_joint(child, parents);
        if !parents.is_empty() {
            scorer.removals(child, parents, visit);
        }
        if !dense {
            additions
                .iter()
                .for_each(|&added| visit(added, scorer.family(child, &parents.toggled(added))));
        }
        own
    }
}
