//! The tree of a regex. Adverbs such as `:i`, `:s` and `:ratchet` have been applied to it.

use crate::ast::Expr;
use alloc::{boxed::Box, string::String, vec::Vec};
use session::Span;

#[derive(Clone, Debug)]
pub struct Regex {
    pub root: Node,
    /// The Raku inside it, to which nodes refer by index.
    pub code: Vec<Expr>,
    /// Those written before it, each a `Pair`.
    pub adverbs: Vec<Expr>,
    /// `m/ /`, which matches where it stands.
    pub immediate: bool,
}

#[derive(Clone, Debug)]
pub enum Node {
    Literal {
        text: String,
        folding: Folding,
    },
    Class(Class),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    /// `|` when `longest`, otherwise `||`. With no branches it fails.
    Alternatives {
        branches: Vec<Node>,
        longest: bool,
    },
    /// `&` or `&&`: each matches the same text.
    Conjunction(Vec<Node>),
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
    Call(Box<Call>),
    /// `{ }`.
    Run(usize),
    /// `:my`, which does not end a declarative prefix.
    Declare(usize),
    /// `<?{ }>` or `<!{ }>`.
    Test {
        code: usize,
        negated: bool,
    },
    Backreference(Key),
    /// `<(`
    MatchStart,
    /// `)>`
    MatchEnd,
}

/// Something that is given the place that has been reached, and gives a match.
#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    /// The match is kept under each of these.
    pub keys: Vec<Key>,
    /// It is asked for another match if what follows fails.
    pub backtracks: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Callee {
    /// `<name>`, which may be lexical, or `<.name>`, which is a method.
    Rule { name: String, may_be_lexical: bool, arguments: Option<usize> },
    /// `<&name>` or `<~~>`.
    Routine { name: String, arguments: Option<usize> },
    /// `FAILGOAL`, for the closer that a `~` did not find.
    MissedGoal(String),
    /// `$x` or `@x`. With `as_source`, as in `<$x>` and `<{ }>`, text is itself read as a regex.
    Value { code: usize, as_source: bool, folding: Folding },
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub inner: Node,
    pub minimum: usize,
    pub maximum: Option<usize>,
    /// `** { }`, which gives both.
    pub computed: Option<usize>,
    pub frugal: bool,
    /// Captures inside hold lists, as they do under every quantifier but `?`.
    pub listy: bool,
    pub separator: Option<Node>,
    /// `%%`, which allows a separator at the end.
    pub trailing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Index(usize),
    Name(String),
}

/// What a comparison of characters overlooks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Folding {
    pub case: bool,
    pub marks: bool,
}

/// Starts empty, or full if the first term subtracts. Each term in turn adds or subtracts.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub terms: Vec<(bool, Member)>,
    pub folding: Folding,
}

#[derive(Clone, Debug)]
pub enum Member {
    Range(char, char),
    /// The letter of `\d` or `\D`, or `.` for any character.
    Escape(char),
    /// `:Lu`, or `:Script<Greek>` with its value.
    Property {
        name: String,
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    End,
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
    WordBoundary,
}
