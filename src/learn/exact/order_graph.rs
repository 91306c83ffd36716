//! The order graph (Yuan and Malone, 2013): a state is the set of variables placed so far, a step
//! places one more with its best parents among them, and the best network is the best path.
//!
//! The heuristic is a static pattern database. The variables are partitioned into groups, and
//! acyclicity is enforced only within each group.

use dagsmith_core::control::{Control, Halt, Lease};
use dagsmith_core::score::Candidates;

use super::parent_graph::ParentGraph;
use super::subset_table::SubsetTable;
use crate::Selection;

/// A state is one machine word.
pub const MOST_VARIABLES: usize = 64;

/// Beyond this many families a variable, scanning them costs more than a table of every answer.
const DENSE_FROM_FAMILIES: usize = 500;
const MOST_DENSE_VARIABLES: usize = 24;

/// For each subset of a group, the best score of its variables when all others are placed already.
struct PatternDatabase {
    /// The group's first bit.
    shift: usize,
    scores: Vec<f64>,
}

impl PatternDatabase {
    fn new(
        group: &[ParentGraph],
        shift: usize,
        goal: u64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let fill = |subsets: std::ops::Range<usize>, earlier: &[(usize, &Vec<f64>)]| {
            let mut scores = vec![0.0; subsets.len()];
            for (place, unplaced) in subsets.enumerate().filter(|&(_, unplaced)| unplaced > 0) {
                let placed = goal & !((unplaced as u64) << shift);
                let within = bits(place as u64).map(|bit| (bit, scores[place ^ 1 << bit]));
                let rests = within.chain(earlier.iter().map(|&(bit, block)| (bit, block[place])));
                scores[place] = rests.fold(f64::NEG_INFINITY, |best, (bit, rest)| {
                    best.max(group[bit].best(placed, best - rest) + rest)
                });
            }
            scores
        };
        Ok(Self { shift, scores: SubsetTable::new(group.len(), fill, control)?.blocks.concat() })
    }
}

pub struct OrderGraph {
    /// The variable at each bit. Groups are runs of bits.
    variables: Vec<usize>,
    parent_graphs: Vec<ParentGraph>,
    /// The parents of each variable's best family.
    best_parents: Vec<u64>,
    databases: Vec<PatternDatabase>,
    /// The state with every variable placed.
    pub goal: u64,
    _lease: Lease,
}

impl OrderGraph {
    /// Builds a static pattern database with groups of at most `largest_group` variables.
    pub fn new(
        candidates: &Candidates,
        largest_group: usize,
        control: &Control,
    ) -> Result<Self, Halt> {
        let n = candidates.variables();
        let groups = partition(candidates, largest_group);
        let mut lease = control
            .memory()
            .lease(groups.iter().map(|group| 8.0 * (1u64 << group.len()) as f64).sum())?;
        let variables = groups.concat();
        let mut bit_of = vec![0; n];
        variables.iter().enumerate().for_each(|(bit, &variable)| bit_of[variable] = bit);
        let dense_bytes = 2.0 * n as f64 * libm::pow(2.0, n as f64);
        let dense = candidates.total() > DENSE_FROM_FAMILIES * n
            && n <= MOST_DENSE_VARIABLES
            && control.memory().has_room(2.0 * dense_bytes);
        lease.grow(if dense { dense_bytes } else { 0.0 })?;
        let parent_graphs = control.map(n, |bit| {
            let families = candidates.of(variables[bit]);
            Ok(if dense {
                ParentGraph::dense(families, &bit_of, bit)
            } else {
                ParentGraph::sparse(families, &bit_of)
            })
        })?;
        let goal = u64::MAX >> (64 - n);
        let database = |group: &Vec<usize>| {
            let shift = bit_of[group[0]];
            PatternDatabase::new(&parent_graphs[shift..][..group.len()], shift, goal, control)
        };
        let databases = groups.iter().map(database).collect::<Result<_, Halt>>()?;
        let best_parents_of = |&variable: &usize| {
            candidates.of(variable)[0].parents.iter().map(|parent| 1 << bit_of[parent]).sum::<u64>()
        };
        Ok(Self {
            best_parents: variables.iter().map(best_parents_of).collect(),
            variables,
            parent_graphs,
            databases,
            goal,
            _lease: lease,
        })
    }

    /// An upper bound on what the variables outside `placed` can score. Admissible and consistent.
    #[inline]
    pub fn heuristic(&self, placed: u64) -> f64 {
        self.databases
            .iter()
            .map(|database| {
                database.scores[(!placed >> database.shift) as usize & (database.scores.len() - 1)]
            })
            .sum()
    }

    /// Lists the steps from a state by a bit `among` these, as (bit, score), that score above `floor(next state)`.
    /// A variable whose best candidate's parents are all placed loses nothing by going next, so it
    /// is then the only step (optimal path extension).
    #[inline(never)]
    pub fn steps(
        &self,
        placed: u64,
        among: u64,
        floor: impl Fn(u64) -> f64,
        steps: &mut Vec<(usize, f64)>,
    ) {
        steps.clear();
        let unplaced = self.goal & !placed;
        let forced = bits(unplaced).find(|&bit| self.best_parents[bit] & unplaced == 0);
        for bit in bits(among & forced.map_or(unplaced, |bit| 1 << bit)) {
            let floor = floor(placed | 1 << bit);
            let score = self.parent_graphs[bit].best(placed, floor);
            if score > floor {
                steps.push((bit, score));
            }
        }
    }

    /// The network of the path to the goal, given the last step into each state on it.
    pub fn reconstruct(&self, candidates: &Candidates, last_step: impl Fn(u64) -> u8) -> Selection {
        let (mut order, mut state) = (Vec::new(), self.goal);
        while state != 0 {
            let bit = last_step(state);
            order.push(self.variables[usize::from(bit)]);
            state ^= 1 << bit;
        }
        order.reverse();
        Selection::near_order(candidates, &order)
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// Partitions the variables evenly into as few groups as fit. The heuristic ignores cycles between
/// groups, so the partition keeps together variables that occur in each other's best families.
/// Any partition is admissible; a good one is tighter.
fn partition(candidates: &Candidates, largest: usize) -> Vec<Vec<usize>> {
    let n = candidates.variables();
    let mut weights = vec![vec![0.0; n]; n];
    for (child, list) in candidates.lists().iter().enumerate() {
        let floor = list[list.len() - 1].score;
        for (rank, family) in list.iter().enumerate().take(8) {
            for parent in family.parents.iter() {
                let weight = (family.score - floor)
                    / (family.parents.len() * (rank + 1) * (rank + 1)) as f64;
                weights[child][parent] += weight;
                weights[parent][child] += weight;
            }
        }
    }
    let count = n.div_ceil(largest);
    let mut group_of: Vec<usize> = (0..n).map(|variable| variable % count).collect();
    let mut best = (f64::NEG_INFINITY, group_of.clone());
    let mut random = dagsmith_core::math::Random::new(0, 0);
    for _ in 0..if n > 20 { 32 } else { 1 } {
        let internal = swap_until_stable(&weights, &mut group_of, count);
        if internal > best.0 {
            best = (internal, group_of.clone());
        }
        group_of = random.permutation(n).into_iter().map(|place| place % count).collect();
    }
    (0..count).map(|group| (0..n).filter(|&variable| best.1[variable] == group).collect()).collect()
}

/// Swaps the best pair of variables between groups while that raises the edge weight inside groups,
/// and returns that weight.
fn swap_until_stable(weights: &[Vec<f64>], group_of: &mut [usize], count: usize) -> f64 {
    let n = group_of.len();
    loop {
        let mut weight_to_group = vec![vec![0.0; count]; n];
        (0..n).for_each(|a| (0..n).for_each(|b| weight_to_group[a][group_of[b]] += weights[a][b]));
        let internal: f64 = (0..n).map(|a| weight_to_group[a][group_of[a]]).sum();
        let gain = |&(a, b): &(usize, usize)| {
            weight_to_group[a][group_of[b]] - weight_to_group[a][group_of[a]]
                + weight_to_group[b][group_of[a]]
                - weight_to_group[b][group_of[b]]
                - 2.0 * weights[a][b]
        };
        let pairs = (0..n)
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .filter(|&(a, b)| group_of[a] != group_of[b]);
        match pairs.max_by(|x, y| gain(x).total_cmp(&gain(y))) {
            Some((a, b)) if gain(&(a, b)) > 1e-9 * (1.0 + internal) => group_of.swap(a, b),
            _ => return internal,
        }
    }
}
