//! What the heap holds.

use super::{ObjectId, Value};
use crate::number::Number;
use crate::objects::Attribute;
use crate::vm::{Code, DescriptorId, ParameterId, Producer, ScopeId, SignatureId, Step};
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::Archetypes;
use session::Diagnostic;
use session::collections::IndexMap;
use trace::TypeId;

pub(crate) struct Object {
    /// Changes when a role is mixed in.
    pub class: TypeId,
    /// Attributes, in the order of the class's layout. For an environment, its variables.
    pub slots: Vec<Value>,
    pub payload: Payload,
}

/// The part of an object that is not made of attributes.
#[derive(Clone, Default)]
pub(crate) enum Payload {
    #[default]
    None,
    Str(super::Text),
    /// A `Rat`, or an `Int` too big for [`Value::Int`].
    Number(Box<Number>),
    /// The plain `Int`, `Num`, `Rat`, `Bool` or `Str` inside an enum value, a mixin or a subclass of those.
    Boxed(Value),
    /// What `.VAR` gives: a container, as an object.
    Container(Value),
    List(List),
    Hash(Box<Hash>),
    Pair {
        key: Value,
        value: Value,
    },
    Range(Box<Range>),
    /// The code of a `Proxy`.
    Proxy {
        fetch: Value,
        store: Value,
    },
    Junction {
        kind: JunctionKind,
        values: Vec<Value>,
    },
    Capture(Box<Capture>),
    Code(Code),
    Match(Box<crate::regex::Cursor>),
    Signature {
        signature: SignatureId,
        code: Option<ObjectId>,
    },
    Parameter(ParameterId),
    Attribute(Box<Attribute>),
    /// A metaobject, and the type that it was made for.
    How(TypeId),
    Archetypes(Archetypes),
    /// An exception that has been thrown, and what to report if nothing catches it.
    Thrown(Vec<Diagnostic>),
    /// The captured variables of one entry into a scope.
    Environment {
        scope: ScopeId,
        parent: Option<ObjectId>,
    },
    /// A place from which lexicals can be looked up by name. A type environment is one.
    Context {
        scope: ScopeId,
        environment: Option<ObjectId>,
    },
    /// Where `callsame` goes next.
    Steps(Vec<Step>),
}

/// The elements of a `List`, `Array`, `Slip` or `Seq`.
#[derive(Clone, Default)]
pub(crate) struct List {
    /// Those made so far. In an array each is a container or a hole, unless it was bound.
    pub items: VecDeque<Value>,
    /// Makes the rest, on demand.
    pub producer: Option<Box<Producer>>,
    /// Set for an array: what its containers accept.
    pub descriptor: Option<DescriptorId>,
    /// What `.is-lazy` says. A lazy list is never run to its end unasked.
    pub lazy: bool,
    pub usage: Usage,
    /// `STORE` has run, so an attribute's default no longer applies.
    pub assigned: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Usage {
    /// Keeps its elements: anything but a `Seq`, or a `Seq` that was cached.
    #[default]
    Keeps,
    /// A `Seq` that has not been iterated.
    Fresh,
    /// A `Seq` that gives up its elements as a loop takes them.
    Consumed,
}

/// The entries of a `Map`, `Hash` or `Stash`, in order of insertion.
#[derive(Clone, Default)]
pub(crate) struct Hash {
    /// By the key's text or, in an object hash, by its `.WHICH`.
    pub entries: IndexMap<Rc<str>, Entry>,
    /// Set for a mutable hash: what its containers accept.
    pub descriptor: Option<DescriptorId>,
    /// Set for an object hash.
    pub key_type: Option<TypeId>,
    /// `STORE` has run, so an attribute's default no longer applies.
    pub assigned: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub key: Value,
    pub value: Value,
}

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub min: Value,
    pub max: Value,
    pub excludes_min: bool,
    pub excludes_max: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum JunctionKind {
    Any,
    All,
    One,
    None,
}

/// Arguments as a value.
pub(crate) type Capture = metamodel::Capture<Value>;

#[derive(Clone, Copy)]
pub(crate) struct Scalar {
    pub value: Value,
    pub descriptor: DescriptorId,
    /// An attribute's default applies only if this is still false.
    pub assigned: bool,
    /// For an element that does not exist yet: code that puts this container in its place, and
    /// the collection and key to call it with, as slots. Runs on the first assignment.
    pub pending: Option<ObjectId>,
}

const VALUE: usize = size_of::<Value>();

impl Payload {
    /// What it owns beyond its own size.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Payload::Str(text) => text.len() + 16,
            Payload::Number(number) => size_of::<Number>() + number.heap_bytes(),
            Payload::List(list) => {
                list.items.len() * VALUE + list.producer.as_ref().map_or(0, |it| it.bytes())
            }
            Payload::Hash(hash) => size_of::<Hash>() + hash.entries.len() * 5 * VALUE,
            Payload::Junction { values, .. } => values.len() * VALUE,
            Payload::Capture(capture) => (3 + capture.positional.len() + 2 * capture.named.len()) * VALUE,
            Payload::Attribute(_) => size_of::<Attribute>(),
            Payload::Match(cursor) => cursor.bytes(),
            Payload::Thrown(reports) => reports.iter().map(|report| 8 * VALUE + report.message.len()).sum(),
            Payload::Steps(steps) => steps.len() * size_of::<Step>(),
            _ => 0,
        }
    }
}

impl Object {
    /// An estimate, for the heap limit and for pacing collection.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.slots.len() * VALUE + self.payload.bytes()
    }

    /// Adds each value that this object keeps alive to `found`.
    pub(super) fn references(&self, found: &mut Vec<Value>) {
        found.extend(&self.slots);
        match &self.payload {
            Payload::Boxed(value) | Payload::Container(value) => found.push(*value),
            Payload::List(list) => {
                found.extend(&list.items);
                if let Some(producer) = &list.producer {
                    producer.references(found);
                }
            }
            Payload::Hash(hash) => {
                found.extend(hash.entries.values().flat_map(|entry| [entry.key, entry.value]))
            }
            Payload::Pair { key, value } => found.extend([key, value]),
            Payload::Proxy { fetch, store } => found.extend([fetch, store]),
            Payload::Range(range) => found.extend([range.min, range.max]),
            Payload::Junction { values, .. } => found.extend(values),
            Payload::Capture(capture) => {
                found.extend(&capture.positional);
                found.extend(capture.named.iter().map(|(_, value)| value));
            }
            Payload::Code(code) => code.references(found),
            Payload::Match(cursor) => cursor.references(found),
            Payload::Attribute(attribute) => attribute.references(found),
            Payload::Signature { code: other, .. }
            | Payload::Environment { parent: other, .. }
            | Payload::Context { environment: other, .. } => found.extend(other.map(Value::Object)),
            Payload::Steps(steps) => found.extend(steps.iter().map(|step| Value::Object(step.code))),
            Payload::None
            | Payload::Str(_)
            | Payload::Number(_)
            | Payload::Parameter(_)
            | Payload::How(_)
            | Payload::Archetypes(_)
            | Payload::Thrown(_) => {}
        }
    }
}
