//! A dataset with gaps under a network: its expected counts, its likelihood, and the fit that they lead to.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Encoded, Values, Weighting};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;
use fixedbitset::FixedBitSet;

use super::network::{Fitting, Model};
use super::own_units::in_best_units;
use super::unknowns::Unknowns;
use crate::Estimator;

/// Each line has a stream of its own from here on, the same in every round. Estimates then settle,
/// where fresh noise would keep them moving.
const LINE_STREAMS: u64 = 4 << 40;
/// Lines in one parallel task.
const CHUNK: usize = 64;

/// Past this many completions of a row, more change no network.
const MOST_COPIES: usize = 16;
/// The most rounds of EM for the parameters of a given network, and the lines that each aims at.
const MOST_ROUNDS: usize = 8;
const FITTING_LINES: usize = 16_000;
/// EM ends when about this share of its start's error is left.
const ERROR_LEFT: f64 = 0.05;
/// A resample is one of many, so the noise of fewer completions averages out.
const RESAMPLE_COPIES: usize = 4;
/// A job's seed does not change the network that it questions or samples.
const FITTING_SEED: u64 = 0;

/// How many completions of each row make about `lines` lines. A large table needs only one, since the
/// noise of the draws shrinks with the rows. One for each per cent of gaps keeps that noise to a per cent of the rows' own.
pub fn copies_for(dataset: &Dataset, lines: usize) -> usize {
    let gaps = (0..dataset.width()).map(|own| dataset.values(own).gaps.count_ones(..)).max();
    let enough = (100 * gaps.unwrap_or(0) / dataset.lines()).clamp(2, MOST_COPIES);
    let copies = (lines / dataset.lines()).clamp(1, enough);
    // Numbers are drawn in pairs.
    if copies > 1 { copies & !1 } else { 1 }
}

/// The values drawn for one gap.
struct Drawn {
    line: usize,
    variable: usize,
    values: Vec<f64>,
    is_barren: bool,
}

fn draw_lines(
    network: &Model,
    dataset: &Dataset,
    chunk: usize,
    copies: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Drawn>, Halt> {
    let (mut rows, mut drawn) = (vec![vec![0.0; network.size()]; copies], Vec::new());
    for line in chunk * CHUNK..dataset.lines().min((chunk + 1) * CHUNK) {
        let is_gap = |&variable: &usize| dataset.values(variable).gaps.contains(line);
        if !(0..network.size()).any(|variable| is_gap(&variable)) {
            continue;
        }
        control.check()?;
        let Unknowns { blocks, barren, .. } =
            Unknowns::new(network, &network.unknown_in(dataset, line));
        let random = &mut Random::new(seed, LINE_STREAMS + line as u64);
        rows.iter_mut().for_each(|row| network.read_row(dataset, line, row));
        blocks.iter().for_each(|block| block.draw(&mut rows, random));
        for row in &mut rows {
            barren.iter().for_each(|&child| row[child] = network.locals[child].draw(row, random));
        }
        drawn.extend((0..network.size()).filter(is_gap).map(|variable| {
            let values = rows.iter().map(|row| row[variable]).collect();
            Drawn { line, variable, values, is_barren: barren.contains(&variable) }
        }));
    }
    Ok(drawn)
}

/// The copies of the table, and the values that are drawn for its gaps.
fn bytes_to_complete(dataset: &Dataset, copies: usize) -> f64 {
    let of_variable = |variable: usize| {
        let Values { codes, numbers, gaps, .. } = dataset.values(variable);
        let per_gap = (size_of::<Drawn>() + 8 * copies) as f64;
        copies as f64 * (codes.len() + 8 * numbers.len()) as f64
            + gaps.count_ones(..) as f64 * per_gap
    };
    (0..dataset.width()).map(of_variable).sum()
}

/// Each row `copies` times, with its gaps drawn given its other cells. Also gives, for each variable,
/// the lines in which it was drawn with nothing known below it, and which so say nothing about it.
pub fn complete(
    network: &Model,
    dataset: &Dataset,
    copies: usize,
    seed: u64,
    control: &Control,
) -> Result<(Dataset, Vec<FixedBitSet>), Halt> {
    fn repeated<T: Copy>(values: &[T], copies: usize) -> Vec<T> {
        values.iter().flat_map(|&value| std::iter::repeat_n(value, copies)).collect()
    }
    let _lease = control.memory().lease(bytes_to_complete(dataset, copies))?;
    let chunks = dataset.lines().div_ceil(CHUNK);
    let drawn =
        control.map(chunks, |chunk| draw_lines(network, dataset, chunk, copies, seed, control))?;
    let stacked = |variable: usize| {
        let Values { codes, numbers, gaps, .. } = dataset.values(variable);
        let drawn = gaps.ones().flat_map(|line| line * copies..(line + 1) * copies).collect();
        Values { numbers: repeated(numbers, copies), drawn, ..repeated(codes, copies).into() }
    };
    let mut columns: Vec<Values> = (0..dataset.width()).map(stacked).collect();
    let mut barren = vec![FixedBitSet::with_capacity(dataset.lines() * copies); dataset.width()];
    for Drawn { line, variable, values, is_barren } in drawn.into_iter().flatten() {
        let Values { codes, numbers, .. } = &mut columns[variable];
        for (place, value) in (line * copies..).zip(values) {
            match numbers.get_mut(place) {
                Some(number) => *number = network.normalizer(variable).original(value),
                None => codes[place] = value as u8,
            }
            barren[variable].set(place, is_barren);
        }
    }
    let weighting = Weighting::Completions(copies as u32);
    let completed = Dataset::of_schema(columns, dataset.schema().clone(), weighting)
        .with_design(dataset.design().clone());
    Ok((network.coding(completed), barren))
}

/// By variable: the lines in which its family has a gap.
fn incomplete(dataset: &Dataset, dag: &Dag) -> Vec<FixedBitSet> {
    let of_child = |child: usize| {
        let mut lines = dataset.values(child).gaps.clone();
        dag.parents(child).iter().for_each(|parent| lines.union_with(&dataset.values(parent).gaps));
        lines
    };
    (0..dataset.width()).map(of_child).collect()
}

/// A round of EM leaves about the share of a family's error that its incomplete lines have of all.
pub fn rounds_for(dataset: &Dataset, dag: &Dag) -> usize {
    let most = incomplete(dataset, dag).iter().map(|own| own.count_ones(..)).max().unwrap_or(0);
    let share = (most as f64 / dataset.lines() as f64).clamp(1e-9, 0.99);
    ((libm::log(ERROR_LEFT) / libm::log(share)).ceil() as usize).min(MOST_ROUNDS)
}

/// A probability of zero could never be drawn again.
fn before_last(estimator: Estimator) -> Estimator {
    if estimator == Estimator::MaximumLikelihood { Estimator::Bayes(1.0) } else { estimator }
}

/// Fits `dag` to the cells that were observed, by EM if there are gaps.
pub fn fit_observed(
    dataset: &Dataset,
    dag: &Dag,
    fitting: Fitting,
    control: &Control,
) -> Result<Model, Halt> {
    if !dataset.has_gaps() {
        return in_best_units(Model::fit(dataset, dag, fitting, &[], control)?, dataset, control);
    }
    // The start is from the rows in which a whole family is known.
    let smooth = Fitting { estimator: Estimator::Laplace, ..fitting };
    let mut network = Model::fit(dataset, dag, smooth, &incomplete(dataset, dag), control)?;
    let (rounds, copies) = (rounds_for(dataset, dag), copies_for(dataset, FITTING_LINES));
    for round in 1..=rounds {
        let (completed, barren) = complete(&network, dataset, copies, FITTING_SEED, control)?;
        let estimator =
            if round < rounds { before_last(fitting.estimator) } else { fitting.estimator };
        // If many rows were left out of the start, curves and products are chosen once more, when the draws have begun to settle.
        network = match round == 2 && rounds > 2 {
            true => {
                Model::fit(&completed, dag, Fitting { estimator, ..fitting }, &barren, control)?
            }
            false => network.refit(&completed, estimator, &barren, control)?,
        };
        if round == rounds {
            network = in_best_units(network, &completed, control)?;
        }
    }
    Ok(network)
}

/// Fits a network's own curves and products to a resample of its rows.
pub fn refit_observed(
    network: &Model,
    resample: &Dataset,
    estimator: Estimator,
    control: &Control,
) -> Result<Model, Halt> {
    if !resample.has_gaps() {
        return network.refit(resample, estimator, &[], control);
    }
    let copies = copies_for(resample, FITTING_LINES).min(RESAMPLE_COPIES);
    let round = |network: &Model, estimator: Estimator| {
        let (completed, barren) = complete(network, resample, copies, FITTING_SEED, control)?;
        network.refit(&completed, estimator, &barren, control)
    };
    let mut latest = None;
    for _ in 1..rounds_for(resample, &network.dag) {
        latest = Some(round(latest.as_ref().unwrap_or(network), before_last(estimator))?);
    }
    round(latest.as_ref().unwrap_or(network), estimator)
}

/// The log density of each line's cells that are neither gaps nor outliers, in the dataset's own units, and the number of those cells in all rows.
pub fn ln_likelihoods(
    network: &Model,
    Encoded { dataset, filled }: &Encoded,
    seed: u64,
    control: &Control,
) -> Result<(Vec<f64>, f64), Halt> {
    let (mut row, mut sums, mut cells) = (vec![0.0; network.size()], Vec::new(), 0.0);
    for line in 0..dataset.lines() {
        let (is_gap, weight) = (network.unknown_in(dataset, line), f64::from(dataset.weight(line)));
        let Unknowns { blocks, is_settled, .. } = Unknowns::new(network, &is_gap);
        if blocks.is_empty() { control.check_step(line) } else { control.check() }?;
        let random = &mut Random::new(seed, LINE_STREAMS + line as u64);
        network.read_row(dataset, line, &mut row);
        let mut sum: f64 = blocks.iter().map(|block| block.ln_likelihood(&mut row, random)).sum();
        for child in (0..network.size()).filter(|&child| !is_gap[child]) {
            // One that was filled in or set from outside is left out, unless a block has it.
            if is_settled[child] && (filled[child].contains(line) || dataset.is_set(child, line)) {
                continue;
            }
            let own = if is_settled[child] { network.locals[child].ln_density(&row) } else { 0.0 };
            let unit = dataset
                .values(child)
                .numbers
                .get(line)
                .map(|&x| network.normalizer(child).unit_at(x));
            (sum, cells) = (sum + own - unit.map_or(0.0, libm::log), cells + weight);
        }
        sums.push(sum);
    }
    Ok((sums, cells))
}
