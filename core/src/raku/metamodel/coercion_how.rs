//! Turning a value into another type. Models Rakudo's `Metamodel::CoercionHOW`.

use super::{Shape, ty};
use crate::raku::heap::{ObjectId, Value};
use crate::raku::vm::{Found, Result, Unwind, Vm};
use crate::trace::TypeId;
use alloc::format;

impl Vm<'_> {
    /// Whether `value` is already what the coercion makes.
    pub fn is_coerced(&mut self, value: Value, coercion: TypeId) -> Result<bool> {
        self.types[coercion].shape.wrappee().map_or(Ok(false), |target| self.is_type(value, target))
    }

    /// Tries the value's method named after the target, then the target's `COERCE`, then its `new`.
    pub fn coerce(&mut self, coercion: TypeId, value: Value) -> Result<Value> {
        let Shape::Coercion { target, source } = self.types[coercion].shape else { return Ok(value) };
        let mut value = self.fetch(value)?;
        if let Some(inner) = self.find_coercion(target) {
            value = self.nested(|vm| vm.coerce(inner, value))?;
        }
        if self.is_type(value, target)? {
            return Ok(value);
        }
        if let Some(inner) = self.find_coercion(source) {
            value = self.nested(|vm| vm.coerce(inner, value))?;
        }
        if !self.is_type(value, source)? {
            return Err(self.impossible_coercion(
                target,
                value,
                &format!("value is of unacceptable type {}", self.type_name(value)),
            ));
        }

        let nominal = self.nominalize(target)?;
        let name = self.types[nominal].name.clone();
        let symbol = self.intern(&name);
        let class = self.class_of(value);
        if !self.types[class].shape.is_punnable()
            && matches!(self.default_find_method(class, value, symbol, false)?, Some(Found::Method(_)))
        {
            let coerced = self.call_method(value, &name, &[])?;
            return self.check_coerced(target, value, &name, coerced);
        }

        let class = if self.types[nominal].shape.is_punnable() { self.pun(nominal)? } else { nominal };
        for name in ["COERCE", "new"] {
            let symbol = self.intern(name);
            let Some(method) = self.lookup_method(class, symbol)? else { continue };
            if self.can_take(method, &[class.into(), value])? && self.code(method).package != Some(ty::MU) {
                let coerced = self.call_method(class.into(), name, &[value])?;
                return self.check_coerced(target, value, name, coerced);
            }
        }
        Err(self.impossible_coercion(target, value, "no acceptable coercion method found"))
    }

    fn can_take(&mut self, method: ObjectId, arguments: &[Value]) -> Result<bool> {
        let args = self.push_args(arguments);
        let takes = match self.code(method).dispatcher {
            Some(_) => self.select(method, args).map(|selection| selection.chosen.is_some()),
            None => self.binds(method, args),
        };
        self.stack.truncate(args.base as usize);
        takes
    }

    fn check_coerced(&mut self, target: TypeId, value: Value, method: &str, coerced: Value) -> Result<Value> {
        let coerced = self.fetch(coerced)?;
        if self.class_of(coerced) == ty::FAILURE || self.is_type(coerced, target)? {
            return Ok(coerced);
        }
        let kind = if coerced.is_concrete() { "an instance of" } else { "a type object" };
        Err(self.impossible_coercion(
            target,
            value,
            &format!("method {method} returned {kind} {}", self.type_name(coerced)),
        ))
    }

    fn impossible_coercion(&mut self, target: TypeId, value: Value, hint: &str) -> Unwind {
        let message = format!(
            "Impossible coercion from '{}' into '{}': {hint}",
            self.type_name(value),
            self.types[target].name
        );
        let attributes = [
            ("target-type", target.into()),
            ("from-type", self.class_of(value).into()),
            ("hint", self.new_str(hint)),
        ];
        self.throw("X::Coerce::Impossible", message, &attributes)
    }
}
