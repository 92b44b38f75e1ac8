//! Text as a number, for literals and for `Str.Numeric`.

use super::{Number, NumberError, Operation, check_reducible};
use alloc::vec::Vec;
use num_bigint::{BigInt, Sign};
use num_rational::Ratio;
use num_traits::ToPrimitive;

/// Why text is not a number, in the words of `X::Str::Numeric`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParseError {
    /// In bytes.
    pub position: usize,
    pub reason: alloc::string::String,
}

/// The zero of each run of decimal digits in the scripts in common use.
const ZEROS: [u32; 20] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6, 0xE50, 0xED0,
    0xF20, 0x1040, 0x17E0, 0x1810, 0xFF10,
];

/// Each vulgar fraction with its numerator and denominator.
const FRACTIONS: [(char, u8, u8); 18] = [
    ('¼', 1, 4),
    ('½', 1, 2),
    ('¾', 3, 4),
    ('⅐', 1, 7),
    ('⅑', 1, 9),
    ('⅒', 1, 10),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('⅕', 1, 5),
    ('⅖', 2, 5),
    ('⅗', 3, 5),
    ('⅘', 4, 5),
    ('⅙', 1, 6),
    ('⅚', 5, 6),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
];

impl Number {
    /// Any numeric literal of up to a few hundred digits, with an optional sign.
    pub fn parse_small(text: &str) -> Option<Self> {
        Self::parse(text, 1 << 16).ok()?.ok().filter(|_| !text.trim().is_empty())
    }

    /// As `Str.Numeric`: white space around the number is ignored, and blank text is zero. Refuses a
    /// number of more than about `limit` bits.
    pub fn parse(text: &str, limit: u64) -> Result<Result<Self, ParseError>, NumberError> {
        let text = text.trim_end();
        let mut reader = Reader { length: text.len(), rest: text.trim_start(), limit, too_large: false };
        let number = reader.number();
        if reader.too_large && number.is_ok() { Err(NumberError::TooLarge) } else { Ok(number) }
    }

    /// The value of a digit in any script, or of a Latin letter used as one.
    pub fn digit_value(character: char, radix: u32) -> Option<u32> {
        let foreign = || {
            ZEROS.iter().filter_map(|zero| u32::from(character).checked_sub(*zero)).find(|value| *value < 10)
        };
        character.to_digit(36).or_else(foreign).filter(|value| *value < radix)
    }
}

struct Reader<'a> {
    length: usize,
    rest: &'a str,
    limit: u64,
    /// Some part was not worked out, because of the limit.
    too_large: bool,
}

impl Reader<'_> {
    fn number(&mut self) -> Result<Number, ParseError> {
        if self.rest.is_empty() {
            return Ok(Number::Int(0));
        }
        let mut number = self.signed()?;
        if self.eat("/") {
            let quotient = number.apply(Operation::Divide, &self.signed()?, self.limit);
            self.too_large |= quotient == Err(NumberError::TooLarge);
            number = quotient.unwrap_or(Number::Num(f64::NAN));
        }
        if self.rest.is_empty() { Ok(number) } else { Err(self.error("trailing characters after number")) }
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn error(&self, reason: &str) -> ParseError {
        ParseError { position: self.length - self.rest.len(), reason: reason.into() }
    }

    fn minus(&mut self) -> bool {
        !self.eat("+") && (self.eat("-") || self.eat("−"))
    }

    fn signed(&mut self) -> Result<Number, ParseError> {
        let negative = self.minus();
        let number = self.unsigned()?;
        Ok(if negative { number.negate() } else { number })
    }

    fn unsigned(&mut self) -> Result<Number, ParseError> {
        if self.eat("Inf") || self.eat("∞") {
            return Ok(Number::Num(f64::INFINITY));
        }
        if self.eat("NaN") {
            return Ok(Number::Num(f64::NAN));
        }
        for (symbol, numerator, denominator) in FRACTIONS {
            if self.eat(symbol.encode_utf8(&mut [0; 4])) {
                return Ok(Number::rational(numerator.into(), denominator.into(), false));
            }
        }
        for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2), ("0d", 10)] {
            if self.eat(prefix) {
                self.eat("_");
                return self.positional(radix, false);
            }
        }
        if !self.eat(":") {
            return self.positional(10, true);
        }
        let radix = self.digits(10).iter().fold(0, |radix, digit| (radix * 10 + u32::from(*digit)).min(1000));
        if !(2..=36).contains(&radix) {
            return Err(self.error("radix (in decimal) expected after ':'"));
        }
        if !self.eat("<") {
            return Err(self.error("malformed ':#' style radix number, expecting '<' or '[' after the base"));
        }
        let number = self.positional(radix, false)?;
        if self.eat(">") {
            return Ok(number);
        }
        Err(self.error(&alloc::format!(
            "malformed ':{radix}<>' style radix number, expecting '>' after the body"
        )))
    }

    /// Digits, with single underscores between them.
    fn digits(&mut self, radix: u32) -> Vec<u8> {
        let mut digits = Vec::new();
        loop {
            let ahead = self.rest.strip_prefix('_').filter(|_| !digits.is_empty()).unwrap_or(self.rest);
            let mut characters = ahead.chars();
            let Some(digit) = characters.next().and_then(|next| Number::digit_value(next, radix)) else {
                return digits;
            };
            digits.push(digit as u8);
            self.rest = characters.as_str();
        }
    }

    fn positional(&mut self, radix: u32, may_have_exponent: bool) -> Result<Number, ParseError> {
        let mut digits = self.digits(radix);
        let mut places = 0;
        if self.eat(".") {
            let fraction = self.digits(radix);
            if fraction.is_empty() {
                return Err(self.error("radix point must be followed by one or more valid digits"));
            }
            places = fraction.len();
            digits.extend(fraction);
        } else if digits.is_empty() {
            return Err(
                self.error(&alloc::format!("base-{radix} number must begin with valid digits or '.'"))
            );
        }
        if digits.len() as u64 * u64::from(radix.ilog2()) > self.limit {
            (self.too_large, digits, places) = (true, Vec::new(), 0);
        }
        let integer = BigInt::from_radix_be(Sign::Plus, &digits, radix).unwrap_or_default();
        if may_have_exponent && (self.eat("e") || self.eat("E")) {
            let sign = if self.minus() { -1 } else { 1 };
            let digits = self.digits(10);
            if digits.is_empty() {
                return Err(self.error("'E' or 'e' must be followed by decimal (base-10) integer"));
            }
            let exponent = digits.iter().fold(0, |sum, digit| (sum * 10 + i64::from(*digit)).min(1 << 40));
            return Ok(Number::Num(scaled(integer, sign * exponent - places as i64)));
        }
        if places == 0 {
            return Ok(integer.into());
        }
        let scale = BigInt::from(radix).pow(places as u32);
        self.too_large |= check_reducible(&integer, &scale, self.limit).is_err();
        Ok(if self.too_large { Number::Int(0) } else { Number::rational(integer, scale, false) })
    }
}

/// The float nearest to `integer` times ten to the `exponent`. `str::parse` would add 12 KB to the download.
fn scaled(integer: BigInt, exponent: i64) -> f64 {
    // Further out, the result is zero or infinite all the same.
    let exponent = exponent.clamp(-330 - integer.bits() as i64 / 3, 310);
    let power = BigInt::from(10).pow(exponent.unsigned_abs() as u32);
    let ratio = if exponent < 0 { Ratio::new_raw(integer, power) } else { Ratio::from(integer * power) };
    ratio.to_f64().unwrap_or(f64::NAN)
}
