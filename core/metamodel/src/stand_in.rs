//! The least that a [`Runtime`] can be, for trying the metamodel without a program.
//!
//! A method is only its name. A role's body binds its parameters to the arguments, and fits any that are as many.

use crate::{
    Attribute, Capture, Choice, Identity, MetaError, NewProto, Routine, Runtime, Symbol, Symbols, Types, ty,
};
use alloc::{format, string::ToString, vec::Vec};
use session::Recorder;
use session::arena::ObjectId;
use trace::{EventKind, Rejection, RejectionReason, Shown, TypeId};

pub type Error = MetaError<Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Type(TypeId),
    Object(ObjectId),
    Bool(bool),
}

#[derive(Clone)]
enum Object {
    Method(Routine),
    Attribute(Attribute),
    Body(&'static [&'static str]),
    Environment(Vec<(&'static str, Value)>),
}

/// The few built-in classes that it knows.
const PARENTS: [(TypeId, TypeId); 4] =
    [(ty::ANY, ty::MU), (ty::COOL, ty::ANY), (ty::INT, ty::COOL), (ty::STR, ty::COOL)];

pub struct StandIn {
    types: Types<Value>,
    symbols: Symbols,
    recorder: Recorder,
    objects: Vec<Object>,
}

impl Default for StandIn {
    fn default() -> Self {
        let (mut types, symbols, objects): (Types<Value>, _, _) = Default::default();
        types.set_ancestors(ty::MU, &[]);
        for (class, parent) in PARENTS {
            types.set_ancestors(class, &[parent]);
        }
        Self { types, symbols, recorder: Recorder::new(true, &Default::default(), None), objects }
    }
}

impl StandIn {
    pub fn role_body(&mut self, parameters: &'static [&'static str]) -> Value {
        self.add(Object::Body(parameters)).into()
    }

    pub fn method(&mut self, name: &str) -> (Symbol, ObjectId) {
        self.method_like(name, Routine::default())
    }

    pub fn method_like(&mut self, name: &str, routine: Routine) -> (Symbol, ObjectId) {
        (self.symbols.intern(name), self.add(Object::Method(routine)))
    }

    pub fn new_attribute(&mut self, name: &str, origin: TypeId) -> ObjectId {
        let (name, (of, original, has_accessor, is_shared, span)) =
            (self.symbols.intern(name), Default::default());
        self.add(Object::Attribute(Attribute { name, of, origin, original, has_accessor, is_shared, span }))
    }

    pub fn events(&self) -> impl Iterator<Item = &EventKind> {
        self.recorder.events.iter().map(|event| &event.kind)
    }

    fn add(&mut self, object: Object) -> ObjectId {
        self.objects.push(object);
        ObjectId::at(self.objects.len() - 1)
    }

    fn object(&self, value: Value) -> Option<&Object> {
        self.objects.get(crate::Value::as_object(value)?.index())
    }

    fn parameters_of(&self, body: Option<Value>) -> &'static [&'static str] {
        if let Some(Object::Body(parameters)) = body.and_then(|body| self.object(body)) {
            parameters
        } else {
            &[]
        }
    }
}

impl Runtime for StandIn {
    type Value = Value;
    type Error = Error;

    fn types(&self) -> &Types<Value> {
        &self.types
    }

    fn types_mut(&mut self) -> &mut Types<Value> {
        &mut self.types
    }

    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    fn recorder_mut(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    fn raise(&mut self, error: Error) -> Error {
        error
    }

    fn class_of(&self, value: Value) -> TypeId {
        match value {
            Value::Type(class) => class,
            Value::Object(_) => ty::ANY,
            Value::Bool(_) => ty::BOOL,
        }
    }

    fn identity(&self, value: Value) -> Identity {
        match value {
            Value::Type(class) => Identity::Type(class),
            Value::Object(object) => Identity::Object(object),
            Value::Bool(truth) => Identity::Plain(ty::BOOL, truth.to_string().into()),
        }
    }

    fn show(&self, value: Value) -> Shown {
        Shown { text: format!("{value:?}"), type_object: crate::Value::as_type(value) }
    }

    fn routine(&self, code: ObjectId) -> Routine {
        if let Object::Method(routine) = self.objects[code.index()] { routine } else { Routine::default() }
    }

    fn attribute(&self, attribute: ObjectId) -> Attribute {
        let Object::Attribute(attribute) = self.objects[attribute.index()] else {
            unreachable!("not an attribute")
        };
        attribute
    }

    fn same_dispatch(&self, first: ObjectId, second: ObjectId) -> bool {
        first == second
    }

    fn look_up(&self, environment: Value, name: &str) -> Option<Value> {
        let Object::Environment(bindings) = self.object(environment)? else { return None };
        bindings.iter().find(|binding| binding.0 == name).map(|binding| binding.1)
    }

    fn choose(&mut self, group: TypeId, _: TypeId, arguments: &Capture<Value>) -> Result<Choice, Error> {
        let mut choice = Choice { chosen: None, rejected: Vec::new() };
        for &candidate in self.types[group].known_candidates() {
            let reason = match arguments
                .positional
                .len()
                .cmp(&self.parameters_of(self.types.body_of(candidate)).len())
            {
                core::cmp::Ordering::Less => RejectionReason::TooFewArguments,
                core::cmp::Ordering::Greater => RejectionReason::TooManyArguments,
                core::cmp::Ordering::Equal if choice.chosen.is_some() => RejectionReason::Outranked,
                core::cmp::Ordering::Equal => {
                    choice.chosen = Some(candidate);
                    continue;
                }
            };
            choice.rejected.push(Rejection { candidate, reason, parameter: None });
        }
        Ok(choice)
    }

    fn run_body(
        &mut self,
        body: Value,
        _: TypeId,
        arguments: &Capture<Value>,
    ) -> Result<Result<Value, Value>, Error> {
        let bindings = self.parameters_of(Some(body)).iter().copied().zip(arguments.values()).collect();
        Ok(Ok(self.add(Object::Environment(bindings)).into()))
    }

    fn instantiate(&mut self, member: Value, _: Value) -> Result<Value, Error> {
        let Some(mut copy) = self.object(member).cloned() else { return Ok(member) };
        if let Object::Attribute(attribute) = &mut copy {
            attribute.original = attribute.original.or(crate::Value::as_object(member));
        }
        Ok(self.add(copy).into())
    }

    fn call_method(&mut self, _: Value, _: &str, _: &Capture<Value>) -> Result<Value, Error> {
        Ok(ty::NIL.into())
    }

    fn test(&mut self, value: Value, pattern: Option<Value>) -> Result<bool, Error> {
        Ok(value == pattern.unwrap_or(Value::Bool(true)))
    }

    fn string(&mut self, _: Symbol) -> Value {
        ty::STR.into()
    }

    fn new_proto(&mut self, _: NewProto) -> ObjectId {
        self.add(Object::Method(Routine { is_proto: true, ..Routine::default() }))
    }

    fn add_candidate(&mut self, _: ObjectId, _: ObjectId) {}

    fn perform(&mut self, task: crate::Task<'_, Error>) -> Result<(), Error> {
        if let crate::Task::Complete(class) = task {
            self.types[class].mark_composed();
        }
        Ok(())
    }
}

impl crate::Value for Value {
    fn as_type(self) -> Option<TypeId> {
        if let Self::Type(class) = self { Some(class) } else { None }
    }

    fn as_object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    fn is_concrete(self) -> bool {
        self.as_type().is_none()
    }
}

impl From<TypeId> for Value {
    fn from(class: TypeId) -> Self {
        Self::Type(class)
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}
