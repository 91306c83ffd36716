//! Whether a number that is measured again and again needs its logarithm.
//!
//! A few people's levels, or the course of one slow series, are often skewed by chance. What counts is whether the changes
//! grow with the level.

use crate::dataset::{Dataset, Normalizer, Nuisance};
use crate::math::dot;

/// Whether it fits no worse as it stands, given its person's level, any trend, and the step before.
pub fn changes_are_plain(
    dataset: &Dataset,
    variable: usize,
    [plain, logarithmic]: [&Normalizer; 2],
) -> bool {
    let schema = dataset.schema();
    let is_past = |&own: &usize| {
        schema.role(own).lag == 1 && schema.role(own).series == schema.role(variable).series
    };
    let past = (0..dataset.width()).find(is_past);
    if schema.role(variable).is_trait || (past.is_none() && !dataset.design().has_nuisance()) {
        return false;
    }
    let is_used = |&line: &usize| {
        past.iter().chain([&variable]).all(|&own| {
            let values = dataset.values(own);
            !(values.gaps.contains(line)
                || values.is_outlier(line, plain)
                || dataset.is_set(own, line))
        })
    };
    let (lines, numbers) =
        (Vec::from_iter((0..dataset.lines()).filter(is_used)), &dataset.values(variable).numbers);
    let loss = |normalizer: &Normalizer| {
        let left = |own: usize| {
            let cell = |&line: &usize| {
                (dataset.row_of(line), dataset.values(own).standard(line, normalizer))
            };
            Nuisance::residuals(dataset.design(), &Vec::from_iter(lines.iter().map(cell)))
        };
        let (own, past) = (left(variable), past.map(left).unwrap_or_default());
        let squares =
            dot(&own, &own) - dot(&own, &past) * dot(&own, &past) / dot(&past, &past).max(1e-9);
        let ln_units = lines.iter().map(|&line| libm::log(normalizer.unit_at(numbers[line])));
        (lines.len() as f64 / 2.0 * libm::log(squares) + ln_units.sum::<f64>())
            / f64::from(dataset.count_per_row())
    };
    // The logarithm pays for two parameters.
    loss(plain) < loss(logarithmic) + libm::log(dataset.rows() as f64)
}
