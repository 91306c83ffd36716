//! How two graphs over the same variables differ.

use super::{Mark, Pdag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Shared,
    FirstOnly,
    SecondOnly,
    /// Directed in both, in opposite ways.
    Reversed,
    /// Directed in one and undirected in the other.
    Orientation,
}

/// An edge of either graph, drawn as the first has it if it does.
#[derive(Clone, Copy, Debug)]
pub struct EdgeChange {
    pub from: usize,
    pub to: usize,
    pub directed: bool,
    pub change: Change,
}

pub fn differences(first: &Pdag, second: &Pdag) -> Vec<EdgeChange> {
    let in_first = first.edges().map(|(from, to, directed)| {
        let change = match second.mark(from, to) {
            None => Change::FirstOnly,
            mark if mark == first.mark(from, to) => Change::Shared,
            Some(Mark::Forward | Mark::Backward) if directed => Change::Reversed,
            Some(_) => Change::Orientation,
        };
        EdgeChange { from, to, directed, change }
    });
    let in_second_only = second
        .edges()
        .filter(|&(from, to, _)| first.mark(from, to).is_none())
        .map(|(from, to, directed)| EdgeChange { from, to, directed, change: Change::SecondOnly });
    in_first.chain(in_second_only).collect()
}

/// The differences between two networks, each given as its class and as that class further directed by
/// its own rules. An arrow that only one network's rules add is drawn, and is no difference.
pub fn differences_under_rules(
    classes: [&Pdag; 2],
    [first, second]: [&Pdag; 2],
) -> Vec<EdgeChange> {
    let settle = |edge @ EdgeChange { from, to, change, .. }: EdgeChange| {
        if change != Change::Orientation || classes[0].mark(from, to) != classes[1].mark(from, to) {
            return edge;
        }
        let is_forward = edge.directed || second.edges().any(|other| other == (from, to, true));
        let (from, to) = if is_forward { (from, to) } else { (to, from) };
        EdgeChange { from, to, directed: true, change: Change::Shared }
    };
    differences(first, second).into_iter().map(settle).collect()
}

/// Structural Hamming distance: the number of pairs of variables whose marks differ.
pub fn shd(first: &Pdag, second: &Pdag) -> usize {
    differences(first, second).iter().filter(|edge| edge.change != Change::Shared).count()
}

/// SHD over n(n − 1)/4, as in Malone et al. (2015), Eq. 2. It can exceed 1.
pub fn normalized_shd(first: &Pdag, second: &Pdag) -> f64 {
    normalized(shd(first, second), first.variables())
}

/// As [`normalized_shd`], for a distance that is known.
pub fn normalized(shd: usize, variables: usize) -> f64 {
    let n = variables as f64;
    if n < 2.0 { 0.0 } else { shd as f64 / (n * (n - 1.0) / 4.0) }
}
