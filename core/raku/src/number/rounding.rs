//! Conversions down the tower: to the nearest integer, and from a Num to the simplest close Rat.

use super::{Number, NumberError, Rational};
use alloc::boxed::Box;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, One, Zero};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rounding {
    Floor,
    Ceiling,
    Truncate,
    /// Halves go up, so -2.5 becomes -2.
    Nearest,
}

impl Number {
    pub fn to_integer(&self, rounding: Rounding) -> Result<BigInt, NumberError> {
        let Some((numerator, denominator)) = self.fraction() else {
            let float = self.to_f64();
            let whole = match rounding {
                Rounding::Floor => libm::floor(float),
                Rounding::Ceiling => libm::ceil(float),
                Rounding::Truncate => float,
                Rounding::Nearest => libm::floor(float + 0.5),
            };
            return BigInt::from_f64(whole).ok_or(NumberError::NotFinite);
        };
        Ok(match rounding {
            _ if denominator.is_zero() => return Err(NumberError::DivideByZero),
            _ if denominator.is_one() => numerator,
            Rounding::Floor => numerator.div_floor(&denominator),
            Rounding::Ceiling => -(-numerator).div_floor(&denominator),
            Rounding::Truncate => numerator / denominator,
            Rounding::Nearest => {
                (&numerator + &numerator + &denominator).div_floor(&(&denominator + &denominator))
            }
        })
    }

    pub fn round(&self, rounding: Rounding) -> Result<Self, NumberError> {
        if self.is_integer() { Ok(self.clone()) } else { self.to_integer(rounding).map(Self::from) }
    }

    /// A Num becomes the first convergent of its continued fraction that is within `epsilon`.
    pub fn to_rational(&self, epsilon: f64, fat: bool) -> Self {
        // Either is in lowest terms already.
        let (numerator, denominator) = self.fraction().unwrap_or_else(|| approximate(self.to_f64(), epsilon));
        Self::Rat(Box::new(Rational { numerator, denominator, fat }))
    }
}

fn approximate(float: f64, epsilon: f64) -> (BigInt, BigInt) {
    let target = float.abs();
    let sign = BigInt::from(i64::from(float > 0.0) - i64::from(float < 0.0));
    let Some(whole) = BigInt::from_f64(target) else { return (sign, BigInt::zero()) };
    let (mut previous, mut current) = ((BigInt::one(), BigInt::zero()), (whole, BigInt::one()));
    let mut rest = target - libm::floor(target);
    // Denominators at least double every two terms, so any double is reached well within this.
    for _ in 0..200 {
        let error = target - Number::rational(current.0.clone(), current.1.clone(), true).to_f64();
        let inverse = 1.0 / rest;
        let Some(term) = BigInt::from_f64(inverse).filter(|_| error.abs() > epsilon) else { break };
        rest = inverse - libm::floor(inverse);
        let next = (&term * &current.0 + previous.0, &term * &current.1 + previous.1);
        previous = core::mem::replace(&mut current, next);
    }
    (sign * current.0, current.1)
}
