//! Roles composed at run time, into a cached subclass. Models Rakudo's `Metamodel::Mixins`.

use super::{Derivation, Shape};
use crate::heap::{Payload, Value};
use crate::vm::{Result, Vm};
use alloc::{format, vec::Vec};
use trace::{EventKind, TypeId};

impl Vm<'_> {
    /// Changes an object's class to the mixin of `roles`, or gives that class for a type object.
    /// A plain number or string has no class of its own to change, so a boxed copy is given instead.
    /// The new attributes have not been built.
    pub fn mix_in(&mut self, value: Value, roles: &[TypeId]) -> Result<Value> {
        let value = self.fetch(value)?;
        let mixin = self.mixin_type(self.class_of(value), roles)?;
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

    pub fn mixin_type(&mut self, base: TypeId, roles: &[TypeId]) -> Result<TypeId> {
        let base = if self.types[base].shape.is_punnable() { self.pun(base)? } else { base };
        let key = Derivation::Mixin(base, roles.to_vec());
        if let Some(&mixin) = self.types.interned.get(&key) {
            return Ok(mixin);
        }
        let names: Vec<&str> = roles.iter().map(|&role| &*self.types[role].name).collect();
        let name = format!("{}+{{{}}}", self.types[base].name, names.join(","));
        let mixin = self.new_type(Some(&name), Shape::Mixin)?;
        if self.types[base].how.is_some() && !matches!(self.types[base].shape, Shape::Enum { .. }) {
            self.give_how(mixin, self.class_of_how(base))?;
        }
        for &role in roles {
            if self.types[role].revision > self.types[mixin].revision {
                self.types[mixin].revision = self.types[role].revision;
            }
        }

        self.emit(None, |_| EventKind::MixinCreated { base, mixin, roles: roles.to_vec() });
        self.within_last_event(|vm| {
            vm.add_parent(mixin, base, false)?;
            roles.iter().try_for_each(|&role| vm.add_role(mixin, role))?;
            vm.nested(|vm| vm.compose(mixin))
        })?;
        self.types.interned.insert(key, mixin);
        Ok(mixin)
    }
}
