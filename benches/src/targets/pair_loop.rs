//! The fastest that pairs can be tested one by one: an AVX2 loop over points that stay in the first-level cache.
//!
//! It does the library's arithmetic, which fuses no multiply with an add. It has no index to walk and no masks to test.

#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

use std::hint::black_box;

use fastrand::Rng;
use rayon::prelude::*;

/// Their coordinates take 12 kB.
const POINTS: usize = 1024;
const CENTRES: usize = 256;
const RADIUS: f32 = 0.5;

/// For each thread: enough to hide its waking.
const PASSES: u64 = 128;

/// Points and centres in the unit cube.
pub(super) struct PairLoop {
    points: Box<Points>,
    centres: Vec<[f32; 3]>,
    count: Count,
}

type Count = unsafe fn(&Points, &[[f32; 3]]) -> u32;

/// Each axis on its own, and aligned so that no load spans two cache lines.
#[repr(align(32))]
struct Points([[f32; POINTS]; 3]);

impl PairLoop {
    /// The pairs that one [`run`](Self::run) tests, for each thread.
    pub const PAIRS: u64 = PASSES * (POINTS * CENTRES) as u64;

    /// Nothing, without AVX2.
    pub fn new() -> Option<Self> {
        let count = avx2_count()?;
        let mut rng = Rng::with_seed(1);
        let points = Box::new(Points([[(); POINTS]; 3].map(|axis| axis.map(|()| rng.f32()))));
        let centres = (0..CENTRES).map(|_| [rng.f32(), rng.f32(), rng.f32()]).collect();
        Some(Self { points, centres, count })
    }

    /// Counts the pairs that are within the radius. The current pool's threads share the passes, so that one which is
    /// held up does not hold up the rest.
    pub fn run(&self) -> u64 {
        // SAFETY: `new` saw that the processor has AVX2.
        let pass = |_| u64::from(unsafe { (self.count)(black_box(&self.points), &self.centres) });
        (0..PASSES as usize * rayon::current_num_threads()).into_par_iter().with_max_len(1).map(pass).sum()
    }
}

fn avx2_count() -> Option<Count> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return Some(count_with_avx2);
    }
    None
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn count_with_avx2(Points(axes): &Points, centres: &[[f32; 3]]) -> u32 {
    use std::arch::x86_64::*;

    let limit = _mm256_set1_ps(RADIUS * RADIUS);
    let mut counts = _mm256_setzero_si256();
    for &[x, y, z] in centres {
        let centre = [_mm256_set1_ps(x), _mm256_set1_ps(y), _mm256_set1_ps(z)];
        for group in 0..POINTS / 8 {
            let square = |axis: usize| {
                // SAFETY: the slice holds eight floats.
                let points = unsafe { _mm256_loadu_ps(axes[axis][8 * group..][..8].as_ptr()) };
                let offset = _mm256_sub_ps(centre[axis], points);
                _mm256_mul_ps(offset, offset)
            };
            let distance = _mm256_add_ps(_mm256_add_ps(square(0), square(1)), square(2));
            // A lane that passes is -1.
            counts = _mm256_sub_epi32(counts, _mm256_castps_si256(_mm256_cmp_ps::<_CMP_LT_OQ>(distance, limit)));
        }
    }
    // SAFETY: the sizes are equal, and any bits make a u32.
    unsafe { std::mem::transmute::<__m256i, [u32; 8]>(counts) }.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pool::thread_pool;

    #[test]
    fn the_avx2_loop_counts_what_a_scalar_loop_counts() {
        let Some(pairs) = PairLoop::new() else { return };
        let within = |centre: &[f32; 3], nth: usize| {
            (0..3).map(|axis| centre[axis] - pairs.points.0[axis][nth]).map(|part| part * part).sum::<f32>()
                < RADIUS * RADIUS
        };
        let expected: usize =
            pairs.centres.iter().map(|centre| (0..POINTS).filter(|&nth| within(centre, nth)).count()).sum();
        assert!(expected > 0);
        assert_eq!(thread_pool(2).unwrap().install(|| pairs.run()), 2 * PASSES * expected as u64);
    }
}
