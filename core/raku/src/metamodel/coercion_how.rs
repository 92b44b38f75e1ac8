//! Turning a value into another type. Models Rakudo's `Metamodel::CoercionHOW`.

use super::{Shape, ty};
use crate::heap::{ObjectId, Value};
use crate::inquiry::Tried;
use crate::vm::{Found, Result, Unwind, Vm};
use alloc::format;
use trace::{Route, TypeId};

impl Vm<'_> {
    /// Whether `value` is already what the coercion makes.
    pub fn is_coerced(&mut self, value: Value, coercion: TypeId) -> Result<bool> {
        self.types[coercion].shape.wrappee().map_or(Ok(false), |target| self.is_type(value, target))
    }

    /// Tries the value's method named after the target, then the target's `COERCE`, then its `new`.
    pub fn coerce(&mut self, coercion: TypeId, value: Value) -> Result<Value> {
        let mut tried = [None; 3];
        match self.try_routes(coercion, value, &mut tried) {
            Ok(coerced) => {
                if let Some(site) = self.asked_site().filter(|_| !self.types[coercion].builtin) {
                    self.decide(site, self.coerced(coercion, value, &tried, Some(coerced)));
                }
                Ok(coerced)
            }
            Err(unwind) => Err(self.refusing(unwind, |vm| vm.coerced(coercion, value, &tried, None))),
        }
    }

    fn try_routes(
        &mut self,
        coercion: TypeId,
        value: Value,
        tried: &mut [Option<Tried>; 3],
    ) -> Result<Value> {
        let Shape::Coercion { target, source } = self.types[coercion].shape else { return Ok(value) };
        let mut value = self.fetch(value)?;
        if let Some(inner) = self.find_coercion(target) {
            value = self.nested(|vm| vm.coerce(inner, value))?;
        }
        if self.is_type(value, target)? {
            tried[0] = Some((Route::Unchanged, None, true));
            return Ok(value);
        }
        if let Some(inner) = self.find_coercion(source) {
            value = self.nested(|vm| vm.coerce(inner, value))?;
        }
        if !self.is_type(value, source)? {
            tried[0] = Some((Route::Unacceptable, None, true));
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
        tried[0] = Some((Route::TargetMethod, None, false));
        if !self.types[class].shape.is_punnable()
            && let Some(Found::Method(method)) = self.default_find_method(class, value, symbol, false)?
        {
            tried[0] = Some((Route::TargetMethod, Some(method), true));
            let coerced = self.call_method(value, &name, &[])?;
            return self.check_coerced(target, value, &name, coerced);
        }

        let class = if self.types[nominal].shape.is_punnable() { self.pun(nominal)? } else { nominal };
        for ((route, name), tried) in
            [(Route::Coerce, "COERCE"), (Route::New, "new")].into_iter().zip(&mut tried[1..])
        {
            *tried = Some((route, None, false));
            let symbol = self.intern(name);
            let Some(method) = self.lookup_method(class, symbol)? else { continue };
            let taken =
                self.can_take(method, &[class.into(), value])? && self.code(method).package != Some(ty::MU);
            *tried = Some((route, Some(method), taken));
            if taken {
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
