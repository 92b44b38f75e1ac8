//! Declarations of variables, routines and types.

use super::{Builder, Node, Nodes, Parsed, Rule, statements::attach_signature, syntax_error, take};
use crate::scan::Token;
use crate::{ast::*, hinted_error};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use session::Span;

/// What comes before the keyword of a declaration.
struct Scope {
    declarator: Option<Declarator>,
    declared_type: Option<TypeName>,
    start: u32,
    end: u32,
}

impl Scope {
    fn type_as_trait(&mut self, kind: fn(TypeName) -> TraitKind) -> Vec<Trait> {
        self.declared_type
            .take()
            .map(|name| Trait { span: name.span, kind: kind(name) })
            .into_iter()
            .collect()
    }
}

impl Builder<'_> {
    pub(super) fn declaration(&mut self, mut node: Node) -> Parsed<ExprKind> {
        let span = self.span(&node);
        let mut scope = Scope { declarator: None, declared_type: None, start: span.start, end: span.end };
        if node.as_rule() == Rule::scoped {
            scope.declarator = Some(match self.keyword(&node) {
                "my" => Declarator::My,
                "our" => Declarator::Our,
                "has" | "HAS" => Declarator::Has,
                "supersede" => Declarator::Supersede,
                "state" => Declarator::State,
                "anon" => Declarator::Anon,
                "augment" => Declarator::Augment,
                _ => Declarator::Unit,
            });
            let nodes = &mut node.into_inner();
            scope.declared_type =
                take(nodes, Rule::full_type).map(|name| self.type_name(name)).transpose()?;
            node = self.next(nodes)?;
        }
        let (rule, keyword) = (node.as_rule(), self.keyword(&node));
        let keyword_end = self.span(&node).start + keyword.len() as u32;
        let nodes = &mut node.into_inner();
        match rule {
            Rule::variables => self.variables(scope, nodes),
            Rule::routine => self.routine(scope, keyword, nodes),
            Rule::package => self.package(scope, keyword, keyword_end, nodes),
            Rule::enumeration => self.enumeration(scope, nodes),
            Rule::subset => self.subset(scope, nodes),
            _ => self.constant(scope, nodes),
        }
    }

    /// A lone `::` stands for no name.
    fn declared_name(&self, nodes: &mut Nodes) -> Option<String> {
        let name = super::normal_name(self.text(&take(nodes, Rule::name)?).trim_start_matches(':'));
        (!name.is_empty()).then_some(name)
    }

    #[inline(never)]
    fn variables(&mut self, scope: Scope, nodes: &mut Nodes) -> Parsed<ExprKind> {
        let first = self.next(nodes)?;
        let target = match first.as_rule() {
            Rule::variable => DeclarationTarget::One { name: self.name(&first), span: self.span(&first) },
            _ => DeclarationTarget::Several(self.signature(first)?),
        };
        let shape = take(nodes, Rule::block)
            .or_else(|| take(nodes, Rule::brackets))
            .map(|shape| self.contents(shape))
            .transpose()?;
        let is_hash = matches!(&target, DeclarationTarget::One { name, .. } if name.starts_with('%'));
        let key_type = shape.as_ref().filter(|_| is_hash).and_then(|key| match &key.kind {
            ExprKind::Name(name) => Some((**name).clone()),
            ExprKind::Call { name, arguments } if arguments.is_empty() => {
                Some(TypeName::plain(name, key.span))
            }
            _ => None,
        });
        let shape = shape.filter(|_| key_type.is_none());
        Ok(ExprKind::Variables(Box::new(VariableDeclaration {
            declarator: scope.declarator.unwrap_or(Declarator::My),
            declared_type: scope.declared_type,
            target,
            key_type,
            shape,
            traits: self.traits(nodes)?,
            constraint: nodes.next().map(|constraint| self.inner_expression(constraint)).transpose()?,
            initializer: None,
        })))
    }

    #[inline(never)]
    fn constant(&mut self, scope: Scope, nodes: &mut Nodes) -> Parsed<ExprKind> {
        let name = self.name(&self.next(nodes)?);
        let traits = self.traits(nodes)?;
        let operator = self.next(nodes)?;
        if !["=", ":="].contains(&self.text(&operator)) {
            return Err(syntax_error(self.span(&operator), "expected '=' and the constant's value"));
        }
        let value = self.expression(self.next(nodes)?)?;
        let Scope { declarator, declared_type, .. } = scope;
        Ok(ExprKind::Constant(Box::new(ConstantDeclaration {
            declarator,
            declared_type,
            name,
            traits,
            value,
        })))
    }

    #[inline(never)]
    fn routine(&mut self, mut scope: Scope, keyword: &str, nodes: &mut Nodes) -> Parsed<ExprKind> {
        let block = nodes
            .clone()
            .next_back()
            .filter(|last| matches!(last.as_rule(), Rule::block | Rule::string))
            .and_then(|_| nodes.next_back());
        let before_body = self.slice(Span {
            start: scope.start,
            end: block.as_ref().map_or(scope.end, |block| self.span(block).start),
        });
        let header = Span { start: scope.start, end: scope.start + before_body.trim_end().len() as u32 };
        let multiness = match keyword {
            "multi" => Multiness::Multi,
            "proto" => Multiness::Proto,
            _ => Multiness::Only,
        };
        let mut kind = match take(nodes, Rule::routine_kind).map(|kind| self.text(&kind)) {
            Some("method") => RoutineKind::Method,
            Some("submethod") => RoutineKind::Submethod,
            Some("token" | "rule" | "regex") => RoutineKind::Regex,
            Some("macro") => RoutineKind::Macro,
            _ => RoutineKind::Sub,
        };
        let token = take(&mut nodes.clone(), Rule::name).and_then(|name| self.token(&name));
        let precedence = if let Some(Token::Declared(precedence)) = token { Some(precedence) } else { None };
        let mut name = self.declared_name(nodes);
        if name.is_none() && matches!(keyword, "only" | "multi" | "proto") {
            return Err(syntax_error(
                header,
                &alloc::format!("Cannot put '{keyword}' on an anonymous routine"),
            )
            .thrown_as("X::Anon::Multi"));
        }
        if let Some(name) = name.as_mut().filter(|name| name.starts_with(['!', '^'])) {
            if kind == RoutineKind::Sub {
                return Err(syntax_error(header, "only a method's name can start with '!' or '^'"));
            }
            kind = if name.remove(0) == '!' { RoutineKind::PrivateMethod } else { RoutineKind::MetaMethod };
        }
        let signature =
            take(nodes, Rule::signature).map(|signature| self.signature(signature)).transpose()?;
        let mut traits = scope.type_as_trait(TraitKind::Returns);
        traits.append(&mut self.traits(nodes)?);
        let mut body = match block {
            Some(block) if block.as_rule() == Rule::block => self.block(block)?,
            Some(regex) => Box::new(Block {
                span: self.span(&regex),
                statements: vec![self.term(regex)?],
                ..Block::default()
            }),
            None if scope.declarator == Some(Declarator::Unit) => Box::default(),
            None => {
                return Err(hinted_error(
                    header,
                    "expected a block after this",
                    "a block is code between { and }",
                )
                .thrown_as("X::Syntax::Missing"));
            }
        };
        if let (Multiness::Proto, [only @ Expr { kind: ExprKind::Whatever, .. }]) =
            (multiness, &mut body.statements[..])
        {
            only.kind = ExprKind::OnlyStar;
        }
        if let Some(signature) = signature {
            attach_signature(&mut body, signature)?;
        }
        let declarator = scope.declarator;
        Ok(ExprKind::Routine(Box::new(RoutineDeclaration {
            declarator,
            multiness,
            kind,
            name,
            body: *body,
            traits,
            precedence,
            header,
        })))
    }

    #[inline(never)]
    fn package(
        &mut self,
        scope: Scope,
        keyword: &str,
        keyword_end: u32,
        nodes: &mut Nodes,
    ) -> Parsed<ExprKind> {
        let mut header = Span { start: scope.start, end: keyword_end };
        header.end = take(&mut nodes.clone(), Rule::name).map_or(header.end, |name| self.span(&name).end);
        let name = self.declared_name(nodes);
        let mut adverbs = vec![];
        while let Some(adverb) = take(nodes, Rule::pair) {
            adverbs.push(self.term(adverb)?);
        }
        let signature =
            take(nodes, Rule::signature).map(|signature| self.signature(signature)).transpose()?;
        if let Some(signature) = &signature {
            let inside = self.source.get(signature.span.end as usize..).unwrap_or_default();
            header.end = signature.span.end + inside.find([']', ')']).map_or(0, |index| index as u32 + 1);
            if ["class", "grammar", "module", "package"].contains(&keyword)
                || self.slice(header).ends_with(')')
            {
                let hint = "only a role has parameters, in [ ]; a class inherits with 'is'";
                return Err(hinted_error(
                    signature.span,
                    &format!("this {keyword} cannot have these parameters"),
                    hint,
                ));
            }
        }
        let traits = self.traits(nodes)?;
        let body = match (nodes.next(), scope.declarator == Some(Declarator::Unit)) {
            (Some(block), false) => *self.block(block)?,
            (None, true) => Block::default(),
            (Some(_), true) => {
                return Err(syntax_error(header, "a 'unit' declaration ends in ';' and takes no block"));
            }
            (None, false) => {
                let hint = "add a body between { and }, or put 'unit' first to use the rest of the file";
                return Err(hinted_error(header, &format!("this {keyword} has no body"), hint));
            }
        };
        let declarator = scope.declarator;
        Ok(ExprKind::Package(Box::new(PackageDeclaration {
            declarator,
            keyword: keyword.into(),
            name,
            adverbs,
            signature,
            traits,
            body,
            header,
        })))
    }

    #[inline(never)]
    fn enumeration(&mut self, scope: Scope, nodes: &mut Nodes) -> Parsed<ExprKind> {
        Ok(ExprKind::Enum(Box::new(EnumDeclaration {
            declarator: scope.declarator,
            declared_type: scope.declared_type,
            name: self.declared_name(nodes),
            traits: self.traits(nodes)?,
            values: self.term(self.next(nodes)?)?,
        })))
    }

    #[inline(never)]
    fn subset(&mut self, mut scope: Scope, nodes: &mut Nodes) -> Parsed<ExprKind> {
        let name = self.declared_name(nodes);
        let mut traits = scope.type_as_trait(TraitKind::Of);
        traits.append(&mut self.traits(nodes)?);
        let constraint = nodes.next().map(|constraint| self.expression(constraint)).transpose()?;
        Ok(ExprKind::Subset(Box::new(SubsetDeclaration {
            declarator: scope.declarator,
            name,
            traits,
            constraint,
        })))
    }
}
