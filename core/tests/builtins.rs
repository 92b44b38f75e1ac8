//! The built-in types, against what Rakudo says of its own in `tests/builtins`.

mod support;

use quadrinity_core::trace::{DecisionKind, EventKind};
use quadrinity_core::{Outcome, Question, Status};

const TYPES: &str = include_str!("../../tests/builtins/types.txt");
const METAMETHODS: &str = include_str!("../../tests/builtins/metamethods.txt");

fn question(field: &str) -> &str {
    match field {
        "mro" => ".^mro.map(*.^name)",
        "roles" => ".^roles.map(*.^name)",
        "concretizations" => ".^concretizations.map(*.^name)",
        "attributes" => ".^attributes(:local).map({ .type.^name ~ ' ' ~ .name })",
        "methods" => ".^methods(:local).grep(Routine).map(*.name).grep(* ne 'POPULATE').unique.sort",
        "candidates" => ".^candidates.map({ .^roles(:!transitive).map(*.^name).join('+') })",
        "refinee" => ".^refinee.^name",
        _ => panic!("no question is called {field}"),
    }
}

/// Each type, with each field and its answer.
fn recorded() -> Vec<(&'static str, Vec<(&'static str, &'static str)>)> {
    let mut types: Vec<(&str, Vec<_>)> = Vec::new();
    for line in TYPES.lines() {
        match (line.strip_prefix("    "), types.last_mut()) {
            (Some(fact), Some((_, facts))) => facts.push(fact.split_once(' ').unwrap_or((fact, ""))),
            _ => types.push((line, Vec::new())),
        }
    }
    assert_eq!(types.len(), 312);
    types
}

fn run(source: &str) -> Outcome {
    support::run_with(source, |_| {})
}

#[test]
fn each_type_says_of_itself_what_rakudos_does() {
    for (name, facts) in recorded() {
        let program: String =
            facts.iter().map(|(field, _)| format!("put {name}{}.join('|');", question(field))).collect();
        let expected: String = facts.iter().map(|(_, answer)| format!("{answer}\n")).collect();
        let outcome = run(&program);
        assert_eq!(outcome.output, expected, "{name}: {:?}", outcome.diagnostics);
    }
}

/// The question makes each call, whose search is recorded before the method can refuse or fail.
#[test]
fn dispatch_introspection_and_the_recorded_search_agree_on_every_method() {
    let mut seen = std::collections::BTreeSet::new();
    for (name, facts) in recorded() {
        let Some((_, methods)) = facts.iter().find(|(field, _)| *field == "methods") else { continue };
        let listing = format!(
            "for {name}.^methods(:local).grep(Routine).sort(*.name) {{
                die .name unless $_ =:= {name}.^find_method(.name) || $_ === {name}.^find_method(.name);
                put .is_dispatcher ?? '*' !! .package.^name }}"
        );
        let outcome = run(&listing);
        assert_eq!(outcome.status, Status::Success, "{name}: {:?}", outcome.diagnostics);
        for (method, package) in methods.split_terminator('|').zip(outcome.output.lines()) {
            // Many exceptions have the same method from one role.
            if name.starts_with("X::")
                && !seen.insert((method, if package == name { "" } else { package }.to_owned()))
            {
                continue;
            }
            let call = Question::Expression(format!("{name}.'{method}'()"));
            let asked = support::run_for(20, "", |options| options.question = Some(call));
            let name_of = |id| asked.types.iter().find(|it| Some(it.id) == id).map(|it| it.name.as_str());
            let found = asked.decisions.iter().find_map(|decision| match &decision.kind {
                DecisionKind::MethodSought(search) if search.name == method => {
                    Some((name_of(search.holder), name_of(search.found.as_ref()?.origin)))
                }
                _ => None,
            });

            let holder = found.and_then(|found| found.0).map(|holder| holder.trim_start_matches("Perl6::"));
            assert_eq!(
                (holder, found.and_then(|found| found.1)),
                // A multi's package is that of its proto, which may be an ancestor's.
                (Some(name), if package == "*" { found.and_then(|found| found.1) } else { Some(package) }),
                "{name}.{method}"
            );
        }
    }
}

#[test]
fn each_how_has_rakudos_metamethods_and_no_others() {
    let all: Vec<&str> = METAMETHODS.lines().flat_map(|line| line.split(' ').skip(1)).collect();
    for (how, names) in METAMETHODS.lines().filter_map(|line| line.split_once(": ")) {
        // Any object has these.
        let is_particular = |name: &&str| {
            ![
                "TWEAK", "BUILD", "BUILDALL", "bless", "new", "can", "isa", "does", "WHY", "set_why",
                "cache", "elems", "pun",
            ]
            .contains(name)
        };
        let mut asked: Vec<&str> = all.iter().copied().filter(is_particular).collect();
        asked.sort_unstable();
        asked.dedup();
        let outcome =
            run(&format!("for <{}> {{ put $_ if Metamodel::{how}.^find_method($_) }}", asked.join(" ")));
        asked.retain(|name| names.split(' ').any(|listed| listed == *name));
        assert_eq!(outcome.output.lines().collect::<Vec<_>>(), asked, "{how}");
    }
}

#[test]
fn a_method_or_a_type_that_is_only_described_is_refused_by_name() {
    for (program, refused) in [
        ("Supply.interval(1)", "'interval' of Supply"),
        ("class A is IO::Handle { }; A.new", "instances of IO::Handle"),
    ] {
        let outcome = run(program);
        assert_eq!(outcome.status, Status::NotSupported);
        assert!(outcome.diagnostics[0].message.contains(refused), "{:?}", outcome.diagnostics);
    }
    assert_eq!(run("Int.^no_such_metamethod").status, Status::Failed);
}

#[test]
fn a_studied_type_goes_through_the_stages_and_changes_nothing_else() {
    for (name, role) in [("Rat", "Rational[Int,Int]"), ("Array[Int]", "Array::Typed[Int]")] {
        let program = "say 1.5.floor, Array[Int].of, Rat.^roles";
        let outcome =
            support::run_with(program, |options| (options.trace, options.study) = (true, vec![name.into()]));
        let name_of = |id| outcome.types.iter().find(|it| it.id == id).map_or("", |it| it.name.as_str());
        let specialized = outcome.events.iter().find_map(|event| match event.kind {
            EventKind::Specialized { role, consumer, .. } => Some((name_of(role), name_of(consumer))),
            _ => None,
        });
        assert_eq!(specialized, Some((role, name)));
        assert_eq!(outcome.output, run(program).output);
    }
}
