//! What stands in angle brackets: rules, lookarounds, word lists and character classes.

use super::{Parsed, Reader, atoms::Escaped, identifier_length, structure::captured};
use crate::not_supported;
use crate::operators::normal_name;
use crate::regex::{Anchor, Callee, Class, Key, Member, Node};
use crate::scan::{
    Frame,
    names::{extended_name_length, name_length},
    space::is_space,
};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

fn look(inner: Node, behind: bool, negated: bool) -> Node {
    Node::Look { inner: Box::new(inner), behind, negated }
}

impl Reader<'_, '_> {
    /// From `<` through its `>`.
    pub(super) fn assertion(&mut self) -> Parsed<Node> {
        let start = self.scanner.at;
        self.eat("<");
        if self.rest().starts_with(is_space) {
            let mut is_escaped = false;
            let length = self.rest().find(|next| {
                let ends = next == '>' && !is_escaped;
                is_escaped = next == '\\' && !is_escaped;
                ends
            });
            let words = self.take(length.unwrap_or(self.rest().len())).split_whitespace();
            let unescaped = |word: &str| word.replace("\\<", "<").replace("\\>", ">").replace("\\\\", "\\");
            let branches = words.map(|word| self.literal(&unescaped(word))).collect();
            return self.expect(">").map(|()| self.ratcheted(Node::Alternatives { branches, longest: true }));
        }
        self.scanner.descend()?;
        let node = self.asserted(start, true)?;
        self.scanner.depth -= 1;
        Ok(node)
    }

    /// Takes the closing `>` too.
    fn asserted(&mut self, start: usize, captures: bool) -> Parsed<Node> {
        let rest = self.rest();
        let node = match rest.chars().next().unwrap_or_default() {
            sign @ ('?' | '!') => {
                self.take(1);
                let negated = sign == '!';
                if self.rest().starts_with('{') {
                    Node::Test { code: self.block()?, negated }
                } else if self.rest().starts_with('>') {
                    let never = Node::Alternatives { branches: Vec::new(), longest: false };
                    if negated { never } else { look(never, false, true) }
                } else {
                    self.scanner.descend()?;
                    let inner = self.asserted(start, false)?;
                    self.scanner.depth -= 1;
                    return Ok(match inner {
                        Node::Look { inner, behind, negated: twice } => {
                            Node::Look { inner, behind, negated: negated != twice }
                        }
                        inner => look(inner, false, negated),
                    });
                }
            }
            '{' => {
                let code = self.block()?;
                self.call(Callee::Value { code, as_source: true, folding: self.flags.folding }, start)
            }
            '$' | '@' if self.starts_variable() => self.variable(true)?,
            '[' | '-' | '+' | ':' if !rest.starts_with("::") => self.class()?,
            _ if self.eat("|w") => Node::Anchor(Anchor::WordBoundary),
            _ if self.eat("~~") => {
                self.call(Callee::Routine { name: "&?ROUTINE".into(), arguments: None }, start)
            }
            _ if self.eat("&") => {
                let name = format!("&{}", self.take(name_length(self.rest())));
                let arguments = self.rule_arguments()?;
                return Ok(self.call(Callee::Routine { name, arguments }, start));
            }
            _ => {
                let is_method = self.eat(".");
                return self.rule(start, captures && !is_method, !is_method);
            }
        };
        self.expect(">").map(|()| node)
    }

    fn rule(&mut self, start: usize, captures: bool, may_be_lexical: bool) -> Parsed<Node> {
        let rest = self.rest();
        let name = normal_name(&rest[..extended_name_length(rest)]);
        let after = &rest[extended_name_length(rest)..];
        if name.is_empty() {
            return Err(not_supported(self.scanner.here(), "this kind of assertion in a regex"));
        }
        let is_look = name == "before" || name == "after";
        if after.trim_start().starts_with(['+', '-']) && !is_look {
            let class = self.class()?;
            return self.expect(">").map(|()| class);
        }
        self.take(rest.len() - after.len());
        let node = if self.eat("=") {
            self.scanner.descend()?;
            let aliased = self.asserted(start, true)?;
            self.scanner.depth -= 1;
            aliased
        } else if is_look && after.starts_with(is_space) {
            look(self.group(">")?, name == "after", false)
        } else if let Some(symbol) = self.symbol.clone().filter(|_| name == "sym") {
            self.expect(">")?;
            self.literal(&symbol)
        } else {
            let arguments = self.rule_arguments()?;
            self.call(Callee::Rule { name: name.clone(), may_be_lexical, arguments }, start)
        };
        Ok(if captures { captured(Key::Name(name), node) } else { node })
    }

    /// Any `( )` or `: ...`, and the closing `>`.
    fn rule_arguments(&mut self) -> Parsed<Option<usize>> {
        if self.rest().starts_with(':') {
            return self.piece(|scanner| scanner.enclosed(1, ">")).map(Some);
        }
        let arguments = self
            .rest()
            .starts_with('(')
            .then(|| self.piece(|scanner| scanner.bracketed(Frame::Statements)))
            .transpose()?;
        self.space()?;
        self.expect(">").map(|()| arguments)
    }

    /// Rules are methods, so a class that names one is made of alternatives and lookaheads.
    fn class(&mut self) -> Parsed<Node> {
        let depth = self.scanner.depth;
        let mut so_far: Option<Node> = None;
        while !self.rest().starts_with('>') {
            let adds = self.eat("+") || !self.eat("-");
            self.space()?;
            let term = self.class_term()?;
            so_far = Some(match (so_far, term) {
                (None, term) if adds => term,
                (Some(Node::Class(mut class)), Node::Class(term))
                    if term.terms.iter().all(|(adds, _)| *adds) =>
                {
                    class.terms.extend(term.terms.into_iter().map(|(_, member)| (adds, member)));
                    Node::Class(class)
                }
                (None, Node::Class(mut term)) if !term.terms.is_empty() => {
                    term.terms.iter_mut().for_each(|(adds, _)| *adds = false);
                    Node::Class(term)
                }
                (Some(Node::Alternatives { mut branches, .. }), term) if adds => {
                    branches.push(term);
                    Node::Alternatives { branches, longest: true }
                }
                (Some(earlier), term) if adds => {
                    Node::Alternatives { branches: vec![earlier, term], longest: true }
                }
                (Some(Node::Sequence(mut nodes)), term) => {
                    nodes.insert(0, look(term, false, true));
                    Node::Sequence(nodes)
                }
                (earlier, term) => {
                    self.scanner.descend()?;
                    Node::Sequence(vec![
                        look(term, false, true),
                        earlier.unwrap_or_else(|| self.class_of(true, Member::Escape('.'))),
                    ])
                }
            });
            self.space()?;
        }
        self.scanner.depth = depth;
        Ok(match so_far {
            Some(class @ Node::Class(_)) => class,
            other => Node::Atomic(Box::new(other.unwrap_or(Node::Sequence(Vec::new())))),
        })
    }

    fn class_term(&mut self) -> Parsed<Node> {
        let start = self.scanner.at;
        if self.eat("[") {
            return self.enumeration();
        }
        if self.eat(":") {
            let negated = self.eat("!");
            let mut name = String::from(self.take(identifier_length(self.rest())));
            if let Some(closer) = [("<", '>'), ("(", ')')]
                .iter()
                .find_map(|&(opener, closer)| self.eat(opener).then_some(closer))
            {
                let value = self.take(self.rest().find(closer).map_or(0, |end| end + 1));
                name = format!("{name}<{}>", value.trim_matches([closer, '\'', '"']));
            }
            return Ok(self.class_of(true, Member::Property { name, negated }));
        }
        match self.take(name_length(self.rest())) {
            "" => self.mistake("Unable to parse regex; couldn't find final '>'"),
            name => {
                Ok(self
                    .call(Callee::Rule { name: name.into(), may_be_lexical: true, arguments: None }, start))
            }
        }
    }

    /// What follows `[` in a class.
    fn enumeration(&mut self) -> Parsed<Node> {
        let (mut terms, mut follows_character) = (Vec::new(), false);
        loop {
            self.take_while(is_space);
            if self.eat("]") {
                return Ok(Node::Class(Class { terms, folding: self.flags.folding }));
            }
            if follows_character
                && self.rest().starts_with('-')
                && !self.rest()[1..].trim_start().starts_with([']', '.'])
            {
                return self.mistake("Unsupported use of - as character range; in Raku please use .. or \\-");
            }
            let mut members = self.members()?;
            self.take_while(is_space);
            follows_character = matches!(members[..], [Member::Range(first, _)] if first.is_alphanumeric());
            if self.eat("..") {
                self.take_while(is_space);
                follows_character = false;
                members = match (&members[..], &self.members()?[..]) {
                    (&[Member::Range(first, _)], &[Member::Range(last, _)]) if first <= last => {
                        vec![Member::Range(first, last)]
                    }
                    _ => return self.mistake("Illegal character range in regex"),
                };
            }
            terms.extend(members.into_iter().map(|member| (true, member)));
        }
    }

    fn members(&mut self) -> Parsed<Vec<Member>> {
        let Some(next) = self.rest().chars().next() else { return self.mistake("Regex not terminated") };
        Ok(
            match if next == '\\' { self.escape()? } else { Escaped::Text(self.take(next.len_utf8()).into()) }
            {
                Escaped::Text(text) => text.chars().map(|it| Member::Range(it, it)).collect(),
                Escaped::Class(letter) => vec![Member::Escape(letter)],
                Escaped::Not(it) => {
                    let [before, after] = [(it as u32).wrapping_sub(1), it as u32 + 1].map(char::from_u32);
                    before
                        .map(|it| Member::Range('\0', it))
                        .into_iter()
                        .chain(after.map(|it| Member::Range(it, char::MAX)))
                        .collect()
                }
            },
        )
    }
}
