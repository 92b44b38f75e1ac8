//! A role's body is a multi sub. Choosing a candidate is dispatch over those, and specializing one calls it.

use crate::heap::{Capture, ObjectId, Value};
use crate::vm::{Body, Code, Link, Mismatch, Result, Selection, Unwind, Vm};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::{Choice, ty};
use session::Diagnostic;
use trace::{Rejection, RejectionReason, TypeId};

impl Vm<'_> {
    /// The group's proto, with the bodies of all its candidates so far.
    fn selector(&mut self, group: TypeId) -> ObjectId {
        let (selector, known) = self.objects[group].selector.unwrap_or_else(|| {
            let (name, signature) =
                (self.intern(&self.types[group].name().clone()), self.catch_all_signature(None));
            let selector = self.new_proto(ty::SUB, name, signature, None);
            if let Some(dispatcher) = self.code(selector).dispatcher {
                self.program.dispatchers[dispatcher].overlooks_names = true;
            }
            (selector, 0)
        });
        let candidates = self.types[group].known_candidates();
        self.objects[group].selector = Some((selector, candidates.len()));
        for (body, candidate) in
            candidates[known..].iter().filter_map(|&it| Some((self.body_of(it)?, it))).collect::<Vec<_>>()
        {
            self.objects.role_bodies.entry((group, body)).or_insert(candidate);
            self.add_candidate(selector, body);
        }
        selector
    }

    fn body_of(&self, candidate: TypeId) -> Option<ObjectId> {
        self.as_code(self.types.body_of(candidate)?)
    }

    pub(super) fn choose_role_body(
        &mut self,
        group: TypeId,
        consumer: TypeId,
        arguments: &Capture,
    ) -> Result<Choice> {
        if let &[candidate] = self.types[group].known_candidates()
            && let Some((fewest, most)) = self.library_role_arity(candidate)
        {
            let reason = match arguments.positional.len() {
                count if count < fewest => RejectionReason::TooFewArguments,
                count if count > most => RejectionReason::TooManyArguments,
                _ => return Ok(Choice { chosen: Some(candidate), rejected: Vec::new() }),
            };
            return Ok(Choice {
                chosen: None,
                rejected: vec![Rejection { candidate, reason, parameter: None }],
            });
        }
        let selector = self.selector(group);
        let args = self.push_capture(&[consumer.into()], arguments);
        let selection = self.select(selector, args);
        self.stack.truncate(args.base as usize);

        let Selection { chosen, rejected } = selection?;
        let owner = |body| self.objects.role_bodies.get(&(group, body)).copied();
        let rejection = |(body, why): (ObjectId, Mismatch)| {
            Some(Rejection {
                candidate: owner(body)?,
                reason: why.reason,
                parameter: self.parameter_at_fault(why),
            })
        };
        // Only an event or an error says why the others lost.
        let is_told = chosen.is_none() || self.session.trace.recording;
        let mut rejected: Vec<Rejection> =
            rejected.into_iter().filter(|_| is_told).filter_map(rejection).collect();
        rejected.sort_unstable_by_key(|rejection| rejection.candidate);
        Ok(Choice { chosen: chosen.and_then(owner), rejected })
    }

    /// Gives the type environment that the body yields.
    pub(super) fn run_role_body(
        &mut self,
        body: Value,
        consumer: TypeId,
        arguments: &Capture,
    ) -> Result<Value> {
        if let Some(&Code { body: Body::LibraryRole, package: Some(candidate), .. }) =
            self.as_code(body).map(|it| self.code(it))
        {
            return self.bind_library_role(candidate, consumer, &arguments.positional);
        }
        let args = self.push_capture(&[consumer.into()], arguments);
        let result = self.call_with(body, args, Link::default())?;
        Ok(self.as_list(result).and_then(|list| list.items.get(1)).map_or(Value::NIL, |&it| self.decont(it)))
    }

    pub fn parameter_at_fault(&self, mismatch: Mismatch) -> Option<String> {
        let parameter = &self.program.parameters[mismatch.parameter?];
        Some(parameter.text.as_ref().map_or_else(|| self.parameter_text(parameter), |text| text.to_string()))
    }

    pub(super) fn no_such_candidate(
        &mut self,
        group: TypeId,
        arguments: &Capture,
        rejected: &[Rejection],
    ) -> Unwind {
        let args = self.push_capture(&[], arguments);
        let arguments = self.describe_arguments(args, 0);
        self.stack.truncate(args.base as usize);

        let name = self.types[group].name();
        let is_ambiguous = rejected.iter().any(|rejection| rejection.reason == RejectionReason::Ambiguous);
        let hint = match rejected {
            [] => format!("{name} is only a stub so far; declare it in full before it is composed"),
            _ if is_ambiguous => {
                format!("several candidates fit the arguments ({arguments}) equally well; add a narrower one")
            }
            _ => format!("no candidate of {name} takes the arguments ({arguments})"),
        };
        let message = format!("No appropriate parametric role variant available for '{name}'");
        let mut report = Diagnostic::error(message).with_hint(hint.as_str());
        for Rejection { candidate, reason, parameter } in rejected {
            let parameter = parameter.as_deref().unwrap_or_default();
            let reason = match reason {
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
            report = report.with_related(self.types[*candidate].span(), reason);
        }
        let attributes = [("role", group.into()), ("hint", self.new_str(&hint))];
        self.throw_reported("X::Role::Parametric::NoSuchCandidate", vec![report], &attributes)
    }
}
