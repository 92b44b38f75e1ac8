//! A fixed-size memo of recent answers about types.

use alloc::{vec, vec::Vec};

/// A type, up to two more ids, and the metamodel's count of changes, which is never zero.
pub(super) type Key = [u32; 4];

const SIZE_BITS: u32 = 9;

/// Each key has one place, and a newer entry takes it over.
pub(super) struct Cache<T>(Vec<(Key, T)>);

impl<T: Copy + Default> Cache<T> {
    pub fn new() -> Self {
        Self(vec![Default::default(); 1 << SIZE_BITS])
    }

    #[inline]
    fn place([first, second, third, _]: Key) -> usize {
        let mixed = first ^ (second << 10) ^ (third << 20);
        (mixed.wrapping_mul(0x9E37_79B9) >> (u32::BITS - SIZE_BITS)) as usize
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<T> {
        let (found, answer) = self.0[Self::place(key)];
        (found == key).then_some(answer)
    }

    pub fn set(&mut self, key: Key, answer: T) {
        self.0[Self::place(key)] = (key, answer);
    }
}
