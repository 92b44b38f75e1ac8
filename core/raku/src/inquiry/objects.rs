//! How objects are built and values coerced.

use crate::heap::{ObjectId, Value};
use crate::vm::{Args, Vm};
use alloc::string::ToString;
use alloc::vec::Vec;
use trace::{Attempt, Build, BuildStep, DecisionKind, Effect, Route, TypeId};

/// A way of coercing, the method that it found, and whether it was taken.
pub(crate) type Tried = (Route, Option<ObjectId>, bool);

impl Vm<'_> {
    /// Whether any build is being recorded.
    #[inline]
    pub fn follows_builds(&self) -> bool {
        !self.inquiry.building.is_empty()
    }

    #[cold]
    pub fn note_build(&mut self, object: ObjectId, args: Args, mixin: bool) {
        self.inquiry.building.retain(|&(earlier, _)| earlier != object);
        let class = self.heap[object].class;
        if let Some(site) = self.asked_site().filter(|_| !self.types[class].is_builtin()) {
            let arguments = self.capture_of(args, args.count).bindings(self);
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
