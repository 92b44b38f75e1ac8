//! One declaration of a role, and its specialization. Models Rakudo's `ParametricRoleHOW`.

use super::Shape;
use crate::heap::{Capture, Value};
use crate::vm::{Link, Result, Vm};
use alloc::format;
use alloc::vec::{IntoIter, Vec};
use trace::{Archetype, EventKind, MemberKind, TypeId};

/// A concretization whose inner roles are being specialized.
struct Open {
    candidate: TypeId,
    concretization: TypeId,
    arguments: Capture,
    environment: Value,
    waiting: IntoIter<TypeId>,
    /// An inner role as declared, and its concretization, which is complete when this is on top again.
    latest: Option<(TypeId, TypeId)>,
    outer_event: Option<u32>,
}

impl Vm<'_> {
    pub(super) fn compose_candidate(&mut self, candidate: TypeId) -> Result<()> {
        if let Shape::Candidate { group: Some(group), .. } = self.types[candidate].shape {
            self.types[candidate].role_typecheck_list.insert(group);
        }
        for role in self.types[candidate].roles_to_compose.clone() {
            if self.has_archetype(role, Archetype::Composable)? {
                self.match_role(candidate, role)?;
            }
        }
        Ok(())
    }

    /// The concretization of a role of any kind for the class `consumer`.
    pub fn specialize(&mut self, role: TypeId, consumer: TypeId) -> Result<TypeId> {
        match self.ask_how_for_type(role, "specialize", &[consumer.into()])? {
            Some(concretization) => Ok(concretization),
            None => self.default_specialize(role, consumer, &Capture::default()),
        }
    }

    pub fn default_specialize(&mut self, role: TypeId, consumer: TypeId, extra: &Capture) -> Result<TypeId> {
        let outer_event = self.session.trace.within;
        let specialized = self.nested(|vm| vm.specialize_with_inner_roles(role, consumer, extra));
        self.session.trace.within = outer_event;
        specialized
    }

    /// Keeps a stack of its own, because a chain of roles may be deeper than the machine's allows.
    fn specialize_with_inner_roles(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture,
    ) -> Result<TypeId> {
        let mut open = Vec::new();
        let outermost = self.open_concretization(role, consumer, extra, &mut open)?;
        while let Some(top) = open.last_mut() {
            let (outer, environment) = (top.concretization, top.environment);
            if let Some((declared, inner)) = top.latest.take() {
                self.types[outer].roles_to_compose.push(inner);
                self.add_concretization(outer, declared, inner);
            }
            let Some(declared) = top.waiting.next() else {
                open.pop().map_or(Ok(()), |top| self.close_concretization(top, consumer))?;
                continue;
            };
            let (role, index) = (self.instantiate(declared, environment)?, open.len() - 1);
            if role != declared {
                self.types[outer].role_typecheck_list.insert(role);
            }
            let inner = match self.ask_how_for_type(role, "specialize", &[consumer.into()])? {
                Some(inner) => inner,
                None => self.open_concretization(role, consumer, &Capture::default(), &mut open)?,
            };
            open[index].latest = Some((declared, inner));
        }
        Ok(outermost)
    }

    /// Gives the concretization. A new one has only the role's own members, and is added to `open`.
    #[inline(never)]
    fn open_concretization(
        &mut self,
        role: TypeId,
        consumer: TypeId,
        extra: &Capture,
        open: &mut Vec<Open>,
    ) -> Result<TypeId> {
        let (parametric, arguments) = match (self.types[role].shape, &self.types[role].arguments) {
            (Shape::Currying { role, .. }, Some(arguments)) => (role, Capture::clone(arguments)),
            _ => (role, extra.clone()),
        };
        let candidate = match self.types[parametric].shape {
            Shape::Group { .. } => self.select_candidate(parametric, consumer, &arguments)?,
            Shape::Candidate { .. } => parametric,
            _ => return Err(self.not_composable(consumer, role)),
        };
        // However many paths lead a class to a role, it gets one concretization for the same arguments.
        let mut earlier = self.types[consumer].specializations.get(&candidate).into_iter().flatten();
        if let Some(&(_, concretization)) = earlier.find(|(seen, _)| self.same_arguments(seen, &arguments)) {
            return Ok(concretization);
        }

        let concretization = self.new_concretization(candidate)?;
        self.emit(None, |_| EventKind::Specialized { role, candidate, concretization, consumer });
        let outer_event = self.enter_last_event();
        let environment =
            match Self::attempt(self.run_role_body(candidate, Some(concretization), consumer, &arguments))? {
                Ok(environment) => environment,
                Err(exception) => return self.could_not_instantiate(candidate, exception),
            };
        self.instantiate_members(candidate, concretization, environment)?;
        let waiting = self.types[candidate].roles_to_compose.clone().into_iter();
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

    #[inline(never)]
    fn close_concretization(&mut self, open: Open, consumer: TypeId) -> Result<()> {
        let Open { candidate, concretization, arguments, environment, outer_event, .. } = open;
        for declared in self.types[candidate].parents.clone() {
            let parent = self.instantiate(declared, environment)?;
            self.inherit(concretization, parent, self.types[candidate].hides.contains(&declared))?;
        }
        self.compose(concretization)?;
        self.session.trace.within = outer_event;
        self.types[consumer].specializations.entry(candidate).or_default().push((arguments, concretization));
        Ok(())
    }

    fn same_arguments(&self, first: &Capture, second: &Capture) -> bool {
        let same_named = |&(name, value)| {
            second.named.iter().any(|&(other, theirs)| name == other && self.same_value(value, theirs))
        };
        (first.positional.len(), first.named.len()) == (second.positional.len(), second.named.len())
            && first
                .positional
                .iter()
                .zip(&second.positional)
                .all(|(&ours, &theirs)| self.same_value(ours, theirs))
            && first.named.iter().all(same_named)
    }

    #[inline(never)]
    fn new_concretization(&mut self, candidate: TypeId) -> Result<TypeId> {
        let name = self.types[candidate].name.clone();
        let concretization =
            self.new_unrecorded_type(Some(&name), Shape::Concretization { candidate: Some(candidate) })?;
        self.types[concretization].revision = self.types[candidate].revision;
        self.types[concretization].hidden = self.types[candidate].hidden;
        Ok(concretization)
    }

    /// Runs a candidate's body, and gives the type environment that it yields.
    #[inline(never)]
    pub fn run_role_body(
        &mut self,
        candidate: TypeId,
        concretization: Option<TypeId>,
        consumer: TypeId,
        arguments: &Capture,
    ) -> Result<Value> {
        let Shape::Candidate { body: Some(body), .. } = self.types[candidate].shape else {
            return Ok(Value::NIL);
        };
        let args = self.push_capture(&[consumer.into()], arguments);
        let outer = core::mem::replace(&mut self.types.specializing, concretization);
        let result = self.call_with(body, args, Link::default());
        self.types.specializing = outer;

        let result = result?;
        let environment =
            self.as_list(result).and_then(|list| list.items.get(1)).map_or(Value::NIL, |&it| self.decont(it));
        self.emit(self.types[candidate].span, |vm| {
            let environment = vm
                .entries_of(environment)
                .iter()
                .map(|(name, value)| vm.binding(Some(name), *value))
                .collect();
            EventKind::BodyRan { candidate, concretization, environment }
        });
        Ok(environment)
    }

    #[cold]
    fn could_not_instantiate(&mut self, candidate: TypeId, exception: Value) -> Result<TypeId> {
        let mut reports = self.reports(exception)?;
        if let Some(report) = reports.first_mut() {
            report.message =
                format!("Could not instantiate role '{}':\n{}", self.types[candidate].name, report.message);
        }
        Err(self.throw_reported(
            "X::Role::Instantiation",
            reports,
            &[("role", candidate.into()), ("exception", exception)],
        ))
    }

    #[inline(never)]
    fn instantiate_members(
        &mut self,
        candidate: TypeId,
        concretization: TypeId,
        environment: Value,
    ) -> Result<()> {
        for attribute in self.types[candidate].attributes.clone() {
            let attribute = self.instantiate_attribute(attribute, environment)?;
            self.add_attribute(concretization, attribute)?;
        }
        self.instantiate_methods(candidate, concretization, environment)
    }

    pub fn instantiate_methods(
        &mut self,
        candidate: TypeId,
        target: TypeId,
        environment: Value,
    ) -> Result<()> {
        let it = &self.types[candidate];
        let methods = it.methods.iter().map(|(&name, &code)| (MemberKind::Method, name, code));
        let private = it.private_methods.iter().map(|(&name, &code)| (MemberKind::PrivateMethod, name, code));
        let multis = it.multi_methods.iter().map(|&(name, code)| (MemberKind::MultiMethod, name, code));
        for (kind, name, method) in methods.chain(private).chain(multis).collect::<Vec<_>>() {
            let method = self.instantiate_code(method, environment)?;
            self.add_method(target, kind, name, method)?;
        }
        Ok(())
    }
}
