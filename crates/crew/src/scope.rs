//! Tasks that borrow from the caller, as the threads of [`std::thread::scope`] do.

use std::{marker::PhantomData, sync::Arc};

use crate::{
    Crew, Step,
    group::Group,
    queue::{Queue, Work},
};

/// Where tasks are started. Once one panics, no other takes a further step.
pub struct Scope<'scope, 'env: 'scope> {
    crew: Crew,
    queue: Arc<Queue>,
    group: Arc<Group>,
    /// Both lifetimes are invariant, so that neither can be shortened to admit a task's own locals.
    lifetimes: PhantomData<(&'scope mut &'scope (), &'env mut &'env ())>,
}

impl Crew {
    /// Runs `body`, and returns once all the tasks that it leads to have ended. The first panic among
    /// them then goes on in the caller.
    pub fn scope<'env>(self, body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>)) {
        let (queue, group) = (Queue::current(), Arc::default());
        let scope = Scope { crew: self, queue, group, lifetimes: PhantomData };
        scope.group.catch(|| body(&scope));
        scope.queue.finish(&scope.group);
        scope.group.resume_panic();
    }
}

impl<'scope> Scope<'scope, '_> {
    /// Calls `task` on this thread until it is done.
    pub fn run(&self, mut task: impl FnMut() -> Step) {
        while !self.group.has_panicked() && task() == Step::More {}
    }

    /// Has `task` called until it is done, by whichever threads are free.
    #[allow(unsafe_code)]
    pub fn spawn(&'scope self, task: impl FnMut() -> Step + Send + 'scope) {
        if self.crew.threads() == 1 {
            return self.run(task);
        }
        // SAFETY: `Crew::scope` neither returns nor unwinds until the queue has dropped every task of
        // the group, so none outlives what it borrows. A scope of rayon's would need no `unsafe`, but
        // it waits for helpers that may never come.
        let work = unsafe { std::mem::transmute::<Work<'scope>, Work<'static>>(Box::new(task)) };
        self.queue.add(work, self.group.clone(), self.crew.threads());
    }
}
