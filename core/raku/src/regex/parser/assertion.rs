//! Reads what stands in angle brackets: rules, lookarounds, word lists and character classes.

use super::{Parsed, Parser, any_number_of, look, named, not_supported, syntax, white_space};
use crate::regex::class::{self, Class, Member};
use crate::regex::{Anchor, Node};
use alloc::vec::Vec;
use alloc::{format, vec};

impl Parser<'_> {
    /// What follows `<`, up to and including its `>`.
    pub(super) fn assertion(&mut self) -> Parsed {
        if self.rest.starts_with(char::is_whitespace) {
            let words = self.take(|next| next != '>').split_whitespace();
            let branches = words.map(|word| self.literal(word)).collect();
            return self.close(Node::Alternatives { branches, longest: true });
        }
        let negated = self.eat("!");
        if negated || self.eat("?") {
            let inner = if self.eat(">") { Node::Sequence(Vec::new()) } else { self.rule(false)? };
            return Ok(look(inner, false, negated));
        }
        if self.eat("|w>") {
            return Ok(Node::Anchor(Anchor::WordBoundary));
        }
        let start = self.rest;
        let alias = self.identifier();
        if !self.eat("=") {
            self.rest = start;
            return self.rule(true);
        }
        Ok(match self.rule(true)? {
            Node::Variable { index, ignore_case, as_source, .. } => {
                named(alias, Node::Variable { index, ignore_case, as_source, captures: true }, true)
            }
            rule => named(alias, rule, false),
        })
    }

    fn close(&mut self, node: Node) -> Parsed {
        if self.eat(">") { Ok(node) } else { not_supported("this kind of assertion") }
    }

    fn rule(&mut self, may_capture: bool) -> Parsed {
        if let Some(variable) = self.variable(true)? {
            return self.close(variable);
        }
        if self.rest.starts_with(['[', '-', '+', ':']) {
            return self.class();
        }
        let captures = !self.eat(".") && !self.eat("&") && may_capture;
        let start = self.rest;
        let name = self.identifier();
        let node = match name {
            "" if self.rest.starts_with('{') => return not_supported("a code assertion"),
            "" => return not_supported("this kind of assertion"),
            "before" | "after" => {
                // The assertion has already counted this level.
                self.depth -= 1;
                let inner = self.group(">");
                self.depth += 1;
                let node = look(inner?, name == "after", false);
                return Ok(if captures { named(name, node, true) } else { node });
            }
            _ if self.rest.trim_start().starts_with(['+', '-']) => {
                self.rest = start;
                return self.class();
            }
            "ws" => white_space(),
            "wb" => Node::Anchor(Anchor::WordBoundary),
            "ww" => Node::Anchor(Anchor::WithinWord),
            "ident" => {
                let first = Member::Where(|first| class::is_word(first) && !first.is_numeric(), true);
                Node::Sequence(vec![Node::Class(Class::of(first)), any_number_of(class::is_word)])
            }
            _ => match class::named(name) {
                Some(member) => Node::Class(Class::of(member)),
                None => self.interpolate(format!("&{name}"), false, captures),
            },
        };
        self.close(if captures { named(name, node, true) } else { node })
    }

    fn class(&mut self) -> Parsed {
        let mut class = Class { terms: Vec::new(), ignore_case: self.flags.ignore_case };
        while !self.eat(">") {
            let adds = self.eat("+") || !self.eat("-");
            self.space();
            if self.eat("[") {
                self.enumeration(adds, &mut class)?;
            } else {
                let name = self.take(|next| class::is_word(next) || next == ':' || next == '!');
                let Some(member) = class::named(name) else {
                    return not_supported(&format!("the character class <{name}>"));
                };
                class.terms.push((adds, member));
            }
            self.space();
        }
        Ok(Node::Class(class))
    }

    /// What follows `[` in a class.
    fn enumeration(&mut self, adds: bool, class: &mut Class) -> Parsed<()> {
        let mut previous = None;
        loop {
            self.take(char::is_whitespace);
            if self.eat("]") {
                return Ok(());
            }
            if self.rest.starts_with('-')
                && previous.is_some()
                && !self.rest[1..].trim_start().starts_with(']')
            {
                return syntax("Unsupported use of - as character range; in Raku please use .. or \\-");
            }
            let mut member = self.member()?;
            self.take(char::is_whitespace);
            previous = matches!(member, Member::Range(..)).then_some(());
            if self.eat("..") {
                self.take(char::is_whitespace);
                previous = None;
                member = match (member, self.member()?) {
                    (Member::Range(first, _), Member::Range(last, _)) if first <= last => {
                        Member::Range(first, last)
                    }
                    _ => return syntax("Illegal character range in regex"),
                };
            }
            class.terms.push((adds, member));
        }
    }

    fn member(&mut self) -> Parsed<Member> {
        match self.next()? {
            '\\' => self.escape(),
            next => Ok(Member::Range(next, next)),
        }
    }
}
