//! The built-in types that the metamodel or a runtime refers to by id.
//!
//! They start as empty shells. The runtime declares what each is made of when it is first needed, as it does
//! for any other built-in type: see [`Metamodel::complete`](crate::Metamodel::complete).

use crate::{Class, Enum, Group, Native, Record, Type, Types, Value};
use trace::TypeId;

macro_rules! core_types {
    ($($id:ident $name:literal $how:expr;)*) => {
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

        const CORE_TYPES: &[(&str, How)] = &[$(($name, $how)),*];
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
    MU "Mu" How::Class;
    ANY "Any" How::Class;
    COOL "Cool" How::Class;
    NIL "Nil" How::Class;
    FAILURE "Failure" How::Class;
    EXCEPTION "Exception" How::Class;
    JUNCTION "Junction" How::Class;

    NUMERIC "Numeric" How::Role;
    REAL "Real" How::Role;
    RATIONAL "Rational" How::Role;
    STRINGY "Stringy" How::Role;
    POSITIONAL "Positional" How::Role;
    ASSOCIATIVE "Associative" How::Role;
    CALLABLE "Callable" How::Role;
    ITERABLE "Iterable" How::Role;
    POSITIONAL_BIND_FAILOVER "PositionalBindFailover" How::Role;
    SEQUENCE "Sequence" How::Role;

    INT "Int" How::Class;
    NUM "Num" How::Class;
    RAT "Rat" How::Class;
    FAT_RAT "FatRat" How::Class;
    STR "Str" How::Class;
    ALLOMORPH "Allomorph" How::Class;
    BOOL "Bool" How::Bool;

    LIST "List" How::Class;
    ARRAY "Array" How::Class;
    NATIVE_ARRAY "array" How::Class;
    SLIP "Slip" How::Class;
    SEQ "Seq" How::Class;
    RANGE "Range" How::Class;
    TYPED_ARRAY "Array::Typed" How::Role;
    TYPED_HASH "Hash::Typed" How::Role;
    OBJECT_HASH "Hash::Object" How::Role;
    MAP "Map" How::Class;
    HASH "Hash" How::Class;
    STASH "Stash" How::Class;
    PAIR "Pair" How::Class;
    CAPTURE "Capture" How::Class;
    SCALAR "Scalar" How::Class;
    PROXY "Proxy" How::Class;
    WHATEVER "Whatever" How::Class;

    CODE "Code" How::Class;
    BLOCK "Block" How::Class;
    ROUTINE "Routine" How::Class;
    SUB "Sub" How::Class;
    METHOD "Method" How::Class;
    SUBMETHOD "Submethod" How::Class;
    REGEX "Regex" How::Class;
    WHATEVER_CODE "WhateverCode" How::Class;
    FOREIGN_CODE "ForeignCode" How::Class;
    SIGNATURE "Signature" How::Class;
    PARAMETER "Parameter" How::Class;
    ATTRIBUTE "Attribute" How::Class;

    NATIVE_INT "int" native(64, true);
    INT8 "int8" native(8, true);
    INT16 "int16" native(16, true);
    INT32 "int32" native(32, true);
    INT64 "int64" native(64, true);
    UINT "uint" native(64, false);
    UINT8 "uint8" native(8, false);
    BYTE "byte" native(8, false);
    UINT16 "uint16" native(16, false);
    UINT32 "uint32" native(32, false);
    UINT64 "uint64" native(64, false);
    ATOMIC_INT "atomicint" native(64, true);
    NATIVE_NUM "num" native(64, true);
    NUM32 "num32" native(32, true);
    NUM64 "num64" native(64, true);
    NATIVE_STR "str" native(0, false);

    CLASS_HOW "Perl6::Metamodel::ClassHOW" How::Class;
    GRAMMAR_HOW "Perl6::Metamodel::GrammarHOW" How::Class;
    GROUP_HOW "Perl6::Metamodel::ParametricRoleGroupHOW" How::Class;
    CANDIDATE_HOW "Perl6::Metamodel::ParametricRoleHOW" How::Class;
    CURRYING_HOW "Perl6::Metamodel::CurriedRoleHOW" How::Class;
    CONCRETIZATION_HOW "Perl6::Metamodel::ConcreteRoleHOW" How::Class;
    SUBSET_HOW "Perl6::Metamodel::SubsetHOW" How::Class;
    ENUM_HOW "Perl6::Metamodel::EnumHOW" How::Class;
    DEFINITE_HOW "Perl6::Metamodel::DefiniteHOW" How::Class;
    COERCION_HOW "Perl6::Metamodel::CoercionHOW" How::Class;
    GENERIC_HOW "Perl6::Metamodel::GenericHOW" How::Class;
    NATIVE_HOW "Perl6::Metamodel::NativeHOW" How::Class;
    MODULE_HOW "Perl6::Metamodel::ModuleHOW" How::Class;
    PACKAGE_HOW "Perl6::Metamodel::PackageHOW" How::Class;
    NQP_CLASS_HOW "NQPClassHOW" How::Class;
    ARCHETYPES "Perl6::Metamodel::Archetypes" How::Class;
    PRIMITIVES "Metamodel::Primitives" How::Class;
}

/// The core type that a program calls `name`.
pub fn core_type_named(name: &str) -> Option<TypeId> {
    let index =
        CORE_TYPES.iter().position(|(core, _)| core.strip_prefix("Perl6::").unwrap_or(core) == name)?;
    Some(TypeId(index as u32))
}

impl<V: Value> Types<V> {
    pub(crate) fn add_core_types(&mut self) {
        for &(name, how) in CORE_TYPES {
            let record = match how {
                How::Class => Record::Class(Class::DECLARED),
                How::Role => Record::Group(Group::default()),
                How::Bool => Record::Enum(Enum::new(
                    [("False".into(), false.into()), ("True".into(), true.into())].into(),
                )),
                How::Native(native) => Record::Native(native),
            };
            let archetypes = self.builtin_archetypes(&record);
            let mut new = Type::new(name.into(), record, archetypes);
            (new.is_builtin, new.is_shell) = (true, true);
            self.push(new);
        }
    }
}
