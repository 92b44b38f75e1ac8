//! Integer and String, and the Float that arithmetic on them can make.

use super::builtins::{INTEGER, STRING};
use super::vtable::Call;
use super::{Entry, Math, Pmc};
use crate::value::{Kind, VOID, Value, is_true};
use crate::vm::{Result, Vm, not_supported};
use session::arena::Handle;

const FLOATS: &str = "floating-point numbers";
const BIG_INTEGERS: &str = "arithmetic that makes a BigInt";

impl Vm<'_, '_> {
    #[inline(never)]
    pub(super) fn scalar_entry(&mut self, call: Call) -> Result<Option<Value>> {
        let own = match &self.heap[call.pmc] {
            Pmc::String(text) => Value::Str(text.clone()),
            Pmc::Integer(number) | Pmc::Float(number) => Value::Int(*number),
            _ => return Ok(None),
        };
        let (kind, argument) = (own.kind(), call.first().clone());
        let (is_number, is_integer) = (kind == Kind::Int, matches!(self.heap[call.pmc], Pmc::Integer(_)));
        let new_value = match call.entry {
            Entry::Get => return self.convert(own, call.result).map(Some),
            Entry::GetBool => return Ok(Some((own.int() != 0 || is_true(own.str())).into())),
            Entry::Clone => return Ok(Some(self.allocate(self.heap[call.pmc].clone()).into())),
            Entry::Elements if !is_number => return Ok(Some(own.str().chars().count().into())),
            Entry::IsEqual | Entry::Cmp => return self.compare_scalar(call, &own).map(Some),
            Entry::Math(_) | Entry::InPlace(_) => return self.arithmetic(call, is_integer).map(Some),
            Entry::Set => argument,
            Entry::Assign if argument.kind() != Kind::Pmc => argument,
            Entry::Assign if self.is_instance_of(argument.pmc(), INTEGER) => {
                self.convert(argument, Kind::Int)?
            }
            Entry::Assign if self.is_instance_of(argument.pmc(), STRING) => {
                self.convert(argument, Kind::Str)?
            }
            Entry::Step(step) if is_integer => match own.int().checked_add(step.into()) {
                Some(number) => Value::Int(number),
                None => return not_supported(BIG_INTEGERS),
            },
            Entry::Step(step) if is_number => {
                let arguments = &[Value::Int(step.into())];
                return self
                    .arithmetic(Call { entry: Entry::InPlace(Math::Add), arguments, ..call }, false)
                    .map(Some);
            }
            Entry::Concatenate | Entry::Append => {
                let (left, right) = (self.convert(own, Kind::Str)?, self.convert(argument, Kind::Str)?);
                let joined = self.concatenate(left.str(), right.str())?;
                if call.entry == Entry::Concatenate {
                    return self.convert(joined, Kind::Pmc).map(Some);
                }
                joined
            }
            Entry::Assign if argument.is_null() => return Err(self.not_implemented(argument.pmc(), "type")),
            Entry::Assign => return self.unsupported_entry(call),
            Entry::GetIter | Entry::GetKeyed | Entry::SetKeyed | Entry::Exists if !is_number => {
                return self.unsupported_entry(call);
            }
            _ => return Ok(None),
        };
        // A number that is given a string turns into a String. A String stays what it is.
        self.heap[call.pmc] = match new_value {
            Value::Int(number) if is_number => Pmc::Integer(number),
            Value::Str(text) => Pmc::String(text),
            number => Pmc::String(Some(self.convert(number, Kind::Str)?.text())),
        };
        Ok(Some(VOID))
    }

    /// The left side decides whether numbers or strings are compared.
    fn compare_scalar(&mut self, call: Call, own: &Value) -> Result {
        let other = match own {
            _ if matches!(self.heap[call.pmc], Pmc::Float(_)) => Value::Int(self.number(call.first().pmc())?),
            Value::Int(_) if call.entry == Entry::Cmp && self.is_instance_of(call.first().pmc(), STRING) => {
                Value::Int(self.number(call.first().pmc())?)
            }
            _ => self.convert(call.first().clone(), own.kind())?,
        };
        let order = (own.int(), own.str()).cmp(&(other.int(), other.str()));
        Ok(if call.entry == Entry::Cmp { Value::Int(order as i64) } else { order.is_eq().into() })
    }

    /// Only two Integers make exact arithmetic, and not even they when multiplying in place. Parrot does
    /// the rest in floating point, and keeps the result in a PMC like one of the operands.
    pub(super) fn arithmetic(&mut self, call: Call, is_integer: bool) -> Result {
        let (Entry::Math(math) | Entry::InPlace(math)) = call.entry else { return Ok(VOID) };
        let (argument, in_place) = (call.first().clone(), call.entry == Entry::InPlace(math));
        let other = argument.pmc();
        let is_exact = is_integer
            && match (argument.kind(), math) {
                (Kind::Int, _) => true,
                (_, Math::Multiply) => !in_place,
                _ => self.is_instance_of(other, INTEGER),
            };
        let left =
            if is_integer { self.convert(call.pmc.into(), Kind::Int)?.int() } else { self.number(call.pmc)? };
        let right = match argument.kind() == Kind::Int || is_exact && self.is_instance_of(other, INTEGER) {
            true => self.convert(argument, Kind::Int)?.int(),
            false => self.number(other)?,
        };
        let (number, overflowed) = math.apply(left, right);
        let is_negative_zero = math == Math::Multiply && number == 0 && left.min(right) < 0;
        if is_exact && overflowed {
            return not_supported(BIG_INTEGERS);
        } else if !is_exact
            && (overflowed || is_negative_zero || [left, right, number].iter().any(is_imprecise))
        {
            return not_supported(FLOATS);
        }

        let like = if is_integer && !is_exact && !in_place { other } else { call.pmc };
        let result = match self.heap[like] {
            Pmc::String(_) => Pmc::String(Some(self.convert(Value::Int(number), Kind::Str)?.text())),
            Pmc::Integer(_) if is_exact => Pmc::Integer(number),
            Pmc::Integer(_) | Pmc::Float(_) => Pmc::Float(number),
            Pmc::Object(_) if is_exact => {
                let result = self.instantiate(self.type_of(like))?;
                self.vtable(result, Entry::Set, &[Value::Int(number)], Kind::Int)?;
                return Ok(result.into());
            }
            _ => return not_supported(FLOATS),
        };
        if in_place {
            self.heap[call.pmc] = result;
            return Ok(VOID);
        }
        Ok(self.allocate(result).into())
    }

    /// The entry `get_number`, where that gives a whole number.
    fn number(&mut self, pmc: Handle) -> Result<i64> {
        let holder = self.proxy_attribute(pmc).unwrap_or(pmc);
        match &self.heap[holder] {
            Pmc::String(Some(text)) if text.contains(['.', 'I', 'N']) || has_exponent(text) => {
                not_supported(FLOATS)
            }
            Pmc::Integer(_) | Pmc::Float(_) | Pmc::String(_) | Pmc::Array(_) | Pmc::Hash(_) => {
                Ok(self.convert(holder.into(), Kind::Int)?.int())
            }
            _ => Err(self.not_implemented(holder, "get_number")),
        }
    }
}

fn has_exponent(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1].eq_ignore_ascii_case(&b'e'))
}

/// Parrot prints a Float with 15 digits.
fn is_imprecise(number: &i64) -> bool {
    number.unsigned_abs() >= 1_000_000_000_000_000
}
