//! A policy's table in the form that `assets/table.js` reads.
//!
//! Each triple of tops, in base N + 1 with the left first, has one little-endian 32-bit word: a bit
//! for each of [`Move::ALL`], and above those the line of the deciding rule, or 0 for none. The
//! words repeat so much that 100 cards' four megabytes deflate to some tens of kilobytes.

use base64::prelude::*;
use immobilizer::{Move, Policy, Rules, Table, View};
use miniz_oxide::deflate::compress_to_vec_zlib;

const COMPRESSION_LEVEL: u8 = 6;

const _: () = assert!(Rules::MAX_BYTES << Move::ALL.len() <= u32::MAX as usize, "any line fits");

pub(super) fn encode(table: &Table, policy: &Rules) -> String {
    let mut words = vec![[0; 4]; (table.cards() + 1).pow(3)];
    for view in View::all(table.cards()) {
        let line = policy.rule(view).map_or(0, |rule| rule.line as u32);
        let bits = table.moves(view).iter().map(|play| 1 << code(play));
        words[view.slot()] = (line << Move::ALL.len() | bits.sum::<u32>()).to_le_bytes();
    }
    BASE64_STANDARD.encode(compress_to_vec_zlib(words.as_flattened(), COMPRESSION_LEVEL))
}

/// The number that the script knows a move by.
pub(super) fn code(play: Move) -> usize {
    Move::ALL.iter().position(|&other| other == play).expect("a table holds only legal moves")
}
