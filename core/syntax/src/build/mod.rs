//! From the grammar's parse to the syntax tree.
//!
//! The branches of the recursive functions are `inline(never)`, so that a level of nesting costs only
//! the stack of the branch that it takes.

mod declarations;
mod expression;
mod postfixes;
mod signatures;
mod statements;
mod strings;
mod terms;

use super::{
    Parsed,
    ast::{Expr, ExprKind},
    faults::Fault,
    grammar::{Grammar, Rule},
    operators::normal_name,
    scan::{Scanned, Token, identifier_length},
    span, syntax_error, too_deep,
};
use crate::Refusal;
use crate::Tree;
use alloc::{boxed::Box, string::String, vec::Vec};
use pest::Parser;
use session::{Limits, Span};

type Node<'a> = pest::iterators::Pair<'a, Rule>;
type Nodes<'a> = pest::iterators::Pairs<'a, Rule>;

/// Operands may be in progress this many to a level of nesting, as in `1 + (...)`.
const OPERANDS_PER_NESTING: usize = 2;
/// A tree may be this many times as tall as the nesting limit, which leaves room for long chains.
pub const HEIGHT_PER_NESTING: usize = 4;

pub(super) fn build(source: &str, scanned: &mut Scanned, limits: &Limits) -> Parsed<Tree> {
    let mut builder = Builder {
        source,
        offset: 0,
        tokens: core::mem::take(&mut scanned.tokens),
        usage: Usage::default(),
        height: 0,
        recursion: 0,
        limits,
    };
    let nodes = builder.parse(Rule::program, &scanned.marked)?;
    Ok(Tree {
        block: builder.statements(nodes, span(0, source.len()))?.0,
        comments: core::mem::take(&mut scanned.comments),
    })
}

struct Builder<'a> {
    source: &'a str,
    /// Where in the source the marked text starts: not at zero in a heredoc's body.
    offset: usize,
    tokens: Vec<(usize, Option<Token>)>,
    usage: Usage,
    /// The height of the tallest tree made so far for the operand in progress.
    height: usize,
    /// Operands in progress.
    recursion: usize,
    limits: &'a Limits,
}

/// What the block in progress has used.
#[derive(Default)]
struct Usage {
    placeholders: Vec<String>,
    topic: bool,
}

impl<'a> Builder<'a> {
    /// The nodes of `marked`, or its first fault.
    fn parse<'m>(&self, rule: Rule, marked: &'m [u8]) -> Parsed<Nodes<'m>> {
        let text = str::from_utf8(marked).map_err(|_| self.malformed())?;
        let mut nodes = Grammar::parse(rule, text).map_err(|_| self.malformed())?;
        if nodes.clone().next_back().is_some_and(|last| last.as_rule() == Rule::end) {
            nodes.next_back();
            return Ok(nodes);
        }
        let fault = nodes.flatten().find_map(|node| {
            let at = node.as_span().start();
            Fault { source: self.source, marked, offset: self.offset, at }.explain(node.as_rule())
        });
        Err(fault.unwrap_or_else(|| self.malformed()))
    }

    /// For a parse whose shape the grammar rules out.
    fn malformed(&self) -> Box<Refusal> {
        syntax_error(span(self.offset, self.source.len()), "this text could not be read as Raku")
    }

    fn next<'m>(&self, nodes: &mut Nodes<'m>) -> Parsed<Node<'m>> {
        nodes.next().ok_or_else(|| self.malformed())
    }

    fn span(&self, node: &Node) -> Span {
        let place = node.as_span();
        span(self.offset + place.start(), self.offset + place.end())
    }

    fn slice(&self, place: Span) -> &'a str {
        self.source.get(place.start as usize..place.end as usize).unwrap_or_default()
    }

    fn text(&self, node: &Node) -> &'a str {
        self.slice(self.span(node))
    }

    fn name(&self, node: &Node) -> String {
        normal_name(self.text(node))
    }

    /// The word that `node` starts with.
    fn keyword(&self, node: &Node) -> &'a str {
        let text = self.text(node);
        &text[..identifier_length(text)]
    }

    /// Takes what the scan recorded about the token that starts `node`.
    fn token(&mut self, node: &Node) -> Option<Token> {
        let start = self.span(node).start as usize;
        let index = self.tokens.binary_search_by_key(&start, |(start, _)| *start).ok()?;
        self.tokens[index].1.take()
    }

    /// Counts one more level above everything made so far for the operand in progress.
    fn grow(&mut self, place: Span) -> Parsed<()> {
        self.height += 1;
        if self.height > self.limits.nesting.saturating_mul(HEIGHT_PER_NESTING) {
            Err(too_deep(place, self.limits))
        } else {
            Ok(())
        }
    }
}

/// Takes the next node if it was made by `rule`.
fn take<'m>(nodes: &mut Nodes<'m>, rule: Rule) -> Option<Node<'m>> {
    if nodes.peek()?.as_rule() == rule { nodes.next() } else { None }
}

fn join(first: Span, last: Span) -> Span {
    Span { start: first.start, end: last.end }
}

/// The items of a list that commas made, or else the expression alone.
fn comma_items(expression: Expr) -> Vec<Expr> {
    match expression.kind {
        // A list of words starts at its bracket, before its first item.
        ExprKind::List(items)
            if items.first().is_some_and(|first| first.span.start == expression.span.start) =>
        {
            items
        }
        _ => alloc::vec![expression],
    }
}

/// The only item, or else a list.
fn one_or_list(mut items: Vec<Expr>, place: Span) -> Expr {
    if items.len() == 1 { items.swap_remove(0) } else { ExprKind::List(items).at(place) }
}
