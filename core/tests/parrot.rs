//! The Parrot model beyond its cases: mistakes, limits, the trace and questions.

mod support;

use quadrinity_core::trace::{DecisionKind, EventKind, LookupStep, ParrotEvent};
use quadrinity_core::{Model, Options, Outcome, Question, Status};

const AUTOLOADER: &str = include_str!("../../static/examples/parrot/autoloader.pir");

/// `main` and `rest` have a `;` for each line break.
fn program(main: &str, rest: &str) -> String {
    format!(".sub main :main;{main};.end;{rest}").replace(';', "\n")
}

fn run(source: &str, change: impl FnOnce(&mut Options)) -> Outcome {
    support::run_with(source, |options| {
        (options.model, options.trace, options.limits.heap_bytes) = (Model::Parrot, true, 2 << 20);
        change(options);
    })
}

/// Each row has the main sub, a part of the message, and the text that the message points at.
fn check_stops(status: Status, rows: &[(&str, &str, &str)]) {
    for (main, message, place) in rows {
        let source = program(main, "");
        let outcome = run(&source, |_| {});
        assert_eq!(outcome.status, status, "{main}: {:?}", outcome.diagnostics);
        let (diagnostic, span) = (&outcome.diagnostics[0], outcome.diagnostics[0].span.unwrap());
        assert!(diagnostic.message.contains(message), "{main}: {}", diagnostic.message);
        assert_eq!(&source[span.start as usize..span.end as usize], *place);
    }
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    check_stops(
        Status::Failed,
        &[
            ("sya 1", "unknown op 'sya'", "sya"),
            ("say x", "undefined identifier 'x'", "x"),
            ("$P0 = self", "undefined identifier 'self'", "self"),
            ("goto nowhere", "no label offset", "nowhere"),
            ("say \"open", "never closed", "\"open"),
            ("$I0 = length $P0  # no", "'length_i_p'", "$I0 = length $P0"),
            ("$P0.go()", "Bareword method name", "go"),
            (".sub inner", "inside a sub", ".sub inner"),
            ("$P0 = new ['Zed']", "Class '[ 'Zed' ]' not found", "$P0 = new ['Zed']"),
            ("$P0.'go'()", "Null PMC access in find_method('go')", "$P0.'go'()"),
        ],
    );
}

#[test]
fn what_parrot_has_beyond_the_subset_cannot_be_caught() {
    check_stops(
        Status::NotSupported,
        &[
            (".tailcall $P0.'m'()", "the directive .tailcall", ".tailcall"),
            ("$N0 = 1", "floating-point", "$N0"),
            ("say 1.5", "floating-point", "1.5"),
            ("$S0 = substr 'abc', 1", "the op substr", "substr"),
            ("$I0 = $I0 / 2", "the operator /", "/"),
            (".param pmc rest :slurpy", "the flag :slurpy", ":slurpy"),
            (".lex 'a', $P0", "the directive .lex", ".lex"),
            ("push_eh h;$P0 = new 'Coroutine';h:", "the PMC type Coroutine", "$P0 = new 'Coroutine'"),
            ("$P0 = box 'a';$P0.'reverse'()", "the method reverse of String", "$P0.'reverse'()"),
            ("$P0 = box 9223372036854775807;inc $P0", "BigInt", "inc $P0"),
        ],
    );
}

#[test]
fn garbage_is_collected_inside_an_override_but_the_new_object_is_not() {
    let churn = "null self;l: $P0 = box 'garbage';inc $I0;if $I0 < 60000 goto l";
    let source = program(
        "$P0 = subclass 'Integer', 'A';$P1 = new $P0;inc $P1;say $P1",
        &format!(".namespace ['A'];.sub init :vtable;{churn};.end"),
    );
    assert_eq!(run(&source, |_| {}).output, "1\n");
}

#[test]
fn an_exception_leaves_an_override_for_the_handler_outside() {
    let source = program(
        "$P0 = newclass 'A';push_eh h;$P1 = new $P0;h:;.get_results ($P2);say $P2",
        ".namespace ['A'];.sub init :vtable;die 'no';.end",
    );
    let outcome = run(&source, |_| {});
    assert_eq!((outcome.status, &*outcome.output), (Status::Success, "no\n"));
}

#[test]
fn an_override_that_passes_the_iterator_on_continues_one_search() {
    let outcome = run(AUTOLOADER, |_| {});
    let mut searches: Vec<Vec<(LookupStep, usize)>> = Vec::new();
    for event in &outcome.events {
        match &event.kind {
            EventKind::Parrot(ParrotEvent::PmcLookupStarted { .. }) => searches.push(Vec::new()),
            EventKind::Parrot(ParrotEvent::PmcLookupStepped { step, rest, .. }) => {
                searches.last_mut().unwrap().push((*step, rest.len()));
            }
            _ => {}
        }
    }
    use LookupStep::{Found, Missed, Overridden, Skipped};
    let expected: [&[_]; 3] = [
        &[(Missed, 2), (Overridden, 1)],
        &[(Missed, 2), (Overridden, 1), (Found, 0)],
        &[(Missed, 0), (Skipped, 0), (Missed, 0)],
    ];
    assert_eq!(searches, expected);
}

#[test]
fn a_loop_does_not_flood_the_trace() {
    let events = |turns: u32| {
        let main = format!("$P0 = newclass 'A';l: $P1 = new $P0;$P1.'m'();inc $I0;if $I0 < {turns} goto l");
        run(&program(&main, ".namespace ['A'];.sub m :method;.end"), |_| {}).events.len()
    };
    assert_eq!(events(500), events(2));
}

#[test]
fn a_question_runs_after_main_with_its_variables() {
    for (question, answer) in [
        ("robbie", "Robot #2"),
        ("$I5 = can robbie, 'stop'; $I5 += 41", "42"),
        ("robot.'name'()", "\"Robot\""),
        ("$P9 = find_class_method robot, 'stop'", "Sub 'stop'"),
    ] {
        let outcome =
            run(AUTOLOADER, |options| options.question = Some(Question::Expression(question.into())));
        assert_eq!(outcome.answer.as_deref(), Some(answer), "{:?}", outcome.diagnostics);
    }
}

#[test]
fn what_a_question_prints_and_how_it_fails_are_not_the_programs() {
    let alone = run(AUTOLOADER, |_| {});
    for (question, wanted, failed_at) in
        [("say 'hi'; 4", "hi\n", None), ("say 1; die 'no'", "1\n", Some(7)), ("say zed", "", Some(4))]
    {
        let outcome =
            run(AUTOLOADER, |options| options.question = Some(Question::Expression(question.into())));
        assert_eq!((outcome.status, &outcome.output), (Status::Success, &alone.output), "{question}");
        let DecisionKind::Answered { printed, failures, .. } = &outcome.decisions[0].kind else { panic!() };
        let place = failures.first().map(|it| it.span.unwrap().start as usize - AUTOLOADER.len() - 1);
        assert_eq!((&**printed, place, outcome.answer.is_none()), (wanted, failed_at, failed_at.is_some()));
    }
}

#[test]
fn no_damage_to_a_line_makes_the_engine_panic() {
    let mut options = Options::default();
    (options.model, options.trace) = (Model::Parrot, true);
    let source = AUTOLOADER;
    for (at, _) in source.char_indices() {
        let damaged =
            [&source[..at], ["", "[0]", "=", "(", "é", ",", ":"][at % 7], &source[at + 1..]].concat();
        let outcome = quadrinity_core::run(&damaged, &options, &mut || false);
        let is_located = outcome.diagnostics.first().is_some_and(|it| it.span.is_some());
        assert!(outcome.status == Status::Success || is_located, "{damaged}");
    }
}
