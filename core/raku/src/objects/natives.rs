//! Machine integers, floats and strings.

use crate::heap::Value;
use crate::number::Number;
use crate::vm::{Result, Vm};
use alloc::format;
use metamodel::{Record, Revision, ty};
use trace::{TypeId, TypeKind};

impl Vm<'_> {
    #[inline]
    pub fn is_native_container(&self, value: Value) -> bool {
        matches!(value, Value::Scalar(scalar) if self.types[self.program.descriptors[self.heap[scalar].descriptor].of].native_box().is_some())
    }

    /// What a container of a native type starts with.
    pub fn native_zero(&mut self, target: TypeId) -> Option<Value> {
        Some(match self.types[target].native_box()? {
            ty::INT => Value::Int(0),
            ty::NUM => Value::Num(if self.types.revision == Revision::C && self.compiling > 0 {
                f64::NAN
            } else {
                0.0
            }),
            _ => {
                let empty = self.new_str("");
                self.keep(empty);
                empty
            }
        })
    }

    /// What a container of this type holds before it is assigned to.
    pub fn default_of(&mut self, of: TypeId) -> Result<Value> {
        let it = &self.types[of];
        let stays = it.kind() == TypeKind::Subset
            && it.revision() < Revision::E
            && self.types.find_coercion(of).is_none();
        let default = if stays { of } else { self.meta().nominalize(of)? };
        Ok(self.native_zero(default).unwrap_or(default.into()))
    }

    /// `value` as a container of the native type holds it. An integer wraps around.
    pub fn native_value(&mut self, target: TypeId, value: Value) -> Result<Value> {
        let (&Record::Native(native), Some(boxed)) =
            (self.types[target].record(), self.types[target].native_box())
        else {
            return Ok(value);
        };
        // An identity is a boxed string, though it is no `Str`.
        if boxed == ty::STR
            && value.is_concrete()
            && let Some(Value::Type(identity)) = self.loaded_from_setting("ObjAt")
            && self.types.inherits(self.class_of(value), identity)
        {
            return self.text(value).map(|text| self.shared_str(text));
        }
        let kind = if boxed == ty::INT {
            "integer"
        } else if boxed == ty::NUM {
            "number"
        } else {
            "string"
        };
        if !value.is_concrete() || !self.types.inherits(self.class_of(value), boxed) {
            let message =
                format!("This type cannot unbox to a native {kind}: P6opaque, {}", self.type_name(value));
            return Err(self.die(message));
        }
        let (bits, signed) = (native.bits(), native.is_signed());
        let spare = 64 - u32::from(bits);
        Ok(match self.as_number(value) {
            _ if boxed == ty::STR => self.unbox(value),
            Some(Number::Num(float)) if bits == 32 => Value::Num(f64::from(float as f32)),
            Some(Number::Num(float)) => Value::Num(float),
            Some(Number::Int(whole)) if signed => Value::Int((whole << spare) >> spare),
            Some(Number::Int(whole)) if spare > 0 || whole >= 0 => {
                Value::Int((((whole as u64) << spare) >> spare) as i64)
            }
            // Only an operation on natives gives a number that is just out of range, and that wraps around.
            Some(whole) if whole.bits() <= 65 => {
                let arguments = [value, Value::Int(bits.into()), signed.into()];
                self.call_setting("__wrapped", &arguments)?
            }
            whole => {
                return Err(self.die(format!(
                    "Cannot unbox {} bit wide bigint into native integer",
                    whole.map_or(0, |it| it.bits())
                )));
            }
        })
    }
}
