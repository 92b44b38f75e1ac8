//! Finds the handler for a signal, and leaves the frames in between.

use super::frame::OnReturn;
use super::{Control, Handler, HandlerKind, Link, Result, Signal, Unwind, Vm};
use crate::heap::Value;
use crate::symbol::Symbol;
use alloc::{boxed::Box, format};

/// A handler: the index of its frame, and its index in that frame's unit.
type Position = (usize, usize);

impl Vm<'_> {
    /// Moves control to the handler of `signal`. If that is not in this interpreter loop's frames,
    /// leaves them all and gives the signal back.
    #[cold]
    pub(super) fn handle(&mut self, mut signal: Unwind) -> Result<()> {
        loop {
            let outcome = match *signal {
                Signal::Fatal(_) | Signal::Exit { .. } => {
                    while self.frames.len() > self.floor {
                        self.discard_frame();
                    }
                    return Err(signal);
                }
                Signal::Throw { exception, resumable } => {
                    self.catch(exception, resumable, (self.frames.len() - 1, 0))
                }
                Signal::Control { kind, label, value } => {
                    self.jump_to_handler(self.control_handler(kind, label), value)
                }
                Signal::Return { token, value } => self.jump_to_handler(self.return_handler(token), value),
                Signal::Resume => self.resume(),
            };
            signal = match outcome {
                Ok(true) => return Ok(()),
                Ok(false) => match self.leave_frames_above(self.floor - 1) {
                    Ok(()) => return Err(no_longer_resumable(signal)),
                    Err(replacement) => replacement,
                },
                Err(replacement) => replacement,
            };
        }
    }

    fn handler(&self, (frame, index): Position) -> Handler {
        self.program.units[self.frames[frame].unit].handlers[index]
    }

    /// The next handler from `start` outwards, in a frame from `lowest` up, that covers its frame's
    /// instruction and that `accepts`.
    fn find_handler(
        &self,
        start: Position,
        lowest: usize,
        accepts: &dyn Fn(HandlerKind) -> bool,
    ) -> Option<Position> {
        let (mut frame, mut first) = start;
        while frame >= lowest.max(1) {
            if let Some(index) = self.covering_handler((frame, first), accepts) {
                return Some((frame, index));
            }
            (frame, first) = match self.frames[frame].on_return {
                // A CATCH block is outside the code that it guards, though it runs on top of it.
                OnReturn::Catch { distance, handler, .. } => {
                    (frame - distance as usize, handler as usize + 1)
                }
                _ => (frame - 1, 0),
            };
        }
        None
    }

    fn covering_handler(
        &self,
        (frame, first): Position,
        accepts: &dyn Fn(HandlerKind) -> bool,
    ) -> Option<usize> {
        let frame = &self.frames[frame];
        let handlers = &self.program.units[frame.unit].handlers;
        let covers = |handler: &Handler| handler.start < frame.pc && frame.pc <= handler.end;
        (first..handlers.len()).find(|&index| covers(&handlers[index]) && accepts(handlers[index].kind))
    }

    fn control_handler(&self, kind: Control, label: Symbol) -> Option<Position> {
        self.find_handler((self.frames.len() - 1, 0), 0, &|handler| {
            matches!(handler, HandlerKind::Control(handled, name) if handled == kind && (label == Symbol::EMPTY || label == name))
        })
    }

    fn return_handler(&self, token: u32) -> Option<Position> {
        let frame = self.frames.iter().rposition(|frame| frame.token == token)?;
        Some((frame, self.covering_handler((frame, 0), &|kind| kind == HandlerKind::Return)?))
    }

    pub(super) fn raise_control(&mut self, kind: Control, label: Symbol, value: Value) -> Unwind {
        if self.control_handler(kind, label).is_some() {
            return Box::new(Signal::Control { kind, label, value });
        }
        let (illegal, enclosing) = match kind {
            Control::Next => ("next", "loop construct"),
            Control::Last => ("last", "loop construct"),
            Control::Redo => ("redo", "loop construct"),
            Control::Succeed => ("succeed", "when clause"),
            Control::Proceed => ("proceed", "when clause"),
        };
        let attributes = [("illegal", self.new_str(illegal)), ("enclosing", self.new_str(enclosing))];
        self.throw("X::ControlFlow", format!("{illegal} without {enclosing}"), &attributes)
    }

    pub(super) fn raise_return(&mut self, token: Value, value: Value) -> Unwind {
        match token {
            Value::Int(token) if self.return_handler(token as u32).is_some() => {
                Box::new(Signal::Return { token: token as u32, value })
            }
            _ => self.throw("X::ControlFlow::Return", "Attempt to return outside of any Routine", &[]),
        }
    }

    /// Says whether a handler in this interpreter loop took the exception.
    fn catch(&mut self, exception: Value, resumable: bool, start: Position) -> Result<bool> {
        let catches = |kind| matches!(kind, HandlerKind::Try | HandlerKind::Catch(_));
        let Some(position) = self.find_handler(start, self.floor, &catches) else { return Ok(false) };
        let HandlerKind::Catch(local) = self.handler(position).kind else {
            return self.jump_to_handler(Some(position), exception);
        };
        let block = self.stack[(self.frames[position.0].locals + local) as usize];
        let args = self.push_args(&[exception]);
        self.invoke(block, args, Link::default())?;
        let distance = (self.frames.len() - 1 - position.0) as u32;
        self.frame_mut().on_return = OnReturn::Catch { distance, handler: position.1 as u32, resumable };
        Ok(true)
    }

    /// The top frame is a `CATCH` block, which has just said whether it `handled` its exception.
    pub(super) fn finish_catch(&mut self, handled: bool) -> Result<()> {
        let frame = *self.frame();
        let OnReturn::Catch { distance, handler, resumable } = frame.on_return else { return Ok(()) };
        let (owner, handler) = (self.frames.len() - 1 - distance as usize, handler as usize);
        let exception = self.raw_arg(frame.args, 0);
        self.discard_frame();
        if handled {
            return self.jump_to_handler(Some((owner, handler)), Value::NIL).map(drop);
        }
        if !self.catch(exception, resumable, (owner, handler + 1))? {
            self.leave_frames_above(self.floor - 1)?;
            return Err(Box::new(Signal::Throw { exception, resumable: false }));
        }
        Ok(())
    }

    fn resume(&mut self) -> Result<bool> {
        let catching =
            self.frames.iter().rposition(|frame| matches!(frame.on_return, OnReturn::Catch { .. }));
        let Some(frame) = catching.filter(|&frame| frame >= self.floor) else { return Ok(false) };
        if !matches!(self.frames[frame].on_return, OnReturn::Catch { resumable: true, .. }) {
            return Err(self.not_supported("resuming an exception that a built-in operation threw"));
        }
        self.leave_frames_above(frame - 1)?;
        self.push(Value::NIL);
        Ok(true)
    }

    /// Says whether the handler is in this interpreter loop, and so was jumped to.
    fn jump_to_handler(&mut self, position: Option<Position>, value: Value) -> Result<bool> {
        let Some(position) = position.filter(|&(frame, _)| frame >= self.floor) else { return Ok(false) };
        let handler = self.handler(position);
        self.leave_frames_above(position.0)?;
        self.run_leave_phasers(position.1, value)?;

        let frame = *self.frame();
        let depth = match handler.mark.map(|local| *self.local(local)) {
            Some(Value::Int(depth)) => depth as u32,
            _ => self.program.units[frame.unit].locals,
        };
        while self.frame().args.base > frame.locals + depth {
            self.end_unpack();
        }
        self.stack.truncate((frame.locals + depth) as usize);
        self.push(value);
        self.frame_mut().pc = handler.target;
        Ok(true)
    }

    fn leave_frames_above(&mut self, kept: usize) -> Result<()> {
        while self.frames.len() > kept + 1 {
            self.run_leave_phasers(usize::MAX, Value::NIL)?;
            self.discard_frame();
        }
        Ok(())
    }

    /// Runs the top frame's `LEAVE` blocks that are inside the handler at index `boundary`.
    fn run_leave_phasers(&mut self, boundary: usize, value: Value) -> Result<()> {
        let mut position = (self.frames.len() - 1, 0);
        while let Some(index) = self.covering_handler(position, &|kind| matches!(kind, HandlerKind::Leave(_)))
        {
            position.1 = index + 1;
            if let (true, HandlerKind::Leave(local)) =
                (index < boundary, self.handler((position.0, index)).kind)
            {
                // Taken out of its local, so that it runs once even if it throws.
                let phaser = core::mem::replace(self.local(local), Value::Absent);
                if phaser != Value::Absent {
                    let value =
                        if self.handler_passes_value(position.0, boundary) { value } else { Value::NIL };
                    self.call(phaser, &[value])?;
                }
            }
        }
        Ok(())
    }

    /// Whether the value on its way to this handler is a result, rather than an exception.
    fn handler_passes_value(&self, frame: usize, index: usize) -> bool {
        index != usize::MAX && self.handler((frame, index)).kind != HandlerKind::Try
    }

    pub(super) fn discard_frame(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.stack.truncate(frame.base as usize);
        if let OnReturn::Produce { list, .. } = frame.on_return {
            self.finish_producing(list);
        }
    }

    /// Says whether a `CONTROL` block or `quietly` took the warning.
    pub(super) fn offer_warning(&mut self, message: &str) -> Result<bool> {
        let mut start = (self.frames.len() - 1, 0);
        while let Some(position) =
            self.find_handler(start, 0, &|kind| matches!(kind, HandlerKind::Warning(_)))
        {
            start = (position.0, position.1 + 1);
            let HandlerKind::Warning(local) = self.handler(position).kind else { break };
            let slot = (self.frames[position.0].locals + local) as usize;
            // Taken out of its local, so that it is not offered its own warnings.
            let block = core::mem::replace(&mut self.stack[slot], Value::Absent);
            let outcome = match block {
                Value::Absent => continue,
                Value::Bool(true) => Err(Box::new(Signal::Resume)),
                _ => {
                    let message = self.new_str(message);
                    self.call_setting("__warning", &[message])
                        .and_then(|warning| self.call(block, &[warning]))
                }
            };
            self.stack[slot] = block;
            match outcome {
                Err(unwind) if matches!(*unwind, Signal::Resume) => return Ok(true),
                Ok(Value::Bool(true)) => {
                    return Err(self.not_supported("a CONTROL block that does not resume"));
                }
                other => other?,
            };
        }
        Ok(false)
    }
}

pub(super) fn no_longer_resumable(mut signal: Unwind) -> Unwind {
    if let Signal::Throw { resumable, .. } = &mut *signal {
        *resumable = false;
    }
    signal
}
