//! Calls, returns and exceptions. Frames are on the heap: only a vtable override, which built-in code
//! must wait for, uses the machine's stack.

use super::code::Sub;
use super::pmc::Pmc;
use super::value::{Text, Value, sub_pmc};
use super::vm::{Frame, Result, Stop, Vm, exception, not_supported};
use alloc::vec;
use alloc::vec::Vec;
use session::arena::Handle;
use session::{DiagnosticKind, Limit};

impl<'p> Vm<'p, '_> {
    pub fn run_main(&mut self) -> Result<()> {
        let main = &self.program.subs[self.program.main];
        self.span = main.span;
        if !main.parameters.is_empty() {
            return not_supported("parameters of the main sub");
        }
        self.load_builtins()?;
        self.call_back(sub_pmc(self.program.main), Vec::new()).map(drop)
    }

    pub fn frame(&mut self) -> &mut Frame<'p> {
        let top = self.frames.len() - 1;
        &mut self.frames[top]
    }

    /// Runs `sub` to its end, and gives its first result.
    pub fn call_back(&mut self, sub: Handle, arguments: Vec<Value>) -> Result<Option<Value>> {
        let (base, span) = (self.frames.len(), self.span);
        let results = match self.invoke(sub, Some(arguments))? {
            Some(results) => results,
            None => self.run_frames(base)?,
        };
        self.span = span;
        let result = results.into_iter().next();
        self.pinned.extend(result.as_ref().map(Value::pmc));
        Ok(result)
    }

    /// The vtable entry `invoke`. A Sub gets a frame; a native method gives its results at once.
    pub fn invoke(&mut self, sub: Handle, arguments: Option<Vec<Value>>) -> Result<Option<Vec<Value>>> {
        self.pinned.extend(arguments.iter().flatten().map(Value::pmc));
        match self.heap[sub] {
            Pmc::Sub(index) => self.enter(&self.program.subs[index], arguments).map(|()| None),
            Pmc::Native(owner, name) => {
                self.call_native(owner, name, arguments.unwrap_or_default()).map(Some)
            }
            _ => Err(self.not_implemented(sub, "invoke")),
        }
    }

    fn enter(&mut self, sub: &'p Sub, arguments: Option<Vec<Value>>) -> Result<()> {
        if self.frames.len() >= self.session.limits.call_depth {
            return Err(Limit::CallDepth.into());
        }
        check_arguments(sub, arguments.as_ref().map(Vec::len))?;
        self.reserve(sub.registers.len() * size_of::<Value>())?;
        let mut registers: Vec<Value> = sub.registers.iter().map(|kind| kind.null()).collect();
        for (&register, argument) in sub.parameters.iter().zip(arguments.unwrap_or_default()) {
            registers[register] = self.convert(argument, sub.registers[register])?;
        }
        self.frames.push(Frame { sub, next: 0, registers, handlers: Vec::new(), passed: None });
        Ok(())
    }

    /// Runs until only `base` frames are left, and gives the results of the last to return.
    fn run_frames(&mut self, base: usize) -> Result<Vec<Value>> {
        let pinned = self.pinned.len();
        loop {
            self.pinned.truncate(pinned);
            match self.step() {
                Ok(None) => {}
                Ok(Some(_)) if self.start_question() => {}
                Ok(Some(results)) => {
                    self.frames.pop();
                    if self.frames.len() == base {
                        return Ok(results);
                    }
                    self.frame().passed = Some(results);
                }
                Err(stop) => self.catch(stop, base)?,
            }
        }
    }

    /// Gives the results if the instruction is a return.
    fn step(&mut self) -> Result<Option<Vec<Value>>> {
        let frame = self.frame();
        let instruction = &frame.sub.code[frame.next];
        frame.next += 1;
        self.span = instruction.span;
        self.session.spend(1)?;
        if self.heap.wants_collection() && !self.session.follows_values() {
            self.collect_garbage()?;
        }
        if self.session.trail.is_some() {
            self.execute_followed(instruction)
        } else {
            self.execute(instruction)
        }
    }

    /// Goes to the newest handler above `base`, which stays in place. Without one the exception
    /// travels on, out of the override that is running.
    #[cold]
    fn catch(&mut self, stop: Stop, base: usize) -> Result<()> {
        let Stop::Fault(mut fault) = stop else { return Err(stop) };
        fault.span.get_or_insert(self.span);
        while fault.kind == DiagnosticKind::Error && self.frames.len() > base {
            if let Some(&handler) = self.frame().handlers.last() {
                self.reserve(fault.message.len())?;
                let caught = self.allocate(Pmc::Exception(Text::from(fault.message)));
                self.frame().next = handler;
                self.frame().passed = Some(vec![caught.into()]);
                return Ok(());
            }
            self.frames.pop();
        }
        Err(Stop::Fault(fault))
    }
}

/// Parrot does not count the arguments of a sub that declares no parameter.
fn check_arguments(sub: &Sub, passed: Option<usize>) -> Result<()> {
    let wanted = sub.parameters.len();
    let error = match passed {
        _ if wanted == 0 || passed == Some(wanted) => return Ok(()),
        None => exception(format_args!("too few arguments: 0 passed, {wanted} expected"))
            .with_hint("callmethodcc passes nothing by itself: put 'set_args \"0\", invocant' before it"),
        Some(passed) if passed < wanted => exception(format_args!(
            "too few positional arguments: {passed} passed, {} (or more) expected",
            passed + 1
        )),
        Some(passed) => {
            exception(format_args!("too many positional arguments: {passed} passed, {wanted} expected"))
        }
    };
    Err(error.with_related(sub.span, "the sub that is called").into())
}
