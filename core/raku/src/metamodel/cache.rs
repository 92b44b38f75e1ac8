//! Memos of recent answers about types.

use super::{Metamodel, Shape};
use crate::heap::ObjectId;
use crate::symbol::Symbol;
use alloc::{boxed::Box, vec};
use session::collections::IndexSet;
use trace::TypeId;

/// A type, another id, and a third that is never zero: mostly the metamodel's count of changes.
type Key = (TypeId, u32, u32);

const SIZE_BITS: u32 = 9;

/// No type has this id.
const ANY_TOPIC: u32 = u32::MAX;

/// Each key has one place, and a newer entry takes it over.
pub(super) struct Cache<T>(Box<[Entry<T>]>);

#[derive(Clone, Copy, Default)]
struct Entry<T> {
    class: u32,
    other: u32,
    stamp: u32,
    answer: T,
}

impl<T: Copy + Default> Cache<T> {
    pub fn new() -> Self {
        Self(vec![Entry::default(); 1 << SIZE_BITS].into())
    }

    #[inline(always)]
    fn place(class: TypeId, other: u32) -> usize {
        ((class.0 ^ (other << 12)).wrapping_mul(0x9E37_79B9) >> (u32::BITS - SIZE_BITS)) as usize
    }

    #[inline(always)]
    pub fn get(&self, (class, other, stamp): Key) -> Option<T> {
        let entry = &self.0[Self::place(class, other)];
        let is_hit = entry.class == class.0 && entry.other == other && entry.stamp == stamp;
        if is_hit { Some(entry.answer) } else { None }
    }

    pub fn set(&mut self, (class, other, stamp): Key, answer: T) {
        self.0[Self::place(class, other)] = Entry { class: class.0, other, stamp, answer };
    }
}

/// The curryings that do not match one type. A check tries every path through a lattice of them, so
/// it would take exponential time if it forgot any, as a [`Cache`] may.
#[derive(Default)]
pub(super) struct Refuted {
    /// The type, and the count of changes.
    question: (u32, u32),
    curryings: IndexSet<TypeId>,
}

impl Metamodel {
    pub(super) fn remember_check(&mut self, class: TypeId, expected: TypeId, matched: bool) {
        self.checks.set((class, expected.0, self.changes), matched);
        if !matched && matches!(self[class].shape, Shape::Currying { .. }) {
            let question = (expected.0, self.changes);
            if self.refuted.question != question {
                self.refuted = Refuted { question, ..Refuted::default() };
            }
            self.refuted.curryings.insert(class);
        }
    }

    pub(super) fn is_refuted(&self, class: TypeId, expected: TypeId) -> bool {
        self.refuted.question == (expected.0, self.changes) && self.refuted.curryings.contains(&class)
    }

    /// The method that every such call finds, if one has been made since the last change.
    #[inline(always)]
    pub fn known_method(&self, class: TypeId, name: Symbol) -> Option<ObjectId> {
        self.dispatches.get((class, name.0, self.changes))?
    }

    /// Whether every value of `class` matches `expected`, if that has been found out.
    #[inline(always)]
    pub fn known_check(&self, class: TypeId, expected: TypeId) -> Option<bool> {
        self.checks.get((class, expected.0, self.changes))
    }

    /// Whether smartmatching against `class` is a plain type check, if that has been found out.
    #[inline(always)]
    pub fn known_to_accept_by_type_check(&self, class: TypeId) -> Option<bool> {
        self.checks.get((class, ANY_TOPIC, self.changes))
    }

    pub(super) fn remember_accepting(&mut self, class: TypeId, by_type_check: bool) {
        self.checks.set((class, ANY_TOPIC, self.changes), by_type_check);
    }

    /// Needs no count of changes, because a layout is fixed once and for all.
    #[inline(always)]
    pub fn known_slot(&self, class: TypeId, owner: TypeId, name: Symbol) -> Option<u32> {
        self.slots.get(slot_key(class, owner, name))
    }

    pub(super) fn remember_slot(&mut self, class: TypeId, owner: TypeId, name: Symbol, slot: u32) {
        self.slots.set(slot_key(class, owner, name), slot);
    }

    /// Makes the next call of each method search for it again.
    pub fn forget_dispatches(&mut self) {
        self.dispatches = Cache::new();
    }
}

/// A class and its parent may both have the name, so the owner has a say in the place.
#[inline(always)]
fn slot_key(class: TypeId, owner: TypeId, name: Symbol) -> Key {
    (class, name.0 ^ (owner.0 << 8), owner.0 + 1)
}
