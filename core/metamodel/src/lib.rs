//! Raku's metamodel: its types, and every decision that is made about them.
//!
//! It knows nothing of syntax, bytecode or frames. Methods, attributes and values are handles to it, and it
//! reaches them through one trait, [`Runtime`]. [`Types`] holds what has been decided, and [`Metamodel`] decides.
//!
//! # The life of a role
//!
//! This does what `role R[::T] { method m { } }; class C does R[Int] { }` would, on the [`stand_in`] runtime.
//!
//! ```
//! use quadrinity_metamodel::stand_in::StandIn;
//! use quadrinity_metamodel::{Capture, Metamodel, ty};
//! use trace::{EventKind, MemberKind};
//!
//! let mut runtime = StandIn::default();
//! let (body, (name, method)) = (runtime.role_body(&["T"]), runtime.method("m"));
//! let mut meta = Metamodel::new(&mut runtime);
//!
//! // 1. The name makes a group, and 2. the finished declaration joins it as a candidate.
//! let group = meta.new_group(Some("R"))?;
//! let candidate = meta.new_candidate(Some("R"), Some(group), true)?;
//! meta.set_body_block(candidate, body);
//! meta.add_method(candidate, MemberKind::Method, name, method)?;
//! meta.compose(candidate)?;
//! meta.add_possibility(group, candidate)?;
//!
//! // 3. Arguments make a currying, and 4. the class notes it. No candidate has been chosen yet.
//! let class = meta.new_class(Some("C"))?;
//! let currying = meta.curry(group, Capture::of(&[ty::INT.into()]))?;
//! meta.does(class, currying)?;
//!
//! // Composing 5. specializes a candidate, 6. keeps that concretization, and 7. moves its members in.
//! meta.compose(class)?;
//!
//! assert!(meta.lookup_method(class, name)?.is_some());
//! assert!(meta.is_type(class.into(), group)?);
//! let stages = runtime.events().filter_map(|event| match event {
//!     EventKind::GroupCreated { .. } => Some(1),
//!     EventKind::CandidateAdded { .. } => Some(2),
//!     EventKind::Curried { .. } => Some(3),
//!     EventKind::RoleAdded { .. } => Some(4),
//!     EventKind::Specialized { .. } => Some(5),
//!     EventKind::ConcretizationAdded { .. } => Some(6),
//!     EventKind::ConcretizationApplied { .. } => Some(7),
//!     _ => None,
//! });
//! assert!(stages.eq(1..=7));
//! # Ok::<(), quadrinity_metamodel::stand_in::Error>(())
//! ```
//!
//! # Where things are
//!
//! | Folder | Holds |
//! | --- | --- |
//! | `hows/` | One kind of HOW to a file: its record, and what only it does. |
//! | `concerns/` | What several HOWs share, one concern to a file, as Rakudo's roles of the same names. |
//! | `role_applier/` | How members move from concretizations into a class. |
//!
//! A step that a program's own HOW can override comes as a pair: `add_method` asks the HOW, and
//! `default_add_method` is what the built-in HOWs do.

#![no_std]

extern crate alloc;

mod archetypes;
mod cache;
mod concerns;
mod core_types;
mod error;
mod events;
mod hows;
mod overriding;
mod role_applier;
mod runtime;
pub mod stand_in;
mod symbol;
mod types;

pub use archetypes::Archetypes;
pub use cache::Cache;
pub use concerns::{CheckNotes, MroView};
pub use core_types::{core_type_named, ty};
pub use error::MetaError;
pub use events::quietly;
pub use hows::{
    Candidate, Class, ClassOrigin, Coercion, Collection, Concretization, Currying, Definite, Enum, Group,
    Native, Record, Subset,
};
pub use role_applier::{Collision, Offer, Problem, Stage};
pub use runtime::{Attribute, Capture, Choice, Identity, NewProto, Routine, Runtime, Task, Value};
pub use symbol::{Symbol, Symbols};
pub use types::{Revision, Type, Types};

use trace::TypeId;

/// Makes decisions about the types of a [`Runtime`]. It is only a borrow, so make one whenever it is needed.
pub struct Metamodel<'runtime, R> {
    runtime: &'runtime mut R,
}

type Result<T, R> = core::result::Result<T, <R as Runtime>::Error>;

impl<'runtime, R: Runtime> Metamodel<'runtime, R> {
    #[inline(always)]
    pub fn new(runtime: &'runtime mut R) -> Self {
        Self { runtime }
    }

    #[inline(always)]
    fn types(&self) -> &Types<R::Value> {
        self.runtime.types()
    }

    #[inline(always)]
    fn types_mut(&mut self) -> &mut Types<R::Value> {
        self.runtime.types_mut()
    }

    fn fail<T>(&mut self, error: MetaError<R::Value>) -> Result<T, R> {
        Err(self.runtime.raise(error))
    }

    fn spend(&mut self, units: usize) -> Result<(), R> {
        self.runtime.spend(units, 0)
    }

    /// Call this before building something of `bytes`.
    fn reserve(&mut self, bytes: usize) -> Result<(), R> {
        self.runtime.spend(bytes / session::BYTES_PER_FUEL, bytes)
    }

    /// Call this while a list is growing, with its length so far.
    fn check_growth(&mut self, length: usize) -> Result<(), R> {
        self.runtime.spend(1, length.saturating_mul(size_of::<R::Value>()))
    }

    /// Every recursion goes through here, since a program decides how deep it gets.
    fn nested<T>(&mut self, step: impl FnOnce(&mut Metamodel<R>) -> Result<T, R>) -> Result<T, R> {
        self.runtime.nested(|runtime| step(&mut Metamodel::new(runtime)))
    }
}

impl<R: Runtime> core::ops::Index<TypeId> for Metamodel<'_, R> {
    type Output = Type<R::Value>;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &Self::Output {
        &self.types()[id]
    }
}

impl<R: Runtime> core::ops::IndexMut<TypeId> for Metamodel<'_, R> {
    #[inline(always)]
    fn index_mut(&mut self, id: TypeId) -> &mut Self::Output {
        &mut self.types_mut()[id]
    }
}
