//! What several kinds of HOW have in common. Each file keeps one part of a type, and no other file writes it.

mod attribute_container;
mod builtin_shells;
mod c3_mro;
mod check_notes;
mod concretization;
mod generics;
mod method_container;
mod method_dispatch;
mod mixins;
mod multiple_inheritance;
mod role_container;
mod role_punning;
mod type_checking;

pub use c3_mro::MroView;
pub use check_notes::CheckNotes;

pub(crate) use attribute_container::Attributes;
pub(crate) use c3_mro::Order;
pub(crate) use concretization::Concretizations;
pub(crate) use method_container::Methods;
pub(crate) use multiple_inheritance::Inheritance;
pub(crate) use role_container::Roles;
pub(crate) use type_checking::Checking;
