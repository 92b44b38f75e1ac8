//! The programs in the examples menu. The playground opens on the first.

use quadrinity_diagram::View;

pub struct Example {
    pub title: &'static str,
    /// The view that shows its point best.
    pub view: View,
    pub source: &'static str,
}

macro_rules! example {
    ($file:literal, $view:ident, $title:literal) => {
        Example {
            title: $title,
            view: View::$view,
            source: include_str!(concat!("../../static/examples/", $file, ".raku")),
        }
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("quadrinity", LifeCycle, "One role is four objects"),
    example!("candidates", LifeCycle, "Choosing a candidate"),
    example!("shared-currying", LifeCycle, "Sharing a currying"),
    example!("nested-roles", Concretizations, "Nested generic roles"),
    example!("diamond", Concretizations, "A diamond of roles"),
    example!("overriding", Concretizations, "Overridden and required"),
    example!("conflict", Concretizations, "A conflict (fails)"),
    example!("puns", LifeCycle, "Puns"),
    example!("mixins", LifeCycle, "Mixins"),
    example!("enums", LifeCycle, "An enum as a role"),
    example!("wrappers", Archetypes, "A chain of wrappers"),
];
