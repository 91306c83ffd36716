//! An effect with its interval, from its two means in each completed table.

use dagsmith_core::math::student_critical_value;
use dagsmith_model::Means;

use super::statistics::CONFIDENCE;

/// Fewer draws of the gaps do not tell how much those are in doubt.
pub const FEWEST_DRAWS: usize = 5;
/// How far an interval's end moves, in standard errors: (2 z² + 1) / 6.
const PER_SKEWNESS: f64 = 1.45;
/// More degrees of freedom change no interval.
const MOST_DEGREES: f64 = 2000.0;

#[derive(Clone, Copy)]
pub struct Bounded {
    pub estimate: f64,
    pub interval: Option<[f64; 2]>,
}

impl Bounded {
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self {
            estimate: change(self.estimate),
            interval: self.interval.map(|ends| ends.map(change)),
        }
    }

    /// The estimate, and the interval's end that is nearer to 0, or 0 if it holds that.
    fn distances_from_zero(self) -> (f64, Option<f64>) {
        (self.estimate.abs(), self.interval.map(|[low, high]| low.max(-high).max(0.0)))
    }
}

pub struct Pooled(pub Means);

impl Pooled {
    /// By Rubin's rules, with the degrees of freedom of Barnard and Rubin (1999). There is at least one draw.
    pub fn new(draws: &[Means]) -> Self {
        let count = draws.len() as f64;
        let mean = |of: &dyn Fn(&Means) -> f64| draws.iter().map(of).sum::<f64>() / count;
        let values = [0, 1].map(|side| mean(&|own| own.values[side]));
        let between = |a: usize, b: usize| {
            let spread = mean(&|own| (own.values[a] - values[a]) * (own.values[b] - values[b]));
            if draws.len() > 1 { spread * (count + 1.0) / (count - 1.0) } else { 0.0 }
        };
        let mut this = Self(Means {
            values,
            variances: [0, 1].map(|side| mean(&|own| own.variances[side]) + between(side, side)),
            covariance: mean(&|own| own.covariance) + between(0, 1),
            skewness: mean(&|own| own.skewness),
            degrees: mean(&|own| own.degrees),
            sizes: [0, 1].map(|side| mean(&|own| own.sizes[side])),
            noise: mean(&|own| own.noise),
        });
        let lost = (between(0, 0) + between(1, 1) - 2.0 * between(0, 1)) / this.variance();
        if lost > 0.0 {
            this.0.degrees =
                1.0 / (lost * lost / (count - 1.0) + 1.0 / (this.0.degrees * (1.0 - lost)));
        }
        this
    }

    fn variance(&self) -> f64 {
        (self.0.variances[0] + self.0.variances[1] - 2.0 * self.0.covariance).max(0.0)
    }

    fn critical_value(&self) -> f64 {
        student_critical_value(
            CONFIDENCE,
            (self.0.degrees.min(MOST_DEGREES).round() as usize).max(2),
        )
    }

    /// Student's interval, made longer on the side to which the estimate is skewed (Johnson, 1978). It has none if the rows
    /// leave no doubt but for rounding.
    pub fn difference(&self) -> Bounded {
        let (Means { values: [from, to], skewness, .. }, t) = (self.0, self.critical_value());
        let (estimate, error) = (to - from, self.variance().sqrt());
        let by_chance = 0.3 / self.0.degrees.max(1.0).sqrt();
        let reach =
            |sign: f64| sign * error * (t + (sign * skewness - by_chance).max(0.0) * PER_SKEWNESS);
        let has_noise = error > 1e-9 * from.abs().max(to.abs());
        Bounded {
            estimate,
            interval: has_noise.then(|| [-1.0, 1.0].map(|sign| estimate + reach(sign))),
        }
    }

    /// The share of what is left of both the cause and the outcome that a confounder would have to explain, to bring the
    /// estimate to 0, and to bring its interval there (Cinelli and Hazlett, 2020).
    pub fn robustness(&self, difference: Bounded) -> (f64, Option<f64>) {
        let share = |distance: f64| {
            let ratio = self.0.noise / distance.max(f64::MIN_POSITIVE);
            2.0 / (1.0 + (1.0 + 4.0 * ratio * ratio).sqrt())
        };
        let (estimate, limit) = difference.distances_from_zero();
        (share(estimate), limit.map(share))
    }

    /// Wilson's limits of a mean that is a probability. Where there is hardly a case, its variance says too little, and the
    /// rows themselves count.
    fn wilson_limits(&self, side: usize) -> [f64; 2] {
        let (p, rows, t) =
            (self.0.values[side].clamp(0.0, 1.0), self.0.sizes[side], self.critical_value());
        let size = (p * (1.0 - p) + 0.5 / rows) / (self.0.variances[side] + 0.5 / (rows * rows));
        let reach = t * (size * p * (1.0 - p) + t * t / 4.0).sqrt();
        [-reach, reach]
            .map(|reach| ((size * p + t * t / 2.0 + reach) / (size + t * t)).clamp(0.0, 1.0))
    }

    /// Of two probabilities on a `scale`, from the limits of each (Zou and Donner, 2008). `None` if the scale cannot hold them.
    pub fn difference_on(&self, scale: fn(f64) -> f64) -> Option<Bounded> {
        let Means { values, variances, covariance, .. } = self.0;
        let centres = values.map(|own| scale(own.clamp(0.0, 1.0)));
        let [from, to] = [0, 1]
            .map(|side| self.wilson_limits(side).map(|end| (scale(end) - centres[side]).abs()));
        let correlation = covariance / (variances[0] * variances[1]).sqrt().max(f64::MIN_POSITIVE);
        let reach = |a: f64, b: f64| (a * a + b * b - 2.0 * correlation * a * b).max(0.0).sqrt();
        let estimate = centres[1] - centres[0];
        let interval = [estimate - reach(to[0], from[1]), estimate + reach(to[1], from[0])];
        interval
            .iter()
            .all(|end| end.is_finite())
            .then_some(Bounded { estimate, interval: Some(interval) })
    }
}

/// The risk ratio that a confounder would need with both the cause and the outcome, to bring a risk ratio to 1, and to bring
/// its interval there (VanderWeele and Ding, 2017).
pub fn e_values(ln_ratio: Bounded) -> (f64, Option<f64>) {
    let needed = |distance: f64| {
        let ratio = libm::exp(distance);
        ratio + (ratio * (ratio - 1.0)).sqrt()
    };
    let (estimate, limit) = ln_ratio.distances_from_zero();
    (needed(estimate), limit.map(needed))
}
