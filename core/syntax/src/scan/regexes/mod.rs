//! Regexes. The scan reads their structure itself, and leaves the Raku inside them to the grammar, as the pieces of a string.

mod assertions;
mod atoms;
mod structure;

use super::{
    Frame, Next, Parsed, Scanner, Token, identifier_length, marks,
    quotes::{Delimiters, Features},
};
use crate::ast::ExprKind;
use crate::operators::name_suffix;
use crate::regex::{Folding, Node};
use crate::{not_supported, syntax_error};
use alloc::{boxed::Box, format, string::String};

pub struct Scanned {
    /// A proto has none.
    pub root: Option<Node>,
    pub adverbs: usize,
    pub code: usize,
    /// `m`, `rx`, `s`, `S` or `token`.
    pub keyword: char,
    pub has_replacement: bool,
}

/// The adverbs that change how a pattern is read.
#[derive(Clone, Copy, Default)]
struct Flags {
    folding: Folding,
    significant_space: bool,
    ratchet: bool,
}

impl Flags {
    /// Applies an adverb such as `i` or `ratchet`, and tells whether it is one of these.
    fn set(&mut self, adverb: &str, is_on: bool) -> bool {
        *match adverb {
            "i" | "ignorecase" | "ii" | "samecase" => &mut self.folding.case,
            "m" | "ignoremark" | "mm" | "samemark" => &mut self.folding.marks,
            "s" | "sigspace" | "ss" | "samespace" => &mut self.significant_space,
            "r" | "ratchet" => &mut self.ratchet,
            _ => return false,
        } = is_on;
        true
    }
}

struct Reader<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    delimiters: Delimiters,
    flags: Flags,
    /// What ends the innermost group. Empty outside any.
    closer: &'static str,
    /// The number of the next positional capture in this scope.
    next_index: usize,
    /// How many pieces of code there have been.
    code: usize,
    /// What `<sym>` matches.
    symbol: Option<String>,
    has_match_start: bool,
}

impl<'a> Scanner<'a> {
    /// Scans from `keyword`, which is `rx`, `m`, `s`, one of their variants, or nothing before a slash.
    fn read_regex(&mut self, keyword: &str) -> Parsed<Next> {
        let (start, token) = (self.at, self.tokens.len());
        self.tokens.push((start, None));
        self.mark(marks::QUOTE_START, keyword.len());
        self.marked[start] = marks::QUOTE_START;
        let mut flags =
            Flags { significant_space: keyword.len() == 2 && keyword.ends_with('s'), ..Flags::default() };
        let adverbs = if keyword.is_empty() { 0 } else { self.regex_adverbs(&mut flags)? };
        let (opener, delimiters) = (self.at, Delimiters::at(self.rest()).ok_or_else(|| self.unexpected())?);
        let (root, code) = self.pattern(delimiters, flags, None)?;
        let keyword = keyword.chars().next().unwrap_or('r');
        let has_replacement = keyword.eq_ignore_ascii_case(&'s') && !delimiters.nests();
        if has_replacement {
            self.at += delimiters.open_length();
            let text_start = self.at;
            if let Some(text) =
                self.quoted_text(Some(&delimiters), Features::DOUBLE, 0)?.filter(|_| self.at > text_start)
            {
                self.token_from(text_start, marks::TEXT, Token::Literal(ExprKind::Str(text)));
            }
        }
        let length = delimiters
            .closes(self.rest())
            .ok_or_else(|| self.unclosed_quote(opener, &delimiters, "substitution"))?;
        self.mark(marks::QUOTE_END, length);
        self.tokens[token].1 = Some(Token::Regex(Box::new(Scanned {
            root: Some(root),
            adverbs,
            code,
            keyword,
            has_replacement,
        })));
        Ok(Next::Operator)
    }

    /// Scans the braces of a `token`, a `rule` or a `regex`.
    fn read_regex_body(&mut self, keyword: &str, name: &str) -> Parsed<()> {
        let (delimiters, token) = (Delimiters::braces(), self.tokens.len());
        self.tokens.push((self.at, None));
        self.marked[self.at] = marks::QUOTE_START;
        let inside = self.after(1).trim_start();
        let after_star =
            ["*", "<...>", "<*>"].iter().find_map(|star| inside.strip_prefix(star)).map(str::trim_start);
        let (root, code) = match after_star.filter(|after| after.starts_with('}')) {
            Some(after) => {
                self.at = self.text.len() - after.len();
                (None, 0)
            }
            None => {
                let flags = Flags {
                    significant_space: keyword == "rule",
                    ratchet: keyword != "regex",
                    ..Flags::default()
                };
                let suffix =
                    name.match_indices(':').map(|(index, _)| &name[index..]).find(|it| !it.starts_with("::"));
                let symbol = suffix
                    .map(|suffix| name_suffix(suffix).map_or(&suffix[1..], |(symbol, _)| symbol).into());
                self.pattern(delimiters, flags, symbol).map(|(root, code)| (Some(root), code))?
            }
        };
        self.mark(marks::QUOTE_END, 1);
        self.tokens[token].1 = Some(Token::Regex(Box::new(Scanned {
            root,
            adverbs: 0,
            code,
            keyword: 't',
            has_replacement: false,
        })));
        Ok(())
    }

    /// Gives how many there are.
    fn regex_adverbs(&mut self, flags: &mut Flags) -> Parsed<usize> {
        let mut count = 0;
        loop {
            self.space()?;
            let Some(after) = self.rest().strip_prefix(':') else { return Ok(count) };
            let key = after.trim_start_matches(|first: char| first.is_ascii_digit() || first == '!');
            let name = &key[..identifier_length(key)];
            if name == "P5" || name == "Perl5" {
                return Err(not_supported(self.ahead(1 + name.len()), "regexes in Perl's syntax"));
            }
            flags.set(name, !after.starts_with('!'));
            self.mark(marks::KEY, 1 + after.len() - key.len() + name.len());
            if self.peek() == Some(b'(') {
                self.bracketed(Frame::Statements)?;
            }
            count += 1;
        }
    }

    /// Scans from the opening delimiter up to the closing one. Also gives the number of pieces of code.
    fn pattern(
        &mut self,
        delimiters: Delimiters,
        flags: Flags,
        symbol: Option<String>,
    ) -> Parsed<(Node, usize)> {
        let opener = self.at;
        self.at += delimiters.open_length();
        self.names.enter(false);
        let mut reader = Reader {
            scanner: self,
            delimiters,
            flags,
            closer: "",
            next_index: 0,
            code: 0,
            symbol,
            has_match_start: false,
        };
        let (root, code) = (reader.group(""), reader.code);
        self.names.leave();
        match (root, self.peek_char()) {
            (_, None) => Err(self.unclosed_quote(opener, &delimiters, "regex")),
            (Ok(_), Some(found)) if delimiters.closes(self.rest()).is_none() => {
                Err(syntax_error(self.here(), &format!("this '{found}' has nothing to close in the regex")))
            }
            (root, _) => Ok((root?, code)),
        }
    }
}

impl<'a> Reader<'_, 'a> {
    fn rest(&self) -> &'a str {
        self.scanner.rest()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.scanner.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.scanner.at += length;
        taken
    }

    fn take_while(&mut self, test: fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|next| !test(next)).unwrap_or(self.rest().len()))
    }

    fn integer(&mut self) -> Option<usize> {
        self.take_while(|next| next.is_ascii_digit()).parse().ok()
    }

    fn expect(&mut self, closer: &str) -> Parsed<()> {
        if self.eat(closer) {
            Ok(())
        } else {
            self.mistake(&format!("Unable to parse regex; couldn't find final '{closer}'"))
        }
    }

    fn mistake<T>(&self, message: &str) -> Parsed<T> {
        Err(syntax_error(self.scanner.here(), message).thrown_as("X::Comp::AdHoc"))
    }

    /// Skips white space and comments, and tells whether there were any.
    fn space(&mut self) -> Parsed<bool> {
        let before = self.scanner.at;
        self.scanner.space()?;
        Ok(self.scanner.at > before)
    }

    /// Lets the scan take the Raku that starts here, and gives its index.
    fn piece(&mut self, scan: impl FnOnce(&mut Scanner<'a>) -> Parsed<()>) -> Parsed<usize> {
        scan(self.scanner)?;
        self.code += 1;
        Ok(self.code - 1)
    }

    fn block(&mut self) -> Parsed<usize> {
        self.piece(|scanner| scanner.block().map(drop))
    }
}

/// The code that reads regexes. A build whose `Surroundings` never give it does not link it.
#[derive(Clone, Copy)]
pub struct RegexReader {
    literal: fn(&mut Scanner, &str) -> Parsed<Next>,
    body: fn(&mut Scanner, &str, &str) -> Parsed<()>,
}

impl RegexReader {
    pub const NEW: Self = Self {
        literal: |scanner, keyword| scanner.read_regex(keyword),
        body: |scanner, keyword, name| scanner.read_regex_body(keyword, name),
    };
}

impl Scanner<'_> {
    pub(super) fn regex(&mut self, keyword: &str) -> Parsed<Next> {
        (self.regex_reader()?.literal)(self, keyword)
    }

    pub(super) fn regex_body(&mut self, keyword: &str, name: &str) -> Parsed<()> {
        (self.regex_reader()?.body)(self, keyword, name)
    }

    fn regex_reader(&self) -> Parsed<RegexReader> {
        self.surroundings.regex_reader().ok_or_else(|| crate::not_supported(self.here(), "regexes here"))
    }
}
