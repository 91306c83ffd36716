//! The few terms, of all that there are, that a child's families may take.
//!
//! A term must pay in one of two regressions: on all the child's neighbours, or, for a number, on the term's own variables alone. The
//! first has the least noise. The second finds what the child's own children hide in the first.

use super::neighbours::Correlations;
use super::sample::Sample;
use super::selection::{Selected, Selection};
use crate::control::{Control, Halt};
use crate::count::sum_of_products;
use crate::dataset::{Kind, Term};

/// Times BIC's price. It is under any usual penalty of the score, which then decides in each family.
const PENALTY: f64 = 1.0;
const PENALTY_ALONE: f64 = 2.0;
const ROUNDS: usize = 4;
const MOST_TERMS: usize = 16;

/// Any other variable is tried by this many of its curves.
const CURVES_OF_OTHERS: usize = 2;
/// Products are tried with this many other variables: those with which the residuals' spread changes the most.
const SUSPECTS: usize = 12;

/// A term must gain this many nats for each row, which is 0.4% of the unexplained variance.
pub const LEAST_GAIN: f64 = 0.002;
/// Cutting a straight relation into levels bends it a little, so an ordered scale's terms must gain more.
const LEAST_GAIN_OF_SCALE: f64 = 0.025;

fn suspects(sample: &Sample, selection: &Selection, others: &[usize]) -> Vec<usize> {
    let spreads = selection.response.spreads();
    let change = |&variable: &usize| {
        let columns = sample.straight(variable).chain(selection.curves_of(variable, 1));
        let along = columns.map(|factor| sum_of_products(&spreads, sample.column(factor)).abs());
        (along.fold(0.0, f64::max), variable)
    };
    let mut changes: Vec<(f64, usize)> = others.iter().map(change).collect();
    changes.sort_by(|a, b| b.0.total_cmp(&a.0));
    changes.into_iter().take(SUSPECTS).map(|(_, variable)| variable).collect()
}

/// Grows a selection that starts with the child's neighbours, and may take any variable.
pub fn explore(
    sample: &Sample,
    may_use: &dyn Fn(usize) -> bool,
    selection: &mut Selection,
    least: f64,
    control: &Control,
) -> Result<(), Halt> {
    for _ in 0..ROUNDS {
        let is_other =
            |variable: &usize| may_use(*variable) && !selection.members.contains(variable);
        let others: Vec<usize> = (0..sample.codings.len()).filter(is_other).collect();
        let mut candidates = selection.candidates(&suspects(sample, selection, &others));
        let curves = others.iter().flat_map(|&other| selection.curves_of(other, CURVES_OF_OTHERS));
        candidates.extend(curves.map(|curve| Term::new([curve])));
        if !selection.take_best(&candidates, least, control)? {
            break;
        }
    }
    Ok(())
}

/// The terms among `members` that pay beside their own variables' straight columns.
fn alone(
    sample: &Sample,
    child: usize,
    members: &[usize],
    least: f64,
    control: &Control,
) -> Result<Vec<Selected>, Halt> {
    let Some(mut bare) = Selection::new(sample, child, &[], PENALTY_ALONE) else {
        return Ok(Vec::new());
    };
    bare.members = members.to_vec();
    let mut shortlist = bare.shortlist(&bare.first_candidates(&[]), control)?;
    shortlist.sort_by(|a, b| a.variables().cmp(b.variables()));
    let mut found = Vec::new();
    for terms in shortlist.chunk_by(|a, b| a.variables().eq(b.variables())) {
        let own: Vec<usize> = terms[0].variables().collect();
        if let Some(mut selection) = Selection::new(sample, child, &own, PENALTY_ALONE) {
            selection.take_from(terms.to_vec(), least, control)?;
            found.extend(selection.terms);
        }
    }
    Ok(found)
}

fn least_gain(sample: &Sample, child: usize) -> f64 {
    let is_scale = sample.dataset.schema().variables()[child].kind == Kind::Ordered;
    if is_scale { LEAST_GAIN_OF_SCALE } else { LEAST_GAIN }
}

pub fn screened(
    sample: &Sample,
    correlations: &Correlations,
    child: usize,
    control: &Control,
) -> Result<Vec<Selected>, Halt> {
    let may_use = &|other: usize| other != child && !sample.codings[other].is_straight;
    let (neighbours, least) =
        (correlations.neighbouring_variables(child, may_use), least_gain(sample, child));
    let start = (!sample.codings[child].is_straight)
        .then(|| Selection::new(sample, child, &neighbours, PENALTY));
    let Some(mut selection) = start.flatten() else { return Ok(Vec::new()) };
    explore(sample, may_use, &mut selection, least, control)?;
    let mut terms = selection.terms;
    if selection.members.len() > 1 && sample.dataset.schema().is_continuous(child) {
        let mut more = alone(sample, child, &selection.members, least, control)?;
        more.retain(|own| terms.iter().all(|known| known.term != own.term));
        terms.extend(more);
    }
    terms.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    terms.truncate(MOST_TERMS);
    Ok(terms)
}
