//! Tests of conditional independence, and the mutual-information (G²) test for categories.

use super::{Counts, Terms};
use crate::count::{Cells, Column, Extender, Indicators};
use crate::dataset::Dataset;
use crate::math::ln_chi_squared_tail;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DegreesOfFreedom {
    /// (r_x − 1)(r_y − 1) q, as bnlearn's `mi`.
    Unadjusted,
    /// Only the rows and columns that occur in each stratum count, and a table with under five
    /// rows a cell is called independent, as bnlearn's `mi-adf`.
    Adjusted,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TestResult {
    /// 2 N times the conditional mutual information in nats.
    pub statistic: f64,
    pub degrees_of_freedom: f64,
}

impl TestResult {
    pub fn ln_p_value(self) -> f64 {
        ln_chi_squared_tail(self.statistic, self.degrees_of_freedom)
    }
}

/// One thread's means of testing.
pub trait IndependenceTest: Send {
    /// Tests `x` against each of `others`, given the variables `given`.
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    );

    /// Says that many tests will follow among only these variables, or with none, that any may.
    fn focus(&mut self, _variables: &[usize]) {}
}

/// The distinct rows of a few variables, which are often far fewer than the table's.
struct Projection {
    variables: Vec<usize>,
    codes: Vec<Vec<u8>>,
    weights: Vec<u32>,
}

impl Projection {
    /// `None` if it would save little.
    fn new(dataset: &Dataset, variables: &[usize], cells: &mut Cells) -> Option<Self> {
        cells.reset(dataset.lines());
        for &variable in variables {
            cells.split(Column::of(dataset, variable));
            (cells.count() < dataset.lines() / 2).then_some(())?;
        }
        let (mut weights, mut examples) = (Vec::new(), vec![0; cells.count()]);
        cells.sizes(dataset.weights(), &mut weights);
        cells
            .labels()
            .iter()
            .enumerate()
            .for_each(|(line, &label)| examples[label as usize] = line);
        let (examples, weights): (Vec<usize>, Vec<u32>) =
            examples.into_iter().zip(weights).filter(|&(_, rows)| rows > 0).unzip();
        let codes = variables
            .iter()
            .map(|&variable| examples.iter().map(|&line| dataset.codes(variable)[line]).collect());
        Some(Self { variables: variables.into(), codes: codes.collect(), weights })
    }

    /// The other variables have no rows here.
    fn indicators(&self, dataset: &Dataset) -> Indicators<'_> {
        let column = |variable: usize| {
            let place = self.variables.iter().position(|&own| own == variable);
            Column {
                codes: place.map_or(&[], |place| &self.codes[place]),
                arity: dataset.arity(variable),
            }
        };
        Indicators::plain((0..dataset.width()).map(column).collect(), Some(&self.weights))
    }
}

pub struct IndependenceTester<'a> {
    dataset: &'a Dataset,
    indicators: &'a Indicators<'a>,
    degrees: DegreesOfFreedom,
    projection: Option<Projection>,
    terms: Terms,
    cells: Cells,
    extender: Extender,
    xz: Vec<u32>,
    yz: Vec<u32>,
    z: Vec<u32>,
}

impl<'a> IndependenceTester<'a> {
    pub fn new(
        dataset: &'a Dataset,
        indicators: &'a Indicators<'a>,
        degrees: DegreesOfFreedom,
    ) -> Self {
        Self {
            dataset,
            indicators,
            degrees,
            projection: None,
            terms: Terms::new(dataset),
            cells: Cells::default(),
            extender: Extender::default(),
            xz: Vec::new(),
            yz: Vec::new(),
            z: Vec::new(),
        }
    }
}

impl IndependenceTest for IndependenceTester<'_> {
    fn focus(&mut self, variables: &[usize]) {
        self.projection = (!variables.is_empty())
            .then(|| Projection::new(self.dataset, variables, &mut self.cells))
            .flatten();
    }

    /// In one pass over the rows.
    fn test_each(
        &mut self,
        x: usize,
        others: &[usize],
        given: &[usize],
        visit: &mut dyn FnMut(usize, TestResult),
    ) {
        let Self { dataset, terms, cells, xz, yz, z, .. } = self;
        let variables = dataset.schema().variables();
        let projected = self.projection.as_ref().map(|own| own.indicators(dataset));
        let indicators = projected.as_ref().unwrap_or(self.indicators);
        cells.reset(indicators.column(x).codes.len());
        given.iter().chain([&x]).for_each(|&member| cells.split(indicators.column(member)));
        let (r_x, q) =
            (variables[x].arity() as f64, dataset.schema().configurations(given.iter().copied()));
        let mut conditional = None;
        self.extender.each(indicators, cells, others, |y, table| {
            let arity = variables[y].arity();
            let conditional = *conditional.get_or_insert_with(|| {
                xz.clear();
                xz.extend(table.chunks_exact(arity).map(|counts| counts.iter().sum::<u32>()));
                cells.merge_groups(xz, 1, z);
                terms.sum_x_ln_x(Counts::Cells(xz)) - terms.sum_x_ln_x(Counts::Cells(z))
            });
            cells.merge_groups(table, arity, yz);
            let gain = terms.sum_x_ln_x(Counts::Cells(table))
                - terms.sum_x_ln_x(Counts::Cells(yz))
                - conditional;
            let mut statistic = (2.0 * gain).max(0.0);
            let degrees_of_freedom = match self.degrees {
                DegreesOfFreedom::Unadjusted => (r_x - 1.0) * (arity as f64 - 1.0) * q,
                DegreesOfFreedom::Adjusted => {
                    if (dataset.rows() as f64) < 5.0 * r_x * arity as f64 * q {
                        statistic = 0.0;
                    }
                    adjusted_degrees(cells.groups(), xz, yz, arity)
                }
            };
            visit(y, TestResult { statistic, degrees_of_freedom });
        });
    }
}

fn adjusted_degrees(strata: &[u32], xz: &[u32], yz: &[u32], arity: usize) -> f64 {
    let mut x_states = vec![0usize; yz.len() / arity];
    strata
        .iter()
        .zip(xz)
        .for_each(|(&stratum, &rows)| x_states[stratum as usize] += usize::from(rows > 0));
    let y_states =
        yz.chunks_exact(arity).map(|counts| counts.iter().filter(|&&rows| rows > 0).count());
    x_states
        .iter()
        .zip(y_states)
        .map(|(x, y)| (x.saturating_sub(1) * y.saturating_sub(1)) as f64)
        .sum()
}
