//! How sure an answer is, given the rows that its network was fitted to.

use std::f64::consts::FRAC_PI_2;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::Rows;
use dagsmith_core::math::{Random, normal_quantile};
use dagsmith_model::{Fitting, Model, family_counts, refit_observed};

use crate::api::inputs::Prepared;
use crate::api::protocol::Failure;
use crate::study::{FEWEST_RESAMPLES, quantile};

const REDRAW_STREAMS: u64 = 6 << 40;
/// From a larger table, a resample draws about this many rows, but no fewer people or steps than the second. Its fit strays
/// further by the root of the share that it lacks, and is drawn back by that (Bickel, Götze and van Zwet, 1997).
const RESAMPLE_ROWS: f64 = 1000.0;
const FEWEST_UNITS: f64 = 200.0;

/// The figures of the answers that other plausible probabilities give.
#[derive(Default)]
pub struct Draws {
    /// In no fixed order.
    answers: Vec<Vec<f64>>,
    /// What the fitted network itself gives with the draws' few samples. Their error is common to all the draws.
    reference: Option<Vec<f64>>,
}

impl Draws {
    pub fn count(&self) -> usize {
        self.answers.len()
    }

    pub fn are_enough(&self) -> bool {
        self.count() >= FEWEST_RESAMPLES
    }
}

#[derive(Clone, Copy)]
pub enum Scale {
    Probability,
    Number,
}

impl Scale {
    /// Moves `value` as far as `to` is from `from`. Probabilities move as angles, whose error is the same at any size.
    fn shifted(self, value: f64, from: f64, to: f64) -> f64 {
        let angle = |p: f64| libm::asin(p.clamp(0.0, 1.0).sqrt());
        match self {
            _ if from == to => value,
            Self::Number => value - from + to,
            Self::Probability => {
                let sine =
                    libm::sin((angle(value) - angle(from) + angle(to)).clamp(0.0, FRAC_PI_2));
                sine * sine
            }
        }
    }
}

/// The middle 95% of the draws of one figure, about its estimate. `error` is the standard error that sampling gave
/// the estimate, which adds to the draws' spread.
pub fn interval(draws: &Draws, figure: usize, scale: Scale, estimate: f64, error: f64) -> [f64; 2] {
    let mut values: Vec<f64> = draws.answers.iter().map(|answer| answer[figure]).collect();
    values.sort_by(f64::total_cmp);
    let reference = draws.reference.as_ref().map_or(estimate, |answer| answer[figure]);
    [(0.025, -1.0), (0.975, 1.0)].map(|(share, side): (f64, f64)| {
        let end = scale.shifted(quantile(&values, share), reference, estimate);
        let reach = libm::hypot((side * (end - estimate)).max(0.0), normal_quantile(0.975) * error);
        match scale {
            Scale::Probability => (estimate + side * reach).clamp(0.0, 1.0),
            Scale::Number => estimate + side * reach,
        }
    })
}

/// Other probabilities that the table leaves plausible for the same arcs.
pub struct Redraws<'a> {
    pub table: &'a Prepared,
    pub model: &'a Model,
    pub fitting: Fitting,
    pub replicates: usize,
    pub seed: u64,
}

impl Redraws<'_> {
    /// Tables are drawn from their posterior. Regressions, and rows that belong together, are fitted to resamples.
    /// `answer` gives so many `figures`, if it has any. Also returns what ended the draws early.
    pub fn answers(
        &self,
        figures: usize,
        answer: impl Fn(&Model, &Control) -> Result<Option<Vec<f64>>, Halt> + Sync,
        control: &Control,
    ) -> Result<(Draws, Option<Halt>), Failure> {
        let Self { table: Prepared { dataset, plan, .. }, model, fitting, replicates, seed } =
            *self;
        let dag = &model.dag;
        let population = (model.tables().is_none()
            || plan.group.is_some()
            || plan.design.time.is_some()
            || !dataset.design().is_plain())
        .then(|| self.table.population())
        .transpose()?;
        let families = (0..dag.variables()).filter(|_| population.is_none());
        let counts: Vec<_> = families.map(|child| family_counts(dataset, dag, child)).collect();
        let redrawn = |index: usize, lane: &Control| -> Result<Model, Halt> {
            let random = &mut Random::new(seed, REDRAW_STREAMS + index as u64);
            let Some(population) = &population else { return Ok(model.redrawn(&counts, random)) };
            let share = (RESAMPLE_ROWS / dataset.rows() as f64)
                .max(FEWEST_UNITS / population.units() as f64)
                .min(1.0);
            let rows = Rows {
                lines: (0..dataset.lines()).collect(),
                weights: Some(population.resampled_weights(share, random)),
            };
            let resample = &model.coding(dataset.subset(&rows.written_out()));
            let mut drawn = refit_observed(model, resample, fitting.estimator, lane)?;
            for (own, whole) in drawn.locals.iter_mut().zip(&model.locals) {
                own.distribution.draw_toward(&whole.distribution, share.sqrt());
            }
            Ok(drawn)
        };
        let draws = Ledger::<Draws>::default();
        let announce = |done: usize| {
            control.phase("Working out the intervals", Some(done as f64 / replicates as f64))
        };
        let run = || {
            announce(0);
            let _lease =
                control.memory().lease(replicates as f64 * (96.0 + 8.0 * figures as f64))?;
            let reference = answer(model, &control.quiet())?;
            draws.update(|draws| draws.reference = reference);
            let bytes = population.as_ref().map_or(0.0, |own| own.bytes_per_sample());
            control.side_by_side(replicates, bytes, |index, lane| {
                let mut own = answer(&redrawn(index, lane)?, lane)?;
                own.iter_mut().for_each(Vec::shrink_to_fit);
                announce(draws.update(|draws| {
                    draws.answers.extend(own);
                    draws.count()
                }));
                Ok(())
            })
        };
        let halt = run().err();
        Ok((draws.update(std::mem::take), halt))
    }
}
