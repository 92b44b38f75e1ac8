//! Differences between Rakudo's versions that the generator cannot steer clear of.

use crate::{Program, run};
use quadrinity_core::trace::{EventKind, MemberKind, MigrationResult, TypeKind};

/// The name of a difference between Rakudo 2022.12 and 2026.07 that can change what `program` prints.
pub fn known_difference(program: &Program) -> Option<&'static str> {
    let outcome = run(&program.source(), true);
    let is_role = |id| outcome.types.iter().any(|it| it.id == id && it.kind == TypeKind::Concretization);
    outcome.events.iter().find_map(|event| {
        let EventKind::ConcretizationApplied { target, members, .. } = &event.kind else { return None };
        let multis = |result| {
            members.iter().filter(move |it| it.member.kind == MemberKind::MultiMethod && it.result == result)
        };
        // Of such candidates, 2026.07 keeps the last and 2022.12 keeps none.
        if is_role(*target) && multis(MigrationResult::Clashed).next().is_some() {
            return Some("multi candidates clash inside a role");
        }
        // 2026.07 checks a role's stubs after it has added all of its candidates, and 2022.12 as it goes.
        multis(MigrationResult::Satisfied)
            .any(|stub| multis(MigrationResult::Moved).any(|it| stub.other.as_ref() == Some(&it.member)))
            .then_some("one role brings both a multi stub and its implementation")
    })
}
