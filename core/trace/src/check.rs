//! A type check, as the tree of smaller checks that decided it.

use super::{Shown, TypeId};
use crate::Span;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Whether `value`, whose type is `class`, matches `expected`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Check {
    pub value: Shown,
    pub class: TypeId,
    pub expected: TypeId,
    pub matched: bool,
    /// In the order that they came up. Empty if the check was not followed.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finding {
    SameType,
    /// All types match `Mu`; roles also match `Any` and `Cool`, and packages `Any`.
    Granted,
    /// What is expected is the last of these, which are the start of the MRO.
    Inherits(Vec<TypeId>),
    /// What is expected is among the roles of this type: the value's own, or an ancestor.
    Does(TypeId),
    /// What is expected is none of these, which are the ancestors and roles of the value's type.
    NotAmong {
        ancestors: Vec<TypeId>,
        roles: Vec<TypeId>,
    },
    /// The program's own `type_check` answered, or its `accepts_type` if `by_expected`.
    HowSaid {
        by_expected: bool,
        answer: bool,
    },
    Inner {
        via: Via,
        check: Check,
    },
    /// Whether an instance is `wanted`, and whether the value is one.
    Definiteness {
        wanted: bool,
        actual: bool,
    },
    /// The verdict of a `where` clause.
    Refinement {
        passed: bool,
        span: Option<Span>,
    },
    /// The curryings of the expected role that the value's type itself is or does.
    Curryings(Vec<TypeId>),
    /// One of those has another number of positional arguments.
    ArgumentCount(TypeId),
    /// An argument of `currying` was matched against the expected one, other than by a type check.
    Argument {
        currying: TypeId,
        actual: Shown,
        expected: Shown,
        accepted: bool,
    },
}

/// How a smaller check bears on the one around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Via {
    /// A parent or role of the value's type, which is a role, or what that type wraps.
    Ancestor,
    /// What the expected subset, definite or coercion wraps.
    Wrapped,
    /// What the expected coercion accepts.
    Source,
    /// An argument of this currying, against the expected one's.
    Argument(TypeId),
}
