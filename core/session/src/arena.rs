//! A heap of one kind of object.

use crate::collections::id;
use crate::collector::{Collector, Store, Stores};
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

id!(
    /// An object in an [`Arena`].
    Handle
);

/// An object in a heap. Never zero, which keeps frames and code objects small: they have many optional ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(NonZeroU32);

impl ObjectId {
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What an [`Arena`] can hold. The default value fills free entries, so it should own no memory.
pub trait Collectable: Default {
    fn references(&self, found: &mut Vec<Handle>);

    /// The memory that it owns, beyond its own size.
    fn owned_bytes(&self) -> usize;
}

#[derive(Default)]
pub struct Arena<T> {
    store: Store<T>,
    collector: Collector,
}

impl<T: Collectable> Arena<T> {
    pub fn allocate(&mut self, object: T) -> Handle {
        self.grew(object.owned_bytes());
        let index = self.store.claim(&mut self.collector, T::default);
        self.store.entries[index] = object;
        Handle(index as u32)
    }

    /// Accounts for memory that an existing object gains.
    pub fn grew(&mut self, bytes: usize) {
        self.collector.grew(bytes);
    }

    pub fn bytes(&self) -> usize {
        self.collector.bytes()
    }

    pub fn wants_collection(&self) -> bool {
        self.collector.wants_collection()
    }

    pub fn collect(&mut self, roots: Vec<Handle>, limit: usize) {
        self.collector.collect(&mut self.store, roots, limit);
    }
}

impl<T: Collectable> Stores for Store<T> {
    type Reference = Handle;

    fn start_marking(&mut self, pinned_before: u64, found: &mut Vec<Handle>) {
        found.extend(Store::start_marking(self, pinned_before).map(|index| Handle(index as u32)));
    }

    fn mark(&mut self, Handle(index): Handle, found: &mut Vec<Handle>) -> usize {
        if !Store::mark(self, index as usize) {
            return 0;
        }
        let object = &self.entries[index as usize];
        object.references(found);
        size_of::<T>() + object.owned_bytes()
    }

    fn sweep(&mut self) -> usize {
        Store::sweep(self, |object| *object = T::default())
    }
}

impl<T> Index<Handle> for Arena<T> {
    type Output = T;

    fn index(&self, handle: Handle) -> &T {
        &self.store.entries[handle.0 as usize]
    }
}

impl<T> IndexMut<Handle> for Arena<T> {
    fn index_mut(&mut self, handle: Handle) -> &mut T {
        &mut self.store.entries[handle.0 as usize]
    }
}
