//! How thoroughly a node is worked on. Most problems close at once, and are slowed by any more than the least. The others
//! gain far more from a tight bound than from more nodes. So the effort grows with the work that the tree has done.

/// After this much work the effort is at its most.
const FULL_AFTER: f64 = 4e8;

#[derive(Clone, Copy)]
pub struct Effort {
    /// Passes over the multipliers before a round's cuts are found, and again after.
    pub sweeps: usize,
    /// The most cuts that a round adds, for each variable.
    pub cuts: f64,
    /// The work of exact separation, for each starting variable.
    pub exact_separation: f64,
}

impl Effort {
    pub fn after(work: f64, is_root: bool) -> Self {
        let share = (work / FULL_AFTER).min(1.0);
        let sweeps = 12.0 + share * if is_root { 28.0 } else { 12.0 };
        Self {
            sweeps: sweeps as usize,
            cuts: sweeps / 10.0,
            exact_separation: if share < 0.1 { 0.0 } else { 5e4 * share },
        }
    }
}
