//! `isa` and `does`.

use super::builtins::{BUILTINS, CLASS, FLOAT, INTEGER, STRING};
use super::vtable::Call;
use super::{Entry, Flavour};
use crate::names::{TYPES, is_among};
use crate::value::{Kind, NULL, Value};
use crate::vm::{Result, Vm};
use session::arena::Handle;
use session::collections::IndexSet;
use trace::TypeId;

impl Vm<'_, '_> {
    pub(super) fn is_instance_of(&self, pmc: Handle, ancestor: TypeId) -> bool {
        self.classes_in_mro(self.type_of(pmc)).any(|id| id == ancestor)
    }

    /// A built-in PMC goes by names alone.
    pub(super) fn builtin_type_check(&mut self, call: Call) -> Result<bool> {
        let of = self.type_of(call.pmc);
        Ok(match (call.entry, call.first()) {
            (_, Value::Pmc(NULL)) | (Entry::Does, Value::Pmc(_)) => false,
            (Entry::Does, name) => provides(of, name.str()),
            (_, name) => {
                let name = self.convert(name.clone(), Kind::Str)?;
                self.classes_in_mro(of).any(|id| &*self.metaobjects[id].name == name.str())
                    || name.str() == "scalar" && matches!(of, INTEGER | FLOAT | STRING)
            }
        })
    }

    #[inline(never)]
    pub(super) fn object_type_check(&mut self, class: TypeId, call: Call) -> Result<bool> {
        let asked = call.first();
        if call.entry == Entry::Does {
            return self.metaobject_does(class, asked);
        }
        let is_object = !asked.is_null() && self.convert(asked.clone(), Kind::Str)?.str() == "Object";
        Ok(is_object || self.class_isa(class, asked)?)
    }

    /// A class answers for its instances, and says yes to its own type too.
    pub(super) fn class_isa(&mut self, class: TypeId, asked: &Value) -> Result<bool> {
        if asked.is_null() {
            return Ok(false);
        }
        let name = self.convert(asked.clone(), Kind::Str)?;
        let is_proxy = self.metaobjects[class].flavour == Flavour::Proxy;
        match name.str() {
            "Class" if asked.kind() == Kind::Pmc => return self.proxy(CLASS).map(|_| true),
            "Class" => return Ok(true),
            "PMCProxy" if is_proxy => return Ok(true),
            "scalar" => return Ok(matches!(class, INTEGER | FLOAT | STRING)),
            // No class here can inherit from a type that is not implemented.
            name if is_among(TYPES, name) && !self.namespaces.contains_key(name) => return Ok(false),
            _ => {}
        }
        let wanted =
            if self.metaobject_of(asked.pmc()).is_some() { asked.pmc() } else { self.class_named(asked)? };
        if asked.kind() == Kind::Str {
            return Ok(self.metaobjects[class].mro.contains(&wanted));
        }
        // Given a PMC, Parrot walks the parents as they are now.
        Ok(self.reachable(class, false)?.iter().any(|&id| self.metaobjects[id].pmc == wanted))
    }

    #[inline(never)]
    pub(super) fn metaobject_does(&mut self, id: TypeId, asked: &Value) -> Result<bool> {
        for id in self.reachable(id, true)? {
            let metaobject = &self.metaobjects[id];
            let does = match (metaobject.flavour, asked) {
                (Flavour::Role, Value::Pmc(role)) => metaobject.pmc == *role,
                (Flavour::Role, _) => &*metaobject.name == asked.str(),
                _ => provides(id, asked.str()) || self.class_isa(id, asked)?,
            };
            if does {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `id` and all that it inherits from, or also composes.
    fn reachable(&mut self, id: TypeId, with_roles: bool) -> Result<IndexSet<TypeId>> {
        let (mut found, mut next) = (IndexSet::from_iter([id]), 0);
        while let Some(&id) = found.get_index(next) {
            let metaobject = &self.metaobjects[id];
            found.extend(metaobject.parents.iter().filter_map(|&parent| self.metaobject_of(parent)));
            found.extend(metaobject.roles.iter().filter(|_| with_roles));
            self.session.spend(1 + metaobject.parents.len() + metaobject.roles.len())?;
            next += 1;
        }
        Ok(found)
    }
}

fn provides(id: TypeId, name: &str) -> bool {
    !name.is_empty() && BUILTINS.get(id.0 as usize).is_some_and(|builtin| is_among(builtin.provides, name))
}
