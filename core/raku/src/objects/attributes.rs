//! Attribute objects, and the accessors that they make.

use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Body, Code, ContainerSpec, Result, Vm};
use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::Span;
use trace::{MemberKind, TypeId};

#[derive(Clone, Copy)]
pub(crate) struct Attribute {
    /// Its name always has the twigil `!`.
    pub spec: ContainerSpec,
    /// The class that has it. In a role that is the generic `$?CLASS`.
    pub package: TypeId,
    /// The class or candidate that declares it.
    pub origin: TypeId,
    /// The attribute of a role that this one was instantiated from.
    pub original: Option<ObjectId>,
    pub has_accessor: bool,
    /// Unless set, the class's `is rw` decides.
    pub rw: Option<bool>,
    /// Whether `new` sets it from a named argument, and whether by binding.
    pub built: bool,
    pub bound: bool,
    /// True, or the reason why it is required.
    pub required: Option<Value>,
    /// Its default, or code that is given the object and works that out.
    pub build: Option<Value>,
    /// What `handles` was given, as a list.
    pub handles: Option<Value>,
    /// What `.container` gives, once asked.
    pub container: Option<Value>,
    pub composed: bool,
    /// It is in class storage, which only a model with prototypes has.
    pub shared: bool,
    pub presence: Presence,
    pub span: Option<Span>,
}

/// How a built-in type's attribute may differ from Rakudo's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    Ordinary,
    /// Only the engine has it, so introspection leaves it out.
    Unlisted,
    /// Only Rakudo has it, so instances have no slot for it.
    Described,
}

static NOT_AN_ATTRIBUTE: Attribute = Attribute::new(ContainerSpec::new(Symbol::EMPTY, '$', None), ty::MU);

impl Attribute {
    pub const fn new(spec: ContainerSpec, package: TypeId) -> Self {
        Self {
            spec,
            package,
            origin: package,
            original: None,
            has_accessor: false,
            rw: None,
            built: false,
            bound: false,
            required: None,
            build: None,
            handles: None,
            container: None,
            composed: false,
            shared: false,
            presence: Presence::Ordinary,
            span: None,
        }
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend(
            [self.original.map(Value::Object), self.required, self.build, self.handles, self.container]
                .into_iter()
                .flatten(),
        );
    }
}

impl Vm<'_> {
    pub fn new_attribute(&mut self, class: TypeId, attribute: Attribute) -> Result<ObjectId> {
        self.create_with(class, Payload::Attribute(Box::new(attribute)))
    }

    /// Any other object reads as an attribute with no name.
    pub fn attribute_data(&self, object: ObjectId) -> &Attribute {
        if let Payload::Attribute(attribute) = &self.heap[object].payload {
            attribute
        } else {
            &NOT_AN_ATTRIBUTE
        }
    }

    pub fn update_attribute(&mut self, object: ObjectId, change: impl FnOnce(&mut Attribute)) {
        if let Payload::Attribute(attribute) = &mut self.heap[object].payload {
            change(attribute);
        }
    }

    /// The attributes of a class itself that its instances have slots for.
    pub fn stored_attributes(&self, class: TypeId) -> Vec<ObjectId> {
        let attributes = self.types[class].attributes().iter().copied();
        attributes.filter(|&it| self.attribute_data(it).presence != Presence::Described).collect()
    }

    /// The name of an attribute's accessor and of its named argument.
    pub fn short_name(&mut self, attribute: ObjectId) -> Symbol {
        let name = self.symbols[self.attribute_data(attribute).spec.name].clone();
        self.intern(name.get(2..).unwrap_or(&name))
    }

    pub(super) fn compose_attribute(&mut self, attribute: ObjectId, target: TypeId) -> Result<()> {
        match self.heap[attribute].class {
            ty::ATTRIBUTE => self.default_compose_attribute(attribute, target),
            _ => self.call_method(attribute.into(), "compose", &[target.into()]).map(drop),
        }
    }

    /// Adds the attribute's accessor, unless the class has a method of that name, and what it `handles`.
    pub fn default_compose_attribute(&mut self, attribute: ObjectId, target: TypeId) -> Result<()> {
        let Attribute { spec, has_accessor, rw, handles, span, composed: false, .. } =
            *self.attribute_data(attribute)
        else {
            return Ok(());
        };
        self.update_attribute(attribute, |it| it.composed = true);
        let name = self.short_name(attribute);
        let existing = self.meta().own_method(target, name)?.filter(|_| has_accessor);
        if existing.is_some_and(
            |method| matches!(self.code(method).body, Body::Accessor(other) if other != spec.name),
        ) {
            let name = self.symbols[name].clone();
            return Err(self
                .die(format!("Two or more attributes declared that both want an accessor method '{name}'")));
        }
        if has_accessor
            && existing.is_none()
            && self.types[target].multi_methods().iter().all(|&(multi, _)| multi != name)
        {
            let (package, rw, builtin) = (Some(target), rw == Some(true), self.types[target].is_builtin());
            let accessor = self.new_code(
                ty::METHOD,
                Code { package, rw, span, builtin, ..Code::new(name, Body::Accessor(spec.name)) },
            );
            self.meta().add_method(target, MemberKind::Method, name, accessor)?;
        }
        if let Some(handles) = handles {
            self.call_setting("__apply-handles", &[attribute.into(), target.into(), handles])?;
        }
        Ok(())
    }
}
