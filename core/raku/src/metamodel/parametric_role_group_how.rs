//! A role's name, and the choice among its candidates. Models Rakudo's `ParametricRoleGroupHOW`.

use super::{Shape, ty};
use crate::heap::{Capture, ObjectId};
use crate::vm::{Mismatch, Result, Selection, Unwind, Vm};
use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use session::{Diagnostic, DiagnosticKind};
use trace::{EventKind, Rejection, RejectionReason, TypeId};

impl Vm<'_> {
    /// The group's proto, whose candidates are the bodies of its roles.
    fn selector(&mut self, group: TypeId) -> ObjectId {
        if let Shape::Group { selector: Some(selector) } = self.types[group].shape {
            return selector;
        }
        let (name, signature) =
            (self.intern(&self.types[group].name.clone()), self.catch_all_signature(None));
        let selector = self.new_proto(ty::SUB, name, signature, None);
        if let Some(dispatcher) = self.code(selector).dispatcher {
            self.program.dispatchers[dispatcher].overlooks_names = true;
        }
        self.types[group].shape = Shape::Group { selector: Some(selector) };
        selector
    }

    pub fn add_possibility(&mut self, group: TypeId, candidate: TypeId) -> Result<()> {
        let selector = self.selector(group);
        if let Some(body) = self.body_of(candidate) {
            self.add_candidate(selector, body);
        }
        self.types[group].candidates.push(candidate);
        if self.default_candidate(group)? == Some(candidate) {
            self.types[group].role_typecheck_list = self.types[candidate].role_typecheck_list.clone();
        }
        self.types.changed();
        self.emit(self.types[candidate].span, |_| EventKind::CandidateAdded { group, candidate });
        Ok(())
    }

    pub fn role_candidates(&mut self, group: TypeId) -> Result<Vec<TypeId>> {
        if group.0 <= ty::LAST.0 {
            self.load_core_role(group)?;
        }
        Ok(self.types[group].candidates.clone())
    }

    /// The candidate that answers for the group: its first without a signature.
    pub fn default_candidate(&mut self, group: TypeId) -> Result<Option<TypeId>> {
        let mut candidates = self.role_candidates(group)?.into_iter();
        Ok(candidates.find(|&candidate| {
            matches!(self.types[candidate].shape, Shape::Candidate { signatured: false, .. })
        }))
    }

    pub(super) fn body_of(&self, candidate: TypeId) -> Option<ObjectId> {
        if let Shape::Candidate { body: Some(body), .. } = self.types[candidate].shape {
            self.as_code(body)
        } else {
            None
        }
    }

    /// A candidate's group, or else the role itself.
    pub fn group_of(&self, role: TypeId) -> TypeId {
        if let Shape::Candidate { group: Some(group), .. } = self.types[role].shape { group } else { role }
    }

    /// Multiple dispatch over the candidates' bodies, with `consumer` as the first argument.
    pub fn select_candidate(
        &mut self,
        group: TypeId,
        consumer: TypeId,
        arguments: &Capture,
    ) -> Result<TypeId> {
        let candidates = self.role_candidates(group)?;
        let selector = self.selector(group);
        let args = self.push_capture(&[consumer.into()], arguments);
        let selection = self.select(selector, args);
        let described =
            selection.as_ref().is_ok_and(|it| it.chosen.is_none()).then(|| self.describe_arguments(args, 1));
        self.stack.truncate(args.base as usize);

        let Selection { chosen, rejected } = selection?;
        let owner = |body: ObjectId| {
            candidates.iter().copied().find(|&candidate| self.body_of(candidate) == Some(body))
        };
        let chosen = chosen.and_then(owner);
        let mut rejected: Vec<(TypeId, Mismatch)> =
            rejected.into_iter().filter_map(|(body, why)| Some((owner(body)?, why))).collect();
        rejected.sort_unstable_by_key(|&(candidate, _)| candidate);
        self.emit(None, |vm| {
            let rejected = rejected.iter().map(|&(candidate, why)| Rejection {
                candidate,
                reason: why.reason,
                parameter: vm.parameter_at_fault(why),
            });
            EventKind::CandidateSelected {
                group,
                consumer,
                arguments: vm.bindings(arguments),
                chosen,
                rejected: rejected.collect(),
            }
        });
        chosen.ok_or_else(|| self.no_such_candidate(group, &described.unwrap_or_default(), &rejected))
    }

    pub fn parameter_at_fault(&self, mismatch: Mismatch) -> Option<String> {
        let parameter = &self.program.parameters[mismatch.parameter?];
        Some(parameter.text.as_ref().map_or_else(|| self.parameter_text(parameter), |text| text.to_string()))
    }

    fn no_such_candidate(
        &mut self,
        group: TypeId,
        arguments: &str,
        rejected: &[(TypeId, Mismatch)],
    ) -> Unwind {
        let name = self.types[group].name.clone();
        let message = format!("No appropriate parametric role variant available for '{name}'");
        let ambiguous = rejected.iter().any(|(_, why)| why.reason == RejectionReason::Ambiguous);
        let hint = match rejected {
            [] => format!("{name} is only a stub so far; declare it in full before it is composed"),
            _ if ambiguous => {
                format!("several candidates fit the arguments ({arguments}) equally well; add a narrower one")
            }
            _ => format!("no candidate of {name} takes the arguments ({arguments})"),
        };
        let mut report = Diagnostic::new(DiagnosticKind::Error, message).with_hint(hint.as_str());
        for &(candidate, why) in rejected {
            let parameter = self.parameter_at_fault(why).unwrap_or_default();
            let reason = match why.reason {
                RejectionReason::TooFewArguments => "needs more arguments".into(),
                RejectionReason::TooManyArguments => "takes fewer arguments".into(),
                RejectionReason::WrongType
                | RejectionReason::WrongDefiniteness
                | RejectionReason::ConstraintFailed => format!("the argument does not fit '{parameter}'"),
                RejectionReason::MissingNamed => format!("needs '{parameter}'"),
                RejectionReason::UnexpectedNamed => "does not take that named argument".into(),
                RejectionReason::Outranked => "fits less well".into(),
                _ => String::from("fits as well as another"),
            };
            if let Some(span) = self.types[candidate].span {
                report = report.with_related(span, reason);
            }
        }
        let attributes = [("role", group.into()), ("hint", self.new_str(&hint))];
        self.throw_reported("X::Role::Parametric::NoSuchCandidate", vec![report], &attributes)
    }
}
