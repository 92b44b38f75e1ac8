//! The words that go before a statement, such as `gather`, `once` and `BEGIN`.

use super::Compiler;
use crate::heap::{ObjectId, Value};
use crate::vm::{DescriptorId, HandlerKind, Initial, Op, Place, Result};
use alloc::format;
use alloc::vec::Vec;
use metamodel::ty;
use syntax::ast::{Block, Body, Expr, ExprKind};

impl Compiler<'_, '_> {
    pub(super) fn gather(
        &mut self,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
        internal: bool,
    ) -> Result<()> {
        let code = self.code_unit(ty::BLOCK, false, |compiler| {
            compiler.unit.is_library_gather = internal;
            body(compiler)?;
            compiler.emit(Op::Absent);
            Ok(())
        })?;
        self.emit_closure(code);
        self.emit(Op::Gather { internal });
        Ok(())
    }

    pub(super) fn prefixed(&mut self, keyword: &str, body: &Body) -> Result<()> {
        match keyword {
            "gather" => self.gather(&mut |compiler| compiler.body(body, false), false)?,
            "lazy" => self.lazy(body)?,
            "eager" => {
                self.body(body, true)?;
                self.call_method("eager", 1);
            }
            "sink" => {
                self.body(body, false)?;
                self.emit_nil_if(true);
            }
            "quietly" => {
                self.emit(Op::Bool(true));
                let (silence, start) = (self.set_aside(), self.label_here());
                self.body(body, true)?;
                self.handle(HandlerKind::Warning(silence), start, start, None);
            }
            "once" => {
                let state = self.declare_state(Initial::Scalar(DescriptorId::ANY));
                self.only_once(&mut |compiler| {
                    compiler.load(state);
                    compiler.body(body, true)?;
                    compiler.emit_all(&[Op::Assign { to_variable: false }, Op::Pop]);
                    Ok(())
                })?;
                self.load(state);
                self.emit(Op::Fetch);
            }
            "BEGIN" | "CHECK" | "INIT" | "END" => self.program_phaser(keyword, body)?,
            "DOC" => self.emit_nil_if(true),

            "start" | "react" | "supply" | "whenever" | "hyper" | "race" => {
                return Err(self.vm.not_supported(&format!("threads and concurrency, such as '{keyword}'")));
            }
            "quasi" => return Err(self.vm.not_supported("macros")),
            _ => return Err(self.vm.not_supported(&format!("{keyword} in this place"))),
        }
        Ok(())
    }

    fn lazy(&mut self, body: &Body) -> Result<()> {
        if let Body::Statement(statement) = body
            && let ExprKind::Loop(repetition) = &statement.kind
        {
            self.gather_turns(statement, repetition)?;
        } else {
            self.body(body, true)?;
        }
        self.call_method("lazy", 1);
        Ok(())
    }

    /// A `loop` or a `while` in parentheses takes a turn only when a value is wanted.
    pub(super) fn loop_on_demand(&mut self, statement: &Expr, repetition: &syntax::ast::Loop) -> Result<()> {
        self.gather_turns(statement, repetition)?;
        if let syntax::ast::LoopKind::CStyle { condition: None, .. } = repetition.kind {
            self.call_method("lazy", 1);
        }
        Ok(())
    }

    fn gather_turns(&mut self, statement: &Expr, repetition: &syntax::ast::Loop) -> Result<()> {
        let taken = |inner: &Body| {
            let kind = match inner {
                Body::Block(block) => ExprKind::Do(block.clone()),
                Body::Statement(it) => ExprKind::Parens(it.clone()),
            };
            Expr {
                kind: ExprKind::Call {
                    name: "take".into(),
                    arguments: [Expr { kind, span: statement.span }].into(),
                },
                span: statement.span,
            }
        };
        let mut repetition = repetition.clone();
        repetition.body = match repetition.body {
            Body::Block(mut block) => {
                let inner = Block { statements: core::mem::take(&mut block.statements), ..Block::default() };
                block.statements.push(taken(&Body::Block(inner.into())));
                Body::Block(block)
            }
            statement => Body::Statement(taken(&statement).into()),
        };
        self.gather(&mut |compiler| compiler.repetition(&repetition, false), false)
    }

    fn program_phaser(&mut self, keyword: &str, body: &Body) -> Result<()> {
        let code = self.thunk(body)?;
        if keyword == "BEGIN" || keyword == "END" {
            let value =
                if keyword == "BEGIN" { self.run_at_compile_time(code, self.scope)? } else { Value::NIL };
            self.vm.end_phasers.extend((keyword == "END").then_some(Value::Object(code)));
            self.emit_value(value);
            return Ok(());
        }
        let result = self.vm.new_empty_scalar(DescriptorId::ANY).into();
        let position = if keyword == "CHECK" { 0 } else { self.startup.len() };
        self.startup.insert(position, (code, self.scope, result));
        self.emit_value(result);
        self.emit(Op::Fetch);
        Ok(())
    }

    /// A scope that runs again starts each time with the scalars that `code` has assigned to.
    pub(super) fn run_at_compile_time(&mut self, code: ObjectId, scope: crate::vm::ScopeId) -> Result<Value> {
        let result = self.vm.call(code.into(), &[])?;
        let mut next = Some(scope);
        while let Some(scope) = next.filter(|&scope| !self.vm.program.scopes[scope].runs_once) {
            for id in Vec::from_iter(self.vm.program.scopes[scope].variables.values().copied()) {
                let variable = &self.vm.program.variables[id];
                if let (Initial::Scalar(descriptor), Some(slot)) = (variable.initial, variable.index)
                    && let Some(container) =
                        self.vm.variable_value(id, None).filter(|&it| self.vm.was_assigned(it))
                {
                    let initial = Initial::Assigned(descriptor, self.vm.keep(self.vm.decont(container)));
                    self.vm.program.variables[id].initial = initial;
                    let mut initializers = self.vm.program.scopes[scope].initializers.iter_mut();
                    initializers
                        .find(|(place, _)| matches!(place, Place::Own { index, .. } if *index == slot))
                        .into_iter()
                        .for_each(|found| found.1 = initial);
                }
            }
            next = self.vm.program.scopes[scope].parent;
        }
        Ok(result)
    }
}
