//! Starting a call, from an instruction or from Rust.

use super::frame::Binding;
use super::unwind::no_longer_resumable;
use super::{Args, Body, Builtin, Found, Link, NamesId, Result, Run, UnitId, Vm};
use crate::heap::{ObjectId, Payload, Value};
use alloc::format;
use metamodel::{Symbol, ty};
use trace::TypeId;

impl Vm<'_> {
    /// Runs a whole program. Nothing is pinned for this call, because its caller holds no values.
    pub fn run_mainline(&mut self, mainline: ObjectId) -> Result<()> {
        let args = self.push_args(&[]);
        self.invoke_code(mainline, args, Link::default())?;
        self.execute()
    }

    /// Calls `callee` and waits for its result. This uses the machine stack, and so is counted.
    pub fn call(&mut self, callee: Value, arguments: &[Value]) -> Result<Value> {
        let args = self.push_args(arguments);
        self.call_with(callee, args, Link::default())
    }

    pub fn call_method(&mut self, invocant: Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let mut args = self.push_args(&[invocant]);
        args.count += self.push_args(arguments).count;
        self.call_method_with(name, args)
    }

    /// Calls the setting's routine `name`, given without its `&`.
    pub fn call_setting(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let routine = self.setting_routine(name)?;
        self.call(routine, arguments)
    }

    pub fn call_with(&mut self, callee: Value, args: Args, link: Link) -> Result<Value> {
        self.reenter(args.base, &mut |vm| vm.invoke(callee, args, link))?;
        Ok(self.pop())
    }

    pub fn call_method_with(&mut self, name: &str, args: Args) -> Result<Value> {
        let name = self.intern(name);
        self.reenter(args.base, &mut |vm| vm.invoke_method(name, args))?;
        Ok(self.pop())
    }

    /// Whether `code` would bind to `args`. Runs its defaults and `where` clauses, but not its body.
    pub fn binds(&mut self, code: ObjectId, args: Args) -> Result<bool> {
        self.materialize(code)?;
        let found = *self.code(code);
        match found.body {
            Body::Bytecode(unit) => {
                let args = self.repeat_args(args);
                let link = Link { binding: Binding::Trial, ..Link::default() };
                self.reenter(args.base, &mut |vm| vm.push_frame(code, unit, found.outer, args, link))?;
                Ok(self.pop() == Value::Bool(true))
            }
            Body::Native(builtin) => Ok(builtin.takes(args.count)),
            _ => Ok(true),
        }
    }

    /// The one way from Rust into the program's code: runs whatever frames `start` pushes to their
    /// end. If that fails, the stack is cut back to `base`.
    pub fn reenter(&mut self, base: u32, start: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.session.trail.is_some()
            && self.frames.len() == 1
            && !self.types.is_making_builtins()
            && let Some(extras) = self.setting.extras
        {
            (extras.watch)(self, None)?;
        }
        let floor = core::mem::replace(&mut self.floor, self.frames.len());
        let pinned = self.heap.collector.pin();
        let result = self.nested(|vm| start(vm).and_then(|()| vm.execute()));
        self.heap.collector.unpin(pinned);
        self.floor = floor;
        if let Err(signal) = &result {
            self.setbacks.was_running |= matches!(**signal, super::Signal::Fatal(_));
            self.stack.truncate(base as usize);
        }
        result.map_err(no_longer_resumable)
    }

    /// Replaces `args`, which are on top of the stack, by the call's result.
    #[inline]
    pub fn answer(&mut self, args: Args, result: Value) -> Result<()> {
        self.stack.truncate(args.base as usize);
        self.push(result);
        Ok(())
    }

    /// Starts a call on `args`, which are on top of the stack. Either pushes a frame, or answers.
    #[inline]
    pub fn invoke(&mut self, callee: Value, args: Args, link: Link) -> Result<()> {
        match self.as_code(callee) {
            Some(code) if self.types[self.heap[code].class].is_builtin() => {
                self.invoke_code(code, args, link)
            }
            _ => self.invoke_object(callee, args, link),
        }
    }

    #[inline(never)]
    fn invoke_object(&mut self, callee: Value, args: Args, link: Link) -> Result<()> {
        let callee = self.fetch(callee)?;
        let call_me = self.intern("CALL-ME");
        let class = self.class_of(callee);
        let custom = self.meta().lookup_method(class, call_me)?;
        match (self.as_code(callee), callee) {
            (Some(code), _) if custom.is_none_or(|method| self.code(method).builtin) => {
                self.invoke_code(code, args, link)
            }
            (_, Value::Type(_)) if custom.is_none() => {
                let args = self.insert_arg(args, 0, callee);
                self.invoke_setting("__call-type", args)
            }
            _ => {
                let args = self.insert_arg(args, 0, callee);
                self.nested(|vm| vm.invoke_method(call_me, args))
            }
        }
    }

    pub fn invoke_setting(&mut self, name: &str, args: Args) -> Result<()> {
        let routine = self.setting_routine(name)?;
        self.invoke(routine, args, Link::default())
    }

    #[inline]
    pub fn invoke_code(&mut self, code: ObjectId, args: Args, link: Link) -> Result<()> {
        let found = self.code(code);
        match (found.body, found.wrappers) {
            (Body::Bytecode(unit), None) if link.dispatcher.is_none() => {
                self.push_frame(code, unit, found.outer, args, link)
            }
            (Body::Native(builtin), None) => self.invoke_builtin(code, builtin, args, link),
            (Body::OnlyStar, None) => self.dispatch(code, args, link, 0),
            (_, None) => self.invoke_unwrapped(code, args, link),
            (_, Some(wrappers)) => self.invoke_wrapped(code, wrappers, args, link),
        }
    }

    #[inline(never)]
    pub fn invoke_unwrapped(&mut self, code: ObjectId, args: Args, link: Link) -> Result<()> {
        let found = self.code(code);
        match found.body {
            Body::Bytecode(unit) => {
                // Closing over a proto stands for closing over each of its candidates.
                let outer = found.outer.or_else(|| self.code(link.dispatcher?).outer);
                self.push_frame(code, unit, outer, args, link)
            }
            Body::Native(builtin) => self.invoke_builtin(code, builtin, args, link),
            Body::Library(_) => self.invoke_library_method(code, args, link),
            Body::LibraryRole => Err(self.not_supported("calling the body of a built-in role")),
            Body::Accessor(name) => self.read_accessor(code, name, args),
            Body::OnlyStar => self.dispatch(code, args, link, 0),
            Body::Constant(constant) => self.answer(args, self.program.constants[constant as usize]),
            Body::Pending if self.as_code(code.into()).is_none() => {
                self.invoke_object(code.into(), args, link)
            }
            Body::Pending => {
                let name = self.symbols[found.name].clone();
                Err(self
                    .die(format!("Routine '{name}' cannot be called at compile time before it is declared")))
            }
        }
    }

    fn read_accessor(&mut self, code: ObjectId, name: Symbol, args: Args) -> Result<()> {
        if args.count != 1 {
            return Err(self.wrong_arity(code, args.count, 1, 1));
        }
        let (owner, rw) = (self.code(code).package.unwrap_or(ty::MU), self.code(code).rw);
        let invocant = self.fetch(self.raw_arg(args, 0))?;
        let container = self.attribute(invocant, owner, name)?;
        let result = if rw { container } else { self.fetch(container)? };
        self.answer(args, result)
    }

    #[inline]
    pub fn attribute(&mut self, invocant: Value, owner: TypeId, name: Symbol) -> Result<Value> {
        let (object, slot) = self.model.attribute_slot(self, invocant, owner, name)?;
        Ok(self.heap[object].slots[slot])
    }

    fn invoke_builtin(
        &mut self,
        code: ObjectId,
        builtin: &'static Builtin,
        args: Args,
        link: Link,
    ) -> Result<()> {
        let lacks_instance =
            !builtin.on_type && self.code(code).package.is_some() && !self.arg(args, 0).is_concrete();
        if !builtin.takes(args.count) || lacks_instance {
            return self.builtin_does_not_apply(code, builtin, args, link);
        }
        if let (Some(known), true) = (builtin.named, args.names != NamesId::NONE) {
            self.check_builtin_names(builtin.name, known, args)?;
        }
        let mut index = if builtin.raw && !builtin.eager { args.count } else { 0 };
        while index < args.count {
            let position = (args.base + index) as usize;
            match *self.heap.held(&self.stack[position]) {
                Value::Proxy(_) if !builtin.raw => self.stack[position] = self.fetch(self.stack[position])?,
                Value::Object(object) => match &self.heap[object].payload {
                    Payload::None
                        if index == 0
                            && builtin.defers_to_method
                            && self.code(code).package.is_none()
                            && self.heap[object].class != ty::FAILURE =>
                    {
                        let name = self.intern(builtin.name);
                        return self.invoke_method(name, args);
                    }
                    Payload::None
                        if builtin.stringifies
                            && self.is_own_object(object.into())
                            && !self.has_junction(args) =>
                    {
                        return self.push_frame(code, UnitId::EAGER_CALL, None, args, link);
                    }
                    Payload::Junction { .. } if !builtin.raw => {
                        return self.autothread(code, args, link, Value::Int(index.into()));
                    }
                    Payload::List(list) if builtin.eager && list.is_unfinished() => {
                        return self.push_frame(code, UnitId::EAGER_CALL, None, args, link);
                    }
                    _ => {}
                },
                _ => {}
            }
            index += 1;
        }
        self.run_builtin(builtin, args)
    }

    /// Whether it is an instance of a class that the program declared, and has nothing but attributes.
    pub fn is_own_object(&self, value: Value) -> bool {
        let is_plain = |object: ObjectId| {
            let class = &self.types[self.heap[object].class];
            matches!(self.heap[object].payload, Payload::None)
                && !class.is_builtin()
                && class.kind() == trace::TypeKind::Class
        };
        self.decont(value).as_object().is_some_and(is_plain)
    }

    fn has_junction(&self, args: Args) -> bool {
        (0..args.count).any(|index| matches!(self.payload(self.arg(args, index)), Payload::Junction { .. }))
    }

    #[inline(always)]
    pub(super) fn run_builtin(&mut self, builtin: &Builtin, args: Args) -> Result<()> {
        let result = match builtin.run {
            Run::Value(run) => run(self, args),
            Run::Control(run) => return run(self, args),
            Run::Meta(run) => {
                let call = super::MetaCall::new(self, args);
                if builtin.is_shallow { Ok(()) } else { self.meta().complete(call.target) }
                    .and_then(|()| run(self, call))
                    .inspect(|&answer| {
                        if self.inquiry.open {
                            self.note_metamethod(builtin.name, call, answer)
                        }
                    })
            }
        };
        self.stack.truncate(args.base as usize);
        self.push(result?);
        Ok(())
    }

    #[cold]
    fn builtin_does_not_apply(
        &mut self,
        code: ObjectId,
        builtin: &Builtin,
        args: Args,
        link: Link,
    ) -> Result<()> {
        if self.defer_to_builtin(args, link)? {
            return Ok(());
        }
        let name = builtin.name;
        if !builtin.takes(args.count) {
            let count = args.count - u32::from(self.code(code).package.is_some() && args.count > 0);
            return Err(self.not_supported(&format!("calling '{name}' with {count} argument(s)")));
        }
        Err(self.not_supported(&format!(
            "calling '{name}' on the type object {}",
            self.type_name(self.arg(args, 0))
        )))
    }

    fn check_builtin_names(&self, builtin: &str, known: &[&str], args: Args) -> Result<()> {
        match self
            .names(args.names)
            .iter()
            .map(|&name| &*self.symbols[name])
            .find(|name| !known.contains(name))
        {
            Some(name) => Err(self.not_supported(&format!("the named argument :{name} of '{builtin}'"))),
            None => Ok(()),
        }
    }

    /// Makes the call once for each value of the junction at `place`, which is a position or a name.
    pub(super) fn autothread(&mut self, code: ObjectId, args: Args, link: Link, place: Value) -> Result<()> {
        let callee = link.dispatcher.unwrap_or(code);
        let args = self.insert_arg(args, 0, place);
        let args = self.insert_arg(args, 0, callee.into());
        self.invoke_setting("__autothread", args)
    }

    /// The first of `names` that a junction was passed for.
    pub(super) fn junction_name(&mut self, args: Args, names: &[Symbol]) -> Option<Value> {
        let is_junction = |value| matches!(self.payload(self.decont(value)), Payload::Junction { .. });
        let name = names.iter().find(|&&name| self.raw_named(args, name).is_some_and(is_junction))?;
        Some(self.symbol_str(*name))
    }

    /// Starts a method call on `args`, whose first is the invocant.
    #[inline]
    pub fn invoke_method(&mut self, name: Symbol, args: Args) -> Result<()> {
        if args.count > 0
            && let Some(invocant) = self.heap.plain(&self.stack[args.base as usize])
            && let Some(method) = self.objects.known_method(&self.types, self.heap.class_of(invocant), name)
        {
            return self.invoke_code(method, args, Link { method: Some((name, method)), ..Link::default() });
        }
        self.seek_method(name, args)
    }

    #[inline(never)]
    fn seek_method(&mut self, name: Symbol, args: Args) -> Result<()> {
        let invocant = self.fetch(self.raw_arg(args, 0))?;
        match self.model.find_method(self, invocant, name)? {
            Some(found) => {
                // The language's own methods work on what a `Proxy` holds.
                if matches!(self.raw_arg(args, 0), Value::Proxy(_))
                    && matches!(found, Found::Method(it) if self.code(it).builtin)
                {
                    self.stack[args.base as usize] = invocant;
                }
                self.invoke_found(found, name, args)
            }
            None => Err(self.model.method_not_found(self, invocant, name)),
        }
    }

    pub fn invoke_found(&mut self, found: Found, name: Symbol, args: Args) -> Result<()> {
        match found {
            Found::Method(method) => {
                self.invoke_code(method, args, Link { method: Some((name, method)), ..Link::default() })
            }
            Found::Redirect(invocant) => {
                self.stack[args.base as usize] = invocant;
                self.nested(|vm| vm.invoke_method(name, args))
            }
            Found::Fallback(code) => {
                let name = self.symbol_str(name);
                let args = self.insert_arg(args, 1, name);
                self.invoke(code, args, Link::default())
            }
            Found::Computed(code) => self.invoke(code, args, Link::default()),
        }
    }
}
