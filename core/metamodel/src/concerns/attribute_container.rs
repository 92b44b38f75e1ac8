//! A type's attributes. Models Rakudo's `Metamodel::AttributeContainer`.

use crate::{MetaError, Metamodel, Result, Runtime, Symbol, Task, Type};
use alloc::vec::Vec;
use session::arena::ObjectId;
use trace::{EventKind, TypeId};

#[derive(Default)]
pub(crate) struct Attributes {
    own: Vec<ObjectId>,
    /// `is rw` on the type.
    are_writable: bool,
}

impl<V> Type<V> {
    /// Its own, with those that its roles have brought.
    pub fn attributes(&self) -> &[ObjectId] {
        &self.attributes.own
    }

    /// Without any check or event, for a type that is not built by composition.
    pub fn set_attributes(&mut self, attributes: Vec<ObjectId>) {
        self.attributes.own = attributes;
    }

    /// Without any check or event.
    pub fn install_attribute(&mut self, attribute: ObjectId) {
        self.attributes.own.push(attribute);
    }

    pub fn is_rw(&self) -> bool {
        self.attributes.are_writable
    }

    pub fn set_rw(&mut self) {
        self.attributes.are_writable = true;
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn own_attribute(&self, target: TypeId, name: Symbol) -> Option<ObjectId> {
        self[target]
            .attributes()
            .iter()
            .copied()
            .find(|&attribute| self.runtime.attribute(attribute).name == name)
    }

    pub fn add_attribute(&mut self, target: TypeId, attribute: ObjectId) -> Result<(), R> {
        if self.ask_how(target, "add_attribute", &[attribute.into()])?.is_none() {
            self.default_add_attribute(target, attribute)?;
        }
        Ok(())
    }

    pub fn default_add_attribute(&mut self, target: TypeId, attribute: ObjectId) -> Result<(), R> {
        let crate::Attribute { name, span, .. } = self.runtime.attribute(attribute);
        let mut others = self[target].attributes().iter().map(|&other| self.runtime.attribute(other));
        if others.any(|other| other.name == name && !other.is_shared) {
            return self.fail(MetaError::DuplicateAttribute { target, name });
        }
        if self[target].is_rw() {
            self.runtime.perform(Task::MakeWritable(attribute))?;
        }
        self.spend(self[target].attributes().len() / 16)?;
        self[target].attributes.own.push(attribute);
        if self.types().applying != Some(target) {
            self.emit(span, |meta| EventKind::MemberAdded {
                target,
                member: meta.attribute_member(attribute),
            });
        }
        Ok(())
    }

    /// A class does this before and after its roles are applied, so an attribute's own `compose` may run twice.
    pub fn compose_attributes(&mut self, target: TypeId) -> Result<(), R> {
        let mut attributes = self[target].attributes.own.clone().into_iter();
        attributes.try_for_each(|attribute| self.runtime.perform(Task::ComposeAttribute(attribute, target)))
    }
}
