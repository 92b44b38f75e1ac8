//! Machine integers, floats and strings. Models Rakudo's `Metamodel::NativeHOW`.

use crate::{Record, Type};
use trace::TypeId;

#[derive(Clone, Copy)]
pub struct Native {
    bits: u8,
    is_signed: bool,
}

impl Native {
    pub(crate) const fn new(bits: u8, is_signed: bool) -> Self {
        Self { bits, is_signed }
    }

    pub fn bits(self) -> u8 {
        self.bits
    }

    pub fn is_signed(self) -> bool {
        self.is_signed
    }
}

impl<V> Type<V> {
    /// For a native type, the class that its values have when used as objects.
    #[inline]
    pub fn native_box(&self) -> Option<TypeId> {
        if let Record::Native(_) = self.record { self.parents().first().copied() } else { None }
    }
}
