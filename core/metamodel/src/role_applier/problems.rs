//! What can go wrong when roles are applied.

use super::{Collision, Offer};
use session::arena::ObjectId;
use trace::MemberKind;

#[derive(Debug)]
pub enum Problem {
    /// `existing` is the class's own if `in_class`, and otherwise another role's.
    Attribute {
        attribute: ObjectId,
        existing: ObjectId,
        in_class: bool,
    },
    Unresolved(Collision),
    /// A stub that nothing provides for.
    Missing(Offer),
}

/// When Rakudo would come upon a problem, earliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    MergingRoles,
    CheckingCollisions,
    AddingMultis,
    AddingAttributes,
    CheckingStubs,
}

impl Problem {
    /// The program sees only the first problem of the earliest stage.
    pub fn stage(&self) -> Stage {
        match self {
            Self::Attribute { in_class: false, .. } => Stage::MergingRoles,
            Self::Unresolved(_) => Stage::CheckingCollisions,
            Self::Missing(Offer { kind: MemberKind::MultiMethod, .. }) => Stage::AddingMultis,
            Self::Attribute { .. } => Stage::AddingAttributes,
            Self::Missing(_) => Stage::CheckingStubs,
        }
    }
}
