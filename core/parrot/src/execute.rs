//! The ops. One that is given a PMC only calls entries of its vtable.

use super::code::{Accepted, EQUAL, Instruction, Op, Operand, UNEQUAL};
use super::pmc::{Entry, Pmc};
use super::value::{Kind, NULL, Text, Value, is_true, leading_integer};
use super::vm::{Result, Vm, exception, throw};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::slice::from_ref;
use session::BYTES_PER_FUEL;
use session::arena::Handle;

impl Vm<'_, '_> {
    /// Gives the results if the instruction is a return.
    pub fn execute(&mut self, instruction: &Instruction) -> Result<Option<Vec<Value>>> {
        let Instruction { op, operands, .. } = instruction;
        let registers = &self.frame().registers;
        let read = |operand: &Operand| match operand {
            Operand::Register(register) => registers[*register].clone(),
            Operand::Constant(value) => value.clone(),
        };
        let values: Vec<Value> = operands.iter().map(read).collect();
        let bytes: usize = values.iter().map(|value| value.str().len() + 8).sum();
        self.session.spend(bytes / BYTES_PER_FUEL)?;
        match op {
            Op::Return => return Ok(Some(values)),
            Op::SetArguments => self.frame().passed = Some(values),
            Op::GetResults => self.get_results(operands, &values)?,
            Op::Invoke | Op::CallMethod => self.call(&values)?,
            Op::FindMethod => {
                // The register is null even if the op throws.
                self.store(&operands[0], NULL.into());
                let method = self.require_method(values[1].pmc(), &values[2], Entry::FindMethod)?;
                self.store(&operands[0], method.into());
            }
            _ => {
                if let Some(result) = self.compute(*op, &values)? {
                    self.store(&operands[0], result);
                }
            }
        }
        Ok(None)
    }

    fn store(&mut self, target: &Operand, value: Value) {
        self.note_answer(Some(&value));
        if let Operand::Register(register) = target {
            self.frame().registers[*register] = value;
        }
    }

    fn note_answer(&mut self, value: Option<&Value>) {
        if self.session.trace.answering && self.frames.len() == 1 {
            self.answer = value.cloned();
        }
    }

    fn call(&mut self, values: &[Value]) -> Result<()> {
        let callee = match values {
            [invocant, name @ Value::Str(_)] => {
                self.require_method(invocant.pmc(), name, Entry::FindMethodToCall)?
            }
            _ => values[values.len() - 1].pmc(),
        };
        let arguments = self.frame().passed.take();
        if let Some(results) = self.invoke(callee, arguments)? {
            self.frame().passed = Some(results);
        }
        Ok(())
    }

    /// Results that are missing are null, and those left over are dropped.
    fn get_results(&mut self, targets: &[Operand], old: &[Value]) -> Result<()> {
        let results = self.frame().passed.take().unwrap_or_default();
        self.pinned.extend(results.iter().map(Value::pmc));
        self.note_answer(results.first());
        let mut results = results.into_iter();
        for (target, old) in targets.iter().zip(old) {
            let result = self.convert(results.next().unwrap_or(old.kind().null()), old.kind())?;
            self.store(target, result);
        }
        Ok(())
    }

    /// Gives the new value of the first operand, if it gets one.
    fn compute(&mut self, op: Op, values: &[Value]) -> Result<Option<Value>> {
        let last = values.last().map_or(0, Value::int) as usize;
        let jumps = match (op, values) {
            (Op::Goto, _) => true,
            (Op::If(wanted), [value, _]) => self.truth(value)? == wanted,
            (Op::IfNull(wanted), [value, _]) => value.is_null() == wanted,
            (Op::IfCompare(accepted), [left, right, _]) => self.compare(left, right, accepted)?,
            (Op::PushHandler, _) => {
                self.reserve(size_of::<usize>())?;
                self.frame().handlers.push(last);
                false
            }
            (Op::PopHandler, _) if self.frame().handlers.pop().is_none() => throw!("No handler to delete."),
            (Op::PopHandler, _) => false,
            (Op::Die, [message]) if message.is_null() => throw!(""),
            (Op::Die, [message]) => throw!("{}", self.convert(message.clone(), Kind::Str)?.str()),
            (Op::Print { newline: true }, [Value::Pmc(NULL)]) => throw!("Null PMC in say"),
            (Op::Print { newline }, [value]) => {
                let text = self.convert(value.clone(), Kind::Str)?;
                self.session.print(text.str())?;
                self.session.print(if newline { "\n" } else { "" })?;
                false
            }
            (_, [Value::Pmc(pmc), arguments @ ..]) if let Some(entry) = in_place_entry(op, arguments) => {
                self.vtable(*pmc, entry, arguments, Kind::Int)?;
                false
            }
            _ => return self.evaluate(op, values).map(Some),
        };
        if jumps {
            self.frame().next = last;
        }
        Ok(None)
    }

    fn evaluate(&mut self, op: Op, values: &[Value]) -> Result {
        let (kind, last) = (values[0].kind(), &values[values.len() - 1]);
        let source = values.get(1).unwrap_or(last);
        let (pmc, arguments) = (source.pmc(), values.get(2..).unwrap_or(&[]));
        Ok(match op {
            Op::Get(entry) => self.vtable(pmc, entry, arguments, kind)?,
            Op::Math(math) if kind == Kind::Int => {
                Value::Int(math.apply(values[values.len() - 2].int(), last.int()).0)
            }
            Op::Math(math) => self.vtable(pmc, Entry::Math(math), arguments, kind)?,
            Op::Step(step) => Value::Int(last.int().wrapping_add(step.into())),
            Op::Concat if kind == Kind::Str && source.is_null() => last.clone(),
            Op::Concat if kind == Kind::Str => self.concatenate(source.str(), last.str())?,
            Op::Concat => self.vtable(pmc, Entry::Concatenate, arguments, kind)?,
            Op::MakeKey => {
                let name = self.convert(last.clone(), Kind::Str)?;
                self.allocate(Pmc::Key(name.text())).into()
            }
            Op::FindSub if last.kind() == Kind::Str => throw!("Could not find sub {}", last.str()),
            Op::Null => kind.null(),
            Op::IsNull => last.is_null().into(),
            Op::IsSame => (pmc == last.pmc()).into(),
            Op::IsTrue(wanted) => (self.truth(last)? == wanted).into(),
            Op::Compare(EQUAL) if pmc != NULL && pmc == last.pmc() => true.into(),
            Op::Compare(accepted) => self.compare(source, last, accepted)?.into(),
            Op::Length => last.str().chars().count().into(),
            Op::Join => self.join(source.str(), last.pmc())?,
            Op::Exists if pmc == NULL => false.into(),
            Op::Exists => self.vtable(pmc, Entry::Exists, arguments, kind)?,
            Op::TypeOf if kind == Kind::Str => self.vtable(pmc, Entry::Name, &[], kind)?,
            Op::TypeOf => self.vtable(pmc, Entry::GetClass, &[], kind)?,
            Op::New => self.new_pmc(last)?,
            Op::NewClass => self.new_class(Some(last))?.into(),
            Op::Subclass => self.subclass(source, values.get(2))?.into(),
            Op::GetClass => self.class_named(last)?.into(),
            Op::Can => (!self.vtable(pmc, Entry::FindMethod, arguments, Kind::Pmc)?.is_null()).into(),
            _ => self.convert(last.clone(), kind)?,
        })
    }

    /// What an argument becomes for a parameter of another kind.
    pub fn convert(&mut self, value: Value, kind: Kind) -> Result {
        Ok(match (value, kind) {
            (value, _) if value.kind() == kind => value,
            (Value::Pmc(pmc), _) => self.vtable(pmc, Entry::Get, &[], kind)?,
            (Value::Int(number), Kind::Str) => Text::from(number.to_string()).into(),
            (Value::Int(number), _) => self.allocate(Pmc::Integer(number)).into(),
            (Value::Str(text), Kind::Pmc) => self.allocate(Pmc::String(text)).into(),
            (text, _) => match leading_integer(text.str()) {
                Some(number) => Value::Int(number),
                None => throw!("Integer value of String '{}' too big", text.str()),
            },
        })
    }

    pub fn truth(&mut self, value: &Value) -> Result<bool> {
        Ok(match value {
            Value::Int(number) => *number != 0,
            Value::Str(_) => is_true(value.str()),
            Value::Pmc(pmc) => self.vtable(*pmc, Entry::GetBool, &[], Kind::Int)?.int() != 0,
        })
    }

    fn compare(&mut self, left: &Value, right: &Value, accepted: Accepted) -> Result<bool> {
        let order = match (left, right) {
            (Value::Int(left), _) => left.cmp(&right.int()),
            (_, Value::Str(_)) => {
                // Parrot asks a PMC for its string twice, which an override can tell.
                self.convert(left.clone(), Kind::Str)?;
                self.convert(left.clone(), Kind::Str)?.str().cmp(right.str())
            }
            _ => {
                let right = self.convert(right.clone(), Kind::Pmc)?;
                if matches!(accepted, EQUAL | UNEQUAL) {
                    let equal = self.vtable(left.pmc(), Entry::IsEqual, &[right], Kind::Int)?.int() != 0;
                    return Ok(equal == (accepted == EQUAL));
                }
                self.vtable(left.pmc(), Entry::Cmp, &[right], Kind::Int)?.int().cmp(&0)
            }
        };
        Ok(accepted >> (order as i8 + 1) & 1 == 1)
    }

    fn join(&mut self, separator: &str, array: Handle) -> Result {
        let mut joined = String::new();
        for index in 0..self.vtable(array, Entry::Elements, &[], Kind::Int)?.int() {
            let part = self.vtable(array, Entry::GetKeyed, &[Value::Int(index)], Kind::Str)?;
            let separator = if index == 0 { "" } else { separator };
            self.session.check_room(0, joined.len() + separator.len() + part.str().len())?;
            self.reserve(separator.len() + part.str().len())?;
            joined.extend([separator, part.str()]);
        }
        Ok(Text::from(joined).into())
    }

    fn require_method(&mut self, invocant: Handle, name: &Value, entry: Entry) -> Result<Handle> {
        let method = self.vtable(invocant, entry, from_ref(name), Kind::Pmc)?.pmc();
        if method != NULL {
            return Ok(method);
        }
        let class = self.vtable(invocant, Entry::GetClass, &[], Kind::Pmc)?;
        let class = self.convert(class, Kind::Str)?;
        let mut error = exception(format_args!(
            "Method '{}' not found for invocant of class '{}'",
            name.str(),
            class.str()
        ));
        error.hint = self.missing_method_hint(invocant, name.str());
        Err(error.into())
    }
}

/// The entry that `op` calls on its first operand, if it changes that PMC rather than the register.
pub(super) fn in_place_entry(op: Op, arguments: &[Value]) -> Option<Entry> {
    match (op, arguments) {
        (Op::Do(entry), _) => Some(entry),
        (Op::Set | Op::Assign, [Value::Int(_)]) | (Op::Set, [Value::Str(_)]) => Some(Entry::Set),
        (Op::Assign, _) => Some(Entry::Assign),
        (Op::Math(math), [_]) => Some(Entry::InPlace(math)),
        (Op::Concat, [_]) => Some(Entry::Append),
        (Op::Step(step), _) => Some(Entry::Step(step)),
        _ => None,
    }
}
