//! Dynamic programming over subsets (Silander and Myllymäki, 2006), with the order graph's
//! heuristic to skip the states that cannot beat the incumbent.

use std::ops::Range;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::score::Candidates;

use super::order_graph::OrderGraph;
use super::subset_table::SubsetTable;
use crate::{Selection, tolerance};

/// More would not fit a browser's address space.
const MOST_VARIABLES: usize = 28;

/// For each state of a block, the best path to it: its score, and the variable that it placed last.
#[derive(Default)]
struct Paths {
    scores: Vec<f64>,
    last_steps: Vec<u8>,
}

/// On success `best` is optimal.
pub fn solve(candidates: &Candidates, best: &mut Selection, control: &Control) -> Result<(), Halt> {
    let n = candidates.variables();
    if n > MOST_VARIABLES {
        return Err(Halt::Memory);
    }
    let _lease = control.memory().lease(9.0 * (1u64 << n) as f64)?;
    let graph = OrderGraph::new(candidates, n.div_ceil(2), control)?;
    let cutoff = best.score + tolerance(best.score);
    let fill = |states, earlier: &[(usize, &Paths)]| best_paths(&graph, cutoff, states, earlier);
    let table = SubsetTable::new(n, fill, control)?;
    let (paths, goal) = table.find(graph.goal as usize);
    if paths.scores[goal] > cutoff {
        *best = graph.reconstruct(candidates, |state| {
            let (paths, place) = table.find(state as usize);
            paths.last_steps[place]
        });
    }
    Ok(())
}

/// Takes the steps into a block from the `earlier` ones, and then those within it. In that order, which
/// is numerical, every subset comes before its supersets.
#[inline(never)]
fn best_paths(
    graph: &OrderGraph,
    cutoff: f64,
    states: Range<usize>,
    earlier: &[(usize, &Paths)],
) -> Paths {
    let (size, mut steps) = (states.len(), Vec::new());
    let mut paths = Paths { scores: vec![f64::NEG_INFINITY; size], last_steps: vec![0; size] };
    let mut extend = |paths: &mut Paths, state: usize, score: f64, among: usize| {
        let place = |state: usize| state & (size - 1);
        let floor =
            |next| (cutoff - graph.heuristic(next)).max(paths.scores[place(next as usize)]) - score;
        graph.steps(state as u64, among as u64, floor, &mut steps);
        for &(bit, gain) in &steps {
            let next = place(state | 1 << bit);
            (paths.scores[next], paths.last_steps[next]) = (score + gain, bit as u8);
        }
    };
    if states.start == 0 {
        paths.scores[0] = 0.0;
    }
    for &(bit, block) in earlier {
        for (state, &score) in states.clone().zip(&block.scores) {
            if score > f64::NEG_INFINITY {
                extend(&mut paths, state ^ 1 << bit, score, 1 << bit);
            }
        }
    }
    for (place, state) in states.enumerate() {
        let score = paths.scores[place];
        if score > f64::NEG_INFINITY {
            extend(&mut paths, state, score, size - 1);
        }
    }
    paths
}
