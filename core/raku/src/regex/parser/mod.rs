//! Reads a pattern's structure: alternatives, sequences, captures and quantifiers.

mod assertion;
mod atom;

use super::class::{self, Class, Member};
use super::{Anchor, Flags, Key, NESTING, Node, Pattern, RegexError, Repeat, SIZE};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

type Parsed<T = Node> = Result<T, RegexError>;

impl Pattern {
    pub fn parse(source: &str, flags: Flags) -> Parsed<Self> {
        if source.len() > SIZE {
            return Err(RegexError::TooLarge);
        }
        let mut parser = Parser { rest: source, flags, variables: Vec::new(), next_index: 0, depth: 0 };
        Ok(Self { root: parser.group("")?, variables: parser.variables })
    }
}

struct Parser<'a> {
    rest: &'a str,
    flags: Flags,
    variables: Vec<String>,
    /// The number of the next positional capture in this scope.
    next_index: usize,
    depth: usize,
}

fn syntax<T>(message: &str) -> Parsed<T> {
    Err(RegexError::Syntax(message.into()))
}

fn not_supported<T>(feature: &str) -> Parsed<T> {
    Err(RegexError::NotSupported(format!("{feature} in a regex")))
}

fn repeat(inner: Node, minimum: usize, maximum: Option<usize>) -> Repeat {
    Repeat { inner, minimum, maximum, frugal: false, listy: true, separator: None, trailing: false }
}

fn any_number_of(test: fn(char) -> bool) -> Node {
    Node::Atomic(Box::new(Node::Repeat(Box::new(repeat(
        Node::Class(Class::of(Member::Where(test, true))),
        0,
        None,
    )))))
}

fn look(inner: Node, behind: bool, negated: bool) -> Node {
    Node::Look { inner: Box::new(inner), behind, negated }
}

/// `<.ws>`: white space, which must be there between two words.
fn white_space() -> Node {
    Node::Sequence(vec![
        look(Node::Anchor(Anchor::WithinWord), false, true),
        any_number_of(char::is_whitespace),
    ])
}

fn named(name: &str, inner: Node, own_scope: bool) -> Node {
    Node::Capture { key: Key::Name(name.into()), inner: Box::new(inner), own_scope }
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Parsed<char> {
        let Some(next) = self.rest.chars().next() else { return syntax("Regex not terminated") };
        self.rest = &self.rest[next.len_utf8()..];
        Ok(next)
    }

    fn take(&mut self, test: fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|next| !test(next)).unwrap_or(self.rest.len()));
        taken
    }

    fn identifier(&mut self) -> &'a str {
        let start = self.rest;
        while !self.take(class::is_word).is_empty()
            && self.rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        {
            self.eat("-");
        }
        &start[..start.len() - self.rest.len()]
    }

    fn integer(&mut self) -> Option<usize> {
        self.take(|next| next.is_ascii_digit()).parse().ok()
    }

    /// Skips white space and comments, and tells whether there were any.
    fn space(&mut self) -> bool {
        let before = self.rest.len();
        self.take(char::is_whitespace);
        while !self.rest.starts_with("#`") && self.eat("#") {
            self.take(|next| next != '\n');
            self.take(char::is_whitespace);
        }
        self.rest.len() < before
    }

    /// As [`Self::space`], but under `:sigspace` the space must match after `node`.
    fn spaced(&mut self, node: Node) -> Node {
        if self.space() && self.flags.significant_space {
            Node::Sequence(vec![node, white_space()])
        } else {
            node
        }
    }

    fn nested(&mut self, parse: &dyn Fn(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        let node = if self.depth > NESTING { Err(RegexError::TooLarge) } else { parse(self) };
        self.depth -= 1;
        node
    }

    /// Everything up to and including `closer`. Adverbs inside end with it.
    fn group(&mut self, closer: &str) -> Parsed {
        let flags = self.flags;
        let node = self.nested(&|parser| parser.alternatives(false))?;
        self.flags = flags;
        match closer {
            "" if !self.rest.is_empty() => syntax("Unmatched closing bracket in regex"),
            _ if self.eat(closer) => Ok(node),
            _ => syntax(&format!("Unable to parse regex; couldn't find final '{closer}'")),
        }
    }

    fn eat_bar(&mut self, longest: bool) -> bool {
        if longest { !self.rest.starts_with("||") && self.eat("|") } else { self.eat("||") }
    }

    fn alternatives(&mut self, longest: bool) -> Parsed {
        self.space();
        self.eat_bar(longest);
        // Each branch numbers its captures from the same start.
        let (first_index, mut last_index, mut branches) = (self.next_index, 0, Vec::new());
        while branches.is_empty() || self.eat_bar(longest) {
            self.next_index = first_index;
            branches.push(if longest { self.sequence()? } else { self.alternatives(true)? });
            last_index = last_index.max(self.next_index);
        }
        self.next_index = last_index;
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        let node = Node::Alternatives { branches, longest };
        Ok(if self.flags.ratchet { Node::Atomic(Box::new(node)) } else { node })
    }

    fn sequence(&mut self) -> Parsed {
        let mut nodes = Vec::new();
        loop {
            self.space();
            let closes = self.rest.starts_with(['|', ']', ')', '>']) && !self.at_closing_symbol();
            if self.rest.is_empty() || closes {
                return if nodes.is_empty() {
                    syntax("Null regex not allowed")
                } else {
                    Ok(Node::Sequence(nodes))
                };
            }
            if self.eat(":") {
                let negation = if self.eat("!") { "!" } else { "" };
                let adverb = format!("{negation}{}", self.identifier());
                if !self.flags.set(&adverb) || self.rest.starts_with('(') {
                    return not_supported(&format!("the adverb :{adverb}"));
                }
            } else {
                let node = self.quantified()?;
                nodes.push(self.spaced(node));
            }
        }
    }

    /// `>>` and `)>` are symbols, except where they close the assertions and groups still open.
    fn at_closing_symbol(&self) -> bool {
        let closers = self.rest.bytes().take_while(|byte| b")>".contains(byte)).count();
        (self.rest.starts_with(">>") || self.rest.starts_with(")>"))
            && (self.depth == 1 || closers >= self.depth)
    }

    fn quantified(&mut self) -> Parsed {
        if self.eat("$<") {
            return self.nested(&Self::alias);
        }
        let atom = self.atom()?;
        self.quantifier(atom)
    }

    /// What follows `$<`: a named capture, or a reference back to one.
    fn alias(&mut self) -> Parsed {
        let name = self.identifier();
        if !self.eat(">") {
            return not_supported("this capture name");
        }
        let Some(rest) = self.rest.trim_start().strip_prefix('=') else {
            return self.quantifier(Node::Backreference(Key::Name(name.into())));
        };
        self.rest = rest.trim_start();
        if self.eat("(") {
            let capture = named(name, self.scope()?, true);
            return self.quantifier(capture);
        }
        match self.atom()? {
            rule @ Node::Capture { .. } => self.quantifier(named(name, rule, false)),
            atom => Ok(named(name, self.quantifier(atom)?, false)),
        }
    }

    /// The inside of round brackets, where captures are numbered afresh.
    fn scope(&mut self) -> Parsed {
        let outer = core::mem::take(&mut self.next_index);
        let inner = self.group(")");
        self.next_index = outer;
        inner
    }

    fn quantifier(&mut self, atom: Node) -> Parsed {
        if self.rest.starts_with(':')
            && !self.rest[1..].starts_with(|next| class::is_word(next) || ":!?".contains(next))
        {
            self.eat(":");
            return Ok(Node::Atomic(Box::new(atom)));
        }
        if !self.rest.trim_start().starts_with(['*', '+', '?']) {
            return Ok(atom);
        }
        let mut repeat = repeat(self.spaced(atom), 0, None);
        let counted = self.eat("**");
        match if counted { '*' } else { self.next()? } {
            '+' => repeat.minimum = 1,
            '?' => (repeat.maximum, repeat.listy) = (Some(1), false),
            _ => {}
        }
        let colon = self.eat(":");
        repeat.frugal = self.eat("?");
        let atomic = !repeat.frugal && !self.eat("!") && (colon || self.flags.ratchet);
        if counted {
            self.space();
            (repeat.minimum, repeat.maximum) = self.count()?;
        }
        if let Some(rest) = self.rest.trim_start().strip_prefix('%') {
            self.rest = rest;
            repeat.trailing = self.eat("%");
            self.space();
            let separator = self.nested(&Self::quantified)?;
            let after = self.rest;
            repeat.separator = Some(self.spaced(separator));
            self.rest = after;
        }
        let node = Node::Repeat(Box::new(repeat));
        Ok(if atomic { Node::Atomic(Box::new(node)) } else { node })
    }

    /// The range after `**`.
    fn count(&mut self) -> Parsed<(usize, Option<usize>)> {
        let upto = self.eat("^");
        let Some(first) = self.integer() else { return not_supported("a computed repetition count") };
        if upto {
            return Ok((0, Some(first.saturating_sub(1))));
        }
        let minimum = first.saturating_add(usize::from(self.eat("^")));
        if !self.eat("..") {
            return Ok((first, Some(first)));
        }
        let excluded = usize::from(self.eat("^"));
        match self.integer().map(|last| last.saturating_sub(excluded)) {
            Some(maximum) if maximum < minimum => syntax("Empty range"),
            None if !self.eat("*") => syntax("Malformed range"),
            maximum => Ok((minimum, maximum)),
        }
    }
}
