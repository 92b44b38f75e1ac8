//! How classes are ordered, objects built and values coerced.

use crate::heap::{ObjectId, Value};
use crate::metamodel::Shape;
use crate::vm::{Args, Vm};
use alloc::{string::ToString, vec::Vec};
use trace::{Attempt, Blocked, Build, BuildStep, DecisionKind, Effect, Round, Route, TypeId};

/// The rounds of a merge of more entries than this are not kept.
const MOST_MERGED: usize = 400;

/// A way of coercing, the method that it found, and whether it was taken.
pub(crate) type Tried = (Route, Option<ObjectId>, bool);

impl Vm<'_> {
    /// One round of a C3 merge, in which `taken` goes next. The concretizations that are merged along
    /// with the classes are left out: each only follows its class. `orders[0]` holds nothing else.
    pub fn round(&self, orders: &[&[TypeId]], taken: Option<TypeId>) -> Option<Round> {
        if taken.is_some_and(|taken| !self.is_ancestor(taken))
            || orders.iter().map(|order| order.len()).sum::<usize>() > MOST_MERGED
        {
            return None;
        }
        let classes: Vec<Vec<TypeId>> = orders[1..].iter().map(|order| self.ancestors_in(order)).collect();
        let mut blocked: Vec<Blocked> = Vec::new();
        for &class in
            classes.iter().filter_map(|order| order.first()).take_while(|&&head| Some(head) != taken)
        {
            let blocker = classes.iter().position(|order| order.iter().skip(1).any(|&later| later == class));
            if let Some(order) = blocker.filter(|_| blocked.iter().all(|earlier| earlier.class != class)) {
                blocked.push(Blocked { class, behind: classes[order][0], order: order as u32 });
            }
        }
        Some(Round { blocked, taken })
    }

    fn is_ancestor(&self, entry: TypeId) -> bool {
        !matches!(self.types[entry].shape, Shape::Concretization { .. })
    }

    pub fn ancestors_in(&self, order: &[TypeId]) -> Vec<TypeId> {
        order.iter().copied().filter(|&entry| self.is_ancestor(entry)).collect()
    }

    /// Whether merges are kept. A question may turn out to be about any class.
    pub fn keeps_merges(&self) -> bool {
        self.session.trace.question.is_some() && self.session.trace.recording
    }

    pub fn note_merge(&mut self, merge: DecisionKind) {
        self.decide(super::Site { span: self.current_span(), distance: None }, merge);
    }

    /// Whether any build is being recorded.
    #[inline]
    pub fn follows_builds(&self) -> bool {
        !self.inquiry.building.is_empty()
    }

    #[cold]
    pub fn note_build(&mut self, object: ObjectId, args: Args, mixin: bool) {
        self.inquiry.building.retain(|&(earlier, _)| earlier != object);
        let class = self.heap[object].class;
        if let Some(site) = self.asked_site().filter(|_| !self.types[class].builtin) {
            let arguments = self.bindings(&self.capture_of(args, args.count));
            let build = Build { class, mixin, arguments, steps: Vec::new(), finished: false };
            let decision = self.decide(site, DecisionKind::Built(build));
            self.inquiry.building.push((object, decision));
        }
    }

    pub fn recorded_build(&mut self, object: ObjectId) -> Option<&mut Build> {
        let &(_, index) = self.inquiry.building.iter().find(|&&(built, _)| built == object)?;
        match &mut self.session.trace.decisions[index].kind {
            DecisionKind::Built(build) => Some(build),
            _ => None,
        }
    }

    /// `subject` is an attribute, or the submethod that is called.
    pub fn build_step(
        &self,
        class: TypeId,
        subject: ObjectId,
        effect: Effect,
        value: Option<Value>,
    ) -> BuildStep {
        let (name, origin, span) = if effect == Effect::Called {
            let code = self.code(subject);
            (code.name, code.package.unwrap_or(class), code.span)
        } else {
            let attribute = self.attribute_data(subject);
            (attribute.spec.name, attribute.origin, attribute.span)
        };
        let (name, value) = (self.symbols[name].to_string(), value.map(|value| self.shown(value)));
        BuildStep { class, name, origin, span, effect, value }
    }

    /// The build of `object`, ending at a required attribute that has no value.
    pub fn stopped_build(&mut self, object: ObjectId, owner: TypeId, attribute: ObjectId) -> DecisionKind {
        let (class, last) =
            (self.heap[object].class, self.build_step(owner, attribute, Effect::RequiredMissing, None));
        let mut unrecorded =
            Build { class, mixin: false, arguments: Vec::new(), steps: Vec::new(), finished: false };
        let build = self.recorded_build(object).unwrap_or(&mut unrecorded);
        build.steps.push(last);
        DecisionKind::Built(build.clone())
    }

    #[cold]
    pub fn note_built(&mut self, object: ObjectId) {
        if let Some(build) = self.recorded_build(object) {
            build.finished = true;
        }
        self.inquiry.building.retain(|&(built, _)| built != object);
    }

    pub fn coerced(
        &self,
        coercion: TypeId,
        value: Value,
        tried: &[Option<Tried>],
        result: Option<Value>,
    ) -> DecisionKind {
        let attempt = |&(route, method, taken): &Tried| Attempt {
            route,
            method: method.map(|method| self.routine(method)),
            taken,
        };
        DecisionKind::Coerced {
            value: self.shown(value),
            class: self.class_of(self.decont(value)),
            coercion,
            attempts: tried.iter().flatten().map(attempt).collect(),
            result: result.map(|result| self.shown(result)),
        }
    }
}
