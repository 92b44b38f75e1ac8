//! Finds each declaration in the setting's files by its layout, without parsing.

use alloc::vec::Vec;
use session::collections::IndexMap;

/// For each name, the text of its declarations. There are several for a multi.
pub(super) type Declarations = IndexMap<&'static str, Vec<&'static str>>;

#[derive(Default)]
pub(super) struct Index {
    /// Types, constants and variables.
    pub terms: Declarations,
    /// Named without their `&`.
    pub routines: Declarations,
    /// For each class, its `augment` blocks that have not been looked into, and the methods of the others.
    classes: IndexMap<&'static str, (Vec<&'static str>, Declarations)>,
}

const MEMBER_INDENT: &str = "    ";

impl Index {
    pub fn new(files: &[&'static str]) -> Self {
        let mut index = Self::default();
        for item in files.iter().flat_map(|file| split(file, "")) {
            let (keyword, name) = keyword_and_name(item);
            let declarations = match keyword {
                "augment" => &mut index.classes.entry(name).or_default().0,
                "sub" | "multi" | "proto" => index.routines.entry(name).or_default(),
                _ => index.terms.entry(name).or_default(),
            };
            declarations.push(item);
        }
        index
    }

    pub fn methods(&mut self, class: &str) -> Option<&mut Declarations> {
        let (blocks, methods) = self.classes.get_mut(class)?;
        for block in core::mem::take(blocks) {
            let body = block.trim_end().trim_end_matches('}').split_once('\n').map_or("", |(_, body)| body);
            for member in split(body, MEMBER_INDENT) {
                methods.entry(keyword_and_name(member).1).or_default().push(member);
            }
        }
        Some(methods)
    }
}

/// An item starts at each line that has a letter right after `indent`. A comment there ends one.
fn split(text: &'static str, indent: &str) -> Vec<&'static str> {
    let (mut items, mut start, mut offset) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let first = line.strip_prefix(indent).and_then(|rest| rest.bytes().next());
        if first.is_some_and(|first| first.is_ascii_lowercase() || first == b'#') {
            items.extend(start.map(|start| &text[start..offset]));
            start = (first != Some(b'#')).then_some(offset);
        }
        offset += line.len();
    }
    items.extend(start.map(|start| &text[start..]));
    items
}

fn keyword_and_name(item: &'static str) -> (&'static str, &'static str) {
    let mut words = item.split_ascii_whitespace();
    let keyword = words.next().unwrap_or("");
    let word = words.find(|word| !matches!(*word, "class" | "method" | "sub")).unwrap_or("");
    // An operator's name may hold brackets of any kind, but it ends at the last angle before its signature.
    let bytes = word.as_bytes();
    let end = match bytes.iter().position(|byte| matches!(byte, b'(' | b'[' | b'{' | b';' | b'<')) {
        Some(at) if bytes[at] == b'<' => bytes.windows(2).rposition(|pair| pair == b">(").map(|end| end + 1),
        end => end,
    };
    (keyword, &word[..end.unwrap_or(word.len())])
}
