//! Choosing what enters the models. Whatever helps to predict either the cause or the outcome is taken, so that only what
//! bears weakly on both is left out (Belloni, Chernozhukov and Hansen, 2014).

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Term;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::normal_quantile;

use super::forward::Forward;
use super::sheet::{Contrast, Sheet};

/// The straight columns may be at most so many, and at most one for so many rows, or people, or cases of the rarer outcome.
const MOST_COLUMNS: f64 = 150.0;
const PER_COLUMN: [f64; 3] = [4.0, 3.0, 2.0];
/// Prices are chi-squared statistics. That of a curve is the first, plus the second times the log of their number. A product
/// pays twice that log.
const CURVE_PRICE: f64 = 5.0;
const FOR_CHANCE: f64 = 1.0;
/// Products are tried among so many straight columns, those that matter most.
const MOST_MULTIPLIED: usize = 16;
/// A number gets this many of its first curves, times the square of those that were taken.
const FINER_FOR_EACH: usize = 5;

impl Forward<'_> {
    /// The curves of some variables, and the products of their `strongest` columns with `others`, or else with each other.
    fn shapes(
        &mut self,
        variables: &ParentSet,
        [strongest, others]: [&[Term]; 2],
        price: f64,
        control: &Control,
    ) -> Result<Vec<Term>, Halt> {
        let room = (self.sheet.independent(self.weights) / 4.0) as usize;
        let most = room.min(MOST_COLUMNS as usize / 3);
        let curves = self.sheet.curves(variables.iter());
        let mut taken = self.take(
            &curves,
            (price + FOR_CHANCE * libm::log(curves.len().max(1) as f64), most),
            control,
        )?;
        let pairs =
            strongest.iter().flat_map(|a| others.iter().map(|b| [a.factors()[0], b.factors()[0]]));
        let products =
            distinct(pairs.filter(|[a, b]| a.variable != b.variable).map(Term::new).collect());
        let for_chance = 2.0 * libm::log(products.len().max(1) as f64);
        taken.extend(self.take(&products, (price + for_chance, most - taken.len()), control)?);
        Ok(taken)
    }
}

/// The cause as a number, or as whether it is in the state that it goes to.
fn cause_response(sheet: &Sheet) -> Vec<f64> {
    let Contrast { cause, values, .. } = sheet.question.contrast;
    if sheet.question.is_number(cause) { sheet.values(cause) } else { sheet.arm(values[1]) }
}

/// How many straight columns the rows can bear.
fn room(sheet: &Sheet, weights: &[f64]) -> usize {
    let (question, rows) = (sheet.question, weights.iter().sum::<f64>());
    let mut room = MOST_COLUMNS.min(rows / PER_COLUMN[0]);
    if question.dataset.schema().role(question.contrast.cause).is_trait {
        room = room.min(sheet.independent(weights) / PER_COLUMN[1]);
    }
    if !question.is_number(question.contrast.outcome) {
        let outcomes = sheet.values(question.contrast.outcome);
        let cases: f64 =
            outcomes.iter().zip(weights).filter(|own| *own.0 == 1.0).map(|own| own.1).sum();
        room = room.min(cases.min(rows - cases) / PER_COLUMN[2]);
    }
    (room as usize).max(4)
}

/// The terms of the models.
pub struct Terms {
    /// All that were asked for, unless that is too much for the rows.
    pub adjusted: ParentSet,
    /// Of those: their straight columns, curves and products.
    pub covariates: Vec<Term>,
    /// The straight ones, and the others that predict the cause.
    pub for_arms: Vec<Term>,
    /// Those that hold the cause.
    pub of_cause: Vec<Term>,
    /// Of further variables, which tell of the gaps in the cause and the outcome.
    pub auxiliaries: Vec<Term>,
    /// Of the variances. Columns that are picked from many explain some noise too.
    pub inflation: f64,
    /// Whether the covariates leave the cause any variation.
    pub cause_varies: bool,
}

impl Terms {
    pub fn choose(sheet: &Sheet, control: &Control) -> Result<Self, Halt> {
        let (question, mut adjusted) = (sheet.question, sheet.question.adjustment.clone());
        let Contrast { cause, outcome, .. } = question.contrast;
        let (of_cause, weights) =
            (sheet.straight([cause]), &sheet.observed_weights(&[cause, outcome]));
        // A person's level holds their traits.
        let has_columns =
            |&own: &usize| !(question.is_within() && question.dataset.schema().role(own).is_trait);
        let mut covariates = sheet.straight(adjusted.iter().filter(has_columns));
        let fits = |terms: &[Term]| -> Result<[Forward; 2], Halt> {
            let with_cause = [&of_cause[..], terms].concat();
            Ok([
                Forward::new(sheet, (sheet.values(outcome), weights), &with_cause, control)?,
                Forward::new(sheet, (cause_response(sheet), weights), terms, control)?,
            ])
        };
        let (room, mut strongest, mut inflation) = (room(sheet, weights), Vec::new(), 1.0);
        for fit in fits(&[])? {
            let ranked = fit.ranked(&covariates, control)?.into_iter();
            strongest.extend(ranked.take(MOST_MULTIPLIED / 2).map(|own| own.1.clone()));
        }
        if covariates.len() > room {
            // About a tenth of the room goes to columns that are taken by chance.
            let z = normal_quantile((room as f64 / 20.0 / covariates.len() as f64).min(0.05));
            let mut taken = Vec::new();
            for mut fit in fits(&[])? {
                taken.extend(fit.take(&covariates, (z * z, room / 2), control)?);
            }
            covariates.retain(|term| taken.contains(term));
            inflation = 1.0
                / (1.0 - covariates.len() as f64 * z * z / weights.iter().sum::<f64>()).max(0.5);
            strongest.retain(|term| taken.contains(term));
            let absorbed = adjusted.iter().filter(|own| !has_columns(own));
            adjusted = covariates.iter().flat_map(Term::variables).chain(absorbed).collect();
        }
        let shaped: ParentSet = adjusted.iter().filter(has_columns).collect();
        let [of_outcome, for_arms] = fits(&covariates)?
            .map(|mut fit| fit.shapes(&shaped, [&strongest; 2], CURVE_PRICE, control));
        let (of_outcome, for_arms) = (of_outcome?, for_arms?);
        let shapes = distinct([&of_outcome[..], &for_arms].concat());
        let for_arms = [covariates.clone(), for_arms].concat();
        let spare = (3 * room / 2).saturating_sub(covariates.len() + shapes.len());
        covariates.extend(
            shapes.iter().cloned().chain(finer_curves(sheet, &shapes).into_iter().take(spare)),
        );
        let [mut on_outcome, on_cause] = fits(&covariates)?;
        // A curve of the cause that is taken by chance would move the estimate itself.
        let price = libm::log(on_outcome.rows()) + CURVE_PRICE;
        let more = on_outcome.shapes(
            &[cause].into_iter().collect(),
            [&strongest, &of_cause],
            price,
            control,
        )?;
        let cause_varies = on_cause.has_noise();
        let mut auxiliaries = Vec::new();
        for (target, fit) in [(outcome, on_outcome), (cause, on_cause)] {
            auxiliaries.extend(auxiliaries_of(target, fit, (&adjusted, &of_cause), control)?);
        }
        let (of_cause, auxiliaries) = ([of_cause, more].concat(), distinct(auxiliaries));
        Ok(Self { adjusted, covariates, for_arms, of_cause, auxiliaries, inflation, cause_varies })
    }
}

fn distinct(terms: Vec<Term>) -> Vec<Term> {
    std::collections::BTreeSet::from_iter(terms).into_iter().collect()
}

/// Further curves of the numbers that have some among `shapes`. Each alone is too slight to be
/// taken, but together they can confound. The smoothest come first.
fn finer_curves(sheet: &Sheet, shapes: &[Term]) -> Vec<Term> {
    let curves = || shapes.iter().filter(|term| term.factors().len() == 1);
    let mut finer = Vec::new();
    for variable in ParentSet::from_iter(curves().flat_map(Term::variables)).iter() {
        let taken = curves().filter(|term| term.holds(variable)).count();
        let all = sheet.curves([variable]).into_iter().take(FINER_FOR_EACH * taken * taken);
        finer.extend(all.filter(|term| !shapes.contains(term)));
    }
    finer.sort_by_key(|term| term.factors()[0].column);
    finer
}

/// What else predicts a variable that has gaps, and is known in a fair share of those.
fn auxiliaries_of(
    target: usize,
    mut fit: Forward,
    (adjusted, of_cause): (&ParentSet, &[Term]),
    control: &Control,
) -> Result<Vec<Term>, Halt> {
    let (sheet, gaps) = (fit.sheet, fit.sheet.gaps(target));
    let Contrast { cause, outcome, .. } = sheet.question.contrast;
    let may_help = |&other: &usize| {
        let known = gaps.iter().filter(|&&place| !sheet.is_gap(other, place)).count();
        10 * known > gaps.len() && other != cause && other != outcome && !adjusted.contains(other)
    };
    let candidates = sheet.straight((0..sheet.question.dataset.width()).filter(may_help));
    let price = 4.0 + libm::log(candidates.len().max(1) as f64);
    let straight =
        fit.take(&candidates, (price, room(sheet, fit.weights).min(MOST_MULTIPLIED)), control)?;
    let variables = straight.iter().flat_map(Term::variables).collect();
    let with = if target == outcome { of_cause } else { &[] };
    let shapes = fit.shapes(&variables, [&straight, with], CURVE_PRICE, control)?;
    Ok([straight, shapes].concat())
}
