//! Values, and the objects on the heap.

use super::objects::NextMethod;
use alloc::{boxed::Box, string::String, vec::Vec};
use num_rational::BigRational;
use session::Span;
use session::arena::{Collectable, Handle};
use session::collections::id;
use trace::TypeId;

id!(Symbol);
id!(GenericId);
id!(LambdaId);

/// Equality is `eq?`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// What a variable holds before its definition has run.
    Unassigned,
    /// What a slot holds before it has a value.
    Unbound,
    Unspecified,
    Null,
    Bool(bool),
    Char(char),
    Int(i64),
    /// The bits of an `f64`.
    Real(u64),
    Symbol(Symbol),
    Keyword(Symbol),
    Class(TypeId),
    /// The record-type descriptor of a class.
    Descriptor(TypeId),
    Generic(GenericId),
    Primitive(u32),
    Console {
        errors: bool,
    },
    Object(Handle),
}

pub(super) const FALSE: Value = Value::Bool(false);

impl Value {
    pub fn handle(&self) -> Option<Handle> {
        if let Self::Object(handle) = *self { Some(handle) } else { None }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

#[derive(Default)]
pub(crate) enum Object {
    #[default]
    Free,
    Pair(Value, Value),
    Text(String),
    StringPort(String),
    Vector(Vec<Value>),
    Values(Vec<Value>),
    /// A fraction, or an integer too large for `Value::Int`.
    Exact(Box<BigRational>),
    Instance {
        class: TypeId,
        serial: u32,
        slots: Vec<Value>,
    },
    Closure {
        lambda: LambdaId,
        scope: Handle,
    },
    Continuation(Option<Handle>),
    NextMethod(Box<NextMethod>),
    Scope {
        outer: Option<Handle>,
        variables: Vec<Value>,
    },
    Frame(Frame),
}

/// A call that waits for a value. It never changes, so a continuation can return to it twice.
pub(crate) struct Frame {
    pub caller: Option<Handle>,
    pub depth: u32,
    pub resume_at: u32,
    pub scope: Handle,
    pub site: Option<Span>,
    pub operands: Box<[Value]>,
}

impl Object {
    fn values(&self) -> &[Value] {
        match self {
            Self::Vector(values)
            | Self::Values(values)
            | Self::Instance { slots: values, .. }
            | Self::Scope { variables: values, .. } => values,
            Self::Frame(frame) => &frame.operands,
            Self::NextMethod(next) => &next.arguments,
            _ => &[],
        }
    }
}

impl Collectable for Object {
    fn references(&self, found: &mut Vec<Handle>) {
        found.extend(self.values().iter().filter_map(Value::handle));
        let others = match self {
            Self::Pair(first, rest) => [first.handle(), rest.handle()],
            Self::Closure { scope, .. } => [Some(*scope), None],
            Self::Continuation(link) | Self::Scope { outer: link, .. } => [*link, None],
            Self::Frame(frame) => [frame.caller, Some(frame.scope)],
            _ => return,
        };
        found.extend(others.into_iter().flatten());
    }

    fn owned_bytes(&self) -> usize {
        size_of_val(self.values())
            + match self {
                Self::Text(text) | Self::StringPort(text) => text.len(),
                Self::Exact(exact) => 64 + (exact.numer().bits() + exact.denom().bits()) as usize / 8,
                Self::NextMethod(next) => next.bytes(),
                _ => 0,
            }
    }
}
