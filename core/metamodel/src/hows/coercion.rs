//! Types such as `Int(Str)`. Models Rakudo's `Metamodel::CoercionHOW`, but the runtime does the coercing.

use crate::types::Derivation;
use crate::{CheckNotes, Metamodel, Record, Result, Runtime, Types};
use alloc::format;
use trace::{TypeId, TypeKind, Via};

#[derive(Clone, Copy)]
pub struct Coercion {
    target: TypeId,
    source: TypeId,
}

impl Coercion {
    pub fn target(self) -> TypeId {
        self.target
    }

    pub fn source(self) -> TypeId {
        self.source
    }
}

impl<V> Types<V> {
    /// The outermost coercion among a type's wrappers.
    #[inline]
    pub fn find_coercion(&self, mut target: TypeId) -> Option<TypeId> {
        while self[target].kind() != TypeKind::Coercion {
            target = self[target].wrappee()?;
        }
        Some(target)
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn coercion_type(&mut self, target: TypeId, source: TypeId) -> Result<TypeId, R> {
        let name = |meta: &Self| format!("{}({})", meta[target].name(), meta[source].name());
        self.derived_wrapper(
            Derivation::Coercion(target, source),
            Record::Coercion(Coercion { target, source }),
            &name,
        )
    }

    pub(crate) fn coercion_accepts(
        &mut self,
        coercion: Coercion,
        value: R::Value,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        Ok(self.check(value, coercion.target, Via::Wrapped, notes)?
            || self.check(value, coercion.source, Via::Source, notes)?)
    }
}
