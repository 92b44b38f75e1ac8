//! Orders a proto's candidates by narrowness, and finds those whose types fit some arguments.

use super::multi_index::FEW_CANDIDATES;
use super::{
    Args, DispatcherId, Mismatch, NamesId, Parameter, ParameterKind, Passing, Result, Signature, Vm,
};
use crate::heap::{ObjectId, Value};
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::ty;
use session::collections::IndexMap;
use trace::RejectionReason as Reason;
use trace::TypeId;

/// What the types of some arguments say about a proto's candidates.
#[derive(Default)]
pub(super) struct Plan {
    /// The candidates that fit, narrowest first.
    pub choices: Vec<Choice>,
    pub rejected: Vec<(ObjectId, Mismatch)>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub code: ObjectId,
    pub tier: usize,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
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

/// All that narrowness depends on.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    /// Each one's type, whether it is constrained, and whether it is `rw`.
    parameters: Vec<(TypeId, bool, bool)>,
    arity: u32,
    slurps: bool,
    needs_trying: bool,
}

const MOST_PLANS: usize = 32;

impl Vm<'_> {
    /// All that a plan may depend on in one argument.
    fn plan_key(&self, args: Args, index: u32) -> u32 {
        let argument = &self.stack[(args.base + index) as usize];
        let value = self.heap.held(argument);
        let container = match *argument {
            Value::Scalar(_) | Value::Proxy(_) => {
                (u32::from(self.is_native_container(*argument)) << 1) | u32::from(self.is_writable(*argument))
            }
            _ => 0,
        };
        (self.heap.class_of(value).0 << 3) | (u32::from(value.is_concrete()) << 2) | container
    }

    pub(super) fn plan(&mut self, proto: ObjectId, args: Args) -> Result<Rc<Plan>> {
        let Some(id) = self.code(proto).dispatcher else { return Ok(Rc::default()) };
        let cache = &self.program.dispatchers.row(id).cache;
        // The first argument tells most plans apart, so its part of the key is worked out only once.
        let first = if args.count > 0 { self.plan_key(args, 0) } else { 0 };
        for (key, names, plan) in if cache.changes == self.types.changes() { &cache.plans[..] } else { &[] } {
            if *names == args.names && key.len() == args.count as usize {
                let (key, mut same) = (key.as_slice(), 0);
                while same < args.count
                    && key[same as usize] == if same == 0 { first } else { self.plan_key(args, same) }
                {
                    same += 1;
                }
                if same == args.count {
                    return Ok(plan.clone());
                }
            }
        }
        self.add_plan(id, args)
    }

    /// The proto's only candidate, if the types of `args` settle that it fits.
    pub(super) fn unrivalled(&mut self, proto: ObjectId, args: Args) -> Result<Option<ObjectId>> {
        let Some(id) = self.code(proto).dispatcher else { return Ok(None) };
        let [only] = self.program.dispatchers[id].candidates[..] else { return Ok(None) };
        Ok((!self.needs_trying(only) && self.type_mismatch(id, only, args)?.is_none()).then_some(only))
    }

    #[inline(never)]
    fn add_plan(&mut self, id: DispatcherId, args: Args) -> Result<Rc<Plan>> {
        let cache = &mut self.program.dispatchers[id].cache;
        if cache.changes != self.types.changes() {
            *cache = PlanCache { changes: self.types.changes(), ..PlanCache::default() };
        }
        let plan = Rc::new(self.make_plan(id, args)?);
        // What a proxy holds is not part of the key.
        if (0..args.count).all(|index| self.class_of(self.arg(args, index)) != ty::PROXY) {
            let key = (0..args.count).map(|index| self.plan_key(args, index)).collect();
            let plans = &mut self.program.dispatchers[id].cache.plans;
            plans.truncate(MOST_PLANS - 1);
            plans.push((key, args.names, plan.clone()));
        }
        Ok(plan)
    }

    fn make_plan(&mut self, dispatcher: DispatcherId, args: Args) -> Result<Plan> {
        let mut plan = Plan::default();
        let tiers = match self.program.dispatchers[dispatcher].candidates.len() > FEW_CANDIDATES {
            true => self.tiers_of_fitting(dispatcher, args, &mut plan)?,
            false => self.tiers(dispatcher)?,
        };
        for (tier, candidates) in tiers.iter().enumerate() {
            let mut fitting = Vec::new();
            for &code in candidates {
                match self.type_mismatch(dispatcher, code, args)? {
                    Some(mismatch) => plan.rejected.push((code, mismatch)),
                    None => fitting.push(code),
                }
            }

            let tries = fitting.iter().any(|&code| self.needs_trying(code));
            self.spend(candidates.len() / 8)?;
            let winner = if tries { None } else { self.break_tie(&fitting) };
            fitting.sort_by_key(|&code| Some(code) != winner);
            plan.choices.extend(fitting.iter().map(|&code| {
                let settled = if tries || winner.is_some() { Verdict::Wins } else { Verdict::Tied };
                Choice { code, tier, verdict: if self.needs_trying(code) { Verdict::Try } else { settled } }
            }));
        }
        // A value that is not known to be native takes a native candidate only for want of another.
        plan.choices.sort_by_key(|choice| self.must_unbox(choice.code, args));
        Ok(plan)
    }

    fn must_unbox(&self, code: ObjectId, args: Args) -> bool {
        let mut parameters =
            self.code(code).signature.into_iter().flat_map(|signature| self.parameters(signature));
        parameters.any(|it| {
            it.kind == ParameterKind::Positional
                && it.position < args.count
                && self.types[it.constraint.nominal].native_box().is_some()
                && !self.is_native_container(self.raw_arg(args, it.position))
        })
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
                    || self.types[it.constraint.nominal].is_generic()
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
                || self.types[constraint.nominal].is_generic()
            {
                continue;
            }
            let argument = self.raw_arg(args, position);
            let value = self.fetch(argument)?;
            let coerced =
                constraint.coercion.map_or(Ok(false), |coercion| self.is_coerced(value, coercion))?;
            let unwritable = passing == Passing::Rw && sigil == '$' && !self.is_writable(argument);
            let boxed = self.types[constraint.nominal].native_box().is_some()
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

    /// Ordering all candidates takes the square of their number, and changes nothing if those that fit form a chain.
    fn tiers_of_fitting(
        &mut self,
        dispatcher: DispatcherId,
        args: Args,
        plan: &mut Plan,
    ) -> Result<Rc<[Vec<ObjectId>]>> {
        let (mut fitting, mut rejected) = (Vec::new(), Vec::new());
        for code in self.likely_candidates(dispatcher, args)? {
            match self.type_mismatch(dispatcher, code, args)? {
                Some(mismatch) => rejected.push((code, mismatch)),
                None => fitting.push(code),
            }
        }
        let tiers = self.sorted_into_tiers(&fitting)?;
        if !tiers.iter().all(|tier| tier.iter().all(|&code| self.shape(code) == self.shape(tier[0]))) {
            return self.tiers(dispatcher);
        }
        plan.rejected = rejected;
        Ok(tiers.into())
    }

    fn tiers(&mut self, dispatcher: DispatcherId) -> Result<Rc<[Vec<ObjectId>]>> {
        if let Some(tiers) = &self.program.dispatchers[dispatcher].cache.tiers {
            return Ok(tiers.clone());
        }
        let tiers: Rc<[_]> =
            self.sorted_into_tiers(&self.program.dispatchers[dispatcher].candidates.clone())?.into();
        self.program.dispatchers[dispatcher].cache.tiers = Some(tiers.clone());
        Ok(tiers)
    }

    /// Candidates of one shape share a tier, so only the shapes are compared.
    fn sorted_into_tiers(&mut self, candidates: &[ObjectId]) -> Result<Vec<Vec<ObjectId>>> {
        let mut shapes = IndexMap::<Option<Shape>, ()>::default();
        let shape_of: Vec<usize> =
            candidates.iter().map(|&code| shapes.insert_full(self.shape(code), ()).0).collect();
        let (mut wider, mut waiting) =
            (alloc::vec![Vec::new(); shapes.len()], alloc::vec![0_usize; shapes.len()]);
        for (index, shape) in shapes.keys().enumerate() {
            self.reserve(16 * shapes.len())?;
            for (other, other_shape) in shapes.keys().enumerate().filter(|&(other, _)| other != index) {
                if let (Some(shape), Some(other_shape)) = (shape, other_shape)
                    && self.is_narrower(shape, other_shape)?
                {
                    wider[index].push(other as u32);
                    waiting[other] += 1;
                }
            }
        }
        let (mut tier_of, mut ready) =
            (alloc::vec![0; shapes.len()], Vec::from_iter((0..shapes.len()).filter(|&it| waiting[it] == 0)));
        while let Some(index) = ready.pop() {
            for other in wider[index].iter().map(|&other| other as usize) {
                tier_of[other] = tier_of[other].max(tier_of[index] + 1);
                waiting[other] -= 1;
                ready.extend((waiting[other] == 0).then_some(other));
            }
        }
        if waiting.iter().any(|&count| count > 0) {
            return Err(self.die("Circularity detected in multi sub types"));
        }
        let mut tiers = alloc::vec![Vec::new(); tier_of.iter().max().map_or(0, |last| last + 1)];
        candidates.iter().zip(shape_of).for_each(|(&code, shape)| tiers[tier_of[shape]].push(code));
        Ok(tiers)
    }

    fn shape(&self, code: ObjectId) -> Option<Shape> {
        let id = self.code(code).signature?;
        let nominal = |it: &Parameter| {
            Some(it.constraint.nominal)
                .filter(|&nominal| !self.types[nominal].is_generic())
                .unwrap_or(ty::ANY)
        };
        let significant =
            self.parameters(id).filter(|it| it.kind == ParameterKind::Positional && it.dispatched);
        let signature = &self.program.signatures[id];
        Some(Shape {
            parameters: significant
                .map(|it| (nominal(it), it.is_constrained(), it.passing == Passing::Rw))
                .collect(),
            arity: signature.arity,
            slurps: signature.count == Signature::UNBOUNDED,
            needs_trying: self.needs_trying(code),
        })
    }

    fn is_narrower(&mut self, first: &Shape, second: &Shape) -> Result<bool> {
        let (ours, theirs, we_slurp, they_slurp) =
            (&first.parameters, &second.parameters, first.slurps, second.slurps);
        if ours.len() != theirs.len() && first.arity != second.arity {
            return Ok(!we_slurp && they_slurp);
        }
        let mut narrower = false;
        for (&(our_type, we_constrain, we_write), &(their_type, they_constrain, they_write)) in
            ours.iter().zip(theirs)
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
        let by_trying = we_slurp == they_slurp && first.needs_trying && !second.needs_trying;
        Ok(narrower || (!we_slurp && they_slurp) || by_trying)
    }
}
