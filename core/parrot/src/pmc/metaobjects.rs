//! Class, PMCProxy and Role: their tables, and the vtable entries that read and fill them.

use super::builtins::FIXED_ARRAY;
use super::lookup::Found;
use super::vtable::Call;
use super::{Entry, HASH_ENTRY_BYTES, Overriding, Pmc, overriding};
use crate::events::shortened;
use crate::names::is_among;
use crate::value::{Kind, Text, VOID, Value};
use crate::vm::{Result, Vm, exception, not_supported, throw};
use alloc::{format, rc::Rc, vec::Vec};
use session::Span;
use session::arena::Handle;
use session::collections::{IndexMap, IndexSet};
use trace::{ParrotEvent, RoleConflict, TypeId};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flavour {
    Class,
    Proxy,
    Role,
}

pub(crate) struct Metaobject {
    pub flavour: Flavour,
    pub pmc: Handle,
    pub name: Text,
    /// A role that is named inside a namespace has that in front of its name.
    pub full_name: Text,
    pub span: Span,
    /// False for a PMCProxy that nothing has needed yet.
    pub exists: bool,
    pub methods: IndexMap<Text, Handle>,
    pub overrides: IndexMap<Text, Handle>,
    pub attributes: IndexSet<Text>,
    pub roles: IndexSet<TypeId>,
    /// Classes, and under the proposal also roles and objects.
    pub parents: Vec<Handle>,
    /// Parrot's `all_parents`. It is worked out for a new parent and for the first instance, so it does
    /// not follow what ancestors gain in between.
    pub mro: Rc<[Handle]>,
    /// The C3 order as of this many [`Vm::rearrangements`].
    pub linearization: Option<(u32, Rc<[Handle]>)>,
    pub is_parent: bool,
    /// The attributes of an instance, each with its class. The first instance fixes them.
    pub slots: Option<Rc<[(TypeId, Text)]>>,
    /// What `find_method` has found for instances. Nothing clears it.
    pub cache: IndexMap<Text, Found>,
}

impl Metaobject {
    pub fn references(&self, found: &mut Vec<Handle>) {
        found.extend(
            self.mro.iter().chain(&self.parents).chain(self.methods.values()).chain(self.overrides.values()),
        );
        found.extend(self.cache.values().map(|cached| cached.method));
    }
}

impl Vm<'_, '_> {
    pub(super) fn add_metaobject(&mut self, flavour: Flavour, name: Text) -> Result<TypeId> {
        self.reserve_for_good(2 * size_of::<Metaobject>())?;
        let pmc = self.allocate(Pmc::Metaobject(TypeId(self.metaobjects.len() as u32)));
        Ok(self.metaobjects.push(Metaobject {
            flavour,
            pmc,
            full_name: name.clone(),
            name,
            span: self.span,
            exists: true,
            methods: IndexMap::default(),
            overrides: IndexMap::default(),
            attributes: IndexSet::default(),
            roles: IndexSet::default(),
            parents: Vec::new(),
            mro: [pmc].into(),
            linearization: None,
            is_parent: false,
            slots: None,
            cache: IndexMap::default(),
        }))
    }

    /// An anonymous Class or Role.
    pub(super) fn new_metaobject(&mut self, flavour: Flavour) -> Result<TypeId> {
        let id = self.add_metaobject(flavour, Text::default())?;
        self.note_metaobject(id);
        Ok(id)
    }

    pub fn metaobject_of(&self, pmc: Handle) -> Option<TypeId> {
        if let Pmc::Metaobject(id) = self.heap[pmc] { Some(id) } else { None }
    }

    /// A Class or a PMCProxy: what today's Parrot allows in an MRO.
    pub fn class_of_entry(&self, pmc: Handle) -> Option<TypeId> {
        self.metaobject_of(pmc).filter(|&id| self.metaobjects[id].flavour != Flavour::Role)
    }

    #[inline(never)]
    pub(super) fn metaobject_entry(&mut self, id: TypeId, call: Call) -> Result<Option<Value>> {
        let is_role = self.metaobjects[id].flavour == Flavour::Role;
        let first = call.first();
        match call.entry {
            Entry::Get if call.result == Kind::Str => {
                return Ok(Some(self.metaobjects[id].full_name.clone().into()));
            }
            Entry::Get if !is_role => return self.unsupported_entry(call),
            Entry::IsEqual if !is_role => return Ok(Some((call.pmc == first.pmc()).into())),
            Entry::Instantiate if id == FIXED_ARRAY => return self.cannot_make(id),
            Entry::Instantiate => return self.instantiate(id).map(|made| Some(made.into())),
            Entry::Inspect => return self.inspect(id, first.str()).map(Some),
            Entry::FindClassMethod => return self.find_class_method(call).map(|found| Some(found.into())),
            Entry::Isa if !is_role => return self.class_isa(id, first).map(|isa| Some(isa.into())),
            Entry::Does => return self.metaobject_does(id, first).map(|does| Some(does.into())),
            Entry::AddParent if !is_role => self.add_parent(id, first.pmc())?,
            Entry::AddAttribute => self.add_attribute(id, first.text())?,
            Entry::AddMethod => self.add_method(id, first.text(), call.last().pmc(), false)?,
            Entry::AddRole => self.add_role(id, first.pmc())?,
            _ => return Ok(None),
        }
        Ok(Some(VOID))
    }

    /// Gives copies, so that changing them changes nothing.
    fn inspect(&mut self, id: TypeId, what: &str) -> Result {
        let metaobject = &self.metaobjects[id];
        let is_class = metaobject.flavour != Flavour::Role;
        Ok(Value::Pmc(match what {
            "parents" if is_class => self.new_array(&metaobject.parents.clone())?,
            "all_parents" if is_class => {
                self.note_mro(id);
                self.new_array(&self.metaobjects[id].mro.clone())?
            }
            "methods" => self.new_hash(metaobject.methods.clone())?,
            "vtable_overrides" if is_class => self.new_hash(metaobject.overrides.clone())?,
            "name" => self.allocate(Pmc::String(Some(metaobject.name.clone()))),
            "roles" => {
                let roles: Vec<Handle> =
                    metaobject.roles.iter().map(|&role| self.metaobjects[role].pmc).collect();
                self.new_array(&roles)?
            }
            _ if is_among("attributes attrib_index flags id namespace", what) => {
                return not_supported(&format!("inspecting '{what}'"));
            }
            _ => throw!("Unknown introspection value '{what}'"),
        }))
    }

    pub(super) fn require_no_instance(&self, id: TypeId) -> Result<()> {
        if self.metaobjects[id].slots.is_some() {
            throw!("Modifications to classes are not allowed after instantiation");
        }
        Ok(())
    }

    /// Accounts for a new entry in one of a metaobject's tables.
    fn change(&mut self, name: &str) -> Result<()> {
        self.changes = self.changes.wrapping_add(1);
        self.reserve_for_good(HASH_ENTRY_BYTES + name.len())
    }

    fn add_attribute(&mut self, id: TypeId, name: Text) -> Result<()> {
        self.require_no_instance(id)?;
        self.change(&name)?;
        let class = &mut self.metaobjects[id];
        if !class.attributes.insert(name.clone()) && class.flavour != Flavour::Role {
            throw!("Attribute '{name}' already exists in '{}'", class.full_name);
        }
        self.emit(&|_| ParrotEvent::PmcAttributeAdded { target: id, name: shortened(&name) });
        Ok(())
    }

    pub(super) fn add_method(
        &mut self,
        id: TypeId,
        name: Text,
        sub: Handle,
        from_namespace: bool,
    ) -> Result<()> {
        let owner = &self.metaobjects[id];
        match owner.methods.get(&name) {
            Some(_) if owner.flavour == Flavour::Role => {
                throw!("Currently, adding multiple methods of the same name is not supported.")
            }
            Some(&existing) if existing == sub => return Ok(()),
            Some(_) => throw!(
                "A method named '{name}' already exists in class '{}'. It may have been supplied by a role",
                owner.full_name
            ),
            None => self.change(&name)?,
        }
        self.note_sub(id, &name, sub, false, from_namespace);
        self.metaobjects[id].methods.insert(name, sub);
        Ok(())
    }

    pub(super) fn add_override(
        &mut self,
        id: TypeId,
        entry: Text,
        sub: Handle,
        from_namespace: bool,
    ) -> Result<()> {
        match overriding(&entry) {
            _ if self.metaobjects[id].flavour == Flavour::Role => {
                return Err(self.not_implemented(self.metaobjects[id].pmc, "add_vtable_override"));
            }
            Overriding::NoSuchEntry => throw!("'{entry}' is not a valid vtable function name"),
            Overriding::NotSupported(what) => return not_supported(&what),
            Overriding::Allowed => self.change(&entry)?,
        }
        self.note_sub(id, &entry, sub, true, from_namespace);
        self.metaobjects[id].overrides.insert(entry, sub);
        Ok(())
    }

    /// Copies all of the role's methods, or none. Even the class's own method is a conflict.
    fn add_role(&mut self, id: TypeId, role: Handle) -> Result<()> {
        let Some(role) = self.metaobject_of(role) else {
            self.vtable(role, Entry::FindMethodToCall, &[Text::from("methods").into()], Kind::Pmc)?;
            throw!("Method 'methods' not found");
        };
        let target = &self.metaobjects[id];
        if target.roles.contains(&role) {
            return Ok(());
        }
        let methods = self.metaobjects[role].methods.clone();
        self.session.spend(methods.len())?;
        let conflict = methods.keys().find_map(|name| {
            let existing = target.methods.get(name)?;
            let supplies = |role: &&TypeId| self.metaobjects[**role].methods.get(name) == Some(existing);
            let supplied_by = target.roles.iter().find(supplies).copied();
            Some(RoleConflict { name: (**name).into(), existing: self.sub_ref(*existing), supplied_by })
        });
        self.emit(&|vm| ParrotEvent::PmcRoleComposed {
            target: id,
            role,
            methods: methods
                .iter()
                .filter(|(name, _)| conflict.as_ref().is_none_or(|it| it.name == ***name))
                .map(|(name, &sub)| (shortened(name), vm.sub_ref(sub)))
                .collect(),
            conflict: conflict.clone(),
        });
        if let Some(RoleConflict { name, existing, .. }) = conflict {
            let mut error =
                exception(format_args!("A conflict occurred during role composition due to method '{name}'"));
            let incoming = self.sub_ref(methods[name.as_str()]);
            for (sub, label) in
                [(existing, "the class already has this one"), (incoming, "the role brings this one")]
            {
                error = error.with_related(sub.span, label);
            }
            return Err(error.into());
        }
        self.change("")?;
        self.reserve_for_good(methods.len() * HASH_ENTRY_BYTES)?;
        self.metaobjects[id].methods.extend(methods);
        self.metaobjects[id].roles.insert(role);
        Ok(())
    }
}
