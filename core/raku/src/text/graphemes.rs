//! Raku counts a string in graphemes: what a reader sees as one character.

use alloc::vec::Vec;
use core::ops::Deref;
use unicode_segmentation::UnicodeSegmentation;

/// Each byte is a grapheme. "\r\n" is the one longer grapheme in ASCII.
fn is_simple(text: &str) -> bool {
    text.is_ascii() && !text.as_bytes().contains(&b'\r')
}

pub(crate) fn count(text: &str) -> usize {
    if is_simple(text) { text.len() } else { text.graphemes(true).count() }
}

/// Text indexed by grapheme. Positions past the end mean the end.
pub(crate) struct Graphemes<T> {
    text: T,
    /// The byte at which each grapheme starts; empty for simple text.
    starts: Vec<u32>,
}

impl<T: Deref<Target = str>> Graphemes<T> {
    pub fn new(text: T) -> Self {
        let mut starts = Vec::new();
        if !is_simple(&text) {
            starts.extend(text.grapheme_indices(true).map(|(start, _)| start as u32));
        }
        Self { text, starts }
    }

    pub fn len(&self) -> usize {
        if self.starts.is_empty() { self.text.len() } else { self.starts.len() }
    }

    fn offset(&self, position: usize) -> usize {
        if self.starts.is_empty() {
            return position.min(self.text.len());
        }
        self.starts.get(position).map_or(self.text.len(), |start| *start as usize)
    }

    /// The position of the grapheme that starts at a byte, if one does.
    fn position(&self, offset: usize) -> Option<usize> {
        match offset {
            _ if self.starts.is_empty() => Some(offset),
            _ if offset == self.text.len() => Some(self.len()),
            _ => self.starts.binary_search(&(offset as u32)).ok(),
        }
    }

    pub fn slice(&self, from: usize, to: usize) -> &str {
        &self.text[self.offset(from)..self.offset(to.max(from))]
    }

    pub fn get(&self, position: usize) -> Option<&str> {
        (position < self.len()).then(|| self.slice(position, position + 1))
    }

    pub fn text(&self) -> &T {
        &self.text
    }

    /// The grapheme at `position`, if it is one byte.
    #[inline]
    pub fn ascii(&self, position: usize) -> Option<u8> {
        if self.starts.is_empty() {
            return self.text.as_bytes().get(position).copied();
        }
        if let &[byte] = self.get(position)?.as_bytes() { Some(byte) } else { None }
    }

    /// Where `needle` ends, if it is whole graphemes that start at `position`.
    pub fn match_at(&self, needle: &str, position: usize) -> Option<usize> {
        let offset = self.offset(position);
        let found = position <= self.len() && self.text[offset..].starts_with(needle);
        found.then(|| self.position(offset + needle.len()))?
    }

    /// The first occurrence of `needle` at or after `from`, as its start and end.
    pub fn find(&self, needle: &str, from: usize) -> Option<(usize, usize)> {
        let offset = (from <= self.len()).then(|| self.offset(from))?;
        self.text[offset..].match_indices(needle).find_map(|(start, _)| self.whole(offset + start, needle))
    }

    /// The last occurrence of `needle` that starts at or before `from`.
    pub fn find_last(&self, needle: &str, from: usize) -> Option<(usize, usize)> {
        let end = self.text.floor_char_boundary(self.offset(from) + needle.len());
        self.text[..end].rmatch_indices(needle).find_map(|(start, _)| self.whole(start, needle))
    }

    fn whole(&self, offset: usize, needle: &str) -> Option<(usize, usize)> {
        self.position(offset).zip(self.position(offset + needle.len()))
    }
}
