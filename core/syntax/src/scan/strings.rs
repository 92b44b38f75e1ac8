//! The inside of a quote: text, and the code that is interpolated into it.

use super::{
    Parsed, Scanner, Token, hinted_error, marks,
    names::name_length,
    quotes::{Delimiters, Features},
    space::is_space,
    variables::variable_length,
};
use crate::ast::ExprKind;
use alloc::string::String;
use core::mem::take;

impl Scanner<'_> {
    /// Scans up to the closer, or to the end of the text, dropping `indent` columns from each line.
    /// Gives the text if there is nothing else; otherwise the pieces are marked.
    pub(super) fn quoted_text(
        &mut self,
        delimiters: Option<&Delimiters>,
        features: Features,
        indent: usize,
    ) -> Parsed<Option<String>> {
        let protected = features.has(Features::PROTECTED_WORDS);
        let mut text = String::new();
        let mut text_start = self.at;
        let mut is_plain = !protected;
        let mut open = 0;
        self.skip_indent(indent, &mut text);
        while let Some(character) = self.peek_char() {
            let rest = self.rest();
            let mut length = character.len_utf8();
            if let Some(closer) = delimiters.and_then(|delimiters| delimiters.closes(rest)) {
                if open == 0 {
                    break;
                }
                open -= 1;
                length = closer;
            } else if let Some(opener) = delimiters.and_then(|delimiters| delimiters.opens(rest)) {
                open += 1;
                length = opener;
            } else if character == '\\' && self.escape(delimiters, features, &mut text)? {
                continue;
            } else if self.starts_piece(character, features, delimiters, text.is_empty())? {
                self.text_piece(text_start, take(&mut text), features);
                self.descend()?;
                self.piece(character, delimiters)?;
                self.depth -= 1;
                text_start = self.at;
                is_plain = false;
                continue;
            }
            self.at += length;
            if !rest.starts_with("\r\n") {
                text.push_str(&rest[..length]);
            }
            if character == '\n' {
                self.skip_indent(indent, &mut text);
            }
        }
        if is_plain {
            return Ok(Some(text));
        }
        self.text_piece(text_start, text, features);
        Ok(None)
    }

    fn text_piece(&mut self, start: usize, text: String, features: Features) {
        if !text.is_empty() {
            self.note_enum_value(&text);
            let is_word = features.has(Features::PROTECTED_WORDS) && features.has(Features::ALLOMORPHS);
            let kind = if is_word { ExprKind::Word(text) } else { ExprKind::Str(text) };
            self.token_from(start, marks::TEXT, Token::Literal(kind));
        }
    }

    fn starts_piece(
        &self,
        character: char,
        features: Features,
        delimiters: Option<&Delimiters>,
        at_word_start: bool,
    ) -> Parsed<bool> {
        let protected = features.has(Features::PROTECTED_WORDS);
        let rest = self.rest();
        let is_subscripted = |feature| {
            let length = variable_length(rest);
            features.has(feature) && length > 1 && continues_chain(&rest[length..], delimiters)
        };
        Ok(match character {
            '{' => features.has(Features::CLOSURES),
            '$' if features.has(Features::SCALARS) => {
                let is_variable = variable_length(rest) > 1
                    || rest[1..].starts_with(|next: char| next.is_ascii_digit() || "(<[{$@%".contains(next));
                if !is_variable {
                    return Err(hinted_error(
                        self.here(),
                        "this '$' starts no variable",
                        "for a dollar sign, write \\$",
                    ));
                }
                true
            }
            '@' => is_subscripted(Features::ARRAYS),
            '%' => is_subscripted(Features::HASHES),
            '&' => is_subscripted(Features::FUNCTIONS),
            '\\' => {
                features.has(Features::SINGLE)
                    && ["\\qqww", "\\qqw", "\\qq"]
                        .iter()
                        .find_map(|start| rest.strip_prefix(start))
                        .and_then(Delimiters::at)
                        .is_some()
            }
            '\'' | '"' | '‘' | '’' | '‚' | '“' | '„' | '｢' => {
                protected && (at_word_start || character != '’')
            }
            ':' => protected && at_word_start && self.starts_adverb(),
            '#' => protected,
            _ => protected && is_space(character),
        })
    }

    fn piece(&mut self, first: char, delimiters: Option<&Delimiters>) -> Parsed<()> {
        match first {
            '{' => _ = self.block()?,
            '$' | '@' | '%' | '&' => {
                self.variable(false)?;
                while continues_chain(self.rest(), delimiters) && self.postfix(true)?.is_some() {}
            }
            '\\' => {
                self.token(marks::TEXT, 1, Token::Literal(ExprKind::Str(String::new())));
                self.named_quote(
                    ["qqww", "qqw"].into_iter().find(|name| self.rest().starts_with(name)).unwrap_or("qq"),
                )?;
            }
            '#' => self.comment()?,
            _ if is_space(first) => self.at += first.len_utf8(),
            _ => _ = self.term()?,
        }
        Ok(())
    }

    /// A tab counts as reaching the next multiple of eight columns.
    fn skip_indent(&mut self, indent: usize, text: &mut String) {
        let mut column = 0;
        while column < indent
            && let Some(space) =
                self.peek_char().filter(|&space| is_space(space) && space != '\n' && space != '\r')
        {
            column = next_column(column, space);
            self.at += space.len_utf8();
        }
        text.extend((indent..column).map(|_| ' '));
    }
}

pub fn next_column(column: usize, space: char) -> usize {
    if space == '\t' { column / 8 * 8 + 8 } else { column + 1 }
}

/// Whether `text` starts with postfixes that end in a bracket, which is what interpolates.
fn continues_chain(mut text: &str, delimiters: Option<&Delimiters>) -> bool {
    // Looking no further keeps the scan linear.
    for _ in 0..64 {
        if delimiters.is_some_and(|delimiters| delimiters.closes(text).is_some()) {
            return false;
        }
        let undotted = text.strip_prefix('.').unwrap_or(text);
        if undotted.starts_with(['(', '[', '{', '<', '«']) {
            return true;
        }
        let unhypered = text.strip_prefix(">>").or(text.strip_prefix('»')).unwrap_or(text);
        let Some(method) = unhypered.strip_prefix(['.', '!']) else { return false };
        let name = method.strip_prefix(['^', '?', '*', '+', '&']).unwrap_or(method);
        if let Some(quoted) = name.strip_prefix('\'').filter(|_| unhypered.starts_with('.')) {
            return quoted
                .split_once('\'')
                .is_some_and(|(name, after)| after.starts_with('(') && !name.contains('"'));
        }
        match name_length(name) {
            0 => return false,
            length => text = &name[length..],
        }
    }
    false
}
