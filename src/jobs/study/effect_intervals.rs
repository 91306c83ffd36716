//! Bootstrap intervals for effects, with the network and the bins held fixed.

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::math::Random;
use dagsmith_model::Adjusted;
use dagsmith_tables::recipe::Population;

use super::bootstrap::REPLICATE_STREAMS;
use super::statistics::{CONFIDENCE, FEWEST_RESAMPLES, quantile};

/// For each resample that is done, each effect if it can be told there.
pub type Resampled = Vec<Vec<Option<f64>>>;

pub fn resample_effects(
    effects: &[&Adjusted],
    population: &Population,
    (replicates, seed): (usize, u64),
    done: &Ledger<Resampled>,
    control: &Control,
) -> Result<(), Halt> {
    let _lease =
        control.memory().lease(replicates as f64 * (64.0 + 16.0 * effects.len() as f64))?;
    let resample = |index: usize| {
        let weights =
            population.resampled_weights(&mut Random::new(seed, REPLICATE_STREAMS + index as u64));
        let estimate = |effect: &&Adjusted| {
            Ok(effect.estimate(&|line| weights[line], control)?.map(|found| found.value))
        };
        let values = effects.iter().map(estimate).collect::<Result<_, Halt>>()?;
        let count = done.update(|done| {
            done.push(values);
            done.len()
        });
        control.phase("Resampling", Some(count as f64 / replicates as f64));
        Ok(())
    };
    control.map(replicates, resample).map(drop)
}

/// The middle 95% of one effect's resamples.
pub fn percentile_interval(resampled: &Resampled, effect: usize) -> Option<[f64; 2]> {
    let mut values: Vec<f64> = resampled.iter().filter_map(|own| own[effect]).collect();
    values.sort_by(f64::total_cmp);
    let tail = (1.0 - CONFIDENCE) / 2.0;
    (values.len() >= FEWEST_RESAMPLES)
        .then(|| [tail, 1.0 - tail].map(|share| quantile(&values, share)))
}
