//! Machine integers, floats and strings. Models Rakudo's `Metamodel::NativeHOW`.

use crate::{Metamodel, Record, Result, Runtime, Type};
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

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_native(&mut self, name: Option<&str>) -> Result<TypeId, R> {
        self.new_type(name, Record::Native(Native::new(64, true)))
    }
}

impl<V> Type<V> {
    pub fn update_native(&mut self, bits: Option<u8>, is_signed: Option<bool>) {
        if let Record::Native(native) = &mut self.record {
            *native = Native::new(bits.unwrap_or(native.bits), is_signed.unwrap_or(native.is_signed));
        }
    }

    /// For a native type, the class that its values have when used as objects.
    #[inline]
    pub fn native_box(&self) -> Option<TypeId> {
        if let Record::Native(_) = self.record { self.known_mro().get(1).copied() } else { None }
    }
}
