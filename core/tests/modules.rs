//! Programs of several files.

mod support;

use quadrinity_core::{DiagnosticKind, Outcome, Status};

fn run(source: &str, files: &[(&str, &str)]) -> Outcome {
    support::run_with(source, |options| {
        options.trace = true;
        options.files.extend(files.iter().map(|&(path, text)| (path.into(), text.into())));
    })
}

#[test]
fn a_module_offers_only_what_is_asked_for() {
    let module = "unit module M; sub plain is export { 1 }; sub tagged is export(:more) { 2 }; sub infix:<⊕>($a, $b) is export { $a + $b }";
    let files = [("lib/M.rakumod", module)];
    assert_eq!(run("use M; say plain() ⊕ 2", &files).output, "3\n");
    assert_eq!(run("use M :more; say tagged", &files).output, "2\n");
    assert_eq!(run("use M; say tagged", &files).status, Status::Failed);
    assert_eq!(run("need M; say plain", &files).status, Status::Failed);
}

#[test]
fn an_error_is_placed_in_its_own_file() {
    let outcome =
        run("use A::B; A::B.m", &[("lib/A/B.rakumod", "unit class A::B;\nmethod m { die 'here' }")]);
    let span = outcome.diagnostics[0].span.unwrap();
    let file = outcome.file_at(span).unwrap();
    assert_eq!(file.name, "lib/A/B.rakumod");
    assert!(file.text[(span.start - file.start) as usize..].starts_with("die 'here'"));
}

#[test]
fn a_cycle_names_its_files() {
    let outcome = run("use A", &[("lib/A.rakumod", "use B"), ("lib/B.rakumod", "use A")]);
    assert!(outcome.diagnostics[0].message.ends_with("lib/A.rakumod uses lib/B.rakumod uses lib/A.rakumod"));
}

#[test]
fn a_missing_module_is_reported_once_and_its_names_become_stand_ins() {
    let files = [
        ("lib/A.rakumod", "use Gone; class A does Gone::Role { }"),
        ("lib/B.rakumod", "use Gone; class B { }"),
    ];
    let outcome = run("use A; use B; say 'ran'", &files);
    assert_eq!((outcome.status, &*outcome.output, outcome.diagnostics.len()), (Status::Failed, "", 1));
    let is_stand_in = |name| outcome.types.iter().find(|it| it.name == name).unwrap().stand_in;
    assert_eq!(["Gone::Role", "A", "B"].map(is_stand_in), [true, false, false]);
}

#[test]
fn what_cannot_run_is_refused_only_when_it_is_reached() {
    let files = [("lib/A.rakumod", "unit class A; method safe { 1 }; method threaded { start { 2 } }")];
    let outcome = run("use A; say A.safe; try A.threaded", &files);
    assert_eq!((outcome.status, &*outcome.output), (Status::NotSupported, "1\n"));
}

#[test]
fn several_mistakes_are_reported_and_the_rest_is_drawn() {
    let outcome = run("class A { }\nmy $x = 1 +;\nclass B is A { }\nsay 1 2;\n", &[]);
    assert_eq!(Vec::from_iter(outcome.diagnostics.iter().map(|it| it.kind)), [DiagnosticKind::Syntax; 2]);
    assert!(outcome.types.iter().any(|it| it.name == "B"));
}

#[test]
fn a_block_that_a_trait_takes_ends_its_line() {
    let source = "multi trait_mod:<is>(Attribute $, :$by!) { say $by() }\nclass A {\n has $.x is by{ 1 }\n has $.y is by{ 2 }\n}";
    assert_eq!(run(source, &[]).output, "1\n2\n");
}

#[test]
fn a_class_keeps_its_name_when_it_uses_a_module_inside_its_namespace() {
    let files = [
        ("lib/U.rakumod", "use U::Path; unit class U; use U::Escape; multi method new(U:U: $text) { $text }"),
        ("lib/U/Path.rakumod", "unit class U::Path;"),
        ("lib/U/Escape.rakumod", "unit package U::Escape;"),
    ];
    assert_eq!(run("use U; say U.new('text')", &files).output, "text\n");
}

#[test]
fn several_files_declare_into_one_package() {
    let files = [
        ("lib/P.rakumod", "unit package P; class First { }"),
        (
            "lib/P/Second.rakumod",
            "unit package P; use P; class Second { method first(--> P::First) { } ; method second(--> P::Second) { } }",
        ),
    ];
    assert_eq!(
        run("use P::Second; say P::Second.^name, ' ', P::First.^name", &files).output,
        "P::Second P::First\n"
    );
}

#[test]
fn a_resource_can_be_named_but_not_read() {
    let files = [
        ("META6.json", r#"{"provides": {"M": "lib/M.rakumod"}, "resources": ["words.txt"]}"#),
        ("lib/M.rakumod", "constant WORDS is export = %?RESOURCES<words.txt>;"),
    ];
    let outcome = run("use M; say WORDS.basename; WORDS.slurp", &files);
    assert_eq!((outcome.status, &*outcome.output), (Status::NotSupported, "words.txt\n"));
}
