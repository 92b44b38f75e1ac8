//! Follows a type check through the smaller checks that decide it, so that it can be explained.

use crate::{Metamodel, Result, Runtime};
use alloc::{boxed::Box, vec::Vec};
use trace::{Check, Finding, TypeId, Via};

/// How many checks one tree may hold. Without the memos, a lattice of roles would have no end of them.
const MOST_CHECKS: usize = 48;

/// Where a type check notes what it finds. The default is off, and notes nothing.
#[derive(Default)]
pub struct CheckNotes(Option<Box<Page>>);

#[derive(Default)]
struct Page {
    findings: Vec<Finding>,
    checks: usize,
}

impl CheckNotes {
    pub fn on() -> Self {
        Self(Some(Box::default()))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn add(&mut self, finding: impl FnOnce() -> Finding) {
        if let Some(page) = &mut self.0 {
            page.findings.push(finding());
        }
    }

    pub fn take_last_check(&mut self) -> Option<Check> {
        match self.0.as_mut()?.findings.pop()? {
            Finding::Inner { check, .. } => Some(check),
            _ => None,
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// [`Metamodel::is_type`], as a part of the check that `notes` follow.
    #[inline]
    pub fn check(
        &mut self,
        value: R::Value,
        expected: TypeId,
        via: Via,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        match &mut notes.0 {
            Some(page) if page.checks < MOST_CHECKS => self.follow_check(value, expected, via, page),
            _ => self.is_type(value, expected),
        }
    }

    #[cold]
    fn follow_check(
        &mut self,
        value: R::Value,
        expected: TypeId,
        via: Via,
        page: &mut Page,
    ) -> Result<bool, R> {
        let mut inner = CheckNotes(Some(Box::new(Page { findings: Vec::new(), checks: page.checks + 1 })));
        let matched = self.is_type_noted(value, expected, &mut inner)?;
        let Page { findings, checks } = *inner.0.unwrap_or_default();
        let check = Check { findings, ..self.bare_check(value, expected, matched) };
        page.findings.push(Finding::Inner { via, check });
        page.checks = checks;
        Ok(matched)
    }

    /// A verdict, without its reasons.
    pub fn bare_check(&self, value: R::Value, expected: TypeId, matched: bool) -> Check {
        let class = self.runtime.class_of(value);
        Check { value: self.runtime.show(value), class, expected, matched, findings: Vec::new() }
    }

    /// The check of `value` against `expected` that has just failed. If nobody followed it, it is made
    /// again, provided that this runs none of the program's code.
    #[cold]
    pub fn failed_check(&mut self, value: R::Value, expected: TypeId, mut notes: CheckNotes) -> Check {
        if notes.0.is_none() && self.checks_without_code(self.runtime.class_of(value), expected) {
            notes = CheckNotes::on();
            // Only a limit can stop it, and that will be reached again.
            let _ = self.check(value, expected, Via::Wrapped, &mut notes);
        }
        let followed = notes.take_last_check().filter(|check| !check.matched);
        followed.unwrap_or_else(|| self.bare_check(value, expected, false))
    }
}
