//! Sixteen lanes.

use std::arch::x86_64::*;

use immobilizer_graph::UndoRows;

use super::{Job, Lanes, one_intrinsic_each};

pub(super) fn is_supported() -> bool {
    super::avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,popcnt")]
pub(super) fn run(job: impl Job) {
    job.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const WIDTH: usize = 16;

    one_intrinsic_each! {
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512,
        sub = _mm512_sub_epi32,
        mul = _mm512_mullo_epi32,
        shl = _mm512_sllv_epi32,
        shr = _mm512_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the header of `lanes`.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32], at: usize) -> Self {
        // SAFETY: see the header of `lanes`; the slice is one vector long.
        Self(unsafe { _mm512_loadu_si512(words[at..at + 16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        // SAFETY: see the header of `lanes`; the slice is one vector long.
        unsafe { _mm512_storeu_si512(words[at..at + 16].as_mut_ptr().cast(), self.0) }
    }

    /// Compresses in a register: the form that writes to memory is very slow on Zen 4.
    #[inline(always)]
    fn store_kept(self, keep: u32, words: &mut [u32], at: usize) {
        // SAFETY: see the header of `lanes`.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, keep as u16, self.0) }).store(words, at)
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: see the header of `lanes`.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) as u32 }
    }

    #[inline(always)]
    fn count(keep: u32) -> usize {
        keep.count_ones() as usize
    }

    #[inline(always)]
    fn top_bit(self) -> Self {
        // SAFETY: see the header of `lanes`.
        Self(unsafe { _mm512_lzcnt_epi32(self.0) }).xor(Self::splat(31))
    }

    #[inline(always)]
    fn row_start(self, base: u32) -> Self {
        let (low, high) = (1 | base << 8 | 1 << 16, 16 | (16 * base * base) << 16);
        // SAFETY: see the header of `lanes`.
        Self(unsafe {
            _mm512_madd_epi16(_mm512_maddubs_epi16(self.0, Self::splat(low).0), Self::splat(high).0)
        })
    }

    /// A row is a quarter of a vector, so one byte shuffle reads from four rows.
    #[inline(always)]
    fn look_up(rows: &UndoRows, starts: &[u32], at: usize, columns: Self) -> Self {
        let starts = &starts[at..at + 16];
        // SAFETY: see the header of `lanes`; the rows have 16 bytes after any 16-bit start.
        unsafe {
            macro_rules! row {
                ($lane:expr) => {
                    _mm_loadu_si128(rows.as_ptr().add(starts[$lane] as u16 as usize).cast())
                };
            }
            macro_rules! read {
                ($lane:literal) => {{
                    let four = _mm512_castsi128_si512(row!($lane));
                    let four = _mm512_inserti32x4::<1>(four, row!($lane + 4));
                    let four = _mm512_inserti32x4::<2>(four, row!($lane + 8));
                    _mm512_shuffle_epi8(_mm512_inserti32x4::<3>(four, row!($lane + 12)), columns.0)
                }};
            }
            let low = _mm512_mask_blend_epi32(0x2222, read!(0), read!(1));
            let high = _mm512_mask_blend_epi32(0x8888, read!(2), read!(3));
            Self(_mm512_mask_blend_epi32(0xCCCC, low, high))
        }
    }
}
