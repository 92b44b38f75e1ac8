//! What has made a run fail. A traced run reads on after a syntax error, a missing module or a refused declaration,
//! so that the rest of the program's types can be drawn. It prints nothing more, and does not run the program.

use crate::describe_failure;
use crate::vm::{Result, Signal, Unwind, Vm};
use alloc::{boxed::Box, vec::Vec};
use session::{Diagnostic, DiagnosticKind};
use trace::TypeId;

const MOST_REPORTS: usize = 20;
/// What is refused in place of code that has had an error. Running it is no news.
pub(crate) const UNCOMPILED: &str = "code that could not be compiled";

#[derive(Default)]
pub(crate) struct Setbacks {
    /// Set while the program and its modules compile, when none of its code could catch an error.
    pub are_expected: bool,
    /// A module could not be loaded in full, so a name that is not known may be one of its own.
    pub lacks_a_module: bool,
    /// The latest refusal came from code that was running, rather than from the compiler.
    pub was_running: bool,
    /// By name and kind.
    pub stand_ins: session::collections::HashMap<metamodel::Symbol, TypeId>,
    reports: Vec<Diagnostic>,
    /// The type that was being built at the first one.
    target: Option<TypeId>,
}

impl Setbacks {
    pub fn any(&self) -> bool {
        !self.reports.is_empty()
    }
}

impl Vm<'_> {
    pub fn can_read_on(&self) -> bool {
        self.setbacks.are_expected && self.session.is_traced()
    }

    /// Notes these failures. Ends the run, unless it can read on.
    pub fn set_back(&mut self, signals: impl IntoIterator<Item = Unwind>) -> Result<()> {
        for signal in signals {
            if signal.is_limit() || !self.setbacks.are_expected {
                return Err(signal);
            }
            self.note_failure(*signal);
        }
        if self.setbacks.any() && !self.can_read_on() {
            Err(Box::new(Signal::Exit { status: 0 }))
        } else {
            Ok(())
        }
    }

    /// Runs `step` where the program's own code may catch what it throws.
    pub fn catchably<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::take(&mut self.setbacks.are_expected);
        let result = step(self);
        self.setbacks.are_expected = outer;
        result
    }

    pub fn note_failure(&mut self, signal: Signal) {
        if !self.setbacks.any() {
            self.record_refusal(&signal);
            let is_blamed = |&(_, blamed_for): &(_, _)| matches!(signal, Signal::Throw { exception, .. } if exception == blamed_for);
            self.setbacks.target = self.objects.blamed.filter(is_blamed).map(|(target, _)| target);
        }
        let was_open = core::mem::take(&mut self.inquiry.open);
        let reports = self.quietly(|vm| describe_failure(vm, signal));
        self.inquiry.open = was_open;
        let is_first = !self.setbacks.any();
        for report in reports {
            let has_room = is_first
                || self.setbacks.reports.len() < MOST_REPORTS
                || report.kind == DiagnosticKind::Limit;
            // A missing module is reported once, however many files use it.
            let is_repeat = |earlier: &Diagnostic| {
                earlier.message == report.message
                    && (earlier.span == report.span
                        || earlier.hint.is_some() && report.kind != DiagnosticKind::Syntax && !is_first)
            };
            if has_room
                && !self.setbacks.reports.iter().any(is_repeat)
                && (is_first || !report.message.ends_with(UNCOMPILED))
            {
                self.setbacks.reports.push(report);
            }
        }
        self.session.is_muted = self.setbacks.any();
    }

    pub fn report_failures(&mut self) {
        (self.inquiry.open, self.session.is_muted, self.setbacks.are_expected) = (false, false, false);
        self.session.fail(core::mem::take(&mut self.setbacks.reports), self.setbacks.target);
    }
}
