//! Student's t distribution.

use std::f64::consts::FRAC_PI_2;

/// P(|T| < √ν tan θ), by the finite series for whole ν (Abramowitz and Stegun, 26.7.3 and 26.7.4).
fn central_probability(angle: f64, degrees: usize) -> f64 {
    let (sine, cosine) = libm::sincos(angle);
    let odd = degrees % 2;
    let (mut term, mut sum) = (if odd == 1 { cosine } else { 1.0 }, 0.0);
    for power in (odd..degrees - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd == 1 { (angle + sine * sum) / FRAC_PI_2 } else { sine * sum }
}

/// The t for which P(|T| < t) is `level`, with at least one degree of freedom.
pub fn student_critical_value(level: f64, degrees: usize) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if central_probability(middle, degrees) < level { &mut low } else { &mut high }) = middle;
    }
    (degrees as f64).sqrt() * libm::tan(low)
}

#[test]
fn critical_values_are_those_of_the_printed_tables() {
    for (degrees, printed) in [(1, 12.706), (2, 4.303), (4, 2.776), (9, 2.262), (120, 1.980)] {
        assert!((student_critical_value(0.95, degrees) - printed).abs() < 5e-4, "{degrees}");
    }
}
