//! Sums of products in vectors of a fixed width, which give the same bits on every target.

use wide::{f32x4, f64x2};

/// Single precision would lose digits in longer runs.
const RUN: usize = 512;

/// Over the length of the shorter.
#[inline(never)]
pub fn sum_of_products(a: &[f32], b: &[f32]) -> f64 {
    let mut total = 0.0;
    for (a, b) in a.chunks(RUN).zip(b.chunks(RUN)) {
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
        let mut sums = [f32x4::ZERO; 4];
        for (a, b) in a.iter().zip(b) {
            let (a, b) = (a.as_chunks::<4>().0, b.as_chunks::<4>().0);
            let part = |at: usize| sums[at] + f32x4::from_array(a[at]) * f32x4::from_array(b[at]);
            sums = [part(0), part(1), part(2), part(3)];
        }
        let [w, x, y, z] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
        total +=
            f64::from(a_rest.iter().zip(b_rest).fold((w + x) + (y + z), |sum, (a, b)| sum + a * b));
    }
    total
}

/// The same in double precision.
#[inline(never)]
pub fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [f64x2::ZERO; 4];
    for (a, b) in a.iter().zip(b) {
        let (a, b) = (a.as_chunks::<2>().0, b.as_chunks::<2>().0);
        let part = |at: usize| sums[at] + f64x2::from_array(a[at]) * f64x2::from_array(b[at]);
        sums = [part(0), part(1), part(2), part(3)];
    }
    let [x, y] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    a_rest.iter().zip(b_rest).fold(x + y, |sum, (a, b)| sum + a * b)
}
