//! Mixing roles into an object that exists.

use crate::heap::{Payload, Value};
use crate::vm::{Result, Vm};
use trace::TypeId;

impl Vm<'_> {
    /// Changes an object's class to the mixin of `roles`, or gives that class for a type object.
    /// A plain number or string has no class of its own to change, so a boxed copy is given instead.
    /// The new attributes have not been built.
    pub fn mix_in(&mut self, value: Value, roles: &[TypeId]) -> Result<Value> {
        let value = self.fetch(value)?;
        let class = self.class_of(value);
        let mixin = self.meta().mixin_type(class, roles)?;
        let object = match value {
            Value::Type(_) => return Ok(mixin.into()),
            Value::Object(object) if !matches!(self.heap[object].payload, Payload::Number(_)) => object,
            plain => self.heap.allocate(mixin, Payload::Boxed(plain)),
        };
        self.heap[object].class = mixin;
        self.fill_slots(object)?;
        self.replace_container(object);
        if let Payload::How(_) = self.heap[object].payload {
            self.types.changed();
        }
        Ok(object.into())
    }
}
