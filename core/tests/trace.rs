//! What the trace says of small programs.

mod support;

use quadrinity_core::trace::{EventKind, MigrationResult, RejectionReason, TypeId, TypeKind};
use quadrinity_core::{Outcome, Status};

fn trace(source: &str) -> Outcome {
    support::run_with(source, |options| options.trace = true)
}

fn name(outcome: &Outcome, id: TypeId) -> &str {
    &outcome.types.iter().find(|info| info.id == id).unwrap().name
}

fn count(outcome: &Outcome, kind: TypeKind) -> usize {
    outcome.types.iter().filter(|info| info.kind == kind && !info.builtin).count()
}

fn migrations(outcome: &Outcome) -> Vec<(&str, MigrationResult)> {
    let applied = outcome.events.iter().filter_map(|event| match &event.kind {
        EventKind::ConcretizationApplied { members, .. } => Some(members),
        _ => None,
    });
    applied.flatten().map(|migration| (migration.member.name.as_str(), migration.result)).collect()
}

const ONE_ROLE: &str = "role R[::T] { has T $.a }; class C does R[Int] { }";

#[test]
fn one_role_goes_through_the_seven_stages_in_order() {
    let stage = |kind: &EventKind| match kind {
        EventKind::GroupCreated { .. } => Some(1),
        EventKind::CandidateAdded { .. } => Some(2),
        EventKind::Curried { .. } => Some(3),
        EventKind::RoleAdded { .. } => Some(4),
        EventKind::Specialized { .. } => Some(5),
        EventKind::ConcretizationAdded { .. } => Some(6),
        EventKind::ConcretizationApplied { .. } => Some(7),
        _ => None,
    };
    let stages: Vec<u8> = trace(ONE_ROLE).events.iter().filter_map(|event| stage(&event.kind)).collect();
    assert_eq!(stages, [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn two_classes_share_a_currying_and_get_a_concretization_each() {
    let outcome = trace(&format!("{ONE_ROLE}; class D does R[Int] {{ }}"));
    let kinds =
        [TypeKind::Group, TypeKind::Candidate, TypeKind::Currying, TypeKind::Concretization, TypeKind::Class];
    assert_eq!(kinds.map(|kind| count(&outcome, kind)), [1, 1, 1, 2, 2]);
}

#[test]
fn a_program_without_types_records_nothing() {
    let outcome = trace("say (1..3).map(* + 1).sort.Set.elems; try die 'x'; say Less, my Int @typed");
    assert_eq!((outcome.status, outcome.events), (Status::Success, vec![]));
}

#[test]
fn the_type_environment_has_captures_and_body_lexicals() {
    let outcome = trace("role R[::T] { my $n = 42 }; class C does R[Str] { }");
    let environment = outcome.events.iter().find_map(|event| match &event.kind {
        EventKind::BodyRan { environment, .. } => Some(environment),
        _ => None,
    });
    let value = |name| {
        environment
            .unwrap()
            .iter()
            .find(|it| it.name.as_deref() == Some(name))
            .map(|it| it.value.text.as_str())
    };
    assert_eq!(["T", "$n", "::?CLASS"].map(value), [Some("Str"), Some("42"), Some("C")]);
}

#[test]
fn each_losing_candidate_has_its_reason() {
    let outcome = trace(
        "role R { }; role R[Str $s] { }; role R[Int $n where * > 5] { }; role R[Int $n] { }; role R[Any $x] { }; class C does R[1] { }",
    );
    let reasons = outcome.events.iter().find_map(|event| match &event.kind {
        EventKind::CandidateSelected { rejected, .. } => {
            Some(rejected.iter().map(|it| it.reason).collect::<Vec<_>>())
        }
        _ => None,
    });
    use RejectionReason::*;
    assert_eq!(reasons.unwrap(), [TooManyArguments, WrongType, ConstraintFailed, Outranked]);
}

#[test]
fn members_move_or_are_overridden_or_satisfied() {
    let outcome = trace(
        "role R { has $!a; method b { }; method c { ... } }; class C does R { method b { }; method c { } }",
    );
    use MigrationResult::*;
    assert_eq!(migrations(&outcome), [("$!a", Moved), ("b", Overridden), ("c", Satisfied)]);
}

#[test]
fn a_failed_composition_reports_every_problem_and_keeps_its_trace() {
    let outcome = trace(
        "role A { method m { }; method n { ... } }; role B { method m { } }; class C does A does B { }",
    );
    use MigrationResult::*;
    assert_eq!(migrations(&outcome), [("m", Clashed), ("m", Clashed), ("n", Missing)]);
    let reports: Vec<_> = outcome
        .diagnostics
        .iter()
        .map(|it| (&it.message[..10], it.related.len(), it.hint.is_some()))
        .collect();
    assert_eq!(reports, [("Method 'm'", 2, true), ("Method 'n'", 1, true)]);
    let EventKind::Failed { diagnostic: 0, target: Some(target), .. } = outcome.events.last().unwrap().kind
    else {
        panic!("not marked as failed")
    };
    assert_eq!(name(&outcome, target), "C");
}

#[test]
fn a_loop_does_not_flood_the_trace() {
    let program =
        |turns| format!("role R[::T] {{ }}; my $t = Int; for ^{turns} {{ 1 but R[$t]; R[$t].new }}");
    assert_eq!(trace(&program(200)).events.len(), trace(&program(1)).events.len());
}

#[test]
fn a_full_trace_stops_the_recording_but_not_the_program() {
    let outcome = support::run_with(&format!("{ONE_ROLE}; say 'done'"), |options| {
        (options.trace, options.limits.trace_events) = (true, 3)
    });
    assert_eq!((outcome.output.as_str(), outcome.events.len()), ("done\n", 4));
    assert_eq!(outcome.events[3].kind, EventKind::TraceFull);
}
