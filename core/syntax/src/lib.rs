//! Source text to syntax tree, in three linear passes.
//!
//! 1. [`scan`] settles what a grammar without a symbol table cannot: which names are terms, which
//!    operators exist, and so where quotes begin and end. It also bounds nesting.
//! 2. `grammar.pest` finds the phrase structure of the text that the scan has marked.
//! 3. [`build`] applies precedence and makes the tree.

#![no_std]

extern crate alloc;

pub mod ast;
mod build;
mod faults;
mod operators;
mod scan;
#[cfg(test)]
mod tests;

pub use build::HEIGHT_PER_NESTING;

use alloc::{boxed::Box, string::String};
use session::Limit;
use session::{Diagnostic, DiagnosticKind, Limits, Span};

/// What the text's surroundings declare.
pub struct Context<'a> {
    /// Whether a name is a term or a type.
    pub is_term: &'a dyn Fn(&str) -> bool,
    /// User-defined operators, spelled as `infix:<foo>`.
    pub operators: &'a [String],
    pub limits: &'a Limits,
}

/// Why a text has no tree.
pub struct Refusal {
    pub diagnostic: Diagnostic,
    /// The class of the exception that `EVAL` throws, if this is a syntax error.
    pub class: &'static str,
}

impl Refusal {
    fn new(diagnostic: Diagnostic) -> Box<Self> {
        Box::new(Self { diagnostic, class: "X::Syntax::Confused" })
    }

    fn thrown_as(mut self: Box<Self>, class: &'static str) -> Box<Self> {
        self.class = class;
        self
    }

    fn with_hint(mut self: Box<Self>, hint: &str) -> Box<Self> {
        self.diagnostic = self.diagnostic.with_hint(hint);
        self
    }

    fn with_related(mut self: Box<Self>, span: Span, label: String) -> Box<Self> {
        self.diagnostic = self.diagnostic.with_related(span, label);
        self
    }
}

pub fn parse(source: &str, context: &Context) -> Parsed<ast::Block> {
    scan::scan(source, context).and_then(|scanned| build::build(source, scanned, context.limits))
}

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar.pest"]
    pub(super) struct Grammar;
}

/// The error is boxed to keep the frames of recursive functions small.
type Parsed<T> = Result<T, Box<Refusal>>;

fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end as u32 }
}

fn syntax_error(span: Span, message: &str) -> Box<Refusal> {
    Refusal::new(Diagnostic::new(DiagnosticKind::Syntax, message).at(span))
}

fn hinted_error(span: Span, message: &str, hint: &str) -> Box<Refusal> {
    syntax_error(span, message).with_hint(hint)
}

/// For what Perl has and Raku does not.
fn obsolete(span: Span, message: &str, hint: &str) -> Box<Refusal> {
    hinted_error(span, message, hint).thrown_as("X::Obsolete")
}

fn not_supported(span: Span, what: &str) -> Box<Refusal> {
    Refusal::new(Diagnostic::not_supported(what).at(span))
}

fn too_deep(span: Span, limits: &Limits) -> Box<Refusal> {
    Refusal::new(limits.reached(Limit::Nesting).at(span))
}

impl ast::ExprKind {
    fn at(self, span: Span) -> ast::Expr {
        ast::Expr { kind: self, span }
    }

    fn term(name: &str, span: Span) -> Self {
        Self::Name(Box::new(ast::TypeName::plain(name, span)))
    }
}

impl ast::TypeName {
    fn plain(name: &str, span: Span) -> Self {
        Self { name: name.into(), captured: false, arguments: None, smiley: None, call: None, span }
    }
}
