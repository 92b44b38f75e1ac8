//! `=`, `:=` and the operators that are built on them.

use super::Compiler;
use super::operators::short_circuit;
use crate::heap::Value;
use crate::metamodel::ty;
use crate::vm::{Op, Result, VariableId};
use alloc::format;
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
        && !matches!(&index.target.kind, ExprKind::Stash(path) if path.chars().all(char::is_uppercase) && path != "GLOBAL" && path != "OUR");
    Some((&**index, index.index.as_ref().filter(|_| is_plain)?))
}

impl Compiler<'_, '_> {
    pub(super) fn assignment(&mut self, target: &Expr, value: &Expr) -> Result<()> {
        if let Some((index, key)) = plain_subscript(target) {
            return self.update_element(
                if index.associative { "__assign-key" } else { "__assign-index" },
                [&index.target, key, value],
            );
        }
        match &target.kind {
            // `$.x` is an item, but assigning to it assigns to what the accessor gives.
            ExprKind::Contextualize { sigil: '$', operand } => self.expression(operand)?,
            _ => self.expression(target)?,
        }
        self.expression(value)?;
        self.assign(takes_list(target));
        Ok(())
    }

    /// container value → container
    pub(super) fn assign(&mut self, takes_list: bool) {
        self.emit(if takes_list { Op::Store } else { Op::Assign });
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
        self.operand(target)?;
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
            None if name.contains(['*', ':']) => Err(self.vm.not_supported(&format!("binding to {name}"))),
            None => Err(self.at(target.span, |compiler| compiler.undeclared(name))),
        }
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
