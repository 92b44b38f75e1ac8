//! Where each method and attribute of a Raku type came from.
//!
//! A [`Table`] holds what the trace says of one type. What a class inherits is worked out from its
//! ancestors' tables when it is shown, since a copy for each class would grow with the square of the program.

mod gather;
mod inheritance;
mod sheet;

pub use gather::tables;
pub use inheritance::{Inherited, inherited};
pub use sheet::{card, default_subject};

use quadrinity_core::Span;
use quadrinity_core::trace::{MemberKind, MigrationResult};
use serde::{Deserialize, Serialize};

/// Types are named by their positions in the trace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The classes that are searched for a method, itself first. Empty unless it is a composed class.
    pub order: Vec<usize>,
    /// Each multi method whose candidates joined an ancestor's, and that ancestor.
    pub extended: Vec<(String, usize)>,
    pub composed_at: usize,
    pub is_builtin: bool,
    pub holdings: Vec<Holding>,
}

/// A member that a type declares, or that one of its roles offered, at any depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub kind: MemberKind,
    pub name: String,
    /// As it would be declared.
    pub code: String,
    /// For an accessor, the type that declares its attribute.
    pub declarer: usize,
    pub span: Option<Span>,
    pub line: Option<String>,
    pub step: usize,
    /// The roles that it came through as they were asked for, from its declarer outward.
    pub via: Vec<usize>,
    /// A type's own members count as moved.
    pub result: MigrationResult,
    /// The type that declares the member that overrode it, clashed with it or satisfied it, and where.
    pub other: Option<(usize, Option<Span>)>,
}

impl Holding {
    pub fn is_held(&self) -> bool {
        self.result == MigrationResult::Moved
    }

    fn is_namesake(&self, other: &Self) -> bool {
        self.name == other.name && self.is_public_method() == other.is_public_method()
    }

    /// Whether both come from one declaration.
    fn is_copy_of(&self, other: &Self) -> bool {
        self.span.is_some() && (self.declarer, self.span) == (other.declarer, other.span)
    }

    fn is_submethod(&self) -> bool {
        matches!(self.kind, MemberKind::Submethod | MemberKind::MultiSubmethod)
    }

    /// Whether a call by name can find it.
    fn is_public_method(&self) -> bool {
        !matches!(self.kind, MemberKind::Attribute | MemberKind::PrivateMethod)
    }
}
