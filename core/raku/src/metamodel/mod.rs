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
mod type_record;
mod typed_collections;

pub(crate) use archetypes::Archetypes;
pub(crate) use attribute_container::Attribute;
pub(crate) use c3_mro::MroView;
pub(crate) use core_types::{core_type_named, ty};
pub(crate) use method_dispatch::RakuObjects;
pub(crate) use type_record::{Collection, Representation, Revision, Shape, Type};

use super::heap::{ObjectId, Payload, Value};
use super::vm::{Result, Vm};
use alloc::{boxed::Box, format, rc::Rc, vec::Vec};
use cache::{Cache, Refuted};
use curried_role_how::ArgumentKey;
use session::Span;
use session::collections::{HashMap, IndexSet, Table};
use trace::{EventKind, TypeId};

/// Every type of a run. Types are never collected.
pub(crate) struct Metamodel {
    table: Table<TypeId, Type>,
    /// Counts changes to any type. What was cached under another count is stale.
    pub changes: u32,
    /// What a call finds, and what the MRO has.
    dispatches: Cache<Option<ObjectId>>,
    lookups: Cache<Option<ObjectId>>,
    /// The methods that the setting was found not to have, which no change alters.
    unlisted: Cache<bool>,
    slots: Cache<u32>,
    checks: Cache<bool>,
    refuted: Refuted,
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

impl Metamodel {
    pub fn new() -> Self {
        Self {
            table: Table::default(),
            changes: 1,
            dispatches: Cache::new(),
            lookups: Cache::new(),
            unlisted: Cache::new(),
            slots: Cache::new(),
            checks: Cache::new(),
            refuted: Refuted::default(),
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
        self.table.row(id)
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
