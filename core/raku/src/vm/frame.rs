//! A call in progress.

use super::{Args, Result, UnitId, Vm};
use crate::heap::{ObjectId, Value};
use alloc::vec::Vec;
use metamodel::Symbol;
use session::Limit;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub code: ObjectId,
    pub unit: UnitId,
    /// The next instruction.
    pub pc: u32,
    /// Where its part of the stack starts.
    pub base: u32,
    /// Where its locals start.
    pub locals: u32,
    /// What its parameters bind to. They stay on the stack, for redispatch.
    pub args: Args,
    /// The environment that its code closed over.
    pub outer: Option<ObjectId>,
    pub link: Link,
    pub on_return: OnReturn,
    /// Nonzero once a closure may return from it.
    pub token: u32,
}

/// How a call was arrived at, which decides where it goes if it fails to bind or defers.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The name that a method was looked up by, and what the lookup found.
    pub method: Option<(Symbol, ObjectId)>,
    /// The proto that chose this candidate.
    pub dispatcher: Option<ObjectId>,
    /// What comes next, where that is not simply the rest of the MRO.
    pub steps: Option<ObjectId>,
    pub binding: Binding,
    /// There is nowhere left to defer to.
    pub exhausted: bool,
    /// How many of the steps ahead `nextcallee` has handed out or passed over.
    pub taken: u8,
}

impl Default for Link {
    #[inline(always)]
    fn default() -> Self {
        Self {
            method: None,
            dispatcher: None,
            steps: None,
            binding: Binding::Strict,
            exhausted: false,
            taken: 0,
        }
    }
}

/// What a failure to bind means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binding {
    /// An error.
    Strict,
    /// The call answers whether it binds, and does not run.
    Trial,
    /// Go on with this position of the dispatcher's plan.
    Candidate(u16),
    /// Go on with the link's next step.
    Deferred,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnReturn {
    /// The caller gets the value.
    Push,
    /// The frame makes the elements of `list`, and pauses once that has `wanted` of them.
    Produce { list: ObjectId, wanted: u32, internal: bool },
    /// The frame is a `CATCH` block, running above the frame that threw. Its handler is at this
    /// index, this many frames down.
    Catch { distance: u32, handler: u32, resumable: bool },
}

impl Frame {
    pub(super) fn host(placeholder: ObjectId) -> Self {
        Self {
            code: placeholder,
            unit: UnitId(0),
            pc: 1,
            base: 0,
            locals: 0,
            args: Args::positional(0, 0),
            outer: None,
            link: Link::default(),
            on_return: OnReturn::Push,
            token: 0,
        }
    }

    /// Accounts for its part of the stack moving from `from` to `to`.
    pub(super) fn relocate(&mut self, from: u32, to: u32) {
        for offset in [&mut self.base, &mut self.locals, &mut self.args.base] {
            *offset = *offset - from + to;
        }
    }

    pub(super) fn references(&self, found: &mut Vec<Value>) {
        let Link { method, dispatcher, steps, .. } = self.link;
        let list = if let OnReturn::Produce { list, .. } = self.on_return { Some(list) } else { None };
        let objects = [Some(self.code), self.outer, method.map(|(_, entry)| entry), dispatcher, steps, list];
        found.extend(objects.into_iter().flatten().map(Value::Object));
    }
}

impl Vm<'_> {
    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        let top = self.frames.len() - 1;
        &mut self.frames[top]
    }

    #[inline]
    pub fn local(&mut self, local: u32) -> &mut Value {
        let index = self.frames[self.frames.len() - 1].locals + local;
        &mut self.stack[index as usize]
    }

    /// Starts `unit` on `args`, which are on top of the stack.
    #[inline]
    pub fn push_frame(
        &mut self,
        code: ObjectId,
        unit: UnitId,
        outer: Option<ObjectId>,
        args: Args,
        link: Link,
    ) -> Result<()> {
        if self.frames.len() > self.session.limits.call_depth {
            return Err(self.past(Limit::CallDepth));
        }
        let locals = self.stack.len() as u32;
        let compiled = self.program.units.row(unit);
        self.stack.push_copies(Value::Absent, compiled.locals as usize);
        // Growing first lets the frame be built in its place.
        if self.frames.is_full() {
            self.frames.grow(Frame::host(code));
        }
        let depth = self.frames.len();
        self.frames.len += 1;
        let (pc, base, on_return) = (compiled.entry, args.base, OnReturn::Push);
        self.frames[depth] = Frame { code, unit, pc, base, locals, args, outer, link, on_return, token: 0 };
        Ok(())
    }

    /// For a built-in: whether the program called it, rather than the setting.
    pub fn is_called_by_program(&self) -> bool {
        !self.program.units[self.frame().unit].builtin
    }

    /// Whether built-in code is waiting for the running frame's result.
    pub fn was_entered_from_rust(&self) -> bool {
        self.floor > 1 && self.floor + 1 == self.frames.len()
    }

    /// Makes the running instruction run again, after whatever frame is pushed next has ended.
    pub fn repeat_instruction(&mut self) {
        self.frame_mut().pc -= 1;
    }
}
