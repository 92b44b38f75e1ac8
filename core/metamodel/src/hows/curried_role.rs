//! A currying: a role with arguments but no class yet. Models Rakudo's `Metamodel::CurriedRoleHOW`.

use crate::types::Derivation;
use crate::{Capture, CheckNotes, MetaError, Metamodel, Record, Result, Runtime, Type, Value, ty};
use alloc::{format, rc::Rc, string::ToString, vec, vec::Vec};
use trace::{Archetype, EventKind, Finding, TypeId, TypeKind, Via};

/// A currying that matches more types than this is on top of a deep stack of roles.
const DEEP_STACK: usize = 60;
/// Rakudo makes an instantiated currying anew each time, which takes exponential memory in a lattice of generic roles.
const MOST_UNSHARED: u32 = 200;

pub struct Currying<V> {
    /// A group or a candidate.
    role: TypeId,
    arguments: Capture<V>,
    /// Whether it has found out what roles and parents it has.
    is_complete: bool,
    /// The candidate that told it.
    candidate: Option<TypeId>,
}

impl<V> Currying<V> {
    pub fn role(&self) -> TypeId {
        self.role
    }

    pub fn arguments(&self) -> &Capture<V> {
        &self.arguments
    }

    /// Known only once it is [complete](Metamodel::complete_currying).
    pub fn candidate(&self) -> Option<TypeId> {
        self.candidate
    }
}

impl<V> Type<V> {
    pub fn curried_role(&self) -> Option<TypeId> {
        if let Record::Currying(currying) = &self.record { Some(currying.role) } else { None }
    }

    /// A currying's positional arguments. Any other type has none.
    pub fn role_arguments(&self) -> &[V] {
        if let Record::Currying(currying) = &self.record { &currying.arguments.positional } else { &[] }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// What `Type[...]` gives.
    pub fn parameterize(&mut self, target: TypeId, arguments: Capture<R::Value>) -> Result<R::Value, R> {
        if self.is_overridden(target, "parameterize")? {
            return self.call_how(target, "parameterize", arguments);
        }
        self.default_parameterize(target, arguments).map(R::Value::from)
    }

    pub fn default_parameterize(
        &mut self,
        target: TypeId,
        mut arguments: Capture<R::Value>,
    ) -> Result<TypeId, R> {
        for value in arguments.values_mut() {
            *value = self.runtime.fetch(*value)?;
        }
        match self[target].kind() {
            TypeKind::Group | TypeKind::Candidate => self.curry(target, arguments),
            _ if [ty::ARRAY, ty::NATIVE_ARRAY, ty::HASH]
                .into_iter()
                .any(|base| self.types().inherits(target, base)) =>
            {
                let [of, key] =
                    [0, 1].map(|index| Some(self.runtime.class_of(*arguments.positional.get(index)?)));
                self.typed_collection(target, of, key)
            }
            _ => self.fail(MetaError::NotParametric { target }),
        }
    }

    /// A group gives the same currying for the same positional arguments. Named arguments defeat that.
    pub fn curry(&mut self, role: TypeId, arguments: Capture<R::Value>) -> Result<TypeId, R> {
        self.curry_as(role, arguments, false)
    }

    /// One that `is_instantiated` from a generic currying is another type than the one that a program writes.
    pub(crate) fn curry_as(
        &mut self,
        role: TypeId,
        arguments: Capture<R::Value>,
        is_instantiated: bool,
    ) -> Result<TypeId, R> {
        self.types_mut().instantiated_curryings += u32::from(is_instantiated);
        let is_shared = !is_instantiated || self.types().instantiated_curryings > MOST_UNSHARED;
        let key =
            (is_shared && arguments.named.is_empty() && self[role].kind() == TypeKind::Group).then(|| {
                Derivation::Currying(
                    role,
                    is_instantiated,
                    arguments.values().map(|it| self.runtime.identity(it)).collect(),
                )
            });
        let existing = key.as_ref().and_then(|key| self.types().derived.get(key)).copied();
        let currying = match existing {
            Some(currying) => currying,
            None => self.new_currying(role, arguments.clone())?,
        };
        self.types_mut().derived.extend(key.map(|key| (key, currying)));

        let reused = !self.adopt(currying) && existing.is_some();
        let place = self.is_recording().then(|| (currying, self.runtime.current_span()));
        if place.is_some_and(|place| self.types_mut().curried_at.insert(place)) {
            self.emit(None, |meta| EventKind::Curried {
                role,
                currying,
                arguments: arguments.bindings(meta.runtime),
                reused,
            });
        }
        Ok(currying)
    }

    fn new_currying(&mut self, role: TypeId, arguments: Capture<R::Value>) -> Result<TypeId, R> {
        let class_of = |value| &self[self.runtime.class_of(value)];
        let names: Vec<Rc<str>> =
            arguments.positional.iter().map(|&value| class_of(value).name().clone()).collect();
        let is_generic = arguments.values().any(|value| class_of(value).is_generic());
        self.reserve(names.iter().map(|name| name.len()).sum())?;
        let base = self[role].name();
        let name = if names.is_empty() { base.to_string() } else { format!("{base}[{}]", names.join(",")) };
        let record = Currying { role, arguments, is_complete: false, candidate: None };
        let currying = self.new_unrecorded_type(Some(&name), Record::Currying(record))?;

        let it = &mut self[currying];
        it.archetypes =
            it.archetypes.with(Archetype::Generic, is_generic).with(Archetype::Nominal, !is_generic);
        it.is_composed = true;
        Ok(currying)
    }

    /// To say what roles and parents it has, a currying must choose its candidate and run that body,
    /// with itself in place of a class. It does so once, when first asked. A built-in shell is completed, and other types need nothing.
    pub fn complete_currying(&mut self, target: TypeId) -> Result<(), R> {
        self.complete(target)?;
        let Record::Currying(currying @ Currying { is_complete: false, .. }) = &mut self[target].record
        else {
            return Ok(());
        };
        currying.is_complete = true;
        let (role, arguments) = (currying.role, currying.arguments.clone());
        self[target].also_match(role);
        match self[role].kind() {
            TypeKind::Group if self[target].is_builtin => {
                self.quietly(|meta| meta.complete_from_group(target, role, &arguments))
            }
            TypeKind::Group => self.nested(|meta| meta.complete_from_group(target, role, &arguments)),
            _ => Ok(()),
        }
    }

    fn complete_from_group(
        &mut self,
        target: TypeId,
        group: TypeId,
        arguments: &Capture<R::Value>,
    ) -> Result<(), R> {
        let candidate = self.select_candidate(group, target, arguments)?;
        if let Record::Currying(currying) = &mut self[target].record {
            currying.candidate = Some(candidate);
        }
        self[target].revision = self[candidate].revision;
        // A body that needs a real class may well fail here, which only leaves its generics unresolved.
        let environment = self.run_role_body(candidate, None, target, arguments)?.unwrap_or(ty::NIL.into());

        let is_wholly_generic =
            arguments.values().all(|value| self[self.runtime.class_of(value)].is_generic());
        for declared in Vec::from(self[candidate].roles_to_compose()) {
            let role = self.instantiate(declared, environment)?;
            self[target].note_role_to_compose(role);
            // Working a deep stack of roles out again for each new name of its parameters would take cubic memory.
            let is_renamed = is_wholly_generic && self[declared].role_typecheck_list().len() > DEEP_STACK;
            let role = if is_renamed { declared } else { role };
            if self.has_archetype(role, Archetype::Composable)? {
                self.match_role(target, role)?;
            }
        }
        for parent in Vec::from(self[candidate].parents()) {
            let parent = self.instantiate(parent, environment)?;
            self[target].note_parent(parent);
        }
        self.types_mut().changed();
        Ok(())
    }

    /// Whether `class` is or does a currying of the same role, whose arguments this one's accept.
    pub(crate) fn currying_accepts(
        &mut self,
        currying: TypeId,
        class: TypeId,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let (role, expected) = (self[currying].curried_role(), self[currying].role_arguments().to_vec());
        if expected.is_empty() {
            return Ok(false);
        }
        self.complete_currying(class)?;
        // An ancestor's roles do not count here: only the very currying that it composed matches a subclass.
        let (it, mut offered) = (&self[class], vec![class]);
        offered.extend(
            it.role_typecheck_list()
                .iter()
                .chain(it.roles_to_compose())
                .filter(|&&role| !self[role].is_generic()),
        );
        offered.retain(|&offer| self[offer].curried_role() == role);

        notes.add(|| Finding::Curryings(offered.clone()));
        for offer in offered {
            if self.arguments_match(offer, &expected, notes)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn arguments_match(
        &mut self,
        currying: TypeId,
        expected: &[R::Value],
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let actual = self[currying].role_arguments().to_vec();
        if actual.len() != expected.len() {
            notes.add(|| Finding::ArgumentCount(currying));
            return Ok(false);
        }
        for (&actual, &expected) in actual.iter().zip(expected) {
            let accepted = match expected.as_type() {
                Some(class) if actual != expected && self.accepts_by_type_check(class)? => {
                    self.nested(|meta| meta.check(actual, class, Via::Argument(currying), notes))?
                }
                _ => {
                    let accepted = actual == expected || self.runtime.test(actual, Some(expected))?;
                    let show = |value| self.runtime.show(value);
                    notes.add(|| Finding::Argument {
                        currying,
                        actual: show(actual),
                        expected: show(expected),
                        accepted,
                    });
                    accepted
                }
            };
            if !accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
