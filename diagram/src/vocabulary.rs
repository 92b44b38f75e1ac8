//! The views, kinds, relations, stages and flags, with the words for each.

use crate::text::counted;
use quadrinity_core::trace::{Archetype, TypeKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    #[default]
    LifeCycle,
    Archetypes,
    Concretizations,
}

impl View {
    pub const ALL: &[Self] = &[Self::LifeCycle, Self::Archetypes, Self::Concretizations];

    /// Its name in flags and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LifeCycle => "life-cycle",
            Self::Archetypes => "archetypes",
            Self::Concretizations => "concretizations",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|view| view.name() == name)
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::LifeCycle => "Life cycle",
            Self::Archetypes => "Archetypes",
            Self::Concretizations => "Concretizations",
        }
    }
}

/// What a node is. Each kind has its own shape and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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
    /// Stands for many types that are not drawn.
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
            Self::Collapsed => "collapsed",
        }
    }

    /// As in "2 classes".
    pub(crate) fn counted(self, count: usize) -> String {
        match self {
            Self::Definite | Self::Generic | Self::Native | Self::Custom => {
                counted(count, &format!("{} type", self.name()))
            }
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
            Self::Collapsed => "Types left out to keep the picture readable.",
        }
    }
}

/// What an edge means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Relation {
    CandidateOf,
    CurriedFrom,
    Does,
    SpecializedFrom,
    ArgumentsFrom,
    Composes,
    Is,
    PunOf,
    MadeFrom,
    Wraps,
    Accepts,
    Refused,
    Given,
    SearchedBefore,
}

impl Relation {
    pub const fn label(self) -> &'static str {
        match self {
            Self::CandidateOf => "candidate of",
            Self::CurriedFrom => "curried from",
            Self::Does => "does",
            Self::SpecializedFrom => "specialized from",
            Self::ArgumentsFrom => "arguments from",
            Self::Composes => "built with",
            Self::Is => "is",
            Self::PunOf => "pun of",
            Self::MadeFrom => "made from",
            Self::Wraps => "wraps",
            Self::Accepts => "accepts",
            Self::Refused => "cannot use",
            Self::Given => "given",
            Self::SearchedBefore => "searched before",
        }
    }

    pub const fn explanation(self) -> &'static str {
        match self {
            Self::CandidateOf => "A role declaration belongs to the group of its name.",
            Self::CurriedFrom => "A currying remembers the role that was given arguments.",
            Self::Does => "The role that a declaration asks for.",
            Self::SpecializedFrom => "The candidate that a concretization is a copy of.",
            Self::ArgumentsFrom => "The currying whose arguments filled a concretization in.",
            Self::Composes => "The concretization whose members a type really receives.",
            Self::Is => "Inheritance, from child to parent.",
            Self::PunOf => "A class that stands in for a role used as a class.",
            Self::MadeFrom => "A role that an enum made, to be composed in its place.",
            Self::Wraps => "The type inside a subset, a definite or a coercion.",
            Self::Accepts => "What a coercion converts from.",
            Self::Refused => "An 'is' or a 'does' that failed, because a flag is not raised.",
            Self::Given => "A built-in type used as a role's argument.",
            Self::SearchedBefore => "Built-in types in a class's method resolution order.",
        }
    }
}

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
    }
}
