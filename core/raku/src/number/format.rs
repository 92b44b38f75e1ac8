//! Numbers as text: `.Str`, `.raku` and `.base`.

use super::{Number, NumberError, Rounding};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// How many digits follow the point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Digits {
    Exactly(u32),
    /// Without trailing zeros.
    AtMost(u32),
}

/// Raku's `.Str`. Rakudo throws for a zero denominator: ask [`Number::is_undivided`] first.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(integer) => write!(out, "{integer}"),
            Self::Big(integer) => write!(out, "{integer}"),
            Self::Num(float) => write_float(*float, out),
            Self::Rat(_) if self.is_undivided() => write_float(self.to_f64(), out),
            Self::Rat(ratio) => {
                let width = ratio.denominator.to_string().len();
                let digits = match ratio.fat {
                    _ if width < 6 => 6,
                    true => width + (ratio.numerator.abs() / &ratio.denominator).to_string().len() + 5,
                    false => width + 1,
                };
                out.write_str(&positional(
                    &ratio.numerator,
                    &ratio.denominator,
                    10,
                    Digits::AtMost(digits as u32),
                ))
            }
        }
    }
}

fn write_float(float: f64, out: &mut fmt::Formatter) -> fmt::Result {
    if float.is_infinite() {
        return out.write_str(if float < 0.0 { "-Inf" } else { "Inf" });
    }
    if float.is_nan() || float == 0.0 || (1e-4..1e15).contains(&float.abs()) {
        return write!(out, "{float}");
    }
    let scientific = format!("{float:e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    write!(out, "{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

impl Number {
    /// Raku's `.raku`: source text that gives the same value and type.
    pub fn to_source(&self) -> String {
        match self {
            Self::Num(float) if float.is_finite() => {
                let text = self.to_string();
                if text.contains('e') { text } else { text + "e0" }
            }
            Self::Rat(ratio) => {
                let (numerator, denominator) = (&ratio.numerator, &ratio.denominator);
                let places = denominator.bits() as u32;
                if ratio.fat {
                    format!("FatRat.new({numerator}, {denominator})")
                } else if denominator.is_one() {
                    format!("{numerator}.0")
                } else if !denominator.is_zero() && BigInt::from(10).pow(places).is_multiple_of(denominator) {
                    positional(numerator, denominator, 10, Digits::AtMost(places))
                } else {
                    format!("<{numerator}/{denominator}>")
                }
            }
            _ => self.to_string(),
        }
    }

    /// The number in a `radix` from 2 to 36, with capital letters. Halves round away from zero.
    pub fn in_base(&self, radix: u32, digits: Digits) -> Result<String, NumberError> {
        let (numerator, denominator) = match self.fraction() {
            Some((_, denominator)) if denominator.is_zero() => return Err(NumberError::DivideByZero),
            Some(fraction) => fraction,
            None if self.to_f64().abs() >= 1e18 => (self.to_integer(Rounding::Floor)?, BigInt::one()),
            None => {
                let (mantissa, exponent) = libm::frexp(self.to_f64());
                let scaled = Self::Num(libm::ldexp(mantissa, 64)).to_integer(Rounding::Floor)?;
                (scaled, BigInt::one() << u64::from((64 - exponent).unsigned_abs()))
            }
        };
        Ok(positional(&numerator, &denominator, radix.clamp(2, 36), digits))
    }
}

fn positional(numerator: &BigInt, denominator: &BigInt, radix: u32, digits: Digits) -> String {
    let (Digits::Exactly(places) | Digits::AtMost(places)) = digits;
    let scaled = numerator.abs() * BigInt::from(radix).pow(places);
    let rounded = (&scaled + &scaled + denominator) / (denominator + denominator);
    let mut text = rounded.to_str_radix(radix).to_ascii_uppercase();
    let places = places as usize;
    text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
    let (whole, mut fraction) = text.split_at(text.len() - places);
    if matches!(digits, Digits::AtMost(_)) {
        fraction = fraction.trim_end_matches('0');
    }
    let sign = if numerator.is_negative() { "-" } else { "" };
    format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." })
}
