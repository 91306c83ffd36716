//! The standard normal distribution.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

pub const LN_TWO_PI: f64 = 1.837_877_066_409_345_5;

pub fn normal_density(z: f64) -> f64 {
    libm::exp(-z * z / 2.0) / TAU.sqrt()
}

/// The z below which lies a share `p`, strictly between 0 and 1. Starts from the approximation in
/// Abramowitz and Stegun, 26.2.22, and refines it by Halley's method. The `special` crate's inverse
/// takes 2p − 1, which loses the far tails.
pub fn normal_quantile(p: f64) -> f64 {
    let tail = p.min(1.0 - p);
    let t = (-2.0 * libm::log(tail)).sqrt();
    let mut z = (2.30753 + 0.27061 * t) / (1.0 + t * (0.99229 + 0.04481 * t)) - t;
    for _ in 0..2 {
        let step = (libm::erfc(-z * FRAC_1_SQRT_2) / 2.0 - tail) / normal_density(z);
        z -= step / (1.0 + z * step / 2.0);
    }
    if p < 0.5 { z } else { -z }
}

#[test]
fn quantiles_are_those_of_the_printed_tables() {
    for (p, printed) in [(0.5, 0.0), (0.975, 1.959_963_984_540), (1e-9, -5.997_807_015_008)] {
        assert!((normal_quantile(p) - printed).abs() < 1e-11, "{p}");
    }
}
