//! Finding the method for a call. Models Rakudo's `MROBasedMethodDispatch`, and each HOW's `find_method`.

use super::{MroView, Shape, ty};
use crate::heap::{ObjectId, Payload, Value};
use crate::symbol::Symbol;
use crate::vm::{Found, ObjectModel, Result, Unwind, Vm};
use alloc::vec::Vec;
use trace::{DecisionKind, Manner, TypeId};

/// Objects whose methods and attributes are decided by their type.
pub(crate) struct RakuObjects;

impl ObjectModel for RakuObjects {
    fn find_method(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let class = vm.class_of(invocant);
        if vm.overriding_how(class, "find_method")?.is_some() {
            let text = vm.symbol_str(name);
            let method = vm.ask_how(class, "find_method", &[text])?;
            let found = method.filter(|method| method.is_concrete()).map(Found::Computed);
            vm.note_method(invocant, name, found, true);
            return Ok(found);
        }
        let found = vm.default_find_method(class, invocant, name, true)?;
        // While a question is open nothing is cached, so that every call comes by here. With
        // prototypes, two metaobjects of one class may answer differently.
        if vm.inquiry.open {
            vm.note_method(invocant, name, found, false);
        } else if let (Some(Found::Method(method)), false) = (found, vm.model.has_prototypes()) {
            vm.types.dispatches.set((class, name.0, vm.types.changes), Some(method));
        }
        Ok(found)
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
        let unwind = vm.no_such_method(invocant, name, false);
        vm.refusing(unwind, |vm| {
            let by_how = matches!(vm.overriding_how(vm.class_of(invocant), "find_method"), Ok(Some(_)));
            let manner = if by_how { Manner::How } else { Manner::Ordinary };
            DecisionKind::MethodSought(vm.search(invocant, name, manner, None))
        })
    }

    fn find_private_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        let owner = if vm.types[owner].shape.is_punnable() { vm.pun(owner)? } else { owner };
        let found = vm.types[owner].private_methods.get(&name).copied();
        let search = |vm: &mut Vm| vm.search(invocant, name, Manner::Private { owner }, found);
        let Some(method) = found else {
            let unwind = vm.no_such_method(invocant, name, true);
            return Err(vm.refusing(unwind, |vm| DecisionKind::MethodSought(search(vm))));
        };
        if let Some(site) = vm.asked_site().filter(|_| !vm.code(method).builtin) {
            let search = search(vm);
            vm.note_search(site, search, found);
        }
        Ok(method)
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
            && let Some(slot) = vm.types.known_slot(vm.heap[object].class, owner, name)
        {
            return Ok((object, slot as usize));
        }
        vm.find_slot(invocant, owner, name)
    }
}

impl Vm<'_> {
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
            shape if shape.is_punnable() && self.is_punned_call(name) => {
                return Ok(Some(Found::Redirect(self.pun(class)?.into())));
            }
            _ => self.searched_class(class),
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

    /// The class whose MRO has the methods that a nominal type answers itself.
    pub fn searched_class(&self, nominal: TypeId) -> TypeId {
        match self.types[nominal].shape {
            Shape::Module | Shape::Package => ty::ANY,
            Shape::Concretization { .. } => ty::MU,
            shape if shape.is_punnable() => ty::MU,
            _ => nominal,
        }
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
        if let Some(known) = self.types.lookups.get((class, name.0, self.types.changes)) {
            return Ok(known);
        }
        self.search_mro(class, name)
    }

    #[inline(never)]
    fn search_mro(&mut self, class: TypeId, name: Symbol) -> Result<Option<ObjectId>> {
        let mut found = None;
        for &ancestor in self.mro(class)?.iter() {
            found = self
                .own_method(ancestor, name)?
                .filter(|&method| ancestor == class || !self.is_submethod(method));
            if found.is_some() {
                break;
            }
        }
        self.types.lookups.set((class, name.0, self.types.changes), found);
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
    pub fn is_overridden(&mut self, class: TypeId, name: Symbol) -> Result<bool> {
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
}
