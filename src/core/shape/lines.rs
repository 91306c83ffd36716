//! The lines from which shapes are judged. They do not depend on the order of the rows, or on whether rows are counted.

use crate::dataset::Dataset;

/// Lines, each with the rows that it stands for.
pub type Lines = Vec<(usize, f64)>;

/// A hash of each line's cells.
fn keys(dataset: &Dataset) -> Vec<u64> {
    let mut keys = vec![0u64; dataset.lines()];
    for values in (0..dataset.width()).map(|variable| dataset.values(variable)) {
        for (line, key) in keys.iter_mut().enumerate() {
            let cell = values.numbers.get(line).map_or(values.codes[line].into(), |x| x.to_bits());
            // What stands in a gap is a mean, whose last digits depend on the order of the rows.
            let cell = if values.gaps.contains(line) { u64::MAX } else { cell };
            let cell = cell ^ u64::from(values.drawn.contains(line)) << 32;
            *key = (key.rotate_left(29) ^ cell).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }
    keys
}

/// Each different line once or, if there are more than `most`, a systematic sample in the order of their hashes.
pub fn sampled_lines(dataset: &Dataset, most: usize) -> Lines {
    let mut keyed: Vec<(u64, usize)> = keys(dataset).into_iter().zip(0..).collect();
    keyed.sort_unstable();
    let per_row = f64::from(dataset.count_per_row());
    let merged = |same: &[(u64, usize)]| {
        (same[0].1, f64::from(same.iter().map(|own| dataset.weight(own.1)).sum::<u32>()) / per_row)
    };
    let mut lines: Lines = keyed.chunk_by(|a, b| a.0 == b.0).map(merged).collect();
    let most = most.min(2 * dataset.rows());
    if lines.len() > most {
        let (step, mut passed) = (dataset.rows() as f64 / most as f64, 0.0f64);
        lines.retain_mut(|(_, rows)| {
            let before = (passed / step).round();
            passed += *rows;
            *rows = ((passed / step).round() - before) * step.min(1.0);
            *rows > 0.0
        });
    }
    lines
}
