//! What the metamodel refuses. The runtime gives each error its words and its place.

use crate::{Capture, Problem, Symbol};
use alloc::vec::Vec;
use session::arena::ObjectId;
use trace::{DecisionKind, Rejection, TypeId};

#[derive(Debug)]
pub enum MetaError<V> {
    NotInheritable {
        target: TypeId,
        parent: TypeId,
    },
    /// The role that was named as a parent declares these stubs.
    PunHasRequirements {
        target: TypeId,
        role: TypeId,
        required: Vec<Symbol>,
    },
    ParentAfterComposition {
        target: TypeId,
    },
    OwnParent {
        target: TypeId,
    },
    ParentNotComposed {
        target: TypeId,
        parent: TypeId,
    },
    DuplicateParent {
        target: TypeId,
        parent: TypeId,
    },
    /// C3 found no order, because each of `blocked` must follow another. A merge of parents is kept, to explain it.
    NoLinearization {
        target: TypeId,
        blocked: Vec<TypeId>,
        merge: Option<alloc::boxed::Box<DecisionKind>>,
    },

    DuplicateMethod {
        target: TypeId,
        name: Symbol,
        method: ObjectId,
        existing: ObjectId,
    },
    MultiBesideOnlyMethod {
        target: TypeId,
        name: Symbol,
    },
    DuplicateAttribute {
        target: TypeId,
        name: Symbol,
    },

    NotComposable {
        target: TypeId,
        role: TypeId,
    },
    NotParametric {
        target: TypeId,
    },
    NoSuchCandidate {
        group: TypeId,
        arguments: Capture<V>,
        rejected: Vec<Rejection>,
    },
    BodyFailed {
        candidate: TypeId,
        exception: V,
    },
    /// All that went wrong as members moved in, in the order in which it was found.
    Conflicts {
        target: TypeId,
        problems: Vec<Problem>,
    },
    NoConcretization {
        role: TypeId,
    },
    AmbiguousConcretization {
        role: TypeId,
    },

    /// A subset was to refine a type that is not nominal, and wraps none that is.
    NotRefinable,
}
