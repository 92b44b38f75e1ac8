//! A role with arguments but no class yet. Models Rakudo's `Metamodel::CurriedRoleHOW`.

use super::{Derivation, Shape, ty};
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::inquiry::Watch;
use crate::number::Number;
use crate::vm::{Result, Vm};
use alloc::{boxed::Box, format, rc::Rc, string::ToString, vec, vec::Vec};
use trace::{Archetype, EventKind, Finding, TypeId, Via};

/// What makes two arguments the same one, so that they give the same currying.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ArgumentKey {
    Type(TypeId),
    /// A plain number, string or truth value, by its type and text.
    Plain(TypeId, Rc<str>),
    Object(ObjectId),
}

impl Vm<'_> {
    /// What `Type[...]` gives.
    pub fn parameterize(&mut self, target: TypeId, arguments: Capture) -> Result<Value> {
        if self.overriding_how(target, "parameterize")?.is_some() {
            return self.call_how(target, "parameterize", arguments);
        }
        self.default_parameterize(target, arguments).map(Value::Type)
    }

    pub fn parameterize_type(&mut self, target: TypeId, arguments: &[Value]) -> Result<TypeId> {
        let parameterized =
            self.parameterize(target, Capture { positional: arguments.to_vec(), named: vec![] })?;
        Ok(self.class_of(parameterized))
    }

    pub fn default_parameterize(&mut self, target: TypeId, mut arguments: Capture) -> Result<TypeId> {
        for value in arguments.positional.iter_mut().chain(arguments.named.iter_mut().map(|(_, value)| value))
        {
            *value = self.fetch(*value)?;
        }
        match self.types[target].shape {
            Shape::Group { .. } | Shape::Candidate { .. } => self.curry(target, arguments),
            _ if self.inherits(target, ty::ARRAY) || self.inherits(target, ty::HASH) => {
                let [of, key] =
                    [0, 1].map(|index| arguments.positional.get(index).map(|&value| self.class_of(value)));
                self.typed_collection(target, of, key)
            }
            _ => {
                if self.types[target].builtin && self.can(target.into(), "RAW-HASH")? {
                    return Err(self.not_supported("parameterized sets, bags and mixes"));
                }
                let message = format!("{} cannot be parameterized", self.types[target].name);
                Err(self.throw("X::NotParametric", message, &[("type", target.into())]))
            }
        }
    }

    /// A currying that a sigil implies, such as `Positional[Int]`, and that the program did not ask for.
    pub fn curry_quietly(&mut self, role: TypeId, of: TypeId) -> Result<TypeId> {
        self.quietly(|vm| vm.curry(role, Capture { positional: vec![of.into()], named: vec![] }))
    }

    /// A group gives the same currying for the same positional arguments. Named arguments defeat that.
    fn curry(&mut self, role: TypeId, arguments: Capture) -> Result<TypeId> {
        let interns = arguments.named.is_empty() && matches!(self.types[role].shape, Shape::Group { .. });
        let key = interns.then(|| {
            Derivation::Currying(role, arguments.positional.iter().map(|&it| self.argument_key(it)).collect())
        });
        let existing = key.as_ref().and_then(|key| self.types.interned.get(key)).copied();
        let currying = match existing {
            Some(currying) => currying,
            None => self.new_currying(role, &arguments)?,
        };
        self.types.interned.extend(key.map(|key| (key, currying)));

        let reused = !self.adopt(currying) && existing.is_some();
        if self.session.trace.recording && self.types.curried_at.insert((currying, self.current_span())) {
            self.emit(None, |vm| EventKind::Curried {
                role,
                currying,
                arguments: vm.bindings(&arguments),
                reused,
            });
        }
        Ok(currying)
    }

    fn argument_key(&self, value: Value) -> ArgumentKey {
        match (value, self.payload(value), self.as_number(value)) {
            (_, Payload::Str(text), _) => ArgumentKey::Plain(ty::STR, text.clone()),
            (Value::Object(object) | Value::Proxy(object), payload, _)
                if !matches!(payload, Payload::Number(_)) =>
            {
                ArgumentKey::Object(object)
            }
            (_, _, Some(Number::Rat(ratio))) => {
                let exact = format!("{}/{}", ratio.numerator, ratio.denominator);
                ArgumentKey::Plain(self.class_of(value), exact.into())
            }
            (_, _, Some(number)) => ArgumentKey::Plain(self.class_of(value), number.to_string().into()),
            _ => ArgumentKey::Type(self.class_of(value)),
        }
    }

    fn new_currying(&mut self, role: TypeId, arguments: &Capture) -> Result<TypeId> {
        let names: Vec<Rc<str>> = arguments.positional.iter().map(|&value| self.type_name(value)).collect();
        self.reserve(names.iter().map(|name| name.len()).sum())?;
        let base = &self.types[role].name;
        let name = if names.is_empty() { base.to_string() } else { format!("{base}[{}]", names.join(",")) };
        let currying = self
            .new_unrecorded_type(Some(&name), Shape::Currying { role, candidate: None, complete: false })?;

        let mut values = arguments.positional.iter().chain(arguments.named.iter().map(|(_, value)| value));
        let generic = values.any(|&value| self.is_generic(self.class_of(value)));
        let it = &mut self.types[currying];
        it.archetypes = it.archetypes.with(Archetype::Generic, generic).with(Archetype::Nominal, !generic);
        it.arguments = Some(Box::new(arguments.clone()));
        it.composed = true;
        Ok(currying)
    }

    /// To say what roles and parents it has, a currying must choose its candidate and run that body,
    /// with itself in place of a class. It does so once, when first asked. Other types need nothing.
    pub fn complete_currying(&mut self, currying: TypeId) -> Result<()> {
        let Shape::Currying { role, complete: false, .. } = self.types[currying].shape else { return Ok(()) };
        self.types[currying].shape = Shape::Currying { role, candidate: None, complete: true };
        self.types[currying].role_typecheck_list.insert(role);
        match self.types[role].shape {
            Shape::Group { .. } if self.types[currying].builtin => {
                self.quietly(|vm| vm.complete_from_group(currying, role))
            }
            Shape::Group { .. } => self.nested(|vm| vm.complete_from_group(currying, role)),
            _ => Ok(()),
        }
    }

    fn complete_from_group(&mut self, currying: TypeId, group: TypeId) -> Result<()> {
        let arguments = self.types[currying].arguments.as_deref().cloned().unwrap_or_default();
        let candidate = self.select_candidate(group, currying, &arguments)?;
        self.types[currying].shape =
            Shape::Currying { role: group, candidate: Some(candidate), complete: true };
        self.types[currying].revision = self.types[candidate].revision;
        // A body that needs a real class may well fail here, which only leaves its generics unresolved.
        let environment =
            Self::attempt(self.run_role_body(candidate, None, currying, &arguments))?.unwrap_or(Value::NIL);

        for role in self.types[candidate].roles_to_compose.clone() {
            let role = self.instantiate(role, environment)?;
            self.types[currying].roles_to_compose.push(role);
            if self.has_archetype(role, Archetype::Composable)? {
                self.match_role(currying, role)?;
            }
        }
        for parent in self.types[candidate].parents.clone() {
            let parent = self.instantiate(parent, environment)?;
            self.types[currying].parents.push(parent);
        }
        self.types.changed();
        Ok(())
    }

    /// Whether `class` is or does a currying of the same role, whose arguments this one's accept.
    pub(super) fn currying_accepts(
        &mut self,
        currying: TypeId,
        role: TypeId,
        class: TypeId,
        watch: &mut Watch,
    ) -> Result<bool> {
        let arguments_of = |vm: &Self, it: TypeId| {
            vm.types[it].arguments.as_ref().map_or_else(Vec::new, |it| it.positional.clone())
        };
        let expected = arguments_of(self, currying);
        if expected.is_empty() {
            return Ok(false);
        }
        self.complete_currying(class)?;
        let mut offered = vec![class];
        // An ancestor's roles do not count here: only the very currying that it composed matches a subclass.
        let it = &self.types[class];
        offered.extend(
            it.role_typecheck_list.iter().chain(&it.roles_to_compose).filter(|&&role| !self.is_generic(role)),
        );
        offered.retain(
            |&it| matches!(self.types[it].shape, Shape::Currying { role: curried, .. } if curried == role),
        );

        watch.note(|| Finding::Curryings(offered.clone()));
        'offers: for offer in offered {
            let actual = arguments_of(self, offer);
            if actual.len() != expected.len() {
                watch.note(|| Finding::ArgumentCount(offer));
                continue;
            }
            for (&actual, &expected) in actual.iter().zip(&expected) {
                let accepted = match expected {
                    Value::Type(class) if actual != expected && self.accepts_by_type_check(class)? => {
                        self.nested(|vm| vm.check(actual, class, Via::Argument(offer), watch))?
                    }
                    _ => {
                        let accepted = actual == expected || self.smartmatch(actual, expected)?;
                        watch.note(|| Finding::Argument {
                            currying: offer,
                            actual: self.shown(actual),
                            expected: self.shown(expected),
                            accepted,
                        });
                        accepted
                    }
                };
                if !accepted {
                    continue 'offers;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
