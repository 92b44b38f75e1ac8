//! Records the type checks that a question is about, or that make a run fail.

use crate::heap::Payload;
use crate::heap::Value;
use crate::vm::Args;
use crate::vm::{Result, Unwind, Vm};
use metamodel::CheckNotes;
use trace::{DecisionKind, Purpose, TypeId, Via};

impl Vm<'_> {
    /// On if the question is about a check that the program makes now.
    #[inline]
    pub fn check_notes(&self) -> CheckNotes {
        if self.asked_site().is_some() { CheckNotes::on() } else { CheckNotes::default() }
    }

    /// A check whose verdict the program asks for, as with `~~`.
    #[inline]
    pub fn matches_type(&mut self, value: Value, expected: TypeId) -> Result<bool> {
        if !self.inquiry.open || !(self.is_called_by_program() || self.is_matching_junction()) {
            return self.is_type(value, expected);
        }
        let mut notes = self.check_notes();
        let matched = self.meta().check(value, expected, Via::Wrapped, &mut notes)?;
        self.note_check(notes, |_| Purpose::Match);
        if self.asked_site().is_some() {
            crate::smop::note_pile(self, value, Some((expected, matched)));
        }
        Ok(matched)
    }

    fn is_matching_junction(&self) -> bool {
        let mut builtins =
            self.frames.iter().rev().take_while(|frame| self.program.units[frame.unit].builtin);
        builtins.any(|frame| self.code(frame.code).package == Some(metamodel::ty::JUNCTION))
    }

    /// `__junction-verdict(junction, topic, results)` gives the truth of the results.
    pub fn junction_verdict(&mut self, args: Args) -> Result<Value> {
        let [junction, topic, results] = [0, 1, 2].map(|index| self.arg(args, index));
        let matched = self.truth(results)?;
        if let (Some(site), Payload::Junction { kind, values }, Payload::Junction { values: results, .. }) =
            (self.asked_site(), self.payload(junction), self.payload(results))
        {
            let is_true = |&result: &Value| match self.payload(result) {
                Payload::Match(cursor) => cursor.is_match(),
                _ => {
                    self.decont(result).is_concrete()
                        && !matches!(self.decont(result), Value::Bool(false) | Value::Int(0))
                }
            };
            let branches =
                values.iter().map(|&branch| self.shown(branch)).zip(results.iter().map(is_true)).collect();
            let junction = ["any", "all", "one", "none"][*kind as usize].into();
            self.decide(
                site,
                DecisionKind::JunctionMatched { value: self.shown(topic), junction, branches, matched },
            );
        }
        Ok(matched.into())
    }

    /// Records the last check that `notes` followed.
    #[inline]
    pub fn note_check(&mut self, mut notes: CheckNotes, purpose: impl FnOnce(&Self) -> Purpose) {
        if let Some(check) = notes.take_last_check()
            && let Some(site) = self.asked_site()
        {
            let purpose = purpose(self);
            // A parameter also takes some stand-ins for its type, which no check tells of.
            if check.matched || purpose == Purpose::Match {
                self.decide(site, DecisionKind::TypeChecked { purpose, check });
            }
        }
    }

    /// Notes that `unwind` is thrown because `value` is not of the type `expected`.
    #[cold]
    pub fn refusing_type(
        &mut self,
        unwind: Unwind,
        (value, expected): (Value, TypeId),
        notes: CheckNotes,
        purpose: Purpose,
    ) -> Unwind {
        self.refusing(unwind, |vm| DecisionKind::TypeChecked {
            purpose,
            check: vm.meta().failed_check(value, expected, notes),
        })
    }
}
