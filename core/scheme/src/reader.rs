//! Source text to syntax trees.

use super::value::{Symbol, Value};
use super::vm::{Result, Vm, fatal, syntax_error, unsupported_at};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use pest::Parser;
use session::Limit;
use session::{Diagnostic, DiagnosticKind, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

pub(super) const CHARACTER_NAMES: [(&str, char); 6] =
    [("space", ' '), ("newline", '\n'), ("tab", '\t'), ("return", '\r'), ("nul", '\0'), ("esc", '\x1b')];

#[derive(Clone)]
pub(crate) struct Syntax {
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Name(Symbol),
    /// A built-in form or procedure, whatever the program has bound to its name. Only expansion makes these.
    Builtin(&'static str),
    Constant(Value),
    List(Rc<[Syntax]>),
    /// The last item is the one after the dot.
    Dotted(Rc<[Syntax]>),
    Vector(Rc<[Syntax]>),
}

impl Syntax {
    pub fn name(&self) -> Option<Symbol> {
        if let Shape::Name(name) = self.shape { Some(name) } else { None }
    }

    pub fn list(&self) -> Option<&[Syntax]> {
        if let Shape::List(items) = &self.shape { Some(items) } else { None }
    }
}

/// A bracket or a prefix whose datum is not finished.
struct Open<'text> {
    token: &'text str,
    span: Span,
    items: Vec<Syntax>,
    /// How many items came before the dot.
    dot: Option<usize>,
}

impl Open<'_> {
    fn is_bracket(&self) -> bool {
        self.token.ends_with(['(', '['])
    }

    fn close(mut self, token: &str, end: Span) -> Result<Syntax> {
        if !self.is_bracket() {
            return syntax_error(self.span, &format!("nothing follows this {}", self.token));
        }
        if (self.token == "[") != (token == "]") {
            let mismatch =
                Diagnostic::new(DiagnosticKind::Syntax, format!("{token} cannot close {}", self.token));
            return fatal(mismatch.at(end).with_related(self.span, "opened here"));
        }
        let span = Span { start: self.span.start, end: end.end };
        let shape = match self.dot {
            None if self.token == "#(" => Shape::Vector(self.items.into()),
            None => Shape::List(self.items.into()),
            Some(dot) if dot > 0 && dot + 1 == self.items.len() => match self.items[dot].shape.clone() {
                Shape::List(rest) => Shape::List(self.with_tail(&rest)),
                Shape::Dotted(rest) => Shape::Dotted(self.with_tail(&rest)),
                _ => Shape::Dotted(self.items.into()),
            },
            Some(_) => return syntax_error(span, "a dot needs something before it, and one datum after it"),
        };
        Ok(Syntax { span, shape })
    }

    fn with_tail(&mut self, tail: &[Syntax]) -> Rc<[Syntax]> {
        self.items.pop();
        self.items.extend_from_slice(tail);
        core::mem::take(&mut self.items).into()
    }
}

impl Vm<'_> {
    /// `offset` is where `text` counts as starting.
    pub fn read(&mut self, text: &str, offset: usize) -> Result<Vec<Syntax>> {
        let mut forms = Vec::new();
        let mut open: Vec<Open> = Vec::new();
        // Any text is a sequence of tokens.
        for pair in Grammar::parse(Rule::program, text).into_iter().flatten() {
            let token = pair.as_str();
            let start = (offset + pair.as_span().start()) as u32;
            let span = Span { start, end: start + token.len() as u32 };
            let constant = |value| Syntax { span, shape: Shape::Constant(value) };
            let mut datum = match pair.as_rule() {
                Rule::open | Rule::prefix => {
                    self.check_nesting(open.len(), span)?;
                    open.push(Open { token, span, items: Vec::new(), dot: None });
                    continue;
                }
                Rule::close => match open.pop() {
                    Some(list) => list.close(token, span)?,
                    None => return syntax_error(span, &format!("this {token} closes nothing")),
                },
                Rule::unclosed => {
                    let what = if token.starts_with('"') { "string" } else { "comment" };
                    return syntax_error(Span { start, end: start + 1 }, &format!("this {what} never ends"));
                }
                Rule::string => constant(self.new_text(unescape(&token[1..token.len() - 1], span)?)),
                Rule::character => constant(Value::Char(character(&token[2..], span)?)),
                Rule::atom if token == "." => match open.last_mut() {
                    Some(list) if matches!(list.token, "(" | "[") && list.dot.is_none() => {
                        list.dot = Some(list.items.len());
                        continue;
                    }
                    _ => return syntax_error(span, "a dot does not belong here"),
                },
                Rule::atom => Syntax { span, shape: self.atom(token, span)? },
                _ => break,
            };
            if let Shape::Constant(value @ Value::Object(_)) = datum.shape {
                self.constants.push(value);
            }
            loop {
                let Some(prefix) = open.pop_if(|open| !open.is_bracket()) else {
                    open.last_mut().map_or(&mut forms, |list| &mut list.items).push(datum);
                    break;
                };
                let name = match prefix.token {
                    "'" => "quote",
                    "`" => "quasiquote",
                    "," => "unquote",
                    ",@" => "unquote-splicing",
                    _ => break,
                };
                let head = Syntax { span: prefix.span, shape: Shape::Name(self.intern(name)) };
                let span = Span { start: prefix.span.start, end: datum.span.end };
                datum = Syntax { span, shape: Shape::List([head, datum].into()) };
            }
        }
        match open.pop() {
            Some(last) if last.is_bracket() => {
                syntax_error(last.span, &format!("this {} is never closed", last.token))
            }
            Some(last) => syntax_error(last.span, &format!("nothing follows this {}", last.token)),
            None => Ok(forms),
        }
    }

    pub fn check_nesting(&self, depth: usize, span: Span) -> Result<()> {
        let limits = &self.session.limits;
        if depth < limits.nesting || self.loading {
            Ok(())
        } else {
            fatal(limits.reached(Limit::Nesting).at(span))
        }
    }

    fn atom(&mut self, token: &str, span: Span) -> Result<Shape> {
        self.site = (!self.loading).then_some(span);
        let value = match token {
            "#t" | "#T" | "#true" => Value::Bool(true),
            "#f" | "#F" | "#false" => Value::Bool(false),
            _ if let Some(number) = self.parse_number(token, 10)? => number,
            _ if token.starts_with('#') || token.contains(['|', '\\']) => {
                return unsupported_at(span, &format!("the notation {token}"));
            }
            _ if token.len() > 1 && token.starts_with(':') => Value::Keyword(self.intern(&token[1..])),
            _ => return Ok(Shape::Name(self.intern(token))),
        };
        Ok(Shape::Constant(value))
    }
}

fn hexadecimal(digits: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

fn character(name: &str, span: Span) -> Result<char> {
    let others = [("linefeed", '\n'), ("alarm", '\x07'), ("backspace", '\x08'), ("delete", '\x7f')];
    let named = CHARACTER_NAMES.iter().chain(&others).find(|(known, _)| *known == name);
    let found = name.parse().ok().or(named.map(|named| named.1));
    let found = found.or_else(|| hexadecimal(name.strip_prefix('x')?));
    found.map_or_else(|| syntax_error(span, &format!("no character is called {name}")), Ok)
}

fn unescape(mut rest: &str, span: Span) -> Result<String> {
    let mut text = String::new();
    while let Some(at) = rest.find(['\\', '\r']) {
        text.push_str(&rest[..at]);
        let after = &rest[at + 1..];
        rest = if rest[at..].starts_with('\r') {
            text.push('\n');
            after.strip_prefix('\n').unwrap_or(after)
        } else if let Some(index) = after.chars().next().and_then(|letter| "abtnvfr\"\\".find(letter)) {
            text.push(b"\x07\x08\t\n\x0b\x0c\r\"\\"[index].into());
            &after[1..]
        } else if let Some((digits, rest)) = after.strip_prefix('x').and_then(|after| after.split_once(';'))
            && let Some(letter) = hexadecimal(digits)
        {
            text.push(letter);
            rest
        } else if let Some(line) = after.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n') {
            line.trim_start_matches([' ', '\t'])
        } else {
            return syntax_error(span, "this string has a backslash that starts no known escape");
        };
    }
    Ok(text + rest)
}
