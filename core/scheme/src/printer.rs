//! Values as text, and ports.

use super::library::{Primitive, compute};
use super::reader::CHARACTER_NAMES;
use super::value::{FALSE, Object, Value};
use super::vm::{Result, Vm, unsupported, violation};
use alloc::{format, string::String, vec, vec::Vec};
use session::Limit;

/// The most of a value that a message or an event shows, in characters.
const BRIEF: usize = 60;

pub(super) const PRIMITIVES: &[Primitive] = &[
    compute("%console", 1, 1, |_, args| Ok(Value::Console { errors: args[0] != FALSE })),
    compute("open-output-string", 0, 0, |vm, _| Ok(vm.allocate(Object::StringPort(String::new())))),
    compute("get-output-string", 1, 1, |vm, args| match vm.object(args[0]) {
        Object::StringPort(text) => vm.checked_text(text.clone()),
        _ => vm.expected("a string port", args[0]),
    }),
    compute("put-string", 2, 2, put_string),
    compute("%pieces", 2, 2, pieces),
    compute("%directives", 2, 2, directives),
    compute("%brief", 1, 1, |vm, args| vm.checked_text(vm.brief(args[0]))),
    compute("%address-form", 1, 1, |vm, args| {
        let serial = if let Object::Instance { serial, .. } = *vm.object(args[0]) { serial } else { 0 };
        vm.checked_text(format!("#<{} {serial:#x}>", vm.class_name(vm.class_of(args[0]))))
    }),
];

fn put_string(vm: &mut Vm, args: &[Value]) -> Result {
    let text = String::from(vm.text(args[1])?);
    vm.reserve(text.len())?;
    match (args[0], args[0].handle().map(|port| &mut vm.heap[port])) {
        (Value::Console { errors: false }, _) => vm.session.print(&text)?,
        (Value::Console { errors: true }, _) => vm.session.print_error(&text)?,
        (_, Some(Object::StringPort(buffer))) => {
            buffer.push_str(&text);
            vm.heap.grew(text.len());
        }
        _ => return vm.expected("an output port", args[0]),
    }
    Ok(Value::Unspecified)
}

/// The text of a value as a list of strings, with the instances between them left for `write-object`.
fn pieces(vm: &mut Vm, args: &[Value]) -> Result {
    let mut printer = Printer {
        pending: vec![Task::Value(args[0])],
        text: String::new(),
        write: args[1] != FALSE,
        room: vm.session.limits.output_bytes.saturating_add(4),
    };
    let (mut pieces, mut printed) = (Vec::new(), 0);
    while !printer.pending.is_empty() {
        let before = printer.text.len();
        let instance = printer.step(vm);
        vm.session.spend(1 + (printer.text.len() - before) / 16)?;
        if printed + printer.text.len() > vm.session.limits.output_bytes {
            return Err(Limit::Output.into());
        }
        if instance.is_some() || printer.pending.is_empty() {
            printed += printer.text.len();
            pieces.push(vm.checked_text(core::mem::take(&mut printer.text))?);
            pieces.extend(instance);
        }
    }
    vm.new_list(&pieces)
}

/// What a template of `format` asks for, as a list of `(value . write?)`.
fn directives(vm: &mut Vm, args: &[Value]) -> Result {
    let template = String::from(vm.text(args[0])?);
    let mut values = vm.items(args[1])?.into_iter();
    let (mut rest, mut parts) = (template.as_str(), Vec::new());
    loop {
        let (text, after) = rest.split_once('~').map_or((rest, None), |(text, after)| (text, Some(after)));
        let text = vm.checked_text(text.into())?;
        parts.push(vm.cons(text, FALSE));
        let Some(after) = after else { break };
        let directive = after.chars().next().unwrap_or(' ').to_ascii_lowercase();
        let value = match directive {
            'a' | 's' | 'd' => values.next(),
            '%' => Some(Value::Char('\n')),
            '~' => Some(Value::Char('~')),
            _ => return unsupported(&format!("the directive ~{directive} of format")),
        };
        let Some(value) = value else { return violation("format has more directives than arguments".into()) };
        parts.push(vm.cons(value, (directive == 's').into()));
        rest = &after[1..];
    }
    if values.next().is_some() {
        return violation("format has more arguments than directives".into());
    }
    vm.new_list(&parts)
}

enum Task {
    Value(Value),
    /// What follows an item of a list.
    Rest(Value),
    /// A vector from this index on.
    Elements(Value, usize),
}

/// Prints without recursion, a little at a time, so that deep and cyclic data can be cut off.
struct Printer {
    pending: Vec<Task>,
    text: String,
    write: bool,
    /// How much of a string or a name will be looked at, in bytes.
    room: usize,
}

impl Printer {
    /// Gives an instance when it meets one.
    fn step(&mut self, vm: &Vm) -> Option<Value> {
        let (text, next): (&str, _) = match self.pending.pop()? {
            Task::Rest(Value::Null) => (")", None),
            Task::Rest(rest) => match *vm.object(rest) {
                Object::Pair(first, rest) => (" ", Some((first, Task::Rest(rest)))),
                _ => (" . ", Some((rest, Task::Rest(Value::Null)))),
            },
            Task::Elements(vector, index) => match vm.vector(vector).ok()?.get(index) {
                Some(&item) => {
                    (if index == 0 { "" } else { " " }, Some((item, Task::Elements(vector, index + 1))))
                }
                None => (")", None),
            },
            Task::Value(value) => match *vm.object(value) {
                Object::Instance { .. } => return Some(value),
                Object::Pair(first, rest) => match (abbreviation(vm, first), vm.object(rest)) {
                    (Some(prefix), &Object::Pair(datum, Value::Null)) => {
                        self.pending.push(Task::Value(datum));
                        (prefix, None)
                    }
                    _ => ("(", Some((first, Task::Rest(rest)))),
                },
                Object::Vector(_) => {
                    self.pending.push(Task::Elements(value, 0));
                    ("#(", None)
                }
                _ => (&vm.atom_text(value, self.write, self.room), None),
            },
        };
        self.text.push_str(text);
        if let Some((value, then)) = next {
            self.pending.extend([then, Task::Value(value)]);
        }
        None
    }
}

fn abbreviation(vm: &Vm, head: Value) -> Option<&'static str> {
    let Value::Symbol(name) = head else { return None };
    let prefixes = [("quote", "'"), ("quasiquote", "`"), ("unquote", ","), ("unquote-splicing", ",@")];
    prefixes.iter().find(|(word, _)| *word == vm.name(name)).map(|(_, prefix)| *prefix)
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match "\"\\\n\t\r".find(letter) {
            Some(index) => quoted.extend(['\\', b"\"\\ntr"[index].into()]),
            None => quoted.push(letter),
        }
    }
    quoted + "\""
}

impl Vm<'_> {
    pub fn checked_text(&mut self, text: String) -> Result {
        self.reserve(text.len() + size_of::<Object>())?;
        Ok(self.new_text(text))
    }

    /// The start of what `write` shows. It runs none of the program's code.
    pub fn brief(&self, value: Value) -> String {
        let mut printer =
            Printer { pending: vec![Task::Value(value)], text: String::new(), write: true, room: 8 * BRIEF };
        while !printer.pending.is_empty() && printer.text.len() <= 4 * BRIEF {
            if let Some(instance) = printer.step(self) {
                printer.text += &format!("#<{}>", self.class_name(self.class_of(instance)));
            }
        }
        match printer.text.char_indices().nth(BRIEF) {
            Some((end, _)) => format!("{}…", &printer.text[..end]),
            None => printer.text,
        }
    }

    fn atom_text(&self, value: Value, write: bool, room: usize) -> String {
        let cut = |text: &str| String::from(&text[..text.floor_char_boundary(room)]);
        match (value, self.object(value)) {
            (_, Object::Exact(exact)) if room <= 8 * BRIEF && exact.numer().bits() > 4096 => {
                "#<huge number>".into()
            }
            _ if let Some(number) = self.number_text(value, 10) => number,
            (Value::Null, _) => "()".into(),
            (Value::Bool(truth), _) => if truth { "#t" } else { "#f" }.into(),
            (Value::Char(letter), _) if !write => letter.into(),
            (Value::Char(letter), _) => match CHARACTER_NAMES.iter().find(|named| named.1 == letter) {
                Some((name, _)) => format!("#\\{name}"),
                None if letter.is_control() => format!("#\\x{:02x}", u32::from(letter)),
                None => format!("#\\{letter}"),
            },
            (Value::Keyword(name), _) if write => format!(":{}", self.name(name)),
            (Value::Symbol(name), _) if write && !is_plain_name(&cut(self.name(name))) => {
                format!("|{}|", cut(self.name(name)))
            }
            (Value::Symbol(name) | Value::Keyword(name), _) => cut(self.name(name)),
            (_, Object::Text(text)) if write => quoted(&cut(text)),
            (_, Object::Text(text)) => cut(text),
            (Value::Class(class), _) if self.is_record_type(class) => {
                format!("#<{}>", self.class_name(class))
            }
            (Value::Class(class), _) => format!("#<class {}>", self.class_name(class)),
            (Value::Descriptor(class), _) => format!("#<record-type-descriptor {}>", self.class_name(class)),
            (Value::Generic(generic), _) => {
                let generic = &self.meta.generics[generic];
                format!("#<generic {} ({})>", self.name(generic.name), generic.methods.len())
            }
            (Value::Primitive(index), _) => format!("#<subr {}>", self.primitives[index as usize].name),
            (_, &Object::Closure { lambda, .. }) => {
                format!("#<closure {}>", self.lambdas[lambda].name.map_or("#f", |name| self.name(name)))
            }
            (Value::Unbound, _) => "#<unbound variable>".into(),
            (Value::Unspecified, _) => "#<unspecified>".into(),
            (_, Object::Values(_)) => "#<values>".into(),
            _ => format!("#{}", self.class_name(self.class_of(value))),
        }
    }
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(|letter: char| letter.is_whitespace() || "()[]\";'".contains(letter))
}
