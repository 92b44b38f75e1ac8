//! The pass before the grammar. It follows Raku's alternation of terms and operators, which decides
//! what `/`, `<` and `%` mean, and writes a marked copy of the source with each token's class.
//!
//! Invariant: every way for the grammar to recurse is counted in `depth`. The grammar sees only the
//! marked text, so the two cannot disagree about what is quoted.

mod cursor;
mod declarations;
mod escapes;
mod heredocs;
mod imports;
mod marks;
mod names;
mod numbers;
mod postfixes;
mod quotes;
mod regexes;
mod routines;
mod space;
mod strings;
mod terms;
mod variables;
mod words;

pub(super) use self::names::{identifier_length, name_length};
pub use self::regexes::RegexReader;
use self::{heredocs::PendingHeredoc, names::Names, space::starts_spaced};
use super::{
    Parsed,
    ast::{ExprKind, Operator},
    hinted_error, not_supported,
    operators::{self, Found, Level, Operators, Precedence},
    span, syntax_error, too_deep,
};
use crate::Refusal;
use crate::{Surroundings, ast::DocComment, operators::Fixity};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use session::Span;
use session::{Limit, Limits};

pub(super) struct Scanned {
    pub marked: Vec<u8>,
    /// By where their marks start, in order.
    pub tokens: Vec<(usize, Option<Token>)>,
    pub comments: Vec<DocComment>,
}

/// What the scan learned about a token, beyond its class.
pub(super) enum Token {
    Literal(ExprKind),
    Infix(Operator, Precedence),
    Unary(String, Level),
    /// The `key =>` of a pair.
    Key(String),
    /// A regex, whose pieces are that many adverbs, that much code, and then any replacement.
    Regex(Box<regexes::Scanned>),
    /// The routine that declared brackets call.
    Brackets(String),
    /// An operator's, on its name in its declaration.
    Declared(Precedence),
    /// A reduction or a stub, still without its operand.
    Incomplete(ExprKind),
    /// A string that is to be split into words, and whether quotes protect spaces in it.
    Words {
        protected: bool,
        /// Whether a word that reads as a number is one too.
        allomorphs: bool,
    },
    /// The marked text of a body that interpolates.
    Heredoc {
        start: usize,
        marked: Vec<u8>,
    },
}

/// After a mistake, the marks are sound up to its place.
pub(super) fn scan(
    source: &str,
    surroundings: &mut dyn Surroundings,
    limits: &Limits,
) -> (Scanned, Parsed<()>) {
    let outer_names = surroundings.outer_names();
    let mut scanner = Scanner {
        text: source,
        at: 0,
        marked: vec![b' '; source.len() + 1],
        tokens: Vec::new(),
        comments: Vec::new(),
        surroundings,
        limits,
        names: Names::new(),
        operators: Operators::default(),
        exported: Vec::new(),
        depth: 0,
        conditionals: Vec::new(),
        heredocs: Vec::new(),
        enum_depth: None,
        stopper: None,
        turns: 0,
    };
    scanner.learn(outer_names);
    let ended = scanner.code(Frame::Statements).and_then(|()| match scanner.peek_char() {
        Some(closer) => Err(syntax_error(scanner.here(), &format!("this '{closer}' has nothing to close"))),
        None => scanner.heredoc_bodies(),
    });
    scanner.marked[source.len()] = marks::END_OF_TEXT;
    (Scanned { marked: scanner.marked, tokens: scanner.tokens, comments: scanner.comments }, ended)
}

struct Scanner<'a> {
    /// The source, cut short while a heredoc's body is scanned.
    text: &'a str,
    at: usize,
    marked: Vec<u8>,
    tokens: Vec<(usize, Option<Token>)>,
    comments: Vec<DocComment>,
    surroundings: &'a mut dyn Surroundings,
    limits: &'a Limits,
    names: Names,
    operators: Operators,
    /// The operators that an `import` may bring back after their scope has ended.
    exported: Vec<operators::UserOperator>,
    /// Open brackets, and open constructs that run to the end of their statement, such as `say 1`.
    depth: usize,
    /// The depth before each `??` in the innermost brackets that still lacks its `!!`.
    conditionals: Vec<usize>,
    heredocs: Vec<PendingHeredoc>,
    /// The depth at which words and keys name the values of an enum, and whether those are lexical.
    enum_depth: Option<(usize, bool)>,
    /// What ends the code in progress, besides a closing bracket.
    stopper: Option<String>,
    turns: u32,
}

/// What may come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Term,
    Operator,
    /// An operator, or after a newline another statement.
    AfterBlock,
    /// What follows the fixed part of a parameter.
    AfterParameter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Statements,
    Signature,
    /// A signature that ends at its block.
    Pointy,
}

impl Scanner<'_> {
    /// Scans up to a closing bracket or the end of the text.
    fn code(&mut self, frame: Frame) -> Parsed<()> {
        let depth = self.depth;
        let outer_conditionals = core::mem::take(&mut self.conditionals);
        let in_signature = frame != Frame::Statements;
        let mut next = if in_signature { self.parameter()? } else { Next::Term };
        let mut idle_turns = 0;
        loop {
            let before = self.at;
            let crossed_line = self.space()?;
            let Some(byte) = self.peek().filter(|byte| !b")]}".contains(byte)) else { break };
            if self.stopper.as_ref().is_some_and(|stopper| self.rest().starts_with(stopper)) {
                break;
            }
            self.turns += 1;
            if self.turns.is_multiple_of(1024) && !self.surroundings.keep_going() {
                return Err(self.out_of_time());
            }
            let goes_on = byte == b',' || self.rest().starts_with("==>") || !self.conditionals.is_empty();
            if next == Next::AfterBlock && crossed_line && !in_signature && !goes_on {
                self.marked[before] = b'\n';
                next = Next::Term;
                // A block or a further branch may still belong to the same statement.
                if !b"{-<".contains(&byte)
                    && !["else", "elsif", "orwith", "while", "until"].contains(&self.word())
                {
                    self.depth = depth;
                }
            }
            let spaced = matches!(self.marked[self.at.saturating_sub(1)], b' ' | b'\n');
            let ends_parameter = in_signature && self.depth == depth;
            next = match byte {
                b'{' if frame == Frame::Pointy
                    && next != Next::Term
                    && (spaced || next != Next::Operator) =>
                {
                    break;
                }
                b';' | b',' => {
                    self.keep(1);
                    if byte == b',' && self.peek() == Some(b'=') {
                        self.at -= 1;
                        self.infix()?;
                    } else if byte == b';' {
                        self.depth = depth;
                    }
                    if in_signature && self.depth == depth { self.parameter()? } else { Next::Term }
                }
                b':' if ends_parameter && next != Next::Term && !self.starts_adverb() => {
                    self.keep(1);
                    self.parameter()?
                }
                b'-' if in_signature && self.rest().starts_with("-->") => {
                    self.keep(3);
                    self.parameter()?
                }
                b'=' if ends_parameter
                    && self.operators.infix(self.rest()).is_some_and(|found| found.length == 1) =>
                {
                    self.keep(1);
                    Next::Term
                }
                _ if next == Next::Term => self.term()?,
                _ => match if spaced { None } else { self.postfix(false)? } {
                    Some(next) => next,
                    None => self.after_term(in_signature)?,
                },
            };
            // A turn that takes no text may change what comes next, but only so often.
            idle_turns = if self.at == before { idle_turns + 1 } else { 0 };
            if idle_turns > 4 {
                return Err(self.unexpected());
            }
        }
        self.depth = depth;
        self.conditionals = outer_conditionals;
        Ok(())
    }

    /// Scans what is not a postfix but follows a term. A second term is left for the grammar to refuse.
    fn after_term(&mut self, in_signature: bool) -> Parsed<Next> {
        let rest = self.rest();
        if rest.starts_with("->")
            && !self.marked[..self.at].ends_with(b" ")
            && identifier_length(&rest[2..]) > 0
        {
            return Err(crate::obsolete(
                self.ahead(2),
                "'->' does not call a method in Raku",
                "write '.' instead",
            ));
        }
        if rest.starts_with(['{', '→']) || rest.starts_with("->") || rest.starts_with("<->") {
            return self.term();
        }
        if rest.starts_with('.') && !rest.starts_with("..") {
            return self.spaced_call();
        }
        if rest.starts_with(':')
            && !rest.starts_with(":=")
            && !rest.starts_with("::")
            && !self.starts_adverb()
        {
            self.keep(1);
            return Ok(Next::Term);
        }
        match self.word() {
            "where" if in_signature => {
                self.keep(5);
                Ok(Next::Term)
            }
            "is" | "will" if in_signature => self.traits().map(|()| Next::AfterParameter),
            _ if self.infix()? => Ok(Next::Term),
            _ => self.term(),
        }
    }

    /// Scans an infix operator, if there is one.
    fn infix(&mut self) -> Parsed<bool> {
        let rest = self.rest();
        let Some(Found { operator, precedence, length }) = self.operators.infix(rest) else {
            return Ok(false);
        };
        let place = self.ahead(length);
        match &rest[..length] {
            "=" if starts_spaced(rest, "=~") => {
                return Err(crate::obsolete(
                    self.ahead(2),
                    "'=~' does not match in Raku",
                    "write '~~' instead",
                ));
            }
            "!~" => {
                return Err(crate::obsolete(place, "'!~' does not match in Raku", "write '!~~' instead"));
            }
            "??" => {
                self.conditionals.push(self.depth);
                self.descend()?;
                self.mark(marks::THEN, length);
                return Ok(true);
            }
            "!!" if let Some(depth) = self.conditionals.pop() => {
                self.depth = depth;
                self.mark(marks::OTHERWISE, length);
                return Ok(true);
            }
            "!!" if precedence.level == operators::CONDITIONAL => {
                return Err(syntax_error(place, "this '!!' follows no '??'"));
            }
            _ => {}
        }
        let mark = match precedence.level {
            level if level > operators::ITEM_ASSIGNMENT => marks::INFIX,
            level if level >= operators::LIST_PREFIX => marks::LIST_INFIX,
            _ => marks::LOOSE_INFIX,
        };
        self.token(mark, length, Token::Infix(operator, precedence));
        Ok(true)
    }

    fn code_until(&mut self, frame: Frame, stopper: Option<&str>) -> Parsed<()> {
        let outer = core::mem::replace(&mut self.stopper, stopper.map(String::from));
        self.code(frame)?;
        self.stopper = outer;
        Ok(())
    }

    /// Scans code between two other delimiters as if it were in parentheses.
    fn enclosed(&mut self, opener_length: usize, closer: &str) -> Parsed<()> {
        let opener = self.ahead(opener_length);
        self.descend()?;
        self.marked[self.at] = b'(';
        self.at += opener_length;
        self.code_until(Frame::Statements, Some(closer))?;
        if !self.rest().starts_with(closer) {
            return Err(hinted_error(opener, "this is never closed", &format!("add the closing '{closer}'")));
        }
        self.at += closer.len();
        self.marked[self.at - 1] = b')';
        self.depth -= 1;
        Ok(())
    }

    /// Scans brackets that the program has declared, if they open here.
    fn declared_brackets(&mut self, fixity: Fixity) -> Parsed<bool> {
        let Some((open, close)) = self.operators.brackets(fixity, self.rest()) else { return Ok(false) };
        let category = if fixity == Fixity::Circumfix { "circumfix" } else { "postcircumfix" };
        self.tokens.push((self.at, Some(Token::Brackets(format!("{category}:<{open} {close}>")))));
        self.enclosed(open.len(), &close).map(|()| true)
    }

    fn out_of_time(&self) -> Box<Refusal> {
        Refusal::new(self.limits.reached(Limit::Time).at(self.here()))
    }

    /// Scans from an opening bracket through its closer.
    fn bracketed(&mut self, frame: Frame) -> Parsed<()> {
        let opener = self.here();
        let (open, close) = match self.peek() {
            Some(b'(') => ('(', ')'),
            Some(b'[') => ('[', ']'),
            _ => ('{', '}'),
        };
        self.descend()?;
        self.keep(1);
        self.code_until(frame, None)?;
        if self.peek_char() != Some(close) {
            return Err(self.unclosed(opener, open, close));
        }
        self.keep(1);
        self.depth -= 1;
        Ok(())
    }

    fn unclosed(&self, opener: Span, open: char, close: char) -> Box<Refusal> {
        match self.peek_char() {
            None => hinted_error(
                opener,
                &format!("this '{open}' is never closed"),
                &format!("add the closing '{close}'"),
            ),
            Some(found) => syntax_error(
                self.here(),
                &format!("expected '{close}' to close '{open}', but found '{found}'"),
            )
            .with_related(opener, format!("the '{open}' is here")),
        }
    }

    /// Scans a block with a scope of its own.
    fn block(&mut self) -> Parsed<Next> {
        let operators = self.operators.declared.len();
        self.names.enter(false);
        self.bracketed(Frame::Statements)?;
        self.names.leave();
        self.operators.declared.truncate(operators);
        Ok(Next::AfterBlock)
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        let limits = self.limits;
        if self.depth > limits.nesting { Err(too_deep(self.here(), limits)) } else { Ok(()) }
    }
}
