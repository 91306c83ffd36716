//! The correlations, over all the rows, of the normalised numbers and of the terms that pass the screening.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::coding::{lines_to_judge, measure_codings};
use super::neighbours::Correlations;
use super::sample::Sample;
use super::screening::screened;
use super::selection::Selected;
use crate::control::{Control, Halt, Lease};
use crate::count::{long_dot, measure_covariance};
use crate::dataset::{Basis, Coding, Covariance, Dataset, Factor, ScreenedTerm, Shapes, Values};
use crate::math::{Cholesky, Matrix, dot};

/// Lines are multiplied in blocks that stay in the cache.
const BLOCK: usize = 256;
const PHASE: &str = "Looking for curves";

/// A dataset whose numbers are their standard values times a unit. The unit is the geometric mean of
/// [`crate::dataset::Normalizer::unit_at`], so that a likelihood of them is one of the table's own numbers.
struct Normalised<'a> {
    dataset: Cow<'a, Dataset>,
    /// By variable: what to subtract from a number, and then divide it by.
    scales: Vec<(f64, f64)>,
    _lease: Option<Lease>,
}

/// Each outlier is replaced by what the number's neighbours predict.
fn normalised_values(
    sample: &Sample,
    correlations: &Correlations,
    variable: usize,
) -> (Values, (f64, f64)) {
    let (dataset, normalizer) = (sample.dataset, &sample.codings[variable].normalizer);
    let mut values = dataset.values(variable).clone();
    let total = f64::from(dataset.total_count());
    let ln_units = values.numbers.iter().enumerate().map(|(line, &x)| {
        f64::from(dataset.weight(line)) / total * libm::log(normalizer.unit_at(x))
    });
    let unit = if normalizer.logarithm.is_some() {
        libm::exp(ln_units.sum())
    } else {
        normalizer.deviation
    };
    let mut regression = None;
    for (line, number) in values.numbers.iter_mut().enumerate() {
        if !sample.is_outlier(variable, line) {
            *number = unit * normalizer.standard(*number);
            continue;
        }
        let (factors, slopes) =
            regression.get_or_insert_with(|| on_neighbours(correlations, variable));
        let column = |&Factor { variable, column }: &Factor| {
            let (own, Coding { normalizer, basis, .. }) =
                (dataset.values(variable), &sample.codings[variable]);
            if own.is_outlier(line, normalizer) {
                0.0
            } else {
                basis.column(column, own.standard(line, normalizer))
            }
        };
        *number = unit * dot(slopes, &Vec::from_iter(factors.iter().map(column)));
    }
    (values, (0.0, unit))
}

fn on_neighbours(correlations: &Correlations, variable: usize) -> (Vec<Factor>, Vec<f64>) {
    let (Correlations { factors, matrix, .. }, columns) =
        (correlations, correlations.neighbours(variable, &|_| true));
    let own = factors.partition_point(|factor| factor.variable < variable);
    let mut slopes: Vec<f64> = columns.iter().map(|&column| matrix[own][column]).collect();
    Cholesky::of(&Matrix::from_fn(columns.len(), |a, b| matrix[columns[a]][columns[b]]))
        .solve(&mut slopes);
    (columns.into_iter().map(|column| factors[column]).collect(), slopes)
}

impl<'a> Normalised<'a> {
    fn new(
        sample: &Sample<'a>,
        correlations: &Correlations,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (dataset, codings) = (sample.dataset, sample.codings);
        let is_plain = |(variable, Coding { normalizer, .. }): (usize, &Coding)| {
            normalizer.logarithm.is_none()
                && !(0..dataset.lines()).any(|line| sample.is_outlier(variable, line))
        };
        if codings.iter().enumerate().all(is_plain) {
            let scales = codings.iter().map(|own| (own.normalizer.mean, own.normalizer.deviation));
            return Ok(Self {
                dataset: Cow::Borrowed(dataset),
                scales: scales.collect(),
                _lease: None,
            });
        }
        let lease =
            control.memory().lease(9.0 * dataset.lines() as f64 * dataset.width() as f64)?;
        let columns = control.map(dataset.width(), |variable| {
            Ok(normalised_values(sample, correlations, variable))
        })?;
        let (values, scales) = columns.into_iter().unzip();
        let dataset = dataset.with_values(values);
        Ok(Self { dataset: Cow::Owned(dataset), scales, _lease: Some(lease) })
    }

    /// One column of a basis in some lines.
    #[inline(never)]
    fn column(
        &self,
        basis: &Basis,
        Factor { variable, column }: Factor,
        lines: Range<usize>,
    ) -> Vec<f64> {
        let (values, (mean, unit)) = (self.dataset.values(variable), self.scales[variable]);
        match values.numbers.get(lines.clone()) {
            Some(numbers) => {
                basis.column_of(column, numbers.iter().map(|x| (x - mean) / unit), |value| value)
            }
            None => basis.column_of(
                column,
                values.codes[lines].iter().map(|&code| code.into()),
                |value| value,
            ),
        }
    }

    /// The covariance's columns.
    fn straight(&self, covariance: &Covariance) -> Vec<Factor> {
        let dataset = &*self.dataset;
        let of_variable = |variable: usize| {
            let seen =
                (0..dataset.arity(variable)).filter(|&at| dataset.state_counts(variable)[at] > 0);
            let columns = match dataset.schema().is_continuous(variable) {
                true => vec![0; covariance.columns(variable).len()],
                false => seen.skip(1).collect(),
            };
            columns.into_iter().map(move |column| Factor { variable, column })
        };
        (0..dataset.width()).flat_map(of_variable).collect()
    }

    /// The terms of some children, with their correlations.
    fn correlated(
        &self,
        children: &[Vec<Selected>],
        straight: &[Factor],
        codings: &[Coding],
        control: &Control,
    ) -> Result<Vec<Vec<ScreenedTerm>>, Halt> {
        let (dataset, first) = (&*self.dataset, straight.len());
        let zeros = |terms: &Vec<Selected>| {
            Vec::from_iter((0..terms.len()).map(|place| (0.0, vec![0.0; first + place + 1])))
        };
        // Each column's mean, with a straight one's mean square, and a term's mean product with each column up to itself.
        let (mut of_straight, mut of_terms): (_, Vec<_>) =
            (vec![(0.0, 0.0); first], children.iter().map(zeros).collect());
        let lines = if children.iter().all(Vec::is_empty) { 0 } else { dataset.lines() };
        for start in (0..lines).step_by(BLOCK) {
            let lines = start..lines.min(start + BLOCK);
            let column = |&factor: &Factor| {
                self.column(&codings[factor.variable].basis, factor, lines.clone())
            };
            let times = |a: &[f64], b: &[f64]| Vec::from_iter(a.iter().zip(b).map(|(a, b)| a * b));
            let total = f64::from(dataset.total_count());
            let shares: Vec<f64> =
                lines.clone().map(|line| f64::from(dataset.weight(line)) / total).collect();
            let as_in_covariance = |factor: &Factor| {
                let centred = dataset.values(factor.variable).indicators.get(factor.column);
                centred.map_or_else(|| column(factor), |own| own[lines.clone()].to_vec())
            };
            let columns: Vec<Vec<f64>> = straight.iter().map(as_in_covariance).collect();
            for ((mean, square), own) in of_straight.iter_mut().zip(&columns) {
                (*mean, *square) =
                    (*mean + long_dot(&shares, own), *square + long_dot(&times(&shares, own), own));
            }
            for (selected, sums) in children.iter().zip(&mut of_terms) {
                control.check()?;
                let term = |own: &Selected| {
                    own.term.factors().iter().map(column).reduce(|a, b| times(&a, &b))
                };
                let terms: Vec<Vec<f64>> = selected.iter().filter_map(term).collect();
                for ((mean, sums), own) in sums.iter_mut().zip(&terms) {
                    let weighted = times(&shares, own);
                    *mean += long_dot(&shares, own);
                    sums.iter_mut()
                        .zip(columns.iter().chain(&terms))
                        .for_each(|(sum, other)| *sum += long_dot(&weighted, other));
                }
            }
        }
        let of_child = |(selected, sums): (&Vec<Selected>, Vec<(f64, Vec<f64>)>)| {
            let moments = of_straight
                .iter()
                .copied()
                .chain(sums.iter().map(|(mean, sums)| (*mean, sums[sums.len() - 1])));
            let moments = Vec::from_iter(
                moments.map(|(mean, square)| (mean, (square - mean * mean).max(1e-12).sqrt())),
            );
            let term = |(&Selected { ref term, inflation, .. }, (_, sums)): (
                &Selected,
                &(f64, Vec<f64>),
            )| {
                let own = moments[sums.len() - 1];
                let correlations = sums
                    .iter()
                    .zip(&moments)
                    .map(|(sum, other)| (sum - own.0 * other.0) / (own.1 * other.1));
                ScreenedTerm { term: term.clone(), inflation, correlations: correlations.collect() }
            };
            selected.iter().zip(&sums).map(term).collect()
        };
        Ok(children.iter().zip(of_terms).map(of_child).collect())
    }
}

/// The share of the lines in which all of some variables were observed.
fn observed_share(dataset: &Dataset, variables: impl Iterator<Item = usize>) -> f64 {
    let mut drawn = fixedbitset::FixedBitSet::new();
    variables.for_each(|variable| drawn.union_with(&dataset.values(variable).drawn));
    (1.0 - drawn.count_ones(..) as f64 / dataset.lines() as f64).max(1e-6)
}

fn measure(dataset: &Dataset, control: &Control) -> Result<Shapes, Halt> {
    control.phase(PHASE, None);
    let (codings, lines) = (measure_codings(dataset, control)?, lines_to_judge(dataset));
    let sample = &Sample::new(dataset, &codings, &lines);
    let _lease = control.memory().lease(sample.bytes())?;
    let correlations = &Correlations::of(sample, control)?;
    let normalised = Normalised::new(sample, correlations, control)?;
    let covariance = measure_covariance(&normalised.dataset, control)?;
    let selected = control.map(dataset.width(), |child| {
        control.phase(PHASE, Some(child as f64 / dataset.width() as f64));
        let mut selected = screened(sample, correlations, child, control)?;
        for own in &mut selected {
            own.inflation /= observed_share(dataset, own.term.variables().chain([child]));
        }
        Ok(selected)
    })?;
    let (straight, count) =
        (&normalised.straight(&covariance), selected.iter().map(Vec::len).sum::<usize>());
    let _sums = control.memory().lease(16.0 * count as f64 * straight.len() as f64)?;
    let parts: Vec<_> =
        selected.chunks(dataset.width().div_ceil(control.threads()).max(1)).collect();
    let terms = control
        .map(parts.len(), |part| normalised.correlated(parts[part], straight, &codings, control))?;
    Ok(Shapes {
        codings: Arc::clone(&codings),
        covariance,
        terms: terms.into_iter().flatten().collect(),
    })
}

/// As [`shapes_of`], on the threads of `control` and within its limits.
pub fn measure_shapes(dataset: &Dataset, control: &Control) -> Result<Arc<Shapes>, Halt> {
    let known = &dataset.measured.shapes;
    let shapes =
        known.get().cloned().map_or_else(|| measure(dataset, control).map(Arc::new), Ok)?;
    Ok(Arc::clone(known.get_or_init(|| shapes)))
}

/// Measured once for each dataset. The caller has checked that there are not too many columns.
pub fn shapes_of(dataset: &Dataset) -> Arc<Shapes> {
    Control::unlimited(|control| measure_shapes(dataset, control))
}
