//! The trace is true: replaying it gives what a program's own introspection prints.

use quadrinity_core::trace::{EventKind, Member, MemberKind, MigrationResult, TypeId, TypeInfo, TypeKind};
use quadrinity_core::{Outcome, Status};
use quadrinity_differential::{generate, run};
use std::collections::{BTreeMap, BTreeSet};

const SEEDS: std::ops::Range<u64> = 0..60;

/// Answers about one class, under the names of the survey's questions.
type Facts<'a> = BTreeMap<&'a str, String>;

/// What the events say of one type.
#[derive(Default)]
struct Replayed<'a> {
    parents: Vec<TypeId>,
    roles: Vec<TypeId>,
    concretizations: Vec<TypeId>,
    members: Vec<&'a Member>,
    /// Present once it is composed.
    mro: Option<&'a [TypeId]>,
}

#[test]
fn tracing_changes_nothing_and_replays_to_what_introspection_prints() {
    let mut compared = 0;
    for seed in SEEDS {
        let program = generate(seed);
        let (plain, traced) = (run(&program.source(), false), run(&program.source(), true));
        let context = format!("seed {seed}:\n{}", program.without_survey());
        assert_eq!((plain.status, &plain.output), (traced.status, &traced.output), "{context}");
        assert_eq!(plain.diagnostics, traced.diagnostics, "{context}");

        let ends_in_failure = matches!(traced.events.last().unwrap().kind, EventKind::Failed { .. });
        assert_eq!(ends_in_failure, traced.status != Status::Success, "{context}");

        let (classes, printed) = (replay(&traced), introspected(&traced.output));
        for (name, facts) in &printed {
            // Puns and mixins of `R[1]` and `R[2]` share a name.
            let namesakes: Vec<&Facts> = classes.iter().filter(|it| it.0 == *name).map(|it| &it.1).collect();
            let agrees =
                |replayed: &&Facts| replayed.iter().all(|(question, answer)| facts[question] == *answer);
            assert!(
                namesakes.iter().any(agrees),
                "{name} printed {facts:#?}, not {namesakes:#?} in {context}"
            );
            compared += 1;
        }
        if traced.status == Status::Success {
            assert_eq!(
                declared_in_trace(&traced),
                declared_in_source(&program.without_survey()),
                "{context}"
            );
        }
    }
    assert!(compared > 2 * SEEDS.count(), "only {compared} classes were compared");
}

/// The classes, role candidates and subsets that the program declares, in order.
fn declared_in_source(source: &str) -> Vec<(TypeKind, &str)> {
    let declarators =
        [("class ", TypeKind::Class), ("role ", TypeKind::Candidate), ("subset ", TypeKind::Subset)];
    let declaration = |line| {
        let (kind, rest) =
            declarators.iter().find_map(|&(word, kind)| Some((kind, str::strip_prefix(line, word)?)))?;
        Some((kind, rest.split([' ', '[']).next()?))
    };
    source.lines().filter_map(declaration).collect()
}

fn declared_in_trace(outcome: &Outcome) -> Vec<(TypeKind, &str)> {
    let mut created = Vec::new();
    for event in &outcome.events {
        match &event.kind {
            EventKind::TypeCreated { target, .. } => created.push(info(outcome, *target)),
            EventKind::Punned { pun: made, .. } | EventKind::MixinCreated { mixin: made, .. } => {
                created.retain(|it| it.id != *made);
            }
            _ => {}
        }
    }
    created.retain(|it| matches!(it.kind, TypeKind::Class | TypeKind::Candidate | TypeKind::Subset));
    // A `where` makes a subset, and `but` with a value makes a role, that nobody declared.
    created.retain(|it| !it.name.starts_with("<anon"));
    created.iter().map(|it| (it.kind, it.name.as_str())).collect()
}

fn info(outcome: &Outcome, id: TypeId) -> &TypeInfo {
    outcome.types.iter().find(|it| it.id == id).expect("the trace describes each type that it mentions")
}

/// The name and the facts of each class that the events compose.
fn replay(outcome: &Outcome) -> Vec<(&str, Facts<'_>)> {
    let mut types = BTreeMap::<TypeId, Replayed>::new();
    for event in &outcome.events {
        match &event.kind {
            EventKind::ParentAdded { target, parent, .. } => {
                types.entry(*target).or_default().parents.push(*parent)
            }
            // A class takes its roles last first.
            EventKind::RoleAdded { target, role, .. } => {
                types.entry(*target).or_default().roles.insert(0, *role)
            }
            EventKind::ConcretizationAdded { target, concretization, .. } => {
                types.entry(*target).or_default().concretizations.push(*concretization);
            }
            EventKind::MemberAdded { target, member, .. } => {
                types.entry(*target).or_default().members.push(member)
            }
            EventKind::ConcretizationApplied { target, concretization, members, .. } => {
                let held: Vec<_> =
                    types.get(concretization).iter().flat_map(|it| it.members.clone()).collect();
                for migration in members {
                    assert!(
                        held.contains(&&migration.member),
                        "{migration:?} is of no member that its role has"
                    );
                }
                let into_role = info(outcome, *target).kind == TypeKind::Concretization;
                // A role passes a requirement that it cannot meet on to whatever composes it.
                let arrives = |result| {
                    result == MigrationResult::Moved || (into_role && result == MigrationResult::Missing)
                };
                let arrived = members.iter().filter(|it| arrives(it.result)).map(|it| &it.member);
                types.entry(*target).or_default().members.extend(arrived);
            }
            EventKind::Composed { target, mro, .. } => types.entry(*target).or_default().mro = Some(mro),
            _ => {}
        }
    }
    let described = |(&id, replayed)| Some((info(outcome, id).name.as_str(), facts(outcome, replayed)?));
    types.iter().filter_map(described).collect()
}

fn facts(outcome: &Outcome, class: &Replayed) -> Option<Facts<'static>> {
    let names = |ids: &[TypeId]| ids.iter().map(|&id| &*info(outcome, id).name).collect::<Vec<_>>().join(" ");
    let of_kind = |kind| class.members.iter().filter(move |it| it.kind == kind);
    let attributes = of_kind(MemberKind::Attribute).map(|it| {
        let element = if it.detail.is_empty() { "Mu" } else { &it.detail };
        if it.name.starts_with('@') {
            format!("Positional[{element}] {}", it.name)
        } else {
            format!("{element} {}", it.name)
        }
    });
    let methods = [MemberKind::Method, MemberKind::MultiMethod, MemberKind::Submethod, MemberKind::Accessor];
    Some(Facts::from([
        ("mro", names(class.mro?)),
        ("parents :local", names(&class.parents)),
        ("roles :local :!transitive", names(&class.roles)),
        ("concretizations :local :!transitive", names(&class.concretizations)),
        ("attributes :local", attributes.collect::<Vec<_>>().join(", ")),
        ("methods :local", sorted(methods.into_iter().flat_map(of_kind).map(|it| it.name.as_str()))),
        ("private methods", sorted(of_kind(MemberKind::PrivateMethod).map(|it| it.name.as_str()))),
    ]))
}

/// The trace files methods under the roles that brought them, so it does not give their order.
fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(names.collect::<BTreeSet<_>>()).join(" ")
}

/// The name and the facts of each class that the survey printed.
fn introspected(output: &str) -> Vec<(&str, Facts<'_>)> {
    let mut classes = Vec::<(&str, Facts)>::new();
    for line in output.lines() {
        if let Some(name) = line.strip_prefix("class ") {
            classes.push((name, Facts::new()));
        } else if let (Some((question, answer)), Some((_, facts))) =
            (line.split_once(": "), classes.last_mut())
        {
            let answer =
                if question == "methods :local" { sorted(answer.split_whitespace()) } else { answer.into() };
            facts.entry(question).or_insert(answer);
        }
    }
    classes
}
