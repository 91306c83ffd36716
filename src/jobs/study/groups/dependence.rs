//! How much each pair of variables differs between groups in its dependence, whatever their levels and scales.
//!
//! Numbers are replaced by their ranks within each group. Each variable is then regressed on its Markov blanket, with
//! common slopes and an intercept for each group. If the dependence is the same, a variable's residual covaries with no
//! other variable in any group, which is a score test of one slope. A pair counts as far as three such comparisons
//! agree: each one's residual against the other's value, and the two residuals. The first two hold whatever the states'
//! shares are. The third keeps a changed edge from showing in the edges beside it.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::dataset::{Rows, Unbinned};
use dagsmith_core::math::{add_multiple, ln_chi_squared_tail};
use dagsmith_model::Residuals;

use super::columns::{Columns, Sample, columns_of};
use super::curves::{Curves, Pooled};
use super::levels::weighted_spread;

pub struct Dependence {
    /// Standardised within the real groups, as are the next two.
    cells: Vec<Unbinned>,
    values: Columns,
    residuals: Columns,
    /// By variable, as [`Residuals`] gives them.
    coefficients: Vec<Vec<(usize, f64)>>,
    /// Of the correlation of each two residual columns, for one row.
    variances: Vec<f64>,
    curves: Curves,
    _lease: Lease,
}

/// One group's residuals and values.
type Group<'a> = [Sample<'a>; 2];

impl Dependence {
    pub fn new(
        cells: &[Unbinned],
        groups: &[Rows],
        pooled: Pooled,
        control: &Control,
    ) -> Result<Self, Halt> {
        let lines = cells.first().map_or(0, |own| own.values.len());
        let most: f64 =
            cells.iter().map(|own| own.arity.map_or(1.0, |arity| arity as f64 - 1.0)).sum();
        let lease = control.memory().lease(8.0 * most * (9.0 * lines as f64 + 2.0 * most))?;
        let cells =
            control.map(cells.len(), |variable| Ok(cells[variable].standardised_within(groups)))?;
        let fitted = control.map(cells.len(), |variable| {
            Residuals::new(
                &cells,
                groups,
                (variable, &pooled.dag.markov_blanket(variable)),
                control,
            )
        })?;
        let (columns, coefficients): (Vec<_>, _) =
            fitted.into_iter().map(|own| (own.columns, own.coefficients)).unzip();
        let residuals = Columns::new(&columns, lines, groups);
        drop(columns);
        control.check()?;
        let values = Columns::new(&Vec::from_iter(cells.iter().map(columns_of)), lines, groups);
        let variances = correlation_variances(&residuals, groups, control)?;
        let curves = Curves::new(pooled, &cells, &residuals, groups, control)?;
        Ok(Self { cells, values, residuals, coefficients, variances, curves, _lease: lease })
    }

    /// What comparing so many groups needs.
    pub fn bytes_per_split(&self, groups: usize) -> f64 {
        let (width, lines) =
            (self.residuals.width as f64, self.cells.first().map_or(0, |own| own.values.len()));
        8.0 * width * (2.0 * lines as f64 + (groups + 2) as f64 * width)
    }

    /// For each pair, as [`pair_index`] numbers them: minus the log of the tail of a chi-squared statistic. That only
    /// puts pairs with few and many states on one scale. What it means is for permutations to say.
    pub fn differences(&self, groups: &[Rows], control: &Control) -> Result<Vec<f64>, Halt> {
        let samples = &self.samples(groups);
        let pairs = self.by_residuals(samples, control)?;
        control.map(pairs.len(), |place| {
            Ok(self.curves.amended(pairs[place].0, self.agreed(samples, pairs[place]), groups))
        })
    }

    /// The greatest of [`Self::differences`], which takes only the few pairs that could have it.
    pub fn largest(&self, groups: &[Rows], control: &Control) -> Result<f64, Halt> {
        let (samples, of_bend) =
            (&self.samples(groups), |pair| self.curves.amended(pair, 0.0, groups));
        let mut largest = self.curves.bent_pairs().map(of_bend).fold(0.0, f64::max);
        let mut pairs = self.by_residuals(samples, control)?;
        pairs.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        for pair in pairs {
            if pair.1 <= largest {
                break;
            }
            control.check()?;
            largest = largest.max(self.curves.amended(pair.0, self.agreed(samples, pair), groups));
        }
        Ok(largest)
    }

    fn samples<'a>(&self, groups: &'a [Rows]) -> Vec<Group<'a>> {
        groups.iter().map(|rows| [self.residuals.sample(rows), self.values.sample(rows)]).collect()
    }

    fn agreed(&self, groups: &[Group], ([a, b], by_residuals): ([usize; 2], f64)) -> f64 {
        by_residuals.min(self.by_slope(groups, a, b)).min(self.by_slope(groups, b, a))
    }

    /// Every pair, with the difference in the correlations of its residuals.
    fn by_residuals(
        &self,
        groups: &[Group],
        control: &Control,
    ) -> Result<Vec<([usize; 2], f64)>, Halt> {
        let (spans, width) = (&self.residuals.spans, self.residuals.width);
        let mut by_group = Vec::new();
        for [sample, _] in groups {
            let mut covariances = vec![0.0; width * width];
            for (step, (_, share, row)) in sample.lines().enumerate() {
                control.check_step(step)?;
                add_products(&mut covariances, share, row);
            }
            by_group.push((covariances, sample.size));
        }
        let statistic = |cell: usize| {
            weighted_spread(by_group.iter().map(|(own, size)| (own[cell], *size)))
                / self.variances[cell]
        };
        let difference = |[a, b]: [usize; 2]| {
            let cells = spans[a]
                .clone()
                .flat_map(|row| spans[b].clone().map(move |column| row * width + column));
            let degrees = spans[a].len() * spans[b].len() * (groups.len() - 1);
            ([a, b], -ln_chi_squared_tail(cells.map(statistic).sum(), degrees as f64))
        };
        Ok((0..spans.len()).flat_map(|a| (0..a).map(move |b| [a, b])).map(difference).collect())
    }

    /// The difference in the covariances of one variable's residual with another's value.
    #[inline(never)]
    fn by_slope(&self, groups: &[Group], child: usize, other: usize) -> f64 {
        let (own, others) = (&self.residuals.spans[child], &self.values.spans[other]);
        let total: f64 = groups.iter().map(|[sample, _]| sample.size).sum();
        let scaling = self.scaling(groups, child, other);
        let (mut products, mut variances) = (Vec::new(), vec![0.0; own.len() * others.len()]);
        let mut by_group = Vec::new();
        for [residuals, values] in groups {
            let mut means = vec![0.0; variances.len()];
            for ((line, share, left), (_, _, right)) in residuals.lines().zip(values.lines()) {
                products.clear();
                for residual in &left[own.clone()] {
                    products.extend(right[others.clone()].iter().map(|value| residual * value));
                }
                for (number, effects) in scaling.iter().filter(|_| self.is_fitted(child, line)) {
                    let score = self.cells[*number].values[line].unwrap_or(1.0);
                    add_multiple(&mut products, (1.0 - score * score) / 2.0, effects);
                }
                add_multiple(&mut means, share, &products);
                let squares = variances.iter_mut().zip(&products);
                squares.for_each(|(sum, product)| {
                    *sum += share * residuals.size / total * product * product
                });
            }
            by_group.push((means, residuals.size));
        }
        // Rare states that never happen to meet would seem to have no variance.
        let least =
            if self.cells[child].arity.or(self.cells[other].arity).is_some() { 1.0 } else { 1e-3 };
        let statistic = |(cell, variance): (usize, &f64)| {
            weighted_spread(by_group.iter().map(|(own, size)| (own[cell], *size)))
                / variance.max(least)
        };
        let degrees = variances.len() * (groups.len() - 1);
        -ln_chi_squared_tail(variances.iter().enumerate().map(statistic).sum(), degrees as f64)
    }

    /// Whether a number's family is wholly known in a line.
    fn is_fitted(&self, child: usize, line: usize) -> bool {
        self.residuals.row(line)[self.residuals.spans[child].start] != 0.0
    }

    /// For each number in the child's regression, how the covariances of [`Self::by_slope`] move with the logarithm of
    /// its scale. The real groups have their scales fixed and random ones do not, so that part of the noise is taken
    /// out. Otherwise a change in a strong correlation would be missed.
    fn scaling(&self, groups: &[Group], child: usize, other: usize) -> Vec<(usize, Vec<f64>)> {
        let total: f64 = groups.iter().map(|[sample, _]| sample.size).sum();
        let effects = |&(number, coefficient): &(usize, f64)| {
            let (span, mut sums) =
                (&self.values.spans[other], vec![0.0; self.values.spans[other].len()]);
            let factor = coefficient / self.residuals.deviations[child] / total;
            for [_, values] in groups {
                for (line, share, row) in values.lines() {
                    let score = self.cells[number].values[line].unwrap_or(0.0);
                    add_multiple(
                        &mut sums,
                        factor * share * values.size * score,
                        &row[span.clone()],
                    );
                }
            }
            (number, sums)
        };
        self.coefficients[child].iter().map(effects).collect()
    }
}

/// The lower triangle. Each is what normal variables would have, raised where the two have heavier tails.
fn correlation_variances(
    columns: &Columns,
    groups: &[Rows],
    control: &Control,
) -> Result<Vec<f64>, Halt> {
    let (spans, width) = (&columns.spans, columns.width);
    let total: f64 = groups.iter().map(|rows| rows.total() as f64).sum();
    let (mut correlations, mut variances) = (vec![0.0; width * width], vec![0.0; width * width]);
    for (step, (line, weight)) in groups.iter().flat_map(Rows::weighted).enumerate() {
        control.check_step(step)?;
        let (row, share) = (columns.row(line), f64::from(weight) / total);
        add_products(&mut correlations, share, row);
        add_products(&mut variances, share, &Vec::from_iter(row.iter().map(|value| value * value)));
    }
    let squared = |a: usize, b: usize| correlations[a * width + b] * correlations[a * width + b];
    for (own, other) in (0..spans.len()).flat_map(|a| (0..a).map(move |b| (&spans[a], &spans[b]))) {
        let left = |explained: f64| (1.0 - explained).max(1e-3);
        let of_others: Vec<f64> =
            other.clone().map(|b| left(own.clone().map(|a| squared(a, b)).sum())).collect();
        for a in own.clone() {
            let of_own = left(other.clone().map(|b| squared(a, b)).sum());
            for (b, of_other) in other.clone().zip(&of_others) {
                let tails = variances[a * width + b] / (1.0 + 2.0 * squared(a, b));
                variances[a * width + b] = of_own * of_other * tails.max(1.0);
            }
        }
    }
    Ok(variances)
}

/// Adds `weight` times the products of a row's values to the lower triangle of a square matrix.
#[inline(never)]
fn add_products(matrix: &mut [f64], weight: f64, row: &[f64]) {
    for (at, (sums, value)) in matrix.chunks_exact_mut(row.len().max(1)).zip(row).enumerate() {
        add_multiple(&mut sums[..=at], weight * value, &row[..=at]);
    }
}

pub fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}
