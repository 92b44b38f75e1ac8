//! The built-in types that the metamodel or a runtime refers to. All others are declared in Raku.
//!
//! Making these runs no code and adds no methods, which keeps start-up short.

use crate::concerns::Order;
use crate::{Class, Enum, Group, Native, Record, Type, Types, Value};
use alloc::vec::Vec;
use trace::TypeId;

struct CoreType {
    name: &'static str,
    how: How,
    /// Its ancestors but `Mu`, in order. The first is its parent.
    ancestors: &'static [TypeId],
    roles: &'static [TypeId],
}

macro_rules! core_types {
    ($($id:ident $name:literal $how:expr, [$($ancestor:ident)*] [$($role:ident)*];)*) => {
        /// The ids of the core types.
        pub mod ty {
            use trace::TypeId;

            #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "only numbers the constants")]
            enum Index { $($id),* }

            $(pub const $id: TypeId = TypeId(Index::$id as u32);)*

            /// Any other type was made during the run.
            #[inline]
            pub fn is_core(id: TypeId) -> bool {
                (id.0 as usize) < super::CORE_TYPES.len()
            }
        }

        const CORE_TYPES: &[CoreType] = &[
            $(CoreType { name: $name, how: $how, ancestors: &[$(ty::$ancestor),*], roles: &[$(ty::$role),*] }),*
        ];
    };
}

#[derive(Clone, Copy)]
enum How {
    Class,
    Role,
    Bool,
    Native(Native),
}

const fn native(bits: u8, is_signed: bool) -> How {
    How::Native(Native::new(bits, is_signed))
}

core_types! {
    MU "Mu" How::Class, [] [];
    ANY "Any" How::Class, [] [];
    COOL "Cool" How::Class, [ANY] [];
    NIL "Nil" How::Class, [COOL ANY] [];
    FAILURE "Failure" How::Class, [NIL COOL ANY] [];
    EXCEPTION "Exception" How::Class, [ANY] [];
    JUNCTION "Junction" How::Class, [] [];

    NUMERIC "Numeric" How::Role, [] [];
    REAL "Real" How::Role, [] [NUMERIC];
    RATIONAL "Rational" How::Role, [] [REAL NUMERIC];
    STRINGY "Stringy" How::Role, [] [];
    POSITIONAL "Positional" How::Role, [] [];
    ASSOCIATIVE "Associative" How::Role, [] [];
    CALLABLE "Callable" How::Role, [] [];
    ITERABLE "Iterable" How::Role, [] [];
    POSITIONAL_BIND_FAILOVER "PositionalBindFailover" How::Role, [] [];
    SEQUENCE "Sequence" How::Role, [] [POSITIONAL_BIND_FAILOVER];

    INT "Int" How::Class, [COOL ANY] [REAL];
    NUM "Num" How::Class, [COOL ANY] [REAL];
    RAT "Rat" How::Class, [COOL ANY] [RATIONAL];
    FAT_RAT "FatRat" How::Class, [COOL ANY] [RATIONAL];
    STR "Str" How::Class, [COOL ANY] [STRINGY];
    ALLOMORPH "Allomorph" How::Class, [STR COOL ANY] [];
    BOOL "Bool" How::Bool, [INT COOL ANY] [];

    LIST "List" How::Class, [COOL ANY] [POSITIONAL ITERABLE];
    ARRAY "Array" How::Class, [LIST COOL ANY] [];
    SLIP "Slip" How::Class, [LIST COOL ANY] [];
    SEQ "Seq" How::Class, [COOL ANY] [SEQUENCE ITERABLE];
    RANGE "Range" How::Class, [COOL ANY] [POSITIONAL ITERABLE];
    MAP "Map" How::Class, [COOL ANY] [ASSOCIATIVE ITERABLE];
    HASH "Hash" How::Class, [MAP COOL ANY] [];
    STASH "Stash" How::Class, [HASH MAP COOL ANY] [];
    PAIR "Pair" How::Class, [ANY] [ASSOCIATIVE];
    CAPTURE "Capture" How::Class, [ANY] [];
    SCALAR "Scalar" How::Class, [ANY] [];
    PROXY "Proxy" How::Class, [ANY] [];
    WHATEVER "Whatever" How::Class, [ANY] [];

    CODE "Code" How::Class, [ANY] [CALLABLE];
    BLOCK "Block" How::Class, [CODE ANY] [];
    ROUTINE "Routine" How::Class, [BLOCK CODE ANY] [];
    SUB "Sub" How::Class, [ROUTINE BLOCK CODE ANY] [];
    METHOD "Method" How::Class, [ROUTINE BLOCK CODE ANY] [];
    SUBMETHOD "Submethod" How::Class, [ROUTINE BLOCK CODE ANY] [];
    REGEX "Regex" How::Class, [METHOD ROUTINE BLOCK CODE ANY] [];
    WHATEVER_CODE "WhateverCode" How::Class, [CODE ANY] [];
    SIGNATURE "Signature" How::Class, [ANY] [];
    PARAMETER "Parameter" How::Class, [ANY] [];
    ATTRIBUTE "Attribute" How::Class, [ANY] [];

    NATIVE_INT "int" native(64, true), [INT COOL ANY] [];
    INT8 "int8" native(8, true), [INT COOL ANY] [];
    INT16 "int16" native(16, true), [INT COOL ANY] [];
    INT32 "int32" native(32, true), [INT COOL ANY] [];
    INT64 "int64" native(64, true), [INT COOL ANY] [];
    UINT "uint" native(64, false), [INT COOL ANY] [];
    UINT8 "uint8" native(8, false), [INT COOL ANY] [];
    BYTE "byte" native(8, false), [INT COOL ANY] [];
    UINT16 "uint16" native(16, false), [INT COOL ANY] [];
    UINT32 "uint32" native(32, false), [INT COOL ANY] [];
    UINT64 "uint64" native(64, false), [INT COOL ANY] [];
    NATIVE_NUM "num" native(64, true), [NUM COOL ANY] [];
    NUM32 "num32" native(32, true), [NUM COOL ANY] [];
    NUM64 "num64" native(64, true), [NUM COOL ANY] [];
    NATIVE_STR "str" native(0, false), [STR COOL ANY] [];

    CLASS_HOW "Perl6::Metamodel::ClassHOW" How::Class, [ANY] [];
    GROUP_HOW "Perl6::Metamodel::ParametricRoleGroupHOW" How::Class, [ANY] [];
    CANDIDATE_HOW "Perl6::Metamodel::ParametricRoleHOW" How::Class, [ANY] [];
    CURRYING_HOW "Perl6::Metamodel::CurriedRoleHOW" How::Class, [ANY] [];
    CONCRETIZATION_HOW "Perl6::Metamodel::ConcreteRoleHOW" How::Class, [ANY] [];
    SUBSET_HOW "Perl6::Metamodel::SubsetHOW" How::Class, [ANY] [];
    ENUM_HOW "Perl6::Metamodel::EnumHOW" How::Class, [ANY] [];
    DEFINITE_HOW "Perl6::Metamodel::DefiniteHOW" How::Class, [ANY] [];
    COERCION_HOW "Perl6::Metamodel::CoercionHOW" How::Class, [ANY] [];
    GENERIC_HOW "Perl6::Metamodel::GenericHOW" How::Class, [ANY] [];
    NATIVE_HOW "Perl6::Metamodel::NativeHOW" How::Class, [ANY] [];
    MODULE_HOW "Perl6::Metamodel::ModuleHOW" How::Class, [ANY] [];
    PACKAGE_HOW "Perl6::Metamodel::PackageHOW" How::Class, [ANY] [];
    ARCHETYPES "Perl6::Metamodel::Archetypes" How::Class, [ANY] [];
    PRIMITIVES "Metamodel::Primitives" How::Class, [ANY] [];
}

/// The core type that a program calls `name`.
pub fn core_type_named(name: &str) -> Option<TypeId> {
    let index =
        CORE_TYPES.iter().position(|core| core.name.strip_prefix("Perl6::").unwrap_or(core.name) == name)?;
    Some(TypeId(index as u32))
}

impl<V: Value> Types<V> {
    pub(crate) fn add_core_types(&mut self) {
        for (id, core) in (0..).map(TypeId).zip(CORE_TYPES) {
            let record = match core.how {
                How::Class => Record::Class(Class::DECLARED),
                How::Role => Record::Group(Group::default()),
                How::Bool => Record::Enum(Enum::new(
                    [("False".into(), false.into()), ("True".into(), true.into())].into(),
                )),
                How::Native(native) => Record::Native(native),
            };
            let archetypes = self.builtin_archetypes(&record);
            let mut new = Type::new(core.name.into(), record, archetypes);
            (new.is_builtin, new.is_composed) = (true, true);
            for &role in core.roles {
                if new.is_class_like() {
                    new.count_as_doing(role)
                } else {
                    new.also_match(role)
                }
                self[role].role_typecheck_list().iter().for_each(|&inner| new.also_match(inner));
            }
            if new.is_class_like() {
                let root = (id != ty::MU).then_some(ty::MU);
                let mro: Vec<TypeId> =
                    [id].into_iter().chain(core.ancestors.iter().copied()).chain(root).collect();
                mro.get(1).into_iter().for_each(|&parent| new.note_parent(parent));
                new.order = Order::of_classes(mro);
            }
            self.push(new);
        }
    }
}
