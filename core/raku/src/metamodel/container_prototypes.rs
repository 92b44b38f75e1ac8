//! Containers that a trait has mixed a role into. Each use of the declaration gets a copy.

use super::{Shape, ty};
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{DescriptorId, Initial, Result, Vm};

impl Vm<'_> {
    /// As in Rakudo, a `Scalar` with a role mixed in stops being a container: its variable is that object.
    pub(super) fn replace_container(&mut self, object: ObjectId) {
        if let Payload::Container(Value::Scalar(scalar)) = self.heap[object].payload {
            let detached = self.heap.copy_scalar(scalar);
            self.heap[object].payload = Payload::Container(detached.into());
            (self.heap[scalar].value, self.heap[scalar].descriptor) =
                (object.into(), DescriptorId::READ_ONLY);
        }
    }

    /// The object that took this container's place, if one has.
    pub fn container_replacement(&self, container: Value) -> Option<Value> {
        let held = self.decont(container);
        let is_mixed = self.types[self.class_of(held)].shape == Shape::Mixin;
        let is_container = !container.is_container() || self.inherits(self.class_of(held), ty::SCALAR);
        (is_mixed && is_container && held.is_concrete()).then_some(held)
    }

    /// What copies `container`, if it has a role mixed in.
    pub fn initial_like(&mut self, container: Value) -> Option<Initial> {
        self.container_replacement(container).map(|prototype| Initial::Copy(self.keep(prototype)))
    }

    /// What an instance's slot for this attribute starts with.
    pub(super) fn attribute_initial(&mut self, attribute: ObjectId) -> Result<Initial> {
        let attribute = *self.attribute_data(attribute);
        match attribute.container.and_then(|container| self.initial_like(container)) {
            Some(_) if attribute.spec.of.is_some() && attribute.original.is_some() => {
                Err(self.not_supported("a role mixed into the container of a role's typed attribute"))
            }
            Some(initial) => Ok(initial),
            None => self.initial(attribute.spec),
        }
    }

    /// Scalar attributes get new containers. Arrays and hashes are shared.
    pub fn shallow_copy(&mut self, original: ObjectId) -> ObjectId {
        let (class, payload) = (self.heap[original].class, self.heap[original].payload.clone());
        let copy =
            self.heap.allocate(class, if let Payload::Thrown(_) = payload { Payload::None } else { payload });
        for mut held in self.heap[original].slots.clone() {
            if let Value::Scalar(scalar) = held {
                held = self.heap.copy_scalar(scalar).into();
            }
            self.heap[copy].slots.push(held);
        }
        copy
    }
}
