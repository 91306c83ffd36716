//! What curves change in a comparison of groups.
//!
//! Groups can differ in a curve alone, which no slope shows. And groups that share a curve have different slopes if they
//! lie on different parts of it, which is no difference.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Factor, Rows, Term, Unbinned};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::ln_chi_squared_tail;
use dagsmith_core::score::LocalScore;
use dagsmith_model::Residuals;

use super::columns::Columns;
use super::levels::weighted_spread;

/// A pair is looked at for a bend if all the rows together show one by this many standard errors.
const CLEAR: f64 = 3.5;

/// A residual times a few columns of another variable, by line.
struct Products(Vec<Vec<f64>>);

impl Products {
    /// Minus the log of the tail of a chi-squared statistic for a difference in their means.
    fn difference(&self, groups: &[Rows]) -> f64 {
        let statistic = |own: &Vec<f64>| {
            let mean = |rows: &Rows| {
                let sum: f64 =
                    rows.weighted().map(|(line, weight)| f64::from(weight) * own[line]).sum();
                (sum / rows.total() as f64, rows.total() as f64)
            };
            weighted_spread(groups.iter().map(mean).collect::<Vec<_>>().into_iter())
        };
        -ln_chi_squared_tail(
            self.0.iter().map(statistic).sum(),
            (self.0.len() * (groups.len() - 1)) as f64,
        )
    }

    /// Each is scaled to variance 1 in the `groups` together.
    fn new(mut columns: Vec<Vec<f64>>, groups: &[Rows]) -> Self {
        for own in &mut columns {
            let deviation = moments(groups, |line| own[line]).1.max(1e-9);
            own.iter_mut().for_each(|product| *product /= deviation);
        }
        Self(columns)
    }
}

/// The mean and the standard deviation of something in all the groups' rows.
fn moments(groups: &[Rows], value: impl Fn(usize) -> f64) -> (f64, f64) {
    let mut sums = [0.0; 3];
    for (line, weight) in groups.iter().flat_map(Rows::weighted) {
        let (x, weight) = (value(line), f64::from(weight));
        sums = [sums[0] + weight, sums[1] + weight * x, sums[2] + weight * x * x];
    }
    let mean = sums[1] / sums[0];
    (mean, (sums[2] / sums[0] - mean * mean).max(0.0).sqrt())
}

/// Each list holds pairs, the higher variable first.
pub struct Curves {
    /// One's residual times the other's squared rank.
    bends: Vec<([usize; 2], Products)>,
    /// For an arc with a curve or a product: what one fit to all the groups leaves, times the parent's columns.
    shared: Vec<([usize; 2], Products)>,
}

/// The pairs whose residual, or its square, follows the other's square. That is judged without regard to the groups.
fn bends(
    cells: &[Unbinned],
    residuals: &Columns,
    groups: &[Rows],
    control: &Control,
) -> Result<Vec<([usize; 2], Products)>, Halt> {
    let numbers = || (0..cells.len()).filter(|&own| cells[own].arity.is_none());
    let (lines, rows) = (
        cells.first().map_or(0, |own| own.values.len()),
        groups.iter().map(Rows::total).sum::<usize>() as f64,
    );
    let square = |other: usize, line: usize| cells[other].values[line].map_or(0.0, |x| x * x - 1.0);
    let found = control.map(cells.len(), |child| {
        let span = residuals.spans[child].clone();
        let clearness = |other: usize| {
            let ways = span
                .clone()
                .flat_map(|column| [false, true].map(|is_squared| (column, is_squared)));
            let errors = ways.map(|(column, is_squared)| {
                let (mean, deviation) = moments(groups, |line| {
                    let residual = residuals.row(line)[column];
                    square(other, line)
                        * if is_squared { residual * residual - 1.0 } else { residual }
                });
                mean.abs() * rows.sqrt() / deviation.max(1e-9)
            });
            (errors.fold(0.0, f64::max), other)
        };
        let clearest = numbers()
            .filter(|&other| other != child)
            .map(clearness)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        Ok(clearest.filter(|own| own.0 > CLEAR).map(|(_, other)| {
            let products = |column| {
                (0..lines).map(|line| residuals.row(line)[column] * square(other, line)).collect()
            };
            (
                [child.max(other), child.min(other)],
                Products::new(span.clone().map(products).collect(), groups),
            )
        }))
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// Whether the first of the `cells`, which are so many `terms`, explain the last within the groups. If they do so only across
/// them, the groups have different slopes.
fn bends_within(
    cells: &[Unbinned],
    terms: usize,
    groups: &[Rows],
    control: &Control,
) -> Result<bool, Halt> {
    let (child, mut statistic) = (cells.len() - 1, 0.0);
    for rows in groups.chunks(1) {
        let ln_squares = |first: usize| {
            let left =
                Residuals::new(cells, rows, (child, &(first..child).collect()), control)?.columns;
            let squares = rows[0].weighted().flat_map(|(line, weight)| {
                left.iter().filter_map(move |own| Some(f64::from(weight) * own[line]? * own[line]?))
            });
            Ok::<_, Halt>(libm::log(squares.sum::<f64>().max(1e-9)))
        };
        statistic += rows[0].total() as f64 * (ln_squares(terms)? - ln_squares(0)?);
    }
    Ok(-ln_chi_squared_tail(statistic.max(0.0), (terms * groups.len()) as f64)
        > CLEAR * CLEAR / 2.0)
}

/// For one child's arcs that have terms.
fn shared(
    Pooled { dataset, dag, score }: Pooled,
    child: usize,
    groups: &[Rows],
    control: &Control,
) -> Result<Vec<([usize; 2], Products)>, Halt> {
    let (parents, terms) = (dag.parents(child), score.terms(child, dag.parents(child)));
    let Some(shapes) = score.shapes().filter(|_| !terms.is_empty()) else { return Ok(Vec::new()) };
    let (codings, members) = (&shapes.codings, Vec::from_iter(parents.iter().chain([child])));
    let column = |arity: Option<usize>, value: &dyn Fn(&[f64]) -> f64| {
        let mut row = vec![0.0; dataset.width()];
        let in_line = |line: usize| {
            for &member in &members {
                let (values, by) = (dataset.values(member), &codings[member].normalizer);
                row[member] = (values.is_observed(line) && !values.is_outlier(line, by))
                    .then(|| values.standard(line, by))?;
            }
            Some(value(&row))
        };
        Unbinned {
            arity,
            values: (0..dataset.lines())
                .step_by(dataset.count_per_row() as usize)
                .map(in_line)
                .collect(),
        }
    };
    let of_member = |&own: &usize| {
        column((!dataset.schema().is_continuous(own)).then(|| dataset.arity(own)), &|row| row[own])
    };
    let of_term = |term: &Term| column(None, &|row| term.value(codings, row));
    let cells =
        Vec::from_iter(terms.iter().copied().map(of_term).chain(members.iter().map(of_member)));
    if !bends_within(&cells, terms.len(), groups, control)? {
        return Ok(Vec::new());
    }
    let left = Residuals::new(
        &cells,
        groups,
        (cells.len() - 1, &(0..cells.len() - 1).collect()),
        control,
    )?
    .columns;
    let of_parent = |parent: usize| {
        let straight = codings[parent]
            .basis
            .straight()
            .into_iter()
            .map(|column| Term::new([Factor { variable: parent, column }]));
        let own = straight
            .chain(terms.iter().filter(|term| term.holds(parent)).map(|&term| term.clone()));
        let columns =
            Columns::new(&[own.map(|term| of_term(&term).values).collect()], left[0].len(), groups);
        let products = left.iter().flat_map(|residuals| {
            let times = |at: usize| {
                residuals
                    .iter()
                    .enumerate()
                    .map(|(line, own)| own.unwrap_or(0.0) * columns.row(line)[at])
                    .collect()
            };
            Vec::from_iter((0..columns.width).map(times))
        });
        ([child.max(parent), child.min(parent)], Products::new(products.collect(), groups))
    };
    Ok(parents
        .iter()
        .filter(|&parent| terms.iter().any(|term| term.holds(parent)))
        .map(of_parent)
        .collect())
}

/// A network of all the rows, which knows nothing of the groups.
#[derive(Clone, Copy)]
pub struct Pooled<'a> {
    pub dataset: &'a Dataset,
    pub dag: &'a Dag,
    pub score: &'a dyn LocalScore,
}

impl Curves {
    /// The `cells` and their `residuals` are standardised within the real `groups`.
    pub fn new(
        pooled: Pooled,
        cells: &[Unbinned],
        residuals: &Columns,
        groups: &[Rows],
        control: &Control,
    ) -> Result<Self, Halt> {
        let shared = control.map(cells.len(), |child| shared(pooled, child, groups, control))?;
        Ok(Self {
            bends: bends(cells, residuals, groups, control)?,
            shared: shared.into_iter().flatten().collect(),
        })
    }

    pub fn bent_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.bends.iter().map(|own| own.0)
    }

    /// A pair's difference, from that of its slopes. It is raised by one in a bend, and holds only as far as a shared curve
    /// leaves one.
    pub fn amended(&self, pair: [usize; 2], of_slopes: f64, groups: &[Rows]) -> f64 {
        let of = |list: &[([usize; 2], Products)]| {
            Vec::from_iter(
                list.iter().filter(|own| own.0 == pair).map(|own| own.1.difference(groups)),
            )
        };
        of(&self.shared)
            .into_iter()
            .fold(of(&self.bends).into_iter().fold(of_slopes, f64::max), f64::min)
    }
}
