//! The smallest parts of a pattern: letters, anchors, quotes, escapes and code.

use super::{Parsed, Reader, Token, identifier_length};
use crate::ast::ExprKind;
use crate::regex::{Anchor, Callee, Class, Key, Member, Node};
use crate::scan::variables::variable_length;
use crate::{not_supported, syntax_error};
use alloc::{format, string::String, vec};

pub(super) const DECLARATORS: [&str; 6] = ["my", "our", "state", "constant", "temp", "let"];

const ANCHORS: [(&str, Anchor); 7] = [
    ("^^", Anchor::LineStart),
    ("^", Anchor::Start),
    ("$$", Anchor::LineEnd),
    ("<<", Anchor::WordStart),
    ("«", Anchor::WordStart),
    (">>", Anchor::WordEnd),
    ("»", Anchor::WordEnd),
];

/// What a backslash sequence stands for.
pub(super) enum Escaped {
    Text(String),
    /// Any character but this one, as in `\X41`.
    Not(char),
    Class(char),
}

impl Reader<'_, '_> {
    pub(super) fn literal(&self, text: &str) -> Node {
        Node::Literal { text: text.into(), folding: self.flags.folding }
    }

    pub(super) fn class_of(&self, adds: bool, member: Member) -> Node {
        Node::Class(Class { terms: vec![(adds, member)], folding: self.flags.folding })
    }

    pub(super) fn atom(&mut self) -> Parsed<Node> {
        let rest = self.rest();
        let first = rest.chars().next().unwrap_or_default();
        if first.is_alphanumeric() || first == '_' {
            let marks = rest[first.len_utf8()..]
                .chars()
                .take_while(|next| ('\u{300}'..='\u{36f}').contains(next))
                .count();
            let letter = self.take(first.len_utf8() + 2 * marks);
            return Ok(self.literal(letter));
        }
        if let Some((_, anchor)) = ANCHORS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            return Ok(Node::Anchor(anchor));
        }
        Ok(match first {
            '$' | '@' if self.starts_variable() => self.variable(false)?,
            '\'' | '"' | '‘' | '“' | '„' | '‚' | '｢' => self.quoted()?,
            '{' => Node::Run(self.block()?),
            ':' if DECLARATORS.contains(&&rest[1..=identifier_length(&rest[1..])]) => {
                Node::Declare(self.piece(|scanner| scanner.enclosed(1, ";"))?)
            }
            ':' if rest.starts_with("::") => {
                return Err(not_supported(self.scanner.ahead(2), "'::' in a regex"));
            }
            _ if self.eat(".") => self.class_of(true, Member::Escape('.')),
            _ if self.eat("$") => Node::Anchor(Anchor::End),
            _ if self.eat("[") => self.group("]")?,
            _ if self.eat("(") => {
                self.next_index += 1;
                self.scope(Key::Index(self.next_index - 1))?
            }
            _ if self.eat("<(") => {
                self.has_match_start = true;
                Node::MatchStart
            }
            _ if self.eat(")>") => {
                self.has_match_start = false;
                Node::MatchEnd
            }
            '<' => self.assertion()?,
            '\\' => match self.escape()? {
                Escaped::Text(text) => self.literal(&text),
                Escaped::Not(character) => self.class_of(false, Member::Range(character, character)),
                Escaped::Class(letter) => self.class_of(true, Member::Escape(letter)),
            },
            '*' | '+' | '?' => {
                return Err(syntax_error(self.scanner.here(), "Quantifier quantifies nothing")
                    .thrown_as("X::Syntax::Regex::SolitaryQuantifier"));
            }
            _ => {
                let message =
                    format!("Unrecognized regex metacharacter {first} (must be quoted to match literally)");
                return Err(syntax_error(self.scanner.here(), &message)
                    .thrown_as("X::Syntax::Regex::UnrecognizedMetachar"));
            }
        })
    }

    pub(super) fn starts_variable(&self) -> bool {
        let rest = self.rest();
        rest.starts_with(['$', '@'])
            && self.delimiters.closes(&rest[1..]).is_none()
            && (variable_length(rest.strip_prefix('@').filter(|it| it.starts_with('$')).unwrap_or(rest)) > 1
                || rest[1..].starts_with('('))
    }

    pub(super) fn variable(&mut self, as_source: bool) -> Parsed<Node> {
        let start = self.scanner.at;
        if self.rest()[1..].starts_with('!') {
            let message = "An attribute is not available inside of a regex; store it in a lexical first";
            return Err(syntax_error(self.scanner.ahead(variable_length(self.rest())), message)
                .thrown_as("X::Attribute::Regex"));
        }
        let code = self.piece(|scanner| scanner.variable(false).map(drop))?;
        Ok(self.call(Callee::Value { code, as_source, folding: self.flags.folding }, start))
    }

    fn quoted(&mut self) -> Parsed<Node> {
        let start = self.scanner.at;
        self.scanner.bare_quote(start)?;
        if let Some((_, Some(Token::Literal(ExprKind::Str(text))))) =
            self.scanner.tokens.pop_if(|(at, _)| *at == start)
        {
            self.scanner.marked[start..self.scanner.at].fill(b' ');
            return Ok(self.literal(&text));
        }
        let code = self.piece(|_| Ok(()))?;
        Ok(self.call(Callee::Value { code, as_source: false, folding: self.flags.folding }, start))
    }

    pub(super) fn escape(&mut self) -> Parsed<Escaped> {
        let start = self.scanner.at;
        let Some(letter) = self.rest()[1..].chars().next() else {
            return self.mistake("Regex not terminated");
        };
        self.take(1 + letter.len_utf8());
        let mut text = String::new();
        match letter.to_ascii_lowercase() {
            'd' | 'w' | 's' | 'h' | 'n' | 'v' => return Ok(Escaped::Class(letter)),
            'x' => _ = self.scanner.code_points(start, 16, &mut text)?,
            'o' => _ = self.scanner.code_points(start, 8, &mut text)?,
            'c' => _ = self.scanner.code_points(start, 10, &mut text)?,
            't' => text.push('\t'),
            'r' => text.push('\r'),
            'f' => text.push('\u{c}'),
            'e' => text.push('\u{1b}'),
            'b' => text.push('\u{8}'),
            '0' => text.push('\0'),
            _ if letter.is_alphanumeric() => {
                return self.mistake(&format!("Unrecognized backslash sequence: '\\{letter}'"));
            }
            _ => text.push(letter),
        }
        Ok(match text.chars().next() {
            Some(character) if letter.is_ascii_uppercase() => Escaped::Not(character),
            _ => Escaped::Text(text),
        })
    }
}
