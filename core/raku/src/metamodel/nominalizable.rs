//! Types that wrap another. Models Rakudo's `Nominalizable`, `SubsetHOW` and `DefiniteHOW`.

use super::{Derivation, Shape};
use crate::heap::Value;
use crate::vm::{Result, Vm};
use alloc::{format, string::String};
use trace::{Archetype, EventKind, TypeId};

impl Vm<'_> {
    pub fn new_subset(
        &mut self,
        name: Option<&str>,
        refinee: TypeId,
        refinement: Option<Value>,
    ) -> Result<TypeId> {
        let can_be_refined = [Archetype::Nominal, Archetype::Nominalizable, Archetype::Generic];
        if !can_be_refined.into_iter().any(|flag| self.types[refinee].archetypes.has(flag)) {
            return Err(self.die("The 'of' type of a subset must either be a valid nominal type or a type that can provide one"));
        }
        let subset = self.new_type(Some(name.unwrap_or("<anon>")), Shape::Subset { refinee, refinement })?;
        self.types[subset].composed = true;
        Ok(subset)
    }

    pub fn definite_type(&mut self, base: TypeId, definite: bool) -> Result<TypeId> {
        let name = |vm: &Self| format!("{}:{}", vm.types[base].name, if definite { 'D' } else { 'U' });
        self.interned_wrapper(Derivation::Definite(base, definite), Shape::Definite { base, definite }, &name)
    }

    pub fn coercion_type(&mut self, target: TypeId, source: TypeId) -> Result<TypeId> {
        let name = |vm: &Self| format!("{}({})", vm.types[target].name, vm.types[source].name);
        self.interned_wrapper(Derivation::Coercion(target, source), Shape::Coercion { target, source }, &name)
    }

    fn interned_wrapper(
        &mut self,
        key: Derivation,
        shape: Shape,
        name: &dyn Fn(&Self) -> String,
    ) -> Result<TypeId> {
        if let Some(&target) = self.types.interned.get(&key) {
            if self.adopt(target) {
                self.emit(None, |_| EventKind::TypeCreated { target });
            }
            return Ok(target);
        }
        let wrapper = self.new_type(Some(&name(self)), shape)?;
        self.types[wrapper].composed = true;
        self.types.interned.insert(key, wrapper);
        Ok(wrapper)
    }

    /// The nominal type inside all wrappers.
    pub fn nominalize(&mut self, mut target: TypeId) -> Result<TypeId> {
        loop {
            if let Some(nominal) = self.ask_how_for_type(target, "nominalize", &[])? {
                return Ok(nominal);
            }
            let Some(inner) = self.types[target].shape.wrappee() else { return Ok(target) };
            target = inner;
        }
    }

    /// The outermost coercion among a type's wrappers.
    #[inline]
    pub fn find_coercion(&self, mut target: TypeId) -> Option<TypeId> {
        while !matches!(self.types[target].shape, Shape::Coercion { .. }) {
            target = self.types[target].shape.wrappee()?;
        }
        Some(target)
    }

    /// What a container of this type holds before it is assigned to.
    pub fn default_of(&mut self, of: TypeId) -> Result<Value> {
        let stays = matches!(self.types[of].shape, Shape::Subset { .. }) && self.find_coercion(of).is_none();
        let default =
            if stays && self.types[of].revision < super::Revision::E { of } else { self.nominalize(of)? };
        Ok(self.native_zero(default).unwrap_or(default.into()))
    }
}
