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
        ((self as u64) << count) as u32
    }
    #[inline(always)]
    fn shr(self, count: u32) -> u32 {
        (self as u64 >> count) as u32
    }
    #[inline(always)]
    fn bit_position(self) -> u32 {
        self.trailing_zeros()
    }
    #[inline(always)]
    fn look_up(rows: &UndoRows, base: u32, digits: u32, columns: u32) -> u32 {
        let row = (digits & 15) + base * ((digits >> 8 & 15) + base * (digits >> 16));
        let (row, columns) = (&rows[row as usize & 4095], columns as usize);
        row[columns & 15] as u32
            | (row[columns >> 8 & 15] as u32) << 8
            | (row[columns >> 16 & 15] as u32) << 16
    }
}
