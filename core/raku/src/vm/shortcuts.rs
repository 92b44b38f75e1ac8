//! The common case of each common instruction: one that cannot fail, and needs nothing that is not
//! known already. Any other case is left untouched, for the instruction's general form.
//!
//! Choosing the next instruction costs more than most do, so some go straight on to their usual successor.
//!
//! The site's wasm is optimized for size, which inlines only on demand and calls out for any large
//! copy. Hence `inline(always)`, plain loops, and values by reference.

use super::frame::{Binding, OnReturn};
use super::{
    Args, Arithmetic, Body, Frame, Initial, Link, NamesId, Op, Parameter, ParameterKind, Passing, Place,
    Program, ScopeId, SignatureId, Site, Vm,
};
use crate::heap::{Heap, Payload, Usage, Value};
use metamodel::{Symbol, Types, ty};
use session::Session;
use trace::TypeId;

/// The parts of the [`Vm`] that shortcuts use, in a form that stays in the processor's registers.
struct Registers<'a, 'host> {
    pc: usize,
    /// The stack's length, and where the running frame's locals start.
    top: usize,
    locals: usize,
    /// The index of the running frame.
    running: usize,
    floor: usize,
    is_asked: bool,
    ops: &'a [Op],
    stack: &'a mut [Value],
    frames: &'a mut [Frame],
    heap: &'a mut Heap,
    types: &'a Types<Value>,
    objects: &'a crate::objects::Objects,
    program: &'a Program,
    session: &'a mut Session<'host>,
}

impl Vm<'_> {
    /// Runs up to the first instruction that has no shortcut, or until the stack is full.
    #[inline(never)]
    pub(super) fn take_shortcuts(&mut self) {
        let running = self.frames.len - 1;
        let mut registers = Registers {
            pc: self.frames[running].pc as usize,
            top: self.stack.len,
            locals: self.frames[running].locals as usize,
            running,
            floor: self.floor,
            is_asked: self.inquiry.open,
            ops: &self.program.ops,
            stack: &mut self.stack.room,
            frames: &mut self.frames.room,
            heap: &mut self.heap,
            types: &self.types,
            objects: &self.objects,
            program: &self.program,
            session: &mut self.session,
        };
        while registers.top < registers.stack.len() {
            let Some(next) = registers.step() else { break };
            registers.pc = next;
        }
        registers.frames[registers.running].pc = registers.pc as u32;
        (self.stack.len, self.frames.len) = (registers.top, registers.running + 1);
    }
}

#[inline(always)]
fn only_if(condition: bool) -> Option<()> {
    if condition { Some(()) } else { None }
}

impl Registers<'_, '_> {
    /// Runs one instruction, and gives the next. There is room on the stack for one more value.
    #[inline(always)]
    fn step(&mut self) -> Option<usize> {
        let (heap, top) = (&*self.heap, self.top);
        let last = top.wrapping_sub(1);
        match self.ops[self.pc] {
            Op::Constant(index) => self.push(self.program.constants.as_slice()[index as usize]),
            Op::Int(number) => {
                if let Op::Arithmetic(operator, _) = self.ops[self.pc + 1]
                    && let Value::Int(left) = *heap.held(&self.stack[last])
                    && calculate(operator, left, number as i64, &mut self.stack[last]).is_some()
                {
                    return Some(self.pc + 2);
                }
                self.push(Value::Int(number as i64))
            }
            Op::Bool(truth) => self.push(Value::Bool(truth)),
            Op::Type(class) => self.push(Value::Type(class)),
            Op::Pop => self.top = last,
            Op::Absent => self.push(Value::Absent),
            Op::Swap => (self.stack[last], self.stack[top - 2]) = (self.stack[top - 2], self.stack[last]),
            Op::Mark(local) => self.stack[self.locals + local as usize] = Value::count(top - self.locals),
            Op::Truth => self.stack[last] = Value::Bool(self.truth(last)?),
            Op::Not => self.stack[last] = Value::Bool(!self.truth(last)?),
            Op::Stringify => {
                let value = heap.held(&self.stack[last]);
                only_if(matches!(value, Value::Str(_) | Value::Int(_)))?;
                self.stack[last] = *value;
            }
            Op::Duplicate => {
                self.push(self.stack[last]);
                match self.ops[self.pc + 1] {
                    Op::JumpIfConcrete(target) if self.heap.held(&self.stack[last]).is_concrete() => {
                        return Some(target as usize);
                    }
                    Op::JumpIf(wanted, target) if let Value::Bool(truth) = self.stack[last] => {
                        self.top = top;
                        return Some(if truth == wanted { target as usize } else { self.pc + 2 });
                    }
                    _ => {}
                }
            }
            Op::Local(local) => {
                self.push(self.stack[self.locals + local as usize]);
                if let Op::Local(local) = self.ops[self.pc + 1]
                    && self.top < self.stack.len()
                {
                    self.push(self.stack[self.locals + local as usize]);
                    return Some(self.pc + 2);
                }
            }
            Op::Load(place) => {
                let (environment, index) = match place {
                    Place::Static { environment, index } => (environment, index),
                    Place::Own { local, index } => {
                        (self.stack[self.locals + local as usize].as_object()?, index)
                    }
                    Place::Outer { scope, index } => {
                        (heap.find_environment(scope, self.frames[self.running].outer)?, index)
                    }
                    _ => return None,
                };
                let value = heap.slot(environment, index)?;
                // This is how a role's method reaches an attribute.
                if let (Op::Attribute(name), &Value::Type(class)) = (&self.ops[self.pc + 1], value)
                    && let Some(container) = self.attribute(&self.stack[last], class, *name)
                {
                    self.stack[last] = *container;
                    return Some(self.pc + 2);
                }
                self.push(*value);
            }
            Op::Bind(Place::Local(local)) => {
                self.stack[self.locals + local as usize] = self.stack[last];
                self.top = last;
            }
            Op::Enter(scope) => self.enter(scope)?,

            Op::Fetch => self.stack[last] = *heap.plain(&self.stack[last])?,
            Op::Decontainerize => {
                let value = heap.plain(&self.stack[last])?;
                if let (Value::Scalar(_), Value::Object(object)) = (&self.stack[last], value) {
                    only_if(!self.types.known_check(heap.object(*object).class, ty::ITERABLE)?)?;
                }
                self.stack[last] = *value;
                if let Op::Return = self.ops[self.pc + 1]
                    && let Some(next) = self.leave_frame()
                {
                    return Some(next);
                }
            }
            Op::Sink => {
                only_if(!matches!(self.stack[last], Value::Object(_)))?;
                self.top = last;
            }
            Op::Assign { .. } => {
                let value = *heap.plain(&self.stack[last])?;
                only_if(self.program.assign_unchecked(self.heap, &self.stack[top - 2], &value))?;
                self.top = last;
                if let Op::Pop = self.ops[self.pc + 1] {
                    self.top -= 1;
                    return Some(self.pc + 2);
                }
            }
            Op::Arithmetic(operator, _) => {
                let operands = (heap.held(&self.stack[top - 2]), heap.held(&self.stack[last]));
                let (&Value::Int(left), &Value::Int(right)) = operands else { return None };
                calculate(operator, left, right, &mut self.stack[top - 2])?;
                self.top = last;
            }
            Op::Index { associative, .. } => {
                self.stack[top - 2] = *self.element(&self.stack[top - 2], &self.stack[last], associative)?;
                self.top = last;
            }
            Op::Smartmatch => {
                let matched = self.matches(&self.stack[top - 2], &self.stack[last])?;
                if let Op::Verdict = self.ops[self.pc + 1] {
                    (self.stack[top - 2], self.top) = (Value::Bool(matched), last);
                    return Some(self.pc + 2);
                }
                self.stack[top - 2] = self.stack[last];
                self.stack[last] = Value::Bool(matched);
            }
            Op::Verdict => {
                only_if(matches!(self.stack[last], Value::Bool(_)))?;
                self.stack[top - 2] = self.stack[last];
                self.top = last;
            }
            Op::OwnAttribute { object, class, name } => {
                self.push(*self.attribute(&self.stack[self.locals + object as usize], class, name)?)
            }
            Op::Attribute(name) => {
                let Value::Type(class) = self.stack[last] else { return None };
                self.stack[top - 2] = *self.attribute(&self.stack[top - 2], class, name)?;
                self.top = last;
            }

            Op::Jump(target) => return Some(target as usize),
            Op::Loop(target) => {
                self.safepoint()?;
                return Some(target as usize);
            }
            Op::JumpIf(wanted, target) => {
                let truth = self.truth(last)?;
                self.top = last;
                if truth == wanted {
                    return Some(target as usize);
                }
            }
            Op::JumpIfPresent(target) => match self.stack[last] {
                Value::Absent => self.top = last,
                _ => return Some(target as usize),
            },
            Op::JumpIfConcrete(target) => {
                if heap.held(&self.stack[last]).is_concrete() {
                    return Some(target as usize);
                }
            }
            Op::IterateNext(local) => {
                let source = self.locals + local as usize;
                let range = (&self.stack[source], &self.stack[source + 1]);
                let (&Value::Int(end), &Value::Int(position)) = range else { return None };
                only_if(position <= end)?;
                self.stack[source + 1] = Value::Int(position + 1);
                self.push(Value::Int(position));
                if let Op::JumpIfPresent(target) = self.ops[self.pc + 1] {
                    return Some(target as usize);
                }
            }

            Op::Call(site) => return self.call(None, site),
            Op::CallMethod(name, site) => return self.call(Some(name), site),
            Op::Return => return self.leave_frame(),
            Op::CheckArguments(signature) => return self.check_arguments(signature, self.pc),
            Op::SimpleParameter { .. } | Op::BindingDone => {
                let next = self.bind_simply(self.pc);
                only_if(next > self.pc)?;
                return Some(next);
            }
            Op::Argument(parameter) => {
                let parameter = self.program.parameters.row(parameter);
                only_if(matches!(parameter.kind, ParameterKind::Positional))?;
                let argument = *self.argument(parameter)?;
                if let Op::Bind(Place::Local(local)) = self.ops[self.pc + 1] {
                    self.stack[self.locals + local as usize] = argument;
                    return Some(self.bind_simply(self.pc + 2));
                }
                self.push(argument);
            }
            Op::Accept(parameter) => self.accept(self.program.parameters.row(parameter))?,
            _ => return None,
        }
        Some(self.pc + 1)
    }

    #[inline(always)]
    fn push(&mut self, value: Value) {
        self.stack[self.top] = value;
        self.top += 1;
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.running]
    }

    #[inline(always)]
    fn safepoint(&mut self) -> Option<()> {
        only_if(!self.heap.collector.wants_collection() && !self.session.burn(1))
    }

    #[inline(always)]
    fn truth(&self, index: usize) -> Option<bool> {
        match *self.heap.held(&self.stack[index]) {
            Value::Bool(truth) => Some(truth),
            Value::Int(number) => Some(number != 0),
            _ => None,
        }
    }

    /// For a scope with no environment, and only scalars. Giving up part way leaves nothing but garbage.
    #[inline(always)]
    fn enter(&mut self, scope: ScopeId) -> Option<()> {
        let scope = self.program.scopes.row(scope);
        only_if(scope.local.is_none())?;
        let mut initializers = scope.initializers.as_slice();
        while let [initializer, rest @ ..] = initializers {
            let &(Place::Local(local), Initial::Scalar(descriptor)) = initializer else { return None };
            let default = &self.program.descriptors.row(descriptor).default;
            self.stack[self.locals + local as usize] =
                Value::Scalar(self.heap.new_scalar(descriptor, default));
            initializers = rest;
        }
        Some(())
    }

    /// An element that a built-in array or hash has already.
    #[inline(always)]
    fn element(&self, collection: &Value, index: &Value, associative: bool) -> Option<&Value> {
        let object = self.heap.object(self.heap.held(collection).as_object()?);
        only_if(ty::is_core(object.class) || self.types[object.class].is_builtin())?;
        match (&object.payload, self.heap.held(index), associative) {
            (Payload::List(list), &Value::Int(index), false) if matches!(list.usage, Usage::Keeps) => {
                let item = list.items.get(usize::try_from(index).ok()?)?;
                only_if(!matches!(item, Value::Absent))?;
                Some(item)
            }
            (Payload::Hash(hash), &Value::Str(key), true) if hash.key_type.is_none() => {
                let Payload::Str(key) = &self.heap[key].payload else { return None };
                Some(&hash.entries.get(&***key)?.value)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn attribute(&self, invocant: &Value, owner: TypeId, name: Symbol) -> Option<&Value> {
        let object = self.heap.held(invocant).as_object()?;
        self.heap.slot(object, self.objects.known_slot(self.heap.object(object).class, owner, name)?)
    }

    #[inline(always)]
    fn matches(&self, topic: &Value, matcher: &Value) -> Option<bool> {
        let (topic, &Value::Type(expected)) = (self.heap.plain(topic)?, matcher) else { return None };
        if let Value::Object(object) = *topic {
            only_if(!matches!(self.heap.object(object).payload, Payload::Junction { .. }))?;
        }
        only_if(!self.is_asked && self.types.known_to_accept_by_type_check(expected)?)?;
        self.types.known_check(self.heap.class_of(topic), expected)
    }

    /// Calls the method of this name, or else the code on top of the stack.
    #[inline(always)]
    fn call(&mut self, name: Option<Symbol>, site: Site) -> Option<usize> {
        only_if(site.positional != Site::CAPTURE.positional)?;
        let named =
            if site.names == NamesId::NONE { 0 } else { self.program.name_lists.row(site.names).len() };
        let locals = if name.is_some() { self.top } else { self.top - 1 };
        let base = locals - named - site.positional as usize;
        let (callee, method) = match name {
            Some(name) => {
                let class = self.heap.class_of(self.heap.plain(&self.stack[base])?);
                let method = self.objects.known_method(self.types, class, name)?;
                (method, Some((name, method)))
            }
            None => (self.stack[locals].as_object()?, None),
        };
        let object = self.heap.object(callee);
        let Payload::Code(code) = &object.payload else { return None };
        only_if(
            code.wrappers.is_none()
                && (name.is_some() || ty::is_core(object.class) || self.types[object.class].is_builtin()),
        )?;

        let unit = match (&code.body, site.positional, name) {
            (&Body::Bytecode(unit), ..) => unit,
            (&Body::Accessor(attribute), 1, Some(_)) => {
                let container = self.attribute(&self.stack[base], code.package?, attribute)?;
                self.stack[base] = *if code.rw { container } else { self.heap.held(container) };
                self.top = base + 1;
                return Some(self.pc + 1);
            }
            _ => return None,
        };
        let (compiled, depth) = (self.program.units.row(unit), self.running + 1);
        let top = locals + compiled.locals as usize;
        only_if(top <= self.stack.len() && depth < self.frames.len())?;
        only_if(depth <= self.session.limits.call_depth)?;

        self.frames[self.running].pc = self.pc as u32 + 1;
        self.frames[depth] = Frame {
            code: callee,
            unit,
            pc: compiled.entry,
            base: base as u32,
            locals: locals as u32,
            args: Args { base: base as u32, count: site.positional, names: site.names },
            outer: code.outer,
            link: Link { method, ..Link::default() },
            on_return: OnReturn::Push,
            token: 0,
        };
        (self.running, self.locals, self.top) = (depth, locals, locals);
        while self.top < top {
            self.push(Value::Absent);
        }
        let entry = compiled.entry as usize;
        let Op::CheckArguments(signature) = self.ops[entry] else { return Some(entry) };
        Some(self.check_arguments(signature, entry).unwrap_or(entry))
    }

    #[inline(always)]
    fn check_arguments(&mut self, signature: SignatureId, pc: usize) -> Option<usize> {
        let (expected, args) = (self.program.signatures.row(signature), &self.frame().args);
        only_if(expected.takes_any_name || args.names == NamesId::NONE)?;
        only_if(args.count >= expected.arity && args.count <= expected.count)?;
        only_if(expected.names.is_empty())?;
        Some(self.bind_simply(pc + 1))
    }

    #[inline(always)]
    fn leave_frame(&mut self) -> Option<usize> {
        only_if(matches!(self.frame().on_return, OnReturn::Push) && self.running > self.floor)?;
        let base = self.frame().base as usize;
        self.stack[base] = self.stack[self.top - 1];
        (self.top, self.running) = (base + 1, self.running - 1);
        self.locals = self.frame().locals as usize;
        Some(self.frame().pc as usize)
    }

    /// Binds the simple parameters from `pc` on, and gives the first instruction that is left.
    #[inline(always)]
    fn bind_simply(&mut self, mut pc: usize) -> usize {
        while let Op::SimpleParameter { parameter, place, nominal } = self.ops[pc] {
            let parameter = self.program.parameters.row(parameter);
            let Some(argument) = self.argument(parameter) else { return pc };
            let Some(value) = self.fitting(argument, nominal, parameter.invocant) else { return pc };
            self.stack[self.locals + place as usize] = *value;
            pc += 1;
        }
        if matches!(self.ops[pc], Op::BindingDone)
            && !matches!(self.frame().link.binding, Binding::Trial)
            && self.safepoint().is_some()
        {
            self.frames[self.running].link.binding = Binding::Strict;
            pc += 1;
        }
        pc
    }

    /// The argument of a positional parameter, if it was passed.
    #[inline(always)]
    fn argument(&self, parameter: &Parameter) -> Option<&Value> {
        let args = &self.frame().args;
        only_if(parameter.position < args.count)?;
        Some(&self.stack[(args.base + parameter.position) as usize])
    }

    /// The argument's value, if that is known to fit. Unless it `may_flatten`, it must need no container.
    #[inline(always)]
    fn fitting<'v>(&'v self, argument: &'v Value, nominal: TypeId, may_flatten: bool) -> Option<&'v Value> {
        let value = self.heap.plain(argument)?;
        let class = self.heap.class_of(value);
        only_if(nominal == ty::MU || nominal == class || self.types.known_check(class, nominal)?)?;
        let is_single = may_flatten || !matches!(value, Value::Object(_));
        only_if(is_single || !self.types.known_check(class, ty::ITERABLE)?)?;
        Some(value)
    }

    #[inline(always)]
    fn accept(&mut self, parameter: &Parameter) -> Option<()> {
        let (constraint, last) = (&parameter.constraint, self.top - 1);
        only_if(constraint.subset.is_none() && constraint.coercion.is_none() && !self.is_asked)?;
        let is_raw = match (parameter.passing, parameter.sigil) {
            (Passing::ReadOnly, '$') => false,
            (Passing::Raw, '$' | '\\') => true,
            _ => return None,
        };
        only_if(!matches!(self.stack[last], Value::Absent))?;
        let value = self.fitting(&self.stack[last], constraint.nominal, is_raw || parameter.invocant)?;
        if let Some(definite) = constraint.definite {
            only_if(definite == value.is_concrete())?;
        }
        if !is_raw {
            self.stack[last] = *value;
        }
        Some(())
    }
}

#[inline(always)]
fn calculate(operator: Arithmetic, left: i64, right: i64, result: &mut Value) -> Option<()> {
    // Wasm has no multiplication that tells of overflow, and calls a slow routine for one.
    let is_small = left as i32 as i64 == left && right as i32 as i64 == right;
    *result = match operator {
        Arithmetic::Add => Value::Int(left.checked_add(right)?),
        Arithmetic::Subtract => Value::Int(left.checked_sub(right)?),
        Arithmetic::Multiply if is_small => Value::Int(left * right),
        Arithmetic::Multiply => Value::Int(left.checked_mul(right)?),
        Arithmetic::Modulo | Arithmetic::Divisible if right <= 0 => return None,
        Arithmetic::Modulo => Value::Int(left.rem_euclid(right)),
        Arithmetic::Divisible => Value::Bool(left % right == 0),
        Arithmetic::Equal => Value::Bool(left == right),
        Arithmetic::NotEqual => Value::Bool(left != right),
        Arithmetic::Less => Value::Bool(left < right),
        Arithmetic::LessOrEqual => Value::Bool(left <= right),
        Arithmetic::Greater => Value::Bool(left > right),
        Arithmetic::GreaterOrEqual => Value::Bool(left >= right),
    };
    Some(())
}
