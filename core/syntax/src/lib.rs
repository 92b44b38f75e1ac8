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
mod recovery;
pub mod regex;
mod scan;
#[cfg(test)]
mod tests;

pub use build::HEIGHT_PER_NESTING;
pub use operators::{Precedence, ascii_routine_name};
pub use recovery::parse_recovering;
pub use scan::RegexReader;

use alloc::vec::Vec;
use alloc::{boxed::Box, string::String};
use session::Limit;
use session::{Diagnostic, DiagnosticKind, Limits, Span};

/// What the parser must ask, because how Raku reads depends on what has been declared.
pub trait Surroundings {
    /// Whether a name from outside the text is a term or a type.
    fn is_term(&self, name: &str) -> bool;

    /// The operators and declarators that are known where the text starts.
    fn outer_names(&self) -> Vec<Name> {
        Vec::new()
    }

    /// What the `use` or `need` statement with this text and offset brings. Nothing ends the parse.
    fn import(&mut self, _statement: &str, _start: u32) -> Option<Vec<Name>> {
        Some(Vec::new())
    }

    /// Without it, a regex is refused as not supported.
    fn regex_reader(&self) -> Option<RegexReader>;

    /// For `\c[DIGIT ONE]`.
    fn character_named(&self, _name: &str) -> Option<char> {
        None
    }

    /// Asked now and then. A no ends the parse at the time limit.
    fn keep_going(&mut self) -> bool {
        true
    }
}

impl<F: Fn(&str) -> bool> Surroundings for F {
    fn is_term(&self, name: &str) -> bool {
        self(name)
    }

    fn regex_reader(&self) -> Option<RegexReader> {
        Some(RegexReader::NEW)
    }
}

/// A name that changes how what follows is read.
#[derive(Clone)]
pub enum Name {
    Type(String),
    Value(String),
    /// Without its `&`. An operator is spelled as in `infix:<+>`.
    Routine(String, Option<Precedence>),
    /// A keyword like `class`.
    Declarator(String),
    /// Whatever a module that could not be loaded has.
    Unknown,
}

#[derive(Default)]
pub struct Tree {
    pub block: ast::Block,
    /// In order.
    pub comments: Vec<ast::DocComment>,
}

/// A mistake in a text, or why it could not be read to its end.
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

/// Stops at the first mistake.
pub fn parse(source: &str, surroundings: &mut dyn Surroundings, limits: &Limits) -> Parsed<Tree> {
    let (mut scanned, ended) = scan::scan(source, surroundings, limits);
    ended.and_then(|()| build::build(source, &mut scanned, limits))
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
