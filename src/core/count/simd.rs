//! The vector kernels: sixteen one-byte counters side by side, sets of rows as bits, and sums of products.

pub const LANES: usize = 16;

/// One vector of byte counters.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Block(pub [u8; LANES]);

impl Block {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        use core::arch::wasm32::{u8x16_add, v128};
        use core::mem::transmute;
        // SAFETY: both types are sixteen bytes for which every bit pattern is valid.
        *self = unsafe {
            transmute::<v128, Self>(u8x16_add(
                transmute::<Self, v128>(*self),
                transmute::<Self, v128>(*other),
            ))
        };
    }

    /// Native compilers turn this into one vector instruction.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        let (mine, theirs) = (self.0, other.0);
        self.0 = std::array::from_fn(|lane| mine[lane].wrapping_add(theirs[lane]));
    }

    /// Moves the counts into wider counters, before they can overflow.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    pub fn flush_into(&mut self, totals: &mut [u32; LANES]) {
        use core::arch::wasm32::*;
        use core::mem::transmute;
        // SAFETY: each pair of types has one size, and every bit pattern is valid for all of them.
        let (bytes, [a, b, c, d]) = unsafe {
            (
                transmute::<Self, v128>(std::mem::take(self)),
                transmute::<[u32; LANES], [v128; 4]>(*totals),
            )
        };
        let (low, high) = (u16x8_extend_low_u8x16(bytes), u16x8_extend_high_u8x16(bytes));
        let sums = [
            u32x4_add(a, u32x4_extend_low_u16x8(low)),
            u32x4_add(b, u32x4_extend_high_u16x8(low)),
            u32x4_add(c, u32x4_extend_low_u16x8(high)),
            u32x4_add(d, u32x4_extend_high_u16x8(high)),
        ];
        // SAFETY: as above.
        *totals = unsafe { transmute::<[v128; 4], [u32; LANES]>(sums) };
    }

    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    pub fn flush_into(&mut self, totals: &mut [u32; LANES]) {
        let (counts, before) = (std::mem::take(self).0, *totals);
        *totals = std::array::from_fn(|lane| before[lane] + u32::from(counts[lane]));
    }
}

const WORDS: usize = 8;
pub const ROWS_PER_CHUNK: usize = 64 * WORDS;

/// One bit for each of 512 rows.
#[derive(Clone, Copy)]
pub struct RowBits([u64; WORDS]);

impl RowBits {
    /// The rows among up to 512 that have `state`.
    #[inline(never)]
    pub fn where_equal(codes: &[u8], state: u8) -> Self {
        let mut words = [0; WORDS];
        let (whole, rest) = codes.as_chunks::<64>();
        for (word, codes) in words.iter_mut().zip(whole) {
            let quarters = codes.as_chunks::<LANES>().0.iter().rev();
            *word =
                quarters.fold(0, |all, codes| all << LANES | u64::from(equal_lanes(codes, state)));
        }
        for (bit, &code) in rest.iter().enumerate() {
            words[whole.len()] |= u64::from(code == state) << bit;
        }
        Self(words)
    }

    /// The number of rows in both sets. Browsers count a word's bits faster than a vector's.
    pub fn intersection_size(first: &[Self], second: &[Self]) -> u32 {
        let common = |(a, b): (&Self, &Self)| -> u64 {
            (0..WORDS).map(|word| u64::from((a.0[word] & b.0[word]).count_ones())).sum()
        };
        first.iter().zip(second).map(common).sum::<u64>() as u32
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn equal_lanes(codes: &[u8; LANES], state: u8) -> u16 {
    use core::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, v128};
    // SAFETY: both types are sixteen bytes for which every bit pattern is valid.
    u8x16_bitmask(u8x16_eq(
        unsafe { core::mem::transmute::<[u8; LANES], v128>(*codes) },
        u8x16_splat(state),
    ))
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
fn equal_lanes(codes: &[u8; LANES], state: u8) -> u16 {
    codes.iter().enumerate().fold(0, |mask, (lane, &code)| mask | u16::from(code == state) << lane)
}

/// The dot product of each of `own` with each of `others`, whose length is even. Even and odd places
/// are summed apart, which compilers turn into two lanes, and which gives the same bits on every target.
#[inline(always)]
pub fn cross_products<const LENGTH: usize>(
    own: &[[f64; LENGTH]; 4],
    others: &[[f64; LENGTH]; 2],
) -> [[f64; 2]; 4] {
    let mut sums = [[[0.0; 2]; 2]; 4];
    for at in (0..LENGTH / 2).map(|pair| 2 * pair) {
        for (sums, own) in sums.iter_mut().zip(own) {
            for (sum, other) in sums.iter_mut().zip(others) {
                *sum = [sum[0] + own[at] * other[at], sum[1] + own[at + 1] * other[at + 1]];
            }
        }
    }
    sums.map(|sums| sums.map(|[even, odd]| even + odd))
}
