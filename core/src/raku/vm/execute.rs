//! The interpreter loop, with the instructions that are worth keeping inside it.

use super::frame::{Binding, OnReturn};
use super::{Arithmetic, Op, Place, Result, Site, Vm};
use crate::raku::heap::Value;
use crate::raku::metamodel::ty;
use crate::trace::TypeId;

impl Vm<'_> {
    /// Runs the frames above the floor to their end.
    pub(super) fn execute(&mut self) -> Result<()> {
        while let Err(signal) = self.run_instructions() {
            self.handle(signal)?;
        }
        Ok(())
    }

    fn run_instructions(&mut self) -> Result<()> {
        while self.frames.len() > self.floor {
            let top = self.frames.len() - 1;
            let (mut pc, locals) = (self.frames[top].pc as usize, self.frames[top].locals as usize);

            // An instruction that cannot fail or change the frame goes straight on to the next.
            let op = loop {
                let op = self.program.ops[pc];
                pc += 1;
                match op {
                    Op::Constant(index) => self.push(self.program.constants[index as usize]),
                    Op::Int(number) => self.push(Value::Int(number.into())),
                    Op::Bool(truth) => self.push(Value::Bool(truth)),
                    Op::Type(class) => self.push(Value::Type(class)),
                    Op::Local(local) => self.push(self.stack[locals + local as usize]),
                    Op::Load(place) => {
                        let value = self.load(place);
                        self.push(value);
                    }
                    Op::Bind(Place::Local(local)) => self.stack[locals + local as usize] = self.pop(),
                    Op::Pop => drop(self.pop()),
                    Op::Duplicate => self.push(self.peek()),
                    Op::Jump(target) => pc = target as usize,
                    Op::JumpIf(wanted, target) => {
                        let Value::Bool(truth) = self.peek() else { break op };
                        self.pop();
                        if truth == wanted {
                            pc = target as usize;
                        }
                    }
                    Op::JumpIfPresent(target) => match self.peek() {
                        Value::Absent => drop(self.pop()),
                        _ => pc = target as usize,
                    },
                    Op::JumpIfConcrete(target) => {
                        if self.decont(self.peek()).is_concrete() {
                            pc = target as usize;
                        }
                    }
                    Op::Decontainerize => match (self.peek(), self.decont(self.peek())) {
                        (Value::Scalar(_), Value::Object(_)) | (Value::Proxy(_), _) => break op,
                        (_, value) => {
                            self.pop();
                            self.push(value);
                        }
                    },
                    Op::Fetch | Op::Sink => match (self.pop(), op) {
                        (Value::Scalar(scalar), Op::Fetch) => self.push(self.heap[scalar].value),
                        (value @ Value::Object(_), Op::Sink) | (value @ Value::Proxy(_), _) => {
                            self.push(value);
                            break op;
                        }
                        (value, Op::Fetch) => self.push(value),
                        _ => {}
                    },
                    Op::Arithmetic(operator, _) => {
                        let [.., left, right] = self.stack[..] else { break op };
                        let Some(result) = plain_arithmetic(operator, self.decont(left), self.decont(right))
                        else {
                            break op;
                        };
                        self.replace_two(result);
                    }
                    Op::Index { associative, .. } => {
                        let [.., collection, index] = self.stack[..] else { break op };
                        let Some(element) = self.existing_element(collection, index, associative) else {
                            break op;
                        };
                        self.replace_two(element);
                    }
                    Op::CheckArguments(signature) => {
                        let (expected, args) = (&self.program.signatures[signature], self.frames[top].args);
                        let takes_names = expected.takes_any_name || args.names == super::NamesId::NONE;
                        if !(takes_names && args.count == expected.arity && expected.names.is_empty()) {
                            break op;
                        }
                    }
                    Op::SimpleParameter { parameter, place, nominal } => {
                        let parameter = &self.program.parameters[parameter];
                        let value = self.arg(self.frames[top].args, parameter.position);
                        if !self.is_known_plain_argument(value, nominal, parameter.invocant) {
                            break op;
                        }
                        self.stack[locals + place as usize] = value;
                    }
                    _ => break op,
                }
            };

            self.frames[top].pc = pc as u32;
            match op {
                Op::CallMethod(name, site) => {
                    let args = self.site_args(site)?;
                    self.invoke_method(name, args)?;
                }
                Op::Call(site) => self.call_top(site)?,
                Op::Return => self.return_from_frame()?,
                Op::BindingDone => self.finish_binding()?,
                Op::Loop(target) => {
                    self.safepoint()?;
                    self.frames[top].pc = target;
                }
                Op::OwnAttribute { object, class, name } => {
                    let container = self.attribute(self.stack[locals + object as usize], class, name)?;
                    self.push(container);
                }
                Op::Assign => {
                    let value = self.pop();
                    self.assign(self.peek(), value)?;
                }
                Op::Enter(scope) => self.enter(scope)?,
                Op::IterateNext(local) => self.iterate(local)?,
                _ => self.run_instruction(op)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn replace_two(&mut self, result: Value) {
        self.stack.truncate(self.stack.len() - 2);
        self.push(result);
    }

    /// Whether `value` is already known to fit, and can be bound without a container.
    #[inline]
    fn is_known_plain_argument(&self, value: Value, nominal: TypeId, invocant: bool) -> bool {
        let class = self.class_of(value);
        let fits = class == nominal || nominal == ty::MU || self.types.known_to_match(class, nominal);
        match value {
            Value::Object(_) => fits && (invocant || self.types.known_to_differ(class, ty::ITERABLE)),
            Value::Proxy(_) => false,
            _ => fits,
        }
    }

    #[inline]
    fn call_top(&mut self, site: Site) -> Result<()> {
        let callee = self.pop();
        let args = self.site_args(site)?;
        self.invoke(callee, args, super::Link::default())
    }

    #[inline]
    fn finish_binding(&mut self) -> Result<()> {
        if core::mem::take(&mut self.frame_mut().link.binding) == Binding::Trial {
            self.discard_frame();
            self.push(Value::Bool(true));
            return Ok(());
        }
        self.safepoint()
    }

    #[inline]
    fn return_from_frame(&mut self) -> Result<()> {
        let result = self.pop();
        let frame = self.frame();
        match frame.on_return {
            OnReturn::Push => {
                self.stack.truncate(frame.base as usize);
                self.frames.pop();
                self.push(result);
            }
            OnReturn::Produce { .. } => self.discard_frame(),
            OnReturn::Catch { .. } => self.finish_catch(result == Value::Bool(true))?,
        }
        Ok(())
    }
}

#[inline]
fn plain_arithmetic(operator: Arithmetic, left: Value, right: Value) -> Option<Value> {
    let (Value::Int(left), Value::Int(right)) = (left, right) else { return None };
    Some(match operator {
        Arithmetic::Add => Value::Int(left.checked_add(right)?),
        Arithmetic::Subtract => Value::Int(left.checked_sub(right)?),
        Arithmetic::Multiply => Value::Int(left.checked_mul(right)?),
        Arithmetic::Modulo if right > 0 => Value::Int(left.rem_euclid(right)),
        Arithmetic::Modulo => return None,
        Arithmetic::Divisible => Value::Bool(left.checked_rem(right)? == 0),
        Arithmetic::Equal => Value::Bool(left == right),
        Arithmetic::NotEqual => Value::Bool(left != right),
        Arithmetic::Less => Value::Bool(left < right),
        Arithmetic::LessOrEqual => Value::Bool(left <= right),
        Arithmetic::Greater => Value::Bool(left > right),
        Arithmetic::GreaterOrEqual => Value::Bool(left >= right),
    })
}
