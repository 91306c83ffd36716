//! Whether an experiment's conditions move more than their targets can explain, as batches and side effects do.
//!
//! If a condition only sets its targets, then given all the other variables it shifts just those and their neighbours.

use dagsmith_core::math::{Cholesky, Matrix, dot};

use super::signals::{signal, some_of};
use crate::plan::Plan;
use crate::table::Table;

/// In standard errors: a shift that is clear, and a partial correlation that may be an edge.
const CLEAR: f64 = 5.0;
const POSSIBLE: f64 = 2.0;
/// The rows in which nothing was set must be so many for each number.
const ROWS_EACH: usize = 5;
const MOST_CONDITIONS: usize = 60;

/// The lines of each condition, with those in which nothing was set first.
fn conditions(table: &Table, plan: &Plan) -> Vec<Vec<usize>> {
    let is_free = |line: usize| !plan.design.by_line.set.iter().any(|own| own.contains(line));
    let key = |&line: &usize| {
        let cells =
            plan.design.conditions.iter().map(|&index| table.columns[index].text_in(line).trim());
        (!is_free(line)).then(|| Vec::from_iter(cells))
    };
    let mut lines = plan.rows.lines.clone();
    lines.sort_by_cached_key(key);
    let has_control = lines.first().is_some_and(|&line| is_free(line));
    lines.chunk_by(|a, b| key(a) == key(b)).filter(|_| has_control).map(Vec::from).collect()
}

/// If they do: by line, an indicator of each condition but the control.
pub fn shifts(table: &Table, plan: &Plan) -> Vec<Vec<f64>> {
    let numbers = plan.included().filter(|(_, own)| own.continuous && own.role.lag == 0);
    let numbers = some_of(numbers.map(|(index, own)| (&*table.columns[index], own)).collect());
    let (conditions, width) = (conditions(table, plan), numbers.len());
    let is_judged = (2..=MOST_CONDITIONS).contains(&conditions.len()) && plan.counts.is_none();
    let Some(control) =
        conditions.first().filter(|own| is_judged && own.len() >= ROWS_EACH * width)
    else {
        return Vec::new();
    };
    let all = Vec::from_iter(0..table.rows());
    let signals = Vec::from_iter(numbers.iter().map(|&column| signal(column, &all)));
    let means = |lines: &[usize]| {
        let mean = |own: &Vec<Option<f64>>| {
            let known = lines.iter().filter_map(|&line| own[line]);
            known.clone().sum::<f64>() / known.count().max(1) as f64
        };
        Vec::from_iter(signals.iter().map(mean))
    };
    let (middle, rows) = (means(control), control.len() as f64);
    let mut covariance = Matrix::from_fn(width, |a, b| 1e-6 * f64::from(a == b));
    for &line in control {
        let cells =
            signals.iter().zip(&middle).map(|(own, mean)| own[line].map_or(0.0, |x| x - mean));
        covariance.add_outer(1.0 / rows, &Vec::from_iter(cells));
    }
    let factor = Cholesky::of(&covariance);
    let inverse = |own: usize| {
        let mut column = Vec::from_iter((0..width).map(|other| f64::from(other == own)));
        factor.solve(&mut column);
        column
    };
    let precision = Vec::from_iter((0..width).map(inverse));
    let unexplained = |lines: &Vec<usize>| {
        let shift = Vec::from_iter(means(lines).iter().zip(&middle).map(|(own, mean)| own - mean));
        let pulls = Vec::from_iter(precision.iter().map(|row| dot(row, &shift)));
        let variance = (1.0 + dot(&pulls, &shift)) / rows + 1.0 / lines.len() as f64;
        let is_set = |&own: &usize| plan.design.by_line.is_set(numbers[own].1.role, lines[0]);
        let may_join = |a: usize, b: usize| {
            precision[a][b].abs() > POSSIBLE * (precision[a][a] * precision[b][b] / rows).sqrt()
        };
        let is_unexplained = |&own: &usize| {
            pulls[own].abs() > CLEAR * (precision[own][own] * variance).sqrt()
                && !(0..width).filter(is_set).any(|target| may_join(own, target))
        };
        // A target that is not among these numbers could explain anything.
        let targets =
            plan.included().filter(|(_, own)| plan.design.by_line.is_set(own.role, lines[0]));
        let are_known = targets.count() == (0..width).filter(is_set).count();
        (0..width).filter(is_unexplained).filter(|_| are_known).count()
    };
    let indicator = |lines: &Vec<usize>| {
        let mut column = vec![0.0; table.rows()];
        lines.iter().for_each(|&line| column[line] = 1.0);
        column
    };
    let has_shifts = conditions[1..].iter().map(unexplained).sum::<usize>() >= 2;
    conditions[1..].iter().filter(|_| has_shifts).map(indicator).collect()
}
