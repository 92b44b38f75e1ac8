//! The metamethods of the built-in HOWs. As in Rakudo, each HOW is assembled from concerns.
//!
//! Where Rakudo's metamethod gives `0` or `1` rather than a `Bool`, so does this one.

mod members;
mod primitives;
mod roles;
mod types;
mod wrappers;

pub(super) use primitives::{ARCHETYPES_METHODS, PRIMITIVES_METHODS, ROUTINES};
pub(super) use types::short_name;

use crate::heap::Value;
use crate::vm::{Builtin, MetaCall, Result, Run, Vm};
use alloc::vec::Vec;
use members::{ATTRIBUTE_CONTAINER, METHOD_CONTAINER, METHOD_DISPATCH};
use roles::{CANDIDATE, CONCRETIZATIONS, CURRYING, GROUP, MIXINS, PUNNING, ROLE_CONTAINER};
use trace::TypeId;
use types::{COMMON, COMPOSITION, INHERITANCE, VERSIONING};
use wrappers::{COERCION, DEFINITE, ENUM, NOMINALIZABLE, SUBSET};

pub(super) const TABLES: &[(&str, &[Builtin])] = &[
    ("meta::COMMON", COMMON),
    ("meta::VERSIONING", VERSIONING),
    ("meta::INHERITANCE", INHERITANCE),
    ("meta::METHOD_CONTAINER", METHOD_CONTAINER),
    ("meta::METHOD_DISPATCH", METHOD_DISPATCH),
    ("meta::ATTRIBUTE_CONTAINER", ATTRIBUTE_CONTAINER),
    ("meta::ROLE_CONTAINER", ROLE_CONTAINER),
    ("meta::CONCRETIZATIONS", CONCRETIZATIONS),
    ("meta::MIXINS", MIXINS),
    ("meta::PUNNING", PUNNING),
    ("meta::GROUP", GROUP),
    ("meta::CANDIDATE", CANDIDATE),
    ("meta::CURRYING", CURRYING),
    ("meta::SUBSET", SUBSET),
    ("meta::NOMINALIZABLE", NOMINALIZABLE),
    ("meta::ENUM", ENUM),
    ("meta::DEFINITE", DEFINITE),
    ("meta::COERCION", COERCION),
    ("meta::COMPOSITION", COMPOSITION),
];

/// A metamethod with this many arguments of its own. With none, the type may be left out too.
const fn meta(name: &'static str, arguments: u32, run: fn(&mut Vm, MetaCall) -> Result<Value>) -> Builtin {
    Builtin::with(name, if arguments == 0 { 1 } else { 2 + arguments }..=2 + arguments, Run::Meta(run))
        .on_type()
        .raw()
}

fn bit(truth: bool) -> Value {
    Value::Int(truth.into())
}

fn type_list(vm: &mut Vm, types: Vec<TypeId>) -> Value {
    vm.new_list(types.into_iter().map(Value::Type).collect())
}
