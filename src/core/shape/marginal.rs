//! What a number's own distribution says: which logarithm makes it most nearly normal, and which values are outliers.

use crate::dataset::{Distribution, Logarithm, Normalizer};
use crate::math::normal_quantile;

/// Fewer rows have no shape to tell.
const FEWEST_ROWS: usize = 12;
/// The share of the rows at each end, and at least one row, that has no say in the logarithm or the fences.
const TRIMMED: f64 = 0.025;
/// The rest is judged at this many quantiles.
const QUANTILES: usize = 25;
/// A logarithm is tried if it raises their R² against normal scores by the first, plus the second over the rows.
const LEAST_GAIN: (f64, f64) = (0.002, 2.0);
/// A fence lies this many times the width of the untrimmed values beyond them. For a normal that is 5.9 deviations out.
const FENCE: f64 = 1.0;

pub struct Marginal {
    /// Neither has its mean and deviation yet.
    pub plain: Normalizer,
    pub logarithmic: Option<Normalizer>,
}

struct Quantiles {
    /// The distinct values, each with the rows below it and the rows up to it.
    steps: Vec<(f64, f64, f64)>,
    rows: f64,
}

impl Quantiles {
    fn new(numbers: &Distribution) -> Self {
        let mut rows = 0.0;
        let step = |(number, count): (f64, u32)| {
            rows += f64::from(count);
            (number, rows - f64::from(count), rows)
        };
        Self { steps: numbers.iter().map(step).collect(), rows }
    }

    /// The value of the row that has so many before it, and its normal score.
    fn at(&self, before: f64) -> (f64, f64) {
        let place = self.steps.partition_point(|step| step.2 <= before).min(self.steps.len() - 1);
        let (number, below, through) = self.steps[place];
        (number, normal_quantile((below + through) / (2.0 * self.rows)))
    }

    /// The least and the greatest value once a share is cut from each end.
    fn inside(&self, share: f64) -> [f64; 2] {
        let cut = (share * self.rows).floor().max(1.0);
        [self.at(cut).0, self.at(self.rows - 1.0 - cut).0]
    }
}

/// R² of the transformed numbers against their normal scores.
fn straightness(points: &[(f64, f64)], transform: impl Fn(f64) -> f64) -> f64 {
    let [mut x, mut y, mut xx, mut xy, mut yy] = [0.0; 5];
    for (a, b) in points.iter().map(|&(number, score)| (transform(number), score)) {
        [x, y, xx, xy, yy] = [x + a, y + b, xx + a * a, xy + a * b, yy + b * b];
    }
    let n = points.len() as f64;
    (xy - x * y / n) * (xy - x * y / n) / ((xx - x * x / n) * (yy - y * y / n))
}

/// For numbers that run from 0 to 1: the best origin and width, and their gain in straightness. An origin outside them
/// must be outside the `tails` too, or the logarithm would throw those rows far out, where they would steer every fit.
fn best_logarithm(
    points: &[(f64, f64)],
    zero: f64,
    tails: [f64; 2],
    noise: f64,
) -> (f64, f64, f64) {
    let plain = straightness(points, |x| x);
    let tried = |(origin, width): (f64, f64)| {
        (origin, width, straightness(points, |x| libm::asinh((x - origin) / width)) - plain)
    };
    let distances = || std::iter::successors(Some(4.0), |last| Some(last / 1.35)).take(40);
    let middle = points[points.len() / 2].0;
    let origin = |distance: f64| if middle < 0.5 { -distance } else { 1.0 + distance };
    let one_sided = distances().map(|distance| (origin(distance), 1e-3 * distance));
    let one_sided = one_sided.filter(|own| !(tails[0]..=tails[1]).contains(&own.0));
    let two_sided = distances().skip(5).step_by(2).take(9).map(|width| (middle, width));
    let best = one_sided.chain(two_sided).map(tried).max_by(|a, b| a.2.total_cmp(&b.2));
    // The ordinary logarithm is the likeliest to be the true one, so it is taken unless another is clearly better.
    let ordinary = (zero < 0.0).then(|| tried((zero, -1e-3 * zero)));
    let best = best.unwrap_or_default();
    ordinary.filter(|own| own.2 > best.2 - noise / 4.0).unwrap_or(best)
}

impl Marginal {
    pub fn of(numbers: &Distribution) -> Self {
        let (quantiles, plain) = (Quantiles::new(numbers), Normalizer::IDENTITY);
        if numbers.rows() < FEWEST_ROWS || numbers.distinct() < 3 {
            return Self { plain, logarithmic: None };
        }
        let ([low, high], rows) = (quantiles.inside(TRIMMED), quantiles.rows);
        let spread = high - low;
        if !spread.is_normal() {
            return Self { plain, logarithmic: None };
        }
        let cut = (TRIMMED * rows).floor().max(1.0);
        let point = |place: usize| {
            let before = cut + (rows - 1.0 - 2.0 * cut) * place as f64 / (QUANTILES - 1) as f64;
            let (number, score) = quantiles.at(before.round());
            ((number - low) / spread, score)
        };
        let points: Vec<_> = (0..QUANTILES).map(point).collect();
        let noise = LEAST_GAIN.1 / rows;
        // The tails are taken to go on as far again.
        let inner = quantiles.inside(TRIMMED / 5.0);
        let tails = [2.0 * (inner[0] - low) / spread, 1.0 + 2.0 * (inner[1] - high) / spread];
        let (origin, width, gain) = best_logarithm(&points, -low / spread, tails, noise);
        let mut fences = [low - FENCE * spread, high + FENCE * spread];
        if gain <= LEAST_GAIN.0 + noise {
            return Self { plain: Normalizer { fences, ..plain }, logarithmic: None };
        }

        // Near its origin a logarithm is so steep that it would make outliers of its own.
        let origin = low + origin * spread;
        let near_origin = |end: f64| origin + (end - origin) / 4.0;
        let mut ends = plain.fences;
        if origin < low {
            ends[0] = inner[0].max(near_origin(low));
        } else if origin > high {
            ends[1] = inner[1].min(near_origin(high));
        }
        let logarithm = Logarithm { origin, width: width * spread, ends };
        let [from, to] = [low, high].map(|end| logarithm.apply(end));
        fences[0] = fences[0].min(logarithm.undo(from - FENCE * (to - from)));
        fences[1] = fences[1].max(logarithm.undo(to + FENCE * (to - from)));
        let plain = Normalizer { fences, ..plain };
        Self { plain, logarithmic: Some(Normalizer { logarithm: Some(logarithm), ..plain }) }
    }
}
