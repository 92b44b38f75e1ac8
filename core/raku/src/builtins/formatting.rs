//! `sprintf`: <https://docs.raku.org/routine/sprintf>

use super::arithmetic::charge;
use super::strings::subject;
use crate::heap::Value;
use crate::number::Number;
use crate::text::sprintf::{self, Problem};
use crate::vm::{Args, Builtin, Result, Unwind, Vm};
use alloc::{format, string::String, vec::Vec};

/// A routine, and a method of anything that can be a string.
pub(super) const FUNCTIONS: &[Builtin] = &[Builtin::new("sprintf", 1..=Builtin::MANY, format_values).eager()];

fn format_values(vm: &mut Vm, args: Args) -> Result<Value> {
    let (format, values) = (subject(vm, args)?, vm.flatten(&vm.args_from(args, 1))?);
    let text = sprintf::sprintf(&format, &mut Values { vm, format: &format, values, reserved: 0 })?;
    Ok(vm.new_str(&text))
}

struct Values<'a, 'host> {
    vm: &'a mut Vm<'host>,
    format: &'a str,
    values: Vec<Value>,
    reserved: usize,
}

impl sprintf::Arguments for Values<'_, '_> {
    type Error = Unwind;

    fn count(&self) -> usize {
        self.values.len()
    }

    fn text(&mut self, index: usize) -> Result<String> {
        Ok(String::from(&*self.vm.text(self.values[index])?))
    }

    fn number(&mut self, index: usize, directive: char) -> Result<Number> {
        let value = self.vm.fetch(self.values[index])?;
        let number = match Vm::attempt(self.vm.number(value))? {
            Ok(number) => number,
            Err(_) => return Err(self.error(Problem::Value(index, directive))),
        };
        charge(self.vm, number.bits())?;
        self.reserve(number.bits() as usize).map(|()| number)
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.reserved = self.reserved.saturating_add(bytes);
        self.vm.check_growth(self.reserved / size_of::<Value>())?;
        self.vm.reserve(bytes)
    }

    fn error(&mut self, problem: Problem) -> Unwind {
        let format = self.vm.new_str(self.format);
        let (class, attributes) = match problem {
            Problem::Count(used) => {
                ("Count", [("args-used", Value::count(used)), ("args-have", Value::count(self.values.len()))])
            }
            Problem::Directive(directive) => {
                ("Unsupported", [("directive", self.vm.new_str(&directive)), ("sequence", format)])
            }
            Problem::Value(index, directive) => {
                let directive = self.vm.new_str(directive.encode_utf8(&mut [0; 4]));
                ("BadType", [("directive", directive), ("value", self.vm.decont(self.values[index]))])
            }
        };
        let class = format!("X::Str::Sprintf::Directives::{class}");
        // With no message here, the exception's class writes one from these.
        self.vm.throw(&class, "", &[attributes[0], attributes[1], ("format", format)])
    }
}
