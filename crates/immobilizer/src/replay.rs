//! Replays what an engine found with the policy itself, before anyone hears of it.

use std::{fmt, sync::Arc};

use immobilizer_limits::Watch;
use immobilizer_policy::Policy;
use immobilizer_report::{Outcome, Report, check, check_within};

use crate::Error;

/// The report of `outcome`, once the policy has borne it out.
///
/// No limit of the run applies to a counterexample. Its replay takes about as long as finding it did,
/// and the verdict would be lost without it.
pub(crate) fn replayed<P: Policy + ?Sized>(
    outcome: Outcome,
    policy: &P,
    watch: &Watch,
) -> Result<Report, Error> {
    let report = Outcome { progress: watch.progress(), ..outcome }.into_report(policy.name());
    if !report.is_refuted() {
        check_within(&report, policy, watch)?;
    } else if let stop @ Some(_) = check(&report, policy)?.stop() {
        let unconfirmed = Outcome { stop, ..Outcome::new(report.cards, report.engine) };
        return Ok(unconfirmed.into_report(policy.name()));
    }
    Ok(report)
}

type Callback = dyn Fn(&Report) + Send + Sync;

/// The caller's function, if any, that hears of a verdict before its figures are known.
#[derive(Clone, Default)]
pub(crate) struct OnVerdict(Option<Arc<Callback>>);

impl OnVerdict {
    pub(crate) fn new(callback: impl Fn(&Report) + Send + Sync + 'static) -> OnVerdict {
        OnVerdict(Some(Arc::new(callback)))
    }

    /// Passes on a verdict that survives its replay. One that does not fails again at the end.
    pub(crate) fn tell<P: Policy + ?Sized>(&self, outcome: &Outcome, policy: &P, watch: &Watch) {
        if let Some(callback) = &self.0
            && let Ok(report) = replayed(outcome.clone(), policy, watch)
            && report.reason.is_none()
        {
            callback(&report);
        }
    }
}

impl fmt::Debug for OnVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OnVerdict").finish_non_exhaustive()
    }
}
