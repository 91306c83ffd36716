//! Refusing counts that are out of range.

use super::failure::Failure;

/// Refuses a count outside `range`. `what` names it for people and `field` for programs.
pub fn checked_count(
    count: u32,
    range: std::ops::RangeInclusive<usize>,
    what: &str,
    field: &str,
) -> Result<usize, Failure> {
    Some(count as usize).filter(|count| range.contains(count)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Failure::invalid_job(format!(
            "{what} (`{field}`) must be from {least} to {most}, but is {count}"
        ))
    })
}

/// `units` are the rows, or the groups if there are any, of which each fold must test one.
pub fn checked_folds(folds: u32, (units, noun): (usize, &str)) -> Result<usize, Failure> {
    const MOST_FOLDS: usize = 10_000;
    let folds = checked_count(folds, 2..=MOST_FOLDS, "the number of folds", "folds")?;
    if units >= folds {
        return Ok(folds);
    }
    let message = format!(
        "{folds} folds need at least {folds} {noun}, one to test in each, but the table has {units}; use fewer `folds`"
    );
    Err(Failure::new("too-few-rows", message))
}

pub fn checked_replicates(replicates: u32) -> Result<usize, Failure> {
    checked_count(replicates, 1..=1_000_000, "the number of resamples", "replicates")
}

/// Numbers of rows to learn from, of which `most` are to be had.
pub fn checked_sizes(sizes: &[u32], most: usize) -> Result<Vec<usize>, Failure> {
    const MOST_SIZES: usize = 100;
    checked_count(sizes.len() as u32, 1..=MOST_SIZES, "the number of sizes", "sizes")?;
    sizes
        .iter()
        .map(|&size| checked_count(size, 1..=most, "a number of rows to learn from", "sizes"))
        .collect()
}

pub fn checked_work(work: f64) -> Result<f64, Failure> {
    let refusal =
        || Failure::invalid_job(format!("the budget (`work`) must be above 0, but is {work}"));
    (work > 0.0).then_some(work).ok_or_else(refusal)
}
