//! The exceptions for arguments that do not bind.

use super::frame::Binding;
use super::{Args, Body, Mismatch, Signature, SignatureId, Unwind, Vm};
use crate::heap::{ObjectId, Value};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::ty;
use trace::{RejectionReason as Reason, TypeId};

use session::Diagnostic;

/// A mismatch, with what is needed to word it.
pub(super) struct Failure {
    pub mismatch: Mismatch,
    pub signature: SignatureId,
    pub got: Value,
    pub expected: TypeId,
}

impl Vm<'_> {
    pub(super) fn binding_error(&mut self, failure: &Failure, code: ObjectId, args: Args) -> Unwind {
        let &Failure { mismatch, signature, got, expected } = failure;
        let Signature { arity, count, .. } = self.program.signatures[signature];
        let routine = Some(self.symbols[self.code(code).name].clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "<anon>".into());
        let Some(id) = mismatch.parameter else {
            if mismatch.reason != Reason::UnexpectedNamed {
                let nested = self.program.signatures[signature].nested.then_some(&*routine);
                return self.arity_error(code, args.count, (arity, count), nested);
            }
            let known = &self.program.signatures[signature].names;
            let names = self.names(args.names).iter().filter(|name| !known.contains(name));
            let names = String::from_iter(names.take(1).map(|&name| &*self.symbols[name]));
            if self.code(code).builtin {
                return self.not_supported(&format!("the named argument :{names} of '{routine}'"));
            }
            return self.die(format!("Unexpected named argument '{names}' passed"));
        };

        let parameter = &self.program.parameters[id];
        let name = match &*self.symbols[parameter.name] {
            "" | "$" | "@" | "%" | "&" => "<anon>".into(),
            name => String::from(name),
        };
        let (invocant, first_name) = (parameter.invocant, parameter.names.first().copied());
        let needs_container = mismatch.reason == Reason::WrongType && got == Value::Absent;
        let got = if needs_container { self.arg(args, parameter.position) } else { got };
        let (wanted, shown) = match self.describe(got) {
            Ok(shown) => (self.types[expected].name().clone(), shown),
            Err(limit) => return limit,
        };
        let mut attributes =
            Vec::from([("symbol", self.new_str(&name)), ("got", got), ("expected", expected.into())]);
        attributes.push(("parameter", self.parameter_object(id).into()));
        let (class, message) = match mismatch.reason {
            Reason::MissingNamed => {
                let name = first_name.map_or("", |name| &self.symbols[name]);
                ("X::AdHoc", format!("Required named parameter '{name}' not passed"))
            }
            Reason::WrongType if needs_container => (
                "X::Parameter::RW",
                format!(
                    "Parameter '{name}' expects a writable container (variable) as an argument, but got '{}' ({}) as a value without a container.",
                    self.gist(got).unwrap_or_default(),
                    self.type_name(got)
                ),
            ),
            Reason::WrongDefiniteness => {
                let actual = self.type_name(got);
                let subject = if invocant {
                    format!("Invocant of method '{routine}'")
                } else {
                    format!("Parameter '{name}' of routine '{routine}'")
                };
                let message = if got.is_concrete() {
                    format!(
                        "{subject} must be a type object of type '{wanted}', not an object instance of type '{actual}'. Did you forget a 'multi'?"
                    )
                } else {
                    format!(
                        "{subject} must be an object instance of type '{wanted}', not a type object of type '{actual}'. Did you forget a '.new'?"
                    )
                };
                attributes.extend([("routine", self.new_str(&routine)), ("param", self.new_str(&name))]);
                attributes.extend([("expected", self.new_str(&wanted)), ("got", self.new_str(&actual))]);
                attributes.extend([
                    ("should-be-concrete", (!got.is_concrete()).into()),
                    ("param-is-invocant", invocant.into()),
                ]);
                ("X::Parameter::InvalidConcreteness", message)
            }
            Reason::ConstraintFailed => {
                let wanted = if expected == ty::CODE { "anonymous constraint to be met" } else { &wanted };
                attributes.push(("constraint", true.into()));
                let message = format!(
                    "Constraint type check failed in binding to parameter '{name}'; expected {wanted} but got {shown}"
                );
                ("X::TypeCheck::Binding::Parameter", message)
            }
            _ => {
                let message = format!(
                    "Type check failed in binding to parameter '{name}'; expected {wanted} but got {shown}"
                );
                ("X::TypeCheck::Binding::Parameter", message)
            }
        };
        self.throw_at_call_site(class, message, &attributes, code)
    }

    /// The mistake is in the call, so that is the place to show first.
    fn throw_at_call_site(
        &mut self,
        class: &str,
        message: String,
        attributes: &[(&str, Value)],
        code: ObjectId,
    ) -> Unwind {
        let mut report = Diagnostic::error(message);
        let running = matches!(self.code(code).body, Body::Bytecode(_)) && self.frame().code == code;
        if running
            && self.frame().link.binding == Binding::Strict
            && let Some(frame) = self.frames.pop()
        {
            report.span = self.current_span();
            self.frames.push(frame);
        }
        if let Some(span) = self.code(code).span {
            report = report.with_related(span, "declared here");
        }
        self.throw_reported(class, alloc::vec![report], attributes)
    }

    pub(super) fn wrong_arity(&mut self, code: ObjectId, got: u32, fewest: u32, most: u32) -> Unwind {
        self.arity_error(code, got, (fewest, most), None)
    }

    /// For a nested signature, the message names the routine that it is `inside`.
    fn arity_error(
        &mut self,
        code: ObjectId,
        got: u32,
        (fewest, most): (u32, u32),
        inside: Option<&str>,
    ) -> Unwind {
        let (to, place) =
            inside.map_or((String::new(), ""), |routine| (format!(" to '{routine}'"), " in sub-signature"));
        let plural = if fewest == 1 { "" } else { "s" };
        let expected = match most - fewest {
            0 => format!("{fewest} argument{plural} but got"),
            _ if most == Signature::UNBOUNDED => format!("at least {fewest} argument{plural} but got only"),
            1 => format!("{fewest} or {most} arguments but got"),
            _ => format!("{fewest} to {most} arguments but got"),
        };
        let problem = if got < fewest { "few" } else { "many" };
        self.throw_at_call_site(
            "X::AdHoc",
            format!("Too {problem} positionals passed{to}; expected {expected} {got}{place}"),
            &[],
            code,
        )
    }
}
