//! Finding the method for a call. Models Rakudo's `MROBasedMethodDispatch`, and each HOW's `find_method`.

use super::{MroView, Shape, ty};
use crate::raku::heap::{ObjectId, Payload, Value};
use crate::raku::symbol::Symbol;
use crate::raku::vm::{Found, ObjectModel, Result, Unwind, Vm};
use crate::trace::{Archetype, TypeId};
use alloc::{format, vec::Vec};

/// Objects whose methods and attributes are decided by their type.
pub(crate) struct RakuObjects;

impl ObjectModel for RakuObjects {
    #[inline]
    fn find_method(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let class = vm.class_of(invocant);
        match vm.types.methods.get([class.0, name.0, DISPATCH, vm.types.changes]) {
            Some(Some(method)) => Ok(Some(Found::Method(method))),
            _ => vm.find_method_uncached(invocant, name),
        }
    }

    fn methods_in_order(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Vec<ObjectId>> {
        let class = vm.nominal_class(vm.class_of(invocant));
        let mut classes = vm.mro_view(class, MroView::Classes, true)?;
        if classes.first() != Some(&class) {
            classes.insert(0, class);
        }
        vm.methods_along(class, &classes, name)
    }

    fn method_not_found(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Unwind {
        vm.no_such_method(invocant, name, false)
    }

    fn find_private_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        let owner = if vm.types[owner].shape.is_punnable() { vm.pun(owner)? } else { owner };
        vm.types[owner]
            .private_methods
            .get(&name)
            .copied()
            .ok_or_else(|| vm.no_such_method(invocant, name, true))
    }

    #[inline]
    fn attribute_slot(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<(ObjectId, usize)> {
        if let Value::Object(object) = vm.decont(invocant)
            && let Some(slot) = vm.types.slots.get([vm.heap[object].class.0, name.0, owner.0, u32::MAX])
        {
            return Ok((object, slot as usize));
        }
        vm.find_slot(invocant, owner, name)
    }
}

/// The two questions that the method cache answers: what a call finds, and what the MRO has.
const DISPATCH: u32 = 0;
const LOOKUP: u32 = 1;

impl Vm<'_> {
    fn find_method_uncached(&mut self, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let class = self.class_of(invocant);
        if self.overriding_how(class, "find_method")?.is_some() {
            let name = self.symbol_str(name);
            let method = self.ask_how(class, "find_method", &[name])?;
            return Ok(method.filter(|method| method.is_concrete()).map(Found::Computed));
        }
        let found = self.default_find_method(class, invocant, name, true)?;
        if let Some(Found::Method(method)) = found {
            self.types.methods.set([class.0, name.0, DISPATCH, self.types.changes], Some(method));
        }
        Ok(found)
    }

    pub fn default_find_method(
        &mut self,
        class: TypeId,
        invocant: Value,
        name: Symbol,
        with_fallbacks: bool,
    ) -> Result<Option<Found>> {
        let class = self.nominal_class(class);
        let searched = match self.types[class].shape {
            Shape::Generic | Shape::Custom => return Ok(None),
            Shape::Module | Shape::Package => ty::ANY,
            Shape::Concretization { .. } => ty::MU,
            shape if shape.is_punnable() && !self.is_punned_call(name) => ty::MU,
            shape if shape.is_punnable() => return Ok(Some(Found::Redirect(self.pun(class)?.into()))),
            _ => class,
        };
        if let Some(method) = self.lookup_method(searched, name)? {
            // Rakudo's `CoercionHOW` has no `can`, not even the one that other objects inherit.
            if let Payload::How(target) = *self.payload(invocant)
                && matches!(self.types[target].shape, Shape::Coercion { .. })
                && &*self.symbols[name] == "can"
                && self.code(method).builtin
            {
                return Ok(None);
            }
            return Ok(Some(Found::Method(method)));
        }
        self.refuse_missing_core_method(searched, name)?;
        if with_fallbacks { self.find_fallback(searched, invocant, name) } else { Ok(None) }
    }

    /// The type inside any wrappers.
    pub fn nominal_class(&self, mut class: TypeId) -> TypeId {
        while let Some(inner) = self.types[class].shape.wrappee() {
            class = inner;
        }
        class
    }

    /// The first method of this name along the MRO. An ancestor's submethods do not count.
    pub fn lookup_method(&mut self, class: TypeId, name: Symbol) -> Result<Option<ObjectId>> {
        if let Some(known) = self.types.methods.get([class.0, name.0, LOOKUP, self.types.changes]) {
            return Ok(known);
        }
        let mut found = None;
        for &ancestor in self.mro(class)?.iter() {
            found = self
                .own_method(ancestor, name)?
                .filter(|&method| ancestor == class || !self.is_submethod(method));
            if found.is_some() {
                break;
            }
        }
        self.types.methods.set([class.0, name.0, LOOKUP, self.types.changes], found);
        Ok(found)
    }

    /// Each method of this name in `classes`, of which only `class` may give a submethod.
    pub fn methods_along(
        &mut self,
        class: TypeId,
        classes: &[TypeId],
        name: Symbol,
    ) -> Result<Vec<ObjectId>> {
        let mut methods = Vec::new();
        for &ancestor in classes {
            methods.extend(
                self.own_method(ancestor, name)?
                    .filter(|&method| ancestor == class || !self.is_submethod(method)),
            );
        }
        Ok(methods)
    }

    /// Whether a call of `name` on `class` would run a method that the program wrote.
    pub fn is_overridden(&mut self, class: TypeId, name: &str) -> Result<bool> {
        let name = self.intern(name);
        Ok(self.lookup_method(class, name)?.is_some_and(|method| !self.code(method).builtin))
    }

    /// Whether the value's class has such a method, fallbacks aside.
    pub fn can(&mut self, value: Value, name: &str) -> Result<bool> {
        let name = self.intern(name);
        Ok(self.lookup_method(self.class_of(value), name)?.is_some())
    }

    fn find_fallback(&mut self, class: TypeId, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let text = self.symbol_str(name);
        let fallback = self.intern("FALLBACK");
        for &ancestor in self.mro(class)?.iter() {
            for (condition, calculator) in self.types[ancestor].fallbacks.clone() {
                let applies = self.call(condition, &[invocant, text])?;
                if self.truth(applies)? {
                    return Ok(Some(Found::Computed(self.call(calculator, &[invocant, text])?)));
                }
            }
            if let Some(method) = self.own_method(ancestor, fallback)?
                && !matches!(&*self.symbols[name], "sink" | "CALL-ME")
            {
                return Ok(Some(Found::Fallback(method.into())));
            }
        }
        Ok(None)
    }

    /// The method that `invocant.qualifier::name` calls. `context` is the class or concretization
    /// whose code makes the call.
    pub fn find_qualified_method(
        &mut self,
        invocant: Value,
        context: TypeId,
        qualifier: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        let class = self.class_of(invocant);
        if self.is_type(invocant, qualifier)? {
            let class = if self.types[class].shape.is_punnable() { self.pun(class)? } else { class };
            for searched in [context, class] {
                if (searched == class || self.is_type(searched.into(), qualifier)?)
                    && let Some(method) = self.qualified_method_in(searched, qualifier, name)?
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
    ) -> Result<Option<ObjectId>> {
        if !self.has_archetype(qualifier, Archetype::Parametric)? {
            let qualifier = self.nominal_class(qualifier);
            let method = self.lookup_method(qualifier, name)?;
            if method.is_none() {
                self.refuse_missing_core_method(qualifier, name)?;
            }
            return Ok(method);
        }
        let concretization = match self.types[searched].shape {
            Shape::Concretization { .. } => self.inner_concretization(searched, qualifier)?,
            shape if shape.is_punnable() => None,
            _ => Some(self.concretization(searched, qualifier, false, true)?),
        };
        concretization.map_or(Ok(None), |concretization| self.own_method(concretization, name))
    }
}
