//! What only integers do: bits, divisors and primes. Other numbers are truncated first.

use super::{Number, NumberError, Rounding, check_reducible, greatest_common_divisor};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bitwise {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

/// No composite below 3 × 10^24 passes the Miller-Rabin test for all of these.
const WITNESSES: [i64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// Modular powers take cubic time and cannot be interrupted, so they have a limit of their own.
const MODULAR_BITS: u64 = 4096;

impl Number {
    fn truncated(&self) -> Result<BigInt, NumberError> {
        self.to_integer(Rounding::Truncate)
    }

    /// Negative numbers behave as two's complement. A negative shift goes right.
    pub fn bitwise(&self, operation: Bitwise, other: &Self, limit: u64) -> Result<Self, NumberError> {
        let (left, right) = (self.truncated()?, other.truncated()?);
        let distance = right.magnitude().to_u64().unwrap_or(u64::MAX);
        Ok(Self::from(match operation {
            Bitwise::And => left & right,
            Bitwise::Or => left | right,
            Bitwise::Xor => left ^ right,
            Bitwise::ShiftRight => return self.bitwise(Bitwise::ShiftLeft, &other.negate(), limit),
            Bitwise::ShiftLeft if right.is_negative() || left.is_zero() => &left >> distance.min(left.bits()),
            Bitwise::ShiftLeft if left.bits().saturating_add(distance) > limit => {
                return Err(NumberError::TooLarge);
            }
            Bitwise::ShiftLeft => left << distance,
        }))
    }

    pub fn gcd(&self, other: &Self, limit: u64) -> Result<Self, NumberError> {
        let (left, right) = (self.truncated()?, other.truncated()?);
        check_reducible(&left, &right, limit).map(|()| greatest_common_divisor(&left, &right).into())
    }

    /// `self ** exponent % modulus`. A negative exponent needs an inverse, or it divides by zero.
    pub fn power_modulo(&self, exponent: &Self, modulus: &Self) -> Result<Self, NumberError> {
        let (base, exponent, modulus) = (self.truncated()?, exponent.truncated()?, modulus.truncated()?);
        if exponent.bits().max(modulus.bits()) > MODULAR_BITS {
            return Err(NumberError::TooLarge);
        }
        let base = match exponent.is_negative() {
            _ if modulus.is_zero() => None,
            true => base.modinv(&modulus),
            false => Some(base),
        };
        Ok(base.ok_or(NumberError::DivideByZero)?.modpow(&exponent.abs(), &modulus).into())
    }

    pub fn is_prime(&self) -> Result<bool, NumberError> {
        if let Self::Int(small @ ..1_000_000_000) = *self {
            return Ok(small > 1
                && (2..).take_while(|factor| factor * factor <= small).all(|factor| small % factor != 0));
        }
        let Ok(candidate) = self.truncated() else { return Ok(false) };
        let integer = Self::from(candidate.clone());
        if !self.is_integer() {
            return Ok(integer.compare(self).is_some_and(|order| order.is_eq()) && integer.is_prime()?);
        }
        if candidate.is_negative() || candidate.is_even() {
            return Ok(false);
        }
        if candidate.bits() > MODULAR_BITS {
            return Err(NumberError::TooLarge);
        }
        let minus_one = &candidate - BigInt::one();
        let twos = minus_one.trailing_zeros().unwrap_or(0);
        let odd_part = &minus_one >> twos;
        Ok(WITNESSES.iter().all(|witness| {
            let mut power = BigInt::from(*witness).modpow(&odd_part, &candidate);
            power.is_one()
                || (0..twos).any(|_| {
                    let square = &power * &power % &candidate;
                    core::mem::replace(&mut power, square) == minus_one
                })
        }))
    }
}
