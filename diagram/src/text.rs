//! Fits text to columns, and joins words.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const MOST_NAMESPACES: usize = 4;

/// How many cells of a monospace font `text` takes.
pub fn columns(text: &str) -> usize {
    text.width()
}

/// Replaces what cannot stand in one line of XML, DOT or Mermaid with a visible sign.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let replace = |character: char| match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(character),
    };
    text.chars().map(|character| replace(character).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Lines that are safe to write to a terminal, whatever a program has put in them, and none of them very long.
pub fn for_terminal(text: &str) -> String {
    const LONGEST_LINE: usize = 4000;
    let safe = |line: &str| {
        let (kept, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE));
        printable(&kept.replace('\t', "    ")) + if rest.is_empty() { "" } else { "…" }
    };
    Vec::from_iter(text.split('\n').map(|line| safe(line.trim_end_matches('\r')))).join("\n")
}

/// Drops the outer namespaces of a long text, and then its middle, since similar names tend to differ at their ends.
pub fn shortened(text: &str, limit: usize) -> String {
    // Nearly every name in every sentence is like this.
    if text.len() <= limit && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    // A program may make a name of any length, and only its ends could be shown.
    let end = 16 * limit.max(100);
    if text.len() > 2 * end + 8 {
        let ends =
            [&text[..text.floor_char_boundary(end)], &text[text.ceil_char_boundary(text.len() - end)..]];
        return shortened(&ends.concat(), limit);
    }
    let mut text = printable(text);
    for kept in (0..=MOST_NAMESPACES).rev() {
        if columns(&text) > limit {
            text = text
                .split_inclusive([' ', '[', ',', '{'])
                .map(|word| within_namespaces(word, kept))
                .collect();
        }
    }
    if columns(&text) <= limit {
        return text;
    }
    let tail_columns = limit / 3;
    let head = bytes_that_fit(text.chars(), limit - tail_columns - 1);
    let tail = bytes_that_fit(text.chars().rev(), tail_columns);
    format!("{}…{}", &text[..head], &text[(text.len() - tail).max(head)..])
}

/// `A::B::C` within one namespace is `…B::C`.
fn within_namespaces(word: &str, kept: usize) -> String {
    let cut = word.rmatch_indices("::").nth(kept).map(|(at, _)| at).filter(|&at| at > 0);
    let is_name = |&at: &usize| word[..at].chars().all(|it| it.is_alphanumeric() || "_-:…".contains(it));
    cut.filter(is_name).map_or_else(|| word.to_owned(), |at| format!("…{}", &word[at + 2..]))
}

fn bytes_that_fit(characters: impl Iterator<Item = char>, limit: usize) -> usize {
    let mut used = 0;
    let fitting = characters.take_while(|character| {
        used += character.width().unwrap_or(1);
        used <= limit
    });
    fitting.map(char::len_utf8).sum()
}

/// Breaks `text` between words. A word that is longer than a line is shortened.
pub fn wrapped(text: &str, limit: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| shortened(word, limit)) {
        match lines.last_mut() {
            Some(line) if columns(line) + 1 + columns(&word) <= limit => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}

/// Breaks `text` between words, and inside one that is longer than a line. Nothing is lost.
pub fn broken(text: &str, limit: usize) -> Vec<String> {
    let (text, mut lines) = (printable(text), Vec::new());
    let mut rest = text.as_str();
    while columns(rest) > limit {
        let fitting = bytes_that_fit(rest.chars(), limit.max(2));
        let after_colons = || rest[..fitting].rfind("::").map(|at| at + 2);
        let end = if rest[fitting..].starts_with(' ') {
            None
        } else {
            rest[..fitting].rfind(' ').or_else(after_colons)
        };
        let (line, after) = rest.split_at(end.filter(|&end| end > 0).unwrap_or(fitting));
        lines.push(line.to_owned());
        rest = after.trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| rest.to_owned()));
    lines
}

/// As in "1 class" and "2 classes".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// As in "a, b and c", or "a, b, c and 9 more".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 4;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).collect();
    let rest = items.count();
    if rest > 0 {
        shown[MOST - 1] = format!("{} more", rest + 1);
    }
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}
