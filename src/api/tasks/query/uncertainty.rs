//! How sure an answer is, given the rows that its network was fitted to.

use std::collections::BTreeMap;

use super::findings::Statements;
use crate::api::inputs::Prepared;
use crate::api::protocol::Failure;
use crate::control::{Control, Ledger};
use crate::data::{Dataset, Rows};
use crate::math::Random;
use crate::model::{Estimator, Model, family_counts};
use crate::study::quantile;

const REDRAW_STREAMS: u64 = 6 << 40;

pub fn matching_rows(dataset: &Dataset, model: &Model, evidence: &Statements) -> u32 {
    let wanted = evidence.iter().flatten().filter_map(|(name, stated)| {
        let variable = dataset.schema().find(name)?;
        Some((dataset.values(variable), model.state(variable, &stated.to_string())))
    });
    let wanted: Vec<_> = wanted.collect();
    let matches = |&line: &usize| {
        wanted.iter().all(|(values, state)| {
            Some(values.codes[line].into()) == *state && !values.gaps.contains(line)
        })
    };
    (0..dataset.lines()).filter(matches).map(|line| dataset.weight(line)).sum()
}

/// The middle 95% of what was drawn, widened to hold the estimate.
pub fn interval(estimate: f64, drawn: impl Iterator<Item = f64>) -> [f64; 2] {
    let mut values: Vec<f64> = drawn.chain([estimate]).collect();
    values.sort_by(f64::total_cmp);
    [quantile(&values, 0.025).min(estimate), quantile(&values, 0.975).max(estimate)]
}

/// Other probabilities that the table leaves plausible for the same arcs.
pub struct Redraws<'a> {
    pub table: &'a Prepared,
    pub model: &'a Model,
    pub estimator: Estimator,
    pub replicates: usize,
    pub seed: u64,
}

impl Redraws<'_> {
    /// Tables are drawn from their posterior. Regressions, and rows that belong together, are fitted to resamples.
    pub fn answers<A: Send>(
        &self,
        answer: impl Fn(&Model, &Control) -> Option<A> + Sync,
        control: &Control,
    ) -> Result<Vec<A>, Failure> {
        let Self {
            table: Prepared { dataset, plan, recipe, .. },
            model,
            estimator,
            replicates,
            seed,
        } = *self;
        let dag = &model.network.dag;
        let population = (model.mixed.is_some() || plan.group.is_some())
            .then(|| self.table.population())
            .transpose()?;
        let families = (0..dag.variables()).filter(|_| population.is_none());
        let counts: Vec<_> = families.map(|child| family_counts(dataset, dag, child)).collect();
        let found = Ledger::<BTreeMap<usize, A>>::default();
        control.phase("Working out the intervals", None);
        control.side_by_side(replicates, 0.0, |index, lane| {
            let random = &mut Random::new(seed, REDRAW_STREAMS + index as u64);
            let drawn = match &population {
                None => Ok(model.redrawn(&counts, random)),
                Some(population) => {
                    let rows = Rows {
                        lines: (0..dataset.lines()).collect(),
                        weights: Some(population.resampled_weights(random)),
                    };
                    Model::fit(
                        &dataset.subset(&rows.written_out()),
                        recipe.encoders(plan),
                        dag.clone(),
                        estimator,
                        lane,
                    )
                }
            };
            let answered = drawn.ok().and_then(|drawn| answer(&drawn, lane));
            found.update(|found| found.extend(answered.map(|own| (index, own))));
        })?;
        Ok(found.update(std::mem::take).into_values().collect())
    }
}
