//! Changing bytes at random seldom leaves a program that parses, so these move whole words and lines.

use fastrand::Rng;
use std::ops::Range;

/// Values at the edge of what a type holds, and characters that are not one byte or one column.
const EDGES: &str = "0 -1 255 65536 2147483648 4294967296 9223372036854775807 -9223372036854775808 \
    99999999999999999999 1e308 0.5 1/0 Inf NaN * Nil Mu Any () [] {} \"\" '() #f self \
    é e\u{301} 🦋 « » \u{a0} \u{feff} \u{2028} \t \r\n";

/// Changes the first `size` bytes of `data`, and gives their new number. Or leaves this turn to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, seed: u32) -> Option<usize> {
    let mut random = Rng::with_seed(seed.into());
    let ours = data[..size].to_vec();
    match random.u8(..4) {
        0 => None,
        1 => {
            let edges: Vec<&str> = EDGES.split(' ').collect();
            let edge = edges[random.usize(..edges.len())];
            Some(replace(&ours, word(&ours, &mut random), edge.as_bytes(), data))
        }
        _ => Some(cross(&ours, &ours, data, random.u32(..))),
    }
}

/// Writes `ours` to `out` with a part of `theirs` in it, and gives the length.
pub fn cross(ours: &[u8], theirs: &[u8], out: &mut [u8], seed: u32) -> usize {
    let random = &mut Rng::with_seed(seed.into());
    let (place, part) = match random.u8(..8) {
        0..3 => (word(ours, random), word(theirs, random)),
        3 => {
            let Range { start, end } = word(theirs, random);
            (word(ours, random), start..end + random.usize(..20))
        }
        4 => (line(ours, random), line(theirs, random)),
        5 => (line(ours, random), 0..0),
        _ => {
            let Range { start, .. } = line(ours, random);
            (start..start, line(theirs, random))
        }
    };
    replace(ours, place, theirs.get(part).unwrap_or_default(), out)
}

fn replace(text: &[u8], place: Range<usize>, part: &[u8], out: &mut [u8]) -> usize {
    let changed = [&text[..place.start], part, &text[place.end..]].concat();
    let length = changed.len().min(out.len());
    out[..length].copy_from_slice(&changed[..length]);
    length
}

fn word(text: &[u8], random: &mut Rng) -> Range<usize> {
    let is_inside = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_$@%&".contains(&byte);
    run_of(text, is_inside, random)
}

/// With its end.
fn line(text: &[u8], random: &mut Rng) -> Range<usize> {
    let Range { start, end } = run_of(text, |byte| byte != b'\n', random);
    start..text.len().min(end + 1)
}

/// The bytes that are inside, around a random place. There may be none.
fn run_of(text: &[u8], is_inside: impl Fn(u8) -> bool, random: &mut Rng) -> Range<usize> {
    let place = random.usize(..=text.len());
    let before = text[..place].iter().rev().take_while(|&&byte| is_inside(byte)).count();
    let after = text[place..].iter().take_while(|&&byte| is_inside(byte)).count();
    place - before..place + after
}
