//! A stack whose spare room is initialized, so that the interpreter can work on it as on a slice.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Index, IndexMut};

pub(crate) struct Stack<T> {
    /// What lies past `len` is stale, and keeps nothing alive.
    pub(super) room: Vec<T>,
    pub(super) len: usize,
}

impl<T: Copy> Stack<T> {
    pub fn new() -> Self {
        Self { room: Vec::new(), len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len >= self.room.len()
    }

    #[cold]
    pub(super) fn grow(&mut self, filler: T) {
        self.room.resize(self.room.len() + 64, filler);
    }

    #[inline(always)]
    pub fn push(&mut self, entry: T) {
        if self.is_full() {
            self.grow(entry);
        }
        self.room.as_mut_slice()[self.len] = entry;
        self.len += 1;
    }

    #[inline(always)]
    pub fn push_copies(&mut self, entry: T, count: usize) {
        while self.len + count > self.room.len() {
            self.grow(entry);
        }
        self.room[self.len..][..count].fill(entry);
        self.len += count;
    }

    /// Drops the entries from `len` on.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.len = len;
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self[self.len])
    }

    pub fn push_all(&mut self, entries: &[T]) {
        for &entry in entries {
            self.push(entry);
        }
    }

    pub fn insert(&mut self, index: usize, entry: T) {
        self.push(entry);
        self.above(index).rotate_right(1);
    }

    pub fn remove(&mut self, index: usize) -> T {
        self.above(index).rotate_left(1);
        self.len -= 1;
        self[self.len]
    }

    pub fn split_off(&mut self, index: usize) -> Vec<T> {
        let entries = self.above(index).to_vec();
        self.len = index;
        entries
    }

    fn above(&mut self, index: usize) -> &mut [T] {
        &mut self.room[index..self.len]
    }
}

impl<T> Deref for Stack<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.room[..self.len]
    }
}

impl<T> DerefMut for Stack<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }
}

impl<T> Index<usize> for Stack<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.room.as_slice()[index]
    }
}

impl<T> IndexMut<usize> for Stack<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.room.as_mut_slice()[index]
    }
}
