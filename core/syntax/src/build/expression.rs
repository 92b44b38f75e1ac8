//! Precedence climbing over the grammar's flat list of terms and operators.
//!
//! pest's own Pratt parser takes precedence from the rule, and so cannot serve operators that the
//! program declares, chains of comparisons, or an `=` whose reach depends on its left side.

use super::{Builder, Node, Parsed, Rule, Token, comma_items, join, syntax_error, too_deep};
use crate::{
    ast::*,
    hinted_error,
    operators::{self, Associativity, Level, Precedence},
};
use alloc::string::String;
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::mem;
use session::Span;

/// What is left of an expression, last piece first.
type Pieces<'m> = Vec<Piece<'m>>;

struct Piece<'m> {
    node: Node<'m>,
    token: Option<Token>,
}

impl Piece<'_> {
    /// How tightly the piece binds to what is on its left, if it can follow an operand.
    fn level(&self) -> Option<Level> {
        match (&self.token, self.node.as_rule()) {
            (Some(Token::Infix(_, precedence)), _) if precedence.level == operators::LIST_PREFIX => {
                Some(operators::ITEM_ASSIGNMENT)
            }
            (Some(Token::Infix(_, precedence)), _) => Some(precedence.level),
            (Some(Token::Unary(_, level)), Rule::postfix) => Some(*level),
            (_, Rule::choice) => Some(operators::CONDITIONAL),
            (_, Rule::comma) => Some(operators::COMMA),
            (_, Rule::spaced_call) => Some(operators::DOTTY),
            (_, Rule::method_call | Rule::hyper | Rule::postfix) => Some(operators::METHOD_CALL),
            (_, Rule::parentheses | Rule::brackets | Rule::block | Rule::angles) => {
                Some(operators::METHOD_CALL)
            }
            (_, Rule::adverb) => Some(operators::AUTOINCREMENT),
            _ => None,
        }
    }

    fn is(&self, symbol: &str) -> bool {
        matches!(&self.token, Some(Token::Infix(Operator::Plain(own), _)) if own == symbol)
    }
}

impl Builder<'_> {
    pub(super) fn expression(&mut self, node: Node) -> Parsed<Expr> {
        let mut pieces = Vec::new();
        for node in node.into_inner() {
            let is_operator = matches!(
                node.as_rule(),
                Rule::infix | Rule::list_infix | Rule::loose_infix | Rule::prefix | Rule::postfix
            );
            pieces.push(Piece { token: if is_operator { self.token(&node) } else { None }, node });
        }
        pieces.reverse();
        let expression = self.climb(&mut pieces, 0)?;
        match pieces.last() {
            None => Ok(expression),
            Some(piece) => {
                Err(syntax_error(self.span(&piece.node), &format!("unexpected '{}'", self.text(&piece.node))))
            }
        }
    }

    /// An operand with every operator that binds at least as tightly as `minimum`.
    fn climb(&mut self, pieces: &mut Pieces, minimum: Level) -> Parsed<Expr> {
        let first = pieces.pop().ok_or_else(|| self.malformed())?;
        self.recursion += 1;
        if self.recursion > self.limits.nesting.saturating_mul(super::OPERANDS_PER_NESTING) {
            return Err(too_deep(self.span(&first.node), self.limits));
        }
        let height = mem::take(&mut self.height);
        let mut left = match first.token {
            Some(token) => self.prefix(token, self.span(&first.node), pieces)?,
            None => self.term(first.node)?,
        };
        self.grow(left.span)?;
        if let ExprKind::Variables(declaration) = &mut left.kind {
            left.span.end = self.initializer(declaration, pieces)?.unwrap_or(left.span).end;
        }
        while let Some(piece) = pieces.last() {
            // In `:a :b` the second pair is another item, not an adverb on the first.
            let is_item = piece.node.as_rule() == Rule::adverb && self.is_colon_pair(&left);
            let level = if is_item { Some(operators::COMMA) } else { piece.level() };
            let Some(level) = level.filter(|&level| level >= minimum) else { break };
            left = if level == operators::COMMA && piece.token.is_none() {
                self.comma_list(left, pieces)?
            } else {
                self.operation(left, pieces)?
            };
            self.grow(left.span)?;
        }
        self.height = self.height.max(height);
        self.recursion -= 1;
        Ok(left)
    }

    fn is_colon_pair(&self, expression: &Expr) -> bool {
        matches!(expression.kind, ExprKind::Pair { .. }) && self.slice(expression.span).starts_with(':')
    }

    #[inline(never)]
    fn prefix(&mut self, token: Token, place: Span, pieces: &mut Pieces) -> Parsed<Expr> {
        let level = if let Token::Unary(_, level) = token { level } else { operators::ITEM_ASSIGNMENT };
        let operand = Box::new(self.climb(pieces, level)?);
        let span = join(place, operand.span);
        let kind = match token {
            Token::Key(key) => ExprKind::Pair { key, value: operand },
            Token::Unary(operator, _) if operator == "\\" => ExprKind::Capture(match operand.kind {
                ExprKind::Parens(inside) => comma_items(*inside),
                ExprKind::List(items) if items.is_empty() => items,
                _ => vec![*operand],
            }),
            Token::Unary(operator, _) => prefixed(operator, operand, place),
            _ => return Err(self.malformed()),
        };
        Ok(kind.at(span))
    }

    /// Takes the initializer that follows a declaration, if any, and gives its place.
    #[inline(never)]
    fn initializer(
        &mut self,
        declaration: &mut VariableDeclaration,
        pieces: &mut Pieces,
    ) -> Parsed<Option<Span>> {
        let is_method = |piece: &Piece| {
            matches!(piece.node.as_rule(), Rule::spaced_call | Rule::method_call)
                && self.text(&piece.node).starts_with(".=")
        };
        let Some(piece) = pieces.pop_if(|piece| piece.is("=") || piece.is(":=") || is_method(piece)) else {
            return Ok(None);
        };
        let mut place = self.span(&piece.node);
        declaration.initializer = Some(if piece.token.is_none() {
            let call = self.method_call(ExprKind::Whatever.at(place), piece.node, false)?;
            let MethodName::Literal(name) = call.method else {
                return Err(crate::not_supported(place, "initializing with an indirect method call"));
            };
            Initializer::Method { name, arguments: call.arguments }
        } else {
            let is_item = piece.is("=") && declares_item(declaration);
            let value =
                self.climb(pieces, if is_item { operators::ITEM_ASSIGNMENT } else { operators::LIST_INFIX })?;
            place = value.span;
            if piece.is("=") { Initializer::Assign(value) } else { Initializer::Bind(value) }
        });
        self.grow(place)?;
        Ok(Some(place))
    }

    #[inline(never)]
    fn comma_list(&mut self, first: Expr, pieces: &mut Pieces) -> Parsed<Expr> {
        let mut span = first.span;
        let mut items = vec![first];
        while let Some(piece) = pieces.last() {
            match piece.node.as_rule() {
                Rule::comma => {
                    span.end = self.span(&piece.node).end;
                    if items.len() > 1 && self.text(&piece.node) == ":" {
                        return Err(syntax_error(
                            self.span(&piece.node),
                            "only the first argument can end in ':'",
                        ));
                    }
                    pieces.pop();
                }
                Rule::adverb => {}
                _ => break,
            }
            let ends = |piece: &Piece| {
                matches!(piece.token, Some(Token::Infix(..)))
                    || matches!(piece.node.as_rule(), Rule::comma | Rule::choice | Rule::spaced_call)
            };
            if pieces.last().is_none_or(ends) {
                break;
            }
            let item = self.climb(pieces, operators::COMMA + 1)?;
            span.end = item.span.end;
            items.push(item);
        }
        Ok(ExprKind::List(items).at(span))
    }

    /// Applies the next piece, a postfix or an infix, to `left`.
    fn operation(&mut self, left: Expr, pieces: &mut Pieces) -> Parsed<Expr> {
        let mut piece = pieces.pop().ok_or_else(|| self.malformed())?;
        let hyper = piece.node.as_rule() == Rule::hyper;
        if hyper {
            piece = pieces.pop().ok_or_else(|| self.malformed())?;
        }
        match piece.token {
            Some(Token::Infix(operator, precedence)) => self.infix(left, operator, precedence, pieces),
            _ if piece.node.as_rule() == Rule::choice => self.ternary(left, piece.node, pieces),
            token => self.postfix(left, piece.node, token, hyper),
        }
    }

    #[inline(never)]
    fn infix(
        &mut self,
        left: Expr,
        operator: Operator,
        precedence: Precedence,
        pieces: &mut Pieces,
    ) -> Parsed<Expr> {
        let Precedence { level, associativity } = precedence;
        let symbol = if let Operator::Plain(symbol) = &operator { symbol.as_str() } else { "" };
        let right_level = match symbol {
            "=" if is_item(&left) => level,
            "=" | ":=" => operators::LIST_INFIX,
            _ if associativity == Associativity::Right => level,
            _ => level + 1,
        };
        let right = self.climb(pieces, right_level)?;
        let mut span = join(left.span, right.span);
        let continues =
            |piece: &mut Piece| matches!(piece.token, Some(Token::Infix(_, next)) if next.level == level);
        let kind = match associativity {
            Associativity::Chain => {
                let mut links = vec![(operator, right)];
                while let Some(Piece { token: Some(Token::Infix(operator, _)), .. }) =
                    pieces.pop_if(continues)
                {
                    let operand = self.climb(pieces, right_level)?;
                    span.end = operand.span.end;
                    links.push((operator, operand));
                }
                ExprKind::Chain { first: Box::new(left), links }
            }
            Associativity::List => {
                let mut operands = vec![left, right];
                let repeats = |piece: &mut Piece| matches!(&piece.token, Some(Token::Infix(next, _)) if *next == operator);
                while pieces.pop_if(repeats).is_some() {
                    let operand = self.climb(pieces, right_level)?;
                    span.end = operand.span.end;
                    operands.push(operand);
                }
                if let Some(piece) = pieces.pop_if(|piece| matches!(piece.token, Some(Token::Infix(_, next)) if next.level == level && next.associativity == associativity)) {
 let message = format!("Only identical operators may be list associative; since '{}' differs from the one before it, they are non-associative", self.text(&piece.node));
 return Err(hinted_error(self.span(&piece.node), &message, "add parentheses to say which comes first").thrown_as("X::Syntax::NonListAssociative")); }
                ExprKind::ListInfix { operator, operands }
            }
            Associativity::Non if let Some(piece) = pieces.pop_if(continues) => {
                let message = format!(
                    "'{}' is non-associative, so it cannot follow an operator of its own precedence",
                    self.text(&piece.node)
                );
                return Err(hinted_error(
                    self.span(&piece.node),
                    &message,
                    "add parentheses to say which comes first",
                )
                .thrown_as("X::Syntax::NonAssociative"));
            }
            _ => ExprKind::Infix { operator, left: Box::new(left), right: Box::new(right) },
        };
        Ok(kind.at(span))
    }

    #[inline(never)]
    fn ternary(&mut self, condition: Expr, choice: Node, pieces: &mut Pieces) -> Parsed<Expr> {
        let has_comma = choice
            .clone()
            .into_inner()
            .flat_map(Node::into_inner)
            .any(|piece| piece.as_rule() == Rule::comma);
        let then = Box::new(self.inner_expression(choice)?);
        if has_comma && matches!(then.kind, ExprKind::List(_)) {
            let message = "Precedence of , is too loose to use inside ?? !!";
            return Err(hinted_error(then.span, message, "put the list in parentheses")
                .thrown_as("X::Syntax::ConditionalOperator::PrecedenceTooLoose"));
        }
        let otherwise = Box::new(self.climb(pieces, operators::CONDITIONAL)?);
        let span = join(condition.span, otherwise.span);
        Ok(ExprKind::Ternary { condition: Box::new(condition), then, otherwise }.at(span))
    }
}

/// Whether assigning to `target` takes one item, rather than a whole list.
fn is_item(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Variable(name) => name.starts_with('$'),
        ExprKind::Contextualize { sigil, .. } => *sigil == '$',
        ExprKind::Prefix { operand, .. } => is_item(operand),
        ExprKind::Substitution { .. } => true,
        ExprKind::Chain { links, .. } => links.last().is_some_and(|(_, last)| is_item(last)),
        ExprKind::Ternary { otherwise, .. } => is_item(otherwise),
        _ => false,
    }
}

fn declares_item(declaration: &VariableDeclaration) -> bool {
    matches!(&declaration.target, DeclarationTarget::One { name, .. } if name.starts_with('$'))
}

fn prefixed(operator: String, operand: Box<Expr>, place: Span) -> ExprKind {
    let (name, first) = match (operator.strip_prefix(':'), operator.strip_suffix('«')) {
        (Some(""), _) => {
            let pairs = match operand.kind {
                ExprKind::Hash(pairs) => vec![*pairs],
                ExprKind::Closure(block) => block.statements,
                _ => vec![*operand],
            };
            return ExprKind::Intrinsic { name: "object-hash", arguments: pairs };
        }
        (Some(radix), _) if radix.parse::<u32>().is_ok() => ("from-radix", ExprKind::Number(radix.into())),
        (_, Some(inner)) if !inner.is_empty() => {
            ("hyper-prefix", ExprKind::Variable(format!("&prefix:<{inner}>")))
        }
        _ => return ExprKind::Prefix { operator, operand },
    };
    ExprKind::Intrinsic { name, arguments: vec![first.at(place), *operand] }
}
