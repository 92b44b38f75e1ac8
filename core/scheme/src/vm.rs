//! The state of a run, the ways in which it stops, and access to values.

use super::compile::{Instruction, Lambda};
use super::library::Primitive;
use super::objects::Metamodel;
use super::recording::Recording;
use super::value::{LambdaId, Object, Symbol, Value};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use session::arena::{Arena, Handle};
use session::collections::{IndexSet, Table};
use session::{BYTES_PER_FUEL, Diagnostic, DiagnosticKind, Limit, Session, SlotPolicy, Span};
use trace::TypeId;

pub(crate) type Result<T = Value> = core::result::Result<T, Box<Stop>>;

/// Only `Raise` is visible to the program.
pub(crate) enum Stop {
    /// The library's procedure that raises the right sort of condition, and the message.
    Raise(&'static str, String),
    Fatal(Diagnostic),
    Limit(Limit),
    Exit,
}

impl From<Limit> for Box<Stop> {
    fn from(limit: Limit) -> Self {
        Box::new(Stop::Limit(limit))
    }
}

pub(super) fn error<T>(message: String) -> Result<T> {
    Err(Box::new(Stop::Raise("error", message)))
}

pub(super) fn violation<T>(message: String) -> Result<T> {
    Err(Box::new(Stop::Raise("assertion-violation", message)))
}

pub(super) fn fatal<T>(diagnostic: Diagnostic) -> Result<T> {
    Err(Box::new(Stop::Fatal(diagnostic)))
}

pub(super) fn syntax_error<T>(span: Span, message: &str) -> Result<T> {
    fatal(Diagnostic::new(DiagnosticKind::Syntax, message).at(span))
}

pub(super) fn unsupported<T>(what: &str) -> Result<T> {
    fatal(Diagnostic::not_supported(what))
}

pub(super) fn unsupported_at<T>(span: Span, what: &str) -> Result<T> {
    fatal(Diagnostic::not_supported(what).at(span))
}

/// What a name means outside any scope. The library keeps its meaning when a program gives it another.
pub(crate) struct Binding {
    pub builtin: Value,
    pub global: Value,
    /// Whether the program defines the name, so that it is no special form.
    pub claimed: bool,
}

pub(crate) struct Vm<'host> {
    pub session: Session<'host>,
    pub heap: Arena<Object>,
    pub meta: Metamodel,
    pub recording: Recording,
    pub follower: crate::following::Follower,
    pub names: IndexSet<Box<str>>,
    pub bindings: Table<Symbol, Binding>,
    pub primitives: Vec<&'static Primitive>,
    pub code: Vec<Instruction>,
    pub lambdas: Table<LambdaId, Lambda>,
    /// What code and the metamodel refer to. These are never collected.
    pub constants: Vec<Value>,
    /// Memory outside the heap that a program can make grow: names, classes and methods.
    pub table_bytes: usize,
    /// Set while the library is being defined.
    pub loading: bool,

    pub next: u32,
    pub scope: Handle,
    /// The empty scope of the top level.
    pub outermost: Handle,
    /// The operands of the running procedure only. Those of its callers are in their frames.
    pub stack: Vec<Value>,
    pub frame: Option<Handle>,
    /// The place in the program that is running. In the library, it is the call that led there.
    pub site: Option<Span>,
    /// Advice on the latest error and its place, in case nothing catches it.
    pub hint: Option<(String, Option<Span>)>,
    pub failed_class: Option<(TypeId, Option<Span>)>,
}

impl<'host> Vm<'host> {
    pub fn new(session: Session<'host>, policy: SlotPolicy) -> Self {
        let mut heap = Arena::default();
        let scope = heap.allocate(Object::Scope { outer: None, variables: Vec::new() });
        Self {
            session,
            heap,
            meta: Metamodel::new(policy),
            recording: Recording::default(),
            follower: Default::default(),
            names: IndexSet::default(),
            bindings: Table::default(),
            primitives: Vec::new(),
            code: Vec::new(),
            lambdas: Table::default(),
            constants: Vec::new(),
            table_bytes: 0,
            loading: true,
            next: 0,
            scope,
            outermost: scope,
            stack: Vec::new(),
            frame: None,
            site: None,
            hint: None,
            failed_class: None,
        }
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        if let Some(index) = self.names.get_index_of(name) {
            return Symbol(index as u32);
        }
        self.table_bytes += name.len() + 80;
        self.names.insert(name.into());
        self.bindings.push(Binding { builtin: Value::Unassigned, global: Value::Unassigned, claimed: false })
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    pub fn builtin(&mut self, name: &str) -> Value {
        let symbol = self.intern(name);
        self.bindings[symbol].builtin
    }

    /// Accounts for the work and the memory of making something large, before it is made.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.session.check_room(self.heap.bytes() + self.table_bytes, bytes)?;
        Ok(self.session.spend(bytes / BYTES_PER_FUEL)?)
    }

    pub fn allocate(&mut self, object: Object) -> Value {
        Value::Object(self.heap.allocate(object))
    }

    pub fn new_text(&mut self, text: String) -> Value {
        self.allocate(Object::Text(text))
    }

    pub fn cons(&mut self, first: Value, rest: Value) -> Value {
        self.allocate(Object::Pair(first, rest))
    }

    pub fn prepend(&mut self, items: &[Value], rest: Value) -> Result {
        self.reserve(items.len().saturating_mul(size_of::<Object>()))?;
        Ok(items.iter().rev().fold(rest, |rest, &item| self.cons(item, rest)))
    }

    pub fn new_list(&mut self, items: &[Value]) -> Result {
        self.prepend(items, Value::Null)
    }

    pub fn object(&self, value: Value) -> &Object {
        value.handle().map_or(&Object::Free, |handle| &self.heap[handle])
    }

    pub fn expected<T>(&self, what: &str, value: Value) -> Result<T> {
        violation(format!("expected {what}, but got {}", self.brief(value)))
    }

    pub fn pair(&self, value: Value) -> Result<(Value, Value)> {
        match *self.object(value) {
            Object::Pair(first, rest) => Ok((first, rest)),
            _ => self.expected("a pair", value),
        }
    }

    /// The items of a list that ends, and ends in `()`.
    pub fn proper_items(&mut self, list: Value) -> Result<Option<Vec<Value>>> {
        let (mut items, mut rest, mut landmark) = (Vec::new(), list, list);
        while let Object::Pair(first, next) = *self.object(rest) {
            items.push(first);
            rest = next;
            if rest == landmark {
                break;
            }
            if items.len().is_power_of_two() {
                landmark = rest;
            }
        }
        self.session.spend(items.len() / 8)?;
        Ok((rest == Value::Null).then_some(items))
    }

    pub fn items(&mut self, list: Value) -> Result<Vec<Value>> {
        self.proper_items(list)?.map_or_else(|| self.expected("a list", list), Ok)
    }

    pub fn text(&self, value: Value) -> Result<&str> {
        match self.object(value) {
            Object::Text(text) => Ok(text),
            _ => self.expected("a string", value),
        }
    }

    pub fn vector(&self, value: Value) -> Result<&[Value]> {
        match self.object(value) {
            Object::Vector(items) => Ok(items),
            _ => self.expected("a vector", value),
        }
    }

    pub fn symbol(&self, value: Value) -> Result<Symbol> {
        if let Value::Symbol(symbol) = value { Ok(symbol) } else { self.expected("a symbol", value) }
    }

    pub fn index(&self, value: Value, length: usize) -> Result<usize> {
        match value {
            Value::Int(index) if (index as u64) < length as u64 => Ok(index as usize),
            _ => self.expected(&format!("an index below {length}"), value),
        }
    }

    /// What a vector or an instance holds, to be changed.
    pub fn cells(&mut self, value: Value) -> &mut [Value] {
        match value.handle().map(|handle| &mut self.heap[handle]) {
            Some(Object::Vector(cells) | Object::Instance { slots: cells, .. }) => cells,
            _ => &mut [],
        }
    }

    /// Runs only between instructions, so Rust code never has to root a value.
    pub fn collect_garbage(&mut self) -> Result<()> {
        if self.session.follows_values() {
            return self.reserve(0);
        }
        let bound = self.bindings.iter().flat_map(|binding| [&binding.builtin, &binding.global]);
        let values = bound.chain(&self.constants).chain(&self.stack);
        let roots =
            values.filter_map(Value::handle).chain(self.frame).chain([self.scope, self.outermost]).collect();
        self.heap.collect(roots, self.session.limits.heap_bytes);
        let held = self.heap.bytes() + self.table_bytes;
        if held > self.session.limits.heap_bytes {
            return Err(Limit::Heap.into());
        }
        Ok(self.session.spend(held / 1024)?)
    }

    /// `eqv?`, or with `deep`, `equal?`. Sagittarius compares records field by field in both.
    pub fn same(&mut self, first: Value, second: Value, deep: bool) -> Result<bool> {
        let (Value::Object(_), Value::Object(_)) = (first, second) else { return Ok(first == second) };
        let mut pending = alloc::vec![(first, second)];
        // Meeting two objects again means a cycle, which holds no difference of its own.
        let mut met = IndexSet::default();
        while let Some((first, second)) = pending.pop() {
            if first == second || !met.insert((first, second)) {
                continue;
            }
            let mut work = BYTES_PER_FUEL;
            let (ours, theirs): (&[Value], &[Value]) = match (self.object(first), self.object(second)) {
                (Object::Exact(ours), Object::Exact(theirs))
                    if ours.numer() == theirs.numer() && ours.denom() == theirs.denom() =>
                {
                    (&[], &[])
                }
                (Object::Text(ours), Object::Text(theirs)) if deep && ours == theirs => {
                    work += ours.len();
                    (&[], &[])
                }
                (&Object::Pair(a, b), &Object::Pair(c, d)) if deep => (&[b, a], &[d, c]),
                (Object::Vector(ours), Object::Vector(theirs)) if deep && ours.len() == theirs.len() => {
                    (ours, theirs)
                }
                (
                    Object::Instance { class, slots: ours, .. },
                    Object::Instance { class: other, slots, .. },
                ) if class == other && self.is_record_type(*class) => (ours, slots),
                _ => return Ok(false),
            };
            work += size_of_val(ours);
            pending.extend(ours.iter().copied().zip(theirs.iter().copied()));
            self.session.check_room(0, (pending.len() + met.len()) * 64)?;
            self.session.spend(work / BYTES_PER_FUEL)?;
        }
        Ok(true)
    }
}
