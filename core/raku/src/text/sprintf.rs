//! `sprintf`, as Raku 6.d has it, which differs from C in small ways.

use super::{Graphemes, count};
use crate::number::{Digits, Number, Rounding};
use alloc::format;
use alloc::string::{String, ToString};
use num_bigint::BigInt;

/// The values to format. Their owner converts them, since that may run the program's methods.
pub(crate) trait Arguments {
    type Error;
    fn count(&self) -> usize;
    fn text(&mut self, index: usize) -> Result<String, Self::Error>;
    fn number(&mut self, index: usize, directive: char) -> Result<Number, Self::Error>;
    /// Asked before the result grows by about `bytes`.
    fn reserve(&mut self, bytes: usize) -> Result<(), Self::Error>;
    fn error(&mut self, problem: Problem) -> Self::Error;
}

#[derive(Debug, PartialEq)]
pub(crate) enum Problem {
    /// The format takes this many arguments, and was given another number.
    Count(usize),
    Directive(String),
    /// The argument at this index has no meaning for this directive.
    Value(usize, char),
}

#[derive(Clone, Copy)]
enum Size {
    Fixed(usize),
    Argument(usize),
}

struct Directive<'a> {
    flags: &'a str,
    width: Option<Size>,
    precision: Option<Size>,
    conversion: char,
    argument: usize,
}

pub(crate) fn sprintf<A: Arguments>(format: &str, arguments: &mut A) -> Result<String, A::Error> {
    // The whole format is checked before any value is converted.
    let mut reader = Reader { rest: format, used: 0, indexed: false };
    while reader.next().map_err(|problem| arguments.error(problem))?.is_some() {
        arguments.reserve(1)?;
    }
    if reader.used > arguments.count() || (reader.used < arguments.count() && !reader.indexed) {
        return Err(arguments.error(Problem::Count(reader.used)));
    }
    let (mut reader, mut result) = (Reader { rest: format, used: 0, indexed: false }, String::new());
    while let Ok(Some((literal, directive))) = reader.next() {
        result.push_str(literal);
        result.push_str(&directive.render(arguments)?);
    }
    Ok(result + reader.rest)
}

struct Reader<'a> {
    rest: &'a str,
    used: usize,
    /// Some directive names its argument, as `%2$s` does.
    indexed: bool,
}

impl<'a> Reader<'a> {
    /// The next directive, and the text before it.
    fn next(&mut self) -> Result<Option<(&'a str, Directive<'a>)>, Problem> {
        let Some((literal, rest)) = self.rest.split_once('%') else { return Ok(None) };
        self.rest = rest;
        Ok(Some((literal, self.directive()?)))
    }

    fn take(&mut self, allowed: &str) -> &'a str {
        let length = self.rest.bytes().take_while(|byte| allowed.as_bytes().contains(byte)).count();
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn integer(&mut self) -> Option<usize> {
        let digits = self.take("0123456789");
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    fn next_argument(&mut self) -> usize {
        self.used = self.used.saturating_add(1);
        self.used - 1
    }

    fn size(&mut self) -> Option<Size> {
        if self.eat('*') {
            Some(Size::Argument(self.next_argument()))
        } else {
            self.integer().map(Size::Fixed)
        }
    }

    fn directive(&mut self) -> Result<Directive<'a>, Problem> {
        let start = self.rest;
        let index = self.integer().filter(|index| *index > 0 && self.eat('$'));
        if index.is_none() {
            self.rest = start;
        }
        let (flags, width) = (self.take(" +-0#"), self.size());
        let precision = self.eat('.').then(|| self.size().unwrap_or(Size::Fixed(0)));
        let Some(conversion) = "%bBcdieEfFgGosuxX".chars().find(|conversion| self.eat(*conversion)) else {
            return Err(Problem::Directive(
                start.chars().take_while(|next| next.is_alphanumeric()).collect(),
            ));
        };
        let argument = match index {
            _ if conversion == '%' => 0,
            Some(index) => {
                (self.indexed, self.used) = (true, self.used.max(index));
                index - 1
            }
            None => self.next_argument(),
        };
        Ok(Directive { flags, width, precision, conversion, argument })
    }
}

impl Directive<'_> {
    fn render<A: Arguments>(&self, arguments: &mut A) -> Result<String, A::Error> {
        let mut resolve = |size| match size {
            None => Ok(None),
            Some(Size::Fixed(size)) => Ok(Some(size as f64)),
            Some(Size::Argument(index)) => arguments.number(index, 'd').map(|size| Some(size.to_f64())),
        };
        let width = resolve(self.width)?.unwrap_or(0.0);
        let precision = resolve(self.precision)?.filter(|size| *size >= 0.0).map(|size| size as usize);
        let (to_left, width) = (self.flags.contains('-') || width < 0.0, width.abs() as usize);
        arguments.reserve(width.saturating_add(precision.unwrap_or(0)))?;
        let mut zeros = self.flags.contains('0');
        let (sign, body) = match self.conversion {
            '%' => ("", "%".into()),
            's' => {
                let text = arguments.text(self.argument)?;
                arguments.reserve(text.len())?;
                ("", precision.map(|length| Graphemes::new(&*text).slice(0, length).into()).unwrap_or(text))
            }
            conversion => {
                let number = arguments.number(self.argument, conversion)?;
                let is_float = "eEfFgG".contains(conversion);
                zeros &= is_float || precision.is_none();
                let rendered = if is_float {
                    Some(self.float(number.to_f64(), precision.unwrap_or(6)))
                } else {
                    self.integer(&number, precision)
                };
                rendered.ok_or_else(|| arguments.error(Problem::Value(self.argument, conversion)))?
            }
        };
        let padding = width.saturating_sub(sign.len() + count(&body));
        Ok(match (to_left, zeros) {
            (true, _) => format!("{sign}{body}{}", " ".repeat(padding)),
            (false, true) => format!("{sign}{}{body}", "0".repeat(padding)),
            (false, false) => format!("{}{sign}{body}", " ".repeat(padding)),
        })
    }

    fn sign(&self, negative: bool) -> &'static str {
        match negative {
            true => "-",
            false if "couxX".contains(self.conversion) => "",
            false if self.flags.contains('+') => "+",
            false if self.flags.contains(' ') => " ",
            false => "",
        }
    }

    fn cased(&self, text: String) -> String {
        if self.conversion.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text }
    }

    fn integer(&self, number: &Number, precision: Option<usize>) -> Option<(&'static str, String)> {
        let number = number.round(Rounding::Truncate).ok()?;
        let (radix, prefix) = match self.conversion {
            'c' if number.is_negative() => return None,
            'c' => return Some(("", char::from_u32(number.to_f64() as u32)?.into())),
            'b' | 'B' => (2, "0b"),
            'o' => (8, "0"),
            'x' | 'X' => (16, "0x"),
            _ => (10, ""),
        };
        let mut digits = number.abs().in_base(radix, Digits::Exactly(0)).ok()?.to_ascii_lowercase();
        if number.is_zero() && precision == Some(0) {
            digits.clear();
        }
        let prefix = if self.flags.contains('#') && !number.is_zero() { prefix } else { "" };
        let zeros = "0".repeat(precision.unwrap_or(0).saturating_sub(digits.len()));
        Some((self.sign(number.is_negative()), self.cased(format!("{prefix}{zeros}{digits}"))))
    }

    fn float(&self, float: f64, precision: usize) -> (&'static str, String) {
        let sign = self.sign(float.is_sign_negative() && !float.is_nan());
        if !float.is_finite() {
            return (sign, Number::Num(float.abs()).to_string());
        }
        // Rakudo rounds the shortest decimal form, not the binary value: 2.675 gives 2.68.
        let shortest = format!("{:e}", float.abs());
        let (mantissa, exponent) = shortest.split_once('e').unwrap_or_default();
        let exponent: i64 = exponent.parse().unwrap_or(0);
        let significant = precision.clamp(1, 400) as i64;
        let (scientific, places) = match self.conversion {
            'f' | 'F' => (false, precision),
            'e' | 'E' => (true, precision),
            _ if (-4..significant).contains(&exponent) => (false, (significant - 1 - exponent) as usize),
            _ => (true, significant as usize - 1),
        };
        let mut text = decimal(mantissa, if scientific { 0 } else { exponent }, places);
        if "gG".contains(self.conversion) && text.contains('.') {
            text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
        }
        (sign, self.cased(if scientific { format!("{text}e{exponent:+03}") } else { text }))
    }
}

/// `mantissa` times ten to the `exponent`, rounded to `places`.
fn decimal(mantissa: &str, exponent: i64, places: usize) -> String {
    // No double has digits beyond this place.
    let exact = places.min(400);
    let (numerator, denominator) =
        Number::parse_small(mantissa).and_then(|number| number.fraction()).unwrap_or_default();
    let scale = |exponent: i64| BigInt::from(10).pow(exponent.max(0) as u32);
    let number = Number::rational(numerator * scale(exponent), denominator * scale(-exponent), true);
    number.in_base(10, Digits::Exactly(exact as u32)).unwrap_or_default() + &"0".repeat(places - exact)
}
