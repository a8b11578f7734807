//! The threads of a job, and the common ways to divide work among them.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{Scope, Step, queue::Queue};

/// Fewer items than this are sorted before another thread could wake.
const MIN_SHARED_SORT: usize = 4096;

/// The calling thread and its helpers.
#[derive(Clone, Copy, Debug)]
pub struct Crew(usize);

/// Keeps one task's value off the cache lines of another's.
#[repr(align(128))]
struct Padded<T>(T);

impl Crew {
    /// The calling thread alone.
    pub const ALONE: Crew = Crew(1);

    /// As many threads as the installed [`Pool`](crate::Pool) has, or else the current rayon pool.
    pub fn current() -> Crew {
        Crew(Queue::current().threads())
    }

    /// The most threads that work at once.
    pub fn threads(self) -> usize {
        self.0
    }

    /// Starts a value for each of `0..tasks`, and steps each until it is done or fails. Gives the
    /// values in order, or the error of the first that failed.
    pub fn drive<T: Send, E: Send>(
        self,
        tasks: usize,
        start: impl Fn(usize) -> T + Sync,
        step: impl Fn(&mut T) -> Result<Step, E> + Sync,
    ) -> Result<Vec<T>, E> {
        if self.0 == 1 || tasks == 1 {
            let finish = |mut value| {
                while step(&mut value)? == Step::More {}
                Ok(value)
            };
            return (0..tasks).map(start).map(finish).collect();
        }
        let (start, step) = (&start, &step);
        let mut slots: Vec<Padded<Option<Result<T, E>>>> =
            (0..tasks).map(|_| Padded(None)).collect();
        let mut tasks = slots.iter_mut().enumerate().map(|(number, Padded(slot))| {
            move || {
                let Ok(value) = slot.get_or_insert_with(|| Ok(start(number))) else {
                    unreachable!()
                };
                step(value).unwrap_or_else(|error| {
                    *slot = Some(Err(error));
                    Step::Done
                })
            }
        });
        self.scope(|scope| {
            let own = tasks.next();
            tasks.for_each(|task| scope.spawn(task));
            own.into_iter().for_each(|task| scope.run(task));
        });
        slots.into_iter().filter_map(|Padded(slot)| slot).collect()
    }

    /// Cuts `0..len` into pieces, which the threads take in order. Each thread folds its pieces
    /// into a value of its own, and all give up once one fails.
    pub fn share<T: Send, E: Send>(
        self,
        len: u64,
        piece: u64,
        start: impl Fn() -> T + Sync,
        fold: impl Fn(&mut T, Range<u64>) -> Result<(), E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicU64::new(0);
        let step = |value: &mut T| {
            let first = next.fetch_add(piece, Relaxed);
            if first >= len {
                return Ok(Step::Done);
            }
            let done = fold(value, first..len.min(first + piece));
            done.inspect_err(|_| next.store(len, Relaxed)).map(|()| Step::More)
        };
        self.drive(len.div_ceil(piece).clamp(1, self.0 as u64) as usize, |_| start(), step)
    }

    /// [`slice::sort_unstable_by_key`], on all the threads.
    pub fn sort<T: Send, K: Ord>(self, items: &mut [T], key: impl Fn(&T) -> K + Sync) {
        self.scope(|scope| quicksort(scope, self.0, items, &key));
    }
}

/// Splits `items` at a rank that gives each of `threads` an equal share.
fn quicksort<'scope, T: Send, K: Ord>(
    scope: &'scope Scope<'scope, '_>,
    threads: usize,
    items: &'scope mut [T],
    key: &'scope (impl Fn(&T) -> K + Sync),
) {
    if threads == 1 || items.len() < MIN_SHARED_SORT {
        return items.sort_unstable_by_key(key);
    }
    let half = threads / 2;
    let (low, _, high) = items.select_nth_unstable_by_key(items.len() / threads * half, key);
    let mut low = Some(low);
    scope.spawn(move || {
        low.take().into_iter().for_each(|low| quicksort(scope, half, low, key));
        Step::Done
    });
    quicksort(scope, threads - half, high, key);
}
