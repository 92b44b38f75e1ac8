//! A heap of one kind of object, with a mark-and-sweep collector. It is dropped flat, however
//! deeply its objects refer to one another.

use crate::collections::id;
use alloc::{vec, vec::Vec};
use core::ops::{Index, IndexMut};

/// Small enough that short-lived objects are reused while still in the processor's cache.
const SMALLEST_GROWTH: usize = 1 << 20;

id!(
    /// An object in an [`Arena`].
    Handle
);

/// What an [`Arena`] can hold. The default value fills free entries, so it should own no memory.
pub trait Collectable: Default {
    fn references(&self, found: &mut Vec<Handle>);

    /// The memory that it owns, beyond its own size.
    fn owned_bytes(&self) -> usize;
}

#[derive(Default)]
pub struct Arena<T> {
    entries: Vec<T>,
    free: Vec<Handle>,
    /// What survived the last collection, and all that was allocated since.
    bytes: usize,
    /// How many bytes there may be, beyond the smallest growth, before the next collection.
    allowance: usize,
}

impl<T: Collectable> Arena<T> {
    pub fn allocate(&mut self, object: T) -> Handle {
        self.grew(size_of::<T>() + object.owned_bytes());
        if let Some(handle) = self.free.pop() {
            self[handle] = object;
            return handle;
        }
        self.entries.push(object);
        Handle(self.entries.len() as u32 - 1)
    }

    /// Accounts for memory that an existing object gains.
    pub fn grew(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn wants_collection(&self) -> bool {
        self.bytes > self.allowance + SMALLEST_GROWTH
    }

    /// Frees what `roots` do not reach. The next collection comes before the heap is far past `limit`.
    pub fn collect(&mut self, roots: Vec<Handle>, limit: usize) {
        let mut pending = roots;
        let mut live = vec![false; self.entries.len()];
        self.bytes = 0;
        while let Some(handle) = pending.pop() {
            if !core::mem::replace(&mut live[handle.0 as usize], true) {
                self.bytes += size_of::<T>() + self[handle].owned_bytes();
                self[handle].references(&mut pending);
            }
        }

        self.free.clear();
        for index in (0..live.len()).rev().filter(|&index| !live[index]) {
            self.entries[index] = T::default();
            self.free.push(Handle(index as u32));
        }
        // A sweep costs as much as the arena is long, even when it is mostly empty.
        self.allowance = self.bytes + self.bytes.max(8 * live.len()).min(limit / 4);
    }
}

impl<T> Index<Handle> for Arena<T> {
    type Output = T;

    fn index(&self, handle: Handle) -> &T {
        &self.entries[handle.0 as usize]
    }
}

impl<T> IndexMut<Handle> for Arena<T> {
    fn index_mut(&mut self, handle: Handle) -> &mut T {
        &mut self.entries[handle.0 as usize]
    }
}
