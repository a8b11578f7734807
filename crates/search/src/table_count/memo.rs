//! Remembers the counts of residues.
//!
//! A key spells out the whole residue, two bytes to a candidate, and is compared in full. The hash
//! only says where to look.

use std::{
    hash::BuildHasher,
    sync::{Mutex, MutexGuard},
};

use immobilizer_limits::{Reservation, Stop, Watch};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::residue::{ABSENT, Residue};

/// Enough that threads seldom meet.
const SHARDS: usize = 64;

/// What the allocator may add to a key.
const KEY_OVERHEAD: usize = 24;

/// A residue, from which it could be rebuilt: since states are numbered view by view, it is enough
/// to mark where each view starts and whether it has two states.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key(Box<[u16]>);

impl Key {
    pub(super) fn new(residue: &Residue) -> Key {
        let mut previous = None;
        let words = residue.0.iter().map(|candidate| {
            let starts_view = previous.replace(candidate.from) != Some(candidate.from);
            let is_pair = candidate.from[1] != ABSENT;
            let [a, b] = candidate.to;
            u16::from_le_bytes([a | u8::from(starts_view) << 7, b | u8::from(is_pair) << 7])
        });
        Key(words.collect())
    }
}

pub(super) struct Memo<'a>(Vec<Mutex<Shard<'a>>>);

struct Shard<'a> {
    counts: FxHashMap<Key, u64>,
    key_bytes: usize,
    memory: Reservation<'a>,
}

impl<'a> Memo<'a> {
    pub(super) fn new(watch: &'a Watch) -> Result<Memo<'a>, Stop> {
        let shard = |_| {
            let memory = watch.reserve(0)?;
            Ok(Mutex::new(Shard { counts: FxHashMap::default(), key_bytes: 0, memory }))
        };
        (0..SHARDS).map(shard).collect::<Result<_, _>>().map(Memo)
    }

    pub(super) fn get(&self, key: &Key) -> Option<u64> {
        self.shard(key).counts.get(key).copied()
    }

    pub(super) fn insert(&self, key: Key, count: u64) -> Result<(), Stop> {
        let mut shard = self.shard(&key);
        shard.key_bytes += size_of_val(&*key.0) + KEY_OVERHEAD;
        // The map keeps an eighth of its slots free, and a control byte for each.
        let slots = ((shard.counts.len() + 1) * 8 / 7 + 1).next_power_of_two();
        let bytes = shard.key_bytes + slots * (size_of::<(Key, u64)>() + 1);
        shard.memory.resize(bytes as u64)?;
        shard.counts.insert(key, count);
        Ok(())
    }

    fn shard(&self, key: &Key) -> MutexGuard<'_, Shard<'a>> {
        // The map itself goes by the hash's lowest and highest bits.
        let at = (FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS;
        self.0[at].lock().expect("nothing panics while holding a shard")
    }
}
