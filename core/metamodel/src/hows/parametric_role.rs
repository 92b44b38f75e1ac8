//! A candidate: one declaration of a role, and its specialization. Models Rakudo's `ParametricRoleHOW`.

use crate::{Capture, MetaError, Metamodel, Record, Result, Runtime, Type, Types, Value, ty};
use alloc::vec::{IntoIter, Vec};
use session::arena::ObjectId;
use trace::{Archetype, EventKind, MemberKind, TypeId, TypeKind};

pub struct Candidate<V> {
    /// Code that takes the class and the role's arguments, and gives a type environment.
    body: Option<V>,
    group: Option<TypeId>,
    is_signatured: bool,
}

impl<V> Candidate<V> {
    pub fn body(&self) -> Option<V>
    where
        V: Copy,
    {
        self.body
    }

    pub fn group(&self) -> Option<TypeId> {
        self.group
    }
}

impl<V> Type<V> {
    /// Whether it is a candidate that cannot do without arguments.
    pub fn is_signatured(&self) -> bool {
        matches!(&self.record, Record::Candidate(candidate) if candidate.is_signatured)
    }
}

impl<V> Types<V> {
    /// A candidate's group, or else the role itself.
    pub fn group_of(&self, role: TypeId) -> TypeId {
        if let Record::Candidate(candidate) = &self[role].record {
            candidate.group.unwrap_or(role)
        } else {
            role
        }
    }

    pub fn body_of(&self, candidate: TypeId) -> Option<V>
    where
        V: Copy,
    {
        if let Record::Candidate(candidate) = &self[candidate].record { candidate.body } else { None }
    }

    /// For a role's body that has just been called, the concretization that it runs for.
    pub fn take_specializing(&mut self) -> Option<TypeId> {
        self.specializing.take()
    }
}

/// A concretization whose inner roles are being specialized.
struct Open<V> {
    candidate: TypeId,
    concretization: TypeId,
    arguments: Capture<V>,
    environment: V,
    waiting: IntoIter<TypeId>,
    /// An inner role as declared, and its concretization, which is complete when this is on top again.
    latest: Option<(TypeId, TypeId)>,
    outer_event: Option<u32>,
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_candidate(
        &mut self,
        name: Option<&str>,
        group: Option<TypeId>,
        is_signatured: bool,
    ) -> Result<TypeId, R> {
        self.new_type(name, Record::Candidate(Candidate { body: None, group, is_signatured }))
    }

    pub fn set_body_block(&mut self, candidate: TypeId, body: R::Value) {
        if let Record::Candidate(candidate) = &mut self[candidate].record {
            candidate.body = Some(body);
        }
    }

    pub fn set_group(&mut self, candidate: TypeId, group: TypeId) {
        if let Record::Candidate(candidate) = &mut self[candidate].record {
            candidate.group = Some(group);
        }
    }

    pub(super) fn compose_candidate(&mut self, candidate: TypeId) -> Result<(), R> {
        if let Record::Candidate(Candidate { group: Some(group), .. }) = self[candidate].record {
            self[candidate].also_match(group);
        }
        for role in Vec::from(self[candidate].roles_to_compose()) {
            if self.has_archetype(role, Archetype::Composable)? {
                self.match_role(candidate, role)?;
            }
        }
        Ok(())
    }

    /// The concretization of a role of any kind for the class `consumer`.
    pub fn specialize(&mut self, role: TypeId, consumer: TypeId) -> Result<TypeId, R> {
        match self.ask_how_for_type(role, "specialize", &[consumer.into()])? {
            Some(concretization) => Ok(concretization),
            None => self.default_specialize(role, consumer, &Capture::default()),
        }
    }

    /// `extra` are the arguments, unless `role` is a currying.
    pub fn default_specialize(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture<R::Value>,
    ) -> Result<TypeId, R> {
        let outer_event = self.runtime.recorder().within;
        let specialized = self.nested(|meta| meta.specialize_with_inner_roles(role, consumer, extra));
        self.runtime.recorder_mut().within = outer_event;
        specialized
    }

    /// Keeps a stack of its own, because a chain of roles may be deeper than the machine's allows.
    fn specialize_with_inner_roles(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture<R::Value>,
    ) -> Result<TypeId, R> {
        let mut open = Vec::new();
        let outermost = self.open_concretization(role, consumer, extra, &mut open)?;
        while let Some(top) = open.last_mut() {
            let (outer, environment) = (top.concretization, top.environment);
            if let Some((declared, inner)) = top.latest.take() {
                self[outer].note_role_to_compose(inner);
                self.add_concretization(outer, declared, inner);
            }
            let Some(declared) = top.waiting.next() else {
                open.pop().map_or(Ok(()), |top| self.close_concretization(top, consumer))?;
                continue;
            };
            let (role, index) = (self.instantiate(declared, environment)?, open.len() - 1);
            if role != declared {
                self[outer].also_match(role);
            }
            let inner = match self.ask_how_for_type(role, "specialize", &[consumer.into()])? {
                Some(inner) => inner,
                None => self.open_concretization(role, consumer, &Capture::default(), &mut open)?,
            };
            open[index].latest = Some((declared, inner));
        }
        Ok(outermost)
    }

    /// The candidate that a role of any kind stands for, and its arguments.
    pub fn resolve_role(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture<R::Value>,
    ) -> Result<(TypeId, Capture<R::Value>), R> {
        let (parametric, arguments) = match self[role].record() {
            Record::Currying(currying) => (currying.role(), currying.arguments().clone()),
            _ => (role, extra.clone()),
        };
        match self[parametric].kind() {
            TypeKind::Group => Ok((self.select_candidate(parametric, consumer, &arguments)?, arguments)),
            TypeKind::Candidate => Ok((parametric, arguments)),
            _ => self.refuse_to_compose(consumer, role),
        }
    }

    /// Gives the concretization. A new one has only the role's own members, and is added to `open`.
    #[inline(never)]
    fn open_concretization(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture<R::Value>,
        open: &mut Vec<Open<R::Value>>,
    ) -> Result<TypeId, R> {
        let (candidate, arguments) = self.resolve_role(role, consumer, extra)?;
        if role != candidate && self.is_overridden(candidate, "specialize")? {
            let mut passed = arguments;
            passed.positional.insert(0, consumer.into());
            return self.call_how(candidate, "specialize", passed).map(|made| self.runtime.class_of(made));
        }

        // However many paths lead a class to a role, it gets one concretization for the same arguments.
        let earlier = self.types().specializations.get(&consumer).and_then(|made| made.get(&candidate));
        let mut earlier = earlier.into_iter().flatten();
        if let Some(&(_, concretization)) = earlier.find(|(seen, _)| self.same_arguments(seen, &arguments)) {
            return Ok(concretization);
        }

        let concretization = self.new_concretization(candidate)?;
        self.emit(None, |_| EventKind::Specialized { role, candidate, concretization, consumer });
        let outer_event = self.enter_last_event();
        let environment = match self.run_role_body(candidate, Some(concretization), consumer, &arguments)? {
            Ok(environment) => environment,
            Err(exception) => return self.fail(MetaError::BodyFailed { candidate, exception }),
        };
        if self
            .ask_how(candidate, "specialize_with", &[concretization.into(), environment, consumer.into()])?
            .is_none()
        {
            self.instantiate_members(candidate, concretization, environment)?;
        }
        let waiting = Vec::from(self[candidate].roles_to_compose()).into_iter();
        open.push(Open {
            candidate,
            concretization,
            arguments,
            environment,
            waiting,
            latest: None,
            outer_event,
        });
        Ok(concretization)
    }

    /// Gives a concretization its own copy of each of the candidate's attributes and methods.
    pub fn instantiate_members(
        &mut self,
        candidate: TypeId,
        concretization: TypeId,
        environment: R::Value,
    ) -> Result<(), R> {
        for attribute in Vec::from(self[candidate].attributes()) {
            let attribute = self.instantiate_member(attribute, environment)?;
            self.add_attribute(concretization, attribute)?;
        }
        self.instantiate_methods(candidate, concretization, environment)
    }

    #[inline(never)]
    fn close_concretization(&mut self, open: Open<R::Value>, consumer: TypeId) -> Result<(), R> {
        let Open { candidate, concretization, arguments, environment, outer_event, .. } = open;
        for declared in Vec::from(self[candidate].parents()) {
            let parent = self.instantiate(declared, environment)?;
            self.inherit(concretization, parent, self[candidate].hides().contains(&declared))?;
        }
        self.compose(concretization)?;
        self.runtime.recorder_mut().within = outer_event;
        let made = self.types_mut().specializations.entry(consumer).or_default();
        made.entry(candidate).or_default().push((arguments, concretization));
        Ok(())
    }

    fn same_arguments(&self, first: &Capture<R::Value>, second: &Capture<R::Value>) -> bool {
        let same = |ours: R::Value, theirs| {
            ours == theirs || self.runtime.identity(ours) == self.runtime.identity(theirs)
        };
        let is_in_second =
            |&(name, ours)| second.named.iter().any(|&(other, theirs)| name == other && same(ours, theirs));
        (first.positional.len(), first.named.len()) == (second.positional.len(), second.named.len())
            && first.positional.iter().zip(&second.positional).all(|(&ours, &theirs)| same(ours, theirs))
            && first.named.iter().all(is_in_second)
    }

    /// Runs a candidate's body, and gives its type environment or else what it threw.
    #[inline(never)]
    pub fn run_role_body(
        &mut self,
        candidate: TypeId,
        concretization: Option<TypeId>,
        consumer: TypeId,
        arguments: &Capture<R::Value>,
    ) -> Result<core::result::Result<R::Value, R::Value>, R> {
        let Some(body) = self.types().body_of(candidate) else { return Ok(Ok(ty::NIL.into())) };
        let outer = core::mem::replace(&mut self.types_mut().specializing, concretization);
        let result = self.runtime.run_body(body, consumer, arguments);
        self.types_mut().specializing = outer;
        if let Ok(Ok(environment)) = result {
            self.emit(self[candidate].span(), |meta| EventKind::BodyRan {
                candidate,
                concretization,
                environment: meta.runtime.bindings(environment),
            });
        }
        result
    }

    pub fn instantiate_member(&mut self, member: ObjectId, environment: R::Value) -> Result<ObjectId, R> {
        Ok(self.runtime.instantiate(member.into(), environment)?.as_object().unwrap_or(member))
    }

    #[inline(never)]
    pub fn instantiate_methods(
        &mut self,
        candidate: TypeId,
        target: TypeId,
        environment: R::Value,
    ) -> Result<(), R> {
        let it = &self[candidate];
        let methods = it.methods().iter().map(|(&name, &code)| (MemberKind::Method, name, code));
        let private =
            it.private_methods().iter().map(|(&name, &code)| (MemberKind::PrivateMethod, name, code));
        let multis = it.multi_methods().iter().map(|&(name, code)| (MemberKind::MultiMethod, name, code));
        for (kind, name, method) in methods.chain(private).chain(multis).collect::<Vec<_>>() {
            let method = self.instantiate_member(method, environment)?;
            self.add_method(target, kind, name, method)?;
        }
        Ok(())
    }
}
