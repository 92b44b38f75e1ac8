//! Multiple dispatch. Protos and role groups both choose their candidate here.

use super::frame::Binding;
use super::multi_plan::{Choice, Plan, PlanCache, Verdict};
use super::{Args, Link, Mismatch, Result, Unwind, Vm};
use crate::heap::Value;
use crate::heap::{ObjectId, Payload};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use session::Diagnostic;
use trace::{Contender, RejectionReason as Reason};

/// A dispatch decided without running the winner.
pub(crate) struct Selection {
    pub chosen: Option<ObjectId>,
    pub rejected: Vec<(ObjectId, Mismatch)>,
}

impl Vm<'_> {
    pub fn add_candidate(&mut self, proto: ObjectId, candidate: ObjectId) {
        let Some(dispatcher) = self.code(proto).dispatcher else { return };
        let dispatcher = &mut self.program.dispatchers[dispatcher];
        dispatcher.proto = Some(proto);
        dispatcher.candidates.push(candidate);
        dispatcher.cache = PlanCache::default();
    }

    /// Calls the best candidate, looking from `position` in the plan.
    pub(super) fn dispatch(
        &mut self,
        proto: ObjectId,
        args: Args,
        link: Link,
        position: usize,
    ) -> Result<()> {
        let plan = self.plan(proto, args)?;
        let mut decision = None;
        if self.follows_dispatch() {
            let chosen = plan.choices.get(position).map(|choice| choice.code);
            decision =
                self.note_dispatch(proto, args, chosen, position > 0, |vm| vm.contenders(&plan, position));
        }
        let refuse = |vm: &mut Self, tied: Option<&[ObjectId]>| {
            let contenders = if vm.is_tracing() { vm.contenders(&plan, position) } else { Vec::new() };
            let unwind = vm.dispatch_error(proto, args, tied);
            vm.refusing(unwind, |vm| vm.dispatched(proto, args, contenders, position > 0).0)
        };
        let Some(&Choice { code, tier, verdict }) = plan.choices.get(position) else {
            let passed_on = self.pass_on(proto, args, link);
            if matches!(passed_on, Ok(false)) {
                return Err(refuse(self, None));
            }
            self.note_passed_on(decision);
            return passed_on.map(drop);
        };
        let binding = match verdict {
            Verdict::Wins => Binding::Strict,
            Verdict::Try => Binding::Candidate(position as u16 + 1),
            Verdict::Tied => {
                let tied: Vec<_> =
                    plan.choices.iter().filter(|it| it.tier == tier).map(|it| it.code).collect();
                return Err(refuse(self, Some(&tied)));
            }
        };
        self.invoke_code(code, args, Link { dispatcher: Some(proto), binding, ..link })
    }

    /// How each candidate stands when the dispatch has come to `position` in the plan.
    #[cold]
    fn contenders(&self, plan: &Plan, position: usize) -> Vec<Contender> {
        let whole = |reason| Mismatch { reason, parameter: None };
        let tie = plan.choices.get(position).filter(|it| it.verdict == Verdict::Tied).map(|it| it.tier);
        let fitting = plan.choices.iter().enumerate().map(|(index, choice)| {
            let mismatch = match index {
                _ if index + 1 == position => self.last_mismatch.or(Some(whole(Reason::ConstraintFailed))),
                _ if index < position => Some(whole(Reason::ConstraintFailed)),
                _ if tie == Some(choice.tier) => Some(whole(Reason::Ambiguous)),
                _ if index == position => None,
                _ => Some(whole(Reason::Outranked)),
            };
            self.contender(choice.code, mismatch, Some(choice.tier))
        });
        let rejected =
            plan.rejected.iter().map(|&(code, mismatch)| self.contender(code, Some(mismatch), None));
        fitting.chain(rejected).collect()
    }

    /// Hands a call that no candidate takes to whatever else can, and says whether anything did.
    #[cold]
    fn pass_on(&mut self, proto: ObjectId, args: Args, link: Link) -> Result<bool> {
        let link = Link { dispatcher: None, binding: Binding::Strict, ..link };
        let position = (0..args.count)
            .find(|&index| matches!(self.payload(self.arg(args, index)), Payload::Junction { .. }));
        let names = self.names(args.names).to_vec();
        if let Some(place) =
            position.map(|it| Value::Int(it.into())).or_else(|| self.junction_name(args, &names))
        {
            return self.autothread(proto, args, link, place).map(|()| true);
        }
        if let Some(dispatcher) = self.code(proto).dispatcher.map(|id| &self.program.dispatchers[id]) {
            if let Some(fallback) = dispatcher.fallback {
                return self.invoke_code(fallback, args, link).map(|()| true);
            }
            if !dispatcher.explicit {
                return self.defer_to_builtin(args, link);
            }
        }
        Ok(false)
    }

    /// Decides a dispatch as [`Vm::dispatch`] would, and says why each other candidate lost.
    pub fn select(&mut self, proto: ObjectId, args: Args) -> Result<Selection> {
        // Each new type voids the plans, and most roles have one candidate.
        if let Some(only) = self.unrivalled(proto, args)? {
            return Ok(Selection { chosen: Some(only), rejected: Vec::new() });
        }
        let plan = self.plan(proto, args)?;
        let mut selection = Selection { chosen: None, rejected: plan.rejected.clone() };
        let mut tied_tier = None;
        for &Choice { code, tier, verdict } in &plan.choices {
            let whole = |reason| Mismatch { reason, parameter: None };
            let mismatch = if selection.chosen.is_some() || tied_tier.is_some_and(|tied| tied != tier) {
                whole(Reason::Outranked)
            } else if verdict == Verdict::Tied {
                tied_tier = Some(tier);
                whole(Reason::Ambiguous)
            } else if verdict == Verdict::Wins || self.binds(code, args)? {
                selection.chosen = Some(code);
                continue;
            } else {
                self.last_mismatch.unwrap_or(whole(Reason::ConstraintFailed))
            };
            selection.rejected.push((code, mismatch));
        }
        Ok(selection)
    }

    /// The candidates whose types fit `args`, narrowest first.
    pub fn applicable_candidates(&mut self, proto: ObjectId, args: Args) -> Result<Vec<ObjectId>> {
        Ok(self.plan(proto, args)?.choices.iter().map(|choice| choice.code).collect())
    }

    /// The types of some arguments, as dispatch errors show them.
    pub fn describe_arguments(&self, args: Args, skip: u32) -> String {
        let capture = self.capture_of(args, skip);
        let shown = |&value| {
            format!("{}:{}", self.type_name(value), if self.decont(value).is_concrete() { 'D' } else { 'U' })
        };
        let named = capture.named.iter().map(|&(name, value)| match self.decont(value) {
            Value::Bool(truth) => format!(":{}{}", if truth { "" } else { "!" }, self.symbols[name]),
            _ => format!(":{}({})", self.symbols[name], self.type_name(value)),
        });
        capture.positional.iter().map(shown).chain(named).collect::<Vec<_>>().join(", ")
    }

    /// The error for a call that fits no candidate or, if given, the several that are `tied`.
    fn dispatch_error(&mut self, proto: ObjectId, args: Args, tied: Option<&[ObjectId]>) -> Unwind {
        let name = self.symbols[self.code(proto).name].clone();
        let mut arguments = self.describe_arguments(args, 0);
        if self.code(proto).builtin {
            return self
                .not_supported(&format!("calling '{name}' with arguments of these types: ({arguments})"));
        }
        if self.is_method(proto) {
            arguments =
                if arguments.contains(", ") { arguments.replacen(", ", ": ", 1) } else { arguments + ": " };
        }
        let listed = tied.map_or_else(|| self.candidates(proto), <[_]>::to_vec);
        let (class, mut message, indent) = match tied {
            Some(_) => (
                "X::Multi::Ambiguous",
                format!("Ambiguous call to '{name}({arguments})'; these signatures all match:"),
                "  ",
            ),
            None => (
                "X::Multi::NoMatch",
                format!("Cannot resolve caller {name}({arguments}); none of these signatures matches:"),
                "    ",
            ),
        };
        let mut report = Diagnostic::error("");
        for &candidate in &listed {
            message += &format!("\n{indent}{}", self.signature_text(self.code(candidate).signature));
            if let Some(span) = self.code(candidate).span {
                report = report.with_related(span, "a candidate");
            }
        }
        report.message = message;
        let ambiguous = self.new_list(listed.into_iter().map(Into::into).collect());
        let capture = self.new_capture(self.capture_of(args, 0));
        self.throw_reported(
            class,
            vec![report],
            &[("dispatcher", proto.into()), ("capture", capture), ("ambiguous", ambiguous)],
        )
    }
}
