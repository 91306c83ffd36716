//! How often each edge is found in resamples of the rows (Friedman, Goldszmidt and Wyner, 1999).

use std::collections::BTreeMap;

use super::pace::Pace;
use super::{Strategy, completed_sample};
use crate::control::{Control, Halt, Ledger};
use crate::data::Population;
use crate::graph::{Constraints, Dag, Pdag, descends};
use crate::learn::{Problem, learn};
use crate::math::{Random, inverse};

pub const REPLICATE_STREAMS: u64 = 2 << 40;

#[derive(Clone, Copy, Default)]
struct EdgeVotes {
    present: u32,
    /// Classes that direct it from its lower-numbered end, minus those that direct it back.
    compelled: i32,
    /// The same over the DAGs themselves, which only breaks ties.
    drawn: i32,
}

/// Counts, so that the order in which replicates finish does not matter.
#[derive(Default)]
pub struct Votes {
    pub replicates: usize,
    /// Those that count with the best network found before a limit.
    pub stopped: usize,
    edges: BTreeMap<(usize, usize), EdgeVotes>,
}

/// An edge, pointing the way that has at least half the votes.
pub struct Support {
    pub from: usize,
    pub to: usize,
    /// The share of replicates that join the two variables.
    pub strength: f64,
    /// Among those, the share that point this way. An undirected edge counts half.
    pub direction: f64,
    /// Its arc in the averaged network at any threshold up to `strength`.
    pub arc: Option<(usize, usize)>,
}

impl Votes {
    fn add(&mut self, dag: &Dag, class: &Pdag, stopped: bool) {
        self.replicates += 1;
        self.stopped += usize::from(stopped);
        for (from, to) in dag.arcs() {
            let votes = self.edges.entry((from.min(to), from.max(to))).or_default();
            let sign = if from < to { 1 } else { -1 };
            votes.present += 1;
            votes.drawn += sign;
            votes.compelled += if class.directed(from, to) { sign } else { 0 };
        }
    }

    /// Strongest first. Arcs enter the averaged network in that order: one that would close a cycle
    /// is turned round, or left out if the constraints forbid that.
    pub fn supports(&self, constraints: &Constraints) -> Vec<Support> {
        let mut ranked: Vec<_> = self.edges.iter().collect();
        ranked.sort_by_key(|(_, votes)| std::cmp::Reverse((votes.present, votes.compelled.abs())));
        let mut parents = constraints.required().parent_sets().to_vec();
        let support = |(&(low, high), votes): (&(usize, usize), &EdgeVotes)| {
            let (from, to) =
                if (votes.compelled, votes.drawn) >= (0, 0) { (low, high) } else { (high, low) };
            let fits = |&(from, to): &(usize, usize)| {
                constraints.allows(from, to) && !descends(&parents, from, to)
            };
            let arc = [(from, to), (to, from)].into_iter().find(fits);
            arc.iter().for_each(|&(from, to)| parents[to].insert(from));
            let present = f64::from(votes.present);
            let direction = (present + f64::from(votes.compelled.abs())) / (2.0 * present);
            Support { from, to, strength: present / self.replicates as f64, direction, arc }
        };
        ranked.into_iter().map(support).collect()
    }
}

pub struct Bootstrap<'a> {
    pub population: Population<'a>,
    pub strategy: Strategy,
    pub replicates: usize,
    pub seed: u64,
    pub time_limit: f64,
}

impl Bootstrap<'_> {
    pub fn run(&self, votes: &Ledger<Votes>, control: &Control) -> Result<(), Halt> {
        let Strategy { method, score, constraints } = &self.strategy;
        let words = ("Resampling", "replicates");
        let pace = Pace::new(control, words, self.replicates, self.replicates, self.time_limit);
        control.side_by_side(self.replicates, self.population.bytes_per_sample(), |index, lane| {
            let mut random = Random::new(self.seed, REPLICATE_STREAMS + index as u64);
            let Ok(dataset) = self.population.resample(&mut random, lane) else { return };
            // Searches break ties by number. With one numbering, every replicate would fall into
            // the same local optimum, and its edges would look well supported.
            let number = random.permutation(dataset.width());
            let (dataset, shuffled) =
                (&dataset.renumbered(&number), &constraints.renumbered(&number));
            let Ok(completed) = completed_sample(dataset, self.seed, lane) else { return };
            let (dataset, score) = (&*completed, &*score.on(&completed));
            let problem = Problem {
                dataset: Some(dataset),
                score,
                constraints: shuffled,
                seed: random.bits(),
            };
            let outcome = learn(problem, method, None, &pace.start(lane, method.learner.is_long));
            let halt = outcome.ending.halt();
            if halt != Some(Halt::User) && !lane.is_cramped() {
                let dag = outcome.best.dag.renumbered(&inverse(&number));
                let class = Pdag::with_knowledge(&dag, constraints);
                votes.update(|votes| votes.add(&dag, &class, halt.is_some()));
                pace.step_done();
            }
        })
    }
}
