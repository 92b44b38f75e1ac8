//! The decisions that only the Parrot model makes.
//!
//! A Class, a PMCProxy and a Role each have a [`TypeId`]. The `how` of its
//! [`TypeInfo`](super::TypeInfo) says which of the three it is. An event lists only the first 32 entries
//! of a long MRO.

use super::TypeId;
use crate::Span;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// What a PMC decided.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ParrotEvent {
    /// A Class or a Role is made, or a built-in type's PMCProxy is needed for the first time.
    PmcMetaobjectMade {
        target: TypeId,
        parents: Vec<TypeId>,
    },
    /// A Sub joins the methods of `target`, or its vtable overrides.
    PmcSubStored {
        target: TypeId,
        name: String,
        sub: SubRef,
        overrides: bool,
        from_namespace: bool,
    },
    PmcAttributeAdded {
        target: TypeId,
        name: String,
    },
    /// `target` gains a parent, and C3 merges `orders`: each parent's own, then the list of parents.
    /// If that fails `mro` is empty, and `blocked` has the entries that wait for one another.
    PmcParentAdded {
        target: TypeId,
        parent: PmcRef,
        orders: Vec<Vec<PmcRef>>,
        mro: Vec<PmcRef>,
        blocked: Vec<PmcRef>,
    },
    /// The program reads the `all_parents` of `target`.
    PmcMroInspected {
        target: TypeId,
        mro: Vec<PmcRef>,
    },
    /// The methods of `role` are copied into `target`: all of them, or after a `conflict` none. Then
    /// `methods` has only the one at fault.
    PmcRoleComposed {
        target: TypeId,
        role: TypeId,
        methods: Vec<(String, SubRef)>,
        conflict: Option<RoleConflict>,
    },
    /// An Object is made. Each of its `slots` is an attribute: the class that declares it, and its name.
    PmcObjectMade {
        object: u32,
        class: TypeId,
        mro: Vec<PmcRef>,
        slots: Vec<(TypeId, String)>,
    },
    /// An attribute is read, or given the value `stored`. `hidden` are other slots of the same name.
    PmcAttributeUsed {
        object: u32,
        class: TypeId,
        slot: u32,
        hidden: Vec<u32>,
        stored: Option<PmcRef>,
    },
    /// An object is asked whether it `isa`, or else `does`, what is named `wanted`.
    PmcTypeChecked {
        invocant: PmcRef,
        does: bool,
        wanted: String,
        mro: Vec<PmcRef>,
        result: bool,
    },
    /// A search for a method begins. `order` is the MRO, or what the iterator has left. Encloses the
    /// search's steps and its end.
    PmcLookupStarted {
        lookup: LookupKind,
        invocant: PmcRef,
        name: String,
        order: Vec<PmcRef>,
    },
    /// The search comes to `entry`. For `find_class_method`, `rest` is what the iterator has left.
    PmcLookupStepped {
        entry: PmcRef,
        step: LookupStep,
        rest: Vec<PmcRef>,
    },
    /// `hidden` are the entries after the winner that have a method of that name too.
    PmcLookupEnded {
        found: Option<SubRef>,
        hidden: Vec<TypeId>,
    },
    /// A vtable entry is called. `passed` had no override for it; `hidden` have one that is not reached.
    PmcVtableCalled {
        invocant: PmcRef,
        entry: String,
        answer: VtableAnswer,
        passed: Vec<TypeId>,
        hidden: Vec<TypeId>,
    },
}

/// A PMC, described without calling its vtable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "pmc", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PmcRef {
    /// A Class, a PMCProxy or a Role.
    Metaobject { id: TypeId },
    /// The instance of `class` with this number. A run numbers its objects from 1.
    Object { object: u32, class: TypeId },
    /// Any other PMC.
    Builtin { of: TypeId },
}

/// A method or an override.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SubRef {
    pub name: String,
    /// Its `.sub` line. A method that is written in C has none.
    pub span: Option<Span>,
}

/// A method that both a role and the class that takes it have.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RoleConflict {
    pub name: String,
    pub existing: SubRef,
    /// The role that brought `existing`, unless it is the class's own.
    pub supplied_by: Option<TypeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LookupKind {
    /// The vtable entry `find_method`, for the op of that name, `can` or a method call.
    FindMethod,
    /// The method `find_method` of a Class, which searches on behalf of its instances.
    FindMethodOfClass,
    /// The proposed vtable entry.
    FindClassMethod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LookupStep {
    /// Its own methods have none of that name.
    Missed,
    Found,
    /// It is not a class, so `find_method` cannot look inside it.
    Skipped,
    /// Its vtable override takes the search over.
    Overridden,
    /// The invocant's class remembers that an earlier search ended here.
    Cached,
}

/// What carried out a call of a vtable entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VtableAnswer {
    Override {
        owner: TypeId,
        sub: SubRef,
    },
    /// The built-in PMC that the object keeps in its attribute `proxy`.
    Proxy {
        owner: TypeId,
    },
    /// The invocant's own vtable. A built-in PMC looks nowhere else.
    Own,
}

impl ParrotEvent {
    #[doc(hidden)]
    pub fn for_each_type(&self, visit: &mut dyn FnMut(TypeId)) {
        let mut all = |ids: &[TypeId], pmcs: &[PmcRef]| {
            ids.iter().copied().chain(pmcs.iter().map(|pmc| pmc.type_id())).for_each(&mut *visit)
        };
        match self {
            Self::PmcMetaobjectMade { target, parents } => {
                all(&[*target], &[]);
                all(parents, &[]);
            }
            Self::PmcSubStored { target, .. } | Self::PmcAttributeAdded { target, .. } => {
                all(&[*target], &[])
            }
            Self::PmcParentAdded { target, parent, orders, mro, blocked } => {
                orders
                    .iter()
                    .chain([mro, blocked])
                    .for_each(|order| all(&[*target, parent.type_id()], order));
            }
            Self::PmcRoleComposed { target, role, conflict, .. } => {
                all(&[*target, *role], &[]);
                all(conflict.as_ref().and_then(|it| it.supplied_by).as_slice(), &[]);
            }
            Self::PmcObjectMade { mro, .. }
            | Self::PmcMroInspected { mro, .. }
            | Self::PmcTypeChecked { mro, .. } => all(&[], mro),
            Self::PmcAttributeUsed { class, stored, .. } => all(&[*class], stored.as_slice()),
            Self::PmcLookupStarted { invocant: pmc, order: others, .. }
            | Self::PmcLookupStepped { entry: pmc, rest: others, .. } => {
                all(&[pmc.type_id()], others);
            }
            Self::PmcLookupEnded { hidden, .. } => all(hidden, &[]),
            Self::PmcVtableCalled { invocant, answer, passed, hidden, .. } => {
                all(passed, &[*invocant]);
                all(hidden, &[]);
                if let VtableAnswer::Override { owner, .. } | VtableAnswer::Proxy { owner } = answer {
                    all(&[*owner], &[]);
                }
            }
        }
    }
}

impl PmcRef {
    /// The metaobject itself, or else the one that describes this PMC.
    pub fn type_id(self) -> TypeId {
        match self {
            Self::Metaobject { id } | Self::Object { class: id, .. } | Self::Builtin { of: id } => id,
        }
    }
}
