//! Expressions that `*` turns into code, such as `* + 1` and `*.name`.

use super::Compiler;
use super::units::Label;
use crate::heap::ObjectId;
use crate::vm::{Op, Parameter, ParameterKind, Passing, Place, Result, Signature, SignatureId};
use metamodel::{Symbol, ty};
use syntax::ast::{CallMode, Expr, ExprKind, MethodName, Operator};

/// The code being made. Each `*` adds a parameter, which is bound before `bound`.
#[derive(Clone, Copy)]
pub(super) struct Currying {
    signature: SignatureId,
    bound: Label,
}

/// What an operator does with an operand that is `*`, or that is itself made into code by one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Appetite {
    Both,
    /// `1..*` is a range, but `1..*-1` is code.
    OnlyCode,
    /// `* o &f` is code that composes, but `(* + 1) o &f` is a composition.
    OnlyStar,
    Neither,
}

pub(super) fn appetite(operator: &Operator) -> Appetite {
    match operator {
        Operator::Plain(name) => match name.as_str() {
            "=" | ":=" | "::=" | "&&" | "||" | "//" | "^^" | "and" | "or" | "xor" | "andthen" | "orelse"
            | "notandthen" | "xx" | "..." | "...^" | "^..." | "^...^" | "Z" | "X" => Appetite::Neither,
            name if name.trim_matches('^').starts_with("ff") => Appetite::Neither,
            ".." | "..^" | "^.." | "^..^" => Appetite::OnlyCode,
            "o" => Appetite::OnlyStar,
            _ => Appetite::Both,
        },
        Operator::Zip(_) | Operator::Cross(_) => Appetite::Neither,
        _ => Appetite::Both,
    }
}

pub(super) fn is_smartmatch(operator: &Operator) -> bool {
    matches!(operator, Operator::Plain(name) if name == "~~" || name == "!~~")
}

/// Whether the expression as a whole becomes code.
pub(super) fn curries(expression: &Expr) -> bool {
    let both = |operand: &Expr| is_taken(operand, Appetite::Both);
    match &expression.kind {
        ExprKind::Prefix { operand, .. } | ExprKind::Postfix { operand, .. } => both(operand),
        ExprKind::Infix { operator, left, right } => {
            [right, left].into_iter().any(|operand| is_taken(operand, appetite(operator)))
        }
        ExprKind::ListInfix { operator, operands } => {
            operands.iter().any(|operand| is_taken(operand, appetite(operator)))
        }
        ExprKind::Chain { first, links } => {
            both(first)
                || links.iter().any(|(operator, operand)| {
                    (!is_smartmatch(operator) || matches!(operand.kind, ExprKind::Whatever)) && both(operand)
                })
        }
        ExprKind::Index(index) => both(&index.target),
        ExprKind::MethodCall(call) => {
            let is_macro = matches!(&call.method, MethodName::Literal(name) if matches!(name.as_str(), "WHAT" | "HOW" | "WHO" | "VAR"));
            !(is_macro && call.mode == CallMode::Plain) && both(&call.invocant)
        }
        _ => false,
    }
}

fn is_taken(operand: &Expr, appetite: Appetite) -> bool {
    match &operand.kind {
        _ if appetite == Appetite::Neither => false,
        ExprKind::Whatever => appetite != Appetite::OnlyCode,
        ExprKind::Parens(inner) => !matches!(inner.kind, ExprKind::Parens(_)) && is_taken(inner, appetite),
        _ => appetite != Appetite::OnlyStar && curries(operand),
    }
}

impl Compiler<'_, '_> {
    pub(super) fn whatever_code(&mut self, expression: &Expr) -> Result<()> {
        let code = self.curried(expression)?;
        self.emit_closure(code);
        Ok(())
    }

    pub(super) fn curried(&mut self, expression: &Expr) -> Result<ObjectId> {
        let signature = self.vm.program.signatures.push(Signature::new(ty::MU));
        let code = self.code_unit(ty::WHATEVER_CODE, false, |compiler| {
            compiler.emit(Op::CheckArguments(signature));
            compiler.currying = Some(Currying { signature, bound: compiler.label_here() });
            compiler.emit(Op::BindingDone);
            compiler.expression_kind(expression)
        })?;
        self.vm.update_code(code, |code| code.signature = Some(signature));
        Ok(code)
    }

    /// Compiles an operand that, inside such code, may be a `*` or have one.
    pub(super) fn operand(&mut self, operand: &Expr) -> Result<()> {
        self.operand_for(Appetite::Both, operand)
    }

    pub(super) fn operand_for(&mut self, appetite: Appetite, operand: &Expr) -> Result<()> {
        let Some(Currying { signature, bound }) = self.currying.filter(|_| is_taken(operand, appetite))
        else {
            return self.expression(operand);
        };
        if !matches!(operand.kind, ExprKind::Whatever) {
            return self.at(operand.span, |compiler| compiler.expression_kind(operand));
        }
        let parameter = Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature);
        let parameter = self.vm.add_parameter(Parameter { passing: Passing::Raw, ..parameter });
        let local = self.unit.new_local();
        self.emit(Op::Local(local));
        self.hoist(bound, |compiler| {
            compiler.emit_all(&[Op::Argument(parameter), Op::Bind(Place::Local(local))]);
            Ok(())
        })
    }

    /// Like [`Compiler::operand`], for a value that is about to be tested.
    pub(super) fn tested_operand(&mut self, operand: &Expr) -> Result<()> {
        if self.currying.is_some() && is_taken(operand, Appetite::Both) {
            self.operand(operand)
        } else {
            self.untested(operand)
        }
    }
}
