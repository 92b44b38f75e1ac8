//! What the metamodel keeps about one type.

use super::Archetypes;
use super::build_plan::BuildPlan;
use super::representation::Slot;
use super::role_applier::Collision;
use crate::heap::{Capture, ObjectId, Value};
use crate::symbol::Symbol;
use crate::vm::DescriptorId;
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use session::Span;
use session::collections::{HashMap, IndexMap, IndexSet};
use trace::{TypeId, TypeKind};

/// A parameterized `Array` or `Hash`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Collection {
    pub base: TypeId,
    pub of: Option<TypeId>,
    pub key: Option<TypeId>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Revision {
    C,
    #[default]
    D,
    E,
}

#[derive(Default)]
pub(crate) struct Type {
    pub name: Rc<str>,
    pub shape: Shape,
    /// For a HOW that the program wrote, its last answer.
    pub archetypes: Archetypes,
    /// Made when first asked for.
    pub how: Option<ObjectId>,
    pub stash: Option<ObjectId>,
    /// What `import` takes from it. Each value is among the program's constants.
    pub exports: IndexMap<Symbol, Value>,
    pub span: Option<Span>,
    pub revision: Revision,
    pub builtin: bool,
    pub composed: bool,
    /// Declared with `...` for a body, and not yet completed.
    pub stub: bool,
    /// Made by hand, as a type that any object may be reblessed into.
    pub reblessable: bool,
    /// Its HOW's `accepts_type` has the last word in a type check.
    pub accepts_values: bool,
    /// Its `role_typecheck_list` is complete, so its HOW's `type_check` is not asked.
    pub checks_are_published: bool,
    /// `:ver`, `:auth` and `:api`, and its documentation.
    pub properties: Vec<(&'static str, Value)>,

    pub parents: Vec<TypeId>,
    pub hides: Vec<TypeId>,
    pub hidden: bool,
    /// Classes and concretizations. Empty until it is computed.
    pub(super) full_mro: Vec<TypeId>,
    /// Classes only.
    pub(super) mro: Rc<[TypeId]>,
    pub trusts: Vec<TypeId>,

    /// Methods and submethods. A built-in type's are added as they are asked for.
    pub methods: IndexMap<Symbol, ObjectId>,
    pub private_methods: IndexMap<Symbol, ObjectId>,
    /// Candidates that have not joined a proto yet.
    pub multi_methods: Vec<(Symbol, ObjectId)>,
    pub meta_methods: Vec<(Symbol, ObjectId)>,
    /// Each is a condition and what then works out the method.
    pub fallbacks: Vec<(Value, Value)>,
    pub attributes: Vec<ObjectId>,
    /// `is rw` on the type.
    pub rw: bool,

    pub roles_to_compose: Vec<TypeId>,
    pub roles: Vec<TypeId>,
    /// The roles that it matches without looking further.
    pub role_typecheck_list: IndexSet<TypeId>,
    /// Each role that it composed, and that role's concretization.
    pub concretizations: Vec<(TypeId, TypeId)>,
    /// For a finished concretization: itself, then all those inside it.
    pub(super) concretization_order: Vec<TypeId>,
    /// While a class composes: for each candidate, the arguments that it was specialized with.
    pub(super) specializations: HashMap<TypeId, Vec<(Capture, TypeId)>>,
    pub(super) collisions: Vec<Collision>,
    pub pun: Option<TypeId>,

    pub candidates: Vec<TypeId>,
    /// A currying's.
    pub arguments: Option<Box<Capture>>,
    pub enum_values: Vec<(Rc<str>, Value)>,

    pub representation: Representation,
    /// Every attribute of an instance, those of ancestors first.
    pub(super) layout: Rc<[Slot]>,
    pub(super) build_plan: BuildPlan,
}

/// Which built-in HOW a type has or derives from, and what only that HOW keeps.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Class,
    Pun {
        source: TypeId,
    },
    Mixin,
    Collection(Collection),
    Group {
        selector: Option<ObjectId>,
    },
    Candidate {
        body: Option<Value>,
        group: Option<TypeId>,
        signatured: bool,
    },
    /// `candidate` is known once the currying is `complete`.
    Currying {
        role: TypeId,
        candidate: Option<TypeId>,
        complete: bool,
    },
    Concretization {
        candidate: Option<TypeId>,
    },
    Subset {
        refinee: TypeId,
        refinement: Option<Value>,
    },
    Enum {
        role: Option<TypeId>,
    },
    Definite {
        base: TypeId,
        definite: bool,
    },
    Coercion {
        target: TypeId,
        source: TypeId,
    },
    Generic,
    Native {
        bits: u8,
        signed: bool,
    },
    Module,
    Package,
    Custom,
}

/// What an instance is made of, besides attributes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Representation {
    #[default]
    Opaque,
    Uninstantiable,
    Int,
    Num,
    Str,
    List(Option<DescriptorId>),
    Hash(Option<DescriptorId>, Option<TypeId>),
}

impl Type {
    /// Its MRO as last computed, which is empty if it never was.
    pub fn known_mro(&self) -> &[TypeId] {
        if self.full_mro.is_empty() { &[] } else { &self.mro }
    }
}

impl Shape {
    pub fn kind(self) -> TypeKind {
        match self {
            Self::Class | Self::Pun { .. } | Self::Mixin | Self::Collection(_) => TypeKind::Class,
            Self::Group { .. } => TypeKind::Group,
            Self::Candidate { .. } => TypeKind::Candidate,
            Self::Currying { .. } => TypeKind::Currying,
            Self::Concretization { .. } => TypeKind::Concretization,
            Self::Subset { .. } => TypeKind::Subset,
            Self::Enum { .. } => TypeKind::Enum,
            Self::Definite { .. } => TypeKind::Definite,
            Self::Coercion { .. } => TypeKind::Coercion,
            Self::Generic => TypeKind::Generic,
            Self::Native { .. } => TypeKind::Native,
            Self::Module => TypeKind::Module,
            Self::Package => TypeKind::Package,
            Self::Custom => TypeKind::Custom,
        }
    }

    /// It has an MRO to find methods along.
    pub fn is_class_like(self) -> bool {
        matches!(self.kind(), TypeKind::Class | TypeKind::Enum | TypeKind::Native)
    }

    pub fn is_punnable(self) -> bool {
        matches!(self, Self::Group { .. } | Self::Candidate { .. } | Self::Currying { .. })
    }

    /// What a subset, a definite or a coercion wraps.
    pub fn wrappee(self) -> Option<TypeId> {
        match self {
            Self::Subset { refinee: inner, .. }
            | Self::Definite { base: inner, .. }
            | Self::Coercion { target: inner, .. } => Some(inner),
            _ => None,
        }
    }
}
