//! Raku's objects: what they are made of, how they are built, and how a call finds their methods.
//!
//! Decisions about types are the `metamodel` crate's. It reaches the VM through [`runtime`], and the VM
//! reaches it through [`Vm::meta`].

mod attributes;
mod build_plan;
mod coercion;
mod conflicts;
mod container_prototypes;
mod enums;
mod errors;
mod generics;
mod metaobjects;
mod method_dispatch;
mod missing_method;
mod mixins;
mod natives;
mod packages;
mod protos;
mod qualified_dispatch;
mod representation;
mod role_bodies;
mod runtime;
mod type_info;

use alloc::string::String;
pub(crate) use attributes::{Attribute, Presence};
pub(crate) use method_dispatch::RakuObjects;
pub(crate) use representation::Representation;

use crate::heap::{ObjectId, Value};
use crate::vm::{Result, Signal, Vm};
use alloc::rc::Rc;
use alloc::vec::Vec;
use build_plan::BuildPlan;
use metamodel::{Cache, Metamodel};
use representation::Slot;
use trace::TypeId;

/// What the VM keeps about each type, beside what the metamodel does.
#[derive(Default)]
pub(crate) struct TypeData {
    /// Fixed when a class is composed.
    pub representation: Option<Representation>,
    /// Every attribute of an instance, those of ancestors first.
    layout: Rc<[Slot]>,
    build_plan: BuildPlan,
    /// A group's proto, whose candidates are the bodies of its roles, and how many of those it has seen.
    selector: Option<(ObjectId, usize)>,
    pub stash: Option<ObjectId>,
    /// What its HOW keeps that no decision depends on, such as `:ver`.
    properties: Vec<(Rc<str>, Value)>,
    /// Declared with `...` for a body, and not yet completed.
    pub is_stub: bool,
    /// Its declaration failed.
    pub is_abandoned: bool,
    /// Made for a name that may come from a module which could not be loaded.
    pub is_stand_in: bool,
    /// Made by hand, as a type that any object may be reblessed into.
    pub is_reblessable: bool,
    /// A built-in class, such as `Supply`, of which the engine can make no instance.
    pub is_unimplemented: bool,
    /// What `is repr` has named, if that has no instances here.
    pub foreign_representation: Option<metamodel::Symbol>,
    /// Its instances hold elements, as with `is repr('VMArray')`.
    pub is_list: bool,
}

/// All copies of one declaration share their documentation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Documented {
    Declaration(session::Span),
    Object(ObjectId),
    Type(TypeId),
    Parameter(crate::vm::ParameterId),
}

/// Indexed by type. A row is made when it is first written.
#[derive(Default)]
pub(crate) struct Objects {
    rows: Vec<TypeData>,
    blank: TypeData,
    /// What each call has found.
    dispatches: Cache<Option<ObjectId>>,
    slots: Cache<u32>,
    /// The candidate that has each body of each group's selector.
    role_bodies: session::collections::HashMap<(TypeId, ObjectId), TypeId>,
    /// What `.WHY` gives for code, attributes and parameters.
    pub documentation: session::collections::HashMap<Documented, Value>,
    /// The leading and the trailing comments of each declaration that has any.
    pub comments: session::collections::HashMap<Documented, [Vec<String>; 2]>,
    /// The innermost type that was being built when this exception was thrown.
    pub blamed: Option<(TypeId, Value)>,
}

impl TypeData {
    pub fn property(&self, key: &str) -> Option<Value> {
        self.properties.iter().find(|(known, _)| &**known == key).map(|&(_, value)| value)
    }

    pub fn set_property(&mut self, key: &str, value: Value) {
        self.properties.retain(|(known, _)| &**known != key);
        self.properties.push((key.into(), value));
    }
}

impl Objects {
    pub fn bytes(&self) -> usize {
        self.rows.len() * size_of::<TypeData>()
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend(self.blamed.map(|(_, exception)| exception));
        found.extend(self.documentation.values());
        for row in &self.rows {
            found
                .extend(row.selector.map(|(proto, _)| proto).into_iter().chain(row.stash).map(Value::Object));
            found.extend(row.properties.iter().map(|&(_, value)| value));
        }
    }
}

impl core::ops::Index<TypeId> for Objects {
    type Output = TypeData;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &TypeData {
        self.rows.get(id.0 as usize).unwrap_or(&self.blank)
    }
}

impl core::ops::IndexMut<TypeId> for Objects {
    fn index_mut(&mut self, id: TypeId) -> &mut TypeData {
        let index = id.0 as usize;
        if index >= self.rows.len() {
            self.rows.resize_with(index + 1, TypeData::default);
        }
        &mut self.rows[index]
    }
}

impl Vm<'_> {
    #[inline(always)]
    pub fn meta(&mut self) -> Metamodel<'_, Self> {
        Metamodel::new(self)
    }

    #[inline]
    pub fn is_type(&mut self, value: Value, expected: TypeId) -> Result<bool> {
        self.meta().is_type(value, expected)
    }

    /// Runs `step` on the language's behalf: it records nothing, and its types are built-in ones.
    pub fn quietly<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        metamodel::quietly(self, step)
    }

    /// Notes that `target` was being built when `signal` was raised.
    pub fn blame(&mut self, target: TypeId, signal: &Signal) {
        if let Signal::Throw { exception, .. } = *signal
            && self.objects.blamed.is_none_or(|(_, blamed_for)| blamed_for != exception)
        {
            self.objects.blamed = Some((target, exception));
        }
    }
}
