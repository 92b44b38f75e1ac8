//! The types that Rakudo's optimizer makes before the program runs, which shows in when role bodies run.

use super::Compiler;
use crate::vm::{Result, Vm};
use session::{File, Span};
use trace::TypeId;

/// A currying that an expression mentions, or a class with a role to mix in.
pub(super) struct Anticipated(TypeId, Option<TypeId>, Span);

impl Compiler<'_, '_> {
    pub(super) fn anticipate(&mut self, target: TypeId, mixed_in: Option<TypeId>) {
        let is_known = [target].into_iter().chain(mixed_in).all(|it| !self.vm.types[it].is_generic());
        let has_work = mixed_in.is_some() || self.vm.types[target].curried_role().is_some();
        if is_known && has_work && self.file != File::Library && !self.vm.model.has_prototypes() {
            self.unit.anticipated.push(Anticipated(target, mixed_in, self.span));
        }
    }

    /// Those of inner blocks come first.
    pub(super) fn make_anticipated(&mut self) -> Result<()> {
        for Anticipated(target, mixed_in, span) in core::mem::take(&mut self.anticipated) {
            self.at(span, |Self { vm, .. }| match mixed_in {
                // A mixin that fails is left for the program to meet.
                Some(role) => Vm::attempt(vm.meta().mixin_type(target, &[role])).map(drop),
                None => vm
                    .quietly(|vm| vm.meta().complete_currying(target))
                    .inspect_err(|_| record_choice(vm, target)),
            })?;
        }
        Ok(())
    }
}

/// If no candidate could be chosen, the choice is made once more, so that the trace says why.
fn record_choice(vm: &mut crate::vm::Vm, target: trace::TypeId) {
    if let metamodel::Record::Currying(currying) = vm.types[target].record()
        && currying.candidate().is_none()
        && vm.session.trace.recording
    {
        let (group, arguments) = (currying.role(), currying.arguments().clone());
        let _ = vm.meta().select_candidate(group, target, &arguments);
    }
}
