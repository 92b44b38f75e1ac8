//! Finds the marked code blocks of a Markdown text.

use super::marks;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use quadrinity_core::Span;
use std::ops::Range;

/// Those of mdBook's extensions that decide where a block can stand.
const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_DEFINITION_LIST);

pub struct Block {
    /// From the opening fence to the end of the closing one.
    pub range: Range<usize>,
    /// What follows the opening fence.
    pub info: String,
    /// The program, without the indentation or quote marks that its lines have in the Markdown.
    pub code: String,
    /// Where each piece of `code` starts, and where it stands in the Markdown.
    pieces: Vec<(usize, Range<usize>)>,
}

pub fn find(markdown: &str) -> Vec<Block> {
    // mdBook drops a byte order mark before it reads a chapter.
    let text = markdown.strip_prefix('\u{feff}').unwrap_or(markdown);
    let skipped = markdown.len() - text.len();
    let (mut blocks, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
        let range = range.start + skipped..range.end + skipped;
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if marks::is_marked(&info) => {
                // A block that is never closed takes in its last line break.
                let end = range.start + markdown[range.clone()].trim_end().len();
                let (range, info) = (range.start..end, info.into_string());
                open = Some(Block { range, info, code: String::new(), pieces: Vec::new() });
            }
            (Event::Text(piece), Some(block)) => {
                block.pieces.push((block.code.len(), range));
                block.code += &piece;
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

impl Block {
    /// Where a part of the program stands in the Markdown.
    pub fn locate(&self, span: Span) -> Span {
        let place = |offset: u32| {
            let piece = self.pieces.iter().rfind(|(start, _)| *start <= offset as usize);
            piece.map_or(self.range.start, |(start, range)| {
                range.end.min(range.start + offset as usize - start)
            })
        };
        let start = place(span.start);
        let end = if span.end > span.start { place(span.end - 1) + 1 } else { start };
        Span { start: start as u32, end: end as u32 }
    }
}
