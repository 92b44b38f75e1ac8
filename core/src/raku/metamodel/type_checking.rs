//! Whether a value matches a type. As in Rakudo, the value's own HOW is asked first, with
//! `type_check`, and then the HOW of the type that is expected, with `accepts_type`.

use super::{Metamodel, Shape, ty};
use crate::raku::heap::Value;
use crate::raku::vm::{Result, Vm};
use crate::trace::TypeId;
use alloc::{format, vec::Vec};

impl Metamodel {
    /// Whether every value of `class` has been found to match `expected`.
    #[inline]
    pub fn known_to_match(&self, class: TypeId, expected: TypeId) -> bool {
        self.checks.get([class.0, expected.0, 0, self.changes]) == Some(true)
    }

    #[inline]
    pub fn known_to_differ(&self, class: TypeId, expected: TypeId) -> bool {
        self.checks.get([class.0, expected.0, 0, self.changes]) == Some(false)
    }
}

impl Vm<'_> {
    /// Whether a composed class has `ancestor` in its MRO. Runs no code.
    pub fn inherits_from(&self, class: TypeId, ancestor: TypeId) -> bool {
        self.types[class].mro.contains(&ancestor)
    }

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
        match self.types.checks.get([class.0, expected.0, 0, self.types.changes]) {
            Some(known) if class != ty::PROXY => Ok(known),
            _ => self.is_type_uncached(value, expected),
        }
    }

    fn is_type_uncached(&mut self, value: Value, expected: TypeId) -> Result<bool> {
        let value = self.fetch(value)?;
        let class = self.class_of(value);
        // No instance has a wrapper among its ancestors or roles, so only its type object need be asked.
        let asks_class = !value.is_concrete() || self.types[expected].shape.wrappee().is_none();
        let matched = class == expected
            || (asks_class && self.type_check(class, expected)?)
            || self.accepts_type(expected, value)?;
        if self.depends_only_on_class(expected)
            && self.types[class].shape.wrappee().is_none()
            && self.types[class].shape != Shape::Custom
        {
            self.types.checks.set([class.0, expected.0, 0, self.types.changes], matched);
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

    fn type_check(&mut self, class: TypeId, expected: TypeId) -> Result<bool> {
        // A composed class is checked from its published ancestors and roles, whatever its HOW.
        let it = &self.types[class];
        let published = it.checks_are_published || (it.composed && it.shape.is_class_like());
        if !published
            && !self.types[class].role_typecheck_list.contains(&expected)
            && let Some(answer) = self.ask_how(class, "type_check", &[expected.into()])?
        {
            return self.truth(answer);
        }
        self.default_type_check(class, expected)
    }

    pub fn default_type_check(&mut self, class: TypeId, expected: TypeId) -> Result<bool> {
        self.complete_currying(class)?;
        let it = &self.types[class];
        let shape = it.shape;
        let is_itself = class == expected && !matches!(shape, Shape::Definite { definite: true, .. });
        if is_itself || it.role_typecheck_list.contains(&expected) {
            return Ok(true);
        }
        let further: Vec<TypeId> = match shape {
            _ if shape.is_punnable() && [ty::COOL, ty::ANY, ty::MU].contains(&expected) => return Ok(true),
            Shape::Module | Shape::Package => return Ok(expected == ty::ANY),
            Shape::Generic | Shape::Custom | Shape::Concretization { .. } => return Ok(false),
            // A core role has no parents, so there is no need to load it.
            Shape::Group { .. } if class.0 <= ty::LAST.0 => return Ok(false),
            Shape::Group { .. } => {
                self.default_candidate(class)?.map_or_else(Vec::new, |it| self.types[it].parents.clone())
            }
            Shape::Candidate { group, .. } if group == Some(expected) => return Ok(true),
            Shape::Candidate { .. } => it.parents.clone(),
            Shape::Currying { .. } => it.parents.iter().chain(&it.role_typecheck_list).copied().collect(),
            Shape::Subset { refinee: inner, .. } | Shape::Definite { base: inner, .. } => [inner].into(),
            // Only the target's HOW is asked, so what is expected gets no say about the target.
            Shape::Coercion { target, .. } => {
                return self.nested(|vm| vm.default_type_check(target, expected));
            }
            _ => {
                let mro = self.mro(class)?;
                let does = |it: &super::Type| {
                    it.role_typecheck_list.contains(&expected) || it.roles_to_compose.contains(&expected)
                };
                // A class that is still being declared has no parent yet, but it is going to have.
                let will_match = expected == ty::ANY && !self.types[class].composed;
                return Ok(will_match
                    || mro.iter().any(|&ancestor| ancestor == expected || does(&self.types[ancestor])));
            }
        };
        for other in further {
            if self.nested(|vm| vm.is_type(other.into(), expected))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn accepts_type(&mut self, expected: TypeId, value: Value) -> Result<bool> {
        let it = &self.types[expected];
        let asked =
            it.accepts_values || it.shape.wrappee().is_some() || matches!(it.shape, Shape::Currying { .. });
        if !asked {
            return Ok(false);
        }
        match self.ask_how(expected, "accepts_type", &[value])? {
            Some(answer) => self.truth(answer),
            None => self.nested(|vm| vm.default_accepts_type(expected, value)),
        }
    }

    pub fn default_accepts_type(&mut self, expected: TypeId, value: Value) -> Result<bool> {
        Ok(match self.types[expected].shape {
            Shape::Currying { role, .. } => self.currying_accepts(expected, role, self.class_of(value))?,
            Shape::Definite { base, definite } => {
                self.is_type(value, base)? && self.decont(value).is_concrete() == definite
            }
            Shape::Coercion { target, source } => {
                self.is_type(value, target)? || self.is_type(value, source)?
            }
            Shape::Subset { refinee, refinement } => {
                let fits = self.is_type(value, refinee)?;
                let Some(refinement) = refinement.filter(|_| fits) else { return Ok(fits) };
                let value =
                    self.find_coercion(refinee).map_or(Ok(value), |coercion| self.coerce(coercion, value))?;
                self.smartmatch(value, refinement)?
            }
            _ => false,
        })
    }

    /// Whether smartmatching against this type object is a plain type check.
    pub fn accepts_by_type_check(&mut self, class: TypeId) -> Result<bool> {
        let class = self.nominal_class(class);
        if !self.types[class].shape.is_class_like() {
            return Ok(self.overriding_how(class, "find_method")?.is_none());
        }
        if self.types[class].builtin
            && self.types[class].methods.values().all(|&method| self.code(method).builtin)
        {
            return Ok(true);
        }
        let name = self.intern("ACCEPTS");
        Ok(self.lookup_method(class, name)?.is_none_or(|method| self.code(method).builtin))
    }

    /// `value` itself, if it may be bound where `expected` is declared.
    pub fn check_binding(&mut self, value: Value, expected: TypeId) -> Result<Value> {
        if self.is_type(value, expected)? {
            return self.find_coercion(expected).map_or(Ok(value), |coercion| self.coerce(coercion, value));
        }
        let message = format!(
            "Type check failed in binding; expected {} but got {}",
            self.types[expected].name.clone(),
            self.describe(value)
        );
        Err(self.throw("X::TypeCheck::Binding", message, &[("got", value), ("expected", expected.into())]))
    }
}
