//! Multiple dispatch. Protos and role groups both choose their candidate here.

use super::frame::Binding;
use super::{
    Args, DispatcherId, Link, Mismatch, NamesId, Parameter, ParameterKind, Passing, Result, Signature,
    SignatureId, Unwind, Vm,
};
use crate::raku::heap::{ObjectId, Payload};
use crate::raku::metamodel::ty;
use crate::trace::{Contender, RejectionReason as Reason};
use crate::{Diagnostic, DiagnosticKind};
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

/// What the types of some arguments say about a proto's candidates.
#[derive(Default)]
struct Plan {
    /// The candidates that fit, narrowest first.
    choices: Vec<Choice>,
    rejected: Vec<(ObjectId, Mismatch)>,
}

#[derive(Clone, Copy)]
struct Choice {
    code: ObjectId,
    tier: usize,
    verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Wins,
    /// It wins if it binds.
    Try,
    /// Nothing tells it from another in its tier.
    Tied,
}

#[derive(Clone, Default)]
pub(crate) struct PlanCache {
    /// The candidates in tiers, none narrower than one in an earlier tier.
    tiers: Option<Rc<[Vec<ObjectId>]>>,
    plans: Vec<(Vec<u32>, NamesId, Rc<Plan>)>,
    /// The metamodel's count of changes when these were worked out.
    changes: u32,
}

const MOST_PLANS: usize = 32;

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
        if let Some(index) = (0..args.count)
            .find(|&index| matches!(self.payload(self.arg(args, index)), Payload::Junction { .. }))
        {
            return self.autothread(proto, args, link, index).map(|()| true);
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

    /// All that a plan may depend on in one argument.
    #[inline]
    fn plan_key(&self, args: Args, index: u32) -> u32 {
        let argument = self.raw_arg(args, index);
        let value = self.decont(argument);
        (self.class_of(value).0 << 3)
            | (u32::from(self.is_native_container(argument)) << 2)
            | (u32::from(value.is_concrete()) << 1)
            | u32::from(self.is_writable(argument))
    }

    fn plan(&mut self, proto: ObjectId, args: Args) -> Result<Rc<Plan>> {
        let Some(id) = self.code(proto).dispatcher else { return Ok(Rc::default()) };
        if self.program.dispatchers[id].cache.changes != self.types.changes {
            self.program.dispatchers[id].cache =
                PlanCache { changes: self.types.changes, ..PlanCache::default() };
        }
        let key = |vm: &Self| (0..args.count).map(move |index| vm.plan_key(args, index)).collect::<Vec<_>>();
        let cached = self.program.dispatchers[id].cache.plans.iter().find(|(key, names, _)| {
            *names == args.names
                && key.len() == args.count as usize
                && (0..).zip(key).all(|(index, &part)| part == self.plan_key(args, index))
        });
        if let Some((_, _, plan)) = cached {
            return Ok(plan.clone());
        }

        let plan = Rc::new(self.make_plan(id, args)?);
        // What a proxy holds is not part of the key.
        if (0..args.count).all(|index| self.class_of(self.arg(args, index)) != ty::PROXY) {
            let entry = (key(self), args.names, plan.clone());
            let plans = &mut self.program.dispatchers[id].cache.plans;
            plans.truncate(MOST_PLANS - 1);
            plans.push(entry);
        }
        Ok(plan)
    }

    fn make_plan(&mut self, dispatcher: DispatcherId, args: Args) -> Result<Plan> {
        let mut plan = Plan::default();
        for (tier, candidates) in self.tiers(dispatcher)?.iter().enumerate() {
            let mut fitting = Vec::new();
            for &code in candidates {
                match self.type_mismatch(dispatcher, code, args)? {
                    Some(mismatch) => plan.rejected.push((code, mismatch)),
                    None => fitting.push(code),
                }
            }
            let tries = fitting.iter().any(|&code| self.needs_trying(code));
            let winner = if tries { None } else { self.break_tie(&fitting) };
            fitting.sort_by_key(|&code| Some(code) != winner);
            plan.choices.extend(fitting.iter().map(|&code| {
                let settled = if tries || winner.is_some() { Verdict::Wins } else { Verdict::Tied };
                Choice { code, tier, verdict: if self.needs_trying(code) { Verdict::Try } else { settled } }
            }));
        }
        Ok(plan)
    }

    fn break_tie(&self, tied: &[ObjectId]) -> Option<ObjectId> {
        let has_fixed_arity = |code: ObjectId| {
            self.code(code)
                .signature
                .map(|id| &self.program.signatures[id])
                .is_some_and(|it| it.arity == it.count)
        };
        let tests: [&dyn Fn(ObjectId) -> bool; 3] =
            [&|_| true, &|code| self.code(code).default, &has_fixed_arity];
        tests.into_iter().find_map(|test| {
            let mut passing = tied.iter().copied().filter(|&code| test(code));
            passing.next().filter(|_| passing.next().is_none())
        })
    }

    fn needs_trying(&self, code: ObjectId) -> bool {
        self.code(code).signature.is_some_and(|signature| {
            self.parameters(signature).any(|it| {
                it.is_constrained()
                    || it.kind == ParameterKind::Named
                    || self.is_generic(it.constraint.nominal)
            })
        })
    }

    /// Why `code` cannot take `args`, going by their number, names and types alone.
    fn type_mismatch(
        &mut self,
        dispatcher: DispatcherId,
        code: ObjectId,
        args: Args,
    ) -> Result<Option<Mismatch>> {
        let Some(signature) = self.code(code).signature else { return Ok(None) };
        let overlooks_names =
            self.program.dispatchers[dispatcher].overlooks_names && !self.needs_trying(code);
        if let Some(mismatch) = self.shape_mismatch(signature, args)
            && !(overlooks_names && mismatch.reason == Reason::UnexpectedNamed)
        {
            return Ok(Some(mismatch));
        }
        for id in self.program.signatures[signature].parameters.clone() {
            let Parameter { kind, position, constraint, passing, dispatched, sigil, .. } =
                self.program.parameters[id];
            if kind != ParameterKind::Positional
                || position >= args.count
                || !dispatched
                || self.is_generic(constraint.nominal)
            {
                continue;
            }
            let argument = self.raw_arg(args, position);
            let value = self.fetch(argument)?;
            let coerced =
                constraint.coercion.map_or(Ok(false), |coercion| self.is_coerced(value, coercion))?;
            let unwritable = passing == Passing::Rw && sigil == '$' && !self.is_writable(argument);
            let boxed = self.native_box(constraint.nominal).is_some()
                && argument.is_container()
                && !self.is_native_container(argument);
            let reason =
                if unwritable || boxed || !(coerced || self.fits_nominally(value, constraint.nominal)?) {
                    Reason::WrongType
                } else if constraint.definite.is_some_and(|definite| definite != value.is_concrete()) {
                    Reason::WrongDefiniteness
                } else {
                    continue;
                };
            return Ok(Some(Mismatch { reason, parameter: Some(id) }));
        }
        Ok(None)
    }

    fn tiers(&mut self, dispatcher: DispatcherId) -> Result<Rc<[Vec<ObjectId>]>> {
        if let Some(tiers) = &self.program.dispatchers[dispatcher].cache.tiers {
            return Ok(tiers.clone());
        }
        let mut remaining = Vec::new();
        let candidates = self.program.dispatchers[dispatcher].candidates.clone();
        for &code in &candidates {
            self.spend(candidates.len())?;
            let mut narrower = Vec::new();
            for &other in candidates.iter().filter(|&&other| other != code) {
                if self.is_narrower(other, code)? {
                    narrower.push(other);
                }
            }
            remaining.push((code, narrower));
        }
        let mut tiers: Vec<Vec<ObjectId>> = Vec::new();
        while !remaining.is_empty() {
            let tier: Vec<_> =
                remaining.extract_if(.., |(_, narrower)| narrower.is_empty()).map(|(code, _)| code).collect();
            if tier.is_empty() {
                return Err(self.die("Circularity detected in multi sub types"));
            }
            for (_, narrower) in &mut remaining {
                narrower.retain(|code| !tier.contains(code));
            }
            tiers.push(tier);
        }
        let tiers: Rc<[_]> = tiers.into();
        self.program.dispatchers[dispatcher].cache.tiers = Some(tiers.clone());
        Ok(tiers)
    }

    fn is_narrower(&mut self, first: ObjectId, second: ObjectId) -> Result<bool> {
        let (Some(a), Some(b)) = (self.code(first).signature, self.code(second).signature) else {
            return Ok(false);
        };
        let significant = |signature: SignatureId| -> Vec<_> {
            let parameters =
                self.parameters(signature).filter(|it| it.kind == ParameterKind::Positional && it.dispatched);
            let nominal = |it: &Parameter| {
                Some(it.constraint.nominal).filter(|&nominal| !self.is_generic(nominal)).unwrap_or(ty::ANY)
            };
            parameters.map(|it| (nominal(it), it.is_constrained(), it.passing == Passing::Rw)).collect()
        };
        let (ours, theirs) = (significant(a), significant(b));
        let (a, b) = (&self.program.signatures[a], &self.program.signatures[b]);
        let (we_slurp, they_slurp) = (a.count == Signature::UNBOUNDED, b.count == Signature::UNBOUNDED);
        if ours.len() != theirs.len() && a.arity != b.arity {
            return Ok(!we_slurp && they_slurp);
        }

        let mut narrower = false;
        for (&(our_type, we_constrain, we_write), &(their_type, they_constrain, they_write)) in
            ours.iter().zip(&theirs)
        {
            let (ahead, behind) = if our_type == their_type {
                (
                    (we_constrain && !they_constrain) || (we_write && !they_write),
                    they_constrain && !we_constrain,
                )
            } else {
                (self.is_type(our_type.into(), their_type)?, self.is_type(their_type.into(), our_type)?)
            };
            if behind && !ahead {
                return Ok(false);
            }
            narrower |= ahead;
        }
        let by_trying = we_slurp == they_slurp && self.needs_trying(first) && !self.needs_trying(second);
        Ok(narrower || (!we_slurp && they_slurp) || by_trying)
    }

    /// The types of some arguments, as dispatch errors show them.
    pub fn describe_arguments(&self, args: Args, skip: u32) -> String {
        let capture = self.capture_of(args, skip);
        let shown = |&value| {
            format!("{}:{}", self.type_name(value), if self.decont(value).is_concrete() { 'D' } else { 'U' })
        };
        let named = capture
            .named
            .iter()
            .map(|(name, value)| format!(":{}({})", self.symbols[*name], self.type_name(*value)));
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
        let mut report = Diagnostic::new(DiagnosticKind::Error, "");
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
