//! A pattern's structure: alternatives, sequences, captures and quantifiers.

use super::{Parsed, Reader, identifier_length};
use crate::regex::{Call, Callee, Key, Node, Repeat};
use crate::{not_supported, span};
use alloc::{boxed::Box, format, vec, vec::Vec};

/// What separates branches, loosest first.
const SEPARATORS: [&str; 4] = ["||", "&&", "|", "&"];

/// Keeps what `node` matches under `key`. A rule or a round bracket brings its own captures along.
pub(super) fn captured(key: Key, node: Node) -> Node {
    match node {
        Node::Call(mut call) if !matches!(call.callee, Callee::Value { as_source: false, .. }) => {
            call.keys.insert(0, key);
            Node::Call(call)
        }
        inner => Node::Capture { key, inner: Box::new(inner), own_scope: false },
    }
}

impl Reader<'_, '_> {
    /// Everything up to and including `closer`. Adverbs inside end with it.
    pub(super) fn group(&mut self, closer: &'static str) -> Parsed<Node> {
        let outer = (self.flags, core::mem::replace(&mut self.closer, closer));
        self.scanner.descend()?;
        let node = self.branches(0)?;
        self.scanner.depth -= 1;
        (self.flags, self.closer) = outer;
        self.expect(closer).map(|()| node)
    }

    /// The inside of round brackets, where captures are numbered afresh.
    pub(super) fn scope(&mut self, key: Key) -> Parsed<Node> {
        let outer = core::mem::take(&mut self.next_index);
        let inner = Box::new(self.group(")")?);
        self.next_index = outer;
        Ok(Node::Capture { key, inner, own_scope: true })
    }

    fn at_end(&self) -> bool {
        let rest = self.rest();
        let is_marker = rest.starts_with(")>") && (self.has_match_start || self.closer != ")");
        rest.is_empty()
            || self.delimiters.closes(rest).is_some()
            || rest.starts_with([']', ')']) && !is_marker
            || rest.starts_with('>') && (self.closer == ">" || !rest.starts_with(">>"))
    }

    fn eat_separator(&mut self, separator: &str) -> bool {
        let is_doubled = self.rest().get(1..).is_some_and(|after| after.starts_with(separator));
        !self.at_end() && (separator.len() == 2 || !is_doubled) && self.eat(separator)
    }

    fn branches(&mut self, level: usize) -> Parsed<Node> {
        let Some(&separator) = SEPARATORS.get(level) else { return self.sequence() };
        self.space()?;
        // Adverbs may stand before a leading separator.
        while level == 0 && self.adverb()? {
            self.space()?;
        }
        self.eat_separator(separator);
        // Each alternative numbers its captures from the same start.
        let (first_index, mut last_index, mut branches) = (self.next_index, 0, Vec::new());
        while branches.is_empty() || self.eat_separator(separator) {
            self.next_index = if separator.starts_with('|') { first_index } else { self.next_index };
            branches.push(self.branches(level + 1)?);
            last_index = last_index.max(self.next_index);
        }
        self.next_index = last_index;
        Ok(match separator {
            _ if branches.len() == 1 => branches.remove(0),
            "&" | "&&" => Node::Conjunction(branches),
            _ => self.ratcheted(Node::Alternatives { branches, longest: separator == "|" }),
        })
    }

    pub(super) fn ratcheted(&self, node: Node) -> Node {
        if self.flags.ratchet { Node::Atomic(Box::new(node)) } else { node }
    }

    fn sequence(&mut self) -> Parsed<Node> {
        let mut nodes = Vec::new();
        loop {
            self.space()?;
            if self.at_end() || self.rest().starts_with(['|', '&']) {
                break;
            }
            if self.eat("~") {
                self.goal(&mut nodes)?;
            } else if !self.adverb()? {
                match (self.spaced_term()?, nodes.last_mut()) {
                    // CR and LF are one grapheme.
                    (Node::Literal { text, .. }, Some(Node::Literal { text: before, .. }))
                        if before.ends_with('\r') && text.starts_with('\n') =>
                    {
                        *before += &text
                    }
                    (node, _) => nodes.push(node),
                }
            }
        }
        if nodes.is_empty() {
            return Err(crate::syntax_error(self.scanner.here(), "Null regex not allowed")
                .thrown_as("X::Syntax::Regex::NullRegex"));
        }
        Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::Sequence(nodes) })
    }

    /// What follows the `~` of `'(' ~ ')' inner`.
    fn goal(&mut self, nodes: &mut Vec<Node>) -> Parsed<()> {
        self.space()?;
        let start = self.scanner.at;
        let closer = self.spaced_term()?;
        let callee = Callee::MissedGoal(self.scanner.text[start..self.scanner.at].into());
        let missed = self.call(callee, start);
        nodes.push(self.spaced_term()?);
        nodes.push(self.ratcheted(Node::Alternatives { branches: vec![closer, missed], longest: false }));
        Ok(())
    }

    /// Applies `:i` or the like, if one is here.
    fn adverb(&mut self) -> Parsed<bool> {
        let Some(after) = self.rest().strip_prefix(':') else { return Ok(false) };
        let key = after.trim_start_matches(['!', '0', '1']);
        let name = &key[..identifier_length(key)];
        if name.is_empty() || super::atoms::DECLARATORS.contains(&name) {
            return Ok(false);
        }
        let start = self.scanner.at;
        self.take(1 + after.len() - key.len() + name.len());
        let argument = if self.eat("(") { self.take_while(|next| next != ')') } else { "1" };
        if argument != "1" || self.scanner.text[..self.scanner.at].ends_with("(1") {
            self.expect(")")?;
        }
        let is_on = !after.starts_with(['!', '0']) && !["0", "False"].contains(&argument);
        if name != "dba" && !(["0", "1", "True", "False"].contains(&argument) && self.flags.set(name, is_on))
        {
            return Err(not_supported(
                span(start, self.scanner.at),
                &format!("the adverb :{name} inside a regex"),
            ));
        }
        Ok(true)
    }

    fn spaced_term(&mut self) -> Parsed<Node> {
        let node = self.term()?;
        if matches!(node, Node::Declare(_)) { self.space().map(|_| node) } else { self.spaced(node) }
    }

    /// Under `:sigspace`, any space here must match after `node`.
    fn spaced(&mut self, node: Node) -> Parsed<Node> {
        let start = self.scanner.at;
        if !(self.space()? && self.flags.significant_space) {
            return Ok(node);
        }
        let callee = Callee::Rule { name: "ws".into(), may_be_lexical: false, arguments: None };
        Ok(Node::Sequence(vec![node, self.call(callee, start)]))
    }

    /// A call that was written from `start` to here.
    pub(super) fn call(&self, callee: Callee, start: usize) -> Node {
        Node::Call(Box::new(Call {
            callee,
            keys: Vec::new(),
            backtracks: !self.flags.ratchet,
            span: span(start, self.scanner.at),
        }))
    }

    /// An atom with its alias and its quantifier.
    fn term(&mut self) -> Parsed<Node> {
        let is_list = self.rest().starts_with('@');
        let Some(key) = self.capture_name() else {
            let atom = self.atom()?;
            return self.quantified(atom);
        };
        if !self.rest().trim_start().starts_with('=') {
            return self.quantified(Node::Backreference(key));
        }
        self.space()?;
        self.eat("=");
        self.space()?;
        if let Key::Index(index) = key {
            self.next_index = index + 1;
        }
        let atom = match if self.eat("(") { self.scope(key.clone())? } else { self.atom()? } {
            scope @ Node::Capture { own_scope: true, .. } => scope,
            call @ Node::Call(_) => captured(key, call),
            atom if is_list => captured(key, atom),
            atom => return Ok(captured(key, self.quantified(atom)?)),
        };
        let is_quantified = self.rest().trim_start().starts_with(['*', '+']);
        self.quantified(if is_list && !is_quantified {
            Node::Repeat(Box::new(repeat(atom, 1, Some(1))))
        } else {
            atom
        })
    }

    /// Reads `$<name>`, `@<name>` or `$0`, if one is here.
    fn capture_name(&mut self) -> Option<Key> {
        let after = self.rest().strip_prefix(['$', '@'])?;
        if after.starts_with(|next: char| next.is_ascii_digit()) {
            self.take(1);
            return self.integer().map(Key::Index);
        }
        let name = after.strip_prefix('<')?.split_once('>')?.0;
        (!name.contains(char::is_whitespace))
            .then(|| Key::Name(self.take(name.len() + 3)[2..2 + name.len()].into()))
    }

    fn quantified(&mut self, atom: Node) -> Parsed<Node> {
        // After a space, `:!i` is an adverb.
        let is_spaced = self.rest().starts_with(char::is_whitespace);
        let is_modifier = self.rest().trim_start().strip_prefix(':').is_some_and(|after| {
            let after = after.strip_prefix('!').filter(|_| is_spaced).unwrap_or(after);
            !after.starts_with(|next: char| next.is_alphanumeric() || next == ':')
        });
        if is_modifier && self.delimiters.open != ':' {
            let atom = self.spaced(atom)?;
            self.eat(":");
            return Ok(match atom {
                Node::Call(call) => {
                    Node::Call(Box::new(Call { backtracks: self.eat("!") || self.eat("?"), ..*call }))
                }
                Node::Atomic(inner) if self.eat("!") || self.eat("?") => *inner,
                atom if self.eat("!") || self.eat("?") => atom,
                atom => Node::Atomic(Box::new(atom)),
            });
        }
        let next = self.rest().trim_start();
        if !next.starts_with(['*', '+', '?']) || self.delimiters.closes(next).is_some() {
            return Ok(atom);
        }
        let mut repeat = repeat(self.spaced(atom)?, 0, None);
        let is_counted = self.eat("**");
        match if is_counted { "*" } else { self.take(1) } {
            "+" => repeat.minimum = 1,
            "?" => (repeat.maximum, repeat.listy) = (Some(1), false),
            _ => {}
        }
        let colon = self.eat(":");
        repeat.frugal = self.eat("?");
        let is_atomic = !repeat.frugal && (self.at_end() || !self.eat("!")) && (colon || self.flags.ratchet);
        if is_counted {
            self.space()?;
            self.count(&mut repeat)?;
        }
        if self.rest().trim_start().starts_with('%') && self.delimiters.open != '%' {
            let is_spaced = self.space()? && self.flags.significant_space;
            self.eat("%");
            repeat.trailing = self.eat("%");
            self.space()?;
            self.scanner.descend()?;
            repeat.separator = Some(self.spaced_term()?);
            self.scanner.depth -= 1;
            if is_spaced {
                let (node, start) = (Node::Repeat(Box::new(repeat)), self.scanner.at);
                let space = self
                    .call(Callee::Rule { name: "ws".into(), may_be_lexical: false, arguments: None }, start);
                return Ok(Node::Sequence(vec![
                    if is_atomic { Node::Atomic(Box::new(node)) } else { node },
                    space,
                ]));
            }
        }
        let node = Node::Repeat(Box::new(repeat));
        Ok(if is_atomic { Node::Atomic(Box::new(node)) } else { node })
    }

    /// The range after `**`.
    fn count(&mut self, repeat: &mut Repeat) -> Parsed<()> {
        if self.rest().starts_with('{') {
            return self.block().map(|code| repeat.computed = Some(code));
        }
        let upto = self.eat("^");
        let Some(first) = self.integer() else { return self.mistake("Malformed range") };
        let minimum = first.saturating_add(usize::from(self.rest().starts_with("^.") && self.eat("^")));
        (repeat.minimum, repeat.maximum) = match () {
            _ if upto => (0, Some(first.saturating_sub(1))),
            _ if !self.eat("..") => (first, Some(first)),
            _ => {
                let excluded = usize::from(self.eat("^"));
                match self.integer().map(|last| last.saturating_sub(excluded)) {
                    Some(maximum) if maximum < minimum => return self.mistake("Empty range"),
                    None if !self.eat("*") => return self.mistake("Malformed range"),
                    maximum => (minimum, maximum),
                }
            }
        };
        Ok(())
    }
}

fn repeat(inner: Node, minimum: usize, maximum: Option<usize>) -> Repeat {
    Repeat {
        inner,
        minimum,
        maximum,
        computed: None,
        frugal: false,
        listy: true,
        separator: None,
        trailing: false,
    }
}
