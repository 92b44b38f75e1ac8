//! Finding the method for a call: each HOW's `find_method`, with puns and fallbacks.

use crate::heap::{ObjectId, Value};
use crate::vm::{Found, ObjectModel, Result, Unwind, Vm};
use alloc::vec::Vec;
use metamodel::{MroView, Symbol, ty};
use trace::{DecisionKind, Manner, TypeId, TypeKind};

/// A role answers these itself, with the methods of `Mu`.
const NOT_PUNNED: &[&str] = &[
    "ACCEPTS", "Bool", "DUMP", "Numeric", "Real", "Str", "Stringy", "WHERE", "WHICH", "WHY", "defined",
    "gist", "item", "not", "note", "perl", "print", "put", "raku", "say", "set_why", "sink", "so",
];

/// Objects whose methods and attributes are decided by their type.
pub(crate) struct RakuObjects;

impl ObjectModel for RakuObjects {
    fn find_method(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let class = vm.class_of(invocant);
        if vm.meta().is_overridden(class, "find_method")? {
            let text = vm.symbol_str(name);
            let method = vm.meta().ask_how(class, "find_method", &[text])?;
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
            vm.objects.dispatches.set((class, name.0, vm.types.changes()), Some(method));
        }
        Ok(found)
    }

    fn methods_in_order(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Vec<ObjectId>> {
        let class = vm.types.nominal_class(vm.class_of(invocant));
        let mut classes = vm.meta().mro_view(class, MroView::Classes, true)?;
        if classes.first() != Some(&class) {
            classes.insert(0, class);
        }
        vm.meta().methods_along(class, &classes, name)
    }

    fn method_not_found(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Unwind {
        let unwind = vm.no_such_method(invocant, name, false);
        vm.refusing(unwind, |vm| {
            let class = vm.class_of(invocant);
            let by_how = vm.meta().is_overridden(class, "find_method").unwrap_or(false);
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
        let owner = vm.meta().class_or_pun(owner)?;
        let found = vm.types[owner].private_methods().get(&name).copied();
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
            && let Some(slot) = vm.objects.known_slot(vm.heap[object].class, owner, name)
        {
            return Ok((object, slot as usize));
        }
        vm.find_slot(invocant, owner, name)
    }
}

impl super::Objects {
    /// The method that every such call finds, if one has been made since the last change.
    #[inline(always)]
    pub fn known_method(
        &self,
        types: &metamodel::Types<Value>,
        class: TypeId,
        name: Symbol,
    ) -> Option<ObjectId> {
        self.dispatches.get((class, name.0, types.changes()))?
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
        let class = self.types.nominal_class(class);
        let searched = match self.types[class].kind() {
            TypeKind::Generic => return Ok(None),
            _ if self.types[class].is_punnable() && self.is_punned_call(name) => {
                return Ok(Some(Found::Redirect(self.meta().pun(class)?.into())));
            }
            _ => self.types.searched_class(class),
        };
        if let Some(method) = self.meta().lookup_method(searched, name)? {
            // Rakudo's `CoercionHOW` has no `can`, not even the one that other objects inherit.
            if searched == ty::COERCION_HOW && &*self.symbols[name] == "can" {
                return Ok(None);
            }
            let (kind, call_me) = (self.heap[method].class, self.intern("CALL-ME"));
            if !self.types[kind].is_builtin() && self.meta().has_own_code_for(kind, call_me)? {
                return Ok(Some(Found::Computed(method.into())));
            }
            self.materialize(method)?;
            return Ok(Some(Found::Method(method)));
        }
        if with_fallbacks { self.find_fallback(searched, invocant, name) } else { Ok(None) }
    }

    /// Makes the next call of each method search for it again.
    pub fn forget_dispatches(&mut self) {
        self.objects.dispatches = Default::default();
    }

    pub fn is_punned_call(&self, name: Symbol) -> bool {
        !NOT_PUNNED.contains(&&*self.symbols[name])
    }

    /// Whether the value's class has such a method, fallbacks aside.
    pub fn can(&mut self, value: Value, name: &str) -> Result<bool> {
        let (class, name) = (self.class_of(value), self.intern(name));
        Ok(self.meta().lookup_method(class, name)?.is_some())
    }

    fn find_fallback(&mut self, class: TypeId, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let text = self.symbol_str(name);
        let fallback = self.intern("FALLBACK");
        for &ancestor in self.meta().mro(class)?.iter() {
            for (condition, calculator) in self.types[ancestor].fallbacks().to_vec() {
                let applies = self.call(condition, &[invocant, text])?;
                if self.truth(applies)? {
                    return Ok(Some(Found::Computed(self.call(calculator, &[invocant, text])?)));
                }
            }
            if let Some(method) = self.meta().own_method(ancestor, fallback)?
                && !matches!(&*self.symbols[name], "sink" | "CALL-ME")
            {
                return Ok(Some(Found::Fallback(method.into())));
            }
        }
        Ok(None)
    }
}
