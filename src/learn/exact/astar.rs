//! A* over the order graph (Yuan and Malone, 2013), maximising. It stores only the states that it
//! generates, so it takes more variables than dynamic programming, until the memory budget ends it.
//!
//! The states are dealt to a fixed number of shards, each with its own open list (Kishimoto, Fukunaga and
//! Botea, 2009). In each round every shard expands its best few, and then takes in the paths that reached it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::Candidates;
use foldhash::HashMap;

use super::order_graph::{MOST_VARIABLES, OrderGraph};
use super::portfolio::BoundCallback;
use crate::{Selection, tolerance};

/// A round expands about this share of what all earlier ones did, so that few states go out of turn.
const ROUND_SHARE: usize = 256;
/// For each shard. A round then takes from half a millisecond to ten.
const FEWEST_IN_ROUND: usize = 8;
const MOST_IN_ROUND: usize = 128;
/// The work of one expansion, in units of about a nanosecond.
const EXPANSION_WORK: f64 = 1500.0;
/// A search that has used its effort gets as much again, if its gap shrank this many times over in
/// the latter half. It is then about to end, and the next solver would start from far behind.
const PROMISING_SHRINKAGE: f64 = 3.0;
/// Relative to a path's score. Over all its steps, this stays far below the tolerance of a proof.
const ROUNDING: f64 = 1e-14;
/// A state in a half-full hash table and a half-full heap.
const STATE_BYTES: f64 = 96.0;
/// Enough for sixteen threads. Small tables also grow without the long pause of one large one.
const SHARDS: usize = 61;

/// An entry of the open list. Ties go to the larger state, so the order of expansion is fixed.
#[derive(Clone, Copy)]
struct OpenEntry {
    /// f = g + h: the score so far plus the heuristic for the rest.
    f_value: f64,
    state: u64,
}

impl Ord for OpenEntry {
    fn cmp(&self, other: &Self) -> Ordering {
        self.f_value.total_cmp(&other.f_value).then(self.state.cmp(&other.state))
    }
}

impl PartialOrd for OpenEntry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OpenEntry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OpenEntry {}

/// The best path found to a state.
#[derive(Clone, Copy)]
struct BestPath {
    score: f64,
    last_step: u8,
    expanded: bool,
}

/// Some of the states generated, and the open list of those still to be expanded.
#[derive(Default)]
struct Shard {
    generated: HashMap<u64, BestPath>,
    open: BinaryHeap<OpenEntry>,
}

/// For each shard, the paths that one shard's expansions lead to.
type Successors = Vec<Vec<(OpenEntry, BestPath)>>;

fn shard_of(state: u64) -> usize {
    (state % SHARDS as u64) as usize
}

impl Shard {
    /// Closes the open state with the highest f above `cutoff`, and returns it with its g. Entries that a
    /// better path has superseded are skipped.
    fn next(&mut self, cutoff: f64) -> Option<(u64, f64)> {
        loop {
            let open = self.open.pop().filter(|open| open.f_value > cutoff)?;
            let Some(path) = self.generated.get_mut(&open.state) else {
                unreachable!("a state is queued only once it is reached")
            };
            if !std::mem::replace(&mut path.expanded, true) {
                return Some((open.state, path.score));
            }
        }
    }

    /// Returns how many states were expanded.
    #[inline(never)]
    fn expand(
        &mut self,
        graph: &OrderGraph,
        most: usize,
        cutoff: f64,
        out: &mut Successors,
    ) -> usize {
        out.iter_mut().for_each(Vec::clear);
        let mut steps = Vec::new();
        for expanded in 0..most {
            let Some((state, score)) = self.next(cutoff) else { return expanded };
            graph.steps(state, u64::MAX, |next| cutoff - graph.heuristic(next) - score, &mut steps);
            for &(bit, gain) in &steps {
                let (state, score) = (state | 1 << bit, score + gain);
                let entry = OpenEntry { f_value: score + graph.heuristic(state), state };
                let path = BestPath { score, last_step: bit as u8, expanded: false };
                out[shard_of(state)].push((entry, path));
            }
        }
        most
    }

    /// Records each path that is the best so far to its state. One that was expanded out of turn opens again.
    #[inline(never)]
    fn relax(&mut self, paths: &[(OpenEntry, BestPath)]) {
        for &(entry, path) in paths {
            let unreached = BestPath { score: f64::NEG_INFINITY, ..path };
            let known = self.generated.entry(entry.state).or_insert(unreached);
            // Equivalent networks differ by rounding error, which is not worth a second expansion.
            let margin = if known.expanded { ROUNDING * path.score.abs() } else { 0.0 };
            if path.score > known.score + margin {
                *known = path;
                self.open.push(entry);
            }
        }
    }
}

/// Returns whether `best` was proved optimal within `effort`. Only states that may beat it are
/// generated, so empty open lists prove it as it stands.
#[inline(never)]
pub fn solve(
    candidates: &Candidates,
    best: &mut Selection,
    mut effort: f64,
    on_bound: BoundCallback,
    control: &Control,
) -> Result<bool, Halt> {
    let n = candidates.variables();
    if n > MOST_VARIABLES {
        return Err(Halt::Memory);
    }
    let graph = OrderGraph::new(candidates, n.div_ceil(2).min(20), control)?;
    let mut lease = control.memory().lease(0.0)?;
    let mut shards: Vec<Shard> = (0..SHARDS).map(|_| Shard::default()).collect();
    let mut successors: Vec<Successors> = vec![vec![Vec::new(); SHARDS]; SHARDS];
    let start = OpenEntry { f_value: graph.heuristic(0), state: 0 };
    shards[0].relax(&[(start, BestPath { score: 0.0, last_step: 0, expanded: false })]);
    let (mut expansions, mut halfway_gap) = (0, 0.0);
    loop {
        let path_to = |state: u64| shards[shard_of(state)].generated.get(&state);
        if path_to(graph.goal).is_some_and(|path| !path.expanded) {
            let last_step = |state| path_to(state).map_or(0, |path| path.last_step);
            best.improve(graph.reconstruct(candidates, last_step));
        }
        let cutoff = best.score + tolerance(best.score);
        let tops = shards.iter().filter_map(|shard| shard.open.peek());
        let Some(top) = tops.max().filter(|top| top.f_value > cutoff) else { return Ok(true) };
        on_bound(best, top.f_value);
        let states = shards.iter().map(|shard| shard.generated.len().max(shard.open.len()));
        lease.resize(STATE_BYTES * states.sum::<usize>() as f64)?;
        let (work, gap) = (expansions as f64 * EXPANSION_WORK, top.f_value - cutoff);
        if work <= effort / 2.0 {
            halfway_gap = gap;
        } else if work > effort {
            if PROMISING_SHRINKAGE * gap > halfway_gap {
                return Ok(false);
            }
            (effort, halfway_gap) = (2.0 * effort, gap);
        }
        let most = (expansions / ROUND_SHARE / SHARDS).clamp(FEWEST_IN_ROUND, MOST_IN_ROUND);
        let mut senders: Vec<_> = shards.iter_mut().zip(&mut successors).collect();
        let expanded = control
            .map_mut(&mut senders, |_, (shard, out)| Ok(shard.expand(&graph, most, cutoff, out)))?;
        expansions += expanded.iter().sum::<usize>();
        control.map_mut(&mut shards, |index, shard| {
            successors.iter().for_each(|out| shard.relax(&out[index]));
            Ok(())
        })?;
    }
}
