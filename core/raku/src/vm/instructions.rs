//! The general form of each instruction.

use super::{Args, Body, Link, Op, ParameterId, Place, Result, Vm};
use crate::heap::{Payload, Value};
use alloc::string::String;
use metamodel::{Symbol, ty};
use trace::TypeId;

impl Vm<'_> {
    #[inline(never)]
    pub(super) fn run_instruction(&mut self, pc: u32) -> Result<()> {
        match self.program.ops.as_slice()[pc as usize] {
            Op::Absent => self.push(Value::Absent),
            Op::Setting(name) => self.link_setting_symbol(name)?,
            Op::Swap => {
                let length = self.stack.len();
                self.stack.swap(length - 1, length - 2);
            }
            Op::Load(place) => {
                let value = self.load(place);
                self.push(value);
            }
            Op::Enter(scope) => self.enter(scope)?,
            Op::Bind(place) => {
                let value = self.pop();
                self.bind(place, value);
            }
            Op::Closure { constant, local, .. } => {
                let outer = self.environment(local.map(u32::from));
                let code = self.program.constants[constant as usize].as_object();
                let closure = code.map_or(Value::NIL, |code| self.close_over(code, outer).into());
                self.push(closure);
            }
            Op::Context { scope, local } => {
                let environment = self.environment(local.map(u32::from));
                let context = self.new_context(scope, environment);
                self.push(context);
            }
            Op::Dynamic { name, skip } => {
                let found = self.dynamic(name, skip)?;
                self.push(found);
            }
            Op::GenericContainer(spec) => self.transform(|vm, context| {
                let spec = vm.instantiate_container(vm.program.container_specs[spec as usize], context)?;
                let initial = vm.initial(spec)?;
                vm.new_container(initial)
            })?,

            Op::Fetch => self.transform(Self::fetch)?,
            Op::Itemize => self.transform(Self::itemize)?,
            Op::Decontainerize => self.transform(|vm, container| {
                let value = vm.fetch(container)?;
                vm.itemize(value)
            })?,
            Op::Fatalize
                if self.class_of(self.peek()) == ty::FAILURE && self.peek().as_object().is_some() =>
            {
                let name = self.intern("self");
                self.call_method_on_top(name, 1)?;
            }
            Op::Assign { to_variable } => {
                let target = self.stack[self.stack.len() - 2];
                if to_variable
                    && !target.is_container()
                    && target.is_concrete()
                    && !self.can(target, "STORE")?
                {
                    return Err(self.die("Cannot assign to an immutable value"));
                }
                let value = self.pop();
                self.assign(self.peek(), value)?;
            }
            Op::Store => self.call_method_on_top(Symbol::STORE, 2)?,
            Op::Increment { by, post } => {
                self.transform(|vm, container| vm.increment(container, by, post))?
            }
            Op::Arithmetic(_, routine) | Op::Index { routine, .. } => {
                let routine = self.setting_value(routine)?;
                let args = self.top_args(2);
                self.invoke(routine, args, Link::default())?;
            }
            Op::Verdict => {
                let result = self.pop();
                self.transform(|vm, matcher| {
                    if vm.class_of(matcher) == ty::REGEX && vm.decont(matcher).is_concrete() {
                        Ok(result)
                    } else {
                        vm.truth(result).map(Value::Bool)
                    }
                })?;
            }
            Op::Switch => {
                if let Value::Int(case) = self.pop() {
                    self.frame_mut().pc += case as u32;
                }
            }
            // The object's own `Bool` runs as a call, which needs no machine stack, and its result comes back here.
            Op::Truth | Op::Not | Op::JumpIf(..) if self.is_own_object(self.peek()) => {
                self.spend(1)?;
                self.repeat_instruction();
                self.call_method_on_top(Symbol::BOOL, 1)?;
            }
            Op::Truth => self.transform(|vm, value| vm.truth(value).map(Value::Bool))?,
            Op::Not => self.transform(|vm, value| vm.truth(value).map(|truth| Value::Bool(!truth)))?,
            Op::Defined => self.transform(|vm, value| vm.is_defined(value).map(Value::Bool))?,
            Op::Stringify => match self.decont(self.peek()) {
                // A string's own text is used, whatever its class makes of `.Str`.
                value if matches!(self.unbox(value), Value::Str(_)) => {
                    self.transform(|vm, value| Ok(vm.unbox(value)))?
                }
                Value::Object(_) | Value::Type(_) | Value::Proxy(_) => {
                    self.call_method_on_top(Symbol::STRINGY, 1)?
                }
                _ => self.transform(Self::fetch)?,
            },
            Op::Concatenate(count) => self.concatenate(count)?,
            Op::List(count) => {
                let values = self.pop_many(count);
                let list = self.comma_list(values)?;
                self.push(list);
            }
            Op::Pair => {
                let value = self.pop();
                self.transform(|vm, key| Ok(vm.new_pair(key, value)))?;
            }
            Op::Capture(kinds) => {
                let capture = self.gather_arguments(&self.program.argument_kinds[kinds as usize].clone())?;
                let capture = self.new_capture(capture);
                self.push(capture);
            }
            Op::Reify => drop(self.finish_first(self.peek())?),
            Op::Sink => self.sink()?,

            Op::OwnAttribute { object, class, name } => {
                let object = *self.local(object);
                let container = self.attribute(object, class, name)?;
                self.push(container);
            }
            Op::Attribute(name) => {
                let class = self.pop_type();
                self.transform(|vm, object| vm.attribute(object, class, name))?;
            }
            Op::BindAttribute(name) => {
                let (class, object) = (self.pop_type(), self.pop());
                self.bind_attribute(object, class, name, self.peek())?;
            }

            Op::Loop(target) => {
                self.safepoint()?;
                self.frame_mut().pc = target;
            }
            Op::JumpIf(wanted, target) => {
                let value = self.pop();
                if self.truth(value)? == wanted {
                    self.frame_mut().pc = target;
                }
            }
            Op::CallPrivate(name, site) => {
                let class = self.pop_type();
                let args = self.site_args(site)?;
                let method = self.model.find_private_method(self, self.arg(args, 0), class, name)?;
                self.invoke_code(method, args, Link::default())?;
            }
            Op::OnlyStar => self.dispatch_from_proto()?,
            Op::FrameToken => {
                self.frame_tokens = self.frame_tokens.wrapping_add(1).max(1);
                self.frame_mut().token = self.frame_tokens;
                self.push(Value::Int(self.frame_tokens.into()));
            }
            Op::ReturnFrom => {
                let (token, value) = (self.pop(), self.pop());
                return Err(self.raise_return(token, value));
            }
            Op::CheckReturn => {
                let expected = self.pop_type();
                self.transform(|vm, value| vm.check_return(value, expected))?;
            }
            Op::Control(kind, label) => {
                let value = self.pop();
                return Err(self.raise_control(kind, label, value));
            }
            Op::Mark(local) => {
                *self.local(local) = Value::count(self.stack.len() - self.frame().locals as usize)
            }

            Op::CheckArguments(signature) => self.check_arguments(signature)?,
            Op::SimpleParameter { parameter, place, nominal } => {
                self.bind_simple_parameter(parameter, place, nominal)?
            }
            Op::Argument(parameter) => {
                let argument = self.argument(parameter)?;
                self.push(argument);
            }
            Op::Accept(parameter) => {
                self.accept(parameter, self.program.parameters[parameter].constraint).map(drop)?
            }
            Op::AcceptAs(parameter) => {
                let declared = self.pop_type();
                let mut constraint =
                    self.type_constraint(self.program.parameters[parameter].sigil, declared)?;
                constraint.definite =
                    constraint.definite.or(self.program.parameters[parameter].constraint.definite);
                self.accept(parameter, constraint)?;
            }
            Op::Constrain(parameter) => self.constrain(parameter)?,
            Op::Unpack => self.unpack()?,
            Op::EndUnpack => self.end_unpack(),

            Op::IterateStart(local) => self.start_iteration(local)?,
            Op::IterateNext(local) => self.iterate(local)?,
            Op::Collect(local) => {
                let value = self.pop();
                if let Some(list) = self.local(local).as_object() {
                    self.append(list, value)?;
                }
            }
            Op::Gather { internal } => self.transform(|vm, code| Ok(vm.new_gather(code, internal)))?,
            Op::Take { internal, whole } => self.take(internal, whole)?,
            Op::EagerCall => self.continue_eager_call()?,
            Op::Watch(local) if let Some(extras) = self.setting.extras => (extras.watch)(self, Some(local))?,
            // The others are the interpreter loop's own, or have only a shortcut.
            _ => {}
        }
        Ok(())
    }

    /// Replaces the value on top of the stack.
    #[inline]
    fn transform(&mut self, change: impl FnOnce(&mut Self, Value) -> Result<Value>) -> Result<()> {
        let value = self.pop();
        let changed = change(self, value)?;
        self.push(changed);
        Ok(())
    }

    fn pop_type(&mut self) -> TypeId {
        let value = self.pop();
        self.class_of(value)
    }

    fn top_args(&self, count: u32) -> Args {
        Args::positional(self.stack.len() as u32 - count, count)
    }

    fn call_method_on_top(&mut self, name: Symbol, count: u32) -> Result<()> {
        self.invoke_method(name, self.top_args(count))
    }

    fn link_setting_symbol(&mut self, name: Symbol) -> Result<()> {
        let value = self.setting_value(name)?;
        let at = self.frame().pc as usize - 1;
        self.program.ops[at] = Op::Constant(self.keep(value));
        self.push(value);
        Ok(())
    }

    pub(super) fn start_smartmatch(&mut self) -> Result<()> {
        let (matcher, topic) = (self.pop(), self.pop());
        self.push(matcher);
        if let Value::Type(class) = self.decont(matcher)
            && (class == ty::JUNCTION || !matches!(self.payload(topic), Payload::Junction { .. }))
            && self.meta().accepts_by_type_check(class)?
        {
            let matched = self.matches_type(topic, class)?;
            self.push(matched.into());
            return Ok(());
        }
        self.stack.push_all(&[matcher, topic]);
        self.call_method_on_top(Symbol::ACCEPTS, 2)
    }

    fn concatenate(&mut self, count: u32) -> Result<()> {
        let parts = self.pop_many(count);
        if parts.iter().any(|&part| matches!(self.payload(part), Payload::Junction { .. })) {
            let args = self.push_args(&parts);
            return self.invoke_setting("__concatenate", args);
        }
        let first = parts.first().copied().filter(|first| matches!(first, Value::Str(_)));
        let mut joined = String::new();
        for &part in &parts[usize::from(first.is_some())..] {
            let text = self.text(part)?;
            self.reserve(joined.len() + text.len())?;
            joined.push_str(&text);
        }
        let joined = match first {
            Some(first) => self.joined_str(first, &joined)?,
            None => self.new_str(&joined),
        };
        self.push(joined);
        Ok(())
    }

    /// Runs a `Seq`, throws a `Failure`, or calls a `sink` that the program wrote.
    fn sink(&mut self) -> Result<()> {
        let value = self.pop();
        let Value::Object(object) = value else { return Ok(()) };
        let class = self.heap[object].class;
        if !self.types[class].is_builtin() && self.meta().is_overridden(class, "find_method")? {
            return self.call_method(value, "sink", &[]).map(drop);
        }
        let method = self.meta().lookup_method(class, Symbol::SINK)?;
        if method.is_none_or(|method| self.code(method).package == Some(ty::MU)) {
            return Ok(());
        }
        // The result comes back to this instruction, and is `Nil` for the built-in ones.
        if method.is_some_and(|method| self.code(method).builtin) {
            self.repeat_instruction();
            self.push(value);
            return self.call_method_on_top(Symbol::SINK, 1);
        }
        self.call_method(value, "sink", &[]).map(drop)
    }

    fn bind_simple_parameter(&mut self, id: ParameterId, local: u32, nominal: TypeId) -> Result<()> {
        let parameter = &self.program.parameters[id];
        self.push(self.raw_arg(self.frame().args, parameter.position));
        if self.accept(id, super::TypeConstraint::nominal(nominal))? {
            let value = self.pop();
            self.bind(Place::Local(local), value);
        }
        Ok(())
    }

    fn dispatch_from_proto(&mut self) -> Result<()> {
        let Some(frame) =
            self.frames.iter().rev().find(|frame| self.code(frame.code).dispatcher.is_some()).copied()
        else {
            return Err(self.die("{*} may only appear in a proto"));
        };
        let args = self.repeat_args(frame.args);
        self.dispatch(frame.code, args, frame.link, 0)
    }

    fn continue_eager_call(&mut self) -> Result<()> {
        let args: Args = self.frame().args;
        for index in 0..args.count {
            if self.finish_first(self.raw_arg(args, index))? {
                return Ok(());
            }
        }
        let Body::Native(builtin) = self.code(self.frame().code).body else { return Ok(()) };
        let is_waiting = |&index: &u32| builtin.stringifies && self.is_own_object(self.raw_arg(args, index));
        if let Some(index) = (0..args.count).find(is_waiting) {
            self.repeat_instruction();
            if self.stack.len() == self.frame().locals as usize {
                self.push(self.raw_arg(args, index));
                return self.call_method_on_top(Symbol::STRINGY, 1);
            }
            self.stack[(args.base + index) as usize] = self.pop();
            return self.spend(1);
        }
        if builtin.stringifies {
            let args = self.repeat_args(args);
            return self.invoke_code(self.frame().code, args, Link::default());
        }
        let args = self.repeat_args(args);
        self.run_builtin(builtin, args)
    }
}
