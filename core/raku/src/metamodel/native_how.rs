//! Machine integers, floats and strings. Models Rakudo's `Metamodel::NativeHOW`.

use super::{Shape, ty};
use crate::heap::Value;
use crate::number::Number;
use crate::vm::{Result, Vm};
use alloc::format;
use trace::TypeId;

impl Vm<'_> {
    /// For a native type, the class that its values have when used as objects.
    #[inline]
    pub fn native_box(&self, target: TypeId) -> Option<TypeId> {
        let it = &self.types[target];
        if let Shape::Native { .. } = it.shape { it.parents.first().copied() } else { None }
    }

    #[inline]
    pub fn is_native_container(&self, value: Value) -> bool {
        matches!(value, Value::Scalar(scalar) if self.native_box(self.program.descriptors[self.heap[scalar].descriptor].of).is_some())
    }

    /// What a container of a native type starts with.
    pub fn native_zero(&mut self, target: TypeId) -> Option<Value> {
        Some(match self.native_box(target)? {
            ty::INT => Value::Int(0),
            ty::NUM => Value::Num(0.0),
            _ => {
                let empty = self.new_str("");
                self.keep(empty);
                empty
            }
        })
    }

    /// `value` as a container of the native type holds it. An integer wraps around.
    pub fn native_value(&mut self, target: TypeId, value: Value) -> Result<Value> {
        let (Shape::Native { bits, signed }, Some(boxed)) =
            (self.types[target].shape, self.native_box(target))
        else {
            return Ok(value);
        };
        let kind = if boxed == ty::INT {
            "integer"
        } else if boxed == ty::NUM {
            "number"
        } else {
            "string"
        };
        if !value.is_concrete() || !self.inherits(self.class_of(value), boxed) {
            let message =
                format!("This type cannot unbox to a native {kind}: P6opaque, {}", self.type_name(value));
            return Err(self.die(message));
        }
        let spare = 64 - u32::from(bits);
        Ok(match self.as_number(value) {
            _ if boxed == ty::STR => self.unbox(value),
            Some(Number::Num(float)) if bits == 32 => Value::Num(f64::from(float as f32)),
            Some(Number::Num(float)) => Value::Num(float),
            Some(Number::Int(whole)) if signed => Value::Int((whole << spare) >> spare),
            Some(Number::Int(whole)) if spare > 0 || whole >= 0 => {
                Value::Int((((whole as u64) << spare) >> spare) as i64)
            }
            _ => return Err(self.not_supported("a native integer beyond 63 bits")),
        })
    }
}
