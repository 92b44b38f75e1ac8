//! The metamethods of the built-in HOWs. As in Rakudo, each HOW is assembled from concerns.
//!
//! A metamethod's arguments are the HOW, then the type, then its own. Where Rakudo's gives `0` or
//! `1` rather than a `Bool`, so does this one.

mod members;
mod primitives;
mod roles;
mod types;
mod wrappers;

pub(super) use primitives::{ARCHETYPES_METHODS, PRIMITIVES_METHODS, ROUTINES};
pub(super) use types::short_name;

use crate::heap::{Payload, Value};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::vec::Vec;
use members::{ATTRIBUTE_CONTAINER, METHOD_CONTAINER, METHOD_DISPATCH};
use roles::{CANDIDATE, CONCRETIZATIONS, CURRYING, GROUP, MIXINS, PUNNING, ROLE_CONTAINER};
use trace::TypeId;
use types::{COMMON, INHERITANCE, VERSIONING};
use wrappers::{COERCION, DEFINITE, ENUM, NOMINALIZABLE, SUBSET};

/// Each HOW's concerns. Where two have a method of one name, the earlier has its way.
pub(super) const HOWS: &[(&str, &[&[Builtin]])] = &[
    (
        "Metamodel::ClassHOW",
        &[
            COMMON,
            VERSIONING,
            INHERITANCE,
            METHOD_CONTAINER,
            METHOD_DISPATCH,
            ATTRIBUTE_CONTAINER,
            ROLE_CONTAINER,
            CONCRETIZATIONS,
            MIXINS,
        ],
    ),
    ("Metamodel::ParametricRoleGroupHOW", &[COMMON, VERSIONING, GROUP, PUNNING]),
    (
        "Metamodel::ParametricRoleHOW",
        &[
            COMMON,
            VERSIONING,
            CANDIDATE,
            PUNNING,
            INHERITANCE,
            METHOD_CONTAINER,
            ATTRIBUTE_CONTAINER,
            ROLE_CONTAINER,
        ],
    ),
    ("Metamodel::CurriedRoleHOW", &[COMMON, CURRYING, PUNNING, ROLE_CONTAINER]),
    (
        "Metamodel::ConcreteRoleHOW",
        &[
            COMMON,
            VERSIONING,
            INHERITANCE,
            METHOD_CONTAINER,
            ATTRIBUTE_CONTAINER,
            ROLE_CONTAINER,
            CONCRETIZATIONS,
        ],
    ),
    ("Metamodel::SubsetHOW", &[COMMON, SUBSET, NOMINALIZABLE]),
    (
        "Metamodel::EnumHOW",
        &[
            COMMON,
            ENUM,
            INHERITANCE,
            METHOD_CONTAINER,
            METHOD_DISPATCH,
            ATTRIBUTE_CONTAINER,
            ROLE_CONTAINER,
            MIXINS,
        ],
    ),
    ("Metamodel::DefiniteHOW", &[COMMON, DEFINITE, NOMINALIZABLE]),
    ("Metamodel::CoercionHOW", &[COMMON, COERCION, NOMINALIZABLE]),
    ("Metamodel::GenericHOW", &[COMMON]),
    ("Metamodel::NativeHOW", &[COMMON, VERSIONING, INHERITANCE, METHOD_DISPATCH]),
    ("Metamodel::ModuleHOW", &[COMMON, VERSIONING]),
    ("Metamodel::PackageHOW", &[COMMON]),
];

/// A metamethod with this many arguments of its own. With none, the type may be left out too.
const fn meta(name: &'static str, arguments: u32, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, if arguments == 0 { 1 } else { 2 + arguments }..=2 + arguments, run).on_type().raw()
}

/// The type that the HOW was made for.
fn target(vm: &Vm, args: Args) -> TypeId {
    if let Payload::How(target) = *vm.payload(vm.arg(args, 0)) {
        target
    } else {
        vm.class_of(vm.arg(args, 1))
    }
}

/// The metamethod's first argument of its own, as a type.
fn type_argument(vm: &Vm, args: Args) -> TypeId {
    vm.class_of(vm.arg(args, 2))
}

fn bit(truth: bool) -> Value {
    Value::Int(truth.into())
}

fn type_list(vm: &mut Vm, types: Vec<TypeId>) -> Value {
    vm.new_list(types.into_iter().map(Value::Type).collect())
}
