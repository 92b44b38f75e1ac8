//! SMOP's p6opaque: prototypes, composition piles and storage spaces.
//!
//! It runs on Raku's parser and interpreter, as their [`ObjectModel`]. The program's classes and roles
//! become *participants*. Built-in types, enums and subsets stay as they are in Raku.

mod construction;
mod events;
mod journal;
mod lookup;
mod methods;
mod pile;
mod storage;

use crate::heap::{ObjectId, Value};
use crate::objects::RakuObjects;
use crate::vm::{Found, ObjectModel, Result, Unwind, Vm};
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::collections::HashMap;
use trace::TypeId;

pub(crate) use events::note_pile;

#[derive(Default)]
pub(crate) struct Prototypes {
    participants: HashMap<TypeId, Participant>,
    /// For each role as the program names it, its participant.
    roles: HashMap<TypeId, TypeId>,
    /// Lookup orders, until any pile changes.
    orders: HashMap<TypeId, Rc<[TypeId]>>,
    /// The code of each of [`methods`]' built-ins that has been used.
    builtins: HashMap<&'static str, ObjectId>,
    journal: journal::Journal,
}

/// A class, a role, or what one self-contained object has added to itself. Its methods and
/// attributes are in the tables of the type that it is filed under.
#[derive(Clone)]
struct Participant {
    /// What the program calls it, and so what `.WHAT` gives.
    named: TypeId,
    /// What its methods were compiled for. A cloned prototype shares that with its original.
    author: TypeId,
    /// Set if it belongs to one object, whose prototype this is.
    prototype: Option<TypeId>,
    /// From top to bottom. Lookup starts at the bottom.
    pile: Vec<TypeId>,
    class_storage: ObjectId,
    class_slots: Vec<Symbol>,
}

impl Participant {
    /// Where its class storage keeps `name`.
    fn class_slot(&self, name: Symbol) -> Option<(ObjectId, usize)> {
        Some((self.class_storage, self.class_slots.iter().position(|&slot| slot == name)?))
    }
}

pub(crate) struct SmopObjects;

impl ObjectModel for SmopObjects {
    fn start(&self, vm: &mut Vm) -> Result<()> {
        journal::start(vm);
        methods::replace_routines(vm)
    }

    fn finish(&self, vm: &mut Vm) {
        journal::note_changed_slots(vm);
    }

    fn has_prototypes(&self) -> bool {
        true
    }

    fn compose(&self, vm: &mut Vm, target: TypeId) -> Result<()> {
        let it = &vm.types[target];
        if it.is_builtin() || !it.is_declared_class() {
            vm.meta().compose(target)
        } else {
            pile::compose(vm, target)
        }
    }

    fn find_method(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>> {
        let class = vm.class_of(invocant);
        if is_participant(vm, class) {
            return lookup::find_method(vm, invocant, name);
        }
        if is_role(vm, class) && vm.is_punned_call(name) {
            return Ok(Some(Found::Redirect(pile::participant(vm, class)?.into())));
        }
        match methods::metamethod(vm, invocant, name)? {
            Some(method) => Ok(Some(Found::Method(method))),
            None => RakuObjects.find_method(vm, invocant, name),
        }
    }

    fn methods_in_order(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Vec<ObjectId>> {
        if !is_participant(vm, vm.class_of(invocant)) {
            return RakuObjects.methods_in_order(vm, invocant, name);
        }
        lookup::methods_in_order(vm, vm.class_of(invocant), name)
    }

    fn method_not_found(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Unwind {
        RakuObjects.method_not_found(vm, invocant, name)
    }

    fn find_qualified_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        context: TypeId,
        qualifier: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        if !(is_participant(vm, qualifier) || is_role(vm, qualifier)) || !vm.is_type(invocant, qualifier)? {
            return vm.find_qualified_method(invocant, context, qualifier, name);
        }
        let start = pile::participant(vm, qualifier)?;
        let method = lookup::methods_in_order(vm, start, name)?.first().copied();
        method.ok_or_else(|| self.method_not_found(vm, start.into(), name))
    }

    fn find_private_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        let owner = if is_role(vm, owner) { pile::participant(vm, owner)? } else { owner };
        RakuObjects.find_private_method(vm, invocant, owner, name)
    }

    fn attribute_slot(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<(ObjectId, usize)> {
        let owner = if is_role(vm, owner) { pile::participant(vm, owner)? } else { owner };
        if !is_participant(vm, owner) {
            return RakuObjects.attribute_slot(vm, invocant, owner, name);
        }
        let invocant = vm.fetch(invocant)?;
        if is_participant(vm, vm.class_of(invocant)) {
            return storage::find_slot(vm, invocant, owner, name);
        }
        let (name, got) = (vm.symbols[name].clone(), vm.type_name(invocant));
        Err(vm.die(format!("Cannot look up {name} in a {got}, which has no storage spaces")))
    }
}

fn is_participant(vm: &Vm, class: TypeId) -> bool {
    !ty::is_core(class) && vm.prototypes.participants.contains_key(&class)
}

fn is_role(vm: &Vm, class: TypeId) -> bool {
    vm.types[class].is_punnable() && !vm.types[class].is_builtin()
}

/// The prototype of an object of `class`. A prototype is its own.
fn prototype_of(vm: &Vm, class: TypeId) -> TypeId {
    vm.prototypes.participants.get(&class).and_then(|it| it.prototype).unwrap_or(class)
}

fn update(vm: &mut Vm, class: TypeId, change: impl FnOnce(&mut Participant)) {
    vm.prototypes.participants.get_mut(&class).map(change);
}
