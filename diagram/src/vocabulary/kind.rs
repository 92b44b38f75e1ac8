//! The kinds of node.

use crate::text::counted;
use quadrinity_core::trace::TypeKind;
use serde::{Deserialize, Serialize};

/// What a node is. Each kind has its own shape and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Group,
    Candidate,
    Currying,
    Concretization,
    Class,
    Enum,
    Subset,
    Definite,
    Coercion,
    Generic,
    Native,
    Module,
    Package,
    Custom,
    /// A whole role, where its group, candidates and concretizations are not told apart.
    Role,
    Prototype,
    Object,
    Pmc,
    Proxy,
    Method,
    Function,
    Lookup,
    Iterator,
    Autoloader,
    Descriptor,
    Layout,
    /// Stands for a group of types.
    Collapsed,
}

impl Kind {
    pub(crate) fn of(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Group => Self::Group,
            TypeKind::Candidate => Self::Candidate,
            TypeKind::Currying => Self::Currying,
            TypeKind::Concretization => Self::Concretization,
            TypeKind::Class => Self::Class,
            TypeKind::Enum => Self::Enum,
            TypeKind::Subset => Self::Subset,
            TypeKind::Definite => Self::Definite,
            TypeKind::Coercion => Self::Coercion,
            TypeKind::Generic => Self::Generic,
            TypeKind::Native => Self::Native,
            TypeKind::Module => Self::Module,
            TypeKind::Package => Self::Package,
            _ => Self::Custom,
        }
    }

    /// The value of a node's `data-kind`, and the word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::Candidate => "candidate",
            Self::Currying => "currying",
            Self::Concretization => "concretization",
            Self::Class => "class",
            Self::Enum => "enum",
            Self::Subset => "subset",
            Self::Definite => "definite",
            Self::Coercion => "coercion",
            Self::Generic => "generic",
            Self::Native => "native",
            Self::Module => "module",
            Self::Package => "package",
            Self::Custom => "custom",
            Self::Role => "role",
            Self::Prototype => "prototype",
            Self::Object => "object",
            Self::Pmc => "pmc",
            Self::Proxy => "proxy",
            Self::Method => "method",
            Self::Function => "function",
            Self::Lookup => "lookup",
            Self::Iterator => "iterator",
            Self::Autoloader => "autoloader",
            Self::Descriptor => "descriptor",
            Self::Layout => "layout",
            Self::Collapsed => "collapsed",
        }
    }

    /// As in "2 classes".
    pub(crate) fn counted(self, count: usize) -> String {
        match self {
            Self::Definite | Self::Generic | Self::Native | Self::Custom => {
                counted(count, &format!("{} type", self.name()))
            }
            Self::Pmc => counted(count, "PMC"),
            Self::Proxy if count != 1 => format!("{count} proxies"),
            _ => counted(count, self.name()),
        }
    }

    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Group => "What a role's name refers to: all the declarations of that name.",
            Self::Candidate => "One declaration of a role, with its own parameters and body.",
            Self::Currying => "A role with its arguments, waiting for a class.",
            Self::Concretization => "A copy of a candidate, filled in for one class.",
            Self::Class => "A type that makes objects.",
            Self::Enum => "A type with a fixed list of named values.",
            Self::Subset => "Another type, narrowed by a condition.",
            Self::Definite => "Another type, held to instances (:D) or to type objects (:U).",
            Self::Coercion => "Accepts a value of one type and converts it to another.",
            Self::Generic => "A placeholder for a type that is not known yet.",
            Self::Native => "A machine type, such as int.",
            Self::Module => "A named unit of code.",
            Self::Package => "A namespace and nothing more.",
            Self::Custom => "A type whose metaclass the program wrote.",
            Self::Role => "A bundle of members that classes take in.",
            Self::Prototype => "An undefined object that others are made from.",
            Self::Object => "An instance, with values of its own.",
            Self::Pmc => "A built-in PMC, whose behaviour is fixed by its vtable.",
            Self::Proxy => "A class object that stands for a built-in PMC type.",
            Self::Method => "A piece of code that a call can reach.",
            Self::Function => "A generic function: one name for many methods.",
            Self::Lookup => "One way to search for a method, with its latest search.",
            Self::Iterator => "Remembers how far a lookup has come.",
            Self::Autoloader => "Makes a method when it is asked for one.",
            Self::Descriptor => "Describes a record type (RTD) or its constructor (RCD).",
            Self::Layout => "A class's slots, each at its index.",
            Self::Collapsed => "Types that belong together. It opens in place.",
        }
    }
}
