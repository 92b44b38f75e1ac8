//! Calls that can be seen never to bind. Rakudo refuses a program that has one, before it runs.

use super::Compiler;
use crate::heap::ObjectId;
use crate::vm::{Body, Initial, ParameterKind, Result, Unwind};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::ty;
use session::Span;
use syntax::ast::{Expr, ExprKind};
use trace::{TypeId, TypeKind};

/// A call of one of the program's subs, with arguments whose types are known.
pub(super) struct PlainCall {
    routine: ObjectId,
    /// Each type, and whether the argument may be of a narrower one.
    arguments: Vec<(TypeId, bool)>,
    span: Span,
}

impl Compiler<'_, '_> {
    /// The sub may be declared further down, so the call is judged when all has been compiled.
    pub(super) fn note_call(&mut self, name: &str, arguments: &[Expr]) -> Result<()> {
        let Some(routine) = self.lookup(name).and_then(|variable| self.vm.static_routine(variable)) else {
            return Ok(());
        };
        let known: Vec<_> =
            arguments.iter().map(|argument| self.known_type(argument)).collect::<Result<_>>()?;
        let arguments = known.into_iter().collect::<Option<_>>();
        self.plain_calls.extend(arguments.map(|arguments| PlainCall { routine, arguments, span: self.span }));
        Ok(())
    }

    fn known_type(&mut self, argument: &Expr) -> Result<Option<(TypeId, bool)>> {
        let known = match &argument.kind {
            ExprKind::Number(_) | ExprKind::Str(_) => {
                self.fold(argument)?.map(|value| (self.vm.class_of(value), false))
            }
            ExprKind::Name(name)
                if name.arguments.is_none() && name.call.is_none() && name.smiley.is_none() =>
            {
                self.constant(&name.name)?.map(|value| (self.vm.class_of(value), false))
            }
            ExprKind::Variable(name) => {
                self.lookup(name).map(|id| &self.vm.program.variables[id]).and_then(|variable| {
                    Some((
                        variable.bound_type.filter(|_| matches!(variable.initial, Initial::Scalar(_)))?,
                        true,
                    ))
                })
            }
            _ => None,
        };
        Ok(known.filter(|&(class, _)| {
            class != ty::JUNCTION
                && (self.vm.types[class].is_declared_class() || self.vm.types[class].kind() == TypeKind::Enum)
        }))
    }

    pub(super) fn check_calls(&mut self) -> Result<()> {
        'calls: for call in core::mem::take(&mut self.plain_calls) {
            let code = *self.vm.code(call.routine);
            let has_other_ways = code.dispatcher.is_some_and(|id| {
                self.vm.program.dispatchers[id].fallback.is_some() || !matches!(code.body, Body::OnlyStar)
            });
            // With very many candidates, the call is left to fail when it is made.
            if code.dispatcher.is_some_and(|id| {
                self.vm.program.dispatchers[id].candidates.len() > crate::vm::FEW_CANDIDATES
            }) {
                continue;
            }
            let candidates = self.vm.candidates(call.routine);
            if has_other_ways
                || candidates.is_empty()
                || !self.vm.types[self.vm.heap[call.routine].class].is_builtin()
                || self.vm.is_method(call.routine)
            {
                continue;
            }
            for &candidate in &candidates {
                if self.may_bind(candidate, &call.arguments)? {
                    continue 'calls;
                }
            }
            return Err(self.at(call.span, |compiler| compiler.doomed(&call, &candidates)));
        }
        Ok(())
    }

    fn may_bind(&mut self, candidate: ObjectId, arguments: &[(TypeId, bool)]) -> Result<bool> {
        let Some(signature) = self.vm.code(candidate).signature else { return Ok(true) };
        let expected = &self.vm.program.signatures[signature];
        if self.vm.parameters(signature).any(|it| {
            it.is_constrained()
                || !it.type_captures.is_empty()
                || (it.kind == ParameterKind::Named && !it.optional)
        }) {
            return Ok(true);
        }
        if !(expected.arity..=expected.count).contains(&(arguments.len() as u32)) {
            return Ok(false);
        }
        let positional = self.vm.parameters(signature).filter(|it| it.kind == ParameterKind::Positional);
        let constraints: Vec<_> = positional.map(|it| it.constraint).collect();
        for (constraint, &(class, may_be_narrower)) in constraints.into_iter().zip(arguments) {
            let wanted = constraint.nominal;
            let it = &self.vm.types[wanted];
            let is_certain = constraint.coercion.is_none()
                && (it.is_declared_class() || (!may_be_narrower && it.kind() == TypeKind::Group));
            if is_certain
                && !self.vm.is_type(class.into(), wanted)?
                && !self.vm.is_type(wanted.into(), class)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn doomed(&mut self, call: &PlainCall, candidates: &[ObjectId]) -> Unwind {
        let code = *self.vm.code(call.routine);
        let name = self.vm.symbols[code.name].clone();
        let arguments = call
            .arguments
            .iter()
            .map(|&(class, _)| &**self.vm.types[class].name())
            .collect::<Vec<_>>()
            .join(", ");
        let signatures =
            candidates.iter().map(|&candidate| self.vm.signature_text(self.vm.code(candidate).signature));
        let against = match code.dispatcher {
            Some(_) => signatures.fold(String::from("any of these multi signatures:"), |text, signature| {
                text + "\n    " + &signature
            }),
            None => format!("declared signature {}", signatures.collect::<String>()),
        };
        self.error(
            "X::TypeCheck::Argument",
            format!("Calling {name}({arguments}) will never work with {against}"),
            &[("objname", &name)],
        )
    }
}
