//! Finding the method for a call that names its class or role, as in `self.R::name`.

use super::Shape;
use crate::heap::{ObjectId, Value};
use crate::symbol::Symbol;
use crate::vm::{Result, Vm};
use alloc::{format, vec::Vec};
use trace::{Archetype, DecisionKind, Manner, TypeId};

impl Vm<'_> {
    /// The method that `invocant.qualifier::name` calls. `context` is the class or concretization
    /// whose code makes the call.
    pub fn find_qualified_method(
        &mut self,
        invocant: Value,
        context: TypeId,
        qualifier: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        let (related, mut seen) = (self.is_type(invocant, qualifier)?, Vec::new());
        let found = self.qualified_method(invocant, related.then_some(context), qualifier, name, &mut seen);
        let search = |vm: &mut Self, found| {
            let manner = Manner::Qualified { qualifier, related };
            if related && vm.types[vm.nominal_class(qualifier)].shape.is_class_like() {
                vm.search(invocant, name, manner, found)
            } else {
                vm.search_in(&seen, invocant, name, manner, found)
            }
        };
        let method = found
            .map_err(|unwind| self.refusing(unwind, |vm| DecisionKind::MethodSought(search(vm, None))))?;
        if let Some(site) = self
            .asked_site()
            .filter(|_| !self.code(method).builtin || !self.types[self.class_of(invocant)].builtin)
        {
            let search = search(self, Some(method));
            self.note_search(site, search, Some(method));
        }
        Ok(method)
    }

    /// There is no `context` if the invocant is not of the qualifier's type. Leaves in `seen` the
    /// concretizations that the qualifier could mean.
    fn qualified_method(
        &mut self,
        invocant: Value,
        context: Option<TypeId>,
        qualifier: TypeId,
        name: Symbol,
        seen: &mut Vec<TypeId>,
    ) -> Result<ObjectId> {
        let class = self.class_of(invocant);
        if let Some(context) = context {
            let class = if self.types[class].shape.is_punnable() { self.pun(class)? } else { class };
            for searched in [context, class] {
                if (searched == class || self.is_type(searched.into(), qualifier)?)
                    && let Some(method) = self.qualified_method_in(searched, qualifier, name, seen)?
                {
                    return Ok(method);
                }
            }
        }
        let (method, qualifier_name) = (self.symbols[name].clone(), self.types[qualifier].name.clone());
        let message = format!(
            "Cannot dispatch to method {method} on {qualifier_name} because it is not inherited or done by {}",
            self.types[class].name
        );
        let attributes =
            [("method", self.new_str(&method)), ("invocant", invocant), ("qualifier-type", qualifier.into())];
        Err(self.throw("X::Method::InvalidQualifier", message, &attributes))
    }

    fn qualified_method_in(
        &mut self,
        searched: TypeId,
        qualifier: TypeId,
        name: Symbol,
        seen: &mut Vec<TypeId>,
    ) -> Result<Option<ObjectId>> {
        if !self.has_archetype(qualifier, Archetype::Parametric)? {
            let qualifier = self.nominal_class(qualifier);
            let method = self.lookup_method(qualifier, name)?;
            if method.is_none() {
                self.refuse_missing_core_method(qualifier, name)?;
            }
            return Ok(method);
        }
        let is_role = matches!(self.types[searched].shape, Shape::Concretization { .. });
        *seen = match self.types[searched].shape {
            _ if is_role => self.inner_concretizations(searched, qualifier)?,
            shape if shape.is_punnable() => return Ok(None),
            _ => self.find_concretizations(searched, qualifier, false, true)?,
        };
        if is_role && seen.is_empty() {
            return Ok(None);
        }
        let concretization = self.only_concretization(seen, qualifier)?;
        self.own_method(concretization, name)
    }
}
