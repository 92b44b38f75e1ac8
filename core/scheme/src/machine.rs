//! The interpreter. A call in tail position makes no frame.

use super::compile::Op;
use super::library::Action;
use super::value::{FALSE, Frame, Object, Symbol, Value};
use super::vm::{Result, Stop, Vm, violation};
use alloc::format;
use alloc::vec::Vec;
use session::Limit;
use session::arena::Handle;

/// The address that the outermost procedure returns to.
const FINISHED: u32 = u32::MAX;

impl Vm<'_> {
    /// Compiles and runs one form after another, as `load` does, and gives the value of the last.
    pub fn run_source(&mut self, source: &str, offset: usize) -> Result {
        let mut value = Value::Unspecified;
        for form in self.read(source, offset)? {
            self.site = (!self.loading).then_some(form.span);
            let start = self.compile(&form)?;
            value = self.execute(start)?;
        }
        Ok(value)
    }

    pub fn run_call(&mut self, builtin: &str, argument: Value) -> Result {
        let start = self.code.len() as u32;
        let call = [Op::Constant(argument), Op::Constant(self.builtin(builtin)), Op::TailCall(1)];
        self.code.extend(call.map(|op| (op, None)));
        self.execute(start)
    }

    fn execute(&mut self, start: u32) -> Result {
        (self.next, self.frame, self.scope) = (start, None, self.outermost);
        self.stack.clear();
        let is_followed = self.session.trail.is_some() && !self.loading;
        self.follower = Default::default();
        while self.next != FINISHED {
            let mut result = if is_followed { self.followed_step() } else { self.step() };
            while let Err(stop) = result {
                let Stop::Raise(raiser, message) = *stop else { return Err(stop) };
                let who = self.stack.pop().filter(|who| matches!(who, Value::Symbol(_))).unwrap_or(FALSE);
                let message = self.new_text(message);
                self.stack.extend([who, message]);
                let raiser = self.builtin(raiser);
                result = self.call(raiser, 2, false);
            }
        }
        Ok(self.pop())
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Unspecified)
    }

    /// When it raises a condition, it leaves on the stack the name of the procedure at fault, or `#f`.
    pub(super) fn step(&mut self) -> Result<()> {
        let (op, span) = self.code[self.next as usize];
        self.next += 1;
        self.site = span.or(self.site);
        let value = match op {
            Op::Constant(value) => value,
            Op::Local { up, index, name } => match *self.variable(up, index) {
                Value::Unassigned => return self.undefined(name, true),
                value => value,
            },
            Op::Builtin(name) => self.bindings[name].builtin,
            Op::Global(name) | Op::SetGlobal(name) if self.bindings[name].global == Value::Unassigned => {
                return self.undefined(name, false);
            }
            Op::Global(name) => self.bindings[name].global,
            Op::SetLocal { up, index } => {
                *self.variable(up, index) = self.pop();
                Value::Unspecified
            }
            Op::SetGlobal(name) | Op::Define(name) => {
                self.bindings[name].global = self.pop();
                Value::Unspecified
            }
            Op::SetBuiltin(name) => {
                self.bindings[name].builtin = self.pop();
                Value::Unspecified
            }
            Op::Closure(lambda) => self.allocate(Object::Closure { lambda, scope: self.scope }),
            Op::Call(count) | Op::TailCall(count) => {
                if self.heap.wants_collection() {
                    self.collect_garbage()?;
                }
                let callee = self.pop();
                return self.call(callee, count as usize, matches!(op, Op::TailCall(_)));
            }
            Op::Control(control) => {
                self.control(control);
                return Ok(());
            }
        };
        self.stack.push(value);
        Ok(())
    }

    fn control(&mut self, control: super::compile::Control) {
        use super::compile::Control::*;
        match control {
            Jump(target) => self.next = target,
            JumpUnless(target) => {
                if self.pop() == FALSE {
                    self.next = target;
                }
            }
            Settle { truth, target } if (self.stack.last() != Some(&FALSE)) == truth => self.next = target,
            Settle { .. } | Drop => drop(self.pop()),
            Enter { given, size } => self.enter(self.scope, given as usize, size),
            Leave => self.scope = self.outer_scope(self.scope),
            Return => self.give_back(),
        }
    }

    fn undefined(&mut self, name: Symbol, local: bool) -> Result<()> {
        self.stack.push(FALSE);
        if local {
            return violation(format!("{} is used before its definition has run", self.name(name)));
        }
        self.unbound_variable(name)
    }

    pub(super) fn outer_scope(&self, scope: Handle) -> Handle {
        match self.heap[scope] {
            Object::Scope { outer: Some(outer), .. } => outer,
            _ => scope,
        }
    }

    fn variable(&mut self, up: u32, index: u32) -> &mut Value {
        let scope = (0..up).fold(self.scope, |scope, _| self.outer_scope(scope));
        match &mut self.heap[scope] {
            Object::Scope { variables, .. } => &mut variables[index as usize],
            _ => unreachable!("the compiler counts only scopes"),
        }
    }

    /// Opens a scope whose first variables are the top `given` operands.
    fn enter(&mut self, outer: Handle, given: usize, size: u32) {
        let mut variables = Vec::with_capacity(size as usize);
        variables.extend(self.stack.drain(self.stack.len() - given..));
        variables.resize(size as usize, Value::Unassigned);
        self.scope = self.heap.allocate(Object::Scope { outer: Some(outer), variables });
    }

    /// Returns the top operand to the waiting frame.
    fn give_back(&mut self) {
        let value = self.pop();
        self.stack.clear();
        self.next = FINISHED;
        if let Some(Object::Frame(frame)) = self.frame.map(|frame| &self.heap[frame]) {
            self.stack.extend_from_slice(&frame.operands);
            (self.frame, self.next, self.scope) = (frame.caller, frame.resume_at, frame.scope);
            self.site = frame.site;
        }
        self.stack.push(value);
    }

    /// Moves the running procedure into a frame, leaving only the top `count` operands.
    fn suspend(&mut self, count: usize) -> Result<()> {
        let depth = match self.frame.map(|frame| &self.heap[frame]) {
            Some(Object::Frame(caller)) => caller.depth + 1,
            _ => 1,
        };
        if depth as usize > self.session.limits.call_depth {
            return Err(Limit::CallDepth.into());
        }
        let waiting = self.stack.len() - count;
        self.session.spend(waiting / 16)?;
        let operands = self.stack.drain(..waiting).collect();
        let (caller, resume_at, scope, site) = (self.frame, self.next, self.scope, self.site);
        let frame = Frame { caller, depth, resume_at, scope, site, operands };
        self.frame = Some(self.heap.allocate(Object::Frame(frame)));
        Ok(())
    }

    /// Calls `callee` on the top `count` operands.
    fn call(&mut self, mut callee: Value, mut count: usize, mut tail: bool) -> Result<()> {
        loop {
            let next = self.begin_call(callee, count, &mut tail);
            let who = match next {
                Ok(Some(next)) => {
                    (callee, count) = (next, self.stack.len());
                    continue;
                }
                Ok(None) => return Ok(()),
                Err(_) => self.procedure_name(callee).filter(|&name| !self.name(name).starts_with('%')),
            };
            self.stack.push(who.map_or(FALSE, Value::Symbol));
            return next.map(drop);
        }
    }

    /// Gives the procedure that takes the call over, if one does. Its arguments are the whole stack.
    fn begin_call(&mut self, callee: Value, count: usize, tail: &mut bool) -> Result<Option<Value>> {
        self.session.spend(1)?;
        let mut redirect = None;
        if let Value::Primitive(index) = callee {
            let primitive = self.primitives[index as usize];
            check_arity(primitive.least.into(), primitive.most(), count)?;
            match primitive.action {
                Action::Redirect(action) => redirect = Some(action),
                Action::Compute(action) => {
                    let stack = core::mem::take(&mut self.stack);
                    let base = stack.len() - count;
                    let result = action(self, &stack[base..]);
                    self.stack = stack;
                    self.stack.truncate(base);
                    self.stack.push(result?);
                    if *tail {
                        self.give_back();
                    }
                    return Ok(None);
                }
            }
        }
        if !core::mem::replace(tail, true) {
            self.suspend(count)?;
        }
        match (callee, self.object(callee)) {
            _ if let Some(redirect) = redirect => redirect(self).map(Some),
            (Value::Generic(generic), _) => self.apply_generic(generic).map(Some),
            (_, Object::NextMethod(next)) => self.apply_next_method((**next).clone()).map(Some),
            (_, &Object::Continuation(frame)) => {
                self.frame = frame;
                self.give_back();
                Ok(None)
            }
            (_, &Object::Closure { lambda, scope }) => {
                let lambda = self.lambdas[lambda];
                let required = lambda.required as usize;
                check_arity(required, (!lambda.rest).then_some(required), count)?;
                if lambda.rest {
                    let rest = self.stack.split_off(required);
                    let rest = self.new_list(&rest)?;
                    self.stack.push(rest);
                }
                self.session.spend(lambda.weight as usize)?;
                self.enter(scope, self.stack.len(), lambda.size);
                self.next = lambda.start;
                Ok(None)
            }
            _ => violation(format!("{} is not a procedure, so it cannot be called", self.brief(callee))),
        }
    }

    pub fn procedure_name(&mut self, procedure: Value) -> Option<Symbol> {
        match (procedure, self.object(procedure)) {
            (Value::Primitive(index), _) => Some(self.intern(self.primitives[index as usize].name)),
            (_, &Object::Closure { lambda, .. }) => self.lambdas[lambda].name,
            _ => None,
        }
    }
}

pub(super) fn check_arity(least: usize, most: Option<usize>, count: usize) -> Result<()> {
    let wanted = match most {
        _ if count >= least && most.is_none_or(|most| count <= most) => return Ok(()),
        None => format!("at least {least}"),
        Some(most) if most > least => format!("{least} to {most}"),
        Some(_) => format!("{least}"),
    };
    violation(format!("wrong number of arguments: expected {wanted}, but got {count}"))
}
