//! The views, and which model has which.

use quadrinity_core::Model;
use serde::{Deserialize, Serialize};

/// One way to draw a run. Each belongs to one model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    #[default]
    LifeCycle,
    Archetypes,
    Concretizations,
    Hierarchy,
    Pmcs,
    Lookups,
    Pile,
    Storage,
    Classes,
    Slots,
    Members,
    /// One of the page's [`tabs`](super::tabs), and not a graph. Its drawing is the hierarchy.
    #[doc(hidden)]
    Compare,
}

impl View {
    /// The graphs of all models.
    pub const ALL: &[Self] = &[
        Self::LifeCycle,
        Self::Archetypes,
        Self::Concretizations,
        Self::Hierarchy,
        Self::Members,
        Self::Pmcs,
        Self::Lookups,
        Self::Pile,
        Self::Storage,
        Self::Classes,
        Self::Slots,
    ];

    /// The graphs of `model`. The first is its default.
    pub fn of(model: Model) -> &'static [Self] {
        match model {
            Model::Parrot => &[Self::Pmcs, Self::Lookups],
            Model::Smop => &[Self::Pile, Self::Storage],
            Model::Scheme => &[Self::Classes, Self::Slots],
            _ => &[Self::LifeCycle, Self::Archetypes, Self::Concretizations, Self::Hierarchy, Self::Members],
        }
    }

    /// Its name in flags and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LifeCycle => "life-cycle",
            Self::Archetypes => "archetypes",
            Self::Concretizations => "concretizations",
            Self::Hierarchy => "hierarchy",
            Self::Members => "members",
            Self::Pmcs => "pmcs",
            Self::Lookups => "lookups",
            Self::Pile => "pile",
            Self::Storage => "storage",
            Self::Classes => "classes",
            Self::Slots => "slots",
            Self::Compare => "compare",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|view| view.name() == name)
    }

    /// Its name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::LifeCycle => "Life cycle",
            Self::Archetypes => "Archetypes",
            Self::Concretizations => "Concretizations",
            Self::Hierarchy => "Hierarchy",
            Self::Members => "Members",
            Self::Pmcs => "PMCs",
            Self::Lookups => "Lookups",
            Self::Pile => "Pile",
            Self::Storage => "Storage",
            Self::Classes => "Classes",
            Self::Slots => "Slots",
            Self::Compare => "Compare",
        }
    }
}
