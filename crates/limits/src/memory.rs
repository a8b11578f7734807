//! Accounts for the memory a run holds, before it is allocated.

use std::{
    ops::{Deref, DerefMut},
    sync::OnceLock,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bytemuck::Zeroable;

use crate::{Stop, Watch, free::free_memory};

/// Runs below this size do not ask the system what is free, which takes longer than they do.
const ALWAYS_FREE: u64 = 16 << 20;

#[derive(Debug)]
pub(crate) struct Ledger {
    limit: OnceLock<u64>,
    held: AtomicU64,
}

impl Ledger {
    pub(crate) fn new(limit: Option<u64>) -> Ledger {
        Ledger { limit: limit.map(OnceLock::from).unwrap_or_default(), held: AtomicU64::new(0) }
    }

    pub(crate) fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    fn limit(&self) -> u64 {
        *self.limit.get_or_init(free_memory)
    }

    fn admit(&self, needed: u64) -> Result<(), Stop> {
        if self.limit.get().is_none() && needed <= ALWAYS_FREE {
            return Ok(());
        }
        let limit = self.limit();
        if needed <= limit { Ok(()) } else { Err(Stop::Memory { needed, limit }) }
    }
}

/// Bytes counted against the memory limit until this is dropped.
#[derive(Debug)]
pub struct Reservation<'a> {
    ledger: &'a Ledger,
    bytes: u64,
}

impl Reservation<'_> {
    /// Changes the bytes reserved. On failure they stay as they were.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        if bytes > self.bytes {
            let more = bytes - self.bytes;
            self.ledger.admit(self.ledger.held().saturating_add(more))?;
            self.ledger.held.fetch_add(more, Relaxed);
        } else {
            self.ledger.held.fetch_sub(self.bytes - bytes, Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.ledger.held.fetch_sub(self.bytes, Relaxed);
    }
}

/// A slice that counts against the memory limit while it lives.
#[derive(Debug)]
pub struct Buffer<'a, T> {
    items: Vec<T>,
    _reservation: Reservation<'a>,
}

impl<T> Deref for Buffer<'_, T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl Watch {
    /// Counts `bytes` against the memory limit, if they fit.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation<'_>, Stop> {
        let mut reservation = Reservation { ledger: &self.ledger, bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// Allocates `len` zeroed items, if they fit the limit and the system grants them.
    pub fn zeroed<T: Zeroable>(&self, len: u64) -> Result<Buffer<'_, T>, Stop> {
        let bytes = len.saturating_mul(size_of::<T>() as u64);
        let reservation = self.reserve(bytes)?;
        let needed = self.ledger.held();
        let items = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
        let items = items.ok_or_else(|| Stop::Memory { needed, limit: self.ledger.limit() })?;
        Ok(Buffer { items, _reservation: reservation })
    }
}
