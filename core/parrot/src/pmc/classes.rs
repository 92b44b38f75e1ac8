//! The ops that make classes and find them by name.

use super::builtins::BUILTINS;
use super::{Entry, Flavour, Pmc};
use crate::names::{TYPES, is_among};
use crate::value::{Kind, NULL, Text, Value, sub_pmc};
use crate::vm::{Result, Vm, exception, not_supported, throw};
use alloc::format;
use session::arena::Handle;
use session::collections::IndexMap;
use trace::TypeId;

impl Vm<'_, '_> {
    pub fn new_class(&mut self, name: Option<&Value>) -> Result<Handle> {
        let name = name.map(|name| self.name_in(name)).transpose()?;
        if let Some(name) = &name {
            self.require_free(name)?;
        }
        let id = self.new_metaobject(Flavour::Class)?;
        if let Some(name) = name {
            self.name_metaobject(id, name)?;
        }
        Ok(self.metaobjects[id].pmc)
    }

    pub fn subclass(&mut self, parent_name: &Value, name: Option<&Value>) -> Result<Handle> {
        let parent = self.class_named(parent_name)?;
        if parent == NULL {
            throw!("Class '{}' doesn't exist", self.convert(parent_name.clone(), Kind::Str)?.str());
        }
        let class = self.new_class(name)?;
        self.vtable(class, Entry::AddParent, &[parent.into()], Kind::Int)?;
        Ok(class)
    }

    /// The op `new`. Given a plain string it goes by type number, and so needs no PMCProxy.
    pub fn new_pmc(&mut self, name: &Value) -> Result {
        let owner = self.namespaces.get(name.str()).and_then(|namespace| namespace.owner);
        let class = match (name, owner) {
            (Value::Pmc(NULL), _) => return Err(self.not_implemented(NULL, "get_repr")),
            (Value::Str(_), Some(id)) if self.metaobjects[id].flavour == Flavour::Role => NULL,
            (Value::Str(_), Some(id)) => self.metaobjects[id].pmc,
            _ => self.class_named(name)?,
        };
        if class != NULL {
            return self.vtable(class, Entry::Instantiate, &[], Kind::Pmc);
        }
        let text = self.convert(name.clone(), Kind::Str)?;
        let text = text.str();
        let mut error = match self.heap[name.pmc()] {
            Pmc::Key(_) => exception(format_args!("Class '[ '{text}' ]' not found")),
            _ => exception(format_args!("Class '{text}' not found")),
        };
        if self.namespaces.get(text).is_some_and(|namespace| !namespace.waiting.is_empty()) {
            error = error.with_hint(format!("a namespace is not yet a class: run newclass '{text}' first"));
        }
        Err(error.into())
    }

    /// The op `get_class`. Gives null if there is none.
    pub fn class_named(&mut self, name: &Value) -> Result<Handle> {
        if name.is_null() || self.class_of_entry(name.pmc()).is_some() {
            return Ok(name.pmc());
        }
        let text = self.convert(name.clone(), Kind::Str)?;
        let is_name = matches!(self.heap[name.pmc()], Pmc::Null | Pmc::Key(_) | Pmc::String(_));
        match self.namespaces.get(text.str()).and_then(|namespace| namespace.owner) {
            Some(id) if is_name || self.metaobjects[id].flavour != Flavour::Role => self.proxy(id),
            None if is_among(TYPES, text.str()) => not_supported(&format!("the PMC type {}", text.str())),
            _ => Ok(NULL),
        }
    }

    fn name_in(&mut self, name: &Value) -> Result<Text> {
        match self.heap[name.pmc()] {
            Pmc::Null | Pmc::Key(_) | Pmc::String(_) => Ok(self.convert(name.clone(), Kind::Str)?.text()),
            Pmc::Hash(_) => not_supported("making a class from a Hash"),
            _ => throw!("Invalid class name key in init_pmc for Class"),
        }
    }

    fn require_free(&self, name: &str) -> Result<()> {
        match self.namespaces.get(name).and_then(|namespace| namespace.owner) {
            _ if name.is_empty() => throw!("Failed to set name for class"),
            Some(owner) if self.metaobjects[owner].exists => throw!("Class {name} already registered"),
            Some(_) => not_supported(&format!("a class with the name of the built-in type {name}")),
            None => Ok(()),
        }
    }

    /// A role's namespace goes inside the current one, and a class's inside the root.
    pub(super) fn name_metaobject(&mut self, id: TypeId, name: Text) -> Result<()> {
        let is_role = self.metaobjects[id].flavour == Flavour::Role;
        if !is_role || BUILTINS.iter().any(|builtin| builtin.name == &*name) {
            self.require_free(&name)?;
        }
        self.reserve_for_good(2 * name.len() + 64)?;
        let within = &self.frame().sub.namespace;
        let full_name =
            if is_role && !within.is_empty() { format!("{within};{name}").into() } else { name.clone() };
        let old = core::mem::replace(&mut self.metaobjects[id].full_name, full_name);
        if let Some(namespace) = self.namespaces.get_mut(&old) {
            namespace.owner = None;
        }
        self.metaobjects[id].name = name;
        self.claim_namespace(id)
    }

    /// Moves the methods and overrides of a namespace into the metaobject of that name.
    pub(super) fn claim_namespace(&mut self, id: TypeId) -> Result<()> {
        let namespace = self.namespaces.entry(self.metaobjects[id].full_name.clone()).or_default();
        namespace.owner = Some(id);
        // Of two methods with one name, the later counts.
        let mut methods = IndexMap::default();
        for index in core::mem::take(&mut namespace.waiting) {
            let sub = &self.program.subs[index];
            if let Some(entry) = &sub.overrides {
                self.add_override(id, entry.clone(), sub_pmc(index), true)?;
            }
            if sub.is_method {
                methods.insert(sub.name.clone(), sub_pmc(index));
            }
        }
        for (name, method) in methods {
            if self.metaobjects[id].flavour == Flavour::Proxy {
                self.metaobjects[id].methods.swap_remove(&name);
            }
            self.add_method(id, name, method, true)?;
        }
        Ok(())
    }
}
