//! Types such as `Int:D` and `Int:U`. Models Rakudo's `Metamodel::DefiniteHOW`.

use crate::types::Derivation;
use crate::{CheckNotes, Metamodel, Record, Result, Runtime, Type, Value};
use alloc::{format, string::String};
use trace::{EventKind, Finding, TypeId, Via};

#[derive(Clone, Copy)]
pub struct Definite {
    base: TypeId,
    wants_instance: bool,
}

impl Definite {
    pub fn base(self) -> TypeId {
        self.base
    }

    /// Whether it is `:D`, as opposed to `:U`.
    pub fn wants_instance(self) -> bool {
        self.wants_instance
    }
}

impl<V> Type<V> {
    /// Whether it is a definite with `:D`.
    #[inline]
    pub fn wants_instance(&self) -> bool {
        matches!(self.record, Record::Definite(definite) if definite.wants_instance)
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn definite_type(&mut self, base: TypeId, wants_instance: bool) -> Result<TypeId, R> {
        let name = |meta: &Self| format!("{}:{}", meta[base].name(), if wants_instance { 'D' } else { 'U' });
        let record = Record::Definite(Definite { base, wants_instance });
        self.derived_wrapper(Derivation::Definite(base, wants_instance), record, &name)
    }

    /// The same parts always give the same wrapper.
    pub(super) fn derived_wrapper(
        &mut self,
        key: Derivation,
        record: Record<R::Value>,
        name: &dyn Fn(&Self) -> String,
    ) -> Result<TypeId, R> {
        if let Some(&target) = self.types().derived.get(&key) {
            if self.adopt(target) {
                self.emit(None, |_| EventKind::TypeCreated { target });
            }
            return Ok(target);
        }
        let wrapper = self.new_type(Some(&name(self)), record)?;
        self[wrapper].is_composed = true;
        self.types_mut().derived.insert(key, wrapper);
        Ok(wrapper)
    }

    pub(crate) fn definite_accepts(
        &mut self,
        definite: Definite,
        value: R::Value,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let fits = self.check(value, definite.base, Via::Wrapped, notes)?;
        let (wanted, actual) = (definite.wants_instance, value.is_concrete());
        if fits {
            notes.add(|| Finding::Definiteness { wanted, actual });
        }
        Ok(fits && actual == wanted)
    }
}
