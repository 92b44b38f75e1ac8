//! What instances are made of: making them, and finding their attributes' slots.

use super::Representation;
use crate::heap::{Hash, List, ObjectId, Payload, Value};
use crate::symbol::Symbol;
use crate::vm::{Initial, Result, Unwind, Vm};
use alloc::{boxed::Box, format, vec::Vec};
use session::Diagnostic;
use session::DiagnosticKind;
use trace::{DecisionKind, TypeId};

/// One place in an instance.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub owner: TypeId,
    pub name: Symbol,
    pub attribute: ObjectId,
    pub initial: Initial,
}

impl Vm<'_> {
    /// Fixes what the class's instances are made of.
    pub(super) fn compose_representation(&mut self, target: TypeId) -> Result<()> {
        let mut layout = Vec::new();
        let mro = self.mro(target)?;
        for &owner in mro[1..].iter().rev() {
            let slots = &self.types[owner].layout;
            let own = slots.iter().rev().take_while(|slot| slot.owner == owner).count();
            layout.extend(&slots[slots.len() - own..]);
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
            Representation::Opaque if self.types[class].composed => {
                let object = self.heap.allocate_bare(class);
                self.fill_slots(object)?;
                return Ok(object.into());
            }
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
        let (class, first) = (self.heap.object(object).class, self.heap.object(object).slots.len());
        let (layout, mut index) = (self.types[class].layout.clone(), first);
        while index < layout.len() {
            let container = match layout[index].initial {
                Initial::Scalar(descriptor) => {
                    self.heap.new_scalar(descriptor, &self.program.descriptors.row(descriptor).default).into()
                }
                initial => self.new_container(initial)?,
            };
            self.heap[object].slots.push(container);
            index += 1;
        }
        self.heap.grew((index - first) * size_of::<Value>());
        Ok(())
    }

    #[cold]
    fn not_instantiable(&mut self, class: TypeId) -> Unwind {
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
        let unwind = self.die_reported(Diagnostic::new(DiagnosticKind::Error, message).with_hint(hint));
        let composed = self.types[class].composed;
        self.refusing(unwind, |_| DecisionKind::Refused { refused: class, target: None, composed })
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
        self.fill_slots(object)?;
        self.types.remember_slot(class, owner, name, slot as u32);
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
