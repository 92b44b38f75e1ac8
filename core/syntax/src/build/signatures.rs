//! Signatures and traits.

use super::{Builder, Node, Nodes, Parsed, Rule, identifier_length, syntax_error, take};
use crate::{ast::*, hinted_error};
use alloc::{string::String, vec, vec::Vec};
use core::mem;

impl Builder<'_> {
    pub(super) fn signature(&mut self, node: Node) -> Parsed<Signature> {
        let height = mem::take(&mut self.height);
        let mut signature = Signature { span: self.span(&node), ..Signature::default() };
        let mut after_semicolons = false;
        let mut follows_parameter = false;
        for node in node.into_inner() {
            let place = self.span(&node);
            match (node.as_rule(), self.text(&node)) {
                (Rule::parameter, "") => follows_parameter = false,
                (Rule::parameter, _) => {
                    let mut parameter = Parameter { after_semicolons, span: place, ..Parameter::default() };
                    for part in node.into_inner() {
                        self.parameter_part(&mut parameter, part)?;
                    }
                    signature.parameters.push(parameter);
                    follows_parameter = true;
                }
                (Rule::parameter_separator, ";;") => after_semicolons = true,
                (Rule::parameter_separator, _) if !follows_parameter => {
                    return Err(syntax_error(place, "expected a parameter before this")
                        .thrown_as("X::Syntax::Malformed"));
                }
                (Rule::parameter_separator, ":") => match &mut signature.parameters[..] {
                    [only] => only.invocant = true,
                    _ => {
                        return Err(syntax_error(place, "only the first parameter can be the invocant")
                            .thrown_as("X::Syntax::Signature::InvocantMarker"));
                    }
                },
                (Rule::parameter_separator, _) => {}
                _ => signature.returns = Some(self.term(node)?),
            }
        }
        self.grow(signature.span)?;
        self.height = self.height.max(height);
        Ok(signature)
    }

    /// The signature that is the only child of `node`.
    pub(super) fn inner_signature(&mut self, node: Node) -> Parsed<Signature> {
        self.signature(self.next(&mut node.into_inner())?)
    }

    fn parameter_part(&mut self, parameter: &mut Parameter, part: Node) -> Parsed<()> {
        let (place, text) = (self.span(&part), self.text(&part));
        let has_variable = !parameter.variable.is_empty();
        match part.as_rule() {
            Rule::variable | Rule::named | Rule::full_type | Rule::literal if has_variable => {
                return Err(hinted_error(
                    place,
                    "expected the parameter to end before this",
                    "a comma may be missing",
                )
                .thrown_as("X::Syntax::Malformed"));
            }
            Rule::variable => parameter.variable = self.name(&part),
            Rule::full_type => match self.type_name(part)? {
                name if name.captured && name.smiley.is_none() => parameter.type_captures.push(name.name),
                name if name.captured => {
                    parameter.type_captures.push(name.name);
                    parameter.declared_type.get_or_insert(TypeName::plain("Mu", place)).smiley = name.smiley;
                }
                _ if parameter.declared_type.is_some() => {
                    let hint = "a parameter has one type, and its name starts with $, @, % or &";
                    return Err(hinted_error(place, "expected a variable after the parameter's type", hint));
                }
                name => parameter.declared_type = Some(name),
            },
            Rule::shape => parameter.is_shaped = true,
            Rule::literal => parameter.literal = Some(self.term(part)?),
            Rule::named => self.named_parameter(parameter, part)?,
            Rule::quantifier => match text {
                "?" | "!" if !has_variable && parameter.kind == ParameterKind::Positional => {
                    return Err(hinted_error(
                        place,
                        &alloc::format!("expected a variable before '{text}'"),
                        "a lone $ will do",
                    )
                    .thrown_as("X::Syntax::Malformed"));
                }
                "?" | "!" => parameter.optional = Some(text == "?"),
                _ if has_variable => {
                    return Err(syntax_error(place, "this goes before the parameter's name"));
                }
                "*" => parameter.kind = ParameterKind::Slurpy,
                "**" => parameter.kind = ParameterKind::SlurpyUnflattened,
                "+" => parameter.kind = ParameterKind::SlurpyOneArgument,
                "|" => parameter.kind = ParameterKind::Capture,
                _ => parameter.sigilless = true,
            },
            Rule::trait_use => parameter.traits.push(self.trait_use(part)?),
            Rule::constraint => parameter.constraints.push(self.inner_expression(part)?),
            Rule::default_value => parameter.default = Some(self.inner_expression(part)?),
            Rule::signature_literal => parameter.code_signature = Some(self.inner_signature(part)?),
            _ => {
                if !has_variable && parameter.kind != ParameterKind::Capture {
                    parameter.variable = if text.starts_with('[') { "@" } else { "$" }.into();
                }
                parameter.destructure = Some(self.inner_signature(part)?);
            }
        }
        Ok(())
    }

    fn named_parameter(&mut self, parameter: &mut Parameter, node: Node) -> Parsed<()> {
        let place = self.span(&node);
        let key = self.text(&node).trim_start_matches(|first: char| !first.is_alphabetic() && first != '_');
        let mut names = vec![String::from(&key[..identifier_length(key)])];
        let inner = self.next(&mut node.into_inner())?;
        if inner.as_rule() == Rule::variable {
            parameter.variable = self.name(&inner);
        } else {
            let mut inside = self.signature(inner)?.parameters;
            let Some(inner) = inside.pop().filter(|_| inside.is_empty()) else {
                return Err(syntax_error(place, "expected one variable in these parentheses"));
            };
            if let ParameterKind::Named(mut aliases) = inner.kind {
                names.append(&mut aliases);
            }
            parameter.variable = inner.variable;
            parameter.sigilless = inner.sigilless;
            parameter.destructure = inner.destructure;
        }
        parameter.kind = ParameterKind::Named(names);
        Ok(())
    }

    /// The expression that is the only child of `node`.
    pub(super) fn inner_expression(&mut self, node: Node) -> Parsed<Expr> {
        self.expression(self.next(&mut node.into_inner())?)
    }

    pub(super) fn traits(&mut self, nodes: &mut Nodes) -> Parsed<Vec<Trait>> {
        let mut traits = Vec::new();
        while let Some(node) = take(nodes, Rule::trait_use) {
            traits.push(self.trait_use(node)?);
        }
        Ok(traits)
    }

    fn trait_use(&mut self, node: Node) -> Parsed<Trait> {
        let (span, keyword) = (self.span(&node), self.keyword(&node));
        let nodes = &mut node.into_inner();
        let first = self.next(nodes)?;
        if keyword == "handles" {
            return Ok(Trait { kind: TraitKind::Handles(self.term(first)?), span });
        }
        if keyword == "will" {
            return Ok(Trait {
                kind: TraitKind::Will { name: self.name(&first), block: self.block(self.next(nodes)?)? },
                span,
            });
        }
        let name = self.type_name(first)?;
        let kind = match keyword {
            "does" => TraitKind::Does(name),
            "hides" => TraitKind::Hides(name),
            "of" => TraitKind::Of(name),
            "returns" => TraitKind::Returns(name),
            _ => {
                let argument = match take(nodes, Rule::parentheses) {
                    Some(parentheses) => Some(self.contents(parentheses)?),
                    None => nodes.next().map(|argument| self.term(argument)).transpose()?,
                };
                TraitKind::Is { name, argument }
            }
        };
        Ok(Trait { kind, span })
    }
}
