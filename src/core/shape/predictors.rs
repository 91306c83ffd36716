//! The parents of a variable that is to be predicted.
//!
//! A search for the best network drops a weak arc, and is right to. But many weak arcs together predict well, so these are
//! chosen to hold down their false discovery rate instead (Benjamini and Gavrilov, 2009).

use super::coding::{lines_to_judge, measure_codings};
use super::neighbours::Correlations;
use super::response::Trial;
use super::sample::Sample;
use super::screening::explore;
use super::selection::Selection;
use crate::control::{Control, Halt};
use crate::dataset::{Basis, Dataset, Factor};
use crate::graph::ParentSet;
use crate::math::normal_quantile;

const FALSE_DISCOVERIES: f64 = 0.3;
const MOST_PARENTS: usize = 40;
/// Times BIC's price, for a curve or a product that brings in a variable.
const PENALTY: f64 = 1.5;

/// A variable that is no parent yet.
struct Outsider {
    variable: usize,
    /// Its number, or each of its states, with the share of that column's gain that counts toward the whole.
    columns: Vec<(Trial, f64)>,
    slopes: f64,
}

impl Outsider {
    fn new(sample: &Sample, selection: &Selection, variable: usize) -> Self {
        let parts: Vec<(usize, f64)> = match sample.basis(variable) {
            Basis::States(shares) => shares
                .iter()
                .map(|share| 1.0 - share)
                .enumerate()
                .filter(|own| own.1 < 1.0)
                .collect(),
            Basis::Curves { .. } => vec![(0, 1.0)],
        };
        let trial = |(column, part)| {
            (selection.response.trial(sample.column(Factor { variable, column }).to_vec()), part)
        };
        let slopes = sample.straight(variable).count() as f64 * selection.response.dimension();
        Self { variable, columns: parts.into_iter().map(trial).collect(), slopes }
    }

    /// Beyond AIC's price of 1 for each slope.
    fn gain(&mut self, selection: &Selection) -> f64 {
        self.columns
            .iter_mut()
            .map(|(trial, part)| *part * selection.response.gain(trial))
            .sum::<f64>()
            - self.slopes
    }
}

/// Its neighbours and whatever has a curve or a product with it, and then more by forward selection. Only variables
/// that are `known` at the time take part.
pub fn predictors_of(
    dataset: &Dataset,
    target: usize,
    is_known: &(dyn Fn(usize) -> bool + Sync),
    control: &Control,
) -> Result<ParentSet, Halt> {
    let (codings, lines) = (measure_codings(dataset, control)?, lines_to_judge(dataset));
    let sample = &Sample::new(dataset, &codings, &lines);
    let _lease = control.memory().lease(2.0 * sample.bytes())?;
    let is_other = &|variable: usize| variable != target && is_known(variable);
    let neighbours = Correlations::of(sample, control)?.neighbouring_variables(target, is_other);
    let Some(mut selection) = Selection::new(sample, target, &neighbours, PENALTY) else {
        return Ok(neighbours.into_iter().collect());
    };
    selection.is_strict = true;
    explore(sample, is_other, &mut selection, 0.0, control)?;
    let others =
        (0..dataset.width()).filter(|own| is_other(*own) && !selection.members.contains(own));
    let mut outsiders: Vec<Outsider> =
        others.map(|variable| Outsider::new(sample, &selection, variable)).collect();
    let (mut total, mut best) = (0.0, (0.0, selection.members.len()));
    while selection.members.len() < MOST_PARENTS && selection.has_room() {
        control.check()?;
        let gains = outsiders.iter_mut().map(|own| own.gain(&selection)).enumerate();
        let Some((place, gain)) =
            gains.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|next| next.1 > 0.0)
        else {
            break;
        };
        selection.bring(outsiders.swap_remove(place).variable);
        let taken = selection.members.len();
        let level = FALSE_DISCOVERIES * taken as f64 / (dataset.width() - taken) as f64;
        let critical = normal_quantile(level.min(0.9) / 2.0);
        total += gain - (critical * critical / 2.0 - 1.0).max(0.0);
        best = if total > best.0 { (total, taken) } else { best };
    }
    Ok(selection.members[..best.1].iter().copied().collect())
}
