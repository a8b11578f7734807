//! The tasks of one job, and the threads that take turns at them.

use std::{
    cell::RefCell,
    collections::VecDeque,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

use crate::{Pool, ensure_pool, group::Group};

/// How long a thread stays with one task before it looks for other work.
const TURN: Duration = Duration::from_millis(5);
/// How often a thread with nothing to do looks again before it sleeps.
const LOOKS_BEFORE_SLEEP: u32 = 128;
const UNPOISONED: &str = "no task runs while the queue is held";

/// What a task says after a short stretch of its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It is to be called again, on any thread.
    More,
    /// It has ended.
    Done,
}

pub(crate) type Work<'a> = Box<dyn FnMut() -> Step + Send + 'a>;

struct Task {
    work: Work<'static>,
    group: Arc<Group>,
}

pub(crate) struct Queue {
    /// With none, helpers come from the current rayon pool.
    pool: Option<Pool>,
    state: Mutex<State>,
    /// The number of tasks, for a look that takes no lock.
    len: AtomicUsize,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    tasks: VecDeque<Task>,
    /// The helpers that were called and have not left. Each looks for a task before it leaves.
    helpers: usize,
    sleepers: usize,
}

thread_local! {
    /// The queue of the job that this thread is working on, or would start.
    static CURRENT: RefCell<Arc<Queue>> = RefCell::new(Queue::new(None));
}

/// Takes a turn at a task of the job that this thread is working on, if one is waiting.
pub fn help_out() {
    if CURRENT.with_borrow(|queue| queue.has_tasks()) {
        Queue::current().take_turn();
    }
}

impl Queue {
    pub(crate) fn new(pool: Option<Pool>) -> Arc<Queue> {
        let (state, len, changed) = Default::default();
        Arc::new(Queue { pool, state, len, changed })
    }

    pub(crate) fn current() -> Arc<Queue> {
        CURRENT.with_borrow(Arc::clone)
    }

    /// Runs `job` with this as the current queue.
    pub(crate) fn enter<T>(self: Arc<Self>, job: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(self);
        let result = panic::catch_unwind(AssertUnwindSafe(job));
        CURRENT.set(outer);
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    pub(crate) fn threads(&self) -> usize {
        let current = || {
            ensure_pool();
            rayon::current_num_threads()
        };
        self.pool.as_ref().map_or_else(current, Pool::threads)
    }

    /// Adds a task, and calls a helper unless `threads` are on the job already.
    pub(crate) fn add(self: &Arc<Self>, work: Work<'static>, group: Arc<Group>, threads: usize) {
        group.begin_task();
        let mut state = self.push(Task { work, group });
        if state.helpers + 1 < threads {
            state.helpers += 1;
            drop(state);
            self.call_helper();
        }
    }

    /// Works on the job until every task of `group` has ended and been dropped.
    pub(crate) fn finish(&self, group: &Group) {
        let is_idle = || !self.has_tasks() && !group.is_finished();
        while !group.is_finished() {
            self.take_turn();
            (0..LOOKS_BEFORE_SLEEP).take_while(|_| is_idle()).for_each(|_| thread::yield_now());
            if is_idle() {
                let mut state = self.state();
                state.sleepers += 1;
                self.changed.wait_while(state, |_| is_idle()).expect(UNPOISONED).sleepers -= 1;
            }
        }
    }

    fn call_helper(self: &Arc<Self>) {
        let queue = self.clone();
        match &self.pool {
            Some(pool) => pool.spawn(move || queue.help()),
            None => rayon::spawn(move || queue.help()),
        }
    }

    /// What a thread of the pool does when it is called.
    fn help(self: Arc<Self>) {
        loop {
            let mut state = self.state();
            let Some(task) = self.pop(&mut state) else { return state.helpers -= 1 };
            drop(state);
            // The task is back in the queue, so the job does not wait for whatever runs now.
            if self.clone().enter(|| self.turn(task)) == Step::More
                && rayon::yield_now() != Some(rayon::Yield::Idle)
            {
                return self.call_helper();
            }
        }
    }

    fn take_turn(&self) {
        let task = self.pop(&mut self.state());
        task.map(|task| self.turn(task));
    }

    /// Works on `task` for one turn, and puts it back if it has not ended.
    fn turn(&self, mut task: Task) -> Step {
        let (began, group) = (Instant::now(), task.group.clone());
        let unfinished = group.catch(move || {
            while !task.group.has_panicked() && (task.work)() == Step::More {
                if began.elapsed() >= TURN {
                    return Some(task);
                }
            }
            None
        });
        if let Some(task) = unfinished.flatten() {
            drop(self.push(task));
            return Step::More;
        }
        group.end_task();
        self.wake(&self.state());
        Step::Done
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }

    fn has_tasks(&self) -> bool {
        self.len.load(Relaxed) > 0
    }

    fn push(&self, task: Task) -> MutexGuard<'_, State> {
        let mut state = self.state();
        state.tasks.push_back(task);
        self.len.store(state.tasks.len(), Relaxed);
        self.wake(&state);
        state
    }

    fn pop(&self, state: &mut State) -> Option<Task> {
        let task = state.tasks.pop_front();
        self.len.store(state.tasks.len(), Relaxed);
        task
    }

    fn wake(&self, state: &State) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }
}
