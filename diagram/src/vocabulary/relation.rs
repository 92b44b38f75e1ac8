//! The kinds of edge.

use serde::{Deserialize, Serialize};

/// What an edge means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    InstanceOf,
    Holds,
    PointsTo,
    Proxies,
    Describes,
    SpecializesOn,
    Asks,
    IndexFrom,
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
            Self::InstanceOf => "instance of",
            Self::Holds => "holds",
            Self::PointsTo => "points to",
            Self::Proxies => "proxies",
            Self::Describes => "describes",
            Self::SpecializesOn => "specializes on",
            Self::Asks => "asks",
            Self::IndexFrom => "index from",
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
            Self::InstanceOf => "The class that an object was made from.",
            Self::Holds => "One thing keeps a reference to another.",
            Self::PointsTo => "Where an iterator or a reference is now.",
            Self::Proxies => "The built-in type that a proxy stands for.",
            Self::Describes => "The class that a descriptor belongs to.",
            Self::SpecializesOn => "A class that a method's argument must belong to.",
            Self::Asks => "Where a lookup looks for a method.",
            Self::IndexFrom => "An access that took its index from an ancestor, and so reached another slot.",
        }
    }
}
