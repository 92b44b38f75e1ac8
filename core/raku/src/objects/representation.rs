//! What instances are made of: making them, and finding their attributes' slots.

use super::Objects;
use crate::heap::{Hash, List, ObjectId, Payload, Value};
use crate::vm::{DescriptorId, Initial, Result, Unwind, Vm};
use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Collection, Symbol, ty};
use session::Diagnostic;
use trace::{DecisionKind, TypeId, TypeKind};

/// What an instance is made of, besides attributes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Representation {
    Opaque,
    Uninstantiable,
    /// It is or inherits from this class, which the engine only describes.
    Unimplemented(TypeId),
    Int,
    Num,
    Str,
    List(Option<DescriptorId>),
    Hash(Option<DescriptorId>, Option<TypeId>),
}

fn core_representation(class: TypeId) -> Option<Representation> {
    Some(match class {
        ty::INT => Representation::Int,
        ty::NUM => Representation::Num,
        ty::STR => Representation::Str,
        ty::ARRAY | ty::NATIVE_ARRAY => Representation::List(Some(DescriptorId::ANY)),
        ty::LIST | ty::SEQ => Representation::List(None),
        ty::MAP | ty::STASH => Representation::Hash(None, None),
        ty::HASH => Representation::Hash(Some(DescriptorId::ANY), None),
        _ => return None,
    })
}

impl Objects {
    /// Needs no count of changes, because a layout is fixed once and for all.
    #[inline(always)]
    pub fn known_slot(&self, class: TypeId, owner: TypeId, name: Symbol) -> Option<u32> {
        self.slots.get(slot_key(class, owner, name))
    }
}

/// A class and its parent may both have the name, so the owner has a say in the place.
#[inline(always)]
fn slot_key(class: TypeId, owner: TypeId, name: Symbol) -> (TypeId, u32, u32) {
    (class, name.0 ^ (owner.0 << 8), owner.0 + 1)
}

/// One place in an instance.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub owner: TypeId,
    pub name: Symbol,
    pub attribute: ObjectId,
    pub initial: Initial,
}

impl Vm<'_> {
    #[inline]
    pub fn representation(&self, class: TypeId) -> Representation {
        self.objects[class].representation.unwrap_or_else(|| match self.types[class].kind() {
            TypeKind::Class | TypeKind::Enum => Representation::Opaque,
            _ => Representation::Uninstantiable,
        })
    }

    /// Gives each attribute its slot. The build plan needs that, and so does the representation.
    pub(super) fn lay_out(&mut self, target: TypeId) -> Result<()> {
        let mut layout = Vec::new();
        let mro = self.meta().mro(target)?;
        for &owner in mro[1..].iter().rev() {
            let slots = &self.objects[owner].layout;
            let own = slots.iter().rev().take_while(|slot| slot.owner == owner).count();
            layout.extend(&slots[slots.len() - own..]);
        }
        for attribute in self.stored_attributes(target) {
            let spec = self.attribute_data(attribute).spec;
            layout.push(Slot {
                owner: target,
                name: spec.name,
                attribute,
                initial: self.attribute_initial(attribute)?,
            });
        }
        self.types.count_entries(2 * layout.len());
        self.objects[target].layout = layout.into();
        Ok(())
    }

    /// Fixes what the class's instances are made of.
    pub fn compose_representation(&mut self, target: TypeId) -> Result<()> {
        let mro = self.meta().mro(target)?;
        // A hidden class of the library may implement part of one that is not implemented.
        let heeded = if self.types[target].is_builtin() && self.types[target].name().starts_with("__") {
            &mro[..1]
        } else {
            &mro[..]
        };
        if let Some(&unimplemented) = heeded.iter().find(|&&class| self.objects[class].is_unimplemented) {
            self.objects[target].representation = Some(Representation::Unimplemented(unimplemented));
            return Ok(());
        }
        let mut inherited = heeded[1..].iter().map(|&class| self.representation(class));
        let representation = match self.types[target].collection() {
            Some(Collection { base, of, key }) => {
                let is_array = !self.types.inherits(base, ty::HASH);
                let element = self.intern(if is_array { "@" } else { "%" });
                let descriptor = Some(self.descriptor(element, of, None)?);
                if is_array {
                    Representation::List(descriptor)
                } else {
                    Representation::Hash(descriptor, key)
                }
            }
            None if self.objects[target].is_list => Representation::List(None),
            None if let Some(asked @ (Representation::Uninstantiable | Representation::Hash(None, None))) =
                self.objects[target].representation =>
            {
                asked
            }
            None if self.types[target].native_box().is_some() => Representation::Uninstantiable,
            None => core_representation(target)
                .or_else(|| inherited.find(|&it| it != Representation::Opaque))
                .unwrap_or(Representation::Opaque),
        };
        self.objects[target].representation = Some(representation);
        Ok(())
    }

    /// An instance whose attributes have not been given values, as `CREATE` makes it.
    pub fn create(&mut self, class: TypeId) -> Result<Value> {
        self.meta().complete(class)?;
        let payload = match self.representation(class) {
            Representation::Opaque if self.types[class].is_composed() => {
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
            Representation::Unimplemented(class) => {
                let name = self.types[class].name();
                return self.refuse_core(name, &format!("instances of {name}"));
            }
            Representation::Opaque | Representation::Uninstantiable => {
                return Err(self.not_instantiable(class));
            }
        };
        self.create_with(class, payload).map(Value::Object)
    }

    pub fn create_with(&mut self, class: TypeId, payload: Payload) -> Result<ObjectId> {
        self.meta().complete(class)?;
        if self.representation(class) == Representation::Uninstantiable {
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
        let (layout, mut index) = (self.objects[class].layout.clone(), first);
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
        let name = self.types[class].name().clone();
        let hint = match self.types[class].wrappee() {
            Some(_) => format!(
                "{name} is nominalizable, not nominal: it only wraps {}",
                self.types[self.types.nominal_class(class)].name()
            ),
            None if self.types[class].is_class_like() && !self.types[class].is_composed() => {
                format!("{name} has not been composed yet")
            }
            None => format!("only a class has instances, and {name} is not one"),
        };
        let message = format!("You cannot create an instance of this type ({name})");
        let unwind = self.die_reported(Diagnostic::error(message).with_hint(hint));
        let composed = self.types[class].is_composed();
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
        let class_name = self.types[class].name().clone();
        if !invocant.is_concrete() {
            return Err(self.die(format!(
                "Cannot look up attributes in a {class_name} type object. Did you forget a '.new'?"
            )));
        }
        self.meta().complete(class)?;
        let slot =
            self.objects[class].layout.iter().position(|slot| slot.owner == owner && slot.name == name);
        let (Some(object), Some(slot)) = (invocant.as_object(), slot) else {
            let is_described =
                self.types[owner].is_builtin() && self.meta().own_attribute(owner, name).is_some();
            let owner = self.types[owner].name().clone();
            if is_described {
                return Err(self.not_supported(&format!("the attribute {text} of the built-in type {owner}")));
            }
            return Err(self.die(format!("P6opaque: no such attribute '{text}' on type {owner} in a {class_name} when trying to get a value")));
        };
        self.fill_slots(object)?;
        self.objects.slots.set(slot_key(class, owner, name), slot as u32);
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
        for (index, slot) in self.objects[self.heap[object].class].layout.clone().iter().enumerate() {
            if self.symbols[slot.name].get(2..).map(|name| name.trim_start_matches("__")) == Some(short_name)
            {
                self.heap[object].slots[index] = match slot.initial {
                    Initial::Scalar(descriptor) => self.new_scalar(descriptor, value),
                    _ => value,
                };
            }
        }
    }

    /// The attributes of an instance of `class`, in the order of its slots.
    pub fn slot_attributes(&self, class: TypeId) -> Vec<ObjectId> {
        self.objects[class].layout.iter().map(|slot| slot.attribute).collect()
    }
}
