//! Quotes that interpolate.

use super::{Builder, Node, Nodes, Parsed, Rule, Token, one_or_list, postfixes::plain_call};
use crate::ast::*;
use crate::regex::Regex;
use alloc::{boxed::Box, vec, vec::Vec};
use core::mem;
use session::Span;

impl Builder<'_> {
    #[inline(never)]
    pub(super) fn string(&mut self, node: Node) -> Parsed<ExprKind> {
        let mut span = self.span(&node);
        // In a subscript the string's mark is on the second byte of `«`.
        span.start = self.source.floor_char_boundary(span.start as usize) as u32;
        let token = self.token(&node);
        let parts = self.parts(node.into_inner())?;
        Ok(match token {
            Some(Token::Words { protected: true, allomorphs }) => {
                self.protected_words(parts, allomorphs, span)
            }
            Some(Token::Words { protected: false, .. }) => {
                method(method(ExprKind::Interpolation(parts), "words", span), "List", span)
            }
            Some(Token::Regex(scanned)) => {
                let Some(root) = scanned.root else { return Ok(ExprKind::OnlyStar) };
                if parts.len() < scanned.adverbs + scanned.code {
                    return Err(crate::hinted_error(
                        span,
                        "two pieces of code in this regex run together",
                        "put a space between them",
                    ));
                }
                let mut parts = parts.into_iter();
                let [adverbs, code] =
                    [scanned.adverbs, scanned.code].map(|count| parts.by_ref().take(count).collect());
                let regex = Box::new(Regex { root, code, adverbs, immediate: scanned.keyword == 'm' });
                self.usage.topic |= matches!(scanned.keyword, 'm' | 's' | 'S');
                let replacement = scanned
                    .has_replacement
                    .then(|| Box::new(ExprKind::Interpolation(parts.collect()).at(span)));
                match scanned.keyword {
                    's' | 'S' => {
                        ExprKind::Substitution { regex, replacement, in_place: scanned.keyword == 's' }
                    }
                    _ => ExprKind::Regex(regex),
                }
            }
            _ => ExprKind::Interpolation(parts),
        })
    }

    #[inline(never)]
    pub(super) fn heredoc(&mut self, node: &Node) -> Parsed<ExprKind> {
        match self.token(node) {
            Some(Token::Literal(kind)) => Ok(kind),
            Some(Token::Heredoc { start, marked }) => {
                let outer = mem::replace(&mut self.offset, start);
                let parts = self.parts(self.parse(Rule::heredoc_body, &marked)?)?;
                self.offset = outer;
                Ok(ExprKind::Interpolation(parts))
            }
            _ => Err(self.malformed()),
        }
    }

    fn parts(&mut self, nodes: Nodes) -> Parsed<Vec<Expr>> {
        let mut parts = Vec::with_capacity(nodes.len());
        for node in nodes {
            let span = self.span(&node);
            parts.push(match node.as_rule() {
                Rule::block => {
                    let (block, uses_topic) = self.statements(node.into_inner(), span)?;
                    self.usage.topic |= uses_topic;
                    ExprKind::Do(Box::new(block)).at(span)
                }
                Rule::embedded => self.expression(node)?,
                _ => self.term(node)?,
            });
        }
        Ok(parts)
    }

    /// In `« »` quoted text and pairs are one item each, and what is interpolated is split into words.
    fn protected_words(&self, parts: Vec<Expr>, allomorphs: bool, span: Span) -> ExprKind {
        let is_alone = parts.len() == 1;
        let mut words: Vec<Expr> = Vec::new();
        for part in parts {
            let place = part.span;
            let is_code = self.slice(place).starts_with(['$', '@', '%', '&', '{'])
                && !matches!(part.kind, ExprKind::Word(_) | ExprKind::Str(_));
            if !is_code {
                words.push(part);
                continue;
            }

            let mut values = method(ExprKind::Interpolation(vec![part]), "words", place);
            if allomorphs {
                let mut call = plain_call(values.at(place), MethodName::Literal("map".into()), place);
                call.arguments.push(ExprKind::Variable("&val".into()).at(place));
                values = ExprKind::MethodCall(Box::new(call));
            }
            if is_alone {
                return item_if_single(method(values, "List", place), span);
            }
            words.push(method(values, "Slip", place).at(place));
        }
        one_or_list(words, span).kind
    }
}

/// `.elems == 1 ?? .head !! $_ given list`
fn item_if_single(list: ExprKind, span: Span) -> ExprKind {
    let topic = || ExprKind::Variable("$_".into());
    let first = Box::new(method(topic(), "elems", span).at(span));
    let links = vec![(Operator::Plain("==".into()), ExprKind::Number("1".into()).at(span))];
    let choice = ExprKind::Ternary {
        condition: Box::new(ExprKind::Chain { first, links }.at(span)),
        then: Box::new(method(topic(), "head", span).at(span)),
        otherwise: Box::new(topic().at(span)),
    };
    ExprKind::Given { topic: Box::new(list.at(span)), body: Body::Statement(Box::new(choice.at(span))) }
}

fn method(invocant: ExprKind, name: &str, span: Span) -> ExprKind {
    ExprKind::MethodCall(Box::new(plain_call(invocant.at(span), MethodName::Literal(name.into()), span)))
}
