//! The built-in names: tables of primitives in Rust, and the rest in Scheme.
//!
//! Programs cannot see a name that starts with `%`.

mod data;
mod hashing;

use super::objects::classes::{GENERIC, NEXT_METHOD, PROCEDURE};
use super::objects::{access, classes, generics, records};
use super::value::{FALSE, Object, Symbol, Value};
use super::vm::{Result, Stop, Vm, fatal, unsupported};
use super::{machine, numbers, printer};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::{format, vec};
use session::spelling::closest;
use session::{Diagnostic, DiagnosticKind};

const SOURCES: [&str; 5] = [
    include_str!("base.scm"),
    include_str!("hashtables.scm"),
    include_str!("objects.scm"),
    include_str!("control.scm"),
    include_str!("output.scm"),
];

/// What R6RS and Sagittarius have and this lacks, in three paragraphs: special forms, generic functions
/// of the metaobject protocol, and other names.
const UNSUPPORTED: &str = include_str!("unsupported.txt");

pub(crate) struct Primitive {
    pub name: &'static str,
    pub least: u8,
    most: u8,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Compute(fn(&mut Vm, &[Value]) -> Result),
    /// Rearranges the arguments, which are the whole stack, and gives the procedure to call on them.
    Redirect(fn(&mut Vm) -> Result),
}

impl Primitive {
    pub fn most(&self) -> Option<usize> {
        (self.most < u8::MAX).then_some(self.most.into())
    }
}

/// As the most arguments, `u8::MAX` means any number.
pub(super) const fn compute(
    name: &'static str,
    least: u8,
    most: u8,
    run: fn(&mut Vm, &[Value]) -> Result,
) -> Primitive {
    Primitive { name, least, most, action: Action::Compute(run) }
}

pub(super) const fn redirect(
    name: &'static str,
    least: u8,
    most: u8,
    run: fn(&mut Vm) -> Result,
) -> Primitive {
    Primitive { name, least, most, action: Action::Redirect(run) }
}

const CONTROL: &[Primitive] = &[
    redirect("apply", 2, u8::MAX, |vm| {
        let list = vm.stack.pop().unwrap_or(Value::Null);
        let items = vm.items(list)?;
        vm.reserve(size_of_val(&items[..]))?;
        vm.stack.extend(items);
        Ok(vm.stack.remove(0))
    }),
    redirect("%capture", 1, 1, |vm| {
        let continuation = vm.allocate(Object::Continuation(vm.frame));
        Ok(core::mem::replace(&mut vm.stack[0], continuation))
    }),
    redirect("%receive", 2, 2, |vm| {
        let (values, receiver) = (vm.stack[0], vm.stack[1]);
        vm.stack = if let Object::Values(values) = vm.object(values) { values.clone() } else { vec![values] };
        Ok(receiver)
    }),
    compute("values", 0, u8::MAX, |vm, args| {
        Ok(if let [only] = *args { only } else { vm.allocate(Object::Values(args.to_vec())) })
    }),
    compute("procedure?", 1, 1, |vm, args| Ok(vm.is_procedure(args[0]).into())),
    compute("%arity", 3, 3, |vm, args| {
        let (least, most) = (vm.index(args[0], usize::MAX)?, vm.index(args[1], usize::MAX)?);
        machine::check_arity(least, Some(most), vm.items(args[2])?.len()).map(|()| args[2])
    }),
    compute("%unsupported", 1, 1, |vm, args| unsupported(vm.text(args[0])?)),
    compute("%fail", 1, 1, |vm, args| {
        let mut failure =
            Diagnostic::new(DiagnosticKind::Error, vm.text(args[0])?.chars().take(2000).collect::<String>());
        failure.hint = vm.hint.take().filter(|(_, site)| *site == vm.site).map(|(hint, _)| hint);
        fatal(failure)
    }),
    compute("exit", 0, 1, |vm, args| match args {
        [status @ (Value::Int(_) | FALSE)] if *status != Value::Int(0) => {
            let message = format!("the program exited with status {}", vm.brief(*status));
            fatal(Diagnostic::new(DiagnosticKind::Error, message))
        }
        _ => Err(Box::new(Stop::Exit)),
    }),
];

fn is_listed(paragraph: usize, name: &str) -> bool {
    // A checkout may have either kind of line ending.
    let lines = UNSUPPORTED.lines().scan(0, |count, line| {
        *count += usize::from(line.is_empty());
        Some((*count, line))
    });
    let mut lines = lines.take_while(|line| line.0 <= paragraph).filter(|line| line.0 == paragraph);
    !name.is_empty() && lines.any(|(_, line)| line.split(' ').any(|word| word == name))
}

pub(super) fn is_unsupported_form(name: &str) -> bool {
    is_listed(0, name)
}

pub(super) fn is_unsupported_generic(name: &str) -> bool {
    is_listed(1, name)
}

impl Vm<'_> {
    pub fn load_library(&mut self) -> Result<()> {
        let recording = core::mem::take(&mut self.session.trace.recording);
        self.define_builtin_classes();
        let tables = [
            CONTROL,
            data::PRIMITIVES,
            numbers::PRIMITIVES,
            printer::PRIMITIVES,
            classes::PRIMITIVES,
            access::PRIMITIVES,
            records::PRIMITIVES,
            generics::PRIMITIVES,
        ];
        for primitive in tables.into_iter().flatten() {
            let name = self.intern(primitive.name);
            self.bindings[name].builtin = Value::Primitive(self.primitives.len() as u32);
            self.primitives.push(primitive);
        }
        for source in SOURCES {
            self.run_source(source, 0)?;
        }
        for name in (0..self.names.len() as u32).map(Symbol) {
            if !self.name(name).starts_with('%') {
                self.bindings[name].global = self.bindings[name].builtin;
            }
        }
        (self.loading, self.session.trace.recording) = (false, recording);
        Ok(())
    }

    pub fn is_procedure(&self, value: Value) -> bool {
        matches!(self.class_of(value), PROCEDURE | GENERIC | NEXT_METHOD)
    }

    /// Gives a hint to the error that is about to be raised.
    pub fn advise(&mut self, hint: &str) {
        self.hint = Some((hint.into(), self.site));
    }

    pub fn unbound_variable(&mut self, symbol: Symbol) -> Result<()> {
        let name = self.label(symbol);
        if is_unsupported_generic(&name) || is_listed(2, &name) {
            return unsupported(&name);
        }
        self.session.spend(self.names.len())?;
        let bound =
            self.names.iter().zip(self.bindings.iter()).filter(|(_, it)| it.global != Value::Unassigned);
        if name == "call-next-method" {
            self.advise("only the body of a method has a next method");
        } else if let Some(similar) = closest(&name, bound.map(|(name, _)| &**name)) {
            self.advise(&format!("did you mean {similar}?"));
        }
        Err(Box::new(Stop::Raise("%undefined", format!("unbound variable {name}"))))
    }
}
