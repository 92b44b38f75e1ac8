//! Whether a value matches a type. As in Rakudo, the value's own HOW is asked first, with
//! `type_check`, and then the HOW of the type that is expected, with `accepts_type`.

use super::{Shape, ty};
use crate::heap::Value;
use crate::inquiry::Watch;
use crate::symbol::Symbol;
use crate::vm::{Result, Vm};
use alloc::{format, vec::Vec};
use session::collections::IndexSet;
use trace::{Finding, Purpose, TypeId, Via};

impl Vm<'_> {
    #[inline]
    pub fn is_type(&mut self, value: Value, expected: TypeId) -> Result<bool> {
        let class = self.class_of(value);
        if class == expected {
            // Even `Int:D` itself is a type object, and so no `Int:D`.
            return Ok(value.is_concrete()
                || !matches!(self.types[class].shape, Shape::Definite { definite: true, .. }));
        }
        if expected == ty::MU {
            return Ok(true);
        }
        match self.types.known_check(class, expected) {
            Some(known) if class != ty::PROXY => Ok(known),
            _ if self.types.is_refuted(class, expected) => Ok(false),
            _ => self.is_type_uncached(value, expected, &mut Watch::default()),
        }
    }

    /// [`Vm::is_type`], past the cache unless that would run the program's code once more.
    pub fn is_type_watched(&mut self, value: Value, expected: TypeId, watch: &mut Watch) -> Result<bool> {
        let class = self.class_of(value);
        if class == expected || expected == ty::MU {
            let matched = self.is_type(value, expected)?;
            watch.note(|| match matched {
                false => Finding::Definiteness { wanted: true, actual: false },
                true if class == expected => Finding::SameType,
                true => Finding::Granted,
            });
            return Ok(matched);
        }
        match self.types.known_check(class, expected) {
            Some(known) if class != ty::PROXY && !self.checks_without_code(class, expected) => Ok(known),
            _ => self.is_type_uncached(value, expected, watch),
        }
    }

    /// Whether a check of these types is sure to run none of the program's code, once it has been made.
    pub fn checks_without_code(&mut self, class: TypeId, expected: TypeId) -> bool {
        let has_plain_how = |vm: &Self, it: TypeId| vm.class_of_how(it).0 <= ty::LAST.0;
        let (ours, theirs) = (&self.types[class], &self.types[expected]);
        let is_published = ours.composed && ours.shape.is_class_like();
        let arguments = theirs.arguments.as_ref().map_or_else(Vec::new, |it| it.positional.clone());
        class != ty::PROXY
            && (is_published || has_plain_how(self, class))
            && self.depends_only_on_class(expected)
            && (theirs.arguments.is_none() || has_plain_how(self, expected))
            && arguments.into_iter().filter_map(Value::as_type).all(|it| {
                has_plain_how(self, it)
                    && self.types[it].arguments.is_none()
                    && matches!(self.accepts_by_type_check(it), Ok(true))
            })
    }

    fn is_type_uncached(&mut self, value: Value, expected: TypeId, watch: &mut Watch) -> Result<bool> {
        let value = self.fetch(value)?;
        let class = self.class_of(value);
        // No instance has a wrapper among its ancestors or roles, so only its type object need be asked.
        let is_wrapper = self.types[expected].shape.wrappee().is_some();
        let asks_class = !(is_wrapper && value.is_concrete());
        if class == expected {
            watch.note(|| Finding::SameType);
        }
        let matched = class == expected
            || (asks_class && self.type_check(class, expected, watch)?)
            || self.accepts_type(expected, value, watch)?;
        if !is_wrapper
            && self.depends_only_on_class(expected)
            && self.types[class].shape.wrappee().is_none()
            && self.types[class].shape != Shape::Custom
        {
            self.types.remember_check(class, expected, matched);
        }
        Ok(matched)
    }

    fn depends_only_on_class(&self, expected: TypeId) -> bool {
        let it = &self.types[expected];
        let is_plain = |argument: &Value| {
            argument.as_type().is_some_and(|class| self.types[class].shape.wrappee().is_none())
        };
        !it.accepts_values
            && it.shape.wrappee().is_none()
            && it.arguments.as_ref().is_none_or(|it| it.positional.iter().all(is_plain))
    }

    fn type_check(&mut self, class: TypeId, expected: TypeId, watch: &mut Watch) -> Result<bool> {
        // A composed class is checked from its published ancestors and roles, whatever its HOW.
        let it = &self.types[class];
        let published = it.checks_are_published || (it.composed && it.shape.is_class_like());
        if !published
            && !self.types[class].role_typecheck_list.contains(&expected)
            && let Some(answer) = self.ask_how(class, "type_check", &[expected.into()])?
        {
            let answer = self.truth(answer)?;
            watch.note(|| Finding::HowSaid { by_expected: false, answer });
            return Ok(answer);
        }
        self.default_type_check(class, expected, watch)
    }

    pub fn default_type_check(&mut self, class: TypeId, expected: TypeId, watch: &mut Watch) -> Result<bool> {
        self.complete_currying(class)?;
        let it = &self.types[class];
        let shape = it.shape;
        let is_itself = class == expected && !matches!(shape, Shape::Definite { definite: true, .. });
        let in_group = matches!(shape, Shape::Candidate { group: Some(group), .. } if group == expected);
        if is_itself || in_group || it.role_typecheck_list.contains(&expected) {
            watch.note(|| if is_itself { Finding::SameType } else { Finding::Does(class) });
            return Ok(true);
        }
        let is_granted = match shape {
            Shape::Module | Shape::Package => expected == ty::ANY,
            _ if shape.is_punnable() => [ty::COOL, ty::ANY, ty::MU].contains(&expected),
            _ => false,
        };
        if is_granted {
            watch.note(|| Finding::Granted);
            return Ok(true);
        }
        let further: Vec<TypeId> = match shape {
            Shape::Module
            | Shape::Package
            | Shape::Generic
            | Shape::Custom
            | Shape::Concretization { .. } => Vec::new(),
            // A core role has no parents, so there is no need to load it.
            Shape::Group { .. } if class.0 <= ty::LAST.0 => Vec::new(),
            Shape::Group { .. } => {
                self.default_candidate(class)?.map_or_else(Vec::new, |it| self.types[it].parents.clone())
            }
            Shape::Candidate { .. } => it.parents.clone(),
            Shape::Currying { .. } => it.parents.iter().chain(&it.role_typecheck_list).copied().collect(),
            Shape::Subset { refinee: inner, .. } | Shape::Definite { base: inner, .. } => [inner].into(),
            // Only the target's HOW is asked, so what is expected gets no say about the target.
            Shape::Coercion { target, .. } => {
                return self.nested(|vm| vm.default_type_check(target, expected, watch));
            }
            _ => return self.class_type_check(class, expected, watch),
        };
        for &other in &further {
            if self.nested(|vm| vm.check(other.into(), expected, Via::Ancestor, watch))? {
                return Ok(true);
            }
        }
        if shape.wrappee().is_none() {
            watch.note(|| self.not_among(class, &further, &[class]));
        }
        Ok(false)
    }

    #[inline(never)]
    fn class_type_check(&mut self, class: TypeId, expected: TypeId, watch: &mut Watch) -> Result<bool> {
        let mro = self.mro(class)?;
        let does = |it: &super::Type| {
            it.role_typecheck_list.contains(&expected) || it.roles_to_compose.contains(&expected)
        };
        let found = mro.iter().position(|&ancestor| ancestor == expected || does(&self.types[ancestor]));
        // A class that is still being declared has no parent yet, but it is going to have.
        let will_match = expected == ty::ANY && !self.types[class].composed;
        watch.note(|| match found {
            Some(index) if mro[index] == expected => Finding::Inherits(mro[..=index].to_vec()),
            Some(index) => Finding::Does(mro[index]),
            None if will_match => Finding::Granted,
            None => self.not_among(class, &mro, &mro),
        });
        Ok(will_match || found.is_some())
    }

    /// That `class` has only these `ancestors`, and the roles of `holders`.
    fn not_among(&self, class: TypeId, ancestors: &[TypeId], holders: &[TypeId]) -> Finding {
        let roles = holders.iter().flat_map(|&holder| &self.types[holder].role_typecheck_list).copied();
        let is_named =
            |&role: &TypeId| matches!(self.types[role].shape, Shape::Group { .. } | Shape::Currying { .. });
        let roles: IndexSet<TypeId> =
            roles.filter(is_named).filter(|&role| role != class && !self.is_generic(role)).collect();
        let ancestors =
            ancestors.iter().copied().filter(|&it| it != class && !self.types[it].shape.is_punnable());
        Finding::NotAmong { ancestors: ancestors.collect(), roles: roles.into_iter().collect() }
    }

    fn accepts_type(&mut self, expected: TypeId, value: Value, watch: &mut Watch) -> Result<bool> {
        let it = &self.types[expected];
        let asked =
            it.accepts_values || it.shape.wrappee().is_some() || matches!(it.shape, Shape::Currying { .. });
        if !asked {
            return Ok(false);
        }
        match self.ask_how(expected, "accepts_type", &[value])? {
            Some(answer) => self
                .truth(answer)
                .inspect(|&answer| watch.note(|| Finding::HowSaid { by_expected: true, answer })),
            None => self.nested(|vm| vm.default_accepts_type(expected, value, watch)),
        }
    }

    pub fn default_accepts_type(
        &mut self,
        expected: TypeId,
        value: Value,
        watch: &mut Watch,
    ) -> Result<bool> {
        Ok(match self.types[expected].shape {
            Shape::Currying { role, .. } => {
                self.currying_accepts(expected, role, self.class_of(value), watch)?
            }
            Shape::Definite { base, definite } => {
                let fits = self.check(value, base, Via::Wrapped, watch)?;
                let actual = self.decont(value).is_concrete();
                if fits {
                    watch.note(|| Finding::Definiteness { wanted: definite, actual });
                }
                fits && actual == definite
            }
            Shape::Coercion { target, source } => {
                self.check(value, target, Via::Wrapped, watch)?
                    || self.check(value, source, Via::Source, watch)?
            }
            Shape::Subset { refinee, refinement } => {
                let fits = self.check(value, refinee, Via::Wrapped, watch)?;
                let Some(refinement) = refinement.filter(|_| fits) else { return Ok(fits) };
                let value =
                    self.find_coercion(refinee).map_or(Ok(value), |coercion| self.coerce(coercion, value))?;
                let passed = self.smartmatch(value, refinement)?;
                watch.note(|| Finding::Refinement { passed, span: self.types[expected].span });
                passed
            }
            _ => false,
        })
    }

    /// Whether smartmatching against this type object is a plain type check.
    pub fn accepts_by_type_check(&mut self, class: TypeId) -> Result<bool> {
        if let Some(known) = self.types.known_to_accept_by_type_check(class) {
            return Ok(known);
        }
        let by_type_check = self.has_standard_accepts(self.nominal_class(class))?;
        self.types.remember_accepting(class, by_type_check);
        Ok(by_type_check)
    }

    fn has_standard_accepts(&mut self, class: TypeId) -> Result<bool> {
        if !self.types[class].shape.is_class_like() {
            return Ok(self.overriding_how(class, "find_method")?.is_none());
        }
        if self.types[class].builtin
            && self.types[class].methods.values().all(|&method| self.code(method).builtin)
        {
            return Ok(true);
        }
        Ok(!self.is_overridden(class, Symbol::ACCEPTS)?)
    }

    /// `value` itself, if it may be bound where `expected` is declared.
    pub fn check_binding(&mut self, value: Value, expected: TypeId) -> Result<Value> {
        let mut watch = self.watch();
        if self.check(value, expected, Via::Wrapped, &mut watch)? {
            return self.find_coercion(expected).map_or(Ok(value), |coercion| self.coerce(coercion, value));
        }
        let message = format!(
            "Type check failed in binding; expected {} but got {}",
            self.types[expected].name.clone(),
            self.describe(value)?
        );
        let unwind =
            self.throw("X::TypeCheck::Binding", message, &[("got", value), ("expected", expected.into())]);
        Err(self.refusing_type(unwind, (value, expected), watch, Purpose::Variable("".into())))
    }
}
