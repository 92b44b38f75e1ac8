//! Blocks, statements and control structures.

use super::{Builder, Node, Nodes, Parsed, Rule, join, syntax_error, take};
use crate::{ast::*, hinted_error};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use core::mem;
use session::Span;

impl<'a> Builder<'a> {
    /// A block of `nodes`, and whether it uses `$_`.
    pub(super) fn statements(&mut self, mut nodes: Nodes, span: Span) -> Parsed<(Block, bool)> {
        let outer = mem::take(&mut self.usage);
        let height = mem::take(&mut self.height);
        let mut statements = Vec::with_capacity(nodes.len());
        let mut unit = None;
        for node in &mut nodes {
            let statement = self.statement(node)?;
            let declarator = match &statement.kind {
                ExprKind::Package(it) => it.declarator,
                ExprKind::Routine(it) => it.declarator,
                _ => None,
            };
            if declarator == Some(Declarator::Unit) {
                let is_package = |it: &Expr| matches!(&it.kind, ExprKind::Package(_));
                if is_package(&statement) && statements.iter().any(is_package) {
                    let hint = "a file can have only one 'unit' declaration, and no package before it";
                    return Err(hinted_error(
                        statement.span,
                        "Too late for unit-scoped package definition; please use the block form",
                        hint,
                    )
                    .thrown_as("X::UnitScope::TooLate"));
                }
                unit = unit.or(Some(statements.len()));
            }
            if matches!(&statement.kind, ExprKind::Use(it) if it.name.starts_with("v6."))
                && !statements.is_empty()
            {
                return Err(syntax_error(
                    statement.span,
                    "Too late to switch language version. Must be used as the very first statement.",
                )
                .thrown_as("X::Language::TooLate"));
            }
            statements.push(statement);
        }
        if let Some(index) = unit {
            let rest = statements.split_off(index + 1);
            let (body, header) = match statements.last_mut() {
                Some(Expr { kind: ExprKind::Package(package), span }) => (&mut package.body, *span),
                Some(Expr { kind: ExprKind::Routine(routine), span }) => (&mut routine.body, *span),
                _ => return Err(self.malformed()),
            };
            (body.statements, body.span) = (rest, Span { start: header.end, ..span });
        }
        self.grow(span)?;
        self.height = self.height.max(height);
        let usage = mem::replace(&mut self.usage, outer);
        Ok((Block { signature: None, placeholders: usage.placeholders, statements, span }, usage.topic))
    }

    /// A bare or pointy block.
    pub(super) fn block(&mut self, node: Node) -> Parsed<Box<Block>> {
        let span = self.span(&node);
        let is_pointy = node.as_rule() == Rule::pointy_block;
        let mut nodes = node.into_inner();
        if !is_pointy {
            return Ok(Box::new(self.statements(nodes, span)?.0));
        }
        let mut signature = self.signature(self.next(&mut nodes)?)?;
        if let Some(invocant) = signature.parameters.iter().find(|it| it.invocant) {
            return Err(syntax_error(
                invocant.span,
                "Can only use the : invocant marker in the signature for a method",
            )
            .thrown_as("X::Syntax::Signature::InvocantNotAllowed"));
        }
        if self.slice(span).starts_with('<') {
            for parameter in &mut signature.parameters {
                let kind = TraitKind::Is { name: TypeName::plain("rw", parameter.span), argument: None };
                parameter.traits.push(Trait { kind, span: parameter.span });
            }
        }
        let mut block = self.block(self.next(&mut nodes)?)?;
        block.span = span;
        attach_signature(&mut block, signature)?;
        Ok(block)
    }

    fn body(&mut self, nodes: &mut Nodes) -> Parsed<Body> {
        Ok(Body::Block(self.block(self.next(nodes)?)?))
    }

    /// A statement in a block, where a bare block runs at once.
    pub(super) fn statement(&mut self, node: Node) -> Parsed<Expr> {
        let mut statement = self.inner_statement(node)?;
        if let ExprKind::Closure(block) = &mut statement.kind
            && block.signature.is_none()
        {
            statement.kind = ExprKind::Do(mem::take(block));
        }
        Ok(statement)
    }

    /// A statement in brackets, where a bare block is a value.
    pub(super) fn inner_statement(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let mut nodes = node.into_inner();
        let first = self.next(&mut nodes)?;
        let height = mem::take(&mut self.height);
        let mut statement = match first.as_rule() {
            Rule::expression => self.expression(first)?,
            Rule::label => {
                let label = Some(self.keyword(&first).into());
                let labelled = self.next(&mut nodes)?;
                let mut statement = match labelled.as_rule() {
                    Rule::expression => self.expression(labelled)?,
                    _ => self.control(labelled)?.at(span),
                };
                if let ExprKind::Loop(inner) = &mut statement.kind {
                    inner.label = label;
                }
                statement
            }
            _ => self.control(first)?.at(span),
        };
        if let [first, second] = &nodes.clone().collect::<Vec<_>>()[..]
            && (is_loop_modifier(self.keyword(first)) || !is_loop_modifier(self.keyword(second)))
        {
            let message =
                format!("'{}' cannot follow a '{}' modifier", self.keyword(second), self.keyword(first));
            let hint = "a statement takes one conditional modifier, and then one loop; use a block for more";
            return Err(hinted_error(self.span(second), &message, hint));
        }
        for modifier in nodes {
            statement = self.modified(statement, modifier)?;
        }
        self.height = self.height.max(height);
        Ok(statement)
    }

    #[inline(never)]
    fn modified(&mut self, statement: Expr, modifier: Node) -> Parsed<Expr> {
        let span = join(statement.span, self.span(&modifier));
        let (keyword, condition) = self.condition(modifier)?;
        let body = match statement.kind {
            // As a modifier, `when` does not leave the block around it.
            ExprKind::Closure(block) if keyword != "when" => Body::Block(block),
            ExprKind::Do(_)
                if matches!(keyword, "while" | "until") && self.slice(span).starts_with("do {") =>
            {
                return Err(crate::obsolete(
                    span,
                    &format!("Raku has no 'do ... {keyword}'"),
                    "write 'repeat' for 'do'",
                ));
            }
            _ => Body::Statement(Box::new(statement)),
        };
        self.grow(span)?;
        Ok(governed(keyword, condition, body, false).at(span))
    }

    /// A keyword and the expression after it.
    fn condition(&mut self, node: Node) -> Parsed<(&'a str, Expr)> {
        let keyword = self.keyword(&node);
        Ok((keyword, self.expression(self.next(&mut node.into_inner())?)?))
    }

    #[inline(never)]
    fn control(&mut self, node: Node) -> Parsed<ExprKind> {
        let (rule, keyword, span) = (node.as_rule(), self.keyword(&node), self.span(&node));
        let nodes = &mut node.into_inner();
        let kind = match rule {
            Rule::conditional => self.conditional(nodes, span)?,
            Rule::topical | Rule::repeat_loop => {
                let early_body = if take(&mut nodes.clone(), Rule::condition).is_none() {
                    Some(self.body(nodes)?)
                } else {
                    None
                };
                let (keyword, condition) = self.condition(self.next(nodes)?)?;
                let body = early_body.map_or_else(|| self.body(nodes), Ok)?;
                governed(keyword, condition, body, rule == Rule::repeat_loop)
            }
            Rule::default_case => ExprKind::When { matcher: None, body: self.body(nodes)? },
            Rule::bare_loop => self.bare_loop(nodes, span)?,
            Rule::pragma => {
                let (name, mut adverbs) = (self.text(&self.next(nodes)?).into(), Vec::new());
                while let Some(adverb) = take(nodes, Rule::pair) {
                    adverbs.push(self.term(adverb)?);
                }
                ExprKind::Use(Box::new(Use {
                    keyword: keyword.into(),
                    name,
                    adverbs,
                    arguments: self.arguments(nodes.next())?,
                }))
            }
            Rule::also => ExprKind::Also(self.traits(nodes)?),
            _ => ExprKind::Trusts(Box::new(self.type_name(self.next(nodes)?)?)),
        };
        self.grow(span)?;
        Ok(kind)
    }

    fn conditional(&mut self, nodes: &mut Nodes, span: Span) -> Parsed<ExprKind> {
        let mut branches = Vec::new();
        while let Some(node) = take(nodes, Rule::condition).or_else(|| take(nodes, Rule::alternative)) {
            let (keyword, condition) = self.condition(node)?;
            branches.push(Branch { test: test(keyword), condition, body: self.body(nodes)? });
        }
        let otherwise = nodes.next().map(|node| self.block(node)).transpose()?;
        if let [Branch { test: test @ (Test::Unless | Test::Without), .. }, more @ ..] = &branches[..]
            && (otherwise.is_some() || !more.is_empty())
        {
            return Err(hinted_error(
                span,
                "'unless' and 'without' take no 'else'",
                "use 'if' or 'with' instead",
            )
            .thrown_as(if *test == Test::Unless {
                "X::Syntax::UnlessElse"
            } else {
                "X::Syntax::WithoutElse"
            }));
        }
        Ok(ExprKind::If { branches, otherwise })
    }

    fn bare_loop(&mut self, nodes: &mut Nodes, span: Span) -> Parsed<ExprKind> {
        if ![1, 4].contains(&nodes.len()) {
            return Err(syntax_error(span, "the parentheses of a 'loop' hold three parts, separated by ';'"));
        }
        let mut part = || {
            let expression = take(nodes, Rule::loop_part).and_then(|part| part.into_inner().next());
            expression.map(|expression| self.expression(expression)).transpose()
        };
        let kind = LoopKind::CStyle { start: part()?, condition: part()?, step: part()? };
        Ok(ExprKind::Loop(Box::new(Loop { label: None, kind, body: self.body(nodes)? })))
    }

    #[inline(never)]
    pub(super) fn prefixed(&mut self, node: Node) -> Parsed<ExprKind> {
        let keyword = self.keyword(&node);
        let inner = self.next(&mut node.into_inner())?;
        let body = match inner.as_rule() {
            Rule::block => Body::Block(self.block(inner)?),
            _ => Body::Statement(Box::new(self.statement(inner)?)),
        };
        Ok(match (keyword, body) {
            ("do", Body::Block(block)) => ExprKind::Do(block),
            ("do", Body::Statement(statement)) => ExprKind::Parens(statement),
            (_, body) => ExprKind::Prefixed { keyword: keyword.into(), body },
        })
    }

    /// Records `$^a`, `$:a`, `@_` or `%_`.
    pub(super) fn note_placeholder(&mut self, written: &str) {
        fn name(written: &str) -> &str {
            written[1..].trim_start_matches(['^', ':'])
        }
        let placeholders = &mut self.usage.placeholders;
        let search = placeholders
            .binary_search_by(|known| (name(known), known.as_str()).cmp(&(name(written), written)));
        if let Err(index) = search {
            placeholders.insert(index, String::from(written));
        }
    }
}

pub(super) fn attach_signature(block: &mut Block, signature: Signature) -> Parsed<()> {
    if let Some(placeholder) = block.placeholders.iter().find(|written| written[1..].starts_with(['^', ':']))
    {
        let message =
            format!("the placeholder '{placeholder}' cannot be used in a block that has a signature");
        return Err(syntax_error(block.span, &message).thrown_as("X::Signature::Placeholder"));
    }
    block
        .placeholders
        .retain(|written| signature.parameters.iter().all(|parameter| parameter.variable != *written));
    block.signature = Some(signature);
    Ok(())
}

fn is_loop_modifier(keyword: &str) -> bool {
    matches!(keyword, "for" | "while" | "until" | "given")
}

fn test(keyword: &str) -> Test {
    match keyword {
        "unless" => Test::Unless,
        "with" | "orwith" => Test::With,
        "without" => Test::Without,
        _ => Test::If,
    }
}

fn governed(keyword: &str, condition: Expr, body: Body, repeat: bool) -> ExprKind {
    let kind = match keyword {
        "for" => LoopKind::For(condition),
        "while" | "until" => LoopKind::While { condition, until: keyword == "until", repeat },
        "whenever" => return ExprKind::Prefixed { keyword: keyword.into(), body },
        "given" => return ExprKind::Given { topic: Box::new(condition), body },
        "when" => return ExprKind::When { matcher: Some(Box::new(condition)), body },
        _ => {
            return ExprKind::If {
                branches: vec![Branch { test: test(keyword), condition, body }],
                otherwise: None,
            };
        }
    };
    ExprKind::Loop(Box::new(Loop { label: None, kind, body }))
}
