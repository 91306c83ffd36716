//! Whether rows resemble those of the same person, or those before them. A signal is by place in a sequence, and may end
//! before the sequence does.

use dagsmith_core::dataset::Kind;

use super::sequence::Sequence;
use super::signals::Column;
use crate::plan::Value;

/// In standard errors.
const CLEAR: f64 = 4.0;
/// A weaker correlation with the step before, or with time, misleads no search.
const LEAST_CORRELATION: f64 = 0.1;
/// Without a column of times, neighbours must be this much more alike than rows that are `FURTHER` apart.
const LEAST_NEARNESS: f64 = 0.2;
const FURTHER: std::ops::RangeInclusive<usize> = 4..=12;

/// Each person's known cells, as their places and their distances from the person's mean.
fn about_means(sequence: &Sequence, signal: &[Option<f64>]) -> Vec<Vec<(usize, f64)>> {
    let known =
        Vec::from_iter(signal.iter().enumerate().filter_map(|(at, own)| Some((at, (*own)?))));
    let centred = |cells: &[(usize, f64)]| {
        let mean = cells.iter().map(|cell| cell.1).sum::<f64>() / cells.len() as f64;
        cells.iter().map(|&(place, value)| (place, value - mean)).collect()
    };
    known.chunk_by(|a, b| sequence.people[a.0] == sequence.people[b.0]).map(centred).collect()
}

fn squares(cells: &[(usize, f64)]) -> f64 {
    cells.iter().map(|cell| cell.1 * cell.1).sum()
}

/// The share of the variance that lies between people.
pub fn intraclass_correlation(sequence: &Sequence, signal: &[Option<f64>]) -> f64 {
    let people = about_means(sequence, signal);
    let free = people.iter().map(|own| own.len() - 1).sum::<usize>().max(1) as f64;
    let within = people.iter().map(|own| squares(own)).sum::<f64>() / free;
    let (count, sum, squares) = signal
        .iter()
        .flatten()
        .fold((0.0, 0.0, 0.0), |(n, sum, squares), x| (n + 1.0, sum + x, squares + x * x));
    1.0 - within / ((squares - sum * sum / count) / count).max(1e-9)
}

/// Whether it follows its own past, or rises or falls with time, more than it would with each person's rows shuffled.
pub fn follows_time(sequence: &Sequence, signal: &[Option<f64>]) -> bool {
    // For each of the two: the sum of products beyond what is expected, its variance, and its greatest size.
    let mut sums = [[0.0; 3]; 2];
    for cells in about_means(sequence, signal).iter().filter(|own| own.len() > 1) {
        let (count, variance) = (cells.len() as f64, squares(cells) / (cells.len() - 1) as f64);
        for pair in cells
            .windows(2)
            .filter(|pair| sequence.steps[pair[0].0] + 1 == sequence.steps[pair[1].0])
        {
            let parts = [pair[0].1 * pair[1].1 + variance / count, variance * variance, variance];
            sums[0].iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
        let middle = cells.iter().map(|cell| sequence.times[cell.0]).sum::<f64>() / count;
        let since =
            Vec::from_iter(cells.iter().map(|cell| (cell.0, sequence.times[cell.0] - middle)));
        let product = cells.iter().zip(&since).map(|(a, b)| a.1 * b.1).sum();
        let parts =
            [product, variance * squares(&since), (squares(cells) * squares(&since)).sqrt()];
        sums[1].iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
    }
    // A line may fall as well as rise, but rows that alternate do not resemble each other.
    sums[1][0] = sums[1][0].abs();
    sums.iter()
        .any(|[sum, variance, most]| *sum > (CLEAR * variance.sqrt()).max(LEAST_CORRELATION * most))
}

/// Whether neighbours differ less than rows a little further apart do. Sorting by a variable, or long blocks, would make
/// both alike.
pub fn is_near_neighbours(sequence: &Sequence, signal: &[Option<f64>]) -> bool {
    let mean_square = |distances: std::ops::RangeInclusive<usize>| {
        let pairs =
            distances.flat_map(|apart| (apart..signal.len()).map(move |at| (at - apart, at)));
        let own = pairs.filter(|&(a, b)| sequence.people[a] == sequence.people[b]);
        let differences = own.filter_map(|(a, b)| Some(signal[a]? - signal[b]?));
        let (count, sum) =
            differences.fold((0.0, 0.0), |(count, sum), by| (count + 1.0, sum + by * by));
        (sum / count, count)
    };
    let ((near, pairs), (far, _)) = (mean_square(1..=1), mean_square(FURTHER));
    1.0 - near / far > LEAST_NEARNESS.max(CLEAR / f64::sqrt(pairs))
}

/// Whether the rows are sorted or blocked by a column, as a whole or in runs.
pub fn explains_order(sequence: &Sequence, (column, plan): Column) -> bool {
    let values = plan.values(column);
    let pairs = sequence.lines.windows(2).zip(sequence.people.windows(2));
    let pairs = pairs
        .filter(|(_, people)| people[0] == people[1])
        .map(|(lines, _)| [0, 1].map(|at| values[column.code(lines[at])]));
    let pairs = Vec::from_iter(pairs.filter(|pair| !pair.contains(&Value::Gap)));
    let changes = pairs.iter().filter(|[a, b]| a != b).count();
    if changes == 0 || changes < plan.distinct.min(pairs.len() / 2) && plan.kind == Kind::Category {
        return changes > 0;
    }
    let number = |value: Value| match value {
        Value::State(state) => plan.vocabulary.number(&plan.states[state].name),
        value => value.number(&[]),
    };
    let rises = Vec::from_iter(pairs.iter().filter_map(|&[a, b]| Some(number(b)? - number(a)?)));
    let drift = rises.iter().sum::<f64>() / rises.len() as f64;
    // How many more of the changes go one way than the other, about a middle.
    let lean = |middle: f64| {
        let signs = rises.iter().filter(|&&rise| rise != 0.0).map(|rise| (rise - middle).signum());
        signs.sum::<f64>().abs() / changes as f64
    };
    let is_sorted = lean(0.0) > 0.98;
    let is_sorted_in_runs =
        lean(0.0).min(lean(drift)) > f64::max(0.3, CLEAR / (changes as f64).sqrt());
    // A number with many values that mostly repeats belongs to a block of rows, unless it is mostly one value, as rain is.
    let commonest = column.counts_in(&sequence.lines.clone().into()).into_iter().max().unwrap_or(0);
    let is_blocked = plan.kind == Kind::Number
        && 2 * changes < pairs.len()
        && 3 * (commonest as usize) < pairs.len();
    is_sorted || is_sorted_in_runs || is_blocked
}
