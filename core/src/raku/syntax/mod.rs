//! Source text to syntax tree.

pub(crate) mod ast;
