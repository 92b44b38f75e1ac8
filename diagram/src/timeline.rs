//! One step for each event.

use crate::graph::Graph;
use crate::history::History;
use crate::{Kind, RoleCounts, Stage, Step, prose};
use quadrinity_core::trace::{EventKind, TypeId};

pub fn steps(history: &History, graph: &Graph) -> Vec<Step> {
    let events = &history.outcome.events;
    let mut steps: Vec<Step> = Vec::with_capacity(events.len());
    for event in events {
        let mut nodes: Vec<usize> = Vec::new();
        for node in concerned(&event.kind).into_iter().filter_map(|id| graph.node_of[history.find(id)?]) {
            if !nodes.contains(&node) && graph.nodes[node].step <= steps.len() + 1 {
                nodes.push(node);
            }
        }
        // Applying adds no edge, but the members travel along one.
        let is_application = matches!(event.kind, EventKind::ConcretizationApplied { .. });
        let edges = graph.edges.iter().enumerate().filter(|(_, edge)| {
            let step = steps.len() + 1;
            edge.step == step
                || edge.failed_at == Some(step)
                || (is_application && edge.step <= step && nodes == [edge.from, edge.to])
        });
        steps.push(Step {
            sentence: prose::sentence(history, &event.kind),
            span: event.span,
            stage: stage(&event.kind),
            edges: edges.map(|(index, _)| index).collect(),
            nodes,
            printed: event.printed as usize,
            failed: matches!(event.kind, EventKind::Failed { .. }),
            role_counts: RoleCounts::default(),
        });
    }
    if let Some(last) = steps.last_mut() {
        last.printed = history.outcome.output.len();
    }
    count_roles(history, &mut steps);
    steps
}

fn count_roles(history: &History, steps: &mut [Step]) {
    let mut made: Vec<(usize, Kind)> = history
        .records
        .iter()
        .filter(|record| !record.info.builtin)
        .map(|record| (record.step, record.kind))
        .collect();
    made.sort_unstable();
    let mut made = made.into_iter().peekable();
    let mut counts = RoleCounts::default();
    for (index, step) in steps.iter_mut().enumerate() {
        while let Some((_, kind)) = made.next_if(|&(made_at, _)| made_at <= index + 1) {
            match kind {
                Kind::Group => counts.groups += 1,
                Kind::Candidate => counts.candidates += 1,
                Kind::Currying => counts.curryings += 1,
                Kind::Concretization => counts.concretizations += 1,
                _ => {}
            }
        }
        step.role_counts = counts;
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
