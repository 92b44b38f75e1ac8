//! Follows a type check through the smaller checks that decide it.

use crate::heap::Value;
use crate::vm::{Result, Unwind, Vm};
use alloc::{boxed::Box, vec::Vec};
use trace::{Check, DecisionKind, Finding, Purpose, TypeId, Via};

/// How many checks one tree may hold. Without the cache, a lattice of roles would have no end of them.
const MOST_CHECKS: usize = 48;

/// Where a type check notes what it finds. The default is off, and notes nothing.
#[derive(Default)]
pub(crate) struct Watch(Option<Box<Notes>>);

#[derive(Default)]
struct Notes {
    findings: Vec<Finding>,
    checks: usize,
}

impl Watch {
    fn on() -> Self {
        Self(Some(Box::default()))
    }

    #[inline]
    pub fn note(&mut self, finding: impl FnOnce() -> Finding) {
        if let Some(notes) = &mut self.0 {
            notes.findings.push(finding());
        }
    }

    fn take_last_check(&mut self) -> Option<Check> {
        match self.0.as_mut()?.findings.pop()? {
            Finding::Inner { check, .. } => Some(check),
            _ => None,
        }
    }
}

impl Vm<'_> {
    /// On if the question is about a check that the program makes now.
    #[inline]
    pub fn watch(&self) -> Watch {
        if self.asked_site().is_some() { Watch::on() } else { Watch::default() }
    }

    /// [`Vm::is_type`], as a part of the check that `watch` follows.
    #[inline]
    pub fn check(&mut self, value: Value, expected: TypeId, via: Via, watch: &mut Watch) -> Result<bool> {
        match &watch.0 {
            Some(notes) if notes.checks < MOST_CHECKS => self.follow_check(value, expected, via, watch),
            _ => self.is_type(value, expected),
        }
    }

    #[cold]
    fn follow_check(&mut self, value: Value, expected: TypeId, via: Via, watch: &mut Watch) -> Result<bool> {
        let checks = watch.0.as_ref().map_or(0, |notes| notes.checks) + 1;
        let mut inner = Watch(Some(Box::new(Notes { findings: Vec::new(), checks })));
        let matched = self.is_type_watched(value, expected, &mut inner)?;
        if let (Some(notes), Some(inner)) = (&mut watch.0, inner.0) {
            let check = Check { findings: inner.findings, ..self.bare_check(value, expected, matched) };
            notes.findings.push(Finding::Inner { via, check });
            notes.checks = inner.checks;
        }
        Ok(matched)
    }

    pub fn bare_check(&self, value: Value, expected: TypeId, matched: bool) -> Check {
        let class = self.class_of(self.decont(value));
        Check { value: self.shown(value), class, expected, matched, findings: Vec::new() }
    }

    /// A check whose verdict the program asks for, as with `~~`.
    #[inline]
    pub fn matches_type(&mut self, value: Value, expected: TypeId) -> Result<bool> {
        if !self.inquiry.open || !self.is_called_by_program() {
            return self.is_type(value, expected);
        }
        let mut watch = self.watch();
        let matched = self.check(value, expected, Via::Wrapped, &mut watch)?;
        self.note_check(watch, |_| Purpose::Match);
        Ok(matched)
    }

    /// Records the last check that `watch` followed.
    #[inline]
    pub fn note_check(&mut self, mut watch: Watch, purpose: impl FnOnce(&Self) -> Purpose) {
        if let Some(check) = watch.take_last_check()
            && let Some(site) = self.asked_site()
        {
            let purpose = purpose(self);
            // A parameter also takes some stand-ins for its type, which no check tells of.
            if check.matched || purpose == Purpose::Match {
                self.decide(site, DecisionKind::TypeChecked { purpose, check });
            }
        }
    }

    /// The check of `value` against `expected` that has just failed. If nobody followed it, it is made
    /// again, provided that this runs none of the program's code.
    #[cold]
    pub fn failed_check(&mut self, value: Value, expected: TypeId, mut watch: Watch) -> Check {
        if watch.0.is_none() && self.checks_without_code(self.class_of(self.decont(value)), expected) {
            watch = Watch::on();
            // Only a limit can stop it, and that will be reached again.
            let _ = self.check(self.decont(value), expected, Via::Wrapped, &mut watch);
        }
        let followed = watch.take_last_check().filter(|check| !check.matched);
        followed.unwrap_or_else(|| self.bare_check(value, expected, false))
    }

    /// Notes that `unwind` is thrown because `value` is not of the type `expected`.
    #[cold]
    pub fn refusing_type(
        &mut self,
        unwind: Unwind,
        (value, expected): (Value, TypeId),
        watch: Watch,
        purpose: Purpose,
    ) -> Unwind {
        self.refusing(unwind, |vm| DecisionKind::TypeChecked {
            purpose,
            check: vm.failed_check(value, expected, watch),
        })
    }
}
