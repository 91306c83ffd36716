//! How often each edge is found in resamples of the rows (Friedman, Goldszmidt and Wyner, 1999).

use std::collections::BTreeMap;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::graph::{Consensus, Constraints, Endpoint, Pdag};
use dagsmith_core::math::{Random, inverse};
use dagsmith_learn::{Problem, Structure, direct_by_shape, learn};
use dagsmith_tables::recipe::Population;

use super::pace::Pace;
use super::{Strategy, completed_sample};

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
    /// The classes in which two arrows meet, by the variable where they do and then their other ends, ascending.
    colliders: BTreeMap<[usize; 3], u32>,
    /// Of PAGs: each edge with its marks, from either end.
    marks: BTreeMap<([usize; 2], [Endpoint; 2]), u32>,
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
    fn add(&mut self, structure: &Structure, class: &Pdag, stopped: bool) {
        let dag = structure.representative();
        self.replicates += 1;
        self.stopped += usize::from(stopped);
        for (a, b) in structure.edges() {
            let (low, high) = (a.min(b), a.max(b));
            let votes = self.edges.entry((low, high)).or_default();
            votes.present += 1;
            votes.drawn += i32::from(dag.has_arc(low, high)) - i32::from(dag.has_arc(high, low));
            votes.compelled +=
                i32::from(class.directed(low, high)) - i32::from(class.directed(high, low));
        }
        for (ends, marks) in structure.pag().iter().flat_map(|pag| pag.edges()) {
            *self.marks.entry((ends, marks)).or_default() += 1;
            *self.marks.entry(([ends[1], ends[0]], [marks[1], marks[0]])).or_default() += 1;
        }
        for middle in 0..dag.variables() {
            let parents = class.parents(middle);
            for (a, b) in parents
                .iter()
                .flat_map(|b| parents.iter().take_while(move |&a| a < b).map(move |a| (a, b)))
            {
                *self.colliders.entry([middle, a, b]).or_default() += 1;
            }
        }
    }

    /// The marks that an edge has in some PAG, each pair with its share of the replicates that have the edge. Commonest first.
    pub fn marks(&self, ends: [usize; 2]) -> Vec<([Endpoint; 2], f64)> {
        let all = self.marks.range((ends, [Endpoint::Tail; 2])..=(ends, [Endpoint::Arrow; 2]));
        let present = f64::from(self.of(ends[0], ends[1]).present);
        let mut shares =
            Vec::from_iter(all.map(|(own, &count)| (own.1, f64::from(count) / present)));
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    fn of(&self, a: usize, b: usize) -> EdgeVotes {
        self.edges.get(&(a.min(b), a.max(b))).copied().unwrap_or_default()
    }

    /// Strongest first. Those of at least `threshold` are directed together, so that they have the colliders that most
    /// replicates have, and no others where that can be done.
    pub fn supports(&self, constraints: &Constraints, threshold: f64) -> Vec<Support> {
        let mut ranked: Vec<_> = self.edges.iter().collect();
        ranked.sort_by_key(|(_, votes)| std::cmp::Reverse((votes.present, votes.compelled.abs())));
        let strength = |votes: &EdgeVotes| f64::from(votes.present) / self.replicates as f64;
        let edges: Vec<_> = ranked.iter().map(|&(&ends, _)| ends).collect();
        let strong = ranked.partition_point(|(_, votes)| strength(votes) >= threshold);
        let arcs = Consensus {
            constraints,
            collides: &|[a, middle, b]| {
                let meeting =
                    self.colliders.get(&[middle, a.min(b), a.max(b)]).copied().unwrap_or(0);
                2 * meeting > self.of(a, middle).present.min(self.of(b, middle).present)
            },
            lead: &|from, to| {
                let (votes, sign) = (self.of(from, to), if from < to { 1 } else { -1 });
                (sign * votes.compelled, sign * votes.drawn)
            },
        }
        .direct(&edges, strong);
        let support = |((&(low, high), votes), arc): ((&(usize, usize), &EdgeVotes), _)| {
            let (from, to) =
                if (votes.compelled, votes.drawn) >= (0, 0) { (low, high) } else { (high, low) };
            let present = f64::from(votes.present);
            let direction = (present + f64::from(votes.compelled.abs())) / (2.0 * present);
            Support { from, to, strength: strength(votes), direction, arc }
        };
        ranked.into_iter().zip(arcs).map(support).collect()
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
            let dataset = self.population.resample(&mut random, lane)?;
            // Searches break ties by number. With one numbering, every replicate would fall into
            // the same local optimum, and its edges would look well supported.
            let number = random.permutation(dataset.width());
            let (dataset, shuffled) =
                (&dataset.renumbered(&number), &constraints.renumbered(&number));
            let completed = completed_sample(dataset, self.seed, lane)?;
            let (dataset, score) = (&*completed, &*score.within(&completed, lane)?);
            let problem = Problem {
                dataset: Some(dataset),
                score,
                constraints: shuffled,
                seed: random.bits(),
            };
            let outcome = learn(problem, method, None, &pace.start(lane, method.learner.is_long));
            let halt = outcome.ending.halt();
            if halt != Some(Halt::User) && !lane.is_cramped() {
                let (structure, back) = (&outcome.best.structure, &inverse(&number));
                let mut class = structure.class_under(shuffled);
                if !structure.has_stand_in() {
                    direct_by_shape(&mut class, structure.representative(), score);
                }
                let (structure, class) = (structure.renumbered(back), class.renumbered(back));
                votes.update(|votes| votes.add(&structure, &class, halt.is_some()));
                pace.step_done();
            }
            Ok(())
        })
    }
}
