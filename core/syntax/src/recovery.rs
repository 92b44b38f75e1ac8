//! Going on after a mistake: its statement is blanked out, and the text is read again.

use crate::{Refusal, Surroundings, Tree, build, scan};
use alloc::{string::String, vec::Vec};
use core::ops::Range;
use session::{DiagnosticKind, Limits};

/// Each mistake costs one more reading of the text.
const MOST_MISTAKES: usize = 10;

/// Always gives a tree: that of the statements which could be read.
pub fn parse_recovering(
    source: &str,
    surroundings: &mut dyn Surroundings,
    limits: &Limits,
) -> (Tree, Vec<Refusal>) {
    let (mut text, mut mistakes, mut is_trusted) = (String::from(source), Vec::<Refusal>::new(), true);
    for round in 0..=MOST_MISTAKES {
        let (mut scanned, ended) = scan::scan(&text, surroundings, limits);
        let mistake = match ended.and_then(|()| build::build(&text, &mut scanned, limits)) {
            Ok(tree) => {
                mistakes.sort_by_key(|mistake| mistake.diagnostic.span.map(|span| span.start));
                return (tree, mistakes);
            }
            Err(mistake) => *mistake,
        };
        if mistake.diagnostic.kind == DiagnosticKind::Limit {
            return (Tree::default(), Vec::from([mistake]));
        }
        let at = mistake.diagnostic.span.map_or(0, |span| span.start as usize).min(text.len());
        let mut statement = statement_around(&text, &scanned.marked, at);
        if round + 1 == MOST_MISTAKES || text[statement.clone()].trim().is_empty() {
            statement.end = text.len();
        }
        let blank: String =
            text[statement.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(statement, &blank);
        // Once a bracket or a quote has lost its partner, what else looks wrong may be right.
        let is_unbalanced = mistake.diagnostic.message.contains("close");
        mistakes.extend(is_trusted.then_some(mistake));
        is_trusted &= !is_unbalanced;
    }
    (Tree::default(), mistakes)
}

/// The marks are sound up to the mistake, and give the start. For the end there is only the layout to go by.
fn statement_around(text: &str, marked: &[u8], at: usize) -> Range<usize> {
    let mut closed = 0;
    let ends_previous = |byte: &u8| {
        let is_boundary = closed == 0 && b"{;\n".contains(byte);
        closed = (closed + i32::from(b")]}".contains(byte)) - i32::from(b"([{".contains(byte))).max(0);
        is_boundary
    };
    let boundary = marked[..at].iter().rposition(ends_previous).map_or(0, |index| index + 1);
    let start = text.floor_char_boundary(
        marked[boundary..at].iter().position(|&byte| byte != b' ').map_or(at, |it| boundary + it),
    );
    let indent_at = |line: &str| line.len() - line.trim_start().len();
    let indent = indent_at(&text[text[..start].rfind('\n').map_or(0, |index| index + 1)..]);
    let mut open = 0;
    for (index, character) in text[start..].char_indices().map(|(index, it)| (start + index, it)) {
        match character {
            '{' => open += 1,
            '}' if open == 0 && index > at => return start..index,
            '}' => open -= 1,
            ';' if open <= 0 && index >= at => return start..index + 1,
            '\n' if index >= at => {
                let next = text[index + 1..].lines().next().unwrap_or_default();
                let is_continued = indent_at(next) > indent || next.trim().is_empty();
                let is_closed = open > 0 && indent_at(next) == indent && next.trim_start().starts_with('}');
                if !is_continued && !is_closed {
                    return start..index;
                }
            }
            _ => {}
        }
    }
    start..text.len()
}
