//! The object system: classes, their slots, record types and generic functions.

pub(super) mod access;
pub(super) mod classes;
pub(super) mod generics;
mod layout;
pub(super) mod records;

pub(crate) use generics::NextMethod;

use super::value::{GenericId, Symbol};
use session::SlotPolicy;
use session::collections::{HashMap, Table};
use trace::TypeId;

pub(crate) struct Metamodel {
    pub policy: SlotPolicy,
    pub classes: Table<TypeId, classes::Class>,
    pub generics: Table<GenericId, generics::Generic>,
    pub methods: Table<generics::MethodId, generics::Method>,
    pub nongenerative: HashMap<Symbol, TypeId>,
    /// How many instances have been made. The count stands in for an address.
    pub instances: u32,
    pub constructor_descriptors: u32,
}

impl Metamodel {
    pub fn new(policy: SlotPolicy) -> Self {
        Self {
            policy,
            classes: Table::default(),
            generics: Table::default(),
            methods: Table::default(),
            nongenerative: HashMap::default(),
            instances: 0,
            constructor_descriptors: 0,
        }
    }
}
