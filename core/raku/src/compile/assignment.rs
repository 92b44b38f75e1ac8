//! `=`, `:=` and the operators that are built on them.

use super::Compiler;
use super::operators::short_circuit;
use crate::heap::Value;
use crate::vm::Initial;
use crate::vm::{Op, Result, VariableId};
use alloc::format;
use metamodel::ty;
use syntax::ast::{Expr, ExprKind, Index, Operator};
use trace::TypeId;

/// Whether assigning to this takes a whole list.
fn takes_list(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Variable(name) => name.starts_with(['@', '%']),
        ExprKind::Contextualize { sigil, .. } => matches!(sigil, '@' | '%'),
        ExprKind::List(_) => true,
        ExprKind::Parens(inner) => takes_list(inner),
        _ => false,
    }
}

/// A subscript that can be assigned or bound to in one step.
fn plain_subscript(target: &Expr) -> Option<(&Index, &Expr)> {
    let ExprKind::Index(index) = &target.kind else { return None };
    let is_plain = index.adverbs.is_empty()
        && !index.hyper
        && !matches!(&index.target.kind, ExprKind::Stash(path) if path.chars().all(char::is_uppercase) && path != "GLOBAL" && path != "OUR" && path != "PROCESS");
    Some((&**index, index.index.as_ref().filter(|_| is_plain)?))
}

impl Compiler<'_, '_> {
    pub(super) fn assignment(&mut self, target: &Expr, value: &Expr) -> Result<()> {
        if let Some((index, key)) = plain_subscript(target)
            .filter(|_| self.lookup("&postcircumfix:<{ }>").or(self.lookup("&postcircumfix:<[ ]>")).is_none())
        {
            return self.update_element(
                if index.associative { "__assign-key" } else { "__assign-index" },
                [&index.target, key, value],
            );
        }
        match &target.kind {
            // `$.x` is an item, but assigning to it assigns to what the accessor gives.
            ExprKind::Contextualize { sigil: '$', operand } => self.expression(operand)?,
            ExprKind::Variable(name) if let Some(variable) = self.lookup(name) => {
                self.check_literal(variable, value)?;
                self.read_only_operand(target)?
            }
            _ => self.expression(target)?,
        }
        self.expression(value)?;
        if matches!(&target.kind, ExprKind::Variable(name) if name.starts_with('$')) {
            self.emit(Op::Assign { to_variable: true })
        } else {
            self.assign(takes_list(target))
        }
        Ok(())
    }

    /// Rakudo refuses a number of the wrong type for a variable before the program runs.
    pub(super) fn check_literal(&mut self, variable: VariableId, value: &Expr) -> Result<()> {
        let it = &self.vm.program.variables[variable];
        let expected = it.bound_type.filter(|of| {
            [ty::INT, ty::NUM, ty::RAT].contains(of)
                && matches!((it.initial, &value.kind), (Initial::Scalar(_), ExprKind::Number(_)))
        });
        let Some((expected, literal)) = expected
            .zip(if expected.is_some() { self.fold(value)? } else { None })
            .filter(|&(of, literal)| self.vm.class_of(literal) != of)
        else {
            return Ok(());
        };
        let (of, got, shown) =
            (self.vm.types[expected].name().clone(), self.vm.type_name(literal), self.vm.show(literal));
        let report = session::Diagnostic::error(format!(
            "Cannot assign a literal of type {got} ({shown}) to a variable of type {of}"
        ))
        .with_hint(format!("declare the variable as a Real, or write {shown}.{of}"));
        Err(self.vm.throw_reported(
            "X::Syntax::Number::LiteralType",
            [report].into(),
            &[("vartype", expected.into()), ("value", literal)],
        ))
    }

    /// container value → container
    pub(super) fn assign(&mut self, takes_list: bool) {
        self.emit(if takes_list { Op::Store } else { Op::Assign { to_variable: false } });
    }

    fn update_element(&mut self, routine: &str, arguments: [&Expr; 3]) -> Result<()> {
        arguments.into_iter().try_for_each(|argument| self.expression(argument))?;
        self.call_setting(routine, 3);
        Ok(())
    }

    pub(super) fn compound_assignment(
        &mut self,
        operator: &Operator,
        target: &Expr,
        value: &Expr,
    ) -> Result<()> {
        let name = if let Operator::Plain(name) = operator { name.as_str() } else { "" };
        let end = self.new_label();
        self.read_only_operand(target)?;
        self.emit(Op::Duplicate);
        if let Some((tests_definedness, skips_if)) = short_circuit(name) {
            if tests_definedness {
                self.emit(Op::Defined);
            }
            self.emit(Op::JumpIf(skips_if, end));
            self.operand(value)?;
        } else {
            self.start_from_identity(name);
            self.operand(value)?;
            self.apply_infix(operator, 2)?;
        }
        self.assign(takes_list(target));
        self.emit(Op::Label(end));
        Ok(())
    }

    /// Replaces an undefined left side by the value that the operator leaves its right side unchanged with.
    fn start_from_identity(&mut self, operator: &str) {
        let identity = match operator {
            "+" | "-" | "+|" | "+^" => Value::Int(0),
            "*" | "**" => Value::Int(1),
            "~" => self.vm.new_str(""),
            "," => self.vm.new_list_of(ty::SLIP, Default::default()),
            _ => return,
        };
        let defined = self.new_label();
        self.emit_all(&[Op::JumpIfConcrete(defined), Op::Pop]);
        self.emit_value(identity);
        self.emit(Op::Label(defined));
    }

    pub(super) fn binding(&mut self, target: &Expr, value: &Expr) -> Result<()> {
        if let Some((index, key)) = plain_subscript(target) {
            return self.update_element(
                if index.associative { "__bind-key" } else { "__bind-index" },
                [&index.target, key, value],
            );
        }
        if let ExprKind::Signature(signature) = &target.kind {
            return self.bind_signature(signature, value);
        }
        let ExprKind::Variable(name) = &target.kind else {
            return Err(self.error(
                "X::Bind",
                "Cannot use bind operator with this left-hand side".into(),
                &[],
            ));
        };
        self.expression(value)?;
        if let Some(attribute) = self.attribute_name(name) {
            return self.bind_attribute(&attribute);
        }
        let variable = if matches!(name.as_str(), "$_" | "$!" | "$/") {
            Some(self.implicit_variable(name)?)
        } else {
            self.lookup(name)
        };
        match variable.map(|id| (id, &self.vm.program.variables[id])) {
            Some((_, variable)) if variable.constant.is_some_and(Value::is_container) => {
                Err(self.vm.not_supported("binding to an 'our' variable"))
            }
            Some((id, variable)) if variable.rebindable => self.bind_checked(id, name),
            Some(_) => {
                let message =
                    format!("Cannot bind to '{name}' because it was bound in a signature or is a constant");
                Err(self.error("X::Bind::Rebind", message, &[("target", name)]))
            }
            None if name.starts_with("$*") => {
                self.variable(name).map(|()| self.call_setting("__bind-dynamic", 2))
            }
            None if name.contains(['*', ':']) => Err(self.vm.not_supported(&format!("binding to {name}"))),
            None => Err(self.at(target.span, |compiler| compiler.undeclared(name))),
        }
    }

    /// `:($a, $b) := ...`, of variables that exist.
    fn bind_signature(&mut self, signature: &syntax::ast::Signature, value: &Expr) -> Result<()> {
        let outer: alloc::vec::Vec<_> = signature
            .parameters
            .iter()
            .filter_map(|it| Some((&it.variable, self.lookup(&it.variable)?)))
            .collect();
        self.expression(value)?;
        self.scoped(true, &mut |compiler| {
            compiler.emit(Op::Duplicate);
            compiler.destructure(signature, ty::MU, true)?;
            outer
                .iter()
                .try_for_each(|&(name, variable)| compiler.load_name(name).map(|()| compiler.bind(variable)))
        })
    }

    /// Binds a variable to the value on top of the stack, which stays there.
    pub(super) fn bind_checked(&mut self, variable: VariableId, name: &str) -> Result<()> {
        self.check_bound_value(name, self.vm.program.variables[variable].bound_type)?;
        self.emit(Op::Duplicate);
        self.bind(variable);
        Ok(())
    }

    pub(super) fn check_bound_value(&mut self, name: &str, expected: Option<TypeId>) -> Result<()> {
        if name.starts_with(['@', '%', '&']) {
            self.emit(Op::Fetch);
        }
        if let Some(expected) = expected.filter(|&expected| expected != ty::MU) {
            self.emit_type(expected)?;
            self.call_setting("__check-binding", 2);
        }
        Ok(())
    }

    /// `temp` and `let`: the block that this is in puts the old value back when it is left.
    pub(super) fn temporize(&mut self, operator: &str, target: &Expr) -> Result<()> {
        let Some(saved) = self.lookup("saved values") else {
            return Err(self
                .vm
                .not_supported(&format!("'{operator}' anywhere but at the start of a statement")));
        };
        self.load(saved);
        self.expression(target)?;
        self.emit(Op::Bool(operator == "let"));
        self.call_setting("__save", 3);
        Ok(())
    }
}
