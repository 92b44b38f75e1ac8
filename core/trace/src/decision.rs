//! What the Raku model decided while the program ran, as opposed to while it built types.
//!
//! A run makes far too many such decisions to keep. Only those that its `Question`
//! is about are recorded, and the one that made it fail. They are kept apart from the events, so that
//! asking renumbers no step.

use super::{Binding, Check, MemberKind, RejectionReason, Shown, TypeId};
use crate::{Diagnostic, Span};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// One decision, with its place in the source and in the run.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Decision {
    #[serde(flatten)]
    pub kind: DecisionKind,
    pub span: Option<Span>,
    /// How many events had been recorded by then.
    pub step: u32,
    /// The index of the event during which it was made.
    pub within: Option<u32>,
    /// How many calls lie between it and what the question is about. Absent if it was not asked about.
    pub distance: Option<u32>,
    /// Whether it made the program, or the question's expression, fail.
    pub fatal: bool,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DecisionKind {
    MethodSought(Search),
    /// `callsame` or one of its family left `from`. `call` is the index of the decision that started
    /// the dispatch. Without `from`, the last step's candidate did not bind and was passed over.
    Redispatched {
        call: Option<u32>,
        from: Option<Routine>,
        to: Option<Routine>,
    },
    /// A proto chose among its candidates. `arguments` start with a method's invocant. A call that
    /// none takes may be `passed_on` to a built-in, or repeated for each value of a junction.
    Dispatched {
        proto: Routine,
        arguments: Vec<Binding>,
        contenders: Vec<Contender>,
        passed_on: bool,
        /// The type of each argument.
        #[serde(default)]
        classes: Vec<TypeId>,
    },
    TypeChecked {
        purpose: Purpose,
        check: Check,
    },
    /// The C3 merge of `orders`, which are each parent's MRO and then the parents themselves.
    Merged {
        target: TypeId,
        orders: Vec<Vec<TypeId>>,
        rounds: Vec<Round>,
    },
    Built(Build),
    /// `result` is absent if the coercion failed.
    Coerced {
        value: Shown,
        class: TypeId,
        coercion: TypeId,
        attempts: Vec<Attempt>,
        result: Option<Shown>,
    },
    /// `refused` cannot have instances or, if there is a `target`, be mixed into that.
    Refused {
        refused: TypeId,
        target: Option<TypeId>,
        composed: bool,
    },
    /// `package` uses an attribute that it does not declare.
    AttributeUndeclared {
        package: TypeId,
        name: String,
    },
    /// The program named a type or called its `metamethod`, or the question's value is of that type.
    TypeShown {
        target: TypeId,
        metamethod: Option<String>,
        mro: Vec<TypeId>,
    },
    /// What `.^roles` gave.
    RolesListed {
        target: TypeId,
        local: bool,
        transitive: bool,
        roles: Vec<TypeId>,
    },
    /// The method that the last decision found passes the call on to `delegate`, which is in the attribute or
    /// comes from the method `through`. `rule` is what `handles` was given, unless that is the name itself.
    Delegated {
        through: String,
        rule: Option<String>,
        delegate: Shown,
        method: String,
    },
    /// A match against a junction, such as `any`, with each branch and whether it matched.
    JunctionMatched {
        value: Shown,
        junction: String,
        branches: Vec<(Shown, bool)>,
        matched: bool,
    },
    /// What `isa` said.
    AncestorSought {
        target: TypeId,
        wanted: TypeId,
        mro: Vec<TypeId>,
        found: bool,
    },
    /// The run was too long for the values on the question's line of output to be followed back.
    Unfollowed,
    /// How the question's expression ended, and what it `printed`. That is not in the run's output.
    Answered {
        value: Option<Shown>,
        printed: String,
        failures: Vec<Diagnostic>,
    },
}

/// A method, a sub or a wrapper.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Routine {
    pub name: String,
    /// Absent if it is not a method. A proto counts as a multi method.
    pub kind: Option<MemberKind>,
    /// Its parameters, without the brackets or an invocant that says nothing.
    pub parameters: String,
    /// The class or candidate that declares it.
    pub origin: Option<TypeId>,
    pub builtin: bool,
    pub wrapped: bool,
    /// It has `is default`.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub default: bool,
    pub span: Option<Span>,
}

/// The search for the method of one call.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Search {
    pub invocant: Shown,
    pub class: TypeId,
    pub name: String,
    pub manner: Manner,
    /// The method tables in order, including those after the one that had it.
    pub tables: Vec<Table>,
    pub found: Option<Routine>,
    /// The class or concretization whose table had it.
    pub holder: Option<TypeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Manner {
    Ordinary,
    /// No table had it, so what was found is a `FALLBACK` or was worked out by an added fallback.
    Fallback,
    /// Nothing is called: `.^lookup`, `.^can` or `.^find_method` asks.
    Inspected,
    /// The program's own `find_method` decided.
    How,
    /// Only the private methods of `owner` count.
    Private {
        owner: TypeId,
    },
    /// As in `.R::name`. `related` if the invocant is or does the qualifier.
    Qualified {
        qualifier: TypeId,
        related: bool,
    },
}

/// What one type has under the name that is sought.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table {
    pub holder: TypeId,
    pub method: Option<Routine>,
    /// `hides` or `is hidden` keeps `callsame` from going here.
    pub hidden: bool,
}

/// A candidate of a proto. The one without a `reason` won.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Contender {
    pub routine: Routine,
    pub reason: Option<RejectionReason>,
    /// The parameter at fault, and the position of its argument.
    pub parameter: Option<String>,
    pub position: Option<u32>,
    /// Among those whose types fit, a lower tier is narrower.
    pub tier: Option<u32>,
}

/// What a type was checked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// `~~`, `when` or `.does`.
    Match,
    Parameter(String),
    Variable(String),
    Return,
}

/// One turn of a C3 merge. If nothing is `taken`, the merge is stuck.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Round {
    pub blocked: Vec<Blocked>,
    pub taken: Option<TypeId>,
}

/// `class` cannot go next, because the order at index `order` still has `behind` before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Blocked {
    pub class: TypeId,
    pub behind: TypeId,
    pub order: u32,
}

/// How one object's attributes got their values.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Build {
    pub class: TypeId,
    /// The object existed already, and only what was mixed in is built.
    pub mixin: bool,
    pub arguments: Vec<Binding>,
    /// Those that ran, in order.
    pub steps: Vec<BuildStep>,
    pub finished: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BuildStep {
    /// The class whose turn it is.
    pub class: TypeId,
    /// The attribute or the submethod, and the class or candidate that declares it.
    pub name: String,
    pub origin: TypeId,
    pub span: Option<Span>,
    pub effect: Effect,
    pub value: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    Called,
    FromArgument,
    NoArgument,
    FromDefault,
    /// It had a value already, so its default was not used.
    DefaultSkipped,
    RequiredPresent,
    RequiredMissing,
}

/// One way of coercing. The ways are tried in order until one is `taken`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Attempt {
    pub route: Route,
    /// The method that this way found. If it was not taken, that does not accept the value.
    pub method: Option<Routine>,
    pub taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Route {
    /// The value is of the target type already.
    Unchanged,
    /// The value is not of the type that the coercion accepts.
    Unacceptable,
    /// The value's method that is named after the target.
    TargetMethod,
    Coerce,
    New,
}
