//! Enumerations. Models Rakudo's `Metamodel::EnumHOW`.

use crate::{Metamodel, Record, Result, Runtime, Task, Type, Types};
use alloc::{rc::Rc, vec::Vec};
use trace::{EventKind, TypeId};

pub struct Enum<V> {
    values: Vec<(Rc<str>, V)>,
    /// What is composed in its place, once something has done it.
    role: Option<TypeId>,
}

impl<V> Enum<V> {
    pub(crate) fn new(values: Vec<(Rc<str>, V)>) -> Self {
        Self { values, role: None }
    }

    pub fn values(&self) -> &[(Rc<str>, V)] {
        &self.values
    }

    pub fn role(&self) -> Option<TypeId> {
        self.role
    }
}

impl<V> Type<V> {
    /// Each member, with its key. None, unless it is an enum.
    pub fn enum_values(&self) -> &[(Rc<str>, V)] {
        if let Record::Enum(enumeration) = &self.record { &enumeration.values } else { &[] }
    }

    pub fn add_enum_value(&mut self, key: Rc<str>, member: V) {
        if let Record::Enum(enumeration) = &mut self.record {
            enumeration.values.push((key, member));
        }
    }

    fn enum_role(&self) -> Option<TypeId> {
        if let Record::Enum(enumeration) = &self.record { enumeration.role } else { None }
    }
}

impl<V> Types<V> {
    /// Answers [`Task::ComposalizeEnum`].
    pub fn set_enum_role(&mut self, target: TypeId, role: TypeId) {
        if let Record::Enum(enumeration) = &mut self[target].record {
            enumeration.role = Some(role);
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_enum(&mut self, name: Option<&str>) -> Result<TypeId, R> {
        self.new_type(name, Record::Enum(Enum::new(Vec::new())))
    }

    /// The role to compose in place of a composalizable type.
    pub(crate) fn composalize(&mut self, source: TypeId) -> Result<TypeId, R> {
        let Some(role) = self.ask_how_for_type(source, "composalize", &[])? else {
            return self.default_composalize(source);
        };
        self.emit(None, |_| EventKind::Composalized { source, role });
        Ok(role)
    }

    pub fn default_composalize(&mut self, source: TypeId) -> Result<TypeId, R> {
        if let Some(role) = self[source].enum_role() {
            return Ok(role);
        }
        self.runtime.perform(Task::ComposalizeEnum(source))?;
        let Some(role) = self[source].enum_role() else { return self.refuse_to_compose(source, source) };
        self.emit(None, |_| EventKind::Composalized { source, role });
        Ok(role)
    }
}
