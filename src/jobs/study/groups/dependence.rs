//! How much each pair of variables differs between groups in its dependence, whatever their levels and scales.
//!
//! Numbers are replaced by their ranks within each group. Each variable is then regressed on its Markov blanket, with
//! common slopes and an intercept for each group. If the dependence is the same, a variable's residual covaries with no
//! other variable in any group, which is a score test of one slope. A pair counts as far as three such comparisons
//! agree: each one's residual against the other's value, and the two residuals. The first two hold whatever the states'
//! shares are. The third keeps a changed edge from showing in the edges beside it.

use std::ops::Range;

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::count::long_dot;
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
    /// By variable and by line: whether its family is wholly known.
    is_fitted: Vec<Vec<bool>>,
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
        let known = |span: &Range<usize>| {
            (0..lines).map(|line| residuals.row(line).get(span.start) != Some(&0.0)).collect()
        };
        let is_fitted = residuals.spans.iter().map(known).collect();
        Ok(Self {
            cells,
            values,
            residuals,
            is_fitted,
            coefficients,
            variances,
            curves,
            _lease: lease,
        })
    }

    /// What comparing so many groups needs.
    pub fn bytes_per_split(&self) -> f64 {
        let (width, lines) =
            (self.residuals.width as f64, self.cells.first().map_or(0, |own| own.values.len()));
        8.0 * width * (2.0 * lines as f64 + 2.0 * width)
    }

    /// For each pair, as [`pair_index`] numbers them: minus the log of the tail of a chi-squared statistic. That only
    /// puts pairs with few and many states on one scale. What it means is for permutations to say.
    pub fn differences(&self, groups: &[Rows], control: &Control) -> Result<Vec<f64>, Halt> {
        let samples = &self.samples(groups);
        let pairs = self.by_residuals(samples, control)?;
        control.map(pairs.len(), |place| {
            Ok(self.curves.amended(
                pairs[place].0,
                self.agreed(samples, pairs[place], f64::MIN),
                groups,
            ))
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
            let agreed = self.agreed(samples, pair, largest);
            largest = largest.max(self.curves.amended(pair.0, agreed, groups));
        }
        Ok(largest)
    }

    fn samples<'a>(&self, groups: &'a [Rows]) -> Vec<Group<'a>> {
        groups.iter().map(|rows| [self.residuals.sample(rows), self.values.sample(rows)]).collect()
    }

    /// Once it is known to be no more than `enough`, any such figure will do.
    fn agreed(
        &self,
        groups: &[Group],
        ([a, b], by_residuals): ([usize; 2], f64),
        enough: f64,
    ) -> f64 {
        let least = by_residuals.min(self.by_slope(groups, a, b));
        if least <= enough { least } else { least.min(self.by_slope(groups, b, a)) }
    }

    /// Every pair, with the difference in the correlations of its residuals.
    fn by_residuals(
        &self,
        groups: &[Group],
        control: &Control,
    ) -> Result<Vec<([usize; 2], f64)>, Halt> {
        let (spans, width) = (&self.residuals.spans, self.residuals.width);
        let mut by_group = Vec::new();
        let mut pairs = Vec::new();
        for (a, own) in spans.iter().enumerate() {
            control.check()?;
            for (b, others) in spans[..a].iter().enumerate() {
                let mut statistic = 0.0;
                for (row, column) in
                    own.clone().flat_map(|row| others.clone().map(move |at| (row, at)))
                {
                    by_group.clear();
                    by_group.extend(groups.iter().map(|[own, _]| {
                        (long_dot(&own.columns[row], &own.columns[column]), own.size)
                    }));
                    statistic += weighted_spread(by_group.iter().copied())
                        / self.variances[row * width + column];
                }
                let degrees = own.len() * others.len() * (groups.len() - 1);
                pairs.push(([a, b], -ln_chi_squared_tail(statistic, degrees as f64)));
            }
        }
        Ok(pairs)
    }

    /// The difference in the covariances of one variable's residual with another's value.
    #[inline(never)]
    fn by_slope(&self, groups: &[Group], child: usize, other: usize) -> f64 {
        let (own, others) = (&self.residuals.spans[child], &self.values.spans[other]);
        let total: f64 = groups.iter().map(|[sample, _]| sample.size).sum();
        // Rare states that never happen to meet would seem to have no variance.
        let least =
            if self.cells[child].arity.or(self.cells[other].arity).is_some() { 1.0 } else { 1e-3 };
        let mut statistic = 0.0;
        for column in others.clone() {
            let shifts = self.scaling(groups, child, column);
            for row in own.clone() {
                let (mut by_group, mut variance) = (Vec::new(), 0.0);
                for ([residuals, values], shifts) in groups.iter().zip(&shifts) {
                    let cells = residuals.columns[row].iter().zip(&values.columns[column]);
                    let product = |(((x, y), root), shift): (((&f64, &f64), &f64), &f64)| {
                        x * y / root + shift * root
                    };
                    let products =
                        Vec::from_iter(cells.zip(&residuals.roots).zip(shifts).map(product));
                    variance += residuals.size / total * long_dot(&products, &products);
                    by_group.push((long_dot(&products, &residuals.roots), residuals.size));
                }
                statistic += weighted_spread(by_group.into_iter()) / variance.max(least);
            }
        }
        -ln_chi_squared_tail(statistic, (own.len() * others.len() * (groups.len() - 1)) as f64)
    }

    /// By group and by place: what to add to a product of [`Self::by_slope`], for how its mean moves with the logarithm of
    /// the scale of each number in the child's regression. The real groups have their scales fixed and random ones do not,
    /// so that part of the noise is taken out. Otherwise a change in a strong correlation would be missed.
    fn scaling(&self, groups: &[Group], child: usize, column: usize) -> Vec<Vec<f64>> {
        let total: f64 = groups.iter().map(|[sample, _]| sample.size).sum();
        let mut shifts = Vec::from_iter(groups.iter().map(|[own, _]| vec![0.0; own.roots.len()]));
        for &(number, coefficient) in &self.coefficients[child] {
            let (scores, mut sum) = (&self.cells[number].values, 0.0);
            for [_, values] in groups {
                let cells =
                    values.rows.lines.iter().zip(&values.roots).zip(&values.columns[column]);
                let product = |((&line, root), x): ((&usize, &f64), &f64)| {
                    scores[line].unwrap_or(0.0) * root * x
                };
                sum += values.size * cells.map(product).sum::<f64>();
            }
            let effect = coefficient / self.residuals.deviations[child] * sum / total;
            for ([own, _], shifts) in groups.iter().zip(&mut shifts) {
                for (&line, shift) in own.rows.lines.iter().zip(shifts) {
                    let score = scores[line].filter(|_| self.is_fitted[child][line]).unwrap_or(1.0);
                    *shift += effect * (1.0 - score * score) / 2.0;
                }
            }
        }
        shifts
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
