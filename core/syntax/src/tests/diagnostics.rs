use super::parse_with_core_names;
use alloc::{string::String, vec::Vec};
use session::DiagnosticKind::{self, Limit, NotSupported, Syntax};

/// Each case is a source, the text that the diagnostic points at, and its message.
#[track_caller]
fn check(kind: DiagnosticKind, cases: &[(&str, &str, &str)]) {
    for &(source, place, message) in cases {
        let found = parse_with_core_names(source).err().map(|diagnostic| {
            let span = diagnostic.span.unwrap_or_default();
            (diagnostic.kind, &source[span.start as usize..span.end as usize], diagnostic.message)
        });
        assert_eq!(found, Some((kind, place, message.into())), "in {source}");
    }
}

fn kind(source: &str) -> Option<DiagnosticKind> {
    parse_with_core_names(source).err().map(|diagnostic| diagnostic.kind)
}

#[test]
fn a_syntax_error_says_what_is_wrong_and_where() {
    check(
        Syntax,
        &[
            ("class A { say (1)", "{", "this '{' is never closed"),
            ("f([1)", ")", "expected ']' to close '[', but found ')'"),
            ("say ::?.^{}", ":", "unexpected ':'"),
            ("1 }", "}", "this '}' has nothing to close"),
            ("say \"a", "\"", "this string is never closed"),
            ("q:to/E/;\na", "q:to/E/", "this heredoc is never closed"),
            ("my $a = 1\nsay $a", "1", "missing semicolon before 'say'"),
            ("class A { } say 1", "say", "unexpected 'say' after a block"),
            ("f(1 +)", ")", "expected a value after '+', but found ')'"),
            ("\"{ 1 2 }\"", "2", "unexpected '2' after '1'"),
            ("if 1", "1", "expected a block after '1', but the program ends"),
            ("class A extends B { }", "extends", "expected a block after 'A', but found 'extends'"),
            ("my x = 1", "=", "expected a variable after 'x', but found '='"),
            ("sub f($a $b) { }", "$b", "expected the parameter to end before this"),
            ("1 ?? 2;", ";", "expected '!!' after '2', but found ';'"),
            (
                "1 .. 2 .. 3",
                "..",
                "'..' is non-associative, so it cannot follow an operator of its own precedence",
            ),
            ("$a->b", "->", "'->' does not call a method in Raku"),
            ("$a . 'b'", ".", "'.' does not join strings in Raku"),
            ("foreach (@a) { }", "foreach", "Raku has no 'foreach'"),
        ],
    );
}

#[test]
fn valid_raku_outside_the_tree_is_not_supported() {
    check(
        NotSupported,
        &[("method ::($name) { }", "::", "not supported: an indirect name in a declaration")],
    );
}

#[test]
fn every_way_to_nest_reaches_the_limit() {
    let openers = ["(", "{", "\"{", "f ", "do ", "-> $a = ", "1.m: ", "my $a where ", "$", "1 ?? ", "enum "];
    for opener in openers {
        assert_eq!(kind(&opener.repeat(10_000)), Some(Limit), "with {opener}");
    }
}

#[test]
fn a_chain_is_bounded_but_a_list_is_not() {
    for link in ["$a + ", "m().", "- ", "$a = ", "1 ?? 2 !! "] {
        assert_eq!(kind(&[&link.repeat(10_000), "m"].concat()), Some(Limit), "with {link}");
    }
    assert_eq!(kind(&["1 + ".repeat(300), "1".into()].concat()), None);
    assert_eq!(kind(&"a => -f(1).g, ".repeat(5_000)), None);
    assert_eq!(kind(&"if f 1 { }\n".repeat(1_000)), None);
}

#[test]
fn an_error_deep_in_brackets_is_found_without_backtracking() {
    assert_eq!(kind(&"f(".repeat(60)), Some(Syntax));
    assert_eq!(kind(&["f(".repeat(60), "1 1".into(), ")".repeat(60)].concat()), Some(Syntax));
}

#[test]
fn damaged_text_gives_a_tree_or_a_placed_diagnostic() {
    let program = "role R[::T] { has T $.é = %h«$a b»; method m(\\x, :$y) { \"$y[0] {x}\" ~~ /'a'/ } }\n\
                   say qq:to/E/, [+] 1..3 ?? <a> !! :b(2);\n $x.m()\n E\n";
    let characters: Vec<char> = program.chars().collect();
    for start in 0..characters.len() {
        for length in [1, 2, 7, characters.len()] {
            let kept =
                characters.iter().enumerate().filter(|(index, _)| !(start..start + length).contains(index));
            let source: String = kept.map(|(_, character)| character).collect();
            if let Err(diagnostic) = parse_with_core_names(&source) {
                let place =
                    diagnostic.span.and_then(|span| source.get(span.start as usize..span.end as usize));
                assert!(
                    place.is_some() && !diagnostic.message.contains("could not be read"),
                    "{diagnostic:?} in {source}"
                );
            }
        }
    }
}
