//! Student's t distribution.

use special::Beta;

/// The t for which P(|T| < t) is `level`, with at least one degree of freedom.
pub fn student_critical_value(level: f64, degrees: usize) -> f64 {
    let (degrees, half) = (degrees as f64, degrees as f64 / 2.0);
    // T² / (ν + T²) has the beta distribution with 1/2 and ν/2.
    let share = level.inv_inc_beta(0.5, half, 0.5f64.ln_beta(half));
    (degrees * share / (1.0 - share)).sqrt()
}

#[test]
fn critical_values_are_those_of_the_printed_tables() {
    for (degrees, printed) in [(1, 12.706), (2, 4.303), (4, 2.776), (9, 2.262), (120, 1.980)] {
        assert!((student_critical_value(0.95, degrees) - printed).abs() < 5e-4, "{degrees}");
    }
}
