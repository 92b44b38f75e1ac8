//! The interpreter loop, with the general forms of the instructions that call and return.

use super::frame::{Binding, OnReturn};
use super::{Link, Op, Result, Vm};
use crate::heap::Value;

impl Vm<'_> {
    /// Runs the frames above the floor to their end.
    pub(super) fn execute(&mut self) -> Result<()> {
        while let Err(signal) = self.run_instructions() {
            self.handle(signal)?;
            self.inquiry.follower.has_unwound = true;
        }
        Ok(())
    }

    fn run_instructions(&mut self) -> Result<()> {
        while self.frames.len() > self.floor {
            self.take_shortcuts();
            if self.stack.is_full() {
                self.stack.grow(Value::Absent);
                continue;
            }
            let running = self.frames.len() - 1;
            let pc = self.frames[running].pc;
            self.frames[running].pc = pc + 1;
            match self.program.ops.as_slice()[pc as usize] {
                Op::CallMethod(name, site) => {
                    let args = self.site_args(site)?;
                    self.invoke_method(name, args)?;
                }
                Op::Call(site) => {
                    let callee = self.pop();
                    let args = self.site_args(site)?;
                    self.invoke(callee, args, Link::default())?;
                }
                Op::Return => self.return_from_frame()?,
                Op::BindingDone => self.finish_binding()?,
                Op::BuildStep => self.continue_building()?,
                Op::Smartmatch => self.start_smartmatch()?,
                _ => self.run_instruction(pc)?,
            }
        }
        Ok(())
    }

    fn finish_binding(&mut self) -> Result<()> {
        if core::mem::replace(&mut self.frame_mut().link.binding, Binding::Strict) == Binding::Trial {
            self.discard_frame();
            self.push(Value::Bool(true));
            return Ok(());
        }
        self.safepoint()
    }

    fn return_from_frame(&mut self) -> Result<()> {
        let (running, result) = (self.frames.len() - 1, self.peek());
        match self.frames[running].on_return {
            OnReturn::Push => {
                self.stack.truncate(self.frames[running].base as usize);
                self.frames.truncate(running);
                self.push(result);
            }
            OnReturn::Produce { .. } => self.discard_frame(),
            OnReturn::Catch { .. } => self.finish_catch(result == Value::Bool(true))?,
        }
        Ok(())
    }
}
