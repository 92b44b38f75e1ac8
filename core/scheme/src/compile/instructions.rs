//! The instructions, and adding them to the code.

use super::Compiler;
use crate::value::{LambdaId, Symbol, Value};
use crate::vm::Result;
use session::Span;

/// The library's code has no spans, so that its errors point at the program.
pub(crate) type Instruction = (Op, Option<Span>);

/// Each but `Control` leaves one operand.
#[derive(Clone, Copy)]
pub(crate) enum Op {
    Constant(Value),
    Local {
        up: u32,
        index: u32,
        name: Symbol,
    },
    SetLocal {
        up: u32,
        index: u32,
    },
    Global(Symbol),
    SetGlobal(Symbol),
    Define(Symbol),
    Builtin(Symbol),
    SetBuiltin(Symbol),
    Closure(LambdaId),
    /// The procedure is on top of its arguments.
    Call(u32),
    TailCall(u32),
    Control(Control),
}

#[derive(Clone, Copy)]
pub(crate) enum Control {
    Jump(u32),
    JumpUnless(u32),
    /// Jumps, keeping the top operand, if its truth is this one. Otherwise drops it.
    Settle {
        truth: bool,
        target: u32,
    },
    Drop,
    Enter {
        given: u32,
        size: u32,
    },
    Leave,
    Return,
}

#[derive(Clone, Copy)]
pub(crate) struct Lambda {
    pub name: Option<Symbol>,
    pub start: u32,
    pub required: u32,
    pub rest: bool,
    /// The parameters and the internal definitions.
    pub size: u32,
    /// The extra fuel that a long body costs.
    pub weight: u32,
}

impl Compiler<'_, '_> {
    pub(super) fn emit(&mut self, op: Op) {
        self.vm.code.push((op, None));
    }

    pub(super) fn emit_at(&mut self, op: Op, span: Span) {
        self.vm.code.push((op, (!self.vm.loading).then_some(span)));
    }

    pub(super) fn here(&self) -> u32 {
        self.vm.code.len() as u32
    }

    pub(super) fn control(&mut self, control: Control) -> u32 {
        self.emit(Op::Control(control));
        self.here() - 1
    }

    /// Aims the jump at `address` at the next instruction.
    pub(super) fn land(&mut self, address: u32) {
        let here = self.here();
        if let Op::Control(
            Control::Jump(target) | Control::JumpUnless(target) | Control::Settle { target, .. },
        ) = &mut self.vm.code[address as usize].0
        {
            *target = here;
        }
    }

    pub(super) fn finish(&mut self, tail: bool) -> Result<()> {
        if tail {
            self.control(Control::Return);
        }
        Ok(())
    }
}
