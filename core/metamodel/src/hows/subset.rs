//! Types with a `where` clause. Models Rakudo's `Metamodel::SubsetHOW`.

use crate::{CheckNotes, MetaError, Metamodel, Record, Result, Runtime, Type};
use trace::{Archetype, Finding, TypeId, Via};

#[derive(Clone, Copy)]
pub struct Subset<V> {
    refinee: TypeId,
    refinement: Option<V>,
}

impl<V> Subset<V> {
    pub fn refinee(&self) -> TypeId {
        self.refinee
    }

    pub fn refinement(self) -> Option<V> {
        self.refinement
    }
}

impl<V> Type<V> {
    /// A `where` clause may name its own subset, so it is given afterwards.
    pub fn set_refinement(&mut self, refinement: Option<V>) {
        if let Record::Subset(subset) = &mut self.record {
            subset.refinement = refinement;
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_subset(
        &mut self,
        name: Option<&str>,
        refinee: TypeId,
        refinement: Option<R::Value>,
    ) -> Result<TypeId, R> {
        let can_be_refined = [Archetype::Nominal, Archetype::Nominalizable, Archetype::Generic];
        if !can_be_refined.into_iter().any(|flag| self[refinee].archetypes.has(flag)) {
            return self.fail(MetaError::NotRefinable);
        }
        let subset =
            self.new_type(Some(name.unwrap_or("<anon>")), Record::Subset(Subset { refinee, refinement }))?;
        self[subset].is_composed = true;
        Ok(subset)
    }

    pub(crate) fn subset_accepts(
        &mut self,
        expected: TypeId,
        subset: Subset<R::Value>,
        value: R::Value,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let fits = self.check(value, subset.refinee, Via::Wrapped, notes)?;
        let Some(refinement) = subset.refinement.filter(|_| fits) else { return Ok(fits) };
        let coercion = self.types().find_coercion(subset.refinee);
        let value = coercion.map_or(Ok(value), |coercion| self.runtime.coerce(coercion, value))?;
        let passed = self.runtime.test(value, Some(refinement))?;
        notes.add(|| Finding::Refinement { passed, span: self[expected].span() });
        Ok(passed)
    }
}
