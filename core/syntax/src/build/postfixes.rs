//! Calls, subscripts and what else follows a term.

use super::{Builder, Node, Nodes, Parsed, Rule, Token, comma_items, join, syntax_error, take};
use crate::{ast::*, hinted_error};
use alloc::{boxed::Box, format, vec::Vec};
use session::Span;

impl Builder<'_> {
    #[inline(never)]
    pub(super) fn postfix(
        &mut self,
        target: Expr,
        node: Node,
        token: Option<Token>,
        hyper: bool,
    ) -> Parsed<Expr> {
        let place = self.span(&node);
        let span = join(target.span, place);
        let kind = match (node.as_rule(), token) {
            (Rule::method_call | Rule::spaced_call, _) => {
                ExprKind::MethodCall(self.method_call(target, node, hyper)?)
            }
            (Rule::brackets | Rule::block | Rule::angles, _) => return self.index(target, node, hyper),
            (Rule::adverb, _) => self.with_adverb(target, node)?,
            (_, Some(Token::Unary(operator, _))) if hyper => {
                let routine = ExprKind::Variable(format!("&postfix:<{operator}>")).at(place);
                ExprKind::MethodCall(Box::new(MethodCall {
                    hyper,
                    ..plain_call(target, MethodName::Code(routine), place)
                }))
            }
            (Rule::parentheses, _) if hyper => {
                let mut arguments = self.arguments(Some(node))?;
                arguments.insert(0, target);
                ExprKind::Intrinsic { name: "hyper-invoke", arguments }
            }
            _ if hyper => ExprKind::Unanalysed("this postfix after a hyper arrow"),
            (_, Some(Token::Unary(operator, _))) => ExprKind::Postfix { operator, operand: Box::new(target) },
            (_, Some(Token::Literal(ExprKind::Number(digits)))) => {
                let mut exponent = ExprKind::Number(digits.trim_start_matches(['-', '+']).into());
                if digits.starts_with('-') {
                    exponent =
                        ExprKind::Prefix { operator: "-".into(), operand: Box::new(exponent.at(place)) };
                }
                let operator = Operator::Plain("**".into());
                ExprKind::Infix { operator, left: Box::new(target), right: Box::new(exponent.at(place)) }
            }
            _ => match self.token(&node) {
                Some(Token::Brackets(name)) => ExprKind::Call {
                    name,
                    arguments: [target, ExprKind::Parens(self.contents(node)?.into()).at(place)].into(),
                },
                _ => ExprKind::Invoke { callee: Box::new(target), arguments: self.arguments(Some(node))? },
            },
        };
        Ok(kind.at(span))
    }

    #[inline(never)]
    fn with_adverb(&mut self, mut target: Expr, node: Node) -> Parsed<ExprKind> {
        let adverb = self.term(node)?;
        let governed = match &mut target.kind {
            ExprKind::Contextualize { operand, .. } => &mut operand.kind,
            other => other,
        };
        match governed {
            ExprKind::Index(index) => index.adverbs.push(adverb),
            ExprKind::MethodCall(call) => call.arguments.push(adverb),
            ExprKind::Call { arguments, .. } | ExprKind::Invoke { arguments, .. } => arguments.push(adverb),
            _ => {
                // The target stays, since it may declare something.
                let refusal = ExprKind::Unanalysed("an adverb that follows neither a call nor a subscript");
                return Ok(ExprKind::List([refusal.at(adverb.span), target].into()));
            }
        }
        Ok(target.kind)
    }

    #[inline(never)]
    fn index(&mut self, mut target: Expr, node: Node, hyper: bool) -> Parsed<Expr> {
        let span = join(target.span, self.span(&node));
        let associative = node.as_rule() != Rule::brackets;
        let indexed = |target, index| {
            ExprKind::Index(Box::new(Index { target, associative, index, adverbs: Vec::new(), hyper }))
                .at(span)
        };
        if node.as_rule() == Rule::angles {
            let keys = Some(self.term(node)?)
                .filter(|keys| !matches!(&keys.kind, ExprKind::List(keys) if keys.is_empty()));
            return Ok(indexed(target, keys));
        }
        let dimensions = node.into_inner();
        if dimensions.peek().is_none() {
            return Ok(indexed(target, None));
        }
        let indexes =
            dimensions.map(|dimension| self.inner_statement(dimension)).collect::<Parsed<Vec<_>>>()?;
        if let [index] = &indexes[..]
            && !associative
            && let Some(back) = from_the_end(index)
        {
            let message = format!("Raku has no negative subscript -{back} to index from the end");
            return Err(crate::obsolete(index.span, &message, &format!("write *-{back} instead")));
        }
        let is_slice = |index: &Expr| match &index.kind {
            ExprKind::Whatever | ExprKind::List(_) => true,
            ExprKind::Variable(name) => name.starts_with('@'),
            ExprKind::Prefix { operator, .. } => operator == "^",
            ExprKind::Infix { operator: Operator::Plain(operator), .. } => operator.contains(".."),
            _ => false,
        };
        if indexes[..indexes.len() - 1].iter().any(is_slice) {
            let arguments =
                [ExprKind::term(if associative { "True" } else { "False" }, span).at(span), target]
                    .into_iter()
                    .chain(indexes)
                    .collect();
            return Ok(ExprKind::Intrinsic { name: "slice-dimensions", arguments }.at(span));
        }
        if indexes.len() > 1 && !associative && !hyper && !indexes.iter().any(is_slice) {
            let count = ExprKind::Number(alloc::format!("{}", indexes.len())).at(span);
            target =
                ExprKind::Intrinsic { name: "with-dimensions", arguments: [target, count].into() }.at(span);
        }
        for index in indexes {
            target = indexed(target, Some(index));
            self.grow(span)?;
        }
        Ok(target)
    }

    pub(super) fn method_call(&mut self, invocant: Expr, node: Node, hyper: bool) -> Parsed<Box<MethodCall>> {
        let nodes = &mut node.into_inner();
        let mode = match take(nodes, Rule::call_mode).map(|mode| self.text(&mode)) {
            Some("^") => CallMode::Meta,
            Some("!") => CallMode::Private,
            Some("?") => CallMode::Maybe,
            Some("*") => CallMode::All,
            Some("+") => CallMode::AtLeastOne,
            Some(_) => CallMode::Assign,
            None => CallMode::Plain,
        };
        let name = self.next(nodes)?;
        let name_span = self.span(&name);
        let method = match name.as_rule() {
            Rule::name => MethodName::Literal(self.name(&name).trim_start_matches(':').into()),
            _ if self.text(&name).starts_with(['"', '\'']) => {
                if nodes.peek().is_none() {
                    let hint = "add (), or to join strings write '~' for the dot";
                    return Err(hinted_error(name_span, "a quoted method name needs parentheses", hint));
                }
                MethodName::Quoted(self.term(name)?)
            }
            _ => MethodName::Code(self.term(name)?),
        };
        let arguments = self.call_arguments(nodes)?;
        Ok(Box::new(MethodCall { invocant, method, mode, hyper, arguments, name_span }))
    }

    /// A method's arguments in parentheses, then those after a colon.
    pub(super) fn call_arguments(&mut self, nodes: &mut Nodes) -> Parsed<Vec<Expr>> {
        let mut arguments = self.arguments(take(nodes, Rule::parentheses))?;
        arguments.append(&mut self.arguments(nodes.next().and_then(|list| list.into_inner().next()))?);
        Ok(arguments)
    }

    /// The arguments in a pair of brackets or in a list.
    pub(super) fn arguments(&mut self, node: Option<Node>) -> Parsed<Vec<Expr>> {
        let Some(node) = node else { return Ok(Vec::new()) };
        if node.as_rule() == Rule::list {
            return Ok(comma_items(self.expression(node)?));
        }
        let mut statements = node.into_inner();
        let Some(first) = statements.next() else { return Ok(Vec::new()) };
        if statements.peek().is_some() {
            let as_list = |statement| {
                let span = self.span(&statement);
                Ok(ExprKind::List(comma_items(self.inner_statement(statement)?)).at(span))
            };
            return [first].into_iter().chain(statements).map(as_list).collect();
        }
        Ok(comma_items(self.inner_statement(first)?))
    }

    #[inline(never)]
    pub(super) fn call(&mut self, node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        let token = self.token(&node);
        let name_length = 1 + node.as_str().bytes().skip(1).take_while(|&byte| byte == b'_').count();
        let name_span = Span { end: span.start + name_length as u32, ..span };
        let list = node.into_inner().next();
        let has_invocant = list.clone().is_some_and(|list| self.has_invocant(list));
        let mut arguments = self.arguments(list)?;
        Ok(match token {
            Some(Token::Incomplete(ExprKind::Reduce { operator, triangular, .. })) => {
                ExprKind::Reduce { operator, triangular, arguments }
            }
            Some(Token::Incomplete(ExprKind::Stub { operator, .. })) => {
                let message = (!arguments.is_empty()).then(|| Box::new(super::one_or_list(arguments, span)));
                ExprKind::Stub { operator, message }
            }
            _ if has_invocant => {
                if arguments.is_empty() {
                    return Err(syntax_error(span, "expected an invocant before ':'"));
                }
                let call = plain_call(
                    arguments.remove(0),
                    MethodName::Literal(self.slice(name_span).into()),
                    name_span,
                );
                ExprKind::MethodCall(Box::new(MethodCall { arguments, ..call }))
            }
            _ => ExprKind::Call { name: super::normal_name(self.slice(name_span)), arguments },
        })
    }

    /// Whether the first of these arguments ends in a colon.
    fn has_invocant(&self, mut node: Node) -> bool {
        while matches!(node.as_rule(), Rule::parentheses | Rule::statement) {
            let Some(inner) = node.into_inner().next() else { return false };
            node = inner;
        }
        node.into_inner()
            .find(|piece| piece.as_rule() == Rule::comma)
            .is_some_and(|comma| self.text(&comma) == ":")
    }
}

pub(super) fn plain_call(invocant: Expr, method: MethodName, name_span: Span) -> MethodCall {
    MethodCall { invocant, method, mode: CallMode::Plain, hyper: false, arguments: Vec::new(), name_span }
}

/// The `1` of `-1` or `0..-1`, which count from the end in Perl.
fn from_the_end(index: &Expr) -> Option<&str> {
    match &index.kind {
        ExprKind::Prefix { operator, operand } if operator == "-" => match &operand.kind {
            ExprKind::Number(digits) if digits.bytes().all(|it| it.is_ascii_digit()) => Some(digits),
            _ => None,
        },
        ExprKind::Infix { operator: Operator::Plain(operator), left, right }
            if operator == ".." && matches!(left.kind, ExprKind::Number(_)) =>
        {
            from_the_end(right)
        }
        _ => None,
    }
}
