//! Special functions, small matrices and seeded random streams, bit-identical on every target. Imports nothing.

mod cholesky;
mod gamma;
mod normal;
mod random;
mod student;
mod wide;

pub use cholesky::{Cholesky, LEAST_PIVOT, Matrix, add_multiple, dot};
pub use gamma::{RisingFactorial, ln_chi_squared_tail, ln_gamma, ln_multinomial_regret};
pub use normal::{LN_TWO_PI, normal_density, normal_quantile};
pub use random::Random;
pub use student::student_critical_value;
pub use wide::Wide;

/// `x ln x`, with its limit 0 at 0.
pub fn x_ln_x(x: f64) -> f64 {
    if x > 0.0 { x * libm::log(x) } else { 0.0 }
}

/// ln Σ eˣ, which neither overflows nor underflows.
pub fn ln_sum_exp(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = values.clone().fold(f64::MIN, f64::max);
    largest
        + libm::log(
            values
                .map(|value| if value == largest { 1.0 } else { libm::exp(value - largest) })
                .sum(),
        )
}

/// The number of ways to choose `k` of `n`, as a float because it is used to size work up front.
pub fn choose(n: usize, k: usize) -> f64 {
    if k > n {
        return 0.0;
    }
    (0..k.min(n - k)).fold(1.0, |ways, i| ways * (n - i) as f64 / (i + 1) as f64)
}

/// How much more a slope gains by chance, after so many others on so many rows, than it does on endless rows.
pub fn small_sample_factor(rows: f64, earlier: usize) -> f64 {
    rows / (rows - earlier as f64 - 2.5).max(0.01)
}

/// For each of `0..length`, its place in `permutation`.
pub fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut places = vec![0; permutation.len()];
    permutation.iter().enumerate().for_each(|(place, &item)| places[item] = place);
    places
}
