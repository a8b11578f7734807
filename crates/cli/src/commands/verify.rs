//! `verify`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use immobilizer::{
    Choices, Engine, Kernel, Method, Policy, Reason, Report, Rules, Verdict, Verifier,
};
use immobilizer_report::{counted, label, printable};

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    page::{self, Page},
    printer::Printer,
    supervision::LimitArgs,
    values::{self, CardRange, ChoicesArg},
};

/// The most rules that are each given a warning.
const MAX_WARNINGS: usize = 10;

/// Prove a policy for every placement of the cards, or refute it
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer verify fzy -n 9
  immobilizer verify fzy infeld conway -n 3..8
  immobilizer verify fails-at-4 -n 4 --json
  immobilizer verify fails-at-9 -n 9 --html cycle.html

Exit status: 0 all proved, 1 one refuted, 2 bad input, 3 undecided.")]
pub(super) struct Verify {
    #[arg(required = true, value_name = "POLICY", help = POLICY_HELP)]
    policies: Vec<PathBuf>,
    /// The number of cards, or an inclusive range such as 1..9
    #[arg(short = 'n', long, value_name = "N", value_parser = values::card_range)]
    cards: CardRange,
    /// The engine
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineArg,
    /// What it means to win when the policy leaves a choice
    #[arg(long, value_enum, default_value = "every")]
    choices: ChoicesArg,
    /// Stop as soon as the verdict is known, and give no figures
    #[arg(long, conflicts_with = "histogram")]
    verdict_only: bool,
    /// Add how many starts need each number of moves
    #[arg(long)]
    histogram: bool,
    /// With --choices random, add the expected number of moves
    #[arg(long, conflicts_with = "verdict_only")]
    expected: bool,
    /// Print JSON: one document, or one a line for several reports
    #[arg(long)]
    json: bool,
    /// Also write a page that plays the cards: one file, which works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The explicit engine's vector code: avx512, avx2 or portable [default: the fastest]
    #[arg(long)]
    kernel: Option<Kernel>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum EngineArg {
    /// The one that suits the job
    Auto,
    /// Visit every state
    Explicit,
    /// Hold sets of states as decision diagrams
    Symbolic,
}

impl From<EngineArg> for Engine {
    fn from(engine: EngineArg) -> Engine {
        match engine {
            EngineArg::Auto => Engine::Auto,
            EngineArg::Explicit => Engine::Explicit,
            EngineArg::Symbolic => Engine::Symbolic,
        }
    }
}

impl Verify {
    fn verifier(&self) -> Verifier {
        let mut verifier = Verifier::new().engine(self.engine.into()).choices(self.choices.into());
        if self.expected {
            verifier = verifier.expected_moves();
        }
        if self.verdict_only {
            verifier = verifier.verdict_only();
        }
        if self.histogram {
            verifier = verifier.histogram();
        }
        if self.html.is_some() {
            verifier = verifier.histogram_if_explicit();
        }
        self.kernel.into_iter().fold(verifier, Verifier::kernel)
    }

    pub(super) fn run(self) -> Result<Status> {
        ensure!(
            !self.expected || matches!(self.choices, ChoicesArg::Random),
            "expected moves are for random choices; add --choices random"
        );
        let verifier = self.verifier();
        verifier.accepts_rules(*self.cards.end())?;
        ensure!(
            self.html.is_none() || verifier.accepts(*self.cards.end()).is_ok(),
            "a page holds at most 100 cards; leave out --html, or ask for fewer"
        );
        let policies = input::policies(&self.policies)?;
        let page = self.html.as_ref().map(|path| Page::new(path, &self.policies, &policies));
        let mut page = page.transpose()?;

        let supervisor = self.limits.start()?;
        let jobs = policies.len() * self.cards.clone().count();
        let reports = Printer::run(&supervisor, self.json, jobs, |printer| {
            let (verifier, mut reports) = (verifier.on_verdict(printer.on_verdict()), vec![]);
            for (index, policy) in policies.iter().enumerate() {
                let first = reports.len();
                for cards in self.cards.clone() {
                    let job = |limits| verifier.clone().limits(limits).verify(cards, policy);
                    let mut report = supervisor.run(label(policy.name(), cards), job)?;
                    let for_page = page.as_mut().map(|page| (page, report.clone()));
                    if !self.histogram {
                        page::take_histogram(&mut report);
                    }
                    printer.each(&report, policy)?;
                    for_page
                        .into_iter()
                        .try_for_each(|(page, all)| page.add(index, policy, all))?;
                    reports.push(report);
                }
                if reports[first..].iter().all(|report: &Report| {
                    matches!(report.reason.or(report.incomplete), None | Some(Reason::Work))
                }) {
                    warn_of_idle_rules(policy, &self.cards);
                }
            }
            Ok(reports)
        })?;
        self.explain_absences(&reports);
        page.into_iter().try_for_each(Page::write)?;
        Ok(Status::of_all(reports.iter().map(|report| report.verdict.into())))
    }

    /// Says why an option had no effect, and how to get a figure that was left out.
    fn explain_absences(&self, reports: &[Report]) {
        let warn = |applies: bool, text: &str| applies.then(|| output::remark("warning", text));
        let decided = || reports.iter().filter(|report| report.verdict != Verdict::Undecided);
        let proofs = || decided().filter(|report| report.is_proved());
        let all_decided =
            |test: fn(&Report) -> bool| decided().next().is_some() && decided().all(test);
        if self.histogram {
            warn(
                proofs().any(|r| r.engine != Method::Explicit && r.incomplete.is_none()),
                "only the explicit engine gives a histogram, for up to 15 cards",
            );
            warn(
                proofs().any(|r| r.choices == Some(Choices::Random)),
                "random choices have no histogram, since no run is the longest; try --expected",
            );
        }
        warn(
            (self.histogram || self.expected) && all_decided(Report::is_refuted),
            "only a proof has figures of moves, so --histogram and --expected add nothing here",
        );
        if self.expected {
            warn(
                proofs().any(|r| r.choices.is_none()),
                "--expected adds nothing where a policy has no choices: the mean and worst are exact",
            );
        } else {
            warn(
                matches!(self.choices, ChoicesArg::Random) && all_decided(|r| r.choices.is_none()),
                "--choices changes nothing, since no view has a choice",
            );
        }
        warn(
            self.kernel.is_some() && all_decided(|r| r.engine != Method::Explicit),
            "--kernel changes nothing, since the explicit engine did not run",
        );
        if proofs().any(|r| {
            r.incomplete == Some(Reason::Work)
                && r.choices.is_none()
                && Verifier::new().accepts(r.cards).is_ok()
        }) {
            output::remark(
                "note",
                "--engine symbolic insists on the worst case, however long it takes",
            );
        }
    }
}

fn warn_of_idle_rules(policy: &Rules, cards: &CardRange) {
    // Past the engines there are too many views to ask about each.
    if Verifier::new().accepts(*cards.end()).is_err() {
        return;
    }
    let (name, idle) = (printable(policy.name()), policy.never_fire(cards.clone()));
    let most = counted(*cards.end() as u64, "card");
    let sizes =
        if cards.start() < cards.end() { format!("{} to {most}", cards.start()) } else { most };
    for rule in idle.iter().take(MAX_WARNINGS) {
        let (line, text) = (rule.line, rule.brief());
        output::remark("warning", format!("{name}, line {line}, never fires with {sizes}: {text}"));
    }
    if let Some(more @ 1..) = idle.len().checked_sub(MAX_WARNINGS) {
        output::remark(
            "warning",
            format!("{name}: the same holds for {}", counted(more as u64, "more rule")),
        );
    }
}
