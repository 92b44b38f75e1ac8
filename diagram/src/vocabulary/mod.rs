//! The views, kinds, relations, stages and flags, with the words for each.

mod kind;
mod relation;
pub mod tabs;
mod view;

pub use kind::Kind;
pub use relation::Relation;
pub use view::View;

use quadrinity_core::trace::Archetype;
use serde::{Deserialize, Serialize};

/// The seven stages of a role's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    GroupCreated = 1,
    CandidateAdded,
    Curried,
    RoleAdded,
    Specialized,
    ConcretizationAdded,
    ConcretizationApplied,
}

impl Stage {
    pub const ALL: [Self; 7] = [
        Self::GroupCreated,
        Self::CandidateAdded,
        Self::Curried,
        Self::RoleAdded,
        Self::Specialized,
        Self::ConcretizationAdded,
        Self::ConcretizationApplied,
    ];

    /// From 1 to 7.
    pub const fn number(self) -> u8 {
        self as u8
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::GroupCreated => "Group created",
            Self::CandidateAdded => "Candidate added",
            Self::Curried => "Curried",
            Self::RoleAdded => "Role added",
            Self::Specialized => "Specialized",
            Self::ConcretizationAdded => "Concretization added",
            Self::ConcretizationApplied => "Concretization applied",
        }
    }
}

/// What it means for a type to have `flag`, in a sentence.
pub const fn explain_flag(flag: Archetype) -> &'static str {
    match flag {
        Archetype::Nominal => "It is a type in its own right, which values can have.",
        Archetype::Nominalizable => "It wraps another type, and can name the nominal type inside.",
        Archetype::Inheritable => "A class can inherit from it with 'is'.",
        Archetype::Inheritalizable => "It can make a class to be inherited from in its place.",
        Archetype::Composable => "A class can take in its members with 'does'.",
        Archetype::Composalizable => "It can make a role to be composed in its place.",
        Archetype::Generic => "It is, or holds, a placeholder such as T that is filled in later.",
        Archetype::Parametric => "It must be specialized, perhaps with arguments, before it is used.",
        Archetype::Coercive => "It converts the values that it accepts to another type.",
        Archetype::Definite => "It says whether a value must be defined, as :D and :U do.",
        Archetype::Augmentable => "It can be reopened with 'augment' to gain members.",
        _ => "",
    }
}
