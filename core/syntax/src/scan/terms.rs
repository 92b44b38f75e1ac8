//! Terms and prefixes that start with punctuation.

use super::{
    Frame, Next, Parsed, Scanner, Token, identifier_length, marks,
    names::{name_length, starts_identifier},
    not_supported, operators,
    space::is_space,
    span, syntax_error,
    variables::{SIGILS, variable_length},
};
use crate::{
    Refusal,
    ast::{Expr, ExprKind, Operator},
    operators::{Fixity, Found},
};
use alloc::{boxed::Box, format, string::ToString, vec::Vec};

impl Scanner<'_> {
    /// Scans a term or a prefix. An infix is accepted too, since a call may have no arguments.
    pub(super) fn term(&mut self) -> Parsed<Next> {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Ok(Next::Term) };
        if !self.operators.declared.is_empty() && self.declared_brackets(Fixity::Circumfix)? {
            return Ok(Next::Operator);
        }
        if !self.operators.declared.is_empty() && starts_identifier(rest) && self.prefix()? {
            return Ok(Next::Term);
        }
        match first {
            _ if starts_identifier(rest) => self.word_term(),
            '&' if rest.starts_with("&&") => self.operator_or_fault(),
            '$' | '@' | '%' | '&' => self.variable(true),
            '0'..='9' => self.number(),
            '(' => self.bracketed(Frame::Statements).map(|()| Next::Operator),
            '[' => self.array_or_reduction(),
            '{' if rest.starts_with("{*}") => self.literal(3, ExprKind::OnlyStar).map(|_| Next::AfterBlock),
            '{' => self.block(),
            '-' if rest.starts_with("->") => self.pointy_block(2),
            '<' if rest.starts_with("<->") => self.pointy_block(3),
            '\'' | '"' | '‘' | '‚' | '’' | '“' | '„' | '”' | '｢' | '<' | '«' => {
                self.bare_quote(self.at)
            }
            '/' if !rest.starts_with("//") => self.regex(""),
            '/' if !super::starts_spaced(rest, "//") && !rest.starts_with("//=") => {
                self.unary(2, "//", operators::SYMBOLIC_UNARY)
            }
            '*' if rest.starts_with("**") => self.literal(2, ExprKind::HyperWhatever),
            '*' => self.literal(1, ExprKind::Whatever),
            '.' | '…' if rest.starts_with("...") || first == '…' => self.stub("..."),
            '!' if rest.starts_with("!!!") => self.stub("!!!"),
            '?' if rest.starts_with("???") => self.stub("???"),
            '.' if rest[1..].starts_with(|next: char| next.is_ascii_digit()) => self.number(),
            '.' => self.postfix(false)?.map_or_else(|| self.operator_or_fault(), Ok),
            ':' if rest.starts_with("::") => self.leading_colons(),
            ':' if rest.starts_with(":(") => {
                self.keep(1);
                self.bracketed(Frame::Signature).map(|()| Next::Operator)
            }
            ':' if rest.starts_with(":{") => self.unary(1, ":", operators::TERM),
            ':' if self.starts_adverb() => self.colon_pair(),
            ':' if rest[1..].starts_with(char::is_numeric) => {
                Err(crate::not_supported(self.ahead(1), "a pair with digits that are not ASCII"))
            }
            '\\' => {
                let level = if rest.starts_with("\\(") { operators::TERM } else { operators::AUTOINCREMENT };
                self.unary(1, "\\", level)
            }
            '∞' => self.literal(3, ExprKind::term("Inf", self.here())),
            '∅' => self.literal(3, ExprKind::Call { name: "set".into(), arguments: Vec::new() }),
            _ if rest.starts_with("||")
                && self.marked[..self.at]
                    .trim_ascii_end()
                    .last()
                    .is_some_and(|byte| b"[{".contains(byte)) =>
            {
                self.unary(2, "||", operators::SYMBOLIC_UNARY)
            }
            _ if first.is_numeric() => {
                let digits = &rest[..rest.find(|next: char| !next.is_numeric()).unwrap_or(rest.len())];
                let arguments = [ExprKind::Str(digits.into()).at(self.ahead(digits.len()))].into();
                self.literal(digits.len(), ExprKind::Intrinsic { name: "numeral", arguments })
            }
            _ if ["??", "||"].iter().any(|infix| rest.starts_with(infix))
                || ["!!", "~~"].iter().any(|infix| super::starts_spaced(rest, infix)) =>
            {
                self.operator_or_fault()
            }
            _ if self.prefix()? => Ok(Next::Term),
            _ => self.operator_or_fault(),
        }
    }

    fn unary(&mut self, length: usize, symbol: &str, level: operators::Level) -> Parsed<Next> {
        self.token(marks::PREFIX, length, Token::Unary(symbol.into(), level));
        Ok(Next::Term)
    }

    fn operator_or_fault(&mut self) -> Parsed<Next> {
        if self.infix()? {
            return Ok(Next::Term);
        }
        match self.peek_char() {
            Some(')' | ']' | '}' | ';') | None => Ok(Next::Term),

            Some(_) => Err(self.unexpected()),
        }
    }

    pub(super) fn unexpected(&self) -> Box<Refusal> {
        let found = self.peek_char().unwrap_or_default().escape_debug();
        syntax_error(self.here(), &format!("unexpected '{found}'"))
    }

    pub(super) fn prefix(&mut self) -> Parsed<bool> {
        let Some(Found { operator: Operator::Plain(symbol), precedence, length }) =
            self.operators.plain(Fixity::Prefix, self.rest())
        else {
            return Ok(false);
        };
        let after = self.after(length);
        if length < self.word().len() || (starts_identifier(&symbol) && after.trim_start().starts_with("=>"))
        {
            return Ok(false);
        }
        if operators::points_left(after) == Some(true) && !starts_identifier(&symbol) {
            return self.unary(length + 2, &(symbol + "«"), precedence.level).map(|_| true);
        }
        // `not($a) && $b` is a call, so it binds tightly.
        let is_call = starts_identifier(&symbol) && after.starts_with('(');
        let level = if is_call { operators::TERM } else { precedence.level };
        self.token(marks::PREFIX, length, Token::Unary(symbol, level));
        Ok(true)
    }

    fn stub(&mut self, operator: &'static str) -> Parsed<Next> {
        self.call(3, Some(ExprKind::Stub { operator, message: None }))
    }

    /// Scans something of `length` that takes arguments, and decides whether a list of them follows.
    pub(super) fn call(&mut self, length: usize, incomplete: Option<ExprKind>) -> Parsed<Next> {
        let start = self.at;
        self.tokens.extend(incomplete.map(|kind| (start, Some(Token::Incomplete(kind)))));
        self.mark(marks::CALL, length);
        if self.rest().starts_with(|next| is_space(next) || next == '#') {
            self.space()?;
            if !self.rest().starts_with([',', ';', ')', ']', '}']) {
                self.descend()?;
                self.marked[start] = marks::LIST_CALL;
                return Ok(Next::Term);
            }
        }
        Ok(Next::Operator)
    }

    fn array_or_reduction(&mut self) -> Parsed<Next> {
        let triangular = self.after(1).starts_with('\\');
        let opener = 1 + usize::from(triangular);
        let is_reduction = |found: &Found| self.after(opener + found.length).starts_with(']');
        // `[x]` is an array when `x` is a term.
        let is_term =
            self.names.meaning(&self.after(opener)[..identifier_length(self.after(opener))]).is_some();
        match self.operators.infix(self.after(opener)).filter(|found| !is_term && is_reduction(found)) {
            Some(Found { operator, length, .. }) => {
                let reduction = ExprKind::Reduce { operator, triangular, arguments: Vec::new() };
                self.call(opener + length + 1, Some(reduction))
            }
            None => self.bracketed(Frame::Statements).map(|()| Next::Operator),
        }
    }

    fn pointy_block(&mut self, arrow: usize) -> Parsed<Next> {
        self.descend()?;
        self.keep(arrow);
        self.names.enter(false);
        self.code(Frame::Pointy)?;
        self.depth -= 1;
        self.body()
    }

    /// Scans `::T`, `::?CLASS`, `::($name)` or a lone `::`.
    fn leading_colons(&mut self) -> Parsed<Next> {
        let length = 2 + name_length(self.after(2));
        if length > 2 && self.after(length).starts_with("::") {
            self.package_suffix(length)
        } else if self.after(2).starts_with('?') || starts_identifier(self.after(2)) {
            if self.type_name(false)? { Ok(Next::Operator) } else { Err(self.unexpected()) }
        } else {
            self.package_suffix(0)
        }
    }

    /// Scans a name of `length` that ends in `::`, with any `($name)` after it.
    pub(super) fn package_suffix(&mut self, length: usize) -> Parsed<Next> {
        if !self.after(length + 2).starts_with('(') {
            return self
                .literal(length + 2, ExprKind::Stash(self.rest()[..length].trim_start_matches(':').into()));
        }
        self.mark(marks::INDIRECT_NAME, length + 2);
        self.bracketed(Frame::Statements)?;
        if self.rest().starts_with("::") {
            match name_length(self.after(2)) {
                0 if self.after(2).starts_with('(') => {
                    self.descend()?;
                    self.package_suffix(0)?;
                    self.depth -= 1;
                }
                0 => return Err(not_supported(self.ahead(2), "the stash of an indirect name")),
                length => self.mark(marks::NAME, 2 + length),
            }
        }
        Ok(Next::Operator)
    }

    /// Whether a colon pair starts here.
    pub(super) fn starts_adverb(&self) -> bool {
        self.rest().strip_prefix(':').is_some_and(|after| {
            after.starts_with(|first: char| first.is_ascii_digit())
                || starts_identifier(after.strip_prefix('!').unwrap_or(after))
                || (after.starts_with(SIGILS) && (variable_length(after) > 1 || after[1..].starts_with('<')))
        })
    }

    pub(super) fn colon_pair(&mut self) -> Parsed<Next> {
        let after = self.after(1);
        if after.starts_with(SIGILS) {
            self.mark(marks::KEY, 1);
            return self.variable(false);
        }
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let before_key = digits + usize::from(after.starts_with('!'));
        let key = &after[before_key..before_key + identifier_length(&after[before_key..])];
        if key.is_empty() {
            return self.radix_number(digits);
        }
        self.note_enum_value(key);
        self.mark(marks::KEY, 1 + before_key + key.len());
        let enum_depth = self.enum_depth.take();
        let next = match self.peek() {
            Some(b'{') => self.block()?,
            Some(b'(' | b'[') => self.bracketed(Frame::Statements).map(|()| Next::Operator)?,
            _ => self.angles().map(|_| Next::Operator)?,
        };
        self.enum_depth = enum_depth;
        Ok(next)
    }

    /// Scans the `< >` or `« »` of a subscript, a pair or a trait, if they are here.
    pub(super) fn angles(&mut self) -> Parsed<bool> {
        let start = self.at;
        if !self.rest().starts_with(['<', '«']) {
            return Ok(false);
        }
        self.bare_quote(start + 1)?;
        self.marked[start] = b'<';
        Ok(true)
    }

    /// Scans a negative number where only a literal may stand.
    pub(super) fn negative_literal(&mut self) -> Parsed<Next> {
        let start = self.at;
        self.at += self.peek_char().map_or(0, char::len_utf8);
        let digits = self.at;
        let kind = if self.word() == "Inf" || self.rest().starts_with('∞') {
            self.at += 3;
            ExprKind::term("Inf", span(digits, self.at))
        } else {
            self.at += self.number_length()?;
            ExprKind::Number(self.text[digits..self.at].to_string())
        };
        let operand = Box::new(Expr { kind, span: span(digits, self.at) });
        self.literal_from(start, ExprKind::Prefix { operator: "-".into(), operand })
    }
}
