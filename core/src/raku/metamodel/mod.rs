//! Raku's metamodel: the types that programs run on, and every decision made about them.
//!
//! Each file is one concern, under Rakudo's name for it where there is one. A step that a program's
//! own HOW can override comes as a pair: `add_method` asks the HOW, and `default_add_method` is what
//! the built-in HOWs do. Either may run the program's code, so both are methods of the whole [`Vm`].

mod archetypes;
mod attribute_container;
mod build_plan;
mod c3_mro;
mod cache;
mod class_how;
mod coercion_how;
mod concretization;
mod container_prototypes;
mod core_types;
mod curried_role_how;
mod enum_how;
mod events;
mod generics;
mod how;
mod method_container;
mod method_dispatch;
mod missing_method;
mod mixins;
mod multiple_inheritance;
mod native_how;
mod nominalizable;
mod parametric_role_group_how;
mod parametric_role_how;
mod qualified_dispatch;
mod representation;
mod role_applier;
mod role_container;
mod role_punning;
mod type_checking;
mod typed_collections;

pub(crate) use archetypes::Archetypes;
pub(crate) use attribute_container::Attribute;
pub(crate) use c3_mro::MroView;
pub(crate) use core_types::{core_type_named, ty};
pub(crate) use method_dispatch::RakuObjects;

use super::heap::{Capture, ObjectId, Payload, Value};
use super::symbol::Symbol;
use super::vm::{DescriptorId, Result, Vm};
use crate::Span;
use crate::collections::{HashMap, IndexMap, IndexSet, Table};
use crate::trace::{EventKind, TypeId, TypeKind};
use alloc::{boxed::Box, format, rc::Rc, vec::Vec};
use build_plan::BuildPlan;
use cache::Cache;
use curried_role_how::ArgumentKey;
use representation::Slot;
use role_applier::Collision;

/// Every type of a run. Types are never collected.
pub(crate) struct Metamodel {
    table: Table<TypeId, Type>,
    /// Counts changes to any type. What was cached under another count is stale.
    pub changes: u32,
    methods: Cache<Option<ObjectId>>,
    slots: Cache<u32>,
    checks: Cache<bool>,
    /// Curryings, definites, coercions, mixins and typed collections, which are made only once.
    interned: HashMap<Derivation, TypeId>,
    /// The concretization whose role body is about to run.
    pub specializing: Option<TypeId>,
    /// The type that roles' members are moving into. One event covers them all.
    applying: Option<TypeId>,
    /// The innermost type that was being built when the current exception was thrown.
    pub failed: Option<(TypeId, Value)>,
    /// The language revision of the code being compiled.
    pub revision: Revision,
    /// Types that are made now belong to the language, not to the program.
    pub making_builtins: bool,
    anonymous: u32,
    /// Entries in all types' tables, for the heap limit.
    entries: usize,
    /// The places at which each currying has been recorded.
    curried_at: IndexSet<(TypeId, Option<Span>)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Derivation {
    Currying(TypeId, Vec<ArgumentKey>),
    Definite(TypeId, bool),
    Coercion(TypeId, TypeId),
    Mixin(TypeId, Vec<TypeId>),
    Collection(Collection),
}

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
    full_mro: Vec<TypeId>,
    /// Classes only.
    mro: Rc<[TypeId]>,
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
    concretization_order: Vec<TypeId>,
    /// While a class composes: for each candidate, the arguments that it was specialized with.
    specializations: HashMap<TypeId, Vec<(Capture, TypeId)>>,
    collisions: Vec<Collision>,
    pub pun: Option<TypeId>,

    pub candidates: Vec<TypeId>,
    /// A currying's.
    pub arguments: Option<Box<Capture>>,
    pub enum_values: Vec<(Rc<str>, Value)>,

    pub representation: Representation,
    /// Every attribute of an instance, those of ancestors first.
    layout: Rc<[Slot]>,
    build_plan: BuildPlan,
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

impl Metamodel {
    pub fn new() -> Self {
        Self {
            table: Table::default(),
            changes: 1,
            methods: Cache::new(),
            slots: Cache::new(),
            checks: Cache::new(),
            interned: HashMap::default(),
            specializing: None,
            applying: None,
            failed: None,
            revision: Revision::D,
            making_builtins: false,
            anonymous: 0,
            entries: 0,
            curried_at: IndexSet::default(),
        }
    }

    /// Call this after any change that could alter a dispatch or a type check.
    pub fn changed(&mut self) {
        self.changes = self.changes.wrapping_add(1).max(1);
        self.entries += 1;
    }

    /// Accounts for entries that a type's tables have gained.
    pub fn count_entries(&mut self, entries: usize) {
        self.entries += entries;
    }

    /// Makes the next call of each method search for it again.
    pub fn forget_dispatches(&mut self) {
        self.methods = Cache::new();
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.entries * 16
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend(self.failed.map(|(_, exception)| exception));
        for it in self.table.iter() {
            let named = it.multi_methods.iter().chain(&it.meta_methods).map(|(_, code)| code);
            let objects =
                it.methods.values().chain(it.private_methods.values()).chain(named).chain(&it.attributes);
            found.extend(objects.chain(&it.how).chain(&it.stash).copied().map(Value::Object));
            found.extend(
                it.collisions
                    .iter()
                    .flat_map(|collision| &collision.offers)
                    .map(|offer| Value::Object(offer.code)),
            );
            found.extend(it.fallbacks.iter().flat_map(|&(condition, calculator)| [condition, calculator]));
            found.extend(it.properties.iter().map(|(_, value)| value));
            found.extend(it.enum_values.iter().map(|(_, value)| value));
            if let Some(arguments) = &it.arguments {
                found.extend(
                    arguments.positional.iter().chain(arguments.named.iter().map(|(_, value)| value)),
                );
            }
            match it.shape {
                Shape::Group { selector } => found.extend(selector.map(Value::Object)),
                Shape::Candidate { body: code, .. } | Shape::Subset { refinement: code, .. } => {
                    found.extend(code)
                }
                _ => {}
            }
        }
    }
}

impl core::ops::Index<TypeId> for Metamodel {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.table[id]
    }
}

impl core::ops::IndexMut<TypeId> for Metamodel {
    #[inline]
    fn index_mut(&mut self, id: TypeId) -> &mut Type {
        &mut self.table[id]
    }
}

impl Vm<'_> {
    /// Makes a type and records that. Without a `name` it gets an anonymous one.
    pub fn new_type(&mut self, name: Option<&str>, shape: Shape) -> Result<TypeId> {
        let target = self.new_unrecorded_type(name, shape)?;
        self.emit(self.types[target].span, |_| match shape {
            Shape::Group { .. } => EventKind::GroupCreated { group: target },
            _ => EventKind::TypeCreated { target },
        });
        Ok(target)
    }

    fn new_unrecorded_type(&mut self, name: Option<&str>, shape: Shape) -> Result<TypeId> {
        self.reserve(size_of::<Type>() + name.map_or(0, str::len))?;
        self.types.entries += name.map_or(0, |name| name.len() / 16);
        let name = name.map_or_else(|| self.anonymous_name(), Rc::from);
        let instantiable = shape.is_class_like() && !matches!(shape, Shape::Native { .. });
        let new = Type {
            name,
            shape,
            archetypes: self.builtin_archetypes(shape),
            span: if self.types.making_builtins { None } else { self.current_span() },
            revision: self.types.revision,
            builtin: self.types.making_builtins,
            representation: if instantiable {
                Representation::Opaque
            } else {
                Representation::Uninstantiable
            },
            ..Type::default()
        };
        Ok(self.types.table.push(new))
    }

    fn anonymous_name(&mut self) -> Rc<str> {
        self.types.anonymous += 1;
        format!("<anon|{}>", self.types.anonymous).into()
    }

    /// The name of the package whose stash this is.
    pub fn stash_name(&self, stash: Value) -> Rc<str> {
        let owner = self.types.table.iter().find(|it| it.stash.is_some() && it.stash == stash.as_object());
        owner.map_or_else(|| "GLOBAL".into(), |owner| owner.name.clone())
    }

    /// The package's symbol table, as `.WHO` gives it.
    pub fn stash(&mut self, package: TypeId) -> ObjectId {
        if let Some(stash) = self.types[package].stash {
            return stash;
        }
        let stash = self.heap.allocate(ty::STASH, Payload::Hash(Box::default()));
        self.types[package].stash = Some(stash);
        stash
    }
}
