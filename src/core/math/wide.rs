//! Floats with an exponent of their own, for sums of likelihoods. Unlike logarithms, they add without a call to `exp`,
//! and keep all their digits however small they are.

use std::f64::consts::LN_2;
use std::ops::{AddAssign, Mul};

/// `mantissa` × 2^`exponent`. The mantissa is never normalised, so it must not be a product of many hundreds.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    pub mantissa: f64,
    pub exponent: i64,
}

impl Wide {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: -(1 << 50) };

    pub fn exp(ln: f64) -> Self {
        if ln == f64::NEG_INFINITY {
            return Self::ZERO;
        }
        let exponent = (ln / LN_2).floor();
        Self { mantissa: libm::exp(ln - exponent * LN_2), exponent: exponent as i64 }
    }

    pub fn ln(self) -> f64 {
        libm::log(self.mantissa) + self.exponent as f64 * LN_2
    }

    /// In units of 2^`exponent`.
    #[inline]
    pub fn in_units(self, exponent: i64) -> f64 {
        let biased = (self.exponent - exponent + 1023).clamp(0, 2046);
        self.mantissa * f64::from_bits((biased as u64) << 52)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { mantissa: self.mantissa * other.mantissa, exponent: self.exponent + other.exponent }
    }
}

impl AddAssign for Wide {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        let exponent = self.exponent.max(other.exponent);
        *self = Self { mantissa: self.in_units(exponent) + other.in_units(exponent), exponent };
    }
}
