use super::{check, tree};

#[test]
fn each_quote_has_its_own_escapes() {
    check(&[
        (r"'a\'b\\c\n'", r"'a'b\c\n'"),
        (r#""\x41\x[42, 43]\c68\$""#, "'ABCD$'"),
        (r"Q[a\[b]], q{{ } }}, ｢\｣, “a”", r"(, 'a\[b]' ' } ' '\' 'a')"),
        ("q:c/$a {1}/, qq:!c/{1}/", "(, (string '$a ' (do {1})) '{1}')"),
        ("<a 1>, <a>, <1/3>, qw/a b/", "(, (, <a> <1>) <a> 1/3 (, 'a' 'b'))"),
        (
            "«$a»",
            "(given (.List (.map (.words (string $a)) &val)) ((chain (.elems $_) == 1) ?? (.head $_) !! $_))",
        ),
        ("«a 'b c' :d(1)»", "(, <a> 'b c' (:d 1))"),
    ]);
}

#[test]
fn a_chain_interpolates_up_to_its_last_bracket() {
    check(&[
        (r#""$a.b.c().d""#, "(string (.c (.b $a)) '.d')"),
        (r#""a@b.c @d[] 5% %h<k>""#, "(string 'a@b.c ' ([] @d) ' 5% ' ({} %h <k>))"),
        (
            r#""$!a.^name(): $0 { "$.b" }""#,
            "(string (.^name $!a) ': ' ([] $/ 0) ' ' (do {(string ($ (.b self)))}))",
        ),
        (r#""$a-b $a- &f(1)""#, "(string $a-b ' ' $a '- ' (invoke &f 1))"),
    ]);
}

#[test]
fn heredocs_follow_their_line_and_lose_their_indent() {
    let source = "f q:to/A/, qq:to/B/; # $\n  (\n   $x\n  A\n\t$x\n\tB\ng";
    check(&[(source, r"(f '(\n $x\n' (string $x '\n')); (g)")]);
}

#[test]
fn a_regex_ends_at_a_delimiter_that_nothing_hides() {
    check(&[(r"m:g/a \/ '/' <-[/]>/", "(m (:g True))"), ("s/a/$b/; S{a} = 1", "(s (string $b)); ((S) = 1)")]);
}

#[test]
fn comments_and_pod_are_whitespace() {
    let source = "#!/bin/raku\n=begin pod\n'\n=end pod\n1 #`( (') ) + 2; #| '\n=for x\n(\n\n3\n=finish\n(";
    check(&[(source, "(1 + 2); 3")]);
}

#[test]
fn pasted_text_gives_the_same_tree() {
    let clean = "class A {\n    has $.a = 'x\ny';\n}\nsay <a b>, q:to/E/;\n    z\n    E\n";
    let pasted =
        ["\u{feff}", &clean.replace('\n', "\r\n").replace("    ", "\t").replace(' ', "\u{a0}")].concat();
    assert_eq!(tree(clean), r"(class A {(has $.a = 'x\ny')}); (say (, <a> <b>) 'z\n')");
    assert_eq!(tree(&pasted), tree(clean));
}
