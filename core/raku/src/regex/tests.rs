use super::matcher::Stopped;
use super::{Capture, Flags, Interpolated, Key, Pattern, Program, RegexError};
use crate::text::Graphemes;
use alloc::string::String;
use alloc::{format, vec};

fn find(source: &str, values: &[Interpolated], text: &str) -> Result<Option<String>, Stopped> {
    let program = Program::new(&Pattern::parse(source, Flags::default()).unwrap(), values).unwrap();
    let (text, mut spent) = (Graphemes::new(text), 0);
    let mut budget = |steps, _| {
        spent += steps;
        spent < 1_000_000
    };
    Ok(program.find(&text, 0..=usize::MAX, &mut budget)?.map(|capture| show(&capture, &text)))
}

fn show(capture: &Capture, text: &Graphemes) -> String {
    capture.children.iter().fold(text.slice(capture.from, capture.to).into(), |shown, (key, child)| {
        let list = if capture.lists.contains(key) { "@" } else { "" };
        match key {
            Key::Index(index) => format!("{shown} {list}{index}({})", show(child, text)),
            Key::Name(name) => format!("{shown} {list}{name}({})", show(child, text)),
        }
    })
}

#[test]
fn patterns_match_as_in_rakudo() {
    for (source, text, expected) in [
        (r"(\w+) '[' (\w+) ']'", "role Stack[Int]", "Stack[Int] 0(Stack) 1(Int)"),
        (r"$<count>=\d+", "a 12", "12 count(12)"),
        (r"(\d)+ % ','", "1,2,", "1,2 @0(1) @0(2)"),
        (r"\d* %% ','", "1,2,", "1,2,"),
        (r"((a) b) [(c) | (d)]", "abd", "abd 0(ab 0(a)) 1(d)"),
        ("a | ab | abc", "abcd", "abc"),
        ("a || ab", "ab", "a"),
        ("[a | ab] b", "ab", "ab"),
        ("'<' .*? '>'", "<a><b>", "<a>"),
        (r"\d ** 2..3", "1 2345", "234"),
        ("<[a..z] - [aeiou]>+", "aebcdi", "bcd"),
        (":i É <alpha>", "éß", "éß alpha(ß)"),
        (r"<?after 'ab'> \d <!before \d>", "ab12 ab3", "3"),
        (r"<?before (a)> .", "ba", "a"),
        (r"<< \w+ >> $$", "one two\nthree", "two"),
        (r"a <( \d+ )> b", "a12b", "12"),
        (r"(\w) $0", "abccd", "cc 0(c)"),
        (":s a b", "ab a  b", "a  b"),
        ("[a*]* b", "aab", "aab"),
    ] {
        assert_eq!(find(source, &[], text), Ok(Some(expected.into())), "{source}");
    }
    assert_eq!(find(":r a+ a", &[], "aaa"), Ok(None));
}

#[test]
fn variables_match_as_text() {
    let text = |text: &str| Interpolated::Text(text.into());
    let values = [text("a.b"), Interpolated::Any(vec![text("c"), text("cd")])];
    assert_eq!(find("$x @y", &values, "axbc a.bcd"), Ok(Some("a.bcd".into())));
}

#[test]
fn runaway_matching_stops_and_long_matching_does_not_overflow() {
    assert_eq!(find("[a+]+ b", &[], &"a".repeat(50)), Err(Stopped));
    assert_eq!(find("^ .* <( b", &[], &("a".repeat(100_000) + "b")), Ok(Some("b".into())));
}

#[test]
fn bad_and_unknown_syntax_are_told_apart() {
    let error = |source: &str| Pattern::parse(source, Flags::default()).unwrap_err();
    assert!(matches!(error("a = b"), RegexError::Syntax(_)));
    assert!(matches!(error("(a"), RegexError::Syntax(_)));
    assert_eq!(error("a { say 1 }"), RegexError::NotSupported("a code block in a regex".into()));
    assert_eq!(error(&"[".repeat(10_000)), RegexError::TooLarge);
}
