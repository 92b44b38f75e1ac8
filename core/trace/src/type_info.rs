//! What a trace says of each type that it mentions.

use crate::Span;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// The identity of a type object within one run. Many types may share a name; none share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(transparent)]
pub struct TypeId(pub u32);

/// A type as it stood when the run ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TypeInfo {
    pub id: TypeId,
    /// What `.^name` gives.
    pub name: String,
    pub kind: TypeKind,
    /// What `.HOW.^name` gives.
    pub how: String,
    /// Whether the language provides it, as opposed to the program.
    pub builtin: bool,
    /// A built-in type whose making was traced, because the run was asked to study it or a type that does it.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub studied: bool,
    /// It only stands in for a name that may come from a module which could not be loaded.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub stand_in: bool,
    /// Where it was declared, or first made.
    pub span: Option<Span>,
    /// The flags that are raised.
    pub archetypes: Vec<Archetype>,
    /// What a subset refines, a definite qualifies, or a coercion makes.
    pub wraps: Option<TypeId>,
    /// What a coercion accepts.
    pub coerces_from: Option<TypeId>,
    /// A candidate's parameters as written, without the brackets.
    pub signature: Option<String>,
}

/// Which of the built-in metaclasses a type's HOW is, or derives from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TypeKind {
    Class,
    Group,
    Candidate,
    Currying,
    Concretization,
    Subset,
    Enum,
    Definite,
    Coercion,
    Generic,
    Native,
    Module,
    Package,
    /// Its HOW derives from none of the built-in ones.
    Custom,
}

/// One thing that a type can be used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Archetype {
    Nominal,
    Nominalizable,
    Inheritable,
    Inheritalizable,
    Composable,
    Composalizable,
    Generic,
    Parametric,
    Coercive,
    Definite,
    Augmentable,
}

impl Archetype {
    pub const ALL: &[Self] = &[
        Self::Nominal,
        Self::Nominalizable,
        Self::Inheritable,
        Self::Inheritalizable,
        Self::Composable,
        Self::Composalizable,
        Self::Generic,
        Self::Parametric,
        Self::Coercive,
        Self::Definite,
        Self::Augmentable,
    ];

    /// The flags that a wrapper takes on from the type that it wraps.
    pub const TRANSPARENT: &[Self] = &[Self::Generic, Self::Coercive, Self::Definite];

    /// The name of its method on `Metamodel::Archetypes`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nominal => "nominal",
            Self::Nominalizable => "nominalizable",
            Self::Inheritable => "inheritable",
            Self::Inheritalizable => "inheritalizable",
            Self::Composable => "composable",
            Self::Composalizable => "composalizable",
            Self::Generic => "generic",
            Self::Parametric => "parametric",
            Self::Coercive => "coercive",
            Self::Definite => "definite",
            Self::Augmentable => "augmentable",
        }
    }
}
