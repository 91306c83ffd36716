//! A number's curves: its square, and then cosines of ever shorter waves (Eubank and Speckman, 1990).

use std::f64::consts::PI;

use crate::dataset::{Basis, Distribution, Normalizer, interpolated};
use crate::math::{add_multiple, dot};

/// A curve is given at this many points.
const POINTS: usize = 65;
/// The waves are spaced half by the number's value and half by its rank, which is read off this many quantiles.
const QUANTILES: usize = 8;
const MOST_CURVES: usize = 12;
/// A curve is left out if the earlier ones leave less than this share of it, as they do for a number with few values.
const LEAST_NEW: f64 = 1e-3;

/// More rows can tell finer curves.
pub fn curves_for(rows: usize) -> usize {
    ((0.6 * libm::cbrt(rows as f64)).round() as usize).clamp(2, MOST_CURVES)
}

/// What is left of a confounder's curve must shrink faster than an estimate's error does, so there are more of these.
pub fn fine_curves_for(rows: usize) -> usize {
    (rows.isqrt() / 2).clamp(2, 2 * MOST_CURVES)
}

/// The share of the rows below each of `places`, smoothed.
fn ranks(values: &[(f64, f64)], places: &[f64]) -> Vec<f64> {
    let (mut marks, mut below) = (Vec::<(f64, f64)>::new(), 0.0);
    for (index, &(value, share)) in values.iter().enumerate() {
        let passes =
            ((below + share) * QUANTILES as f64) as usize > (below * QUANTILES as f64) as usize;
        marks.extend(
            (index == 0 || passes || index + 1 == values.len())
                .then_some((value, below + share / 2.0)),
        );
        below += share;
    }
    let (first, last) = (marks[0].1, marks[marks.len() - 1].1);
    let rank = |&place: &f64| {
        let above = marks.partition_point(|mark| mark.0 < place).clamp(1, marks.len() - 1);
        let ((from, low), (to, high)) = (marks[above - 1], marks[above]);
        (low + (place - from) / (to - from) * (high - low) - first) / (last - first)
    };
    places.iter().map(rank).collect()
}

/// The mean product of two curves over the rows.
struct InnerProduct {
    /// Of the points' own hat functions: each with itself, and with the next.
    own: Vec<f64>,
    next: Vec<f64>,
}

impl InnerProduct {
    fn new(values: &[(f64, f64)], ends: [f64; 2]) -> Self {
        let numbered: Vec<f64> = (0..POINTS).map(|point| point as f64).collect();
        let (mut own, mut next) = (vec![0.0; POINTS], vec![0.0; POINTS]);
        for &(value, share) in values {
            let place = interpolated(&numbered, ends, value);
            let below = (place as usize).min(POINTS - 2);
            let upper = place - below as f64;
            own[below] += share * (1.0 - upper) * (1.0 - upper);
            own[below + 1] += share * upper * upper;
            next[below] += share * upper * (1.0 - upper);
        }
        Self { own, next }
    }

    fn of(&self, a: &[f64], b: &[f64]) -> f64 {
        let across = |at: usize| self.next[at] * (a[at] * b[at + 1] + a[at + 1] * b[at]);
        let squares: Vec<f64> = a.iter().zip(b).map(|(a, b)| a * b).collect();
        dot(&self.own, &squares) + (0..POINTS - 1).map(across).sum::<f64>()
    }

    /// With variance 1, and no part along any of `earlier`, which are orthonormal. `None` if little is left.
    fn orthonormal(
        &self,
        mut curve: Vec<f64>,
        earlier: &[Vec<f64>],
        least: f64,
    ) -> Option<Vec<f64>> {
        let before = self.of(&curve, &curve);
        for other in earlier {
            let along = self.of(&curve, other);
            add_multiple(&mut curve, -along, other);
        }
        let left = self.of(&curve, &curve);
        (left > least * before).then(|| curve.iter().map(|value| value / left.sqrt()).collect())
    }
}

/// `numbers` are in the table's units. The curves are uncorrelated with the number and with each other, except that one
/// whose logarithm is taken also has itself as a last curve, for what is straight in the table's units.
pub fn curves(numbers: &Distribution, normalizer: &Normalizer, count: fn(usize) -> usize) -> Basis {
    let kept = || numbers.iter().filter(|&(number, _)| !normalizer.is_outlier(number));
    let rows: f64 = kept().map(|(_, count)| f64::from(count)).sum();
    let standard = |(number, count)| (normalizer.standard(number), f64::from(count) / rows);
    let mut values: Vec<(f64, f64)> = kept().map(standard).collect();
    values.dedup_by(|later, earlier| later.0 <= earlier.0);
    let [(low, _), _, .., (high, _)] = values[..] else {
        return Basis::Curves { ends: [0.0, 1.0], curves: Vec::new() };
    };
    let shares: Vec<f64> = (0..POINTS).map(|point| point as f64 / (POINTS - 1) as f64).collect();
    let places: Vec<f64> = shares.iter().map(|share| low + share * (high - low)).collect();
    let (product, ranks) = (InnerProduct::new(&values, [low, high]), ranks(&values, &places));
    let wave = |halves: usize| -> Vec<f64> {
        let at = |(share, rank): (&f64, &f64)| libm::cos(halves as f64 * PI * (share + rank) / 2.0);
        shares.iter().zip(&ranks).map(at).collect()
    };
    let power = |power: i32| {
        places.iter().map(|place| (0..power).fold(1.0, |all, _| all * place)).collect()
    };
    let mut curves: Vec<Vec<f64>> = Vec::new();
    for curve in (0..3).map(power).chain((1..count(rows as usize)).map(wave)) {
        curves.extend(product.orthonormal(
            curve,
            &curves,
            if curves.len() < 2 { 0.0 } else { LEAST_NEW },
        ));
    }
    if normalizer.logarithm.is_some() && curves.len() > 2 {
        let (middle, unit) =
            (normalizer.original(0.0), normalizer.unit_at(normalizer.original(0.0)));
        let own = places.iter().map(|&place| (normalizer.original(place) - middle) / unit);
        curves.extend(product.orthonormal(own.collect(), &curves[..2], LEAST_NEW));
    }
    Basis::Curves { ends: [low, high], curves: curves.into_iter().skip(2).collect() }
}
