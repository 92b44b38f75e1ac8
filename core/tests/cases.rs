//! Every case in `tests/cases`, and in the folders that `QUADRINITY_CASES` names.
//!
//! A case is a program beside `NAME.out`, its exact output. With a `NAME.err` it must fail, and each
//! line of that must appear in the diagnostics.

mod support;

use quadrinity_core::{DiagnosticKind, Model, Outcome, Status};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The nearest folder that is named after a model decides, and otherwise the extension.
fn model_of(program: &Path) -> Option<Model> {
    let by_extension = Model::from_extension(program.extension()?.to_str()?)?;
    let by_folder = program.iter().rev().find_map(|folder| Model::from_name(folder.to_str()?));
    Some(by_folder.unwrap_or(by_extension))
}

fn cases() -> Vec<(PathBuf, Model)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let extra = env::var_os("QUADRINITY_CASES").unwrap_or_default();
    let extra = env::split_paths(&extra).filter(|folder| !folder.as_os_str().is_empty());
    let mut pending: Vec<PathBuf> =
        extra.chain(["tests/cases".into()]).map(|folder| root.join(folder)).collect();
    let mut programs = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if let Some(model) = model_of(&path) {
            programs.push((path, model));
        }
    }
    assert!(programs.len() > 200, "only {} cases were found", programs.len());
    programs
}

fn complaint(program: &Path, outcome: &Outcome) -> Option<String> {
    let expected = fs::read_to_string(program.with_extension("out")).unwrap();
    let fragments = fs::read_to_string(program.with_extension("err")).ok();
    let reported: String = outcome
        .diagnostics
        .iter()
        .map(|it| format!("{} {}\n", it.message, it.hint.as_deref().unwrap_or("")))
        .collect();
    let as_expected = match &fragments {
        Some(fragments) => {
            outcome.status == Status::Failed && fragments.lines().all(|line| reported.contains(line))
        }
        None => outcome.status == Status::Success && reported.is_empty(),
    };
    (!as_expected || outcome.output != expected)
        .then(|| format!("{}: {:?}\n{reported}{}", program.display(), outcome.status, outcome.output))
}

fn check_all(respell: fn(&str) -> String, trace: bool) {
    let complaints: Vec<String> = cases()
        .iter()
        .filter_map(|(program, model)| {
            let source = respell(&fs::read_to_string(program).unwrap());
            let outcome =
                support::run_with(&source, |options| (options.model, options.trace) = (*model, trace));
            complaint(program, &outcome)
        })
        .collect();
    assert!(complaints.is_empty(), "{} failed:\n{}", complaints.len(), complaints.join("\n"));
}

#[test]
fn each_case_prints_what_it_should() {
    check_all(str::to_owned, false);
}

#[test]
fn tracing_and_the_way_that_a_file_was_saved_change_nothing() {
    check_all(|source| format!("\u{feff}{}", respaced(source).trim_end().replace('\n', "\r\n")), true);
}

/// The page asks the whole engine only after a refusal, so any other difference would be shown as the truth.
#[test]
fn the_small_engine_agrees_or_refuses() {
    let programs = cases().into_iter().filter(|(_, model)| *model == Model::Raku);
    let sources = programs.map(|(program, _)| fs::read_to_string(program).unwrap());
    let names = include_str!("../raku/library/core-names.txt").lines();
    let terms = names.filter_map(|name| name.strip_prefix("&term:<")?.strip_suffix('>')).chain(["i ** 2"]);
    let uses = terms.map(|term| format!("say ({term}).defined"));
    let differing: Vec<String> = sources
        .chain(uses)
        .filter_map(|source| {
            let small =
                quadrinity_core::run_raku(&source, &quadrinity_core::Options::default(), &mut || true);
            if small.diagnostics.iter().any(|it| it.kind == DiagnosticKind::NotSupported) {
                return None;
            }
            let whole = support::run_with(&source, |_| {});
            let said = |it: &Outcome| {
                (it.status, it.output.clone(), it.error_output.clone(), it.diagnostics.clone())
            };
            (said(&small) != said(&whole))
                .then(|| format!("{source}\n{:?}\n{:?}", said(&small), said(&whole)))
        })
        .collect();
    assert!(differing.is_empty(), "{}", differing.join("\n\n"));
}

/// With tabs and no-break spaces in the lines that quote nothing.
fn respaced(source: &str) -> String {
    let has_heredoc = source.contains(":to");
    let lines = source.split_inclusive('\n').enumerate().map(|(index, line)| {
        let is_quoting = has_heredoc || line.contains(['"', '\'', '<', '«', '/', '\\']);
        if is_quoting { line.into() } else { line.replace(' ', ["\t", "\u{a0}"][index % 2]) }
    });
    lines.collect()
}

#[test]
fn a_shebang_and_lone_carriage_returns_are_read_by_every_model() {
    for (model, source) in [
        (Model::Raku, "say 1"),
        (Model::Smop, "say 1"),
        (Model::Parrot, ".sub main\nsay 1\n.end"),
        (Model::Scheme, "(display 1) ; one\n(newline)"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let source = format!("#!/usr/bin/env quadrinity\n{source}").replace('\n', ending);
            assert_eq!(
                support::run_with(&source, |options| options.model = model).output,
                "1\n",
                "{source:?}"
            );
        }
    }
}
