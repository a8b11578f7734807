//! Eight lanes.

use std::arch::x86_64::*;

use immobilizer_graph::UndoRows;

use super::{Job, Lanes, one_intrinsic_each};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn run(job: impl Job) {
    job.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// For each set of lanes, their numbers side by side.
static KEPT_LANES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut pair = 0;
    while pair < 256 * 8 {
        let (keep, lane) = (pair / 8, pair % 8);
        if keep >> lane & 1 == 1 {
            table[keep][(keep & ((1 << lane) - 1usize)).count_ones() as usize] = lane as u8;
        }
        pair += 1;
    }
    table
};

impl Lanes for Avx2 {
    const WIDTH: usize = 8;

    one_intrinsic_each! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        sub = _mm256_sub_epi32,
        mul = _mm256_mullo_epi32,
        shl = _mm256_sllv_epi32,
        shr = _mm256_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the header of `lanes`.
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32], at: usize) -> Self {
        // SAFETY: see the header of `lanes`; the slice is one vector long.
        Self(unsafe { _mm256_loadu_si256(words[at..at + 8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        // SAFETY: see the header of `lanes`; the slice is one vector long.
        unsafe { _mm256_storeu_si256(words[at..at + 8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_kept(self, keep: u32, words: &mut [u32], at: usize) {
        let lanes = i64::from_le_bytes(KEPT_LANES[keep as usize & 255]);
        // SAFETY: see the header of `lanes`.
        let kept = unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(lanes)))
        };
        Self(kept).store(words, at)
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: see the header of `lanes`.
        unsafe {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u32 ^ 255
        }
    }

    #[inline(always)]
    fn count(keep: u32) -> usize {
        keep.count_ones() as usize
    }

    /// The exponent of the number as a float. The clear bit keeps it from rounding up.
    #[inline(always)]
    fn top_bit(self) -> Self {
        // SAFETY: see the header of `lanes`.
        let float = Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(self.0)) });
        float.shr(Self::splat(23)).sub(Self::splat(127))
    }

    #[inline(always)]
    fn row_start(self, base: u32) -> Self {
        let (low, high) = (1 | base << 8 | 1 << 16, 16 | (16 * base * base) << 16);
        // SAFETY: see the header of `lanes`.
        Self(unsafe {
            _mm256_madd_epi16(_mm256_maddubs_epi16(self.0, Self::splat(low).0), Self::splat(high).0)
        })
    }

    /// A row is half a vector, so one byte shuffle reads from two rows. Gathers are slower.
    #[inline(always)]
    fn look_up(rows: &UndoRows, starts: &[u32], at: usize, columns: Self) -> Self {
        let starts = &starts[at..at + 8];
        // SAFETY: see the header of `lanes`; the rows have 16 bytes after any 16-bit start.
        unsafe {
            macro_rules! read {
                ($lane:literal) => {{
                    let low = rows.as_ptr().add(starts[$lane] as u16 as usize).cast();
                    let high = rows.as_ptr().add(starts[$lane + 4] as u16 as usize).cast();
                    _mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), columns.0)
                }};
            }
            let low = _mm256_blend_epi32::<0b0010_0010>(read!(0), read!(1));
            let high = _mm256_blend_epi32::<0b1000_1000>(read!(2), read!(3));
            Self(_mm256_blend_epi32::<0b1100_1100>(low, high))
        }
    }
}
