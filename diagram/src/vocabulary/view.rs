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
    /// The tables of [`compare`](crate::compare), which are not a graph. Its diagram is the hierarchy.
    Compare,
}

impl View {
    /// The graphs of all models.
    pub const ALL: &[Self] = &[
        Self::LifeCycle,
        Self::Archetypes,
        Self::Concretizations,
        Self::Hierarchy,
        Self::Pmcs,
        Self::Lookups,
        Self::Pile,
        Self::Storage,
        Self::Classes,
        Self::Slots,
    ];

    /// The graphs of `model`. The first is its default.
    pub fn of(model: Model) -> &'static [Self] {
        match model.name() {
            "parrot" => &[Self::Pmcs, Self::Lookups],
            "smop" => &[Self::Pile, Self::Storage],
            "scheme" => &[Self::Classes, Self::Slots],
            _ => &[Self::LifeCycle, Self::Archetypes, Self::Concretizations, Self::Hierarchy],
        }
    }

    /// The graphs of `model`, and for Raku the comparison.
    pub fn offered(model: Model) -> impl Iterator<Item = Self> {
        Self::of(model).iter().copied().chain((model == Model::Raku).then_some(Self::Compare))
    }

    /// This view if `model` has it, or else the model's default.
    pub fn within(self, model: Model) -> Self {
        Self::offered(model).find(|&view| view == self).unwrap_or(Self::of(model)[0])
    }

    /// Its name in flags and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LifeCycle => "life-cycle",
            Self::Archetypes => "archetypes",
            Self::Concretizations => "concretizations",
            Self::Hierarchy => "hierarchy",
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
        Self::ALL.iter().copied().chain([Self::Compare]).find(|view| view.name() == name)
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::LifeCycle => "Life cycle",
            Self::Archetypes => "Archetypes",
            Self::Concretizations => "Concretizations",
            Self::Hierarchy => "Hierarchy",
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
