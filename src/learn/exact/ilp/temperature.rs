//! The temperature of the smoothed dual. A high one moves the multipliers far but leaves the bound
//! loose, so it is lowered as progress slows. The factors were chosen by the benchmark, and affect
//! only speed.

/// In nats. Below this the LP is the better tool.
const LOWEST: f64 = 0.01;

/// A bound that swings up and down never looks slow, so this many rounds without a new low are a stall too.
const MOST_IDLE_ROUNDS: usize = 40;

/// From about this much work on, the root is judged by its pace.
const LONG_ROOT: f64 = 1e8;

/// A node's state in the descent on the smoothed dual.
#[derive(Clone)]
pub struct Schedule {
    pub temperature: f64,
    /// The lowest temperature for this node.
    floor: f64,
    /// Consecutive rounds that were near the target temperature and gained little.
    stalls: usize,
    /// How far the bound is above its lowest, and the rounds since it was there.
    above_lowest: f64,
    idle_rounds: usize,
    /// Matroid cuts pay only once cluster cuts have become scarce.
    pub with_matroid_cuts: bool,
    /// Of the root: the work and the gap when its pace was last judged, and whether it was gaining then.
    checkpoint: (f64, f64),
    is_gaining: bool,
}

impl Schedule {
    pub fn at_root(gap_per_variable: f64) -> Self {
        Self {
            temperature: (0.3 * gap_per_variable).max(LOWEST),
            floor: LOWEST,
            stalls: 0,
            above_lowest: 0.0,
            idle_rounds: 0,
            with_matroid_cuts: false,
            checkpoint: (LONG_ROOT, f64::INFINITY),
            is_gaining: false,
        }
    }

    /// Multipliers move in proportion to the temperature, so a child starts above where its parent
    /// ended and never goes far below: a temperature that shrank with the gap would never close it.
    pub fn for_child(&self) -> Self {
        Self {
            temperature: 1.5 * self.temperature,
            floor: (0.5 * self.temperature).max(LOWEST),
            stalls: 0,
            above_lowest: 0.0,
            idle_rounds: 0,
            with_matroid_cuts: true,
            is_gaining: false,
            ..*self
        }
    }

    pub fn has_stalled(&self, is_root: bool) -> bool {
        let is_slow = self.stalls >= if is_root { 3 } else { 1 };
        !self.is_gaining && (is_slow || self.idle_rounds >= MOST_IDLE_ROUNDS)
    }

    /// A root that has taken much work goes on for as long as a third more work still narrows its gap by 5%.
    pub fn note_pace(&mut self, work: f64, gap: f64) {
        if work > 1.33 * self.checkpoint.0 {
            self.is_gaining = gap < 0.95 * self.checkpoint.1;
            self.checkpoint = (work, gap);
        }
    }

    /// After a round that lowered the bound by `decrease`, leaving `gap`.
    pub fn update(&mut self, decrease: f64, gap: f64, entropy: f64, is_root: bool) {
        self.idle_rounds = if decrease > self.above_lowest { 0 } else { self.idle_rounds + 1 };
        self.above_lowest = (self.above_lowest - decrease).max(0.0);
        // At this temperature smoothing accounts for about half the gap.
        let target = (0.5 * gap / entropy.max(1.0)).max(self.floor);
        let slight = decrease < gap * if is_root { 0.01 } else { 0.05 };
        let slow = decrease < self.temperature * if slight { 1.5 } else { 0.3 };
        self.stalls = if slow && self.temperature <= 1.2 * target { self.stalls + 1 } else { 0 };
        self.with_matroid_cuts |= slight;
        let much_too_high = is_root && self.temperature > 2.0 * target && decrease < 0.3 * gap;
        if slow || decrease < 2.0 * self.temperature || much_too_high {
            self.temperature = target.clamp(0.7 * self.temperature, self.temperature);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_that_swings_stalls_and_one_that_falls_does_not() {
        let stalls = |decreases: [f64; 2]| {
            let mut schedule = Schedule::at_root(1.0);
            decreases.iter().cycle().take(200).any(|&decrease| {
                schedule.update(decrease, 100.0, 10.0, true);
                schedule.has_stalled(true)
            })
        };
        assert!(stalls([5.0, -5.0]));
        assert!(!stalls([5.0, -4.0]));
    }
}
