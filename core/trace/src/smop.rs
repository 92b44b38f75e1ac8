//! The decisions that only the SMOP model makes.
//!
//! There a prototype is an object like any other, so one series of numbers identifies both.

use super::MemberKind;
use crate::Span;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SmopEvent {
    /// A class is declared or cloned, or a role is first used. Only a clone starts with a `pile`.
    SmopPrototypeCreated {
        object: u32,
        name: String,
        role: bool,
        cloned_from: Option<u32>,
        pile: Vec<u32>,
        definitions: Vec<Definition>,
        class_storage: Vec<SlotValue>,
    },
    /// Its `pile` is just its prototype, unless it is the clone of a self-contained object.
    SmopObjectCreated {
        object: u32,
        prototype: u32,
        origin: ObjectOrigin,
        cloned_from: Option<u32>,
        pile: Vec<u32>,
        definitions: Vec<Definition>,
    },
    SmopPiled {
        object: u32,
        entry: u32,
        end: PileEnd,
        at_run_time: bool,
    },
    SmopMethodAdded {
        object: u32,
        method: Definition,
    },
    /// One step of a lookup. `through` is the object on whose pile `entry` was.
    SmopEntryAsked {
        invocant: u32,
        name: String,
        entry: u32,
        through: Option<u32>,
        answer: PileAnswer,
    },
    /// Without a `holder`, the method is a `builtin` or missing. `hidden` have one too, later in the order.
    SmopLookupEnded {
        invocant: u32,
        name: String,
        holder: Option<u32>,
        builtin: bool,
        hidden: Vec<u32>,
    },
    /// The object's WHENCE closure has run and is dropped.
    SmopVivified {
        object: u32,
    },
    /// `BUILD` or `TWEAK` is called.
    SmopSubmethodRan {
        object: u32,
        participant: u32,
        name: String,
    },
    /// The object's space for `participant` is ready. A `late` one was made on first use.
    SmopSpaceFilled {
        object: u32,
        participant: u32,
        slots: Vec<SlotValue>,
        late: bool,
    },
    /// A method of `participant` uses the attribute `name`.
    SmopSlotSought {
        invocant: u32,
        participant: u32,
        name: String,
        place: SlotPlace,
    },
    /// The question is about the object's pile, or about whether the type named in `check` is anywhere under it.
    SmopPileAsked {
        object: u32,
        check: Option<PileCheck>,
    },
    /// A slot has a new value. Without an `object` it is in class storage.
    SmopSlotChanged {
        object: Option<u32>,
        participant: u32,
        slot: SlotValue,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PileCheck {
    pub name: String,
    /// Absent for a built-in type, or a role that nothing has used.
    pub wanted: Option<u32>,
    pub matched: bool,
}

/// An attribute or a method of a participant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Definition {
    pub kind: MemberKind,
    pub name: String,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SlotValue {
    pub name: String,
    /// Short, and like Raku source.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ObjectOrigin {
    New,
    Clone,
    /// It has a WHENCE closure in place of storage.
    Whence,
}

/// `is` adds at the top of a pile, and `does` at the bottom, where lookup starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PileEnd {
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PileAnswer {
    Has,
    Lacks,
    /// It has a submethod of that name, which only its own objects find.
    OnlySubmethod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SlotPlace {
    Object,
    Class,
    Nowhere,
}
