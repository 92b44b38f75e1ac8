//! Raku regexes. Knows nothing of the VM.
//!
//! A [`Pattern`] is parsed once. Given the values of its variables it becomes a [`Program`], which
//! a backtracking matcher runs with its stack on the heap, asking for fuel as it goes.

mod class;
mod matcher;
mod parser;
mod program;
#[cfg(test)]
mod tests;

pub(crate) use program::Program;

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use class::Class;

/// How deeply groups may nest. Parsing, compiling and dropping a pattern recurse this far.
const NESTING: usize = 40;

/// The most bytes in a pattern, and the most steps in a program, where counted repetition copies its operand.
const SIZE: usize = 200_000;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    root: Node,
    /// What the pattern interpolates, with sigils: `$name`, `@names`, and `&name` for `<name>`.
    pub variables: Vec<String>,
}

/// The value of one of a pattern's variables.
pub(crate) enum Interpolated {
    Text(Rc<str>),
    Pattern(Pattern, Vec<Interpolated>),
    /// The longest of these that matches.
    Any(Vec<Interpolated>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RegexError {
    /// Rakudo rejects the pattern too.
    Syntax(String),
    /// Names the feature.
    NotSupported(String),
    TooLarge,
}

/// The adverbs that change how a pattern is read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    ignore_case: bool,
    significant_space: bool,
    ratchet: bool,
}

impl Flags {
    /// From adverbs with spaces between them.
    pub fn of(adverbs: &str) -> Self {
        let mut flags = Self::default();
        for adverb in adverbs.split_whitespace() {
            flags.set(adverb);
        }
        flags
    }

    /// Applies an adverb such as `i` or `!ratchet`, and tells whether it is one of these.
    pub fn set(&mut self, adverb: &str) -> bool {
        *match adverb.trim_start_matches('!') {
            "i" | "ignorecase" => &mut self.ignore_case,
            "s" | "sigspace" => &mut self.significant_space,
            "r" | "ratchet" => &mut self.ratchet,
            _ => return false,
        } = !adverb.starts_with('!');
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Index(usize),
    Name(String),
}

/// What matched. Positions count graphemes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Capture {
    pub from: usize,
    pub to: usize,
    /// In the order in which they matched.
    pub children: Vec<(Key, Capture)>,
    /// The keys that hold a list, however many times they matched.
    pub lists: Vec<Key>,
}

#[derive(Clone, Debug)]
enum Node {
    Literal {
        text: String,
        ignore_case: bool,
    },
    Class(Class),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    /// `|` when `longest`, otherwise `||`.
    Alternatives {
        branches: Vec<Node>,
        longest: bool,
    },
    Repeat(Box<Repeat>),
    /// Once it has matched, it is not backtracked into.
    Atomic(Box<Node>),
    /// With `own_scope`, the captures inside are its children rather than its siblings.
    Capture {
        key: Key,
        inner: Box<Node>,
        own_scope: bool,
    },
    Look {
        inner: Box<Node>,
        behind: bool,
        negated: bool,
    },
    /// With `as_source`, text is itself read as a pattern. With `captures`, its captures are kept.
    Variable {
        index: usize,
        ignore_case: bool,
        as_source: bool,
        captures: bool,
    },
    Backreference(Key),
    /// `<(`
    MatchStart,
    /// `)>`
    MatchEnd,
}

#[derive(Clone, Debug)]
struct Repeat {
    inner: Node,
    minimum: usize,
    maximum: Option<usize>,
    frugal: bool,
    /// Captures inside hold lists, as they do under every quantifier but `?`.
    listy: bool,
    separator: Option<Node>,
    /// `%%`, which allows a separator at the end.
    trailing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Start,
    End,
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
    WordBoundary,
    WithinWord,
}
