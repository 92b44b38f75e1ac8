//! Reads the smallest parts of a pattern: letters, anchors, variables, quotes and escapes.

use super::{Parsed, Parser, not_supported, syntax};
use crate::regex::class::{self, Class, Member};
use crate::regex::{Anchor, Key, Node};
use crate::text::Graphemes;
use alloc::{boxed::Box, format, string::String, vec::Vec};

impl Parser<'_> {
    pub(super) fn literal(&self, text: &str) -> Node {
        Node::Literal { text: text.into(), ignore_case: self.flags.ignore_case }
    }

    pub(super) fn atom(&mut self) -> Parsed {
        use Anchor::{End, LineEnd, LineStart, Start, WordEnd, WordStart};
        if self.rest.starts_with(class::is_word) {
            let ahead = &self.rest[..self.rest.floor_char_boundary(32)];
            let letter = Graphemes::new(ahead).slice(0, 1);
            self.eat(letter);
            return Ok(self.literal(letter));
        }
        let anchors = [
            ("^^", LineStart),
            ("^", Start),
            ("$$", LineEnd),
            ("<<", WordStart),
            ("«", WordStart),
            (">>", WordEnd),
            ("»", WordEnd),
        ];
        if let Some((_, anchor)) = anchors.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            return Ok(Node::Anchor(anchor));
        }
        if let Some(variable) = self.variable(false)? {
            return Ok(variable);
        }
        Ok(match self.next()? {
            '.' => Node::Class(Class::of(Member::Where(|_| true, true))),
            '$' => self.integer().map_or(Node::Anchor(End), |index| Node::Backreference(Key::Index(index))),
            '[' => self.group("]")?,
            '(' => {
                let key = Key::Index(self.next_index);
                self.next_index += 1;
                Node::Capture { key, inner: Box::new(self.scope()?), own_scope: true }
            }
            '<' if self.eat("(") => Node::MatchStart,
            ')' if self.eat(">") => Node::MatchEnd,
            '<' => self.nested(&Self::assertion)?,
            '\\' => match self.escape()? {
                Member::Range(character, _) => self.literal(character.encode_utf8(&mut [0; 4])),
                member => Node::Class(Class::of(member)),
            },
            '\'' => self.quoted('\'')?,
            '‘' => self.quoted('’')?,
            '"' => self.quoted('"')?,
            '{' => return not_supported("a code block"),
            '*' | '+' | '?' => return syntax("Quantifier quantifies nothing"),
            symbol @ ('&' | '~' | '#' | '@' | '“' | '｢') => return not_supported(&format!("'{symbol}'")),
            symbol => {
                return syntax(&format!(
                    "Unrecognized regex metacharacter {symbol} (must be quoted to match literally)"
                ));
            }
        })
    }

    pub(super) fn variable(&mut self, as_source: bool) -> Parsed<Option<Node>> {
        let start = self.rest;
        let Some(rest) = start.strip_prefix(['$', '@']) else { return Ok(None) };
        if rest.starts_with(['(', '{', '.', '?', '^']) {
            return not_supported("an interpolated expression");
        }
        if rest.starts_with('!') {
            return syntax("An attribute is not available inside of a regex; store it in a lexical first");
        }
        let rest = rest.strip_prefix('*').unwrap_or(rest);
        if !rest.starts_with(|next: char| next.is_alphabetic() || next == '_') {
            return Ok(None);
        }
        self.rest = rest;
        self.identifier();
        if self.rest.starts_with("::") {
            return not_supported("a package variable");
        }
        Ok(Some(self.interpolate(start[..start.len() - self.rest.len()].into(), as_source, false)))
    }

    pub(super) fn interpolate(&mut self, name: String, as_source: bool, captures: bool) -> Node {
        self.variables.push(name);
        Node::Variable {
            index: self.variables.len() - 1,
            ignore_case: self.flags.ignore_case,
            as_source,
            captures,
        }
    }

    pub(super) fn quoted(&mut self, closer: char) -> Parsed {
        let (mut nodes, mut text) = (Vec::new(), String::new());
        loop {
            if closer == '"'
                && self.rest.starts_with('$')
                && let Some(variable) = self.variable(false)?
            {
                if self.rest.starts_with(['[', '<', '(', '.']) {
                    return not_supported("an interpolated expression");
                }
                nodes.extend([self.literal(&core::mem::take(&mut text)), variable]);
                continue;
            }
            match self.next()? {
                next if next == closer => break,
                '{' if closer == '"' => return not_supported("a code block"),
                '\\' if closer == '"' => text.push(match self.rest.chars().next() {
                    Some('n') if self.eat("n") => '\n',
                    Some('t') if self.eat("t") => '\t',
                    Some('r') if self.eat("r") => '\r',
                    _ => match self.escape()? {
                        Member::Range(character, _) => character,
                        Member::Where(..) => return not_supported("this escape"),
                    },
                }),
                '\\' if self.rest.starts_with([closer, '\\']) => text.push(self.next()?),
                next => text.push(next),
            }
        }
        nodes.push(self.literal(&text));
        Ok(Node::Sequence(nodes))
    }

    /// What follows a backslash.
    pub(super) fn escape(&mut self) -> Parsed<Member> {
        let next = self.next()?;
        let character = match next {
            'x' => {
                let bracketed = self.eat("[");
                let code = u32::from_str_radix(self.take(|digit| digit.is_ascii_hexdigit()), 16).ok();
                code.and_then(char::from_u32).filter(|_| !bracketed || self.eat("]"))
            }
            'c' | 'C' | 'o' | 'O' | 'X' => None,
            _ if class::is_word(next) => {
                let unknown = || syntax(&format!("Unrecognized backslash sequence: '\\{next}'"));
                return class::escaped(next).map_or_else(unknown, Ok);
            }
            _ => Some(next),
        };
        character.map_or_else(
            || not_supported(&format!("this use of \\{next}")),
            |one| Ok(Member::Range(one, one)),
        )
    }
}
