//! Finding a method along an MRO, or in a role. Models Rakudo's `Metamodel::MROBasedMethodDispatch`.

use crate::{Metamodel, Result, Runtime, Symbol, Types, ty};
use alloc::vec::Vec;
use session::arena::ObjectId;
use trace::{Archetype, TypeId, TypeKind};

impl<V> Types<V> {
    /// The class whose MRO has the methods that a nominal type answers itself.
    pub fn searched_class(&self, nominal: TypeId) -> TypeId {
        match self[nominal].kind() {
            TypeKind::Module | TypeKind::Package => ty::ANY,
            TypeKind::Group | TypeKind::Candidate | TypeKind::Currying | TypeKind::Concretization => ty::MU,
            _ => nominal,
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// The first method of this name along the MRO. An ancestor's submethods do not count.
    pub fn lookup_method(&mut self, class: TypeId, name: Symbol) -> Result<Option<ObjectId>, R> {
        match self.types().known_lookup(class, name) {
            Some(known) => Ok(known),
            None => self.search_mro(class, name),
        }
    }

    #[inline(never)]
    fn search_mro(&mut self, class: TypeId, name: Symbol) -> Result<Option<ObjectId>, R> {
        let mut found = None;
        for &ancestor in self.mro(class)?.iter() {
            found = self.method_for(class, ancestor, name)?;
            if found.is_some() {
                break;
            }
        }
        self.types_mut().remember_lookup(class, name, found);
        Ok(found)
    }

    /// Each method of this name in `classes`, of which only `class` may give a submethod.
    pub fn methods_along(
        &mut self,
        class: TypeId,
        classes: &[TypeId],
        name: Symbol,
    ) -> Result<Vec<ObjectId>, R> {
        classes.iter().filter_map(|&ancestor| self.method_for(class, ancestor, name).transpose()).collect()
    }

    fn method_for(&mut self, class: TypeId, ancestor: TypeId, name: Symbol) -> Result<Option<ObjectId>, R> {
        let own = self.own_method(ancestor, name)?;
        Ok(own.filter(|&method| ancestor == class || !self.runtime.routine(method).is_submethod))
    }

    /// Whether a call of `name` on `class` would run a method that the program wrote.
    pub fn has_own_code_for(&mut self, class: TypeId, name: Symbol) -> Result<bool, R> {
        Ok(self.lookup_method(class, name)?.is_some_and(|method| !self.runtime.routine(method).is_builtin))
    }

    /// The method that `.qualifier::name` calls on an instance of `class`. `context` is the class or
    /// concretization whose code makes the call. Leaves in `meant` the concretizations that the qualifier could mean.
    pub fn find_method_qualified(
        &mut self,
        class: TypeId,
        context: TypeId,
        qualifier: TypeId,
        name: Symbol,
        meant: &mut Vec<TypeId>,
    ) -> Result<Option<ObjectId>, R> {
        let class = self.class_or_pun(class)?;
        for searched in [context, class] {
            if (searched == class || self.is_type(searched.into(), qualifier)?)
                && let Some(method) = self.qualified_method_in(searched, qualifier, name, meant)?
            {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    fn qualified_method_in(
        &mut self,
        searched: TypeId,
        qualifier: TypeId,
        name: Symbol,
        meant: &mut Vec<TypeId>,
    ) -> Result<Option<ObjectId>, R> {
        if !self.has_archetype(qualifier, Archetype::Parametric)? {
            let qualifier = self.types().nominal_class(qualifier);
            return self.lookup_method(qualifier, name);
        }
        let is_role = self[searched].kind() == TypeKind::Concretization;
        *meant = match is_role {
            true => self.inner_concretizations(searched, qualifier)?,
            false if self[searched].is_punnable() => return Ok(None),
            false => self.find_concretizations(searched, qualifier, false, true)?,
        };
        if is_role && meant.is_empty() {
            return Ok(None);
        }
        let concretization = self.only_concretization(meant, qualifier)?;
        self.own_method(concretization, name)
    }
}
