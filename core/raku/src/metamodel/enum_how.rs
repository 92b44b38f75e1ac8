//! Enumerations. Models Rakudo's `Metamodel::EnumHOW`.

use super::{Shape, ty};
use crate::heap::{Payload, Value};
use crate::vm::{Result, Vm};
use alloc::rc::Rc;
use trace::{EventKind, TypeId};

impl Vm<'_> {
    /// Gives a new enum its base type, and the roles that make it an enumeration of those.
    pub fn set_enum_base(&mut self, target: TypeId, base: TypeId) -> Result<()> {
        self.add_parent(target, base, false)?;
        let (numeric, stringy) =
            (self.is_type(base.into(), ty::NUMERIC)?, self.is_type(base.into(), ty::STRINGY)?);
        let flavour =
            if numeric { Some("NumericEnumeration") } else { stringy.then_some("StringyEnumeration") };
        for name in ["Enumeration"].into_iter().chain(flavour) {
            let role = self.setting_type(name)?;
            self.quietly(|vm| vm.add_role(target, role))?;
        }
        Ok(())
    }

    /// Makes the next member of a composed enum.
    pub fn add_enum_member(&mut self, target: TypeId, key: Rc<str>, value: Value) -> Result<Value> {
        let (payload, slots) = match value {
            Value::Object(object) if !matches!(self.heap[object].payload, Payload::Number(_)) => {
                (self.heap[object].payload.clone(), self.heap[object].slots.clone())
            }
            plain => (Payload::Boxed(plain), Default::default()),
        };
        let member = self.heap.allocate(target, payload);
        self.heap[member].slots = slots;
        self.fill_slots(member)?;

        let index = Value::count(self.types[target].enum_values.len());
        for (name, value) in [("key", self.shared_str(key.clone())), ("value", value), ("index", index)] {
            self.initialize_attribute(member.into(), name, value);
        }
        self.types[target].enum_values.push((key, member.into()));
        Ok(member.into())
    }

    /// The name of a value that is a member of an enum.
    pub fn enum_key(&self, value: Value) -> Option<Rc<str>> {
        let members = &self.types[self.class_of(value)].enum_values;
        members.iter().find(|&&(_, member)| member == value).map(|(key, _)| key.clone())
    }

    /// The role to compose in place of a composalizable type.
    pub fn composalize(&mut self, source: TypeId) -> Result<TypeId> {
        match self.ask_how_for_type(source, "composalize", &[])? {
            Some(role) => {
                self.emit(None, |_| EventKind::Composalized { source, role });
                Ok(role)
            }
            None => self.default_composalize(source),
        }
    }

    pub fn default_composalize(&mut self, source: TypeId) -> Result<TypeId> {
        if let Shape::Enum { role: Some(role) } = self.types[source].shape {
            return Ok(role);
        }
        let role = self.call_setting("__composalize", &[source.into()])?;
        let role = self.class_of(role);
        if let Shape::Enum { role: known } = &mut self.types[source].shape {
            *known = Some(role);
        }
        self.emit(None, |_| EventKind::Composalized { source, role });
        Ok(role)
    }
}
