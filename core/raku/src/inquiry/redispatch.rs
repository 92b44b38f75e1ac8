//! The choice among a proto's candidates, and where a call defers to.

use crate::heap::ObjectId;
use crate::vm::{Args, Mismatch, Parameter, ParameterKind, Vm};
use alloc::vec::Vec;
use trace::{Contender, DecisionKind, RejectionReason};

impl Vm<'_> {
    pub fn contender(&self, code: ObjectId, mismatch: Option<Mismatch>, tier: Option<usize>) -> Contender {
        let parameter = mismatch.and_then(|it| it.parameter).map(|id| &self.program.parameters[id]);
        let is_argument = |it: &&Parameter| {
            it.kind == ParameterKind::Positional && !self.program.signatures[it.signature].nested
        };
        Contender {
            routine: self.routine(code),
            reason: mismatch.map(|it| it.reason),
            parameter: mismatch.and_then(|it| match it.reason {
                // As written, it may have a generic type that has since been filled in.
                RejectionReason::WrongType => parameter.map(|it| self.parameter_text(it)),
                _ => self.parameter_at_fault(it),
            }),
            position: parameter.filter(is_argument).map(|it| it.position),
            tier: tier.map(|tier| tier as u32),
        }
    }

    /// A dispatch as it stands. One that is `resumed` after a candidate failed to bind takes over the
    /// earlier record, which knows why those before that one failed.
    pub fn dispatched(
        &mut self,
        proto: ObjectId,
        args: Args,
        mut contenders: Vec<Contender>,
        resumed: bool,
    ) -> (DecisionKind, Option<usize>) {
        let trying = self.inquiry.trying.iter().rfind(|&&(base, _)| resumed && base == args.base);
        let earlier = trying.map(|&(_, decision)| decision);
        if let Some(DecisionKind::Dispatched { contenders: known, .. }) =
            earlier.map(|index| &self.session.trace.decisions[index].kind)
        {
            for (contender, known) in contenders.iter_mut().zip(known) {
                if known.reason.is_some_and(|it| !matches!(it, RejectionReason::Outranked)) {
                    contender.clone_from(known);
                }
            }
        }
        let arguments = self.capture_of(args, 0).bindings(self);
        let classes = (0..args.count).map(|index| self.class_of(self.arg(args, index))).collect();
        (
            DecisionKind::Dispatched {
                proto: self.routine(proto),
                arguments,
                contenders,
                passed_on: false,
                classes,
            },
            earlier,
        )
    }

    /// Whether a dispatch may be asked about, or is already on record and may yet change.
    #[inline]
    pub fn follows_dispatch(&self) -> bool {
        self.inquiry.open || !self.inquiry.trying.is_empty()
    }

    /// Records a dispatch that is about to call `chosen`, and gives the index of its decision.
    pub fn note_dispatch(
        &mut self,
        proto: ObjectId,
        args: Args,
        chosen: Option<ObjectId>,
        resumed: bool,
        contenders: impl FnOnce(&Self) -> Vec<Contender>,
    ) -> Option<usize> {
        self.inquiry.trying.retain(|&(base, _)| base < args.base || (resumed && base == args.base));
        let is_on_record = self.inquiry.trying.last().is_some_and(|&(base, _)| base == args.base);
        let site = self.asked_site().filter(|_| !self.code(proto).builtin);
        if site.is_none() && !is_on_record {
            return None;
        }
        let decision = match (self.dispatched(proto, args, contenders(self), resumed), site) {
            ((kind, Some(earlier)), _) => {
                self.session.trace.decisions[earlier].kind = kind;
                earlier
            }
            ((kind, None), Some(site)) => {
                let decision = self.decide(site, kind);
                self.inquiry.trying.push((args.base, decision));
                decision
            }
            _ => return None,
        };
        self.note_entry(chosen, decision);
        Some(decision)
    }

    pub fn note_passed_on(&mut self, decision: Option<usize>) {
        let kind = decision.map(|index| &mut self.session.trace.decisions[index].kind);
        if let Some(DecisionKind::Dispatched { passed_on, .. }) = kind {
            *passed_on = true;
        }
    }

    /// Records that the routine of the frame at index `from` defers to `to`. Without `from`, the
    /// candidate that was deferred to did not bind.
    pub fn note_redispatch(&mut self, from: Option<(usize, ObjectId)>, to: Option<ObjectId>) {
        let Some(site) = self.asked_site() else { return };
        if from.is_some_and(|(_, code)| self.code(code).builtin) {
            return;
        }
        let frame = from.map_or(self.frames.len(), |(frame, _)| frame);
        let mut entered = self.inquiry.entered.iter();
        let entry = entered.rfind(|it| it.frame == frame && from.is_none_or(|(_, code)| code == it.code));
        let call = entry.map(|entry| entry.decision);
        let kind = DecisionKind::Redispatched {
            call: call.map(|index| index as u32),
            from: from.map(|(_, code)| self.routine(code)),
            to: to.map(|code| self.routine(code)),
        };
        let decision = self.decide(site, kind);
        self.note_entry(to, call.unwrap_or(decision));
    }
}
