//! The gamma function and its relatives, as natural logarithms.

const HALF_LN_TWO_PI: f64 = 0.918_938_533_204_672_8;

/// From here up, three terms of Stirling's series are exact to the last bit.
const STIRLING_FROM: f64 = 100.0;

fn stirling_correction(x: f64) -> f64 {
    let inverse = 1.0 / x;
    let square = inverse * inverse;
    inverse * (1.0 / 12.0 - square * (1.0 / 360.0 - square / 1260.0))
}

/// ln Γ(x) for x > 0.
pub fn ln_gamma(x: f64) -> f64 {
    if x < STIRLING_FROM {
        libm::lgamma(x)
    } else {
        (x - 0.5) * libm::log(x) - x + HALF_LN_TWO_PI + stirling_correction(x)
    }
}

/// Γ(a + n) / Γ(a) for one `a` and many `n`.
pub struct RisingFactorial {
    a: f64,
    ln_gamma_a: f64,
}

impl RisingFactorial {
    pub fn new(a: f64) -> Self {
        Self { a, ln_gamma_a: ln_gamma(a) }
    }

    pub fn ln(&self, n: f64) -> f64 {
        let a = self.a;
        if a < STIRLING_FROM {
            return ln_gamma(a + n) - self.ln_gamma_a;
        }
        // Subtracting the two series term by term avoids the cancellation that a huge `a` causes.
        (a - 0.5) * libm::log1p(n / a) + n * (libm::log(a + n) - 1.0) + stirling_correction(a + n)
            - stirling_correction(a)
    }
}

/// ln P(X ≥ statistic) for a chi-squared X. The logarithm keeps apart p-values that underflow.
pub fn ln_chi_squared_tail(statistic: f64, degrees_of_freedom: f64) -> f64 {
    if statistic <= 0.0 || degrees_of_freedom <= 0.0 {
        return 0.0;
    }
    let (a, x) = (degrees_of_freedom / 2.0, statistic / 2.0);
    let ln_front = a * libm::log(x) - x - ln_gamma(a);
    if x < a + 1.0 {
        libm::log1p(-libm::exp(ln_front) * lower_gamma_series(a, x))
    } else {
        ln_front + libm::log(upper_gamma_fraction(a, x))
    }
}

fn lower_gamma_series(a: f64, x: f64) -> f64 {
    let (mut term, mut sum, mut denominator) = (1.0 / a, 1.0 / a, a);
    while term > sum * 1e-16 {
        denominator += 1.0;
        term *= x / denominator;
        sum += term;
    }
    sum
}

/// Legendre's continued fraction, evaluated by Lentz's method.
fn upper_gamma_fraction(a: f64, x: f64) -> f64 {
    let mut b = x + 1.0 - a;
    let (mut c, mut d) = (f64::MAX, 1.0 / b);
    let mut fraction = d;
    for step in (1..100_000).map(f64::from) {
        let numerator = step * (a - step);
        b += 2.0;
        d = 1.0 / (b + numerator * d);
        c = b + numerator / c;
        fraction *= c * d;
        if (c * d - 1.0).abs() < 1e-15 {
            break;
        }
    }
    fraction
}

/// The log normaliser of the multinomial NML distribution, by the finite sum of Mononen and
/// Myllymäki (2008). It takes about √rows steps for few categories and never more than `rows`.
pub fn ln_multinomial_regret(categories: f64, rows: u32) -> f64 {
    let n = f64::from(rows);
    let (mut term, mut sum, mut ln_scale) = (1.0, 1.0, 0.0);
    for k in (1..=rows).map(f64::from) {
        term *= (n - k + 1.0) / n * ((categories - 2.0 + k) / k);
        sum += term;
        if term < sum * 1e-18 {
            break;
        }
        if sum > 1e20 {
            ln_scale += libm::log(sum);
            term /= sum;
            sum = 1.0;
        }
    }
    ln_scale + libm::log(sum)
}
