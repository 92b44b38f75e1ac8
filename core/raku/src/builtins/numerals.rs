//! Text as a number, within the limits: for literals, and for `Str.Numeric`.

use super::arithmetic::charge;
use super::strings::subject;
use crate::heap::Value;
use crate::number::{Number, ParseError};
use crate::text;
use crate::vm::{Args, Result, Vm};
use alloc::format;
use session::Limit;

impl Vm<'_> {
    pub fn parse_number(&mut self, text: &str) -> Result<core::result::Result<Number, ParseError>> {
        let parsed = Number::parse(text, self.session.limits.number_bits);
        let parsed = parsed.map_err(|_| self.past(Limit::Number))?;
        charge(self, text.len() as u64 * 3).map(|()| parsed)
    }
}

pub(super) fn number_or_nil(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = subject(vm, args)?;
    let number = vm.parse_number(&text)?.ok().filter(|_| !text.trim().is_empty());
    Ok(number.map_or(Value::NIL, |number| vm.new_number(number)))
}

pub(super) fn numeric(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = subject(vm, args)?;
    let problem = match vm.parse_number(&text)? {
        Ok(number) => return Ok(vm.new_number(number)),
        Err(problem) => problem,
    };
    let (before, after) = text.split_at(problem.position);
    if Number::parse_small(before).is_some() && is_rest_of_a_number(after.trim_end()) {
        return vm.call_setting("__complex", &[vm.arg(args, 0)]);
    }
    let message = format!(
        "Cannot convert string to number: {} in '{before}<HERE>{after}' (indicated by <HERE>)",
        problem.reason
    );
    let attributes = [
        ("source", vm.arg(args, 0)),
        ("pos", Value::count(text::count(before))),
        ("reason", vm.new_str(&problem.reason)),
    ];
    let error = vm.throw("X::Str::Numeric", message, &attributes);
    vm.fail(error)
}

/// As after the 1 of `1+2i` or `1*10**3`.
fn is_rest_of_a_number(rest: &str) -> bool {
    let is_imaginary = |part: &str| part.is_empty() || Number::parse_small(part).is_some();
    rest.strip_suffix('i').is_some_and(is_imaginary) || (rest.starts_with('*') && rest.contains("**"))
}
