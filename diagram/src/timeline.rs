//! One step for each event.

use crate::history::{History, Origin, Type};
use crate::sketch::{Sketch, without_repeats};
use crate::{Kind, Relation, RoleCounts, Stage, Step, prose};
use quadrinity_core::trace::{Event, EventKind, TypeId};

/// Each step's span, output and sentence, with nothing lit. The other models then reword their own events.
pub fn blank_steps(history: &History) -> Vec<Step> {
    let step = |event: &Event| Step {
        sentence: prose::sentence(history, &event.kind),
        span: event.span,
        stage: stage(&event.kind),
        types: Vec::new(),
        nodes: Vec::new(),
        edges: Vec::new(),
        printed: event.printed as usize,
        failed: matches!(event.kind, EventKind::Failed { .. }),
        role_counts: RoleCounts::default(),
    };
    let mut steps: Vec<Step> = history.outcome.events.iter().map(step).collect();
    if let Some(last) = steps.last_mut() {
        last.printed = history.outcome.output.len();
    }
    steps
}

/// Says what each step of a Raku run concerns, and divides them into chapters.
pub fn fill_in(sketch: &mut Sketch, history: &History, node_of: &[Option<usize>]) {
    let mut edges_from = vec![Vec::new(); sketch.nodes.len()];
    for index in 0..sketch.edges.len() {
        let (from, step, failed_at) =
            (sketch.edges[index].from, sketch.edges[index].step, sketch.edges[index].failed_at);
        edges_from[from].push(index);
        for step in [step].into_iter().chain(failed_at.filter(|&failed_at| failed_at != step)) {
            sketch.light(step, &[], &[index]);
        }
    }
    for ((number, event), step) in (1..).zip(&history.outcome.events).zip(&mut sketch.steps) {
        step.types = concerned(&event.kind).into_iter().filter_map(|id| history.find(id)).collect();
        let nodes: Vec<usize> = step.types.iter().filter_map(|&each| node_of[each]).collect();
        step.nodes = without_repeats(&nodes);
        step.nodes.retain(|&node| sketch.nodes[node].card.step <= number);
        // Applying adds no edge, but the members travel along one.
        if let (EventKind::ConcretizationApplied { .. }, &[from, to]) = (&event.kind, &step.nodes[..]) {
            let is_travelled =
                |&&edge: &&usize| sketch.edges[edge].to == to && sketch.edges[edge].step < number;
            step.edges.extend(edges_from[from].iter().filter(is_travelled));
        }
    }
    count_roles(history, &mut sketch.steps);
    sketch.divide_into_chapters(&owners(history, &sketch.steps));
}

/// For each step, the type whose declaration it is a part of.
fn owners(history: &History, steps: &[Step]) -> Vec<Option<Type>> {
    let mut owners: Vec<Option<Type>> = Vec::new();
    // The declarations that have begun and not ended, from the outermost.
    let mut open: Vec<Type> = Vec::new();
    for (event, step) in history.outcome.events.iter().zip(steps) {
        let subject = step.types.first().map(|&subject| match history[subject].origin {
            Origin::Specialized { consumer, .. } => consumer,
            _ => subject,
        });
        let owner = match (&event.kind, subject) {
            (EventKind::GroupCreated { .. }, Some(group)) => {
                Some(history.links_to(group, Relation::CandidateOf).next().map_or(group, |link| link.from))
            }
            (EventKind::CandidateSelected { consumer, .. }, _) => history.find(*consumer),
            (EventKind::Curried { .. } | EventKind::BodyRan { .. }, _) | (_, None) => open.last().copied(),
            (_, Some(subject)) if is_declaration(history[subject].kind) => Some(subject),
            _ => open.last().copied(),
        };
        let enclosing = event.within.and_then(|outer| *owners.get(outer as usize)?);
        owners.push(enclosing.or(owner));
        match (&event.kind, subject) {
            (EventKind::TypeCreated { .. }, Some(subject)) if has_a_body(history[subject].kind) => {
                open.push(subject)
            }
            (
                EventKind::Composed { .. } | EventKind::CandidateAdded { .. } | EventKind::Failed { .. },
                Some(subject),
            ) => {
                open.retain(|&each| each != subject);
            }
            _ => {}
        }
    }
    owners
}

fn has_a_body(kind: Kind) -> bool {
    matches!(kind, Kind::Class | Kind::Candidate)
}

/// Whether types of a kind are declared, and not made in passing.
fn is_declaration(kind: Kind) -> bool {
    has_a_body(kind)
        || matches!(kind, Kind::Enum | Kind::Subset | Kind::Module | Kind::Package | Kind::Custom)
}

fn count_roles(history: &History, steps: &mut [Step]) {
    for record in history.records.iter().filter(|record| !record.is_background()) {
        let Some(Step { role_counts: made, .. }) = steps.get_mut(record.step.saturating_sub(1)) else {
            continue;
        };
        match record.kind {
            Kind::Group => made.groups += 1,
            Kind::Candidate => made.candidates += 1,
            Kind::Currying => made.curryings += 1,
            Kind::Concretization => made.concretizations += 1,
            _ => {}
        }
    }
    let mut total = RoleCounts::default();
    for Step { role_counts: made, .. } in steps {
        total.groups += made.groups;
        total.candidates += made.candidates;
        total.curryings += made.curryings;
        total.concretizations += made.concretizations;
        *made = total;
    }
}

fn stage(event: &EventKind) -> Option<Stage> {
    Some(match event {
        EventKind::GroupCreated { .. } => Stage::GroupCreated,
        EventKind::CandidateAdded { .. } => Stage::CandidateAdded,
        EventKind::Curried { .. } => Stage::Curried,
        EventKind::RoleAdded { .. } => Stage::RoleAdded,
        EventKind::Specialized { .. } => Stage::Specialized,
        EventKind::ConcretizationAdded { .. } => Stage::ConcretizationAdded,
        EventKind::ConcretizationApplied { .. } => Stage::ConcretizationApplied,
        _ => return None,
    })
}

/// The types to light up, with the one that changes first.
fn concerned(event: &EventKind) -> Vec<TypeId> {
    match *event {
        EventKind::GroupCreated { group: target, .. }
        | EventKind::TypeCreated { target, .. }
        | EventKind::MemberAdded { target, .. }
        | EventKind::CompositionStarted { target, .. }
        | EventKind::Composed { target, .. } => vec![target],
        EventKind::CandidateAdded { candidate: first, group: second, .. }
        | EventKind::Curried { currying: first, role: second, .. }
        | EventKind::RoleAdded { target: first, role: second, .. }
        | EventKind::Specialized { concretization: first, candidate: second, .. }
        | EventKind::ConcretizationAdded { target: first, concretization: second, .. }
        | EventKind::ConcretizationApplied { target: first, concretization: second, .. }
        | EventKind::ParentAdded { target: first, parent: second, .. }
        | EventKind::Punned { pun: first, role: second, .. }
        | EventKind::MixinCreated { mixin: first, base: second, .. }
        | EventKind::Composalized { role: first, source: second, .. }
        | EventKind::ArchetypeRefused { target: first, refused: second, .. } => vec![first, second],
        EventKind::CandidateSelected { chosen: first, group: second, .. }
        | EventKind::BodyRan { concretization: first, candidate: second, .. } => {
            first.into_iter().chain([second]).collect()
        }
        EventKind::Failed { target, .. } => target.into_iter().collect(),
        _ => Vec::new(),
    }
}
