//! The engine counts UTF-8 bytes, the editor UTF-16 units, and people lines.

use quadrinity_core::Span;

/// The start of `text`, up to the last whole character within `bytes`.
pub fn prefix(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub fn utf16_range(source: &str, span: Span) -> (usize, usize) {
    let position = |byte: u32| prefix(source, byte as usize).encode_utf16().count();
    (position(span.start), position(span.end))
}

/// The reverse of [`utf16_range`].
pub fn byte_span(source: &str, from: usize, to: usize) -> Span {
    let position = |mut units: usize| {
        let before = source.chars().map_while(|character| {
            units = units.checked_sub(character.len_utf16())?;
            Some(character.len_utf8() as u32)
        });
        before.sum()
    };
    Span { start: position(from), end: position(to) }
}

/// The line on which `span` starts, counted from 1.
pub fn line_number(source: &str, span: Span) -> usize {
    prefix(source, span.start as usize).bytes().filter(|&byte| byte == b'\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test]
    fn an_emoji_is_four_bytes_and_two_units() {
        let source = "say '🦋é';\nnope";
        let span = Span { start: 14, end: 18 };
        assert_eq!(&source[14..18], "nope");
        assert_eq!(utf16_range(source, span), (11, 15));
        assert_eq!(byte_span(source, 11, 15), span);
        assert_eq!(line_number(source, span), 2);
    }

    #[wasm_bindgen_test]
    fn a_span_inside_a_character_or_past_the_end_is_pulled_back() {
        assert_eq!(utf16_range("a🦋", Span { start: 2, end: 99 }), (1, 3));
    }
}
