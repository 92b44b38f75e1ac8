//! Narrows a proto with very many candidates down to those that a call could fit, by the class of one argument.

use super::{Args, DispatcherId, ParameterKind, Result, Vm};
use crate::heap::{ObjectId, Payload};
use alloc::vec::Vec;
use session::collections::HashMap;
use trace::{TypeId, TypeKind};

/// With no more candidates than this, each is looked at, and so each gets its reason for losing.
pub(crate) const FEW_CANDIDATES: usize = 100;

/// Candidates by their positions among the proto's. It only grows, whatever becomes of types.
#[derive(Clone, Default)]
pub(crate) struct CandidateIndex {
    /// The argument that tells candidates apart.
    position: u32,
    by_type: HashMap<TypeId, Vec<usize>>,
    others: Vec<usize>,
    indexed: usize,
}

impl Vm<'_> {
    /// In order of declaration.
    pub(super) fn likely_candidates(&mut self, id: DispatcherId, args: Args) -> Result<Vec<ObjectId>> {
        self.extend_index(id)?;
        let position = self.program.dispatchers[id].index.position;
        let argument = (position < args.count)
            .then(|| self.arg(args, position))
            .filter(|&it| !matches!(self.payload(it), Payload::Junction { .. }) && !it.is_container());
        let class = argument
            .map(|it| self.class_of(it))
            .filter(|&class| self.types[class].kind() == TypeKind::Class && self.types[class].is_composed());
        let Some(class) = class else { return Ok(self.program.dispatchers[id].candidates.clone()) };
        if self.meta().is_overridden(class, "type_check")? {
            return Ok(self.program.dispatchers[id].candidates.clone());
        }
        let mro = self.meta().mro(class)?;
        let dispatcher = &self.program.dispatchers[id];
        let filed = mro.iter().filter_map(|ancestor| dispatcher.index.by_type.get(ancestor)).flatten();
        let mut likely: Vec<usize> = filed.chain(&dispatcher.index.others).copied().collect();
        likely.sort_unstable();
        Ok(likely.into_iter().map(|at| dispatcher.candidates[at]).collect())
    }

    fn extend_index(&mut self, id: DispatcherId) -> Result<()> {
        let dispatcher = &self.program.dispatchers[id];
        if dispatcher.index.indexed == 0 {
            let variety = |&position: &u32| {
                let types = dispatcher
                    .candidates
                    .iter()
                    .take(FEW_CANDIDATES)
                    .filter_map(|&code| self.type_at(code, position));
                types.collect::<session::collections::IndexSet<_>>().len()
            };
            self.program.dispatchers[id].index.position = (0..4).max_by_key(variety).unwrap_or(0);
        }
        for at in self.program.dispatchers[id].index.indexed..self.program.dispatchers[id].candidates.len() {
            let dispatcher = &self.program.dispatchers[id];
            let code = dispatcher.candidates[at];
            let class = match self.type_at(code, dispatcher.index.position) {
                Some(class) if !self.meta().is_overridden(class, "accepts_type")? => Some(class),
                _ => None,
            };
            let index = &mut self.program.dispatchers[id].index;
            class.map_or(&mut index.others, |class| index.by_type.entry(class).or_default()).push(at);
            index.indexed = at + 1;
        }
        Ok(())
    }

    /// The class that the argument at `position` must inherit from, if nothing else could do.
    fn type_at(&self, code: ObjectId, position: u32) -> Option<TypeId> {
        let mut parameters = self.parameters(self.code(code).signature?);
        let parameter =
            parameters.find(|it| it.kind == ParameterKind::Positional && it.position == position)?;
        let class = &self.types[parameter.constraint.nominal];
        let is_plain = parameter.dispatched
            && parameter.constraint.coercion.is_none()
            && class.kind() == TypeKind::Class
            && !class.is_builtin()
            && !class.is_generic();
        is_plain.then_some(parameter.constraint.nominal)
    }
}
