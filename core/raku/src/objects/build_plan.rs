//! How a new object's attributes get their values. Models Rakudo's `Metamodel::BUILDPLAN`.

use super::Attribute;
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::vm::{Args, Code, Frame, Link, Result, UnitId, Unwind, Vm};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::{Revision, Symbol, ty};
use session::collections::HashMap;
use trace::{Effect, MemberKind, TypeId};

/// The steps for each class in an MRO, least derived first.
#[derive(Default)]
pub(super) struct BuildPlan {
    steps: Rc<[Step]>,
    /// The class's own part, which is all that a mixin runs.
    own: Rc<[Step]>,
}

impl BuildPlan {
    fn own_from(&self) -> usize {
        self.steps.len().saturating_sub(self.own.len())
    }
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
    /// Binds the attribute to the container that this code makes.
    Container(Value),
}

/// The locals of the frame that runs a plan. That frame has the object in place of code. The class is
/// kept because a `TWEAK` may mix a role in.
const CLASS: u32 = 0;
const NEXT_STEP: u32 = 1;

impl Vm<'_> {
    pub fn create_build_plan(&mut self, target: TypeId) -> Result<()> {
        self.lay_out(target)?;
        let mut steps = Vec::new();
        for &ancestor in self.meta().mro(target)?[1..].iter().rev() {
            steps.extend(&*self.objects[ancestor].build_plan.own);
        }
        let own_from = steps.len();

        for subject in self
            .stored_attributes(target)
            .into_iter()
            .filter(|&it| self.heap[it].class != ty::ATTRIBUTE)
            .collect::<Vec<_>>()
        {
            let code = self.call_method(subject.into(), "container_initializer", &[])?;
            if code.is_concrete() {
                self.keep(code);
                steps.push(Step {
                    action: Action::Container(code),
                    subject,
                    slot: 0,
                    binds: false,
                    owner: target,
                });
            }
        }
        let has_build = self.plan_submethod(target, "BUILD", &mut steps)?;
        steps.extend(self.attribute_steps(target, !has_build));
        self.plan_submethod(target, "TWEAK", &mut steps)?;

        let steps = self.placed(target, steps);
        self.objects[target].build_plan = BuildPlan { own: steps[own_from..].into(), steps };
        Ok(())
    }

    /// The steps, each with its attribute's slot in instances of `class`.
    fn placed(&mut self, class: TypeId, steps: Vec<Step>) -> Rc<[Step]> {
        let slots: HashMap<ObjectId, u32> = self.slot_attributes(class).into_iter().zip(0..).collect();
        self.types.count_entries(steps.len());
        steps
            .into_iter()
            .map(|step| Step { slot: slots.get(&step.subject).copied().unwrap_or(0), ..step })
            .collect()
    }

    /// The steps for a class's own attributes. Each slot counts from the first of those.
    fn attribute_steps(&mut self, owner: TypeId, takes_arguments: bool) -> Vec<Step> {
        let [mut named, mut required, mut defaults] = [const { Vec::new() }; 3];
        for (slot, subject) in (0..).zip(self.stored_attributes(owner)) {
            let (name, it) = (self.short_name(subject), self.attribute_data(subject));
            let step = |action| Step { action, subject, slot, binds: it.bound, owner };
            named.extend((takes_arguments && it.built).then_some(step(Action::FromNamed(name))));
            required.extend(it.required.map(|_| step(Action::Require)));
            defaults.extend(it.build.map(|_| step(Action::Default)));
        }
        [named, required, defaults].concat()
    }

    /// Runs the steps for one class's attributes, where `object` keeps them apart in `space`, as in SMOP.
    pub fn build_space(&mut self, object: ObjectId, space: ObjectId, arguments: &Capture) -> Result<()> {
        for step in self.attribute_steps(self.heap[space].class, true) {
            let value = match step.action {
                Action::FromNamed(name) => arguments.named.iter().rfind(|it| it.0 == name).map(|it| it.1),
                _ if self.is_initialized(space, &step) => None,
                Action::Require => return Err(self.attribute_required(step.subject)),
                _ => match self.attribute_data(step.subject).build {
                    Some(code) if self.as_code(code).is_some() => {
                        Some(self.call(code, &[object.into(), self.heap[space].slots[step.slot as usize]])?)
                    }
                    constant => constant,
                },
            };
            value.map(|value| self.initialize(space, &step, value)).transpose()?;
        }
        Ok(())
    }

    /// Gives an attribute its first value.
    pub fn initialize_slot(
        &mut self,
        object: ObjectId,
        slot: usize,
        subject: ObjectId,
        value: Value,
    ) -> Result<()> {
        let (binds, owner) = (self.attribute_data(subject).bound, self.heap[object].class);
        self.initialize(
            object,
            &Step { action: Action::Default, subject, slot: slot as u32, binds, owner },
            value,
        )
    }

    /// From 6.e on, each role keeps its own submethod, and all of them run. Says whether the class has one.
    fn plan_submethod(&mut self, target: TypeId, name: &str, steps: &mut Vec<Step>) -> Result<bool> {
        let name = self.intern(name);
        let call = |subject| Step { action: Action::Call, subject, slot: 0, binds: false, owner: target };
        for role in self.meta().local_concretizations(target)?.into_iter().rev() {
            if self.types[role].revision() >= Revision::E || self.types[target].revision() >= Revision::E {
                steps.extend(
                    self.types[role]
                        .methods()
                        .get(&name)
                        .copied()
                        .filter(|&method| self.is_submethod(method))
                        .map(call),
                );
            }
        }
        // What Rakudo's own do in these, the engine does in its own way.
        let own = self.meta().lookup_method(target, name)?.filter(|&own| !self.is_lacking(own));
        steps.extend(own.map(call));
        Ok(own.is_some())
    }

    /// What `.^BUILDPLAN` gives: each step as its submethod, or as a list that starts with Rakudo's number for it.
    pub fn described_plan(&mut self, class: TypeId, only_own: bool) -> Value {
        let plan = &self.objects[class].build_plan;
        let (mut steps, owners) = (
            if only_own { plan.own.to_vec() } else { plan.steps.to_vec() },
            [class].into_iter().filter(|_| only_own),
        );
        // Rakudo has a step that only touches each attribute that nothing else may set, ahead of any TWEAK.
        let (mut touches, tweak) = (Vec::new(), self.intern("TWEAK"));
        for subject in owners.flat_map(|owner| self.stored_attributes(owner)).collect::<Vec<_>>() {
            let Attribute { spec, build, .. } = *self.attribute_data(subject);
            let is_set = build.is_some()
                || steps
                    .iter()
                    .any(|step| step.subject == subject && matches!(step.action, Action::FromNamed(_)));
            if !is_set && spec.of.is_none_or(|of| self.types[of].native_box().is_none()) {
                touches.push(Step {
                    action: Action::Container(Value::Absent),
                    subject,
                    slot: 0,
                    binds: false,
                    owner: class,
                });
            }
        }
        let end = steps.iter().position(|step| self.code(step.subject).name == tweak).unwrap_or(steps.len());
        steps.splice(end..end, touches);
        let described = steps.into_iter().map(|step| {
            let Attribute { spec, build, required, .. } = *self.attribute_data(step.subject);
            let native =
                match spec.of.and_then(|of| self.types[of].native_box()).filter(|_| spec.sigil == '$') {
                    None => 0,
                    Some(boxed) => [ty::INT, ty::NUM]
                        .iter()
                        .position(|&it| it == boxed)
                        .map_or(3, |index| index as i64 + 1),
                };
            let (number, detail) = match step.action {
                Action::Call => return step.subject.into(),
                Action::Container(code) => (if code == Value::Absent { 1000 } else { 900 }, code),
                Action::FromNamed(name) => (if step.binds { 1300 } else { native }, self.symbol_str(name)),
                Action::Require => {
                    (if native > 0 { 1500 + native } else { 800 }, required.unwrap_or(Value::NIL))
                }
                Action::Default => {
                    (if step.binds { 1400 } else { 400 + native }, build.unwrap_or(Value::NIL))
                }
            };
            let name = self.symbol_str(spec.name);
            self.new_list(
                [Value::Int(number), step.owner.into(), name, detail]
                    .into_iter()
                    .filter(|&part| part != Value::Absent)
                    .collect(),
            )
        });
        let described = described.collect();
        self.new_list(described)
    }

    /// The reverse of [`Vm::described_plan`], for a HOW that rewrites its plan.
    pub fn replace_build_plan(&mut self, class: TypeId, described: Vec<Value>, only_own: bool) -> Result<()> {
        let mut steps = Vec::new();
        for step in described {
            if let Some(subject) = self.as_code(step) {
                self.keep(step);
                steps.push(Step { action: Action::Call, subject, slot: 0, binds: false, owner: class });
                continue;
            }
            let [Value::Int(number), Value::Type(owner), name, detail] = self.items(step)?[..] else {
                continue;
            };
            let name = self.symbol_of(name)?;
            let Some(subject) = self.meta().own_attribute(owner, name) else { continue };
            let action = match number / 100 {
                0 | 13 => Action::FromNamed(self.symbol_of(detail)?),
                4 | 14 => Action::Default,
                9 => Action::Container(detail),
                _ => Action::Require,
            };
            steps.push(Step { action, subject, slot: 0, binds: [1300, 1400].contains(&number), owner });
        }
        let (steps, plan) = (self.placed(class, steps), &mut self.objects[class].build_plan);
        *(if only_own { &mut plan.own } else { &mut plan.steps }) = steps;
        Ok(())
    }

    /// Rakudo's compiler gives each class a submethod that runs its plan, and `.^methods` lists that.
    pub fn add_populate(&mut self, target: TypeId) -> Result<()> {
        let name = self.intern("POPULATE");
        if let (None, Some(general)) =
            (self.meta().own_method(target, name)?, self.meta().own_method(ty::MU, name)?)
        {
            self.materialize(general)?;
            let own = self.new_code(
                ty::SUBMETHOD,
                Code {
                    package: Some(target),
                    listing: crate::setting::Listing::Listed,
                    ..*self.code(general)
                },
            );
            self.types[target].install_method(MemberKind::Method, name, own);
        }
        Ok(())
    }

    /// Runs the plan for `object` with the named arguments of `args`, and answers with the object.
    /// With `only_own`, leaves out the steps of its class's ancestors.
    pub fn build(&mut self, object: ObjectId, args: Args, only_own: bool) -> Result<()> {
        let class = self.heap[object].class;
        let first = if only_own { self.objects[class].build_plan.own_from() } else { 0 };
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
        let (steps, mut index) = (self.objects[class].build_plan.steps.clone(), first);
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
                Action::Container(code) => {
                    self.heap[object].slots[step.slot as usize] =
                        self.call(code, &[]).map(|made| self.decont(made))?
                }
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
            let (result, step) = (self.pop(), self.objects[class].build_plan.steps[next as usize]);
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
        let step = self.objects[class].build_plan.steps[next as usize];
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
            collection if [ty::ARRAY, ty::HASH].contains(&self.class_of(collection)) => {
                self.store(collection, value).map(drop)
            }
            collection => self.call_setting("__initialize", &[collection, value]).map(drop),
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
