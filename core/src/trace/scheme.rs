//! The decisions that only the Scheme model makes.

use super::TypeId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SchemeEvent {}

impl SchemeEvent {
    pub(crate) fn for_each_type(&self, _visit: &mut dyn FnMut(TypeId)) {}
}
