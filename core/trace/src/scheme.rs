//! The decisions that only the Scheme model makes.

use super::TypeId;
use crate::Span;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// A decision about classes, record types, slots or generic functions.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SchemeEvent {
    /// A class is made, by `define-class` or for a record type. Encloses the next two.
    ClassDefined {
        class: TypeId,
        metaclass: TypeId,
        supers: Vec<TypeId>,
        direct_slots: Vec<String>,
    },
    /// C3 merges the lists in `merged`. When it cannot, `order` is empty and `blocked` holds the
    /// classes that wait for one another.
    PrecedenceComputed {
        class: TypeId,
        merged: Vec<Vec<TypeId>>,
        order: Vec<TypeId>,
        blocked: Vec<TypeId>,
    },
    /// Each slot gets its index, which is its place in `slots`.
    SlotsComputed {
        class: TypeId,
        policy: SlotPolicy,
        slots: Vec<SchemeSlot>,
    },
    /// A record-type descriptor and its class are linked, or a nongenerative one is `reused`.
    RecordTypeDescribed {
        class: TypeId,
        uid: Option<String>,
        sealed: bool,
        opaque: bool,
        reused: bool,
    },
    /// A record-constructor descriptor is made, and becomes the one that its class links to.
    ConstructorDescribed {
        class: TypeId,
        descriptor: u32,
        parent: Option<u32>,
        protocol: bool,
    },
    GenericDefined {
        generic: SchemeGeneric,
    },
    GenericMethodAdded {
        generic: SchemeGeneric,
        method: SchemeMethod,
        replaced: Option<SchemeMethod>,
    },
    /// A generic function sorts its methods for a call. Encloses the entries into them.
    GenericApplied {
        generic: SchemeGeneric,
        /// The precedence list of each argument's class, which starts with that class.
        arguments: Vec<Vec<TypeId>>,
        /// In the order in which they would start: around, before, primary, after. Each has the
        /// argument that makes it less specific than its neighbour of the same qualifier.
        applicable: Vec<SchemeCandidate>,
        /// Each has the argument that does not fit, or none when their number is wrong.
        rejected: Vec<SchemeCandidate>,
    },
    /// A method starts. `from` is the method whose `call-next-method` led straight to it.
    GenericMethodEntered {
        generic: SchemeGeneric,
        method: SchemeMethod,
        from: Option<SchemeMethod>,
    },
    NextMethodMissing {
        generic: SchemeGeneric,
        from: SchemeMethod,
    },
    /// The slots of a new instance get their first values, in order of index.
    InstanceFilled {
        class: TypeId,
        slots: Vec<SchemeFilling>,
    },
    /// A slot of an instance of `class` is read or written.
    SlotAccessed {
        class: TypeId,
        /// The class whose layout gave the index, when the program chose one.
        through: Option<TypeId>,
        name: String,
        write: bool,
        /// The index that was used.
        index: Option<u32>,
        /// Where the instance keeps the slot that was asked for. Unless this is `index`, another was reached.
        meant: Option<u32>,
        /// What was read or written.
        value: Option<String>,
        refusal: Option<SchemeSlotRefusal>,
    },
}

/// One position in a class's layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeSlot {
    pub name: String,
    /// The class that declares it.
    pub owner: TypeId,
    /// Its index in the layout of `owner`.
    pub home: u32,
    /// The other classes that declare the name, whose slots were dropped or merged into this one.
    pub absorbed: Vec<TypeId>,
    /// Whether access by name finds a later slot.
    pub hidden: bool,
    pub mutable: bool,
    pub keywords: Vec<String>,
    /// The class whose `:init-value` or `:init-form` applies.
    pub default_from: Option<TypeId>,
}

/// A generic function. Several may share a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeGeneric {
    pub id: u32,
    pub name: String,
}

/// A method of a generic function.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeMethod {
    pub id: u32,
    pub qualifier: SchemeQualifier,
    pub specializers: Vec<SchemeSpecializer>,
    /// Whether it takes any number of further arguments.
    pub rest: bool,
    /// A built-in method has none.
    pub span: Option<Span>,
}

/// A method's part in a call, in the order in which the parts start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum SchemeQualifier {
    Around,
    Before,
    Primary,
    After,
}

/// What a method asks of one argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum SchemeSpecializer {
    Class(TypeId),
    /// The one value, as `write` shows it.
    Eql(String),
}

/// A method that a call considered, and the argument that decided its fate. The first is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeCandidate {
    pub method: SchemeMethod,
    pub argument: Option<u32>,
}

/// The first value of a slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeFilling {
    pub source: SchemeSource,
    pub value: Option<String>,
}

/// Where the first value of a slot came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SchemeSource {
    InitKeyword,
    InitValue,
    InitForm,
    Constructor,
    Nothing,
}

/// Why a slot could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SchemeSlotRefusal {
    Missing,
    Unbound,
    Immutable,
    NotAnInstance,
}

impl SchemeEvent {
    #[doc(hidden)]
    pub fn for_each_type(&self, visit: &mut dyn FnMut(TypeId)) {
        let mut types: Vec<TypeId> = Vec::new();
        let mut methods: Vec<&SchemeMethod> = Vec::new();
        match self {
            Self::ClassDefined { class, metaclass, supers, .. } => {
                types.extend([class, metaclass].into_iter().chain(supers));
            }
            Self::PrecedenceComputed { class, merged, .. } => {
                types.extend(merged.iter().flatten().chain([class]));
            }
            // The classes that slots name are in the precedence list.
            Self::SlotsComputed { class, .. }
            | Self::RecordTypeDescribed { class, .. }
            | Self::ConstructorDescribed { class, .. }
            | Self::InstanceFilled { class, .. } => types.push(*class),
            Self::SlotAccessed { class, through, .. } => types.extend(through.iter().chain([class])),
            Self::GenericDefined { .. } => {}
            Self::GenericMethodAdded { method, replaced: other, .. }
            | Self::GenericMethodEntered { method, from: other, .. } => {
                methods.extend(other.iter().chain([method]));
            }
            Self::NextMethodMissing { from, .. } => methods.push(from),
            Self::GenericApplied { arguments, applicable, rejected, .. } => {
                types.extend(arguments.iter().flatten());
                methods.extend(applicable.iter().chain(rejected).map(|candidate| &candidate.method));
            }
        }
        for specializer in methods.iter().flat_map(|method| &method.specializers) {
            if let SchemeSpecializer::Class(class) = specializer {
                types.push(*class);
            }
        }
        types.into_iter().for_each(visit);
    }
}

/// How a Scheme class lays out the slots that it declares and inherits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SlotPolicy {
    /// Sagittarius since 0.5.1: parents first, and slots of the same name kept apart.
    #[default]
    Article,
    /// Sagittarius 0.5.0 and before: the subclass first, and later slots of the same name dropped.
    Old,
    /// Standard CLOS: slots of the same name merged, with their options inherited.
    Clos,
}

impl SlotPolicy {
    pub const ALL: &[Self] = &[Self::Article, Self::Old, Self::Clos];

    /// Its name in flags, attributes and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Article => "article",
            Self::Old => "old",
            Self::Clos => "clos",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|policy| policy.name() == name)
    }
}
