//! The record of what the metamodel decided.
//!
//! Events hold ids and facts, never prose or layout. The state at step `k` is a replay of the first
//! `k` events. Built-in types exist from the start: no event creates them.

#![cfg_attr(not(feature = "typescript"), no_std)]

extern crate alloc;

mod check;
mod decision;
mod diagnostic;
mod event;
mod mentions;
mod parrot;
mod scheme;
mod smop;
mod type_info;

pub use check::{Check, Finding, Via};
pub use decision::{
    Attempt, Blocked, Build, BuildStep, Contender, Decision, DecisionKind, Effect, Manner, Purpose, Round,
    Route, Routine, Search, Table,
};
pub use diagnostic::{Diagnostic, DiagnosticKind, Label, Span};
pub use event::{
    Binding, Event, EventKind, ExtendedMulti, Member, MemberKind, Migration, MigrationResult, Rejection,
    RejectionReason, Shown,
};
pub use parrot::{LookupKind, LookupStep, ParrotEvent, PmcRef, RoleConflict, SubRef, VtableAnswer};
pub use scheme::{
    SchemeCandidate, SchemeEvent, SchemeFilling, SchemeGeneric, SchemeMethod, SchemeQualifier, SchemeSlot,
    SchemeSlotRefusal, SchemeSource, SchemeSpecializer, SlotPolicy,
};
pub use smop::{Definition, ObjectOrigin, PileAnswer, PileCheck, PileEnd, SlotPlace, SlotValue, SmopEvent};
pub use type_info::{Archetype, TypeId, TypeInfo, TypeKind};
