//! Choosing each variable's coding: whether to take a number's logarithm, and whether its far values are outliers.

use std::sync::Arc;

use super::curves::{curves, curves_for, fine_curves_for};
use super::lines::{Lines, sampled_lines};
use super::marginal::Marginal;
use super::neighbours::Correlations;
use super::repeated::changes_are_plain;
use super::response::Response;
use super::sample::Sample;
use super::screening::{LEAST_GAIN, explore};
use super::selection::Selection;
use super::straight::straight_numbers;
use crate::control::{Control, Halt};
use crate::dataset::{Basis, Coding, Dataset, Distribution, Kind, Logarithm, Normalizer};
use crate::math::choose;

/// Shapes are judged from at most so many lines, and from fewer in a table so wide that they would make so many cells.
const LINES: std::ops::RangeInclusive<usize> = 500..=5000;
const MOST_CELLS: usize = 2_000_000;

/// A number's tail is this share of its rows at either end.
const TAIL: f64 = 0.05;
/// Far values are no outliers if they gather in another variable's state or tail by a smaller chance than this.
const CHANCE: f64 = 0.01;

pub fn lines_to_judge(dataset: &Dataset) -> Lines {
    sampled_lines(
        dataset,
        (MOST_CELLS / dataset.width().max(1)).clamp(*LINES.start(), *LINES.end()),
    )
}

fn state_shares(dataset: &Dataset, variable: usize) -> Basis {
    let total = f64::from(dataset.total_count());
    Basis::States(
        dataset.state_counts(variable).iter().map(|&rows| f64::from(rows) / total).collect(),
    )
}

/// A number is only standardised, and has no curves and no outliers.
fn plain_coding(dataset: &Dataset, variable: usize) -> Coding {
    if !dataset.schema().is_continuous(variable) {
        return Coding::new(Normalizer::IDENTITY, state_shares(dataset, variable));
    }
    let normalizer = Normalizer::IDENTITY.standardizing(dataset.observed_numbers(variable));
    Coding::new(normalizer, Basis::Curves { ends: [0.0, 1.0], curves: Vec::new() })
}

/// A number's observed values in some lines.
fn distribution(dataset: &Dataset, variable: usize, lines: &Lines) -> Distribution {
    let values = dataset.values(variable);
    let known =
        lines.iter().filter(|&&(line, _)| line < values.numbers.len() && values.is_observed(line));
    Distribution::new(known.map(|&(line, rows)| (values.numbers[line], rows.ceil() as u32)))
}

/// Whether most of a number's far values lie in one rare state or tail of another variable, as a small group's would.
fn are_explained(
    dataset: &Dataset,
    variable: usize,
    normalizer: &Normalizer,
    tails: &[[f64; 2]],
) -> bool {
    let values = dataset.values(variable);
    let is_far =
        |&line: &usize| values.is_observed(line) && normalizer.is_outlier(values.numbers[line]);
    let lines: Vec<usize> = (0..values.numbers.len()).filter(is_far).collect();
    let rows = |count: u32| (count / dataset.count_per_row()) as usize;
    let far = rows(lines.iter().map(|&line| dataset.weight(line)).sum());
    let gathers = |other: usize| {
        let (own, [low, high]) = (dataset.values(other), tails[other]);
        let mut counts = vec![0; dataset.arity(other).max(3)];
        for &line in lines.iter().filter(|&&line| own.is_observed(line)) {
            let tail = |&number: &f64| usize::from(number >= low) + usize::from(number > high);
            counts[own.numbers.get(line).map_or(own.codes[line].into(), tail)] +=
                dataset.weight(line);
        }
        let share = |class: usize| match own.numbers.is_empty() {
            true => {
                f64::from(dataset.state_counts(other)[class]) / f64::from(dataset.total_count())
            }
            false => [TAIL, 1.0, TAIL][class],
        };
        counts.into_iter().map(rows).enumerate().filter(|&(_, met)| met > 1 && 2 * met > far).any(
            |(class, met)| {
                let chance = choose(far.min(1000), met * far.min(1000) / far)
                    * libm::pow(share(class), (met * far.min(1000) / far - 1) as f64);
                chance * share(class).max(TAIL) * (dataset.width() as f64) < CHANCE
            },
        )
    };
    far > 1 && (0..dataset.width()).filter(|&other| other != variable).any(gathers)
}

/// A number's codings as it stands and by its logarithm, if that is worth trying.
fn candidates(
    dataset: &Dataset,
    variable: usize,
    numbers: &Distribution,
    tails: &[[f64; 2]],
) -> (Coding, Option<Coding>) {
    let own = &dataset.schema().variables()[variable];
    if !own.continuous {
        return (plain_coding(dataset, variable), None);
    }
    let Marginal { plain, logarithmic } = match own.kind {
        Kind::Ordered => Marginal { plain: Normalizer::IDENTITY, logarithmic: None },
        _ => Marginal::of(numbers),
    };
    let fences =
        if are_explained(dataset, variable, &plain, tails) { Normalizer::IDENTITY } else { plain }
            .fences;
    let (observed, fenced) =
        (dataset.observed_numbers(variable).map(|own| own.0), Normalizer { fences, ..plain });
    let kept = observed.clone().filter(|&x| !fenced.is_outlier(x));
    let (least, most) =
        kept.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)));
    let bounds = match own.kind {
        Kind::Ordered if least < most => [least, most],
        _ if least == 0.0 || (least > 0.0 && logarithmic.is_some()) => [0.0, f64::INFINITY],
        _ => Normalizer::IDENTITY.fences,
    };
    let has_outliers = observed.clone().any(|x| fenced.is_outlier(x));
    let is_whole = observed.clone().all(|x| x.fract() == 0.0);
    let coding = |normalizer: Normalizer| {
        let within = |own: Logarithm| Logarithm {
            ends: [own.ends[0].max(least), own.ends[1].min(most)],
            ..own
        };
        let normalizer = Normalizer { logarithm: normalizer.logarithm.map(within), ..fenced };
        let normalizer = normalizer.standardizing(dataset.observed_numbers(variable));
        Coding {
            has_outliers,
            bounds,
            is_whole,
            ..Coding::new(normalizer, curves(numbers, &normalizer, curves_for))
        }
    };
    (coding(plain), logarithmic.map(coding))
}

/// Whether a number is better explained by the other variables as it stands than by its logarithm, which the sample
/// has (Box and Cox, 1964). A sum of skewed parts, or of squares, is skewed too, and its logarithm is no such sum.
fn is_better_plain(
    sample: &Sample,
    correlations: &Correlations,
    child: usize,
    plain: &Normalizer,
    control: &Control,
) -> Result<bool, Halt> {
    let neighbours = correlations.neighbouring_variables(child, &|_| true);
    let (numbers, weights) = (&sample.dataset.values(child).numbers, sample.weights(child, &[]));
    let cells = || sample.lines.iter().map(|&(line, _)| numbers[line]).zip(&weights);
    let score = |normalizer: &Normalizer| {
        let outcomes =
            cells().map(|(x, &rows)| if rows > 0.0 { normalizer.standard(x) as f32 } else { 0.0 });
        let start = Response::new(outcomes.collect(), &[], weights.clone());
        let Some(mut selection) = Selection::starting(sample, start, &neighbours, 1.0) else {
            return Ok(f64::NAN);
        };
        explore(sample, &|other| other != child, &mut selection, LEAST_GAIN, control)?;
        let ln_units: f64 =
            cells().map(|(x, &rows)| f64::from(rows) * libm::log(normalizer.unit_at(x))).sum();
        Ok(selection.score() - ln_units)
    };
    // The logarithm pays for two parameters.
    let price = libm::log(sample.lines.len() as f64);
    // With too few rows for a regression, the logarithm stands.
    Ok(score(plain)? > score(&sample.codings[child].normalizer)? - price)
}

/// A number's lags are coded as it is.
fn as_their_sources(dataset: &Dataset, codings: &mut [Coding]) {
    let schema = dataset.schema();
    for lag in
        (0..dataset.width()).filter(|&own| schema.role(own).lag > 0 && schema.is_continuous(own))
    {
        codings[lag] = codings[schema.source(lag)].clone();
    }
}

fn measure(dataset: &Dataset, control: &Control) -> Result<Arc<[Coding]>, Halt> {
    let (width, lines) = (dataset.width(), &lines_to_judge(dataset));
    let numbers = control.map(width, |variable| Ok(distribution(dataset, variable, lines)))?;
    let tails: Vec<[f64; 2]> =
        numbers.iter().map(|own| [TAIL, 1.0 - TAIL].map(|share| own.quantile(share))).collect();
    let mut both = control
        .map(width, |variable| Ok(candidates(dataset, variable, &numbers[variable], &tails)))?;
    let plain: Vec<Coding> = both.iter().map(|(plain, _)| plain.clone()).collect();
    let are_straight = straight_numbers(&Sample::new(dataset, &plain, lines), control)?;
    for ((plain, logarithmic), _) in both.iter_mut().zip(are_straight).filter(|own| own.1) {
        (plain.is_straight, *logarithmic) = (true, None);
    }
    let schema = dataset.schema();
    for (variable, (plain, logarithmic)) in both.iter_mut().enumerate() {
        logarithmic.take_if(|own| {
            schema.role(variable).lag > 0
                || changes_are_plain(dataset, variable, [&plain.normalizer, &own.normalizer])
        });
    }
    let mut codings: Vec<Coding> =
        both.iter().map(|(plain, other)| other.as_ref().unwrap_or(plain).clone()).collect();
    as_their_sources(dataset, &mut codings);
    if both.iter().any(|(_, logarithmic)| logarithmic.is_some()) {
        let sample = &Sample::new(dataset, &codings, lines);
        let _lease = control.memory().lease(sample.bytes())?;
        let correlations = &Correlations::of(sample, control)?;
        let are_plain = control.map(width, |variable| match &both[variable] {
            (plain, Some(_)) => {
                is_better_plain(sample, correlations, variable, &plain.normalizer, control)
            }
            _ => Ok(true),
        })?;
        for ((coding, (plain, _)), _) in
            codings.iter_mut().zip(both).zip(are_plain).filter(|own| own.1)
        {
            *coding = plain;
        }
    }
    as_their_sources(dataset, &mut codings);
    Ok(codings.into())
}

/// By variable: the codings of the additive model, or else the plain ones.
pub fn codings_of(
    dataset: &Dataset,
    is_additive: bool,
    control: &Control,
) -> Result<Arc<[Coding]>, Halt> {
    if is_additive && dataset.schema().has_continuous() {
        return measure_codings(dataset, control);
    }
    Ok(control.map(dataset.width(), |variable| Ok(plain_coding(dataset, variable)))?.into())
}

/// By variable: those of the additive model, with finer curves to be adjusted for. An effect's `cause` keeps its own.
pub fn codings_to_adjust(
    dataset: &Dataset,
    cause: Option<usize>,
    control: &Control,
) -> Result<Vec<Coding>, Halt> {
    let (codings, lines) = (codings_of(dataset, true, control)?, &lines_to_judge(dataset));
    control.map(dataset.width(), |variable| {
        let mut own = codings[variable].clone();
        if Some(variable) != cause && dataset.schema().is_continuous(variable) {
            own.basis =
                curves(&distribution(dataset, variable, lines), &own.normalizer, fine_curves_for);
        }
        Ok(own)
    })
}

/// By variable. They are measured once for each dataset, on the cells that were observed.
pub fn measure_codings(dataset: &Dataset, control: &Control) -> Result<Arc<[Coding]>, Halt> {
    let known = &dataset.measured.codings;
    let codings = known.get().cloned().map_or_else(|| measure(dataset, control), Ok)?;
    Ok(Arc::clone(known.get_or_init(|| codings)))
}
