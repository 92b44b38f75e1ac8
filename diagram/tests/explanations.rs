//! Explanations answer people's questions, agree with what the program did, and change nothing.

use quadrinity_core::{Outcome, Question, Span};
use quadrinity_diagram::internal::sketch;
use quadrinity_diagram::{Explanation, Options, View, explain};
use std::fs;
use std::path::{Path, PathBuf};

fn ask(source: &str, question: Option<Question>) -> Outcome {
    let mut options = quadrinity_core::Options::default();
    (options.trace, options.question) = (true, question);
    quadrinity_core::run(source, &options, &mut || true)
}

fn expression(text: &str) -> Option<Question> {
    Some(Question::Expression(text.into()))
}

/// The place of the last `text` in `source`.
fn place(source: &str, text: &str) -> Option<Question> {
    let start = source.rfind(text).unwrap() as u32;
    Some(Question::Place(Span { start, end: start + text.len() as u32 }))
}

fn first(source: &str, question: Option<Question>) -> Explanation {
    explain(&ask(source, question), source).remove(0)
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// A snapshot is its questions, each on a line that starts with `>`, and their answers. With
/// `UPDATE_SNAPSHOTS` set, the answers are written anew.
fn matches_snapshot(program: &Path, snapshot: &Path) -> bool {
    let (source, expected) = (fs::read_to_string(program).unwrap(), fs::read_to_string(snapshot).unwrap());
    let mut parts = Vec::new();
    for asked in expected.lines().filter_map(|line| line.strip_prefix("> ")) {
        let question = match (asked.strip_prefix("output line "), asked.strip_prefix("select ")) {
            _ if asked == "the failure" => None,
            (Some(line), _) => Some(Question::OutputLine(line.parse().unwrap())),
            (_, Some(text)) => place(&source, text),
            _ => expression(asked),
        };
        let explanations = explain(&ask(&source, question), &source);
        assert!(!explanations.is_empty(), "{} has no answer to {asked}", program.display());
        let answers: Vec<String> =
            explanations.iter().map(|each| each.display(&source).to_string()).collect();
        parts.push(format!("> {asked}\n{}", answers.join("\n")));
    }
    assert!(!parts.is_empty(), "{} asks nothing", snapshot.display());
    let actual = parts.join("\n");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(snapshot, &actual).unwrap();
    } else if actual != expected {
        eprintln!("{} is now:\n{actual}", snapshot.display());
        return false;
    }
    true
}

#[test]
fn each_report_has_its_question_answered() {
    let mut programs = files("../tests/cases/raku/reports", "raku");
    assert!(programs.len() >= 30);
    programs.extend(files("tests/explanations", "raku"));
    programs.retain(|program| {
        let name = Path::new(program.file_name().unwrap()).with_extension("txt");
        !matches_snapshot(
            program,
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/explanations").join(name),
        )
    });
    assert_eq!(programs, Vec::<PathBuf>::new());
}

#[test]
fn asking_changes_neither_the_run_nor_its_steps() {
    for program in files("../tests/cases/raku/reports", "raku") {
        let source = fs::read_to_string(&program).unwrap();
        let plain = ask(&source, None);
        let everywhere = Question::Place(Span { start: 0, end: source.len() as u32 });
        for question in [Some(everywhere), Some(Question::OutputLine(2)), expression("say 1; note 2; die 3")]
        {
            let mut asked = ask(&source, question);
            asked.events.iter_mut().for_each(|event| event.asked = false);
            assert_eq!(
                (&asked.output, &asked.error_output, asked.status, &asked.diagnostics, &asked.events),
                (&plain.output, &plain.error_output, plain.status, &plain.diagnostics, &plain.events),
                "{}",
                program.display()
            );
        }
    }
}

#[test]
fn asking_runs_none_of_the_programs_code_again() {
    let source = "class Loud { method ACCEPTS(Mu $) { say 'asked'; True } }
        subset Even of Int where { say 'tested'; $_ %% 2 }
        role R[::T] { }
        class C does R[Int] { }
        say C ~~ R[Loud] for ^2;
        sub f(Even $) { }
        f(2); f(3)";
    let mut options = quadrinity_core::Options::default();
    options.trace = false;
    let plain = quadrinity_core::run(source, &options, &mut || true);
    assert!(plain.output.contains("asked") && plain.output.contains("tested"));
    for question in [None, Some(Question::Place(Span { start: 0, end: source.len() as u32 }))] {
        assert_eq!(ask(source, question).output, plain.output);
    }
}

#[test]
fn the_path_from_a_class_to_the_role_is_lit() {
    let source = "role R { method m { } }; role S { }; class C does R does S { }; class Other { }";
    let picture = sketch(&ask(source, expression("C.m")), source, &Options::new(View::LifeCycle));
    let path = &picture.paths[0];
    let lit = path.iter().map(|&node| &picture.nodes[node]);
    let mut lit: Vec<(&str, &str)> = lit.map(|node| (node.card.kind.name(), &node.card.name[..1])).collect();
    lit.sort_unstable();
    assert_eq!(lit, [("candidate", "R"), ("class", "C"), ("concretization", "R"), ("group", "R")]);
    assert_eq!(
        picture.edges.iter().filter(|edge| path.contains(&edge.from) && path.contains(&edge.to)).count(),
        4
    );
}

#[test]
fn a_loop_does_not_bury_the_failure_at_its_end() {
    let source = "multi f(Int $n where * < 2000) { }; multi f(Str) { }; f($_) for ^2001";
    let explanations = explain(&ask(source, place(source, "f($_)")), source);
    assert_eq!(explanations[0].title, "Why did f(2000) run none of its candidates?");
    assert!(explanations.len() < 10);
}

#[test]
fn an_expression_sees_the_variables_of_a_program_that_died() {
    let outcome = ask("my $x = 6; my \\y = 7; die 'early'", expression("$x * y"));
    assert_eq!((outcome.answer.as_deref(), &*outcome.diagnostics[0].message), (Some("42"), "early"));
}

#[test]
fn a_bad_expression_is_reported_at_its_own_place() {
    let source = "class C { }";
    for bad in ["C.new(", "Missing.new", "sub f { f }; f"] {
        let explanation = first(source, expression(bad));
        assert!(explanation.title.starts_with("Why did the expression"), "{explanation:?}");
        assert!(explanation.span.unwrap().start as usize > source.len(), "{explanation:?}");
    }
}
