//! The views.

use quadrinity_core::Model;
use serde::{Deserialize, Serialize};

macro_rules! views {
    ($($(#[$mark:meta])* $view:ident $name:literal $title:literal,)*) => {
        /// One way to draw a run. Each belongs to one model.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum View {
            $($(#[$mark])* $view,)*
            /// One of the page's [`tabs`](super::tabs), and not a graph. Its drawing is the hierarchy.
            #[doc(hidden)]
            #[cfg_attr(feature = "typescript", ts(skip))]
            Compare,
        }

        impl View {
            /// The graphs of all models.
            pub const ALL: &[Self] = &[$(Self::$view),*];

            /// Its name in flags and addresses.
            pub const fn name(self) -> &'static str {
                [$($name,)* "compare"][self as usize]
            }

            /// Its name for people.
            pub const fn title(self) -> &'static str {
                [$($title,)* "Compare"][self as usize]
            }
        }
    };
}

views! {
    #[default]
    LifeCycle "life-cycle" "Life cycle",
    Archetypes "archetypes" "Archetypes",
    Concretizations "concretizations" "Concretizations",
    Hierarchy "hierarchy" "Hierarchy",
    Members "members" "Members",
    Pmcs "pmcs" "PMCs",
    Lookups "lookups" "Lookups",
    Pile "pile" "Pile",
    Storage "storage" "Storage",
    Classes "classes" "Classes",
    Slots "slots" "Slots",
}

impl View {
    /// The graphs of `model`. The first is its default.
    pub fn of(model: Model) -> &'static [Self] {
        crate::models::face(model).views
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|view| view.name() == name)
    }
}
