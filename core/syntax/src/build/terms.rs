//! Terms: variables, names, pairs and what brackets make.

use super::{
    Builder, Node, Parsed, Rule, Token, identifier_length, join, one_or_list, postfixes::plain_call,
};
use crate::ast::*;
use alloc::{boxed::Box, string::String, vec, vec::Vec};
use session::Span;

impl Builder<'_> {
    pub(super) fn term(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let kind = match node.as_rule() {
            Rule::literal | Rule::text => match self.token(&node) {
                Some(Token::Literal(kind)) => Ok(kind),
                _ => Err(self.malformed()),
            },
            Rule::variable => Ok(self.variable(&node)),
            Rule::self_call => self.self_call(node),
            Rule::type_name | Rule::full_type => {
                self.type_name(node).map(|name| ExprKind::Name(Box::new(name)))
            }
            Rule::call => self.call(node),
            Rule::topic_call => self.topic_call(node),
            Rule::parentheses => self.parentheses(node),
            Rule::brackets => self.contents(node).map(|inside| ExprKind::Array(Box::new(inside))),
            Rule::block => self.block_or_hash(node),
            Rule::pointy_block => self.block(node).map(ExprKind::Closure),
            Rule::angles | Rule::adverb => {
                self.term(self.next(&mut node.into_inner())?).map(|inner| inner.kind)
            }
            Rule::pair => self.pair(node),
            Rule::sigiled => self.sigiled(node),
            Rule::string => self.string(node),
            Rule::heredoc => self.heredoc(&node),
            Rule::prefixed => self.prefixed(node),
            Rule::requirement => self.requirement(node),
            Rule::indirect_name => self.indirect_name(node),
            Rule::signature_literal => {
                self.inner_signature(node).map(|inner| ExprKind::Signature(Box::new(inner)))
            }
            _ => self.declaration(node),
        };
        Ok(kind?.at(span))
    }

    fn variable(&mut self, node: &Node) -> ExprKind {
        let mut name = self.name(node);
        match name.as_bytes() {
            b"$_" => self.usage.topic = true,
            b"@_" | b"%_" => self.note_placeholder(&name),
            [_, b':', b':', ..] => name.replace_range(1..3, ""),
            [_, b'^' | b':', ..] => {
                self.note_placeholder(&name);
                name.remove(1);
            }
            _ => {}
        }
        ExprKind::Variable(name)
    }

    #[inline(never)]
    fn self_call(&mut self, node: Node) -> Parsed<ExprKind> {
        let (span, text) = (self.span(&node), self.text(&node));
        let length = 2 + node.as_str().bytes().skip(2).take_while(|&byte| byte == b'_').count();
        let name_span = Span { start: span.start + 2, end: span.start + length as u32 };
        let sigil_span = Span { end: name_span.start, ..span };
        let name = self.slice(name_span);
        let method = MethodName::Literal(name.trim_start_matches('^').into());
        let mut call = plain_call(ExprKind::term("self", sigil_span).at(sigil_span), method, name_span);
        if name.starts_with('^') {
            call.mode = CallMode::Meta;
        }
        call.arguments = self.call_arguments(&mut node.into_inner())?;
        let operand = Box::new(ExprKind::MethodCall(Box::new(call)).at(span));
        self.grow(span)?;
        Ok(ExprKind::Contextualize { sigil: text.chars().next().unwrap_or('$'), operand })
    }

    #[inline(never)]
    fn topic_call(&mut self, node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        self.usage.topic = true;
        let topic = ExprKind::Variable("$_".into()).at(Span { end: span.start + 1, ..span });
        let postfix = self.next(&mut node.into_inner())?;
        let token = if postfix.as_rule() == Rule::postfix { self.token(&postfix) } else { None };
        Ok(self.postfix(topic, postfix, token, false)?.kind)
    }

    /// What is in a pair of brackets, as one expression.
    pub(super) fn contents(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let mut statements = Vec::new();
        for statement in node.into_inner() {
            statements.push(self.inner_statement(statement)?);
        }
        Ok(one_or_list(statements, span))
    }

    #[inline(never)]
    fn parentheses(&mut self, node: Node) -> Parsed<ExprKind> {
        let (span, token) = (self.span(&node), self.token(&node));
        let inside = self.contents(node)?;
        if let Some(Token::Brackets(name)) = token {
            return Ok(ExprKind::Call { name, arguments: vec![ExprKind::Parens(inside.into()).at(span)] });
        }
        Ok(match &inside.kind {
            ExprKind::List(items) if items.is_empty() && inside.span == span => inside.kind,
            _ => ExprKind::Parens(Box::new(inside)),
        })
    }

    #[inline(never)]
    fn block_or_hash(&mut self, node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        let starts_with_semicolon = node.as_str()[1..].trim_start().starts_with(';');
        let (mut block, uses_topic) = self.statements(node.into_inner(), span)?;
        let is_hash = !starts_with_semicolon
            && !uses_topic
            && block.placeholders.is_empty()
            && match &block.statements[..] {
                [] => true,
                [Expr { kind: ExprKind::List(items), .. }] => items.first().is_some_and(starts_hash),
                [only] => starts_hash(only),
                _ => false,
            };
        Ok(if is_hash {
            ExprKind::Hash(Box::new(block.statements.pop().unwrap_or(ExprKind::List(Vec::new()).at(span))))
        } else {
            ExprKind::Closure(Box::new(block))
        })
    }

    #[inline(never)]
    fn pair(&mut self, node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        let written = self.text(&node).get(1..).unwrap_or_default();
        let key = written.trim_start_matches(|first: char| !first.is_alphabetic() && first != '_');
        let before_key = &written[..written.len() - key.len()];
        let value = match node.into_inner().next() {
            Some(value) if value.as_rule() == Rule::parentheses => self.contents(value)?,
            Some(value) => self.term(value)?,
            None if before_key.is_empty() => ExprKind::term("True", span).at(span),
            None if before_key == "!" => ExprKind::term("False", span).at(span),
            None => ExprKind::Number(before_key.into()).at(span),
        };
        Ok(ExprKind::Pair { key: key[..identifier_length(key)].into(), value: Box::new(value) })
    }

    #[inline(never)]
    fn sigiled(&mut self, node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        let inner = self.next(&mut node.into_inner())?;
        let sigils = self.slice(Span { end: self.span(&inner).start, ..span });
        let has_several = inner.as_rule() == Rule::parentheses && inner.clone().into_inner().len() > 1;
        let mut operand = if has_several { self.sequence(inner)? } else { self.term(inner)? };
        for sigil in sigils.chars().rev() {
            operand = ExprKind::Contextualize { sigil, operand: Box::new(operand) }.at(span);
            self.grow(span)?;
        }
        Ok(operand.kind)
    }

    /// After a sigil, statements in parentheses give the value of the last, and no list.
    fn sequence(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let (mut statements, mut arguments) = (node.into_inner(), Vec::new());
        while let Some(statement) = statements.next() {
            let statement = Box::new(self.inner_statement(statement)?);
            let kind = match statements.peek() {
                Some(_) => ExprKind::Prefixed { keyword: "sink".into(), body: Body::Statement(statement) },
                None => ExprKind::Parens(statement),
            };
            arguments.push(kind.at(span));
        }
        self.grow(span)?;
        Ok(ExprKind::Intrinsic { name: "last-statement", arguments }.at(span))
    }

    #[inline(never)]
    fn indirect_name(&mut self, node: Node) -> Parsed<ExprKind> {
        let (span, mut parts, mut prefix) = (self.span(&node), Vec::new(), None);
        for part in node.into_inner() {
            let place = self.span(&part);
            match part.as_rule() {
                Rule::name => parts.push(ExprKind::Str(self.text(&part).into()).at(place)),
                _ => {
                    parts.extend(prefix.map(|_| ExprKind::Str("::".into()).at(place)));
                    prefix = prefix.or(Some(self.slice(Span { end: place.start - 2, ..span })));
                    parts.push(self.contents(part)?);
                }
            }
        }
        Ok(ExprKind::IndirectName {
            prefix: prefix.unwrap_or_default().into(),
            name: Box::new(ExprKind::Interpolation(parts).at(span)),
        })
    }

    #[inline(never)]
    fn requirement(&mut self, node: Node) -> Parsed<ExprKind> {
        let nodes = &mut node.into_inner();
        let first = self.next(nodes)?;
        let mut module = if first.as_rule() == Rule::name {
            ExprKind::Str(self.text(&first).into()).at(self.span(&first))
        } else {
            self.term(first)?
        };
        let mut symbols = Vec::new();
        for part in nodes {
            match part.as_rule() {
                Rule::pair => {}
                Rule::literal => {
                    symbols = self
                        .text(&part)
                        .trim_matches(['<', '>'])
                        .split_whitespace()
                        .map(String::from)
                        .collect()
                }
                _ => module = self.postfix(module, part, None, false)?,
            }
        }
        Ok(ExprKind::Require {
            module: if let ExprKind::IndirectName { name, .. } = module.kind { name } else { module.into() },
            symbols,
        })
    }

    /// A `type_name` or a `full_type`.
    pub(super) fn type_name(&mut self, node: Node) -> Parsed<TypeName> {
        if node.as_rule() == Rule::full_type {
            return self.full_type(node);
        }
        let span = self.span(&node);
        let parts = node.into_inner();
        let written =
            self.slice(Span { end: parts.peek().map_or(span.end, |part| self.span(&part).start), ..span });
        let captured = written.strip_prefix("::").filter(|name| !name.starts_with('?'));
        let mut name =
            TypeName { captured: captured.is_some(), ..TypeName::plain(captured.unwrap_or(written), span) };
        for part in parts {
            match (part.as_rule(), self.text(&part)) {
                (Rule::brackets, _) => name.arguments = Some(self.arguments(Some(part))?),
                (Rule::parentheses, _) => name.call = Some(self.arguments(Some(part))?),
                (_, ":D") => name.smiley = Some(Smiley::Defined),
                (_, ":U") => name.smiley = Some(Smiley::Undefined),
                _ => name.smiley = Some(Smiley::Either),
            }
        }
        Ok(name)
    }

    fn full_type(&mut self, node: Node) -> Parsed<TypeName> {
        let mut parts = node.into_inner();
        let last = parts.next_back().ok_or_else(|| self.malformed())?;
        let mut inner = self.type_name(last)?;
        for part in parts.rev() {
            let mut outer = self.type_name(part)?;
            let inner_span = inner.span;
            outer.span = join(outer.span, inner_span);
            outer.arguments = Some(vec![ExprKind::Name(Box::new(inner)).at(inner_span)]);
            self.grow(outer.span)?;
            inner = outer;
        }
        Ok(inner)
    }
}

fn starts_hash(first: &Expr) -> bool {
    match &first.kind {
        ExprKind::Pair { .. } => true,
        ExprKind::Infix { operator: Operator::Plain(symbol), .. } => symbol == "=>",
        ExprKind::Infix { operator: Operator::Reversed(inner), .. } => {
            **inner == Operator::Plain("=>".into())
        }
        ExprKind::Variable(name) => name.starts_with('%'),
        _ => false,
    }
}
