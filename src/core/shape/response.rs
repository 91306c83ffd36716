//! One variable's regression on a growing list of columns: by least squares for a number, and logistic for a category.

use super::sample::{add_column, products};
use crate::count::sum_of_products;
use crate::math::{Cholesky, dot};

/// A column is passed over if the others leave less than this share of it.
const LEAST_NEW: f64 = 1e-4;
/// Nothing is added once less than this share of a number's variance is unexplained.
const LEAST_UNEXPLAINED: f64 = 1e-6;
/// Newton steps end when one would gain less than this, or after so many. None moves a log odds further than the last.
const CONVERGED: f64 = 1.0;
const MOST_STEPS: usize = 12;
const LONGEST_STEP: f64 = 5.0;
/// Keeps a step finite where the columns separate the states.
const RIDGE: f64 = 0.05;

/// The weighted least-squares problem of a number, or of one state in a Newton step.
#[derive(Clone, Default)]
struct Equation {
    predictors: Vec<f32>,
    /// The variance of each line's outcome, up to a factor. It is 1 for a number.
    variances: Vec<f32>,
    residuals: Vec<f32>,
    /// Those two, times the rows of each line.
    weights: Vec<f32>,
    pulls: Vec<f32>,
    factor: Cholesky,
    /// The pulls along each column, after the earlier ones.
    gradient: Vec<f64>,
}

impl Equation {
    /// The sum of the `columns` that has these `entries` along each one, after the earlier ones.
    fn combination(&self, entries: &[f64], columns: &[Vec<f32>]) -> Vec<f32> {
        let (mut slopes, mut sum) = (entries.to_vec(), vec![0.0; self.weights.len()]);
        self.factor.backward(&mut slopes);
        columns.iter().zip(slopes).for_each(|(column, slope)| add_column(&mut sum, slope, column));
        sum
    }
}

/// A column as one [`Equation`] sees it.
#[derive(Default)]
struct Projection {
    weighted: Vec<f32>,
    /// Its entries in the factor, and its weighted sum of squares before and after them.
    entries: Vec<f64>,
    squares: f64,
    left: f64,
    pull: f64,
}

/// A column that might be added.
pub struct Trial {
    column: Vec<f32>,
    projections: Vec<Projection>,
}

#[derive(Clone)]
pub struct Response {
    /// Numbers, or states if `states` is not empty.
    outcomes: Vec<f32>,
    states: Vec<f32>,
    weights: Vec<f32>,
    pub rows: f64,
    columns: Vec<Vec<f32>>,
    /// For two states, only the second's.
    equations: Vec<Equation>,
    /// Of a number's residuals.
    squares: f64,
}

impl Response {
    /// With the intercept alone. `shares` are those of a category's states, and empty for a number.
    pub fn new(outcomes: Vec<f32>, shares: &[f64], weights: Vec<f32>) -> Self {
        let seen: Vec<usize> = (0..shares.len()).filter(|&state| shares[state] > 0.0).collect();
        let starting = |level: f64| Equation {
            predictors: vec![level as f32; weights.len()],
            ..Equation::default()
        };
        let equations = match seen[..] {
            [] | [_] => vec![starting(0.0)],
            [no, yes] => vec![starting(libm::log(shares[yes] / shares[no]))],
            _ => seen.iter().map(|&state| starting(libm::log(shares[state]))).collect(),
        };
        let states =
            seen.iter().skip(usize::from(seen.len() == 2)).map(|&state| state as f32).collect();
        let (rows, columns) =
            (weights.iter().map(|&own| f64::from(own)).sum(), vec![vec![1.0; weights.len()]]);
        Self { outcomes, states, weights, rows, columns, equations, squares: 0.0 }
    }

    /// The slopes that each column takes.
    pub fn dimension(&self) -> f64 {
        (self.equations.len() - 1).max(1) as f64
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Of a number, in its standard units.
    pub fn log_likelihood(&self) -> f64 {
        -self.rows / 2.0 * libm::log((self.squares / self.rows).max(LEAST_UNEXPLAINED))
    }

    /// Adds columns whatever they gain, and fits.
    pub fn with(mut self, columns: impl Iterator<Item = Vec<f32>>) -> Self {
        self.columns.extend(columns);
        self.equations.iter_mut().for_each(|equation| equation.weights.clear());
        self.fit();
        self
    }

    /// Sets each equation's variances and residuals from the predictors.
    fn evaluate(&mut self) {
        let Self { outcomes, states, equations, .. } = self;
        if states.is_empty() {
            let own = &mut equations[0];
            own.variances.resize(outcomes.len(), 1.0);
            own.residuals =
                outcomes.iter().zip(&own.predictors).map(|(y, fitted)| y - fitted).collect();
            return;
        }
        let odds = |equation: &Equation| -> Vec<f32> {
            equation.predictors.iter().map(|logit| libm::expf(logit.clamp(-30.0, 30.0))).collect()
        };
        let odds: Vec<Vec<f32>> = equations.iter().map(odds).collect();
        let mut totals = vec![f32::from(states.len() == 1); outcomes.len()];
        odds.iter().for_each(|own| add_column(&mut totals, 1.0, own));
        for ((equation, odds), &state) in equations.iter_mut().zip(&odds).zip(&*states) {
            let chances = || odds.iter().zip(&totals).map(|(odds, total)| odds / total);
            equation.variances = chances().map(|p| p * (1.0 - p)).collect();
            equation.residuals =
                chances().zip(&*outcomes).map(|(p, &y)| f32::from(y == state) - p).collect();
            equation.weights.clear();
        }
    }

    /// Makes the equations those of the present predictors, and returns twice what a step would gain.
    fn linearise(&mut self) -> f64 {
        self.evaluate();
        let ridge = if self.states.is_empty() { LEAST_NEW * self.rows / 10.0 } else { RIDGE };
        for equation in &mut self.equations {
            if equation.weights.is_empty() {
                equation.weights = products(&equation.variances, &self.weights);
                equation.factor.clear();
                for column in &self.columns {
                    let weighted = products(column, &equation.weights);
                    let entry = |other: usize| sum_of_products(&weighted, &self.columns[other]);
                    equation.factor.push(entry, |pivot| pivot.max(ridge));
                }
            }
            equation.pulls = products(&equation.residuals, &self.weights);
            equation.gradient =
                self.columns.iter().map(|own| sum_of_products(own, &equation.pulls)).collect();
            equation.factor.forward(&mut equation.gradient);
        }
        self.equations.iter().map(|own| dot(&own.gradient, &own.gradient)).sum()
    }

    /// With more than two states, each takes part of its own step, since the others move too.
    fn step(&mut self) {
        for equation in &mut self.equations {
            let change = equation.combination(&equation.gradient, &self.columns);
            let longest = f64::from(change.iter().fold(0.0, |longest, own| own.abs().max(longest)));
            let share = match self.states.len() {
                0 => 1.0,
                1 => (LONGEST_STEP / longest).min(1.0),
                _ => (LONGEST_STEP / longest).min(0.6),
            };
            add_column(&mut equation.predictors, share, &change);
        }
    }

    pub fn fit(&mut self) {
        let mut gain = self.linearise();
        for _ in 0..if self.states.is_empty() { 1 } else { MOST_STEPS } {
            if gain < 2.0 * CONVERGED && !self.states.is_empty() {
                break;
            }
            self.step();
            gain = self.linearise();
        }
        self.squares = sum_of_products(&self.equations[0].pulls, &self.equations[0].residuals);
    }

    /// Each equation's residuals times the rows, scaled so that a column's squared products with them add up to about
    /// twice its gain, if it has variance 1 and is unlike the other columns.
    pub fn signals(&self) -> Vec<Vec<f32>> {
        let signal = |own: &Equation| {
            let scale = 1.0 / sum_of_products(&own.pulls, &own.residuals).sqrt().max(1e-9) as f32;
            own.pulls.iter().map(|pull| pull * scale).collect()
        };
        self.equations.iter().map(signal).collect()
    }

    /// Of the first equation, by line.
    pub fn residuals(&self) -> &[f32] {
        &self.equations[0].residuals
    }

    /// The first equation's squared residuals, less their mean, times the rows.
    pub fn spreads(&self) -> Vec<f32> {
        let mut spreads = products(&self.equations[0].pulls, &self.equations[0].residuals);
        add_column(&mut spreads, -self.squares / self.rows, &self.weights);
        spreads
    }

    pub fn trial(&self, column: Vec<f32>) -> Trial {
        let project = |equation: &Equation| {
            let weighted = products(&column, &equation.weights);
            let (squares, pull) =
                (sum_of_products(&weighted, &column), sum_of_products(&equation.pulls, &column));
            Projection { weighted, entries: Vec::new(), squares, left: squares, pull }
        };
        Trial { projections: self.equations.iter().map(project).collect(), column }
    }

    /// What the column would add to the log-likelihood, in nats.
    pub fn gain(&self, trial: &mut Trial) -> f64 {
        let mut explained = 0.0;
        for (own, equation) in trial.projections.iter_mut().zip(&self.equations) {
            for place in own.entries.len()..self.columns.len() {
                let entry = equation
                    .factor
                    .next_entry(&own.entries, sum_of_products(&own.weighted, &self.columns[place]));
                (own.left, own.pull) =
                    (own.left - entry * entry, own.pull - entry * equation.gradient[place]);
                own.entries.push(entry);
            }
            explained += if own.left > LEAST_NEW * own.squares {
                own.pull * own.pull / own.left
            } else {
                0.0
            };
        }
        match self.equations.len() as f64 {
            _ if !self.states.is_empty() && self.equations.len() == 1 => explained / 2.0,
            states if states > 1.0 => explained / 2.0 * (states - 1.0) / states,
            _ if self.squares <= LEAST_UNEXPLAINED * self.rows => 0.0,
            _ => {
                -self.rows / 2.0
                    * libm::log((1.0 - explained / self.squares).max(LEAST_UNEXPLAINED))
            }
        }
    }

    /// The variance of the column's slope by the sandwich estimate (HC3), over the usual one, and at least 1. It is large
    /// where the noise is uneven, or a few rows decide the slope. The gain must be up to date.
    pub fn inflation(&self, trial: &Trial) -> f64 {
        let (mut robust, mut usual) = (0.0, 0.0);
        for (own, equation) in trial.projections.iter().zip(&self.equations) {
            if own.left <= LEAST_NEW * own.squares {
                continue;
            }
            let mut new = trial.column.clone();
            add_column(&mut new, -1.0, &equation.combination(&own.entries, &self.columns));
            let (slope, left) = ((own.pull / own.left) as f32, own.left as f32);
            let (mut residuals, change) = (
                equation.residuals.clone(),
                equation.combination(&equation.gradient, &self.columns),
            );
            add_column(&mut residuals, -1.0, &products(&change, &equation.variances));
            let lines = new.iter().zip(&residuals).zip(&equation.variances);
            let parts = lines.map(|((x, residual), variance)| {
                x * (residual - slope * variance * x) / (1.0 - variance * x * x / left).max(0.01)
            });
            let parts: Vec<f32> = parts.collect();
            robust += sum_of_products(&products(&parts, &self.weights), &parts);
            usual += match self.states.is_empty() {
                true => {
                    own.left
                        * (self.squares - own.pull * own.pull / own.left)
                            .max(LEAST_UNEXPLAINED * self.rows)
                        / self.rows
                }
                false => own.left,
            };
        }
        (robust / usual).max(1.0)
    }

    /// The gain must be up to date. A category's next gains are only estimates, until it is fitted again.
    pub fn add(&mut self, trial: Trial) {
        self.columns.push(trial.column);
        for (own, equation) in trial.projections.into_iter().zip(&mut self.equations) {
            let left = own.left.max(LEAST_NEW * own.squares).max(1e-9);
            equation.factor.push_row(&own.entries, left);
            equation.gradient.push(own.pull / left.sqrt());
            if self.states.is_empty() {
                self.squares -= own.pull * own.pull / left;
            }
        }
    }
}
