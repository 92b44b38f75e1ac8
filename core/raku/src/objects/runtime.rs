//! How the VM answers what the metamodel asks of it.

use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::number::Number;
use crate::vm::{Body, Result, Unwind, Vm};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use metamodel::{
    Archetypes, Choice, Identity, MetaError, NewProto, Routine, Runtime, Symbol, Symbols, Task, Types, ty,
};
use session::{Recorder, Span};
use trace::{Binding, Shown, TypeId};

impl metamodel::Value for Value {
    #[inline(always)]
    fn as_type(self) -> Option<TypeId> {
        Value::as_type(self)
    }

    #[inline(always)]
    fn as_object(self) -> Option<ObjectId> {
        Value::as_object(self)
    }

    #[inline(always)]
    fn is_concrete(self) -> bool {
        Value::is_concrete(self)
    }
}

impl Runtime for Vm<'_> {
    type Value = Value;
    type Error = Unwind;

    #[inline(always)]
    fn types(&self) -> &Types<Value> {
        &self.types
    }

    #[inline(always)]
    fn types_mut(&mut self) -> &mut Types<Value> {
        &mut self.types
    }

    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn recorder(&self) -> &Recorder {
        &self.session.trace
    }

    fn recorder_mut(&mut self) -> &mut Recorder {
        &mut self.session.trace
    }

    fn raise(&mut self, error: MetaError<Value>) -> Unwind {
        self.exception_for(error)
    }

    #[inline(always)]
    fn class_of(&self, value: Value) -> TypeId {
        Vm::class_of(self, value)
    }

    fn identity(&self, value: Value) -> Identity {
        let class = Vm::class_of(self, value);
        match (value, self.payload(value), self.as_number(value)) {
            (_, Payload::Str(text), _) => Identity::Plain(ty::STR, alloc::rc::Rc::clone(text)),
            (Value::Object(object) | Value::Proxy(object), payload, _)
                if !matches!(payload, Payload::Number(_)) =>
            {
                Identity::Object(object)
            }
            (_, _, Some(Number::Rat(ratio))) => {
                Identity::Plain(class, format!("{}/{}", ratio.numerator, ratio.denominator).into())
            }
            (_, _, Some(number)) => Identity::Plain(class, number.to_string().into()),
            _ => Identity::Type(class),
        }
    }

    fn show(&self, value: Value) -> Shown {
        self.shown(value)
    }

    #[inline]
    fn routine(&self, id: ObjectId) -> Routine {
        let code = self.code(id);
        Routine {
            is_stub: code.stub,
            is_submethod: self.is_submethod(id),
            is_accessor: matches!(code.body, Body::Accessor(_)),
            is_proto: code.dispatcher.is_some(),
            is_builtin: code.builtin,
            package: code.package,
            span: code.span,
        }
    }

    #[inline]
    fn attribute(&self, attribute: ObjectId) -> metamodel::Attribute {
        let &super::Attribute { spec, origin, original, has_accessor, shared, span, .. } =
            self.attribute_data(attribute);
        metamodel::Attribute {
            name: spec.name,
            of: spec.of,
            origin,
            original,
            has_accessor,
            is_shared: shared,
            span,
        }
    }

    fn same_dispatch(&self, first: ObjectId, second: ObjectId) -> bool {
        // A method of the library stands for all of its candidates, and gives way to any of the program's.
        !self.code(first).builtin && !self.code(second).builtin && Vm::same_dispatch(self, first, second)
    }

    fn look_up(&self, environment: Value, name: &str) -> Option<Value> {
        self.lookup_in(environment, self.symbols.find(name)?)
    }

    fn choose(&mut self, group: TypeId, consumer: TypeId, arguments: &Capture) -> Result<Choice> {
        self.choose_role_body(group, consumer, arguments)
    }

    fn run_body(
        &mut self,
        body: Value,
        consumer: TypeId,
        arguments: &Capture,
    ) -> Result<core::result::Result<Value, Value>> {
        Self::attempt(self.run_role_body(body, consumer, arguments))
    }

    fn instantiate(&mut self, member: Value, environment: Value) -> Result<Value> {
        match (self.as_code(member), member, self.payload(member)) {
            (Some(code), ..) => self.instantiate_code(code, environment).map(Value::Object),
            (_, Value::Object(attribute), Payload::Attribute(_)) => {
                self.instantiate_attribute(attribute, environment).map(Value::Object)
            }
            _ => Ok(member),
        }
    }

    fn call_method(&mut self, invocant: Value, name: &str, arguments: &Capture) -> Result<Value> {
        let args = self.push_capture(&[invocant], arguments);
        let answer = self.call_method_with(name, args)?;
        Vm::fetch(self, answer)
    }

    fn test(&mut self, value: Value, pattern: Option<Value>) -> Result<bool> {
        match pattern {
            Some(pattern) => self.smartmatch(value, pattern),
            None => self.truth(value),
        }
    }

    fn string(&mut self, name: Symbol) -> Value {
        self.symbol_str(name)
    }

    fn new_proto(&mut self, proto: NewProto) -> ObjectId {
        match proto {
            NewProto::Derived(inherited) => self.derive_dispatcher(inherited),
            NewProto::Fresh { class, name, candidate, fallback } => {
                self.new_method_proto(class, name, candidate, fallback)
            }
        }
    }

    fn add_candidate(&mut self, proto: ObjectId, candidate: ObjectId) {
        self.add_method_candidate(proto, candidate);
    }

    #[inline]
    fn spend(&mut self, units: usize, bytes: usize) -> Result<()> {
        if bytes > 0 {
            self.check_room(bytes)?;
        }
        Vm::spend(self, units)
    }

    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Vm::nested(self, step)
    }

    fn current_span(&self) -> Option<Span> {
        Vm::current_span(self)
    }

    fn parameters(&self, code: ObjectId) -> String {
        if self.code(code).builtin {
            String::new()
        } else {
            self.written_parameters(code, |parameter| self.parameter_text(parameter))
        }
    }

    fn bindings(&self, environment: Value) -> Vec<Binding> {
        let entries = self.entries_of(environment).into_iter();
        entries
            .map(|(name, value)| Binding { name: Some(name.to_string()), value: self.shown(value) })
            .collect()
    }

    #[inline]
    fn fetch(&mut self, value: Value) -> Result<Value> {
        Vm::fetch(self, value)
    }

    fn coerce(&mut self, coercion: TypeId, value: Value) -> Result<Value> {
        Vm::coerce(self, coercion, value)
    }

    fn archetypes(&self, answer: Value) -> Option<Archetypes> {
        if let Payload::Archetypes(archetypes) = *self.payload(answer) { Some(archetypes) } else { None }
    }

    fn perform(&mut self, task: Task<'_, Unwind>) -> Result<()> {
        match task {
            Task::LoadMethod(class, name) => self.load_builtin_method(class, name),
            Task::LoadAllMethods(class) => {
                for name in self.builtin_method_names(class).map(String::from).collect::<Vec<_>>() {
                    let name = self.intern(&name);
                    self.meta().own_method(class, name)?;
                }
            }
            Task::Complete(shell) => self.complete_builtin(shell)?,
            Task::MakeWritable(attribute) => {
                self.update_attribute(attribute, |it| it.rw = it.rw.or(Some(true)))
            }
            Task::ComposeAttribute(attribute, class) => self.compose_attribute(attribute, class)?,
            Task::CreateBuildPlan(class) => self.create_build_plan(class)?,
            Task::ComposeRepresentation(class) => self.compose_representation(class)?,
            // That needs a HOW object, which a built-in type gets only when a program asks for it.
            Task::ComposeMetaMethods(class) if self.types[class].is_builtin() => {}
            Task::ComposeMetaMethods(class) => self.compose_meta_methods(class)?,
            Task::CopyHow { to, from } => self.give_how(to, self.class_of_how(from))?,
            Task::ComposalizeEnum(source) => {
                let role = self.call_setting("__composalize", &[source.into()])?;
                self.types.set_enum_role(source, Vm::class_of(self, role));
            }
            Task::Blame(target, signal) => self.blame(target, signal),
        }
        Ok(())
    }

    fn default_parent(&mut self, class: TypeId) -> Result<TypeId> {
        let is_grammar = self.types.inherits(self.class_of_how(class), metamodel::ty::GRAMMAR_HOW);
        if is_grammar { self.setting_type("Grammar") } else { Ok(metamodel::ty::ANY) }
    }
}
