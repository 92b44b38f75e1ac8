//! One decision of the metamodel.

use super::{Archetype, ParrotEvent, SchemeEvent, SmopEvent, TypeId};
use crate::Span;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// One decision, with its place in the source and in the run.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Event {
    #[serde(flatten)]
    pub kind: EventKind,
    pub span: Option<Span>,
    /// The index of the event during which this one happened.
    pub within: Option<u32>,
    /// How many bytes of output had been printed by then.
    pub printed: u32,
    /// Whether the run's `Question` is about this decision.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub asked: bool,
}

/// What was decided.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EventKind {
    /// Stage 1: the first declaration of a role's name makes its group.
    GroupCreated {
        group: TypeId,
    },
    /// Stage 2: a finished role declaration joins its group.
    CandidateAdded {
        group: TypeId,
        candidate: TypeId,
    },
    /// Stage 3: a role is given arguments. A currying that already existed is `reused`; that is
    /// recorded once for each place in the source.
    Curried {
        role: TypeId,
        currying: TypeId,
        arguments: Vec<Binding>,
        reused: bool,
    },
    /// Stage 4: a class or a candidate notes a group, candidate or currying to compose later.
    RoleAdded {
        target: TypeId,
        role: TypeId,
    },
    /// Stage 5: an empty concretization of `candidate` is made for the class `consumer`. `role` is
    /// what was asked for: a group, a currying or the candidate itself. Encloses its filling.
    Specialized {
        role: TypeId,
        candidate: TypeId,
        concretization: TypeId,
        consumer: TypeId,
    },
    /// Stage 6: a class, or the concretization of an outer role, keeps a finished concretization.
    ConcretizationAdded {
        target: TypeId,
        concretization: TypeId,
    },
    /// Stage 7: a concretization's members move into a class or an outer concretization, or fail to.
    ConcretizationApplied {
        target: TypeId,
        concretization: TypeId,
        members: Vec<Migration>,
    },

    /// Any type but a group, a currying or a concretization is made, with no members yet.
    TypeCreated {
        target: TypeId,
    },
    /// The group's selector was asked for a candidate. If none is `chosen`, composition fails.
    CandidateSelected {
        group: TypeId,
        consumer: TypeId,
        arguments: Vec<Binding>,
        chosen: Option<TypeId>,
        rejected: Vec<Rejection>,
    },
    /// A candidate's body ran and yielded a type environment. Without a `concretization`, it ran
    /// only to answer a type check.
    BodyRan {
        candidate: TypeId,
        concretization: Option<TypeId>,
        environment: Vec<Binding>,
    },
    /// A member is declared in a class or a candidate, or instantiated into a concretization.
    /// Members that move in from a role are in `ConcretizationApplied` instead.
    MemberAdded {
        target: TypeId,
        member: Member,
    },
    ParentAdded {
        target: TypeId,
        parent: TypeId,
    },
    /// A class or an enum starts to compose. Encloses all that composing does.
    CompositionStarted {
        target: TypeId,
    },
    /// A class or an enum is ready for use, with this method resolution order.
    Composed {
        target: TypeId,
        mro: Vec<TypeId>,
        /// Its multi methods whose candidates joined those of an ancestor.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        extended: Vec<ExtendedMulti>,
    },
    /// The class `pun` stands in for `role`, which was used as a class. Encloses its composition.
    Punned {
        role: TypeId,
        pun: TypeId,
    },
    /// The subclass `mixin` of `base` is made to hold `roles`. Encloses its composition.
    MixinCreated {
        base: TypeId,
        mixin: TypeId,
        roles: Vec<TypeId>,
    },
    /// `source`, such as an enum, produced `role` to be composed in its place.
    Composalized {
        source: TypeId,
        role: TypeId,
    },
    /// `target` may not inherit from or compose `refused`, which lacks the flag `needed`.
    ArchetypeRefused {
        target: TypeId,
        refused: TypeId,
        needed: Archetype,
    },
    /// The run ended with `diagnostics[diagnostic]`. Only the events of a question's expression come
    /// after it. `target` is the type that was being built, if any.
    Failed {
        diagnostic: u32,
        target: Option<TypeId>,
    },
    /// The limit on events was reached, so later decisions are missing.
    TraceFull,

    #[serde(untagged)]
    Parrot(ParrotEvent),
    #[serde(untagged)]
    Scheme(SchemeEvent),
    #[serde(untagged)]
    Smop(SmopEvent),
}

/// A multi method that has no proto in its class, and so starts from a copy of an ancestor's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExtendedMulti {
    pub name: String,
    pub ancestor: TypeId,
}

/// An argument, or an entry of a type environment.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Binding {
    /// Absent for a positional argument.
    pub name: Option<String>,
    pub value: Shown,
}

/// A value, described without running any of the program's code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shown {
    /// Short, and like Raku source: `Int`, `42`, `"en"`.
    pub text: String,
    /// Set if the value is a type object.
    pub type_object: Option<TypeId>,
}

/// An attribute or a method.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Member {
    pub kind: MemberKind,
    /// `$!a` for an attribute; a method's name has no `!`.
    pub name: String,
    /// An attribute's type, or a method's parameters without invocant or brackets. May be empty.
    pub detail: String,
    /// The class or candidate that declares it.
    pub origin: TypeId,
    /// A method whose body is `...`, which in a role makes it required.
    pub stub: bool,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MemberKind {
    Attribute,
    Method,
    MultiMethod,
    /// A method that dispatches to multi candidates.
    Proto,
    PrivateMethod,
    Submethod,
    MultiSubmethod,
    /// The method generated for a public attribute.
    Accessor,
}

/// What became of one member when its concretization was applied.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Migration {
    pub member: Member,
    pub result: MigrationResult,
    /// The member that overrode it, clashed with it or satisfied it.
    pub other: Option<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MigrationResult {
    Moved,
    /// The target has its own.
    Overridden,
    /// Another role, or for an attribute the target itself, has one of the same name.
    Clashed,
    /// The same declaration had already arrived through another role.
    Shared,
    /// A required method that something provides.
    Satisfied,
    /// A required method that nothing provides. Only a class fails for it.
    Missing,
    /// A 6.e submethod, which stays in its role.
    Kept,
}

/// A candidate that the selector passed over.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rejection {
    pub candidate: TypeId,
    pub reason: RejectionReason,
    /// The parameter at fault, as written.
    pub parameter: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RejectionReason {
    TooFewArguments,
    TooManyArguments,
    WrongType,
    WrongDefiniteness,
    /// A `where` clause, a literal or a subset said no.
    ConstraintFailed,
    MissingNamed,
    UnexpectedNamed,
    /// Another candidate was narrower, or was declared earlier and its constraints held.
    Outranked,
    /// It fits exactly as well as another.
    Ambiguous,
}
