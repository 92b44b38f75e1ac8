//! The built-in types that the engine itself refers to. All others are declared in the setting.
//!
//! Making these runs no code and adds no methods, which keeps start-up short.

use super::representation::Slot;
use super::{Attribute, Representation, Shape, Type};
use crate::heap::{Payload, Value};
use crate::vm::{ContainerSpec, DescriptorId, Initial, Vm};
use alloc::{boxed::Box, vec::Vec};
use trace::TypeId;

struct CoreType {
    name: &'static str,
    shape: Shape,
    /// Its ancestors but `Mu`, in order. The first is its parent.
    ancestors: &'static [TypeId],
    roles: &'static [TypeId],
}

macro_rules! core_types {
    ($($id:ident $name:literal $shape:expr, [$($ancestor:ident)*] [$($role:ident)*];)*) => {
        /// The ids of the core types.
        #[allow(dead_code, reason = "each type has an id, whether or not the engine names it")]
        pub(crate) mod ty {
            use trace::TypeId;

            #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "only numbers the constants")]
            enum Index { $($id),* }

            $(pub const $id: TypeId = TypeId(Index::$id as u32);)*

            /// Every later id belongs to a type that was made during the run.
            pub const LAST: TypeId = TypeId([$($id),*].len() as u32 - 1);
        }

        const CORE_TYPES: &[CoreType] = &[
            $(CoreType { name: $name, shape: $shape, ancestors: &[$(ty::$ancestor),*], roles: &[$(ty::$role),*] }),*
        ];
    };
}

const CLASS: Shape = Shape::Class;
const ROLE: Shape = Shape::Group { selector: None };

const fn native(bits: u8, signed: bool) -> Shape {
    Shape::Native { bits, signed }
}

core_types! {
    MU "Mu" CLASS, [] [];
    ANY "Any" CLASS, [] [];
    COOL "Cool" CLASS, [ANY] [];
    NIL "Nil" CLASS, [COOL ANY] [];
    FAILURE "Failure" CLASS, [NIL COOL ANY] [];
    EXCEPTION "Exception" CLASS, [ANY] [];
    JUNCTION "Junction" CLASS, [] [];

    NUMERIC "Numeric" ROLE, [] [];
    REAL "Real" ROLE, [] [NUMERIC];
    RATIONAL "Rational" ROLE, [] [REAL NUMERIC];
    STRINGY "Stringy" ROLE, [] [];
    POSITIONAL "Positional" ROLE, [] [];
    ASSOCIATIVE "Associative" ROLE, [] [];
    CALLABLE "Callable" ROLE, [] [];
    ITERABLE "Iterable" ROLE, [] [];
    POSITIONAL_BIND_FAILOVER "PositionalBindFailover" ROLE, [] [];
    SEQUENCE "Sequence" ROLE, [] [POSITIONAL_BIND_FAILOVER];

    INT "Int" CLASS, [COOL ANY] [REAL];
    NUM "Num" CLASS, [COOL ANY] [REAL];
    RAT "Rat" CLASS, [COOL ANY] [RATIONAL];
    FAT_RAT "FatRat" CLASS, [COOL ANY] [RATIONAL];
    STR "Str" CLASS, [COOL ANY] [STRINGY];
    ALLOMORPH "Allomorph" CLASS, [STR COOL ANY] [];
    BOOL "Bool" Shape::Enum { role: None }, [INT COOL ANY] [];

    LIST "List" CLASS, [COOL ANY] [POSITIONAL ITERABLE];
    ARRAY "Array" CLASS, [LIST COOL ANY] [];
    SLIP "Slip" CLASS, [LIST COOL ANY] [];
    SEQ "Seq" CLASS, [COOL ANY] [SEQUENCE ITERABLE];
    RANGE "Range" CLASS, [COOL ANY] [POSITIONAL ITERABLE];
    MAP "Map" CLASS, [COOL ANY] [ASSOCIATIVE ITERABLE];
    HASH "Hash" CLASS, [MAP COOL ANY] [];
    STASH "Stash" CLASS, [HASH MAP COOL ANY] [];
    PAIR "Pair" CLASS, [ANY] [ASSOCIATIVE];
    CAPTURE "Capture" CLASS, [ANY] [];
    SCALAR "Scalar" CLASS, [ANY] [];
    PROXY "Proxy" CLASS, [ANY] [];
    WHATEVER "Whatever" CLASS, [ANY] [];

    CODE "Code" CLASS, [ANY] [CALLABLE];
    BLOCK "Block" CLASS, [CODE ANY] [];
    ROUTINE "Routine" CLASS, [BLOCK CODE ANY] [];
    SUB "Sub" CLASS, [ROUTINE BLOCK CODE ANY] [];
    METHOD "Method" CLASS, [ROUTINE BLOCK CODE ANY] [];
    SUBMETHOD "Submethod" CLASS, [ROUTINE BLOCK CODE ANY] [];
    REGEX "Regex" CLASS, [METHOD ROUTINE BLOCK CODE ANY] [];
    WHATEVER_CODE "WhateverCode" CLASS, [CODE ANY] [];
    SIGNATURE "Signature" CLASS, [ANY] [];
    PARAMETER "Parameter" CLASS, [ANY] [];
    ATTRIBUTE "Attribute" CLASS, [ANY] [];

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

    CLASS_HOW "Perl6::Metamodel::ClassHOW" CLASS, [ANY] [];
    GROUP_HOW "Perl6::Metamodel::ParametricRoleGroupHOW" CLASS, [ANY] [];
    CANDIDATE_HOW "Perl6::Metamodel::ParametricRoleHOW" CLASS, [ANY] [];
    CURRYING_HOW "Perl6::Metamodel::CurriedRoleHOW" CLASS, [ANY] [];
    CONCRETIZATION_HOW "Perl6::Metamodel::ConcreteRoleHOW" CLASS, [ANY] [];
    SUBSET_HOW "Perl6::Metamodel::SubsetHOW" CLASS, [ANY] [];
    ENUM_HOW "Perl6::Metamodel::EnumHOW" CLASS, [ANY] [];
    DEFINITE_HOW "Perl6::Metamodel::DefiniteHOW" CLASS, [ANY] [];
    COERCION_HOW "Perl6::Metamodel::CoercionHOW" CLASS, [ANY] [];
    GENERIC_HOW "Perl6::Metamodel::GenericHOW" CLASS, [ANY] [];
    NATIVE_HOW "Perl6::Metamodel::NativeHOW" CLASS, [ANY] [];
    MODULE_HOW "Perl6::Metamodel::ModuleHOW" CLASS, [ANY] [];
    PACKAGE_HOW "Perl6::Metamodel::PackageHOW" CLASS, [ANY] [];
    ARCHETYPES "Perl6::Metamodel::Archetypes" CLASS, [ANY] [];
    PRIMITIVES "Metamodel::Primitives" CLASS, [ANY] [];
}

/// Private attributes, for the setting's methods to use.
const CORE_ATTRIBUTES: &[(TypeId, &[&str])] = &[
    (ty::FAILURE, &["$!exception", "$!handled"]),
    (ty::EXCEPTION, &["$!engine-message"]),
    (ty::ALLOMORPH, &["$!number"]),
];

fn representation(class: TypeId) -> Option<Representation> {
    Some(match class {
        ty::INT => Representation::Int,
        ty::NUM => Representation::Num,
        ty::STR => Representation::Str,
        ty::ARRAY => Representation::List(Some(DescriptorId::ANY)),
        ty::LIST | ty::SEQ => Representation::List(None),
        ty::MAP | ty::STASH => Representation::Hash(None, None),
        ty::HASH => Representation::Hash(Some(DescriptorId::ANY), None),
        _ => return None,
    })
}

/// The core type that a program calls `name`.
pub(crate) fn core_type_named(name: &str) -> Option<TypeId> {
    let index =
        CORE_TYPES.iter().position(|core| core.name.strip_prefix("Perl6::").unwrap_or(core.name) == name)?;
    Some(TypeId(index as u32))
}

impl Vm<'_> {
    pub fn add_core_types(&mut self) {
        for (id, core) in (0..).map(TypeId).zip(CORE_TYPES) {
            let mut new = Type {
                name: core.name.into(),
                shape: core.shape,
                archetypes: self.builtin_archetypes(core.shape),
                builtin: true,
                composed: true,
                representation: Representation::Uninstantiable,
                ..Type::default()
            };
            for &role in core.roles {
                new.role_typecheck_list.insert(role);
                new.role_typecheck_list.extend(&self.types[role].role_typecheck_list);
            }
            if core.shape.is_class_like() {
                let root = (id != ty::MU).then_some(ty::MU);
                new.full_mro = [id].into_iter().chain(core.ancestors.iter().copied()).chain(root).collect();
                new.mro = new.full_mro[..].into();
                new.parents.extend(new.mro.get(1));
                new.roles = core.roles.to_vec();
                if !matches!(core.shape, Shape::Native { .. }) {
                    new.representation =
                        new.mro.iter().find_map(|&class| representation(class)).unwrap_or_default();
                }
            }
            self.types.table.push(new);
        }
        self.types[ty::BOOL].enum_values =
            [("False".into(), Value::Bool(false)), ("True".into(), Value::Bool(true))].into();

        for &(owner, names) in CORE_ATTRIBUTES {
            let slots: Vec<Slot> = names.iter().map(|name| self.core_attribute(owner, name)).collect();
            self.types[owner].attributes = slots.iter().map(|slot| slot.attribute).collect();
            self.types[owner].layout = slots.into();
        }
    }

    fn core_attribute(&mut self, owner: TypeId, name: &str) -> Slot {
        let name = self.intern(name);
        let attribute =
            Attribute { composed: true, ..Attribute::new(ContainerSpec::new(name, '$', None), owner) };
        let attribute = self.heap.allocate(ty::ATTRIBUTE, Payload::Attribute(Box::new(attribute)));
        Slot { owner, name, attribute, initial: Initial::Scalar(DescriptorId::ANY) }
    }
}
