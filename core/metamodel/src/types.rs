//! Every type of a run, and what is kept about each.

use crate::cache::Memos;
use crate::concerns::{Attributes, Checking, Concretizations, Inheritance, Methods, Order, Roles};
use crate::hows::Collection;
use crate::{Archetypes, Capture, Identity, Metamodel, Record, Result, Runtime, Value};
use alloc::{format, rc::Rc, vec::Vec};
use session::Span;
use session::arena::ObjectId;
use session::collections::{HashMap, IndexSet, Table};
use trace::{EventKind, TypeId, TypeKind};

/// The version of the language in which a type was declared.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Revision {
    C,
    #[default]
    D,
    E,
}

/// One type object: what its kind of HOW keeps, and a part for each concern that HOWs share.
pub struct Type<V> {
    name: Rc<str>,
    span: Option<Span>,
    pub(crate) revision: Revision,
    pub(crate) is_builtin: bool,
    pub(crate) is_shell: bool,
    pub(crate) is_composed: bool,
    /// Its metaobject, which is made when it is first asked for.
    how: Option<ObjectId>,
    /// For a HOW that the program wrote, its last answer.
    pub(crate) archetypes: Archetypes,
    pub(crate) record: Record<V>,

    pub(crate) inheritance: Inheritance,
    pub(crate) order: Order,
    pub(crate) methods: Methods<V>,
    pub(crate) attributes: Attributes,
    pub(crate) roles: Roles,
    pub(crate) concretizations: Concretizations,
    pub(crate) checking: Checking,
}

impl<V> Type<V> {
    pub(crate) fn new(name: Rc<str>, record: Record<V>, archetypes: Archetypes) -> Self {
        let (inheritance, order, methods, attributes, roles, concretizations, checking) = Default::default();
        let (span, revision, is_builtin, is_shell, is_composed, how) = Default::default();
        Self {
            name,
            span,
            revision,
            is_builtin,
            is_shell,
            is_composed,
            how,
            archetypes,
            record,
            inheritance,
            order,
            methods,
            attributes,
            roles,
            concretizations,
            checking,
        }
    }

    /// Names are for people: a group, its candidates and their concretizations share one.
    #[inline]
    pub fn name(&self) -> &Rc<str> {
        &self.name
    }

    pub fn set_name(&mut self, name: Rc<str>) {
        self.name = name;
    }

    pub fn span(&self) -> Option<Span> {
        self.span
    }

    pub fn set_span(&mut self, span: Option<Span>) {
        self.span = span;
    }

    #[inline]
    pub fn how(&self) -> Option<ObjectId> {
        self.how
    }

    pub fn set_how(&mut self, how: ObjectId) {
        self.how = Some(how);
    }

    pub fn set_revision(&mut self, revision: Revision) {
        self.revision = revision;
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether it is the language's, and not the program's.
    #[inline]
    pub fn is_builtin(&self) -> bool {
        self.is_builtin
    }

    #[inline]
    pub fn is_composed(&self) -> bool {
        self.is_composed
    }

    /// For a type whose HOW the program wrote from nothing, and which has done its own composing.
    pub fn mark_composed(&mut self) {
        self.is_composed = true;
    }

    pub fn archetypes(&self) -> Archetypes {
        self.archetypes
    }

    #[inline]
    pub fn record(&self) -> &Record<V> {
        &self.record
    }

    #[inline]
    pub fn kind(&self) -> TypeKind {
        self.record.kind()
    }
}

/// Types are never freed.
pub struct Types<V> {
    table: Table<TypeId, Type<V>>,
    /// Counts changes to any type. What was remembered under another count is stale.
    pub(crate) changes: u32,
    pub(crate) memos: Memos,
    /// The types that are made only once from the same parts.
    pub(crate) derived: HashMap<Derivation, TypeId>,
    /// For each class that is composing, and each candidate: its arguments and concretizations so far.
    pub(crate) specializations: HashMap<TypeId, Specializations<V>>,
    /// The concretization whose role body is about to run.
    pub(crate) specializing: Option<TypeId>,
    /// The type that roles' members are moving into. One event covers them all.
    pub(crate) applying: Option<TypeId>,
    /// The places at which each currying has been recorded.
    pub(crate) curried_at: IndexSet<(TypeId, Option<Span>)>,
    pub(crate) making_builtins: bool,
    /// That of the types which are declared from now on.
    pub revision: Revision,
    /// Whether a new `Array[Int]` is recorded. It is only when a reader has asked to watch one being made.
    pub records_collections: bool,
    pub(crate) instantiated_curryings: u32,
    anonymous: u32,
    /// Entries in all types' tables, for the limit on memory.
    entries: usize,
}

type Specializations<V> = HashMap<TypeId, Vec<(Capture<V>, TypeId)>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Derivation {
    Currying(TypeId, bool, Vec<Identity>),
    Definite(TypeId, bool),
    Coercion(TypeId, TypeId),
    Mixin(TypeId, Vec<TypeId>),
    Collection(Collection),
    Pun(TypeId),
}

/// It starts with the [core types](crate::ty).
impl<V: Value> Default for Types<V> {
    fn default() -> Self {
        let (table, memos, derived, specializations, curried_at, revision) = Default::default();
        let mut types = Self {
            table,
            changes: 1,
            memos,
            derived,
            specializations,
            specializing: None,
            applying: None,
            curried_at,
            making_builtins: false,
            revision,
            records_collections: false,
            instantiated_curryings: 0,
            anonymous: 0,
            entries: 0,
        };
        types.add_core_types();
        types
    }
}

impl<V: Value> Types<V> {
    pub(crate) fn push(&mut self, new: Type<V>) -> TypeId {
        self.table.push(new)
    }

    /// Whether a type that is made now belongs to the language. See [`quietly`](crate::quietly).
    #[inline]
    pub fn is_making_builtins(&self) -> bool {
        self.making_builtins
    }

    /// Call this after anything that could alter a dispatch or a type check.
    pub fn changed(&mut self) {
        self.changes = self.changes.wrapping_add(1).max(1);
        self.entries += 1;
    }

    pub fn count(&self) -> u32 {
        self.table.len() as u32
    }

    /// Never zero.
    #[inline(always)]
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// Accounts for entries, of 16 bytes each, that a type's tables have gained.
    pub fn count_entries(&mut self, entries: usize) {
        self.entries += entries;
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.entries * 16
    }

    /// Adds every value that a type holds, for a collector.
    pub fn references(&self, found: &mut Vec<V>) {
        for it in self.table.iter() {
            found.extend(it.attributes().iter().chain(&it.how).map(|&object| V::from(object)));
            it.methods.references(found);
            it.record.references(found);
        }
    }
}

impl<V> core::ops::Index<TypeId> for Types<V> {
    type Output = Type<V>;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &Type<V> {
        self.table.row(id)
    }
}

impl<V> core::ops::IndexMut<TypeId> for Types<V> {
    #[inline]
    fn index_mut(&mut self, id: TypeId) -> &mut Type<V> {
        &mut self.table[id]
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Makes a type and records that. Without a `name` it gets an anonymous one.
    pub(crate) fn new_type(&mut self, name: Option<&str>, record: Record<R::Value>) -> Result<TypeId, R> {
        let target = self.new_unrecorded_type(name, record)?;
        self.record_creation(target);
        Ok(target)
    }

    /// A shell's is recorded when it is completed.
    pub fn record_creation(&mut self, target: TypeId) {
        self.emit(self[target].span, |meta| match meta[target].record {
            Record::Group(_) => EventKind::GroupCreated { group: target },
            _ => EventKind::TypeCreated { target },
        });
    }

    pub(crate) fn new_unrecorded_type(
        &mut self,
        name: Option<&str>,
        record: Record<R::Value>,
    ) -> Result<TypeId, R> {
        let length = name.map_or(0, str::len);
        self.reserve(size_of::<Type<R::Value>>() + length)?;
        let span = if self.types().making_builtins { None } else { self.runtime.current_span() };
        let types = self.types_mut();
        types.entries += length / 16;
        types.anonymous += u32::from(name.is_none());
        let name = name.map_or_else(|| format!("<anon|{}>", types.anonymous).into(), Rc::from);
        let archetypes = types.builtin_archetypes(&record);
        let new = Type {
            span,
            revision: types.revision,
            is_builtin: types.making_builtins,
            ..Type::new(name, record, archetypes)
        };
        Ok(types.push(new))
    }

    /// Makes a derived type the program's, if so far only the language had used it.
    pub(crate) fn adopt(&mut self, target: TypeId) -> bool {
        let is_adopted = self[target].is_builtin && !self.types().making_builtins;
        if is_adopted {
            (self[target].is_builtin, self[target].span) = (false, self.runtime.current_span());
        }
        is_adopted
    }
}
