//! How a new object's attributes get their values. Models Rakudo's `Metamodel::BUILDPLAN`.

use super::{Attribute, Revision, ty};
use crate::heap::{ObjectId, Payload, Value};
use crate::symbol::Symbol;
use crate::vm::{Args, Code, Frame, Link, Result, UnitId, Unwind, Vm};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use session::collections::HashMap;
use trace::{Effect, TypeId};

/// The steps for each class in an MRO, least derived first.
#[derive(Default)]
pub(super) struct BuildPlan {
    steps: Rc<[Step]>,
    /// Where the class's own steps start. A mixin runs only those.
    own_from: usize,
}

#[derive(Clone, Copy)]
struct Step {
    action: Action,
    /// The attribute, or the submethod to call.
    subject: ObjectId,
    slot: u32,
    /// The attribute is bound to its value, not assigned it.
    binds: bool,
    /// The class whose part of the plan this is.
    owner: TypeId,
}

#[derive(Clone, Copy)]
enum Action {
    /// Calls `BUILD` or `TWEAK` with the named arguments.
    Call,
    FromNamed(Symbol),
    Require,
    Default,
}

/// The locals of the frame that runs a plan. That frame has the object in place of code. The class is
/// kept because a `TWEAK` may mix a role in.
const CLASS: u32 = 0;
const NEXT_STEP: u32 = 1;

impl Vm<'_> {
    pub(super) fn create_build_plan(&mut self, target: TypeId) -> Result<()> {
        let mut steps = Vec::new();
        for &ancestor in self.mro(target)?[1..].iter().rev() {
            let plan = &self.types[ancestor].build_plan;
            steps.extend(&plan.steps[plan.own_from..]);
        }
        let own_from = steps.len();

        let attributes = self.types[target].attributes.clone();
        let on = |action, subject| Step { action, subject, slot: 0, binds: false, owner: target };
        if !self.plan_submethod(target, "BUILD", &mut steps)? {
            for &attribute in &attributes {
                let name = self.short_name(attribute);
                steps.extend(
                    self.attribute_data(attribute).built.then_some(on(Action::FromNamed(name), attribute)),
                );
            }
        }
        let having = |test: fn(&Attribute) -> bool| {
            attributes.iter().copied().filter(|&it| test(self.attribute_data(it))).collect::<Vec<_>>()
        };
        steps.extend(having(|it| it.required.is_some()).into_iter().map(|it| on(Action::Require, it)));
        steps.extend(having(|it| it.build.is_some()).into_iter().map(|it| on(Action::Default, it)));
        self.plan_submethod(target, "TWEAK", &mut steps)?;

        let slots: HashMap<ObjectId, u32> = self.slot_attributes(target).into_iter().zip(0..).collect();
        for step in &mut steps {
            step.slot = slots.get(&step.subject).copied().unwrap_or(0);
            step.binds = self.attribute_data(step.subject).bound;
        }
        self.types.entries += steps.len();
        self.types[target].build_plan = BuildPlan { steps: steps.into(), own_from };
        Ok(())
    }

    /// From 6.e on, each role keeps its own submethod, and all of them run. Says whether the class has one.
    fn plan_submethod(&mut self, target: TypeId, name: &str, steps: &mut Vec<Step>) -> Result<bool> {
        let name = self.intern(name);
        let call = |subject| Step { action: Action::Call, subject, slot: 0, binds: false, owner: target };
        for role in self.local_concretizations(target)?.into_iter().rev() {
            if self.types[role].revision >= Revision::E || self.types[target].revision >= Revision::E {
                steps.extend(
                    self.types[role]
                        .methods
                        .get(&name)
                        .copied()
                        .filter(|&method| self.is_submethod(method))
                        .map(call),
                );
            }
        }
        let own = self.lookup_method(target, name)?;
        steps.extend(own.map(call));
        Ok(own.is_some())
    }

    /// Rakudo's compiler gives each class a submethod that runs its plan, and `.^methods` lists that.
    pub fn add_populate(&mut self, target: TypeId) -> Result<()> {
        let name = self.intern("POPULATE");
        if let (None, Some(general)) = (self.own_method(target, name)?, self.own_method(ty::MU, name)?) {
            let own = self.new_code(ty::SUBMETHOD, Code { package: Some(target), ..*self.code(general) });
            self.types[target].methods.insert(name, own);
        }
        Ok(())
    }

    /// Runs the plan for `object` with the named arguments of `args`, and answers with the object.
    /// With `only_own`, leaves out the steps of its class's ancestors.
    pub fn build(&mut self, object: ObjectId, args: Args, only_own: bool) -> Result<()> {
        let class = self.heap[object].class;
        let first = if only_own { self.types[class].build_plan.own_from } else { 0 };
        if self.inquiry.open || self.follows_builds() {
            self.note_build(object, args, only_own);
        }
        let Some(next) = self.build_without_calls(class, object, args, first)? else {
            return self.answer(args, object.into());
        };
        self.push_frame(object, UnitId::BUILD, None, args, Link::default())?;
        *self.local(CLASS) = class.into();
        *self.local(NEXT_STEP) = Value::count(next);
        Ok(())
    }

    /// Runs steps from `first` on, and gives the index of the first that must call the program's code.
    fn build_without_calls(
        &mut self,
        class: TypeId,
        object: ObjectId,
        args: Args,
        first: usize,
    ) -> Result<Option<usize>> {
        let (steps, mut index) = (self.types[class].build_plan.steps.clone(), first);
        while index < steps.len() {
            let step = &steps[index];
            match step.action {
                Action::Call => {
                    self.note_step(object, step, Effect::Called, None);
                    return Ok(Some(index));
                }
                Action::FromNamed(name) => match self.raw_named(args, name) {
                    Some(value) => self.initialize(object, step, value)?,
                    None => self.note_step(object, step, Effect::NoArgument, None),
                },
                Action::Require if self.is_initialized(object, step) => {
                    self.note_step(object, step, Effect::RequiredPresent, None)
                }
                Action::Require => {
                    let unwind = self.attribute_required(step.subject);
                    return Err(
                        self.refusing(unwind, |vm| vm.stopped_build(object, step.owner, step.subject))
                    );
                }
                Action::Default if self.is_initialized(object, step) => {
                    self.note_step(object, step, Effect::DefaultSkipped, None)
                }
                Action::Default => match self.attribute_data(step.subject).build {
                    Some(value) if self.as_code(value).is_none() => self.initialize(object, step, value)?,
                    _ => return Ok(Some(index)),
                },
            }
            index += 1;
        }
        if self.follows_builds() {
            self.note_built(object);
        }
        Ok(None)
    }

    #[inline(always)]
    fn note_step(&mut self, object: ObjectId, step: &Step, effect: Effect, value: Option<Value>) {
        if self.follows_builds() {
            self.record_step(object, step, effect, value);
        }
    }

    #[cold]
    fn record_step(&mut self, object: ObjectId, step: &Step, effect: Effect, value: Option<Value>) {
        if self.recorded_build(object).is_some() {
            let step = self.build_step(step.owner, step.subject, effect, value);
            if let Some(build) = self.recorded_build(object) {
                build.steps.push(step);
            }
        }
    }

    /// The one instruction of the frame that runs a plan. It runs again after each call that it makes.
    pub fn continue_building(&mut self) -> Result<()> {
        let &Frame { code: object, args, locals, .. } = self.frame();
        let state = (self.stack[(locals + CLASS) as usize], self.stack[(locals + NEXT_STEP) as usize]);
        let (Value::Type(class), Value::Int(mut next)) = state else {
            return Ok(());
        };
        if self.stack.len() > (locals + NEXT_STEP + 1) as usize {
            let (result, step) = (self.pop(), self.types[class].build_plan.steps[next as usize]);
            match step.action {
                Action::Default => self.initialize(object, &step, result)?,
                _ if self.class_of(result) == ty::FAILURE => return self.finish_building(result),
                _ => {}
            }
            match self.build_without_calls(class, object, args, next as usize + 1)? {
                Some(index) => next = index as i64,
                None => return self.finish_building(object.into()),
            }
            *self.local(NEXT_STEP) = Value::Int(next);
        }

        self.repeat_instruction();
        let step = self.types[class].build_plan.steps[next as usize];
        if let Action::Call = step.action {
            let base = self.stack.len() as u32;
            self.push(object.into());
            self.repeat_args(Args { base: args.base + args.count, count: 0, ..args });
            return self.invoke_code(step.subject, Args { base, count: 1, ..args }, Link::default());
        }
        let args = self.push_args(&[object.into(), self.heap[object].slots[step.slot as usize]]);
        self.invoke(self.attribute_data(step.subject).build.unwrap_or(Value::NIL), args, Link::default())
    }

    fn finish_building(&mut self, result: Value) -> Result<()> {
        self.push(result);
        Ok(())
    }

    fn initialize(&mut self, object: ObjectId, step: &Step, value: Value) -> Result<()> {
        let effect =
            if let Action::Default = step.action { Effect::FromDefault } else { Effect::FromArgument };
        self.note_step(object, step, effect, Some(value));
        match self.heap.object(object).slots.as_slice()[step.slot as usize] {
            _ if step.binds => {
                let expected = self.container_type(self.attribute_data(step.subject).spec)?;
                self.heap[object].slots[step.slot as usize] = self.check_binding(value, expected)?;
                Ok(())
            }
            container @ (Value::Scalar(_) | Value::Proxy(_)) => self.assign(container, value),
            collection => {
                let values = self.fetch(value)?;
                self.store(collection, values).map(drop)
            }
        }
    }

    fn is_initialized(&self, object: ObjectId, step: &Step) -> bool {
        match self.heap.object(object).slots.as_slice()[step.slot as usize] {
            Value::Scalar(scalar) => self.heap.scalar(scalar).assigned,
            held => self.was_assigned(held),
        }
    }

    pub fn was_assigned(&self, held: Value) -> bool {
        match (held, self.payload(held)) {
            (Value::Scalar(scalar), _) => self.heap[scalar].assigned,
            (_, Payload::List(list)) if list.descriptor.is_some() => list.assigned || !list.items.is_empty(),
            (_, Payload::Hash(hash)) if hash.descriptor.is_some() => {
                hash.assigned || !hash.entries.is_empty()
            }
            _ => true,
        }
    }

    #[cold]
    pub fn attribute_required(&mut self, attribute: ObjectId) -> Unwind {
        let Attribute { spec, required, .. } = *self.attribute_data(attribute);
        let (name, reason) =
            (self.symbols[spec.name].clone(), required.and_then(|reason| self.as_text(reason)));
        let because = reason.map_or_else(|| String::from(", "), |reason| format!(" because {reason},\n"));
        let message =
            format!("The attribute '{name}' is required{because}but you did not provide a value for it.");
        let attributes = [("name", self.new_str(&name)), ("why", required.unwrap_or(Value::NIL))];
        self.throw("X::Attribute::Required", message, &attributes)
    }
}
