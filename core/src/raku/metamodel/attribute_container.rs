//! A type's attributes, and where instances keep them. Models Rakudo's `AttributeContainer`.

use super::{Representation, ty};
use crate::Span;
use crate::raku::heap::{Hash, List, ObjectId, Payload, Value};
use crate::raku::symbol::Symbol;
use crate::raku::vm::{Body, Code, ContainerSpec, Initial, Result, Vm};
use crate::trace::{EventKind, MemberKind, TypeId};
use alloc::{boxed::Box, format, vec::Vec};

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
    pub span: Option<Span>,
}

/// One place in an instance.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub owner: TypeId,
    pub name: Symbol,
    pub attribute: ObjectId,
    pub initial: Initial,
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

    /// The name of an attribute's accessor and of its named argument.
    pub fn short_name(&mut self, attribute: ObjectId) -> Symbol {
        let name = self.symbols[self.attribute_data(attribute).spec.name].clone();
        self.intern(name.get(2..).unwrap_or(&name))
    }

    pub fn own_attribute(&self, target: TypeId, name: Symbol) -> Option<ObjectId> {
        self.types[target]
            .attributes
            .iter()
            .copied()
            .find(|&attribute| self.attribute_data(attribute).spec.name == name)
    }

    pub fn add_attribute(&mut self, target: TypeId, attribute: ObjectId) -> Result<()> {
        if self.ask_how(target, "add_attribute", &[attribute.into()])?.is_none() {
            self.default_add_attribute(target, attribute)?;
        }
        Ok(())
    }

    pub fn default_add_attribute(&mut self, target: TypeId, attribute: ObjectId) -> Result<()> {
        let Attribute { spec, span, .. } = *self.attribute_data(attribute);
        if self.own_attribute(target, spec.name).is_some() {
            let (package, name) = (self.types[target].name.clone(), self.symbols[spec.name].clone());
            return Err(self.die(format!("Package '{package}' already has an attribute named '{name}'")));
        }
        if self.types[target].rw {
            self.update_attribute(attribute, |it| it.rw = it.rw.or(Some(true)));
        }
        self.spend(self.types[target].attributes.len() / 16)?;
        self.types[target].attributes.push(attribute);
        if self.types.applying != Some(target) {
            self.emit(span, |vm| EventKind::MemberAdded { target, member: vm.attribute_member(attribute) });
        }
        Ok(())
    }

    /// A class does this before and after its roles are applied, so an attribute's own `compose` may run twice.
    pub(super) fn compose_attributes(&mut self, target: TypeId) -> Result<()> {
        for attribute in self.types[target].attributes.clone() {
            if self.heap[attribute].class == ty::ATTRIBUTE {
                self.default_compose_attribute(attribute, target)?;
            } else {
                self.call_method(attribute.into(), "compose", &[target.into()])?;
            }
        }
        Ok(())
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
        let existing = self.own_method(target, name)?.filter(|_| has_accessor);
        if existing.is_some_and(
            |method| matches!(self.code(method).body, Body::Accessor(other) if other != spec.name),
        ) {
            let name = self.symbols[name].clone();
            return Err(self
                .die(format!("Two or more attributes declared that both want an accessor method '{name}'")));
        }
        if has_accessor
            && existing.is_none()
            && self.types[target].multi_methods.iter().all(|&(multi, _)| multi != name)
        {
            let (package, rw, builtin) = (Some(target), rw == Some(true), self.types[target].builtin);
            let accessor = self.new_code(
                ty::METHOD,
                Code { package, rw, span, builtin, ..Code::new(name, Body::Accessor(spec.name)) },
            );
            self.add_method(target, MemberKind::Method, name, accessor)?;
        }
        if let Some(handles) = handles {
            self.call_setting("__apply-handles", &[attribute.into(), target.into(), handles])?;
        }
        Ok(())
    }

    /// Fixes what the class's instances are made of.
    pub(super) fn compose_representation(&mut self, target: TypeId) -> Result<()> {
        let mut layout = Vec::new();
        let mro = self.mro(target)?;
        for &owner in mro[1..].iter().rev() {
            layout.extend(self.types[owner].layout.iter().filter(|slot| slot.owner == owner));
        }
        for attribute in self.types[target].attributes.clone() {
            let spec = self.attribute_data(attribute).spec;
            layout.push(Slot {
                owner: target,
                name: spec.name,
                attribute,
                initial: self.attribute_initial(attribute)?,
            });
        }
        self.types.entries += 2 * layout.len();
        self.types[target].layout = layout.into();
        if self.types[target].representation == Representation::Opaque {
            let mut inherited = mro.iter().map(|&class| self.types[class].representation);
            self.types[target].representation =
                inherited.find(|&it| it != Representation::Opaque).unwrap_or_default();
        }
        Ok(())
    }

    /// An instance whose attributes have not been given values, as `CREATE` makes it.
    pub fn create(&mut self, class: TypeId) -> Result<Value> {
        let payload = match self.types[class].representation {
            Representation::Opaque if self.types[class].composed => Payload::None,
            Representation::Int => Payload::Boxed(Value::Int(0)),
            Representation::Num => Payload::Boxed(Value::Num(0.0)),
            Representation::Str => Payload::Boxed(self.new_str("")),
            Representation::List(descriptor) => Payload::List(List { descriptor, ..List::default() }),
            Representation::Hash(descriptor, key_type) => {
                Payload::Hash(Box::new(Hash { descriptor, key_type, ..Hash::default() }))
            }
            Representation::Opaque | Representation::Uninstantiable => {
                return Err(self.not_instantiable(class));
            }
        };
        self.create_with(class, payload).map(Value::Object)
    }

    pub fn create_with(&mut self, class: TypeId, payload: Payload) -> Result<ObjectId> {
        if self.types[class].representation == Representation::Uninstantiable {
            return Err(self.not_instantiable(class));
        }
        let object = self.heap.allocate(class, payload);
        self.fill_slots(object)?;
        Ok(object)
    }

    /// Gives an object the containers that its class has and it lacks.
    #[inline]
    pub(super) fn fill_slots(&mut self, object: ObjectId) -> Result<()> {
        let class = self.heap[object].class;
        for index in self.heap[object].slots.len()..self.types[class].layout.len() {
            let container = self.new_container(self.types[class].layout[index].initial)?;
            self.heap[object].slots.push(container);
            self.heap.grew(size_of::<Value>());
        }
        Ok(())
    }

    #[cold]
    fn not_instantiable(&mut self, class: TypeId) -> crate::raku::vm::Unwind {
        let name = self.types[class].name.clone();
        let hint = match self.types[class].shape.wrappee() {
            Some(_) => format!(
                "{name} is nominalizable, not nominal: it only wraps {}",
                self.types[self.nominal_class(class)].name
            ),
            None if self.types[class].shape.is_class_like() && !self.types[class].composed => {
                format!("{name} has not been composed yet")
            }
            None => format!("only a class has instances, and {name} is not one"),
        };
        let message = format!("You cannot create an instance of this type ({name})");
        self.die_reported(crate::Diagnostic::new(crate::DiagnosticKind::Error, message).with_hint(hint))
    }

    pub(super) fn find_slot(
        &mut self,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<(ObjectId, usize)> {
        let invocant = self.fetch(invocant)?;
        let (class, text) = (self.class_of(invocant), self.symbols[name].clone());
        let class_name = self.types[class].name.clone();
        if !invocant.is_concrete() {
            return Err(self.die(format!(
                "Cannot look up attributes in a {class_name} type object. Did you forget a '.new'?"
            )));
        }
        let slot = self.types[class].layout.iter().position(|slot| slot.owner == owner && slot.name == name);
        let (Some(object), Some(slot)) = (invocant.as_object(), slot) else {
            let owner = self.types[owner].name.clone();
            return Err(self.die(format!("P6opaque: no such attribute '{text}' on type {owner} in a {class_name} when trying to get a value")));
        };
        // The cache needs no count of changes, because a layout is fixed once and for all.
        self.fill_slots(object)?;
        self.types.slots.set([class.0, name.0, owner.0, u32::MAX], slot as u32);
        Ok((object, slot))
    }

    pub fn bind_attribute(
        &mut self,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
        value: Value,
    ) -> Result<()> {
        let (object, slot) = self.model.attribute_slot(self, invocant, owner, name)?;
        self.heap[object].slots[slot] = value;
        Ok(())
    }

    /// Sets each attribute with this short name, unchecked. For objects that the engine makes.
    pub fn initialize_attribute(&mut self, object: Value, short_name: &str, value: Value) {
        let Value::Object(object) = object else { return };
        for (index, slot) in self.types[self.heap[object].class].layout.clone().iter().enumerate() {
            if self.symbols[slot.name].get(2..) == Some(short_name) {
                self.heap[object].slots[index] = match slot.initial {
                    Initial::Scalar(descriptor) => self.new_scalar(descriptor, value),
                    _ => value,
                };
            }
        }
    }

    /// The attributes of an instance of `class`, in the order of its slots.
    pub fn slot_attributes(&self, class: TypeId) -> Vec<ObjectId> {
        self.types[class].layout.iter().map(|slot| slot.attribute).collect()
    }
}
