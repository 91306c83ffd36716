//! Fitting one variable's distribution to weighted rows.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::{Matrix, add_multiple, ln_sum_exp};

use super::gaussian::factor;
use super::local::{Design, Distribution, Local};
use crate::{Estimator, MOST_CELLS};

/// Calls its argument with each row and the share of a case that it stands for, unless it is halted.
pub type EachRow<'a> = &'a dyn Fn(&mut dyn FnMut(&[f64], f64)) -> Result<(), Halt>;

/// Far too small to move a slope. It settles those that the rows leave open.
const LINEAR_RIDGE: f64 = 1e-9;
/// In standard units. It keeps the density of a determined number finite.
pub const LEAST_DEVIATION: f64 = 1e-4;

/// A normal prior with a standard deviation of about 3 on every coefficient, which keeps them finite
/// where the parents separate the states.
const LOGISTIC_RIDGE: f64 = 0.1;
const MOST_STEPS: usize = 100;
const CONVERGED: f64 = 1e-5;
/// Far from the optimum a Newton step can overshoot, so no coefficient moves more than this at once.
const LONGEST_STEP: f64 = 2.0;

/// Which kind of distribution a family gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Table,
    Linear,
    Logistic,
}

impl Form {
    pub fn of(schema: &Schema, child: usize, parents: &ParentSet) -> Self {
        let has_table = !parents.iter().any(|parent| schema.is_continuous(parent))
            && schema.configurations(parents.iter().chain([child])) <= MOST_CELLS;
        match (schema.is_continuous(child), has_table) {
            (true, _) => Self::Linear,
            (false, true) => Self::Table,
            (false, false) => Self::Logistic,
        }
    }

    pub fn fit(
        self,
        child: usize,
        arity: usize,
        design: Design,
        rows: EachRow,
        estimator: Estimator,
        control: &Control,
    ) -> Result<Local, Halt> {
        let distribution = match self {
            Self::Table => table(child, arity, &design, rows, estimator, control)?,
            Self::Linear => linear(child, &design, rows, control)?,
            Self::Logistic => {
                Distribution::Logistic(logistic(child, arity, &design, rows, control)?)
            }
        };
        Ok(Local { child, arity, design, distribution })
    }
}

/// The free parameters of a family: q (r − 1) for a table of any size, and a regression's coefficients and variance.
pub fn parameters(schema: &Schema, child: usize, parents: &ParentSet) -> f64 {
    let (width, own) = (Design::new(schema, parents).width as f64, &schema.variables()[child]);
    if own.continuous {
        width + 1.0
    } else if parents.iter().any(|parent| schema.is_continuous(parent)) {
        width * own.dimension() as f64
    } else {
        schema.configurations(parents.iter()) * own.dimension() as f64
    }
}

/// The normal equations of a weighted least-squares problem.
struct Equations {
    products: Matrix,
    targets: Vec<f64>,
}

impl Equations {
    /// Of so many systems, and of the factor of the one that is being solved.
    fn bytes(design: &Design, systems: usize) -> f64 {
        8.0 * (systems + 1) as f64 * design.width as f64 * (design.width + 2) as f64
    }

    fn new(design: &Design, ridge: f64) -> Self {
        let products =
            Matrix::from_fn(design.width, |row, column| ridge * f64::from(row == column));
        Self { products, targets: vec![0.0; design.width] }
    }

    /// `terms` ascend by place.
    fn add(&mut self, terms: &[(usize, f64)], weight: f64, weighted_target: f64) {
        for (count, &(place, value)) in terms.iter().enumerate() {
            let row = &mut self.products[place];
            terms[..=count].iter().for_each(|&(other, with)| row[other] += weight * value * with);
            self.targets[place] += weighted_target * value;
        }
    }

    fn solved(mut self, control: &Control) -> Result<Vec<f64>, Halt> {
        factor(&self.products, control)?.solve(&mut self.targets);
        Ok(self.targets)
    }
}

fn table(
    child: usize,
    arity: usize,
    design: &Design,
    rows: EachRow,
    estimator: Estimator,
    control: &Control,
) -> Result<Distribution, Halt> {
    let configurations: usize = design.parents.iter().filter_map(|parent| parent.arity).product();
    let _lease = control.memory().lease(24.0 * configurations as f64 * arity as f64)?;
    let mut counts = vec![0.0; configurations * arity];
    rows(&mut |row, weight| {
        counts[design.configuration(row) * arity + row[child] as usize] += weight
    })?;
    Ok(Distribution::table(estimator.probabilities(&counts, arity)))
}

pub struct LeastSquares {
    pub coefficients: Vec<f64>,
    /// The sum of the squared residuals, and the number of cases.
    pub squares: f64,
    pub cases: f64,
}

pub fn least_squares(
    child: usize,
    design: &Design,
    rows: EachRow,
    control: &Control,
) -> Result<LeastSquares, Halt> {
    let _lease = control.memory().lease(Equations::bytes(design, 1))?;
    let (mut equations, mut terms) = (Equations::new(design, LINEAR_RIDGE), Vec::new());
    rows(&mut |row, weight| {
        terms.clear();
        terms.extend(design.terms(row));
        equations.add(&terms, weight, weight * row[child]);
    })?;
    let coefficients = equations.solved(control)?;
    let (mut squares, mut cases) = (0.0, 0.0);
    rows(&mut |row, weight| {
        let residual = row[child] - design.predict(&coefficients, row);
        (squares, cases) = (squares + weight * residual * residual, cases + weight);
    })?;
    Ok(LeastSquares { coefficients, squares, cases })
}

/// With the unbiased estimate of the noise's variance.
fn linear(
    child: usize,
    design: &Design,
    rows: EachRow,
    control: &Control,
) -> Result<Distribution, Halt> {
    let LeastSquares { coefficients, squares, cases } =
        least_squares(child, design, rows, control)?;
    let freedom = cases - design.width as f64;
    // A line through every point says nothing of the noise.
    let deviation = if freedom > 0.5 { (squares / freedom).sqrt() } else { 1.0 };
    Ok(Distribution::Linear { coefficients, deviation: deviation.max(LEAST_DEVIATION) })
}

/// Multinomial logistic regression, by Newton steps on each state's own block of the Hessian. Twice
/// those blocks bound the whole, so half steps are safe; with two states they are Newton's own.
pub fn logistic(
    child: usize,
    arity: usize,
    design: &Design,
    rows: EachRow,
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    let _lease = control.memory().lease(Equations::bytes(design, arity))?;
    let mut states = vec![vec![0.0; design.width]; arity];
    let (mut terms, mut logits) = (Vec::new(), Vec::new());
    for _ in 0..MOST_STEPS {
        let with_prior = |coefficients: &Vec<f64>| {
            let mut equations = Equations::new(design, LOGISTIC_RIDGE);
            add_multiple(&mut equations.targets, -LOGISTIC_RIDGE, coefficients);
            control.check().map(|()| equations)
        };
        let mut blocks = states.iter().map(with_prior).collect::<Result<Vec<_>, Halt>>()?;
        rows(&mut |row, weight| {
            terms.clear();
            terms.extend(design.terms(row));
            logits.clear();
            logits.extend(states.iter().map(|coefficients| design.predict(coefficients, row)));
            let total = ln_sum_exp(logits.iter().copied());
            for (state, (block, logit)) in blocks.iter_mut().zip(&logits).enumerate() {
                let (p, seen) = (libm::exp(logit - total), f64::from(state == row[child] as usize));
                block.add(&terms, 2.0 * weight * p * (1.0 - p), weight * (seen - p));
            }
        })?;
        let steps = blocks.into_iter().map(|block| block.solved(control));
        let steps = steps.collect::<Result<Vec<_>, Halt>>()?;
        let longest = steps.iter().flatten().fold(0.0, |longest, step| step.abs().max(longest));
        let share = (LONGEST_STEP / longest).min(1.0);
        states.iter_mut().zip(&steps).for_each(|(state, step)| add_multiple(state, share, step));
        // A shift of all states changes no probability, and the prior likes them best around zero.
        let mut mean = vec![0.0; design.width];
        states.iter().for_each(|state| add_multiple(&mut mean, 1.0 / arity as f64, state));
        states.iter_mut().for_each(|state| add_multiple(state, -1.0, &mean));
        if longest < CONVERGED {
            break;
        }
    }
    Ok(states)
}
