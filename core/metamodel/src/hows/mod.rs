//! The kinds of HOW. Each file has the record that only its kind keeps, and the steps that only it takes.

mod class;
mod coercion;
mod concrete_role;
mod curried_role;
mod definite;
mod enumeration;
mod native;
mod parametric_role;
mod parametric_role_group;
mod subset;

pub use class::{Class, ClassOrigin, Collection};
pub use coercion::Coercion;
pub use concrete_role::Concretization;
pub use curried_role::Currying;
pub use definite::Definite;
pub use enumeration::Enum;
pub use native::Native;
pub use parametric_role::Candidate;
pub use parametric_role_group::Group;
pub use subset::Subset;

use crate::{Metamodel, Result, Runtime, Task, Type, Types, Value, ty};
use alloc::vec::Vec;
use trace::{TypeId, TypeKind};

/// Which built-in HOW a type has or derives from, with what only that HOW keeps.
pub enum Record<V> {
    Class(Class),
    Group(Group),
    Candidate(Candidate<V>),
    Currying(Currying<V>),
    Concretization(Concretization),
    Subset(Subset<V>),
    Enum(Enum<V>),
    Definite(Definite),
    Coercion(Coercion),
    Native(Native),
    /// A placeholder, such as the `T` of `::T`.
    Generic,
    Module,
    Package,
    /// The program wrote its HOW from nothing.
    Custom,
}

impl<V> Record<V> {
    #[inline]
    pub(crate) fn kind(&self) -> TypeKind {
        match self {
            Self::Class(_) => TypeKind::Class,
            Self::Group(_) => TypeKind::Group,
            Self::Candidate(_) => TypeKind::Candidate,
            Self::Currying(_) => TypeKind::Currying,
            Self::Concretization(_) => TypeKind::Concretization,
            Self::Subset(_) => TypeKind::Subset,
            Self::Enum(_) => TypeKind::Enum,
            Self::Definite(_) => TypeKind::Definite,
            Self::Coercion(_) => TypeKind::Coercion,
            Self::Native(_) => TypeKind::Native,
            Self::Generic => TypeKind::Generic,
            Self::Module => TypeKind::Module,
            Self::Package => TypeKind::Package,
            Self::Custom => TypeKind::Custom,
        }
    }
}

impl<V: Value> Record<V> {
    pub(crate) fn references(&self, found: &mut Vec<V>) {
        match self {
            Self::Candidate(candidate) => found.extend(candidate.body()),
            Self::Currying(currying) => found.extend(currying.arguments().values()),
            Self::Concretization(concretization) => {
                let offers = concretization.collisions().iter().flat_map(|collision| &collision.offers);
                found.extend(offers.map(|offer| V::from(offer.code)));
            }
            Self::Subset(subset) => found.extend(subset.refinement()),
            Self::Enum(enumeration) => found.extend(enumeration.values().iter().map(|&(_, value)| value)),
            _ => {}
        }
    }
}

impl<V> Type<V> {
    /// The built-in class of its HOW, or the one that its HOW derives from.
    pub fn builtin_how(&self) -> TypeId {
        match self.record {
            Record::Class(_) | Record::Custom => ty::CLASS_HOW,
            Record::Group(_) => ty::GROUP_HOW,
            Record::Candidate(_) => ty::CANDIDATE_HOW,
            Record::Currying(_) => ty::CURRYING_HOW,
            Record::Concretization(_) => ty::CONCRETIZATION_HOW,
            Record::Subset(_) => ty::SUBSET_HOW,
            Record::Enum(_) => ty::ENUM_HOW,
            Record::Definite(_) => ty::DEFINITE_HOW,
            Record::Coercion(_) => ty::COERCION_HOW,
            Record::Native(_) => ty::NATIVE_HOW,
            Record::Generic => ty::GENERIC_HOW,
            Record::Module => ty::MODULE_HOW,
            Record::Package => ty::PACKAGE_HOW,
        }
    }

    /// It has an MRO to find methods along.
    #[inline]
    pub fn is_class_like(&self) -> bool {
        matches!(self.record, Record::Class(_) | Record::Enum(_) | Record::Native(_))
    }

    #[inline]
    pub fn is_punnable(&self) -> bool {
        matches!(self.record, Record::Group(_) | Record::Candidate(_) | Record::Currying(_))
    }

    /// What a subset, a definite or a coercion wraps.
    #[inline]
    pub fn wrappee(&self) -> Option<TypeId> {
        match &self.record {
            Record::Subset(subset) => Some(subset.refinee()),
            Record::Definite(definite) => Some(definite.base()),
            Record::Coercion(coercion) => Some(coercion.target()),
            _ => None,
        }
    }
}

impl<V> Types<V> {
    /// The type inside any wrappers, without asking their HOWs.
    pub fn nominal_class(&self, mut class: TypeId) -> TypeId {
        while let Some(inner) = self[class].wrappee() {
            class = inner;
        }
        class
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Makes a class, or a type whose HOW keeps no record. Without a `name` it gets an anonymous one.
    pub fn new_plain_type(&mut self, name: Option<&str>, kind: TypeKind) -> Result<TypeId, R> {
        let record = match kind {
            TypeKind::Generic => Record::Generic,
            TypeKind::Module => Record::Module,
            TypeKind::Package => Record::Package,
            TypeKind::Custom => Record::Custom,
            _ => return self.new_class(name),
        };
        self.new_type(name, record)
    }

    /// Finishes a type of any kind, as `.^compose` does.
    pub fn compose(&mut self, target: TypeId) -> Result<(), R> {
        if self.ask_how(target, "compose", &[])?.is_none() {
            self.default_compose(target)?;
        }
        Ok(())
    }

    pub fn default_compose(&mut self, target: TypeId) -> Result<(), R> {
        let it = &self[target];
        match it.record {
            Record::Candidate(_) => self.blaming(target, Self::compose_candidate)?,
            Record::Concretization(_) if !it.is_composed => self.compose_concretization(target)?,
            _ if it.is_class_like() => self.blaming(target, Self::compose_class)?,
            _ => {}
        }
        self[target].is_composed = true;
        self.types_mut().changed();
        Ok(())
    }

    fn blaming(&mut self, target: TypeId, step: fn(&mut Self, TypeId) -> Result<(), R>) -> Result<(), R> {
        step(self, target).inspect_err(|error| drop(self.runtime.perform(Task::Blame(target, error))))
    }

    /// The nominal type inside all wrappers.
    pub fn nominalize(&mut self, mut target: TypeId) -> Result<TypeId, R> {
        loop {
            if let Some(nominal) = self.ask_how_for_type(target, "nominalize", &[])? {
                return Ok(nominal);
            }
            let Some(inner) = self[target].wrappee() else { return Ok(target) };
            target = inner;
        }
    }
}
