//! `if`, `with`, `given`, `when` and `try`.

use super::Compiler;
use crate::vm::{Control, HandlerKind, Op, Result};
use metamodel::{Symbol, ty};
use syntax::ast::{Block, Body, Branch, Expr, ExprKind, Test};

impl Compiler<'_, '_> {
    pub(super) fn body(&mut self, body: &Body, wanted: bool) -> Result<()> {
        match body {
            Body::Block(block) => self.inline_block(block, wanted),
            Body::Statement(statement) => self.statement(statement, wanted),
        }
    }

    /// Compiles a body that is given the value on top of the stack: as its parameter if it has one,
    /// else as `$_` if it `topicalizes`.
    fn body_with_value(&mut self, body: &Body, topicalizes: bool, wanted: bool) -> Result<()> {
        match body {
            Body::Block(block) => self.block_with_value(block, topicalizes, wanted),
            Body::Statement(statement) if topicalizes => self.transparently_scoped(true, &mut |compiler| {
                compiler.bind_topic();
                compiler.statement(statement, wanted)
            }),
            Body::Statement(statement) => {
                self.emit(Op::Pop);
                self.statement(statement, wanted)
            }
        }
    }

    fn block_with_value(&mut self, block: &Block, topicalizes: bool, wanted: bool) -> Result<()> {
        self.scoped(true, &mut |compiler| {
            compiler.bind_block_parameters(block, topicalizes, &mut |compiler| compiler.emit(Op::Absent))?;
            compiler.block_contents(block, wanted)
        })
    }

    pub(super) fn conditional(
        &mut self,
        branches: &[Branch],
        otherwise: Option<&Block>,
        wanted: bool,
    ) -> Result<()> {
        let end = self.new_label();
        let mut tests_definedness = false;
        for (index, Branch { test, condition, body }) in branches.iter().enumerate() {
            tests_definedness = matches!(test, Test::With | Test::Without);
            let unmet = self.new_label();
            if index > 0 {
                self.emit(Op::Pop);
            }
            self.untested(condition)?;
            self.emit(Op::Duplicate);
            if tests_definedness {
                self.emit(Op::Defined);
            }
            self.emit(Op::JumpIf(matches!(test, Test::Unless | Test::Without), unmet));
            self.body_with_value(body, tests_definedness, wanted)?;
            self.emit_all(&[Op::Jump(end), Op::Label(unmet)]);
        }
        match otherwise {
            Some(block) => self.block_with_value(block, tests_definedness, wanted)?,
            None => {
                self.emit(Op::Pop);
                if wanted {
                    self.emit_empty();
                }
            }
        }
        self.emit(Op::Label(end));
        Ok(())
    }

    pub(super) fn given(&mut self, topic: &Expr, body: &Body, wanted: bool) -> Result<()> {
        self.expression(topic)?;
        self.body_with_value(body, true, wanted)
    }

    pub(super) fn when(&mut self, matcher: Option<&Expr>, body: &Body, wanted: bool) -> Result<()> {
        let (unmet, end) = (self.new_label(), self.new_label());
        if let Some(matcher) = matcher {
            self.load_implicit("$_")?;
            self.untested(matcher)?;
            self.smartmatch();
            self.emit(Op::JumpIf(false, unmet));
        }
        match body {
            Body::Statement(statement) => {
                match &statement.kind {
                    ExprKind::Closure(block) => self.inline_block(block, wanted),
                    _ => self.statement(statement, wanted),
                }?;
                self.emit(Op::Jump(end));
            }
            Body::Block(block) => {
                let (mark, start, proceeded) = (self.mark(), self.label_here(), self.new_label());
                self.inline_block(block, true)?;
                self.handle(HandlerKind::Control(Control::Proceed, Symbol::EMPTY), start, proceeded, mark);
                self.emit_all(&[Op::Control(Control::Succeed, Symbol::EMPTY), Op::Label(proceeded), Op::Pop]);
            }
        }
        self.emit(Op::Label(unmet));
        if wanted {
            self.emit(Op::Bool(false));
        }
        self.emit(Op::Label(end));
        Ok(())
    }

    /// With a `CATCH` of its own, a `try` lets through what that does not handle.
    pub(super) fn try_block(&mut self, body: &Body, wanted: bool) -> Result<()> {
        let is_catch = |statement: &Expr| matches!(&statement.kind, ExprKind::Prefixed { keyword, .. } if keyword == "CATCH");
        let has_catch = matches!(body, Body::Block(block) if block.statements.iter().any(is_catch));
        let fatal = core::mem::replace(&mut self.fatal, true);
        let (mark, start) = (self.mark(), self.label_here());
        self.body(body, wanted)?;
        self.fatal = fatal;
        if has_catch {
            return Ok(());
        }
        if wanted {
            self.emit(Op::Fatalize);
        }
        let (caught, end) = (self.new_label(), self.new_label());
        self.handle(HandlerKind::Try, start, caught, mark);
        self.emit(Op::Type(ty::ANY));
        self.set_error_variable()?;
        self.emit_all(&[Op::Jump(end), Op::Label(caught)]);
        self.set_error_variable()?;
        self.emit_nil_if(wanted);
        self.emit(Op::Label(end));
        Ok(())
    }

    /// Assigns the value on top of the stack to `$!`.
    fn set_error_variable(&mut self) -> Result<()> {
        self.load_implicit("$!")?;
        self.emit_all(&[Op::Swap, Op::Assign { to_variable: false }, Op::Pop]);
        Ok(())
    }
}
