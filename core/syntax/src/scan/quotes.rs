//! The quoting constructs: their delimiters, their adverbs, and lists of words.

use super::{
    Next, Parsed, Scanner, Token, hinted_error, identifier_length, marks, not_supported, space::is_space,
    span,
};
use crate::Refusal;
use crate::ast::{Expr, ExprKind};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use session::Span;

/// The brackets that Unicode does not give as each other's mirror image.
const QUOTATION_MARKS: [(char, char); 3] = [('‘', '’'), ('“', '”'), ('〝', '〞')];

fn closing_bracket(open: char) -> Option<char> {
    let quotation = QUOTATION_MARKS.iter().find(|(mark, _)| *mark == open).map(|&(_, close)| close);
    quotation.or_else(|| unicode_bidi_mirroring::get_mirrored(open).filter(|&close| close > open))
}

/// A bracket may be repeated, as in `q{{ }}`.
#[derive(Clone, Copy)]
pub struct Delimiters {
    pub open: char,
    pub close: char,
    count: usize,
}

impl Delimiters {
    pub fn at(text: &str) -> Option<Self> {
        let open =
            text.chars().next().filter(|&open| !open.is_alphanumeric() && !is_space(open) && open != '_')?;
        Some(match closing_bracket(open) {
            Some(close) => {
                Self { open, close, count: text.chars().take_while(|&next| next == open).take(8).count() }
            }
            None => Self { open, close: open, count: 1 },
        })
    }

    pub fn braces() -> Self {
        Self { open: '{', close: '}', count: 1 }
    }

    pub fn nests(&self) -> bool {
        self.open != self.close
    }

    pub fn open_length(&self) -> usize {
        self.count * self.open.len_utf8()
    }

    /// The length of the opener, if it starts `text`.
    pub fn opens(&self, text: &str) -> Option<usize> {
        self.repeated(self.open, text).filter(|_| self.nests())
    }

    /// The length of the closer, if it starts `text`.
    pub fn closes(&self, text: &str) -> Option<usize> {
        match self.open {
            '„' | '”' => text.starts_with(['”', '“']).then_some(3),
            '‚' | '’' => text.starts_with(['’', '‘']).then_some(3),
            _ => self.repeated(self.close, text),
        }
    }

    fn repeated(&self, delimiter: char, text: &str) -> Option<usize> {
        let mut characters = text.chars();
        (0..self.count)
            .all(|_| characters.next() == Some(delimiter))
            .then(|| self.count * delimiter.len_utf8())
    }
}

/// What is special inside a quote, as a set of flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Features(u16);

impl Features {
    pub const NONE: Self = Self(0);
    /// `\\` and an escaped delimiter.
    pub const SINGLE: Self = Self(1);
    pub const BACKSLASHES: Self = Self(1 << 1);
    pub const SCALARS: Self = Self(1 << 2);
    pub const ARRAYS: Self = Self(1 << 3);
    pub const HASHES: Self = Self(1 << 4);
    pub const FUNCTIONS: Self = Self(1 << 5);
    pub const CLOSURES: Self = Self(1 << 6);
    pub const DOUBLE: Self = Self((1 << 7) - 2);
    pub const WORDS: Self = Self(1 << 7);
    pub const PROTECTED_WORDS: Self = Self(1 << 8);
    pub const ALLOMORPHS: Self = Self(1 << 9);
    const HEREDOC: Self = Self(1 << 10);
    const SHELL: Self = Self(1 << 11);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn of_adverb(name: &str) -> Option<Self> {
        Some(match name {
            "" => Self::NONE,
            "q" | "single" => Self::SINGLE,
            "qq" | "double" => Self::DOUBLE,
            "b" | "backslash" => Self::BACKSLASHES,
            "s" | "scalar" => Self::SCALARS,
            "a" | "array" => Self::ARRAYS,
            "h" | "hash" => Self::HASHES,
            "f" | "function" => Self::FUNCTIONS,
            "c" | "closure" => Self::CLOSURES,
            "w" | "words" => Self::WORDS,
            "ww" | "quotewords" => Self::PROTECTED_WORDS,
            "v" | "val" => Self::ALLOMORPHS,
            "to" | "heredoc" => Self::HEREDOC,
            "x" | "exec" => Self::SHELL,
            _ => return None,
        })
    }
}

impl<'a> Scanner<'a> {
    /// Scans a quote that starts with its delimiter. Its mark goes at `start`.
    pub(super) fn bare_quote(&mut self, start: usize) -> Parsed<Next> {
        let rest = self.rest();
        let Some(delimiters) = Delimiters::at(rest) else { return Ok(Next::Term) };
        let count = if rest.starts_with("<<") { 2 } else { 1 };
        let features = match delimiters.open {
            '<' if count == 1 => Features::SINGLE.with(Features::WORDS).with(Features::ALLOMORPHS),
            '<' | '«' => Features::DOUBLE.with(Features::PROTECTED_WORDS).with(Features::ALLOMORPHS),
            '"' | '“' | '„' | '”' => Features::DOUBLE,
            '｢' => Features::NONE,
            _ => Features::SINGLE,
        };
        self.quote(start, Delimiters { count, ..delimiters }, features)
    }

    /// Scans `q//`, `m//` or one of their family, if `name` starts one.
    pub(super) fn named_quote(&mut self, name: &str) -> Parsed<Option<Next>> {
        let is_regex = ["m", "rx", "s", "S", "ms", "ss", "Ss", "tr", "TR"].contains(&name);
        let base = [("qq", Features::DOUBLE), ("q", Features::SINGLE), ("Q", Features::NONE)]
            .iter()
            .find_map(|(base, features)| Some(features.with(Features::of_adverb(name.strip_prefix(base)?)?)));
        if !is_regex && base.is_none() {
            return Ok(None);
        }
        let start = self.at;
        let mut adverbs = Vec::new();
        let mut rest = self.after(name.len()).trim_start();
        while let Some(adverb) = rest
            .strip_prefix(':')
            .filter(|adverb| adverb.starts_with(|first: char| first.is_alphanumeric() || first == '!'))
        {
            let key = adverb.trim_start_matches(|first: char| first.is_ascii_digit() || first == '!');
            let mut length = adverb.len() - key.len() + identifier_length(key);
            if adverb[length..].starts_with('(') && is_regex {
                let mut open = 0;
                let closes = |next| {
                    open += i32::from(next == '(') - i32::from(next == ')');
                    open == 0
                };
                length += adverb[length..].find(closes).map_or(0, |end| end + 1);
            }
            adverbs.push(String::from(&adverb[..length]));
            rest = adverb[length..].trim_start();
        }
        let cannot_delimit = |open| ".,;)]}=#:".contains(open) && (adverbs.is_empty() || open == ':');
        let Some(delimiters) = Delimiters::at(rest).filter(|delimiters| !cannot_delimit(delimiters.open))
        else {
            return Ok(None);
        };
        let Some(mut features) = base else {
            return if name.eq_ignore_ascii_case("tr") {
                self.transliteration(rest, delimiters, adverbs)
            } else {
                self.regex(name)
            }
            .map(Some);
        };
        self.at = self.text.len() - rest.len();
        let place = span(start, self.at);
        for adverb in &adverbs {
            let Some(named) = Features::of_adverb(adverb.trim_start_matches('!')) else {
                return Err(not_supported(place, &format!("the quoting adverb ':{adverb}'")));
            };
            features =
                if adverb.starts_with('!') { Features(features.0 & !named.0) } else { features.with(named) };
        }
        if features.has(Features::SHELL) {
            self.raw_text(&delimiters, "command")?;
            self.literal_from(start, ExprKind::Unanalysed("running shell commands")).map(Some)
        } else if features.has(Features::HEREDOC) {
            self.heredoc(start, &delimiters, features).map(Some)
        } else {
            self.quote(start, delimiters, features).map(Some)
        }
    }

    /// Scans `tr///` or `TR///`, whose delimiters open `rest`.
    fn transliteration(&mut self, rest: &str, delimiters: Delimiters, adverbs: Vec<String>) -> Parsed<Next> {
        let (start, in_place) = (self.at, self.peek() == Some(b't'));
        self.at = self.text.len() - rest.len();
        let mut sides = Vec::new();
        for side in 0..2 {
            if side == 0 || delimiters.nests() {
                self.space()?;
                self.at += delimiters.opens(self.rest()).unwrap_or(delimiters.open_length() * (1 - side));
            }
            let text = self.quoted_text(Some(&delimiters), Features::BACKSLASHES, 0)?.unwrap_or_default();
            self.at += delimiters
                .closes(self.rest())
                .ok_or_else(|| self.unclosed_quote(start, &delimiters, "transliteration"))?;
            sides.push(ExprKind::Str(text));
        }
        let place = span(start, self.at);
        let flags = adverbs
            .into_iter()
            .map(|key| ExprKind::Pair { key, value: ExprKind::term("True", place).at(place).into() });
        let arguments = [ExprKind::Variable("$_".into())]
            .into_iter()
            .chain(sides)
            .chain(flags)
            .map(|kind| kind.at(place))
            .collect();
        self.literal_from(
            start,
            ExprKind::Intrinsic {
                name: if in_place { "transliterate" } else { "transliterated" },
                arguments,
            },
        )
    }

    fn quote(&mut self, start: usize, delimiters: Delimiters, features: Features) -> Parsed<Next> {
        let opener = self.at;
        let first_token = self.tokens.len();
        self.at += delimiters.open_length();
        let protected = features.has(Features::PROTECTED_WORDS);
        let splits = protected || features.has(Features::WORDS);
        self.token_from(
            start,
            marks::QUOTE_START,
            Token::Words { protected, allomorphs: features.has(Features::ALLOMORPHS) },
        );
        if !splits {
            self.tokens.pop();
        }
        let inside = self.at;
        let plain = self.quoted_text(Some(&delimiters), features, 0)?;
        let Some(close_length) = delimiters.closes(self.rest()) else {
            return Err(self.unclosed_quote(
                opener,
                &delimiters,
                if splits { "list of words" } else { "string" },
            ));
        };
        let Some(text) = plain else {
            self.mark(marks::QUOTE_END, close_length);
            return Ok(Next::Operator);
        };
        self.tokens.truncate(first_token);
        let inside = span(inside, self.at);
        self.at += close_length;
        let kind = if splits { words(&text, inside, features)? } else { ExprKind::Str(text) };
        self.literal_from(start, kind)
    }

    /// Scans from an opener through its closer, with nothing special in between.
    pub(super) fn raw_text(&mut self, delimiters: &Delimiters, what: &str) -> Parsed<&'a str> {
        let opener = self.at;
        self.at += delimiters.open_length();
        let start = self.at;
        let mut open = 0;
        while let Some(character) = self.peek_char() {
            if let Some(length) = delimiters.closes(self.rest()) {
                self.at += length;
                if open == 0 {
                    return Ok(&self.text[start..self.at - length]);
                }
                open -= 1;
            } else if let Some(length) = delimiters.opens(self.rest()) {
                self.at += length;
                open += 1;
            } else {
                self.at += character.len_utf8();
            }
        }
        Err(self.unclosed_quote(opener, delimiters, what))
    }

    pub(super) fn unclosed_quote(&self, opener: usize, delimiters: &Delimiters, what: &str) -> Box<Refusal> {
        let hint = match delimiters.open {
            '<' => "add the closing > or, to compare, put a space on each side of <".into(),
            _ => format!("add the closing {}", delimiters.close),
        };
        hinted_error(
            span(opener, opener + delimiters.open_length()),
            &format!("this {what} is never closed"),
            &hint,
        )
    }
}

/// `inside` is the text's place, which starts after its list does.
pub fn words(text: &str, inside: Span, features: Features) -> Parsed<ExprKind> {
    let is_integer = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let kind = if features.has(Features::ALLOMORPHS) { ExprKind::Word } else { ExprKind::Str };
    if features.has(Features::ALLOMORPHS) {
        let unsigned = text.trim_start_matches(['+', '-']);
        if unsigned.split_once('/').is_some_and(|(top, bottom)| is_integer(top) && is_integer(bottom)) {
            return Ok(ExprKind::Number(text.into()));
        }
        let is_complex =
            |parts: &str| parts.contains(['+', '-']) && parts.split(['+', '-', '.']).all(is_integer);
        if unsigned.strip_suffix('i').is_some_and(is_complex) {
            return Ok(ExprKind::Intrinsic {
                name: "complex",
                arguments: [ExprKind::Str(text.into()).at(inside)].into(),
            });
        }
    }
    let mut words: Vec<Expr> = text.split_whitespace().map(|word| kind(word.into()).at(inside)).collect();
    Ok(if words.len() == 1 { words.swap_remove(0).kind } else { ExprKind::List(words) })
}
