//! Memos of recent answers about types.

use crate::{Symbol, Types};
use alloc::{boxed::Box, vec};
use session::arena::ObjectId;
use session::collections::IndexSet;
use trace::{TypeId, TypeKind};

/// A type, another id, and a third that is never zero: mostly the metamodel's count of changes.
type Key = (TypeId, u32, u32);

const SIZE_BITS: u32 = 9;

/// No type has this id.
const ANY_TOPIC: u32 = u32::MAX;

/// Each key has one place, and a newer entry takes it over.
pub struct Cache<T>(Box<[Entry<T>]>);

#[derive(Clone, Copy, Default)]
struct Entry<T> {
    class: u32,
    other: u32,
    stamp: u32,
    answer: T,
}

impl<T: Copy + Default> Default for Cache<T> {
    fn default() -> Self {
        Self(vec![Entry::default(); 1 << SIZE_BITS].into())
    }
}

impl<T: Copy> Cache<T> {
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

#[derive(Default)]
pub(crate) struct Memos {
    /// What the MRO has.
    lookups: Cache<Option<ObjectId>>,
    /// The methods that a built-in class was found not to have, which no change alters.
    unlisted: Cache<bool>,
    checks: Cache<bool>,
    refuted: Refuted,
}

/// The curryings that do not match one type. A check tries every path through a lattice of them, so
/// it would take exponential time if it forgot any, as a [`Cache`] may.
#[derive(Default)]
struct Refuted {
    /// The type, and the count of changes.
    question: (u32, u32),
    curryings: IndexSet<TypeId>,
}

impl<V> Types<V> {
    pub(crate) fn remember_check(&mut self, class: TypeId, expected: TypeId, matched: bool) {
        self.memos.checks.set((class, expected.0, self.changes), matched);
        if !matched && self[class].kind() == TypeKind::Currying {
            let question = (expected.0, self.changes);
            if self.memos.refuted.question != question {
                self.memos.refuted = Refuted { question, ..Refuted::default() };
            }
            self.memos.refuted.curryings.insert(class);
        }
    }

    pub(crate) fn is_refuted(&self, class: TypeId, expected: TypeId) -> bool {
        self.memos.refuted.question == (expected.0, self.changes)
            && self.memos.refuted.curryings.contains(&class)
    }

    /// Whether every value of `class` matches `expected`, if that has been found out.
    #[inline(always)]
    pub fn known_check(&self, class: TypeId, expected: TypeId) -> Option<bool> {
        self.memos.checks.get((class, expected.0, self.changes))
    }

    /// Whether smartmatching against `class` is a plain type check, if that has been found out.
    #[inline(always)]
    pub fn known_to_accept_by_type_check(&self, class: TypeId) -> Option<bool> {
        self.memos.checks.get((class, ANY_TOPIC, self.changes))
    }

    pub(crate) fn remember_accepting(&mut self, class: TypeId, by_type_check: bool) {
        self.memos.checks.set((class, ANY_TOPIC, self.changes), by_type_check);
    }

    #[inline]
    pub(crate) fn known_lookup(&self, class: TypeId, name: Symbol) -> Option<Option<ObjectId>> {
        self.memos.lookups.get((class, name.0, self.changes))
    }

    pub(crate) fn remember_lookup(&mut self, class: TypeId, name: Symbol, found: Option<ObjectId>) {
        self.memos.lookups.set((class, name.0, self.changes), found);
    }

    pub(crate) fn is_known_unlisted(&self, class: TypeId, name: Symbol) -> bool {
        self.memos.unlisted.get((class, name.0, 1)).is_some()
    }

    pub(crate) fn remember_unlisted(&mut self, class: TypeId, name: Symbol) {
        self.memos.unlisted.set((class, name.0, 1), true);
    }
}
