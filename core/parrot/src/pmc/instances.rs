//! Object: the PMC whose vtable looks for overrides in its class, and which has attributes.

use super::builtins::ROLE;
use super::vtable::Call;
use super::{Entry, Flavour, Object, Pmc};
use crate::value::{Kind, NULL, Text, VOID, Value};
use crate::vm::{Result, Vm, throw};
use alloc::{rc::Rc, vec, vec::Vec};
use session::arena::Handle;
use trace::TypeId;

impl Vm<'_, '_> {
    /// The classes of an MRO, without the entries that only the proposal allows there.
    pub fn classes_in_mro(&self, class: TypeId) -> impl Iterator<Item = TypeId> {
        self.metaobjects[class].mro.iter().filter_map(|&entry| self.class_of_entry(entry))
    }

    pub(super) fn find_override(&self, class: TypeId, entry: &str) -> Option<Handle> {
        self.classes_in_mro(class).find_map(|id| self.metaobjects[id].overrides.get(entry).copied())
    }

    pub(super) fn instantiate(&mut self, class: TypeId) -> Result<Handle> {
        match self.metaobjects[class].flavour {
            Flavour::Class => {}
            Flavour::Proxy => return self.new_builtin(class),
            Flavour::Role => return self.new_builtin(ROLE),
        }
        let slots = vec![NULL; self.fix_layout(class)?.len()].into();
        let object = self.allocate(Pmc::Object(Object { class, number: 0, slots, is_traced: false }));
        self.number_object(object);

        // Every `init` runs, the most distant ancestor's first.
        let ancestors: Vec<TypeId> = self.classes_in_mro(class).collect();
        self.session.spend(ancestors.len())?;
        for &ancestor in ancestors.iter().rev() {
            if self.metaobjects[ancestor].flavour == Flavour::Proxy {
                let proxy = self.new_builtin(ancestor)?;
                self.attribute(object, Some(ancestor), "proxy", Some(proxy))?;
            }
            if let Some(&init) = self.metaobjects[ancestor].overrides.get("init") {
                self.note_object_call(object, "init", Some(ancestor));
                self.call_back(init, vec![object.into()])?;
            }
        }
        Ok(object)
    }

    fn fix_layout(&mut self, class: TypeId) -> Result<Rc<[(TypeId, Text)]>> {
        if let Some(slots) = &self.metaobjects[class].slots {
            return Ok(slots.clone());
        }
        self.refresh_mro(class)?;
        let own = |id: TypeId| self.metaobjects[id].attributes.iter().map(move |name| (id, name.clone()));
        let slots: Rc<[_]> = self.classes_in_mro(class).flat_map(own).collect();
        self.reserve_for_good(size_of_val(&*slots))?;
        Ok(self.metaobjects[class].slots.insert(slots).clone())
    }

    pub(super) fn object_entry(&mut self, class: TypeId, call: Call) -> Result<Option<Value>> {
        self.session.spend(self.metaobjects[class].mro.len() / 4)?;
        Ok(Some(match call.entry {
            Entry::Name => return Ok(None),
            Entry::GetClass => self.metaobjects[class].pmc.into(),
            Entry::FindMethod | Entry::FindMethodToCall => self.find_method(class, call)?.into(),
            Entry::FindClassMethod => self.find_class_method(call)?.into(),
            Entry::Isa | Entry::Does => {
                let result = self.object_type_check(class, call)?;
                self.note_type_check(call, result);
                result.into()
            }
            Entry::GetAttribute | Entry::SetAttribute => self.attribute_entry(call)?,
            Entry::Clone => {
                let copy = self.clone_deeply(call.pmc)?;
                self.number_object(copy);
                copy.into()
            }
            _ => return self.override_or_forward(class, call),
        }))
    }

    /// The first class of the MRO that has an override, or is a built-in type, takes the call.
    fn override_or_forward(&mut self, class: TypeId, call: Call) -> Result<Option<Value>> {
        let name = call.name();
        // Parrot leaves arithmetic that makes a new PMC to multiple dispatch.
        let forwards = !matches!(call.entry, Entry::Math(_));
        let owner = self.classes_in_mro(class).find(|&id| {
            let ancestor = &self.metaobjects[id];
            ancestor.overrides.contains_key(&*name) || forwards && ancestor.flavour == Flavour::Proxy
        });
        self.note_object_call(call.pmc, &name, owner);
        let Some(owner) = owner else { return Ok(None) };
        if let Some(&sub) = self.metaobjects[owner].overrides.get(&*name) {
            let mut arguments = vec![call.pmc.into()];
            arguments.extend_from_slice(call.arguments);
            // The third argument of arithmetic is the register that takes the result.
            arguments.extend((!forwards).then_some(NULL.into()));
            return self.call_override(sub, arguments, call.result).map(Some);
        }
        self.proxy_attribute(call.pmc).map(|proxy| self.forward(call, proxy)).transpose()
    }

    pub(super) fn call_override(&mut self, sub: Handle, arguments: Vec<Value>, result: Kind) -> Result {
        match self.call_back(sub, arguments)? {
            Some(value) => self.convert(value, result),
            None => Ok(result.null()),
        }
    }

    /// The built-in PMC inside an instance of a built-in type's subclass.
    pub(super) fn proxy_attribute(&mut self, pmc: Handle) -> Option<Handle> {
        let Pmc::Object(object) = &self.heap[pmc] else { return None };
        let mut slots = self.metaobjects[object.class].slots.iter().flat_map(|slots| slots.iter());
        let proxy = object.slots[slots.position(|(_, name)| &**name == "proxy")?];
        (proxy != NULL).then(|| self.pin(proxy))
    }

    #[inline(never)]
    fn attribute_entry(&mut self, call: Call) -> Result {
        let stored = (call.entry == Entry::SetAttribute).then(|| call.last().pmc());
        let [key @ Value::Pmc(_), name, ..] = call.arguments else {
            let name = call.first().str();
            let Some(value) = self.attribute(call.pmc, None, name, stored)? else {
                throw!("No such attribute '{name}'");
            };
            return Ok(value);
        };
        let owner = self.class_named(key)?;
        let Some(owner) = self.metaobject_of(owner) else {
            return Err(self.not_implemented(NULL, "get_string"));
        };
        match self.attribute(call.pmc, Some(owner), name.str(), stored)? {
            Some(value) => Ok(value),
            None => {
                throw!("No such attribute '{}' in class '{}'", name.str(), self.metaobjects[owner].full_name)
            }
        }
    }

    /// Reads or writes a slot. Without an `owner`, it is the first of that name in the MRO.
    fn attribute(
        &mut self,
        pmc: Handle,
        owner: Option<TypeId>,
        name: &str,
        stored: Option<Handle>,
    ) -> Result<Option<Value>> {
        let slots = self.fix_layout(self.type_of(pmc))?;
        self.session.spend(slots.len() / 8)?;
        let is_wanted = |slot: &(TypeId, Text)| &*slot.1 == name && owner.is_none_or(|owner| owner == slot.0);
        let Some(slot) = slots.iter().position(is_wanted) else { return Ok(None) };
        self.note_attribute(pmc, slot, stored);
        let Pmc::Object(object) = &mut self.heap[pmc] else { return Ok(Some(VOID)) };
        object.slots[slot] = stored.unwrap_or(object.slots[slot]);
        Ok(Some(object.slots[slot].into()))
    }
}
