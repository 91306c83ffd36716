//! One word in answer to each question that a study is run for. `docs/methods.md` states the rules.

/// A fall in loss of less than this share of it is slight.
pub const SLIGHT_GAIN: f64 = 0.01;

/// Does the best network depend on the prior?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PriorInfluence {
    No,
    /// The networks differ, but that may come from searches that proved nothing.
    Perhaps,
    Yes,
}

impl PriorInfluence {
    /// From the equivalence class at each prior, with whether it was proved best. One is too few.
    pub fn of(points: &[(usize, bool)]) -> Option<Self> {
        let differ = |only_proved: bool| {
            let mut counted = points.iter().filter(|&&(_, proved)| proved || !only_proved);
            counted.next().is_some_and(|first| counted.any(|other| other.0 != first.0))
        };
        (points.len() > 1).then(|| match (differ(true), differ(false)) {
            (true, _) => Self::Yes,
            (false, true) => Self::Perhaps,
            (false, false) => Self::No,
        })
    }
}

/// How little the prior matters on some number of rows.
#[derive(Clone, Copy)]
pub struct Steadiness {
    /// The grid's values that lie in the robustness interval.
    pub values_held: usize,
    /// The most arcs at any value, minus the fewest.
    pub arc_spread: usize,
}

/// What do more rows do to the prior's influence?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoreRows {
    NoneToRemove,
    Removes,
    Weakens,
    /// One measure is better, and the other worse.
    Mixed,
    NoBetter,
}

impl MoreRows {
    /// Sets the most rows against the fewest. `sizes` rise, and each was swept on all `grid` values.
    pub fn of(sizes: &[Steadiness], grid: usize) -> Option<Self> {
        let [few, .., many] = sizes else { return None };
        let gains = [many.values_held.cmp(&few.values_held), few.arc_spread.cmp(&many.arc_spread)];
        Some(if sizes.iter().all(|size| size.values_held == grid) {
            Self::NoneToRemove
        } else if many.values_held == grid {
            Self::Removes
        } else if gains.iter().all(|gain| gain.is_le()) {
            Self::NoBetter
        } else if gains.iter().all(|gain| gain.is_ge()) {
            Self::Weakens
        } else {
            Self::Mixed
        })
    }
}

/// Did the last step of a learning curve lower the loss?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoreData {
    Helps,
    HelpsSlightly,
    Unclear,
}

impl MoreData {
    /// `fell` is whether the paired test found the loss lower.
    pub fn of(loss_before: f64, loss_after: f64, fell: bool) -> Self {
        match (fell, loss_before - loss_after < SLIGHT_GAIN * loss_before.abs()) {
            (false, _) => Self::Unclear,
            (true, true) => Self::HelpsSlightly,
            (true, false) => Self::Helps,
        }
    }
}
