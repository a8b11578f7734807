//! One lane, for any processor. It also spells out what each operation means.

use immobilizer_graph::UndoRows;

use super::Lanes;

impl Lanes for u32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> u32 {
        value
    }
    #[inline(always)]
    fn load(words: &[u32], at: usize) -> u32 {
        words[at]
    }
    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        words[at] = self;
    }
    #[inline(always)]
    fn store_kept(self, _keep: u32, words: &mut [u32], at: usize) {
        words[at] = self;
    }
    #[inline(always)]
    fn nonzero(self) -> u32 {
        (self != 0) as u32
    }
    #[inline(always)]
    fn count(keep: u32) -> usize {
        keep as usize
    }
    #[inline(always)]
    fn and(self, other: u32) -> u32 {
        self & other
    }
    #[inline(always)]
    fn or(self, other: u32) -> u32 {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: u32) -> u32 {
        self ^ other
    }
    #[inline(always)]
    fn sub(self, other: u32) -> u32 {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn mul(self, other: u32) -> u32 {
        self.wrapping_mul(other)
    }
    #[inline(always)]
    fn shl(self, count: u32) -> u32 {
        self << count
    }
    #[inline(always)]
    fn shr(self, count: u32) -> u32 {
        self >> count
    }
    #[inline(always)]
    fn top_bit(self) -> u32 {
        self.leading_zeros() ^ 31
    }
    #[inline(always)]
    fn row_start(self, base: u32) -> u32 {
        16 * ((self & 15) + base * ((self >> 8 & 15) + base * (self >> 16)))
    }
    #[inline(always)]
    fn look_up(rows: &UndoRows, starts: &[u32], at: usize, columns: u32) -> u32 {
        let (start, columns) = (starts[at] as u16 as usize, columns as usize);
        rows[start + (columns & 15)] as u32
            | (rows[start + (columns >> 8 & 15)] as u32) << 8
            | (rows[start + (columns >> 16 & 15)] as u32) << 16
    }
}
