//! Shows how far a job has got, on standard error: as a bar on a terminal, or as lines for a log.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use immobilizer::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::output;

/// A command shorter than this shows no bar.
const QUIET: Duration = Duration::from_millis(400);
/// The bar is given new figures no more often than this.
const REDRAW: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Bar,
    Lines,
    Hidden,
}

pub(crate) struct Meter {
    style: Style,
    started: Instant,
    /// The age of the command at which to show progress next.
    due: Duration,
    label: String,
    /// The first and the latest report of the task in hand.
    task: Option<(Sample, Progress)>,
    bar: Option<ProgressBar>,
}

/// The units that were done at some age of the command.
#[derive(Clone, Copy)]
struct Sample {
    age: Duration,
    done: u64,
}

impl Meter {
    pub(crate) fn new(style: Style) -> Meter {
        let due = match style {
            Style::Bar => QUIET,
            Style::Lines => Duration::ZERO,
            Style::Hidden => Duration::MAX,
        };
        Meter { style, started: Instant::now(), due, label: String::new(), task: None, bar: None }
    }

    pub(crate) fn begin_job(&mut self, label: String) {
        (self.label, self.task) = (label, None);
    }

    pub(crate) fn show(&mut self, progress: Progress) {
        let now = Sample { age: self.started.elapsed(), done: progress.done };
        let goes_on = |(_, last): &(Sample, Progress)| {
            (last.task, last.total) == (progress.task, progress.total)
                && (progress.done > 0 || last.done == 0)
        };
        let first = self.task.filter(goes_on).map_or(now, |(first, _)| first);
        self.task = Some((first, progress));
        if now.age < self.due {
            return;
        }
        let left = progress.total.and_then(|total| time_left(first, now, total));
        let memory = progress.states_left.map(|_| format!(", {}", ByteSize(progress.memory)));
        let left = left.map(|left| format!(", about {} left", HumanDuration(left)));
        let text = self.position().into_iter().chain(memory).chain(left).collect();
        let pause = if self.style == Style::Bar {
            self.draw(text, progress);
            REDRAW
        } else {
            output::remark("progress", text);
            (now.age / 10).clamp(SECOND, 60 * SECOND)
        };
        self.due = now.age + pause;
    }

    /// How far the job in hand has got, if it has said.
    pub(crate) fn position(&self) -> Option<String> {
        self.task.map(|(_, progress)| format!("{}: {progress}", self.label))
    }

    /// Takes the bar off the screen, until there is more progress to show.
    pub(crate) fn clear(&mut self) {
        self.bar.take().into_iter().for_each(|bar| bar.finish_and_clear());
    }

    fn draw(&mut self, text: String, progress: Progress) {
        let template =
            if progress.total.is_some() { "{msg} {wide_bar}" } else { "{spinner} {wide_msg}" };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = self.bar.take().unwrap_or_else(ProgressBar::no_length);
        let bar = bar.with_style(style).with_message(text);
        self.bar.insert(bar).update(|state| {
            state.set_len(progress.total.unwrap_or(0));
            state.set_pos(progress.done);
        });
    }
}

/// The time to `total` at the pace so far, once there is a pace. It is never under a second, which
/// would only be seen on a task that has stalled.
fn time_left(first: Sample, now: Sample, total: u64) -> Option<Duration> {
    let (spent, gained) = (now.age - first.age, now.done.saturating_sub(first.done));
    let pace = (spent >= SECOND && gained > 0).then(|| spent.as_secs_f64() / gained as f64)?;
    let left = Duration::try_from_secs_f64(pace * total.saturating_sub(now.done) as f64).ok()?;
    (left >= SECOND).then_some(left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_estimate_until_there_is_a_pace() {
        let first = Sample { age: 5 * SECOND, done: 10 };
        let left = |spent, done| time_left(first, Sample { age: first.age + spent, done }, 100);
        assert_eq!(left(SECOND / 10, 20), None, "too soon");
        assert_eq!(left(60 * SECOND, 10), None, "nothing has finished");
        assert_eq!(left(60 * SECOND, 100), None, "all is counted, and yet it goes on");
        assert_eq!(left(60 * SECOND, 40), Some(120 * SECOND));
    }
}
