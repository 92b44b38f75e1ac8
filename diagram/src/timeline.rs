//! One step for each event.

use crate::graph::Graph;
use crate::history::History;
use crate::{Kind, RoleCounts, Stage, Step, prose};
use quadrinity_core::trace::{Event, EventKind, TypeId};

/// Each step's span, output and sentence, with nothing lit. The other models then reword their own events.
pub fn blank_steps(history: &History) -> Vec<Step> {
    let step = |event: &Event| Step {
        sentence: prose::sentence(history, &event.kind),
        span: event.span,
        stage: stage(&event.kind),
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

/// The steps of a Raku run.
pub fn steps(history: &History, graph: &Graph) -> Vec<Step> {
    let mut steps = blank_steps(history);
    for ((step, event), Step { nodes, edges, .. }) in (1..).zip(&history.outcome.events).zip(&mut steps) {
        for node in concerned(&event.kind).into_iter().filter_map(|id| graph.node_of[history.find(id)?]) {
            if !nodes.contains(&node) && graph.nodes[node].step <= step {
                nodes.push(node);
            }
        }
        // Applying adds no edge, but the members travel along one.
        let is_application = matches!(event.kind, EventKind::ConcretizationApplied { .. });
        for (index, edge) in graph.edges.iter().enumerate() {
            let is_travelled = is_application && edge.step <= step && *nodes == [edge.from, edge.to];
            if edge.step == step || edge.failed_at == Some(step) || is_travelled {
                edges.push(index);
            }
        }
    }
    count_roles(history, &mut steps);
    steps
}

fn count_roles(history: &History, steps: &mut [Step]) {
    for record in history.records.iter().filter(|record| !record.info.builtin) {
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
