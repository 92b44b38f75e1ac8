//! Runs a learner's program against an exercise's checks.

use crate::{Check, Opening, Probe};
use quadrinity_core::trace::{DecisionKind, Event};
use quadrinity_core::{DiagnosticKind, Model, Options, Outcome, Question, SlotPolicy, Status};
use serde::{Deserialize, Serialize};

/// The most characters of a wrong value or an error to repeat to the learner.
const QUOTED_CHARACTERS: usize = 300;

/// Asks things about one program. Runs are deterministic, so each probe gets a fresh one.
pub struct Examiner<'a> {
    pub source: &'a str,
    pub model: Model,
    pub slots: SlotPolicy,
    /// The `kind` that an event is serialized with. The caller has a serializer; this crate needs none.
    pub kind_of: &'a dyn Fn(&Event) -> String,
    /// As for [`quadrinity_core::run`], over all the runs together.
    pub keep_going: &'a mut dyn FnMut() -> bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    /// The program itself did not reach its end, so nothing was checked.
    DidNotRun { line: Option<usize>, reason: String },
    /// One finding for each check.
    Checked(Vec<Finding>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Met,
    /// The probe gave this instead.
    Gave(String),
    /// The probe ended with this error.
    Failed(String),
}

impl Verdict {
    pub fn passed(&self) -> bool {
        matches!(self, Self::Checked(findings) if findings.iter().all(|finding| *finding == Finding::Met))
    }
}

impl Examiner<'_> {
    pub fn check(&mut self, checks: &[Check]) -> Verdict {
        let alone = self.run(self.source, None);
        if let Some((offset, reason)) = failure(&alone) {
            let before = offset.and_then(|offset| self.source.get(..offset));
            return Verdict::DidNotRun { line: before.map(|text| text.split('\n').count()), reason };
        }
        let find = |check: &Check| match self.probe(&check.probe, &alone) {
            Ok(value) if value.trim() == check.expect.trim() => Finding::Met,
            Ok(value) => Finding::Gave(shorten(&value)),
            Err(reason) => Finding::Failed(reason),
        };
        Verdict::Checked(checks.iter().map(find).collect())
    }

    /// The step just after the event that `opening` names, if there is one.
    pub fn find_step(&mut self, opening: &Opening) -> Option<usize> {
        let outcome = self.run(self.source, None);
        let mut events = outcome.events.iter();
        let index = match opening {
            Opening::First(kind) => events.position(|event| (self.kind_of)(event) == *kind),
            Opening::Last(kind) => events.rposition(|event| (self.kind_of)(event) == *kind),
        };
        Some(index? + 1)
    }

    /// `alone` is the run of the program with nothing added.
    fn probe(&mut self, probe: &Probe, alone: &Outcome) -> Result<String, String> {
        match probe {
            Probe::Expression(expression) => {
                let asked = succeeded(self.run(self.source, Some(Question::Expression(expression.clone()))))?;
                let error = asked.decisions.iter().find_map(|decision| match &decision.kind {
                    DecisionKind::Answered { failures, .. } => failures.first(),
                    _ => None,
                });
                asked.answer.ok_or_else(|| shorten(error.map_or("it has no value", |error| &error.message)))
            }
            Probe::Event(kind) => {
                Ok(alone.events.iter().filter(|event| (self.kind_of)(event) == *kind).count().to_string())
            }
        }
    }

    fn run(&mut self, source: &str, question: Option<Question>) -> Outcome {
        let mut options = Options::default();
        options.model = self.model;
        options.slots = self.slots;
        options.trace = true;
        options.question = question;
        quadrinity_core::run(source, &options, self.keep_going)
    }
}

fn succeeded(outcome: Outcome) -> Result<Outcome, String> {
    failure(&outcome).map_or(Ok(outcome), |(_, reason)| Err(reason))
}

/// Where and why a run ended early.
fn failure(outcome: &Outcome) -> Option<(Option<usize>, String)> {
    let diagnostic = outcome.diagnostics.iter().find(|diagnostic| diagnostic.kind != DiagnosticKind::Warning);
    let diagnostic = diagnostic.filter(|_| outcome.status != Status::Success)?;
    Some((diagnostic.span.map(|span| span.start as usize), shorten(&diagnostic.message)))
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.trim().to_owned(),
    }
}
