//! Maps and sets for a crate without `std`. The hasher is fixed, so that runs are deterministic.

use rustc_hash::FxBuildHasher;

pub type HashMap<K, V> = hashbrown::HashMap<K, V, FxBuildHasher>;
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
pub type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// Declares an index type and the table that it indexes.
#[macro_export]
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl $crate::collections::Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub use id;

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Id for trace::TypeId {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A list that only grows, so the ids that it hands out stay valid.
pub struct Table<I, T> {
    rows: alloc::vec::Vec<T>,
    id: core::marker::PhantomData<I>,
}

impl<I: Id, T> Table<I, T> {
    pub fn push(&mut self, row: T) -> I {
        self.rows.push(row);
        I::new(self.rows.len() - 1)
    }

    /// Indexing, for where a call would cost too much.
    #[inline(always)]
    pub fn row(&self, id: I) -> &T {
        &self.rows.as_slice()[id.index()]
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn iter(&self) -> core::slice::Iter<'_, T> {
        self.rows.iter()
    }

    pub fn bytes(&self) -> usize {
        self.rows.len() * size_of::<T>()
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { rows: alloc::vec::Vec::new(), id: core::marker::PhantomData }
    }
}

impl<I: Id, T> core::ops::Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.row(id)
    }
}

impl<I: Id, T> core::ops::IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows.as_mut_slice()[id.index()]
    }
}
