//! Raku's numeric tower as plain values: Int, Rat, FatRat and Num. Knows nothing of the VM.

mod arithmetic;
mod format;
mod integer;
mod parse;
mod rounding;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::Operation;
pub(crate) use format::Digits;
pub(crate) use integer::Bitwise;
pub(crate) use parse::ParseError;
pub(crate) use rounding::Rounding;

use alloc::boxed::Box;
use core::cmp::Ordering;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, Signed, ToPrimitive, Zero};
use session::limits::FRACTION_SHARE;

/// Invariant: `Big` never holds what fits `Int`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Number {
    Int(i64),
    Big(BigInt),
    Rat(Box<Rational>),
    Num(f64),
}

/// A fraction in lowest terms. Unlike a `Ratio`, its denominator may be zero, as in `<1/0>`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rational {
    pub numerator: BigInt,
    /// Never negative.
    pub denominator: BigInt,
    /// A FatRat, which stays exact however large its denominator grows.
    pub fat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NumberError {
    DivideByZero,
    /// The result would have more bits than the limit allows.
    TooLarge,
    /// Inf or NaN, where only an integer will do.
    NotFinite,
}

impl From<BigInt> for Number {
    fn from(integer: BigInt) -> Self {
        integer.to_i64().map_or(Self::Big(integer), Self::Int)
    }
}

impl Number {
    /// The fraction in lowest terms, whatever its size.
    pub fn rational(numerator: BigInt, denominator: BigInt, fat: bool) -> Self {
        let mut divisor = greatest_common_divisor(&numerator, &denominator).max(BigInt::one());
        if denominator.is_negative() {
            divisor = -divisor;
        }
        let (numerator, denominator) = (numerator / &divisor, denominator / &divisor);
        Self::Rat(Box::new(Rational { numerator, denominator, fat }))
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Int(_) | Self::Num(_) => 0,
            Self::Big(_) => self.bits() as usize / 8,
            Self::Rat(_) => size_of::<Rational>() + self.bits() as usize / 8,
        }
    }

    /// The bits needed to write the number down, which is what work on it costs.
    pub fn bits(&self) -> u64 {
        match self {
            Self::Int(integer) => u64::from(64 - integer.unsigned_abs().leading_zeros()),
            Self::Big(integer) => integer.bits(),
            Self::Rat(ratio) => ratio.numerator.bits() + ratio.denominator.bits(),
            Self::Num(_) => 64,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_))
    }

    pub fn is_zero(&self) -> bool {
        match self {
            Self::Int(integer) => *integer == 0,
            Self::Big(_) => false,
            Self::Rat(ratio) => ratio.numerator.is_zero(),
            Self::Num(float) => *float == 0.0,
        }
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Int(integer) => *integer < 0,
            Self::Big(integer) => integer.is_negative(),
            Self::Rat(ratio) => ratio.numerator.is_negative(),
            Self::Num(float) => *float < 0.0,
        }
    }

    /// A Rat with a zero denominator, which is an error to print or to round.
    pub fn is_undivided(&self) -> bool {
        matches!(self, Self::Rat(ratio) if ratio.denominator.is_zero())
    }

    fn is_fat(&self) -> bool {
        matches!(self, Self::Rat(ratio) if ratio.fat)
    }

    pub fn to_f64(&self) -> f64 {
        let float = match self {
            Self::Int(integer) => Some(*integer as f64),
            Self::Big(integer) => integer.to_f64(),
            Self::Rat(ratio) if self.is_undivided() => ratio.numerator.to_f64().map(|n| n * f64::INFINITY),
            Self::Rat(ratio) => Ratio::new_raw(ratio.numerator.clone(), ratio.denominator.clone()).to_f64(),
            Self::Num(float) => Some(*float),
        };
        float.unwrap_or(f64::NAN)
    }

    /// Numerator and denominator, unless this is a Num.
    pub fn fraction(&self) -> Option<(BigInt, BigInt)> {
        match self {
            Self::Int(integer) => Some(((*integer).into(), BigInt::one())),
            Self::Big(integer) => Some((integer.clone(), BigInt::one())),
            Self::Rat(ratio) => Some((ratio.numerator.clone(), ratio.denominator.clone())),
            Self::Num(_) => None,
        }
    }

    /// The numeric order, which NaN is no part of.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        if let (Self::Int(left), Self::Int(right)) = (self, other) {
            return Some(left.cmp(right));
        }
        match self.fractions_with(other) {
            Some(((a, b), (c, d))) if !b.is_zero() && !d.is_zero() => Some((a * d).cmp(&(c * b))),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }

    fn fractions_with(&self, other: &Self) -> Option<((BigInt, BigInt), (BigInt, BigInt))> {
        if matches!(other, Self::Num(_)) {
            return None;
        }
        self.fraction().zip(other.fraction())
    }

    pub fn negate(&self) -> Self {
        match self {
            Self::Int(integer) => {
                integer.checked_neg().map_or_else(|| (-BigInt::from(*integer)).into(), Self::Int)
            }
            Self::Big(integer) => (-integer).into(),
            Self::Rat(ratio) => {
                Self::Rat(Box::new(Rational { numerator: -&ratio.numerator, ..*ratio.clone() }))
            }
            Self::Num(float) => Self::Num(-float),
        }
    }

    pub fn abs(&self) -> Self {
        match self {
            Self::Num(float) => Self::Num(float.abs()),
            _ if self.is_negative() => self.negate(),
            _ => self.clone(),
        }
    }
}

/// Refuses two numbers whose greatest common divisor would take too long to find.
fn check_reducible(left: &BigInt, right: &BigInt, limit: u64) -> Result<(), NumberError> {
    let too_large = left.bits().min(right.bits()) > (limit / FRACTION_SHARE).max(u64::BITS.into());
    if too_large { Err(NumberError::TooLarge) } else { Ok(()) }
}

/// The library's binary algorithm takes a step per bit of the larger operand, so divide first.
fn greatest_common_divisor(left: &BigInt, right: &BigInt) -> BigInt {
    let (large, small) = if left.bits() < right.bits() { (right, left) } else { (left, right) };
    if small.is_zero() {
        return large.abs();
    }
    let rest = large % small;
    match (small.magnitude().to_u64(), rest.magnitude().to_u64()) {
        (Some(small), Some(rest)) => small.gcd(&rest).into(),
        _ => small.gcd(&rest),
    }
}
