//! From a number in the table to the standard units in which it is regressed, and back.

/// An inverse hyperbolic sine. With its origin below the numbers it is their logarithm, with it above them the
/// logarithm's mirror image, and with it among them it draws in both tails. Past its `ends` it goes on straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logarithm {
    pub origin: f64,
    pub width: f64,
    pub ends: [f64; 2],
}

impl Logarithm {
    fn within(&self, number: f64) -> f64 {
        number.max(self.ends[0]).min(self.ends[1])
    }

    pub fn slope(&self, number: f64) -> f64 {
        1.0 / libm::hypot(self.width, self.within(number) - self.origin)
    }

    pub fn apply(&self, number: f64) -> f64 {
        let within = self.within(number);
        let beyond = if within == number { 0.0 } else { (number - within) * self.slope(within) };
        libm::asinh((within - self.origin) / self.width) + beyond
    }

    pub fn undo(&self, value: f64) -> f64 {
        let number = self.origin + self.width * libm::sinh(value);
        match self.within(number) {
            within if within == number => number,
            end => end + (value - self.apply(end)) / self.slope(end),
        }
    }
}

/// A category's changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normalizer {
    pub logarithm: Option<Logarithm>,
    /// After the logarithm, and without the outliers.
    pub mean: f64,
    pub deviation: f64,
    /// A number outside these is an outlier.
    pub fences: [f64; 2],
}

impl Normalizer {
    pub const IDENTITY: Self = Self {
        logarithm: None,
        mean: 0.0,
        deviation: 1.0,
        fences: [f64::NEG_INFINITY, f64::INFINITY],
    };

    /// With the mean and deviation of some weighted numbers.
    pub fn standardizing(self, numbers: impl Iterator<Item = (f64, u32)>) -> Self {
        let kept = numbers.filter(|&(number, _)| !self.is_outlier(number));
        let mut values = Vec::from_iter(kept.map(|(x, rows)| (self.unscaled(x), f64::from(rows))));
        let total: f64 = values.iter().map(|(_, rows)| rows).sum();
        values.iter_mut().for_each(|(_, rows)| *rows /= total);
        let first = values.first().map_or(0.0, |&(first, _)| first);
        let mean = first + values.iter().map(|(x, share)| (x - first) * share).sum::<f64>();
        // Squares of the numbers themselves could overflow.
        let scale = values.iter().map(|(x, share)| (x - mean).abs() * share).sum::<f64>();
        let square = |(x, share): &(f64, f64)| ((x - mean) / scale) * ((x - mean) / scale) * share;
        let deviation =
            scale.is_normal().then(|| scale * values.iter().map(square).sum::<f64>().sqrt());
        Self { mean, deviation: deviation.unwrap_or(1.0), ..self }
    }

    #[inline]
    fn unscaled(&self, number: f64) -> f64 {
        self.logarithm.map_or(number, |logarithm| logarithm.apply(number))
    }

    #[inline]
    pub fn standard(&self, number: f64) -> f64 {
        (self.unscaled(number) - self.mean) / self.deviation
    }

    pub fn original(&self, standard: f64) -> f64 {
        let value = self.mean + self.deviation * standard;
        self.logarithm.map_or(value, |logarithm| logarithm.undo(value))
    }

    /// How many of the table's units make a standard one, near a number.
    pub fn unit_at(&self, number: f64) -> f64 {
        self.deviation / self.logarithm.map_or(1.0, |logarithm| logarithm.slope(number))
    }

    #[inline]
    pub fn is_outlier(&self, number: f64) -> bool {
        number < self.fences[0] || number > self.fences[1]
    }
}
