//! Keeps a run within its limits.

use super::{Result, Signal, Unwind, Vm};
use crate::heap::Value;
use alloc::boxed::Box;
use session::{BYTES_PER_FUEL, Limit};

impl Vm<'_> {
    /// Accounts for work. One unit is about one call or one turn of a loop.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<()> {
        if self.session.burn(units) { self.refuel() } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        self.session.refuel().map_err(|limit| self.past(limit))?;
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
    pub fn check_room(&mut self, bytes: usize) -> Result<()> {
        self.session.check_room(self.bytes_held(), bytes).map_err(|limit| self.past(limit))
    }

    fn bytes_held(&self) -> usize {
        let program = &self.program;
        self.heap.collector.bytes()
            + self.types.bytes()
            + self.objects.bytes()
            + self.symbols.bytes()
            + (self.stack.len() + program.constants.len() + 2 * program.ops.len()) * size_of::<Value>()
            + program.parameters.bytes()
            + program.descriptors.bytes()
    }

    /// A point between instructions, where every value in use can be found.
    #[inline]
    pub(super) fn safepoint(&mut self) -> Result<()> {
        if self.heap.collector.wants_collection() {
            self.collect_garbage()?;
        }
        self.spend(1)
    }

    #[cold]
    fn collect_garbage(&mut self) -> Result<()> {
        if self.session.follows_values() {
            return self.check_room(0);
        }
        let mut roots = self.stack.to_vec();
        roots.extend([self.iteration_end, self.whatever, self.global.into()]);
        roots.extend(&self.end_phasers);
        roots.extend(self.inquiry.refusal.as_ref().map(|&(_, exception)| exception));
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
        for frame in self.frames.iter() {
            frame.references(&mut roots);
        }
        self.types.references(&mut roots);
        self.objects.references(&mut roots);

        self.heap.collect(roots, self.session.limits.heap_bytes);
        if self.bytes_held() > self.session.limits.heap_bytes {
            return Err(self.past(Limit::Heap));
        }
        // This also makes a loop pay for whatever large things it builds.
        self.spend(self.heap.collector.bytes() / 1024)
    }

    /// Runs a step that may recurse on the machine stack. Every such recursion goes through here.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.engine_depth;
        self.descend()?;
        let result = step(self);
        self.engine_depth = outer;
        result
    }

    /// Counts a further level inside a step of [`Vm::nested`], which takes it back if the step fails.
    #[inline]
    pub fn descend(&mut self) -> Result<()> {
        if self.engine_depth >= self.session.limits.engine_depth {
            return Err(self.past(Limit::EngineDepth));
        }
        self.spend(1)?;
        self.engine_depth += 1;
        Ok(())
    }

    #[inline]
    pub fn ascend(&mut self) {
        self.engine_depth -= 1;
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.session.print(text).map_err(|limit| self.past(limit))
    }

    pub fn print_error(&mut self, text: &str) -> Result<()> {
        self.session.print_error(text).map_err(|limit| self.past(limit))
    }

    #[cold]
    pub fn past(&self, limit: Limit) -> Unwind {
        let mut diagnostic = self.session.limits.reached(limit);
        diagnostic.span = self.current_span();
        Box::new(Signal::Fatal(diagnostic))
    }
}
