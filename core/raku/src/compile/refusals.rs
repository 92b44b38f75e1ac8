//! Going on after what cannot be compiled.
//!
//! What the engine lacks becomes an instruction that refuses when it is reached. That is not done for a declaration,
//! whose names the statements after it need, so the block or the routine around it is refused instead.

use super::Compiler;
use crate::heap::Value;
use crate::vm::{Result, Signal, Unwind};
use alloc::boxed::Box;
use metamodel::ty;
use session::{DiagnosticKind, File, Span};
use syntax::ast::{Expr, ExprKind};
use trace::{TypeId, TypeKind};

/// All that a failure can leave half changed.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    span: Span,
    labels: u32,
    height: u32,
    engine_depth: u32,
    loops: u16,
    leave_depth: u16,
    fatal: bool,
    defers: bool,
}

pub(super) fn is_declaration(expression: &Expr) -> bool {
    use ExprKind::{Also, Constant, Enum, Package, Routine, Subset, Trusts, Use, Variables};
    matches!(
        expression.kind,
        Variables(_)
            | Constant(_)
            | Routine(_)
            | Package(_)
            | Enum(_)
            | Subset(_)
            | Use(_)
            | Also(_)
            | Trusts(_)
    )
}

impl Compiler<'_, '_> {
    /// Starts a part that ends with [`Compiler::settle`]. If it `defers`, it can be refused when it is reached.
    pub(super) fn checkpoint(&mut self, defers: bool) -> Checkpoint {
        self.deferring += u32::from(defers);
        Checkpoint {
            span: self.span,
            labels: self.unit.labels,
            height: self.height as u32,
            engine_depth: self.vm.engine_depth as u32,
            loops: self.loop_scopes.len() as u16,
            leave_depth: self.unit.leave_depth as u16,
            fatal: self.fatal,
            defers,
        }
    }

    #[inline]
    pub(super) fn settle(&mut self, start: Checkpoint, compiled: Result<()>) -> Result<()> {
        self.deferring -= u32::from(start.defers);
        compiled.or_else(|signal| self.recover(start, signal))
    }

    #[cold]
    fn recover(&mut self, start: Checkpoint, signal: Unwind) -> Result<()> {
        // An error may only be the want of a name that a refused declaration has.
        let signal = self
            .skipped
            .clone()
            .filter(|_| matches!(*signal, Signal::Throw { .. }))
            .map_or(signal, |refusal| Box::new(Signal::Fatal(refusal)));
        let refusal = if let Signal::Fatal(it) = &*signal {
            Some(it.clone()).filter(|it| it.kind == DiagnosticKind::NotSupported)
        } else {
            None
        };
        let can_wait = refusal.is_some() && !self.vm.setbacks.was_running;
        let reads_on = self.vm.can_read_on()
            && matches!(self.file, File::Program | File::Module { .. })
            && !signal.is_limit();
        let is_setback = refusal.is_some() || self.file != File::Program;
        match () {
            _ if can_wait && start.defers => {}
            _ if can_wait && self.deferring > 0 => {
                self.skipped = refusal;
                return Err(signal);
            }
            _ if reads_on && self.vm.setbacks.any() && refusal.is_none() => {}
            _ if reads_on && is_setback => self.vm.set_back([signal])?,
            _ => return Err(signal),
        }
        (self.height, self.vm.engine_depth, self.fatal) =
            (start.height as usize, start.engine_depth as usize, start.fatal);
        (self.unit.leave_depth, self.vm.setbacks.was_running) = (start.leave_depth.into(), false);
        self.loop_scopes.truncate(start.loops.into());
        self.place_labels_from(start.labels);
        let what = refusal
            .as_ref()
            .map_or(crate::setbacks::UNCOMPILED, |it| it.message.trim_start_matches("not supported: "));
        self.refuse_when_reached(what);
        self.move_to(start.span);
        Ok(())
    }

    pub(super) fn refuse_when_reached(&mut self, what: &str) {
        self.emit_str(what);
        self.call_setting("__not-supported", 1);
    }

    /// Whether all names in an expression are known.
    pub(super) fn compiles(&mut self, expression: &Expr) -> bool {
        let depth = self.vm.engine_depth;
        let compiled = self.code_unit(ty::CODE, false, |compiler| compiler.expression(expression)).is_ok();
        self.vm.engine_depth = depth;
        compiled
    }

    /// A marked class or role for a name that is not known, if it may come from a module that is missing.
    pub(super) fn stand_in(&mut self, name: &str, is_role: bool) -> Result<Option<TypeId>> {
        if !self.vm.setbacks.lacks_a_module
            || !self.vm.can_read_on()
            || !name.starts_with(char::is_uppercase)
            || self.vm.setting.is_core_name(name)
        {
            return Ok(None);
        }
        let key = self.vm.intern(&alloc::format!("{name} {is_role}"));
        if let Some(&known) = self.vm.setbacks.stand_ins.get(&key) {
            return Ok(Some(known));
        }
        let mut meta = self.vm.meta();
        let made = if is_role {
            meta.new_group(Some(name))?
        } else {
            meta.new_plain_type(Some(name), TypeKind::Class)?
        };
        let composed = if is_role { meta.new_candidate(Some(name), Some(made), false)? } else { made };
        meta.compose(composed)?;
        if is_role {
            let (body, signature) = (self.constant_code(Value::NIL), self.vm.catch_all_signature(None));
            self.vm.update_code(body, |code| code.signature = Some(signature));
            self.vm.meta().set_body_block(composed, body.into());
            self.vm.meta().add_possibility(made, composed)?;
        }
        self.vm.objects[made].is_stand_in = true;
        self.vm.setbacks.stand_ins.insert(key, made);
        Ok(Some(made))
    }
}
