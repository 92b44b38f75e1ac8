//! Keeps a run within its limits.

use super::{Result, Signal, Unwind, Vm};
use crate::raku::heap::Value;
use crate::{Diagnostic, DiagnosticKind};
use alloc::{boxed::Box, format, string::String, vec::Vec};

/// Roughly the number of calls and loop turns between two questions to the host.
const FUEL_PER_QUESTION: isize = 10_000;

/// How many bytes of built-in work cost as much as one call.
const BYTES_PER_FUEL: usize = 64;

impl Vm<'_> {
    /// Accounts for work. One unit is about one call or one turn of a loop.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<()> {
        self.fuel = self.fuel.saturating_sub_unsigned(units);
        if self.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        if !(self.keep_going)() {
            let hint = "look for a loop or a recursion that never ends";
            return Err(self.limit_reached("time limit reached: the program was still running".into(), hint));
        }
        self.fuel = FUEL_PER_QUESTION;
        self.check_room(0)
    }

    /// Call this before building something of `bytes`. It charges fuel for the work too.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.check_room(bytes)?;
        self.spend(bytes / BYTES_PER_FUEL)
    }

    /// Call this while a list that is not on the heap yet is growing, with its length so far.
    pub fn check_growth(&mut self, values: usize) -> Result<()> {
        self.check_room(values.saturating_mul(size_of::<Value>()))?;
        self.spend(1)
    }

    /// Garbage cannot be collected from here, so some is allowed for.
    fn check_room(&mut self, bytes: usize) -> Result<()> {
        let limit = self.limits.heap_bytes;
        let fits =
            bytes <= limit && self.bytes_held().saturating_add(bytes) <= limit.saturating_add(limit / 2);
        if fits { Ok(()) } else { Err(self.out_of_memory()) }
    }

    fn bytes_held(&self) -> usize {
        let program = &self.program;
        self.heap.bytes()
            + self.types.bytes()
            + self.symbols.len() * 64
            + (self.stack.len() + program.constants.len() + 2 * program.ops.len()) * size_of::<Value>()
            + program.parameters.bytes()
            + program.descriptors.bytes()
    }

    /// A point between instructions, where every value in use can be found.
    #[inline]
    pub(super) fn safepoint(&mut self) -> Result<()> {
        if self.heap.wants_collection() {
            self.collect_garbage()?;
        }
        self.spend(1)
    }

    #[cold]
    fn collect_garbage(&mut self) -> Result<()> {
        let mut roots: Vec<Value> = self.stack.clone();
        roots.extend([self.iteration_end, self.whatever, self.global.into()]);
        roots.extend(&self.end_phasers);
        roots.extend(&self.program.constants);
        roots.extend(self.program.descriptors.iter().map(|descriptor| descriptor.default));
        roots.extend(self.program.scopes.iter().filter_map(|scope| scope.latest).map(Value::Object));
        for dispatcher in self.program.dispatchers.iter() {
            roots.extend(
                dispatcher
                    .candidates
                    .iter()
                    .copied()
                    .chain(dispatcher.fallback)
                    .chain(dispatcher.proto)
                    .map(Value::Object),
            );
        }
        for frame in &self.frames {
            frame.references(&mut roots);
        }
        self.types.references(&mut roots);

        self.heap.collect(roots, self.limits.heap_bytes);
        if self.bytes_held() > self.limits.heap_bytes { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Runs a step that may recurse on the machine stack. Every such recursion goes through here.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.engine_depth >= self.limits.engine_depth {
            return Err(self.too_deeply_nested());
        }
        self.spend(1)?;
        self.engine_depth += 1;
        let result = step(self);
        self.engine_depth -= 1;
        result
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.check_output(text)?;
        self.output.push_str(text);
        Ok(())
    }

    pub fn print_error(&mut self, text: &str) -> Result<()> {
        self.check_output(text)?;
        self.error_output.push_str(text);
        Ok(())
    }

    fn check_output(&mut self, text: &str) -> Result<()> {
        let limit = self.limits.output_bytes;
        if self.output.len() + self.error_output.len() + text.len() > limit {
            let message = format!("output limit reached: the program printed more than {limit} bytes");
            return Err(self.limit_reached(message, "look for a loop that never ends"));
        }
        self.spend(text.len() / BYTES_PER_FUEL)
    }

    #[cold]
    pub(super) fn too_many_calls(&self) -> Unwind {
        let message = format!("call depth limit reached: {} calls were in progress", self.limits.call_depth);
        self.limit_reached(message, "look for a recursion that never ends")
    }

    #[cold]
    fn too_deeply_nested(&self) -> Unwind {
        let depth = self.limits.engine_depth;
        let message = format!("engine depth limit reached: built-in operations were nested {depth} deep");
        self.limit_reached(
            message,
            "look for a role, a type check or a data structure that leads back to itself",
        )
    }

    #[cold]
    fn out_of_memory(&self) -> Unwind {
        let message =
            format!("heap limit reached: the program needs more than {} bytes", self.limits.heap_bytes);
        self.limit_reached(message, "look for a list or a string that grows without end")
    }

    pub fn limit_reached(&self, message: String, hint: &str) -> Unwind {
        let mut diagnostic = Diagnostic::new(DiagnosticKind::Limit, message).with_hint(hint);
        diagnostic.span = self.current_span();
        Box::new(Signal::Fatal(diagnostic))
    }
}
