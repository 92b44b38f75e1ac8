//! The arithmetic operators, and the type that each gives.

use super::{Number, NumberError, Rational, Rounding, check_reducible};
use alloc::boxed::Box;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    /// `/`
    Divide,
    /// `div`, which truncates its operands and rounds down.
    IntegerDivide,
    /// `%`, whose result has the sign of the divisor.
    Modulo,
    Power,
}

impl Operation {
    /// The result for two machine integers, when it is one too.
    #[inline]
    pub fn on_small(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => None,
            Self::IntegerDivide => left.checked_div(right).map(|_| Integer::div_floor(&left, &right)),
            Self::Modulo => left.checked_rem(right).map(|_| left.mod_floor(&right)),
            Self::Power => left.checked_pow(right.try_into().ok()?),
        }
    }
}

impl Number {
    /// Refuses, before computing it, a result of more than about `limit` bits.
    pub fn apply(&self, operation: Operation, other: &Self, limit: u64) -> Result<Self, NumberError> {
        if let (Self::Int(left), Self::Int(right)) = (self, other)
            && let Some(result) = operation.on_small(*left, *right)
        {
            return Ok(Self::Int(result));
        }
        let integers = self.is_integer() && other.is_integer();
        match operation {
            Operation::Power => return self.power(other, limit),
            Operation::IntegerDivide => return self.divide_integers(other),
            Operation::Modulo if other.is_zero() => return Err(NumberError::DivideByZero),
            _ => {}
        }
        let Some(((a, b), (c, d))) = self.fractions_with(other) else {
            return on_floats(operation, self.to_f64(), other.to_f64()).map(Self::Num);
        };
        let bits = match operation {
            Operation::Add | Operation::Subtract | Operation::Modulo if integers => a.bits().max(c.bits()),
            _ => self.bits() + other.bits(),
        };
        if bits > limit {
            return Err(NumberError::TooLarge);
        }
        let (numerator, denominator) = match operation {
            Operation::Add => (a * &d + c * &b, b * d),
            Operation::Subtract => (a * &d - c * &b, b * d),
            Operation::Multiply => (a * c, b * d),
            Operation::Divide => (a * d, b * c),
            _ if b.is_zero() || d.is_zero() => return Err(NumberError::DivideByZero),
            _ => ((a * &d).mod_floor(&(c * &b)), b * d),
        };
        if integers && operation != Operation::Divide {
            return Ok(numerator.into());
        }
        check_reducible(&numerator, &denominator, limit)?;
        Ok(Self::rational(numerator, denominator, self.is_fat() || other.is_fat()).degraded())
    }

    /// A Rat whose denominator outgrows 64 bits becomes a Num.
    fn degraded(self) -> Self {
        match &self {
            Self::Rat(ratio) if !ratio.fat && ratio.denominator.bits() > 64 => Self::Num(self.to_f64()),
            _ => self,
        }
    }

    fn divide_integers(&self, other: &Self) -> Result<Self, NumberError> {
        let (dividend, divisor) =
            (self.to_integer(Rounding::Truncate)?, other.to_integer(Rounding::Truncate)?);
        if divisor.is_zero() {
            return Err(NumberError::DivideByZero);
        }
        Ok(dividend.div_floor(&divisor).into())
    }

    fn power(&self, exponent: &Self, limit: u64) -> Result<Self, NumberError> {
        let Some(((numerator, denominator), (times, _))) =
            self.fractions_with(exponent).filter(|_| exponent.is_integer())
        else {
            return Ok(Self::Num(fpmath::pow(self.to_f64(), exponent.to_f64())));
        };
        let (top, bottom) = (raise(&numerator, &times, limit)?, raise(&denominator, &times, limit)?);
        let (numerator, denominator) = match times.is_negative() {
            false if self.is_integer() => return Ok(top.into()),
            false => (top, bottom),
            true if top.is_negative() => (-bottom, -top),
            true => (bottom, top),
        };
        // Powers of a fraction in lowest terms are in lowest terms.
        Ok(Self::Rat(Box::new(Rational { numerator, denominator, fat: self.is_fat() })).degraded())
    }
}

/// `base` to the power of the magnitude of `times`.
fn raise(base: &BigInt, times: &BigInt, limit: u64) -> Result<BigInt, NumberError> {
    if times.is_zero() {
        return Ok(BigInt::one());
    }
    if base.bits() <= 1 {
        return Ok(if times.is_even() { base.abs() } else { base.clone() });
    }
    let bits_each = libm::log2(base.abs().to_f64().unwrap_or(f64::INFINITY)).min(base.bits() as f64);
    match times.magnitude().to_u32() {
        Some(times) if bits_each * f64::from(times) <= limit as f64 => Ok(base.pow(times)),
        _ => Err(NumberError::TooLarge),
    }
}

fn on_floats(operation: Operation, left: f64, right: f64) -> Result<f64, NumberError> {
    Ok(match operation {
        Operation::Add => left + right,
        Operation::Subtract => left - right,
        Operation::Multiply => left * right,
        _ if right == 0.0 => return Err(NumberError::DivideByZero),
        Operation::Modulo => left - libm::floor(left / right) * right,
        _ => left / right,
    })
}
