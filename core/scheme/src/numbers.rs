//! Exact integers and fractions of any size, and floating-point numbers.

use super::library::{Primitive, compute};
use super::value::{FALSE, Object, Value};
use super::vm::{Result, Vm, unsupported, violation};
use alloc::{boxed::Box, format, string::String};
use core::cmp::Ordering;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Num, One, Signed, ToPrimitive, Zero};
use session::limits::{FRACTION_SHARE, Limit};

pub(super) const PRIMITIVES: &[Primitive] = &[
    compute("+", 0, u8::MAX, |vm, args| vm.fold(b'+', 0, args)),
    compute("-", 1, u8::MAX, |vm, args| vm.fold(b'-', 0, args)),
    compute("*", 0, u8::MAX, |vm, args| vm.fold(b'*', 1, args)),
    compute("/", 1, u8::MAX, |vm, args| vm.fold(b'/', 1, args)),
    compute("quotient", 2, 2, |vm, args| vm.arithmetic(b'q', args[0], args[1])),
    compute("=", 1, u8::MAX, |vm, args| vm.in_order(args, Ordering::is_eq)),
    compute("<", 1, u8::MAX, |vm, args| vm.in_order(args, Ordering::is_lt)),
    compute(">", 1, u8::MAX, |vm, args| vm.in_order(args, Ordering::is_gt)),
    compute("<=", 1, u8::MAX, |vm, args| vm.in_order(args, Ordering::is_le)),
    compute(">=", 1, u8::MAX, |vm, args| vm.in_order(args, Ordering::is_ge)),
    compute("inexact", 1, 1, |vm, args| Ok(real(vm.float(args[0])?))),
    compute("exact", 1, 1, |vm, args| vm.new_exact(vm.exact(args[0])?)),
    compute("floor", 1, 1, |vm, args| match args[0] {
        Value::Real(bits) => Ok(real(libm::floor(f64::from_bits(bits)))),
        exact => vm.new_exact(vm.exact(exact)?.floor()),
    }),
    compute("sqrt", 1, 1, |vm, args| {
        let root = libm::sqrt(vm.float(args[0])?);
        if root.is_nan() || vm.in_order(&[args[0], Value::Int(0)], Ordering::is_lt)? != FALSE {
            return unsupported("complex numbers");
        }
        if !matches!(args[0], Value::Real(_)) {
            let square = vm.exact(args[0])?;
            let exact = BigRational::new_raw(square.numer().sqrt(), square.denom().sqrt());
            vm.session.spend(square.numer().bits() as usize)?;
            if exact.numer().pow(2) == *square.numer() && exact.denom().pow(2) == *square.denom() {
                return vm.new_exact(exact);
            }
        }
        Ok(real(root))
    }),
    compute("%power", 2, 2, |vm, args| match libm::pow(vm.float(args[0])?, vm.float(args[1])?) {
        power if power.is_nan() => unsupported("complex numbers"),
        power => Ok(real(power)),
    }),
    compute("number->string", 1, 2, |vm, args| match vm.number_text(args[0], vm.radix(args)?) {
        Some(text) => {
            vm.session.spend(text.len())?;
            vm.checked_text(text)
        }
        None => vm.expected("a number", args[0]),
    }),
    compute("string->number", 1, 2, |vm, args| {
        let (text, radix) = (String::from(vm.text(args[0])?), vm.radix(args)?);
        vm.session.spend(text.len())?;
        Ok(vm.parse_number(&text, radix)?.unwrap_or(FALSE))
    }),
];

fn real(number: f64) -> Value {
    Value::Real(number.to_bits())
}

impl Vm<'_> {
    fn radix(&self, args: &[Value]) -> Result<u32> {
        match args {
            [_, Value::Int(radix @ (2 | 8 | 10 | 16))] => Ok(*radix as u32),
            [_, other] => self.expected("a radix of 2, 8, 10 or 16", *other),
            _ => Ok(10),
        }
    }

    fn exact(&self, value: Value) -> Result<BigRational> {
        match (value, self.object(value)) {
            (Value::Int(integer), _) => Ok(BigInt::from(integer).into()),
            (Value::Real(bits), _) if let Some(exact) = BigRational::from_float(f64::from_bits(bits)) => {
                Ok(exact)
            }
            (_, Object::Exact(exact)) => Ok((**exact).clone()),
            _ => self.expected("a number", value),
        }
    }

    fn float(&self, value: Value) -> Result<f64> {
        match value {
            Value::Int(integer) => Ok(integer as f64),
            Value::Real(bits) => Ok(f64::from_bits(bits)),
            _ => Ok(self.exact(value)?.to_f64().unwrap_or(f64::NAN)),
        }
    }

    fn new_exact(&mut self, exact: BigRational) -> Result {
        if let Some(small) = exact.numer().to_i64().filter(|_| exact.denom().is_one()) {
            return Ok(Value::Int(small));
        }
        if exact.numer().bits() > self.session.limits.number_bits {
            return Err(Limit::Number.into());
        }
        Ok(self.allocate(Object::Exact(Box::new(exact))))
    }

    /// Accounts for an operation on two exact numbers, and says whether it stays among the integers.
    fn afford(&mut self, first: &BigRational, second: &BigRational, divides: bool) -> Result<bool> {
        let [ours, theirs] = [first, second].map(|exact| exact.numer().bits() + exact.denom().bits());
        let whole = first.is_integer() && second.is_integer() && !divides;
        if !whole && ours + theirs > self.session.limits.number_bits / FRACTION_SHARE {
            return Err(Limit::Number.into());
        }
        let work = if whole { (ours + theirs) / 256 + ((ours * theirs) >> 20) } else { ours + theirs };
        self.session.spend(work as usize)?;
        Ok(whole)
    }

    fn fold(&mut self, operator: u8, identity: i64, args: &[Value]) -> Result {
        let (first, rest) = match args {
            [Value::Real(bits)] if operator == b'-' => return Ok(real(-f64::from_bits(*bits))),
            [first, rest @ ..] if !rest.is_empty() => (*first, rest),
            _ => (Value::Int(identity), args),
        };
        rest.iter().try_fold(first, |total, &next| self.arithmetic(operator, total, next))
    }

    fn arithmetic(&mut self, operator: u8, first: Value, second: Value) -> Result {
        if let (Value::Int(ours), Value::Int(theirs)) = (first, second)
            && let Some(small) = match operator {
                b'+' => ours.checked_add(theirs),
                b'-' => ours.checked_sub(theirs),
                b'*' => ours.checked_mul(theirs),
                b'q' => ours.checked_div(theirs),
                _ => None,
            }
        {
            return Ok(Value::Int(small));
        }
        if matches!((first, second), (Value::Real(_), _) | (_, Value::Real(_))) {
            let (ours, theirs) = (self.float(first)?, self.float(second)?);
            return Ok(real(match operator {
                b'+' => ours + theirs,
                b'-' => ours - theirs,
                b'*' => ours * theirs,
                b'/' => ours / theirs,
                _ => libm::trunc(ours / theirs),
            }));
        }
        let (ours, theirs) = (self.exact(first)?, self.exact(second)?);
        let whole = self.afford(&ours, &theirs, operator == b'/')?;
        let ((a, b), (c, d)) = (ours.into_raw(), theirs.into_raw());
        let (numerator, denominator) = match operator {
            b'+' => (a * &d + c * &b, b * d),
            b'-' => (a * &d - c * &b, b * d),
            b'*' => (a * c, b * d),
            _ if c.is_zero() => return violation("division by zero".into()),
            b'/' => (a * d, b * c),
            _ => ((a * d) / (b * c), BigInt::one()),
        };
        self.new_exact(if whole { numerator.into() } else { BigRational::new(numerator, denominator) })
    }

    fn in_order(&mut self, args: &[Value], holds: fn(Ordering) -> bool) -> Result {
        let mut all = true;
        for pair in args.windows(2) {
            let order = match *pair {
                [Value::Int(ours), Value::Int(theirs)] => Some(ours.cmp(&theirs)),
                [Value::Real(_), _] | [_, Value::Real(_)] => {
                    self.float(pair[0])?.partial_cmp(&self.float(pair[1])?)
                }
                _ => {
                    let (ours, theirs) = (self.exact(pair[0])?, self.exact(pair[1])?);
                    self.afford(&ours, &theirs, false)?;
                    Some((ours.numer() * theirs.denom()).cmp(&(theirs.numer() * ours.denom())))
                }
            };
            all &= order.is_some_and(holds);
        }
        Ok(all.into())
    }

    pub fn number_text(&self, value: Value, radix: u32) -> Option<String> {
        Some(match (value, self.object(value)) {
            (Value::Int(integer), _) if radix == 10 => format!("{integer}"),
            (Value::Int(integer), _) => BigInt::from(integer).to_str_radix(radix),
            (Value::Real(bits), _) => match f64::from_bits(bits) {
                number if number.is_nan() => "+nan.0".into(),
                number if number.is_infinite() => format!("{number:+}.0"),
                number => format!("{number:?}"),
            },
            (_, Object::Exact(exact)) if exact.is_integer() => exact.numer().to_str_radix(radix),
            (_, Object::Exact(exact)) => {
                format!("{}/{}", exact.numer().to_str_radix(radix), exact.denom().to_str_radix(radix))
            }
            _ => return None,
        })
    }

    pub fn parse_number(&mut self, text: &str, radix: u32) -> Result<Option<Value>> {
        let prefixes = [("#b", 2), ("#o", 8), ("#d", 10), ("#x", 16)];
        let prefixed = prefixes.iter().find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, *radix)));
        let (text, radix) = prefixed.unwrap_or((text, radix));
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        if digits.len() < text.len() && matches!(digits, "inf.0" | "nan.0") {
            return Ok(text[..4].parse().ok().map(real));
        }
        if !digits.starts_with(|first: char| first.is_digit(radix) || first == '.') || text.contains('_') {
            return Ok(None);
        }
        if digits.len() as u64 > self.session.limits.number_bits / 3 {
            return Err(Limit::Number.into());
        }
        let (top, bottom) = text.split_once('/').map_or((text, None), |(top, bottom)| (top, Some(bottom)));
        let mut integer = |text| BigInt::from_str_radix(text, radix).ok().map(BigRational::from);
        match (integer(top), bottom.map(&mut integer)) {
            (Some(top), None) => self.new_exact(top).map(Some),
            (Some(top), Some(Some(bottom))) if bottom.is_positive() => {
                let (top, bottom) = (self.new_exact(top)?, self.new_exact(bottom)?);
                self.arithmetic(b'/', top, bottom).map(Some)
            }
            _ if radix == 10 && text.ends_with('i') && digits.contains(['+', '-']) => {
                unsupported("complex numbers")
            }
            _ => Ok(text.parse().ok().filter(|_| radix == 10).map(real)),
        }
    }
}
