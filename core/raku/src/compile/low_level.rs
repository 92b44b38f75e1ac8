//! The `nqp::` ops that are control structures. The others are routines of the library.

use super::Compiler;
use crate::vm::{Op, Result};
use metamodel::ty;
use syntax::ast::{Expr, ExprKind};

impl Compiler<'_, '_> {
    /// Says whether `op` is one of them.
    pub(super) fn low_level_form(&mut self, op: &str, arguments: &[Expr]) -> Result<bool> {
        let count = arguments.iter().take_while(|it| !matches!(it.kind, ExprKind::Pair { .. })).count();
        let [other, end] = [(); 2].map(|()| self.new_label());
        match (op, &arguments[..count]) {
            ("stmts", [earlier @ .., last]) => {
                earlier
                    .iter()
                    .try_for_each(|statement| self.expression(statement).map(|()| self.emit(Op::Pop)))?;
                self.expression(last)?;
            }
            ("if" | "unless", [condition, then, otherwise @ ..]) if otherwise.len() < 2 => {
                self.untested(condition)?;
                self.emit_all(&[Op::Duplicate, Op::JumpIf(op == "unless", other), Op::Pop]);
                self.expression(then)?;
                self.emit_all(&[Op::Jump(end), Op::Label(other)]);
                for otherwise in otherwise {
                    self.emit(Op::Pop);
                    self.expression(otherwise)?;
                }
            }
            ("handle", [body, Expr { kind: ExprKind::Str(kind), .. }, handler]) if kind == "CATCH" => {
                let (mark, start) = (self.mark(), self.label_here());
                self.expression(body)?;
                self.handle(crate::vm::HandlerKind::Try, start, other, mark);
                self.emit_all(&[Op::Jump(end), Op::Label(other), Op::Pop]);
                self.expression(handler)?;
            }
            ("handle", _) => return Err(self.vm.not_supported("this form of nqp::handle")),
            ("ifnull", [value, otherwise]) => {
                self.expression(value)?;
                self.emit(Op::Duplicate);
                self.call_setting("nqp::isnull", 1);
                self.emit_all(&[Op::JumpIf(false, end), Op::Pop]);
                self.expression(otherwise)?;
            }
            ("while" | "until" | "repeat_while" | "repeat_until", [condition, body @ ..]) => {
                let mark = self.mark();
                if op.starts_with("repeat") {
                    self.emit(Op::Jump(other));
                }
                let (top, done) = (self.label_here(), self.new_label());
                self.untested(condition)?;
                self.emit_all(&[Op::JumpIf(op.ends_with("until"), done), Op::Label(other)]);
                self.plain_turn(body, mark, done)?;
                self.emit_all(&[Op::Loop(top), Op::Label(done), Op::Type(ty::NIL)]);
            }
            _ => return Ok(false),
        }
        self.emit(Op::Label(end));
        Ok(true)
    }
}
