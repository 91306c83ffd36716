//! How well a network fitted on some rows predicts others.

use std::collections::BTreeSet;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::{Cells, Column};
use dagsmith_core::dataset::{Dataset, Encoded};
use dagsmith_core::graph::Dag;
use dagsmith_core::math::ln_sum_exp;

use super::{Estimator, Fitting, fit_observed, ln_likelihoods};

#[derive(Clone, Copy, Debug, Default)]
pub struct HeldOut {
    pub log_likelihood: f64,
    /// The test cells that it sums over, which leave out those that were blank.
    pub cells: f64,
}

impl HeldOut {
    /// Of the mean of the networks' probabilities for each row. Tables have the parameters (count + 1) / (total + r). A
    /// number adds its log density.
    pub fn new(
        dags: &[Dag],
        training: &Dataset,
        test: &Encoded,
        (is_additive, seed): (bool, u64),
        control: &Control,
    ) -> Result<Self, Halt> {
        let is_counted = training.design().is_plain()
            && !(training.schema().has_continuous()
                || training.has_gaps()
                || test.dataset.has_gaps());
        let (by_network, cells) = if is_counted {
            of_counts(dags, training, test)
        } else {
            of_fits(dags, training, test, (is_additive, seed), control)?
        };
        let ln_mean = |line: usize| {
            ln_sum_exp(by_network.iter().map(|own| own[line])) - libm::log(dags.len() as f64)
        };
        let lines = (0..test.dataset.lines())
            .map(|line| f64::from(test.dataset.weight(line)) * ln_mean(line));
        Ok(Self { log_likelihood: lines.sum(), cells })
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            log_likelihood: self.log_likelihood + other.log_likelihood,
            cells: self.cells + other.cells,
        }
    }

    /// Nats for each cell: Malone et al. (2015), Eq. 3. `None` if no cell was tested.
    pub fn loss(self) -> Option<f64> {
        (self.cells > 0.0).then(|| -self.log_likelihood / self.cells)
    }
}

/// For each network the log-likelihood of each line, and the cells that are tested.
type ByLine = (Vec<Vec<f64>>, f64);

fn of_fits(
    dags: &[Dag],
    training: &Dataset,
    test: &Encoded,
    (is_additive, seed): (bool, u64),
    control: &Control,
) -> Result<ByLine, Halt> {
    let (mut by_network, mut cells) = (Vec::new(), 0.0);
    for dag in dags {
        let network = fit_observed(
            training,
            dag,
            Fitting { estimator: Estimator::Laplace, is_additive },
            control,
        )?;
        let lines;
        (lines, cells) = ln_likelihoods(&network, test, seed, control)?;
        by_network.push(lines);
    }
    Ok((by_network, cells))
}

/// Only the parent configurations that occur are visited, so a family may have any number of them.
fn of_counts(dags: &[Dag], training: &Dataset, test: &Encoded) -> ByLine {
    let (trained, lines) = (training.lines(), test.dataset.lines());
    let (mut by_network, mut tested_cells) = (vec![vec![0.0; lines]; dags.len()], 0.0);
    let (mut cells, mut counts, mut totals) = (Cells::default(), Vec::new(), Vec::new());
    let mut weights: Vec<u32> = (0..trained).map(|line| training.weight(line)).collect();
    weights.resize(trained + lines, 0);
    for child in 0..training.width() {
        let tested = || (0..lines).filter(|&line| !test.filled[child].contains(line));
        tested_cells += tested().map(|line| f64::from(test.dataset.weight(line))).sum::<f64>();
        for parents in dags.iter().map(|dag| dag.parents(child)).collect::<BTreeSet<_>>() {
            cells.reset(weights.len());
            for member in parents.iter().chain([child]) {
                let codes = [training.codes(member), test.dataset.codes(member)].concat();
                cells.split(Column { codes: &codes, arity: training.arity(member) });
            }
            cells.sizes(Some(&weights), &mut counts);
            cells.merge_groups(&counts, 1, &mut totals);
            let r = training.arity(child) as f64;
            let mut having: Vec<_> = dags
                .iter()
                .zip(&mut by_network)
                .filter(|(dag, _)| dag.parents(child) == parents)
                .collect();
            for line in tested() {
                let label = cells.labels()[trained + line] as usize;
                let total = totals[cells.groups()[label] as usize];
                let ln_p = libm::log((f64::from(counts[label]) + 1.0) / (f64::from(total) + r));
                having.iter_mut().for_each(|(_, sums)| sums[line] += ln_p);
            }
        }
    }
    (by_network, tested_cells)
}
