//! Separating matroid inequalities, by local search over which parallel class, if any, each variable
//! is in. It starts from some of the cuts in use, and from a k-cluster inequality on each heavy
//! family with two or more parents.

use dagsmith_core::math::Random;
use foldhash::HashSet;

use super::fractional::FractionalSolution;
use super::inequalities::{Inequality, LEAST_VIOLATION};

/// A class is one bit of a byte.
const MOST_CLASSES: usize = 8;
const HIGHEST_RANK: usize = 3;

/// The first sweep admits variables that lower the violation a little, to escape local optima.
/// The later sweeps keep only those that raise it.
const NOISE_BY_SWEEP: [f64; 3] = [0.05, 0.0, 0.0];

/// The shares of the matroid cuts and of the cluster cuts in use that are starts.
const START_SHARES: [f64; 2] = [0.4, 0.2];

/// A cluster is dealt at random into three to five classes.
pub fn starts<'a>(
    solution: &FractionalSolution,
    in_use: impl Iterator<Item = &'a Inequality>,
    random: &mut Random,
) -> Vec<Inequality> {
    let mut starts = Vec::new();
    for cut in in_use {
        match cut {
            Inequality::Matroid { .. } if random.unit() < START_SHARES[0] => {
                starts.push(cut.clone())
            }
            Inequality::Cluster(members)
                if members.len() > 2 && random.unit() < START_SHARES[1] =>
            {
                let count = 3 + random.below(members.len().min(5) - 2);
                let classes =
                    random.permutation(members.len()).into_iter().map(|own| 1 << (own % count));
                starts.push(Inequality::Matroid {
                    members: members.clone(),
                    classes: classes.collect(),
                    rank: 2,
                });
            }
            _ => {}
        }
    }
    let mut seen = HashSet::default();
    for (child, families) in solution.iter().enumerate() {
        for family in families.iter().take_while(|family| family.weight > 0.1) {
            let (members, rank) =
                (family.parents.toggled(child), family.parents.len().min(HIGHEST_RANK));
            if rank >= 2 && members.len() <= MOST_CLASSES && seen.insert(members.clone()) {
                starts.push(Inequality::Matroid {
                    classes: (0..members.len()).map(|class| 1 << class).collect(),
                    members,
                    rank,
                });
            }
        }
    }
    starts
}

/// Adds violated cuts to `found`, and returns the work done.
pub fn separate<'a>(
    solution: &FractionalSolution,
    starts: impl Iterator<Item = &'a Inequality>,
    random: Random,
    found: &mut Vec<Inequality>,
) -> f64 {
    let mut starts = starts.peekable();
    if starts.peek().is_none() {
        return 0.0;
    }
    let mut search = LocalSearch::new(solution, random);
    found.extend(starts.filter_map(|start| search.improve(start)));
    4.0 * search.steps as f64
}

struct LocalSearch<'a> {
    solution: &'a FractionalSolution<'a>,
    /// For each variable, the (child, place) of the families that have it as a parent.
    uses: Vec<Vec<(usize, usize)>>,
    /// Each variable's class as one bit, or zero.
    classes: Vec<u8>,
    /// The number of members in each class.
    sizes: [usize; MOST_CLASSES],
    rank: u32,
    random: Random,
    steps: usize,
}

impl<'a> LocalSearch<'a> {
    fn new(solution: &'a FractionalSolution<'a>, random: Random) -> Self {
        let mut uses = vec![Vec::new(); solution.len()];
        for (child, families) in solution.iter().enumerate() {
            for (place, family) in families.iter().enumerate() {
                family.parents.iter().for_each(|parent| uses[parent].push((child, place)));
            }
        }
        Self {
            solution,
            uses,
            classes: vec![0; solution.len()],
            sizes: [0; MOST_CLASSES],
            rank: 0,
            random,
            steps: 0,
        }
    }

    /// The most violated cut met on a short local search from `start`.
    fn improve(&mut self, start: &Inequality) -> Option<Inequality> {
        let Inequality::Matroid { members, classes, rank } = start else { return None };
        (0..self.classes.len()).for_each(|variable| self.assign(variable, 0));
        members.iter().zip(classes).for_each(|(member, &class)| self.assign(member, class));
        self.rank = *rank as u32;
        let mut violation = start.violation(self.solution);
        let (mut threshold, mut best) = (violation.max(0.0) + LEAST_VIOLATION, None);
        if violation > LEAST_VIOLATION {
            best = Some(start.clone());
        }
        for noise in NOISE_BY_SWEEP {
            let first = self.random.below(self.classes.len());
            for variable in (first..self.classes.len()).chain(0..first) {
                violation += self.reassign(variable, noise);
            }
            if violation > threshold {
                (threshold, best) = (violation + LEAST_VIOLATION, Some(self.inequality()));
            }
        }
        best
    }

    fn assign(&mut self, variable: usize, class: u8) {
        for (bit, change) in
            [(std::mem::replace(&mut self.classes[variable], class), -1), (class, 1)]
        {
            if bit != 0 {
                let size = &mut self.sizes[bit.trailing_zeros() as usize];
                *size = size.wrapping_add_signed(change);
            }
        }
    }

    /// Moves a variable to its best class or out, favouring membership by up to `noise`.
    /// Returns the change in the cut's violation.
    #[inline(never)]
    fn reassign(&mut self, variable: usize, noise: f64) -> f64 {
        let old = self.classes[variable];
        self.assign(variable, 0);
        let reached = |classes: &[u8], parents: &dagsmith_core::graph::ParentSet| {
            parents.iter().fold(0u8, |all, parent| all | classes[parent])
        };
        // The violation gained by joining any class, and the extra for each class. A new member
        // raises the right-hand side by one.
        let (mut common, mut gains) = (-1.0, [0.0; MOST_CLASSES]);
        let mut credit = |mut bits: u8, weight: f64| {
            while bits != 0 {
                gains[bits.trailing_zeros() as usize] += weight;
                bits &= bits - 1;
            }
        };
        for family in &self.solution[variable] {
            let reached = reached(&self.classes, family.parents);
            if reached.count_ones() >= self.rank {
                common += family.weight
            } else {
                credit(reached, family.weight)
            }
        }
        for &(child, place) in
            self.uses[variable].iter().filter(|&&(child, _)| self.classes[child] != 0)
        {
            let family = &self.solution[child][place];
            let reached = reached(&self.classes, family.parents);
            if reached & self.classes[child] != 0 || reached.count_ones() >= self.rank {
                continue;
            }
            if reached.count_ones() + 1 == self.rank {
                common += family.weight;
                credit(reached, -family.weight);
            } else {
                credit(self.classes[child], family.weight);
            }
        }
        self.steps += 4 + self.solution[variable].len() + self.uses[variable].len();
        if old == 0 && common == -1.0 && gains == [0.0; MOST_CLASSES] {
            return 0.0;
        }
        let value = |class: u8| {
            if class == 0 { 0.0 } else { common + gains[class.trailing_zeros() as usize] }
        };
        // With no more classes than its rank, a matroid cut is just a sum of cluster constraints.
        // With fewer it would not be valid.
        let may_move = self.sizes.iter().filter(|&&size| size > 0).count() > self.rank as usize;
        let mut new = old;
        if may_move {
            let joined = (0..MOST_CLASSES)
                .rev()
                .max_by(|&a, &b| gains[a].total_cmp(&gains[b]))
                .map_or(0, |class| 1 << class);
            let joined = if old != 0 && value(old) >= value(joined) { old } else { joined };
            new = if value(joined) + noise * self.random.unit() > 1e-3 { joined } else { 0 };
        }
        self.assign(variable, new);
        value(new) - value(old)
    }

    /// Classes are numbered as they first occur, so that equal cuts compare equal.
    fn inequality(&self) -> Inequality {
        let members = (0..self.classes.len()).filter(|&variable| self.classes[variable] != 0);
        let mut met = Vec::new();
        let renumber = |member: usize| {
            if !met.contains(&self.classes[member]) {
                met.push(self.classes[member]);
            }
            1 << met.iter().take_while(|&&class| class != self.classes[member]).count()
        };
        Inequality::Matroid {
            classes: members.clone().map(renumber).collect(),
            members: members.collect(),
            rank: self.rank as usize,
        }
    }
}
