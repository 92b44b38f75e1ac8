//! PMCs. Code outside this folder reaches one only through [`Vm::vtable`](super::vm::Vm::vtable).

mod aggregates;
mod builtins;
mod classes;
mod entries;
mod instances;
mod lookup;
mod metaobjects;
mod mro;
mod scalars;
mod type_checks;
mod vtable;

pub(super) use entries::{Entry, Math, Overriding, overriding};
pub(super) use lookup::Forwarding;
pub(super) use metaobjects::{Flavour, Metaobject};
pub(super) use vtable::Call;

use super::value::{Text, shared_bytes};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use session::arena::{Collectable, Handle};
use session::collections::IndexMap;
use trace::TypeId;

/// What one entry of a hash takes, beside its key's text.
const HASH_ENTRY_BYTES: usize = 48;

#[derive(Clone, Default)]
pub(super) enum Pmc {
    #[default]
    Null,
    Integer(i64),
    /// What an Integer turns into after some arithmetic. Only whole numbers are supported.
    Float(i64),
    String(Option<Text>),
    Key(Text),
    Array(VecDeque<Handle>),
    Hash(Box<IndexMap<Text, Handle>>),
    /// `end` is the array's length when the iterator was made.
    Iterator {
        array: Handle,
        next: usize,
        end: usize,
    },
    Sub(usize),
    /// A method that Parrot writes in C.
    Native(TypeId, &'static str),
    Exception(Text),
    /// A Class, a PMCProxy or a Role.
    Metaobject(TypeId),
    Object(Object),
}

#[derive(Clone)]
pub(super) struct Object {
    pub class: TypeId,
    /// Its identity in the trace.
    pub number: u32,
    pub slots: Box<[Handle]>,
    /// Whether the trace has its making.
    pub is_traced: bool,
}

impl Collectable for Pmc {
    fn references(&self, found: &mut Vec<Handle>) {
        match self {
            Self::Array(elements) => found.extend(elements),
            Self::Hash(entries) => found.extend(entries.values()),
            Self::Iterator { array, .. } => found.push(*array),
            Self::Object(object) => found.extend(&object.slots),
            _ => {}
        }
    }

    fn owned_bytes(&self) -> usize {
        match self {
            Self::String(Some(text)) | Self::Key(text) | Self::Exception(text) => shared_bytes(text),
            Self::Array(elements) => elements.capacity() * size_of::<Handle>(),
            Self::Hash(entries) => {
                entries.keys().map(|key| HASH_ENTRY_BYTES + shared_bytes(key)).sum::<usize>()
                    + size_of_val(&**entries)
            }
            Self::Object(object) => size_of_val(&*object.slots),
            _ => 0,
        }
    }
}
