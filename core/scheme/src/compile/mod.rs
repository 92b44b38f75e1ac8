//! Syntax trees to instructions. Derived forms and definitions are first rewritten into the forms here.

mod bodies;
mod building;
mod definitions;
mod derived;
mod instructions;

pub(crate) use instructions::{Control, Instruction, Lambda, Op};

use super::library::is_unsupported_form;
use super::reader::{Shape, Syntax};
use super::value::{Object, Symbol, Value};
use super::vm::{Result, Vm, fatal, syntax_error, unsupported_at};
use alloc::{format, vec::Vec};
use bodies::{Scope, Statement, formals};
use building::At;
use session::{Diagnostic, DiagnosticKind, Span};

/// Each special form, as it is written.
const FORMS: &str = include_str!("forms.txt");

/// How many forms one level of the source may become.
const EXPANSION: usize = 4;

struct Compiler<'vm, 'host> {
    vm: &'vm mut Vm<'host>,
    scopes: Vec<Scope>,
    depth: usize,
}

impl Vm<'_> {
    /// Compiles a form of the top level, and gives the address of its code.
    pub fn compile(&mut self, form: &Syntax) -> Result<u32> {
        let start = self.code.len() as u32;
        let mut compiler = Compiler { vm: self, scopes: Vec::new(), depth: 0 };
        let mut statements = Vec::new();
        compiler.gather(form, &mut statements)?;
        compiler.statements(&statements, true)?;
        Ok(start)
    }
}

impl Compiler<'_, '_> {
    /// The spelling of a name that is not a variable, and so may be a keyword of the language.
    fn word(&self, syntax: &Syntax) -> &str {
        match syntax.shape {
            Shape::Builtin(word) => word,
            Shape::Name(name) if !self.vm.bindings[name].claimed && self.find(name).is_none() => {
                self.vm.name(name)
            }
            _ => "",
        }
    }

    /// The name and the usage of the special form that `head` names.
    fn special(&self, head: &Syntax) -> Option<(&'static str, &'static str)> {
        let word = self.word(head);
        FORMS.lines().find_map(|usage| {
            let named = !word.is_empty() && usage[1..].strip_prefix(word)?.starts_with(' ');
            named.then(|| (&usage[1..=word.len()], usage))
        })
    }

    fn malformed<T>(&self, head: &Syntax, part: &Syntax) -> Result<T> {
        let (name, usage) = self.special(head).unwrap_or_default();
        let malformed = Diagnostic::new(DiagnosticKind::Syntax, format!("malformed {name}"));
        fatal(malformed.at(part.span).with_hint(format!("write it as {usage}")))
    }

    fn expressions(&mut self, expressions: &[Syntax]) -> Result<()> {
        expressions.iter().try_for_each(|expression| self.expression(expression, false))
    }

    fn expression(&mut self, syntax: &Syntax, tail: bool) -> Result<()> {
        self.vm.check_nesting(self.depth / EXPANSION, syntax.span)?;
        self.vm.session.spend(1)?;
        match &syntax.shape {
            Shape::Name(name) => self.variable(*name, syntax)?,
            Shape::Builtin(name) => {
                let name = self.vm.intern(name);
                self.emit(Op::Builtin(name));
            }
            Shape::Dotted(_) => return syntax_error(syntax.span, "a call cannot have a dot"),
            Shape::List(items) if let Some((head, parts)) = items.split_first() => {
                self.depth += 1;
                self.combination(syntax, head, parts, tail)?;
                self.depth -= 1;
                return Ok(());
            }
            _ => self.quote(syntax)?,
        }
        self.finish(tail)
    }

    fn variable(&mut self, name: Symbol, syntax: &Syntax) -> Result<()> {
        let op = match self.find(name) {
            Some((up, index)) => Op::Local { up, index, name },
            None if self.vm.loading => Op::Builtin(name),
            None if self.word(syntax) == "next-method?" => {
                let test = self.next_method_test(syntax.span);
                return self.expression(&test, false);
            }
            None => Op::Global(name),
        };
        self.emit_at(op, syntax.span);
        Ok(())
    }

    fn assign(&mut self, name: Symbol, defining: bool, span: Span) {
        let op = match self.find(name) {
            Some((up, index)) => Op::SetLocal { up, index },
            None if self.vm.loading => Op::SetBuiltin(name),
            None if defining => Op::Define(name),
            None => Op::SetGlobal(name),
        };
        self.emit_at(op, span);
    }

    fn quote(&mut self, syntax: &Syntax) -> Result<()> {
        let value = self.datum(syntax)?;
        self.vm.constants.extend(value.handle().map(Value::Object));
        self.emit(Op::Constant(value));
        Ok(())
    }

    fn datum(&mut self, syntax: &Syntax) -> Result {
        let items = match &syntax.shape {
            Shape::Name(name) => return Ok(Value::Symbol(*name)),
            Shape::Builtin(name) => return Ok(Value::Symbol(self.vm.intern(name))),
            Shape::Constant(value) => return Ok(*value),
            Shape::List(items) | Shape::Dotted(items) | Shape::Vector(items) => items,
        };
        let mut values = Vec::new();
        for item in items.iter() {
            values.push(self.datum(item)?);
        }
        let last = match syntax.shape {
            Shape::Vector(_) => return Ok(self.vm.allocate(Object::Vector(values))),
            Shape::Dotted(_) => values.pop(),
            _ => None,
        };
        self.vm.prepend(&values, last.unwrap_or(Value::Null))
    }

    fn combination(&mut self, whole: &Syntax, head: &Syntax, parts: &[Syntax], tail: bool) -> Result<()> {
        let Some((form, _)) = self.special(head) else {
            if is_unsupported_form(self.word(head)) {
                return unsupported_at(head.span, self.word(head));
            }
            // Sagittarius evaluates the arguments from left to right, and then the procedure.
            self.expressions(parts)?;
            self.expression(head, false)?;
            let count = parts.len() as u32;
            self.emit_at(if tail { Op::TailCall(count) } else { Op::Call(count) }, whole.span);
            return Ok(());
        };
        match (form, parts) {
            ("quote", [datum]) => self.quote(datum)?,
            ("lambda", [parameters, body @ ..]) if !body.is_empty() => self.lambda(None, parameters, body)?,
            ("set!", [target, value]) if let Some(name) = target.name() => {
                self.expression(value, false)?;
                self.assign(name, false, target.span);
            }
            ("set!", [target, _]) if target.list().is_some() => {
                return unsupported_at(target.span, "set! on a call (an accessor given two arguments sets)");
            }
            ("if", [_, _] | [_, _, _]) | ("%choose", _) => return self.choice(parts, tail),
            ("begin", _) => {
                let statements: Vec<Statement> = parts.iter().map(|part| (None, part.clone())).collect();
                return self.statements(&statements, tail);
            }
            ("and" | "or", []) => self.emit(Op::Constant((form == "and").into())),
            ("and" | "or", [first @ .., last]) => {
                let mut exits = Vec::new();
                for part in first {
                    self.expression(part, false)?;
                    exits.push(self.control(Control::Settle { truth: form == "or", target: 0 }));
                }
                self.expression(last, tail)?;
                exits.into_iter().for_each(|exit| self.land(exit));
            }
            ("let", [bindings, body @ ..]) if bindings.name().is_none() && !body.is_empty() => {
                let (names, values) = self.bindings(head, bindings)?;
                self.expressions(&values)?;
                let (enter, given) = (self.control(Control::Leave), names.len() as u32);
                let size = self.body(&names, body, tail)?;
                self.vm.code[enter as usize].0 = Op::Control(Control::Enter { given, size });
                self.control(Control::Leave);
                return Ok(());
            }
            _ => {
                let expansion = self.expand(form, whole, head, parts)?;
                return self.expression(&expansion, tail);
            }
        }
        self.finish(tail)
    }

    /// Tests and their results alternate. What is left over is the result when no test holds.
    fn choice(&mut self, mut parts: &[Syntax], tail: bool) -> Result<()> {
        let mut exits = Vec::new();
        while let [test, result, rest @ ..] = parts {
            self.expression(test, false)?;
            let skip = self.control(Control::JumpUnless(0));
            self.expression(result, tail)?;
            exits.push(self.control(Control::Jump(0)));
            self.land(skip);
            parts = rest;
        }
        match parts {
            [otherwise] => self.expression(otherwise, tail)?,
            _ => self.statements(&[], tail)?,
        }
        exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }

    /// Splits `((name value) ...)`.
    fn bindings(&self, head: &Syntax, bindings: &Syntax) -> Result<(Vec<Syntax>, Vec<Syntax>)> {
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for binding in bindings.list().unwrap_or(core::slice::from_ref(bindings)) {
            let Some([name, value]) = binding.list() else { return self.malformed(head, binding) };
            names.push(name.clone());
            values.push(value.clone());
        }
        Ok((names, values))
    }
}
