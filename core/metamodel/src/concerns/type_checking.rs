//! Whether a value matches a type. As in Rakudo, the value's own HOW is asked first, with
//! `type_check`, and then the HOW of the type that is expected, with `accepts_type`.

use crate::{CheckNotes, Metamodel, Record, Result, Runtime, Symbol, Type, Types, Value, ty};
use alloc::{borrow::ToOwned, vec::Vec};
use session::collections::IndexSet;
use trace::{Finding, TypeId, TypeKind, Via};

#[derive(Default)]
pub(crate) struct Checking {
    /// The types that it matches without looking further.
    matched: IndexSet<TypeId>,
    /// Those are all, so its HOW's `type_check` is not asked.
    is_authoritative: bool,
    /// Its HOW's `accepts_type` has the last word.
    calls_accepts: bool,
}

impl<V> Type<V> {
    /// The types that it matches without looking further: for most, roles at any depth.
    pub fn role_typecheck_list(&self) -> &IndexSet<TypeId> {
        &self.checking.matched
    }

    pub fn calls_accepts(&self) -> bool {
        self.checking.calls_accepts
    }

    pub(crate) fn also_match(&mut self, other: TypeId) {
        self.checking.matched.insert(other);
    }
}

impl<V: Value> Types<V> {
    /// As `Metamodel::Primitives` has it.
    pub fn configure_type_checking(
        &mut self,
        target: TypeId,
        matched: IndexSet<TypeId>,
        is_authoritative: bool,
        calls_accepts: bool,
    ) {
        self[target].checking = Checking { matched, is_authoritative, calls_accepts };
        self.changed();
    }

    pub fn set_role_typecheck_list(&mut self, target: TypeId, matched: IndexSet<TypeId>) {
        self[target].checking.matched = matched;
        self.changed();
    }

    /// Whether `expected` takes or refuses all values of a class alike.
    fn depends_only_on_class(&self, expected: TypeId) -> bool {
        let it = &self[expected];
        let is_plain = |argument: &V| argument.as_type().is_some_and(|class| self[class].wrappee().is_none());
        !it.calls_accepts() && it.wrappee().is_none() && it.role_arguments().iter().all(is_plain)
    }

    /// That `class` has only these `ancestors`, and the roles of `holders`.
    fn not_among(&self, class: TypeId, ancestors: &[TypeId], holders: &[TypeId]) -> Finding {
        let roles = holders.iter().flat_map(|&holder| self[holder].role_typecheck_list()).copied();
        let is_named = |&role: &TypeId| matches!(self[role].kind(), TypeKind::Group | TypeKind::Currying);
        let roles: IndexSet<TypeId> =
            roles.filter(is_named).filter(|&role| role != class && !self[role].is_generic()).collect();
        let ancestors = ancestors.iter().copied().filter(|&it| it != class && !self[it].is_punnable());
        Finding::NotAmong { ancestors: ancestors.collect(), roles: roles.into_iter().collect() }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Makes `target` match `role`, and all that `role` matches.
    pub(crate) fn match_role(&mut self, target: TypeId, role: TypeId) -> Result<(), R> {
        self.complete_currying(role)?;
        let mut matched = core::mem::take(&mut self[target].checking.matched);
        let before = matched.len();
        matched.insert(role);
        matched.extend(self[role].role_typecheck_list());
        // With its hash and its share of the index, an entry of a set is as large as three of a list.
        self.types_mut().count_entries(3 * (matched.len() - before));
        self.types_mut().set_role_typecheck_list(target, matched);
        self.spend(self[role].role_typecheck_list().len() / 8)
    }

    #[inline]
    pub fn is_type(&mut self, value: R::Value, expected: TypeId) -> Result<bool, R> {
        let class = self.runtime.class_of(value);
        if class == expected {
            // Even `Int:D` itself is a type object, and so no `Int:D`.
            return Ok(value.is_concrete() || !self[class].wants_instance());
        }
        if expected == ty::MU {
            return Ok(true);
        }
        match self.types().known_check(class, expected) {
            Some(known) if class != ty::PROXY => Ok(known),

            _ if self.is_between_core_classes(class, expected) => {
                let matched = self.types().inherits(class, expected);
                self.types_mut().remember_check(class, expected, matched);
                Ok(matched)
            }
            _ if self.types().is_refuted(class, expected) => Ok(false),
            _ => self.is_type_afresh(value, expected, &mut CheckNotes::default()),
        }
    }

    /// [`Metamodel::is_type`], past the memos unless that would run the program's code once more.
    pub(crate) fn is_type_noted(
        &mut self,
        value: R::Value,
        expected: TypeId,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let class = self.runtime.class_of(value);
        if class == expected || expected == ty::MU {
            let matched = self.is_type(value, expected)?;
            notes.add(|| match matched {
                false => Finding::Definiteness { wanted: true, actual: false },
                true if class == expected => Finding::SameType,
                true => Finding::Granted,
            });
            return Ok(matched);
        }
        match self.types().known_check(class, expected) {
            Some(known) if class != ty::PROXY && !self.checks_without_code(class, expected) => Ok(known),
            _ if self.is_between_core_classes(class, expected) => {
                let matched = self.is_type(value, expected)?;
                if !matched && notes.is_on() {
                    // Only a built-in class that has been completed knows its roles.
                    for ancestor in self[class].known_mro().to_vec() {
                        self.complete(ancestor)?;
                    }
                }
                let mro = self[class].known_mro();
                notes.add(|| match mro.iter().position(|&it| it == expected) {
                    Some(index) => Finding::Inherits(mro[..=index].to_vec()),
                    None => self.types().not_among(class, mro, mro),
                });
                Ok(matched)
            }
            _ => self.is_type_afresh(value, expected, notes),
        }
    }

    /// The ancestors of a core class are known without composing it.
    fn is_between_core_classes(&self, class: TypeId, expected: TypeId) -> bool {
        self[class].is_shell
            && class != ty::PROXY
            && ty::is_core(expected)
            && self[expected].is_declared_class()
            && self[class].is_class_like()
    }

    /// Whether a check of these types is sure to run none of the program's code, once it has been made.
    pub fn checks_without_code(&mut self, class: TypeId, expected: TypeId) -> bool {
        let is_published = self[class].is_composed() && self[class].is_class_like();
        class != ty::PROXY
            && (is_published || self.has_builtin_how(class))
            && self.types().depends_only_on_class(expected)
            && (self[expected].kind() != TypeKind::Currying || self.has_builtin_how(expected))
            && self[expected].role_arguments().to_owned().into_iter().filter_map(Value::as_type).all(|it| {
                self.has_builtin_how(it)
                    && self[it].kind() != TypeKind::Currying
                    && matches!(self.accepts_by_type_check(it), Ok(true))
            })
    }

    fn is_type_afresh(
        &mut self,
        value: R::Value,
        expected: TypeId,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let value = self.runtime.fetch(value)?;
        let class = self.runtime.class_of(value);
        // No instance has a wrapper among its ancestors or roles, so only its type object need be asked.
        let asks_class = !(self[expected].wrappee().is_some() && value.is_concrete());
        if class == expected {
            notes.add(|| Finding::SameType);
        }
        let matched = class == expected
            || (asks_class && self.type_check(class, expected, notes)?)
            || self.accepts_type(expected, value, notes)?;
        let is_fixed = self[class].wrappee().is_none() && self[class].kind() != TypeKind::Custom;
        if is_fixed && self.types().depends_only_on_class(expected) {
            self.types_mut().remember_check(class, expected, matched);
        }
        Ok(matched)
    }

    fn type_check(&mut self, class: TypeId, expected: TypeId, notes: &mut CheckNotes) -> Result<bool, R> {
        // A composed class is checked from its published ancestors and roles, whatever its HOW.
        let it = &self[class];
        let is_published = it.checking.is_authoritative || (it.is_composed() && it.is_class_like());
        if !is_published
            && !it.role_typecheck_list().contains(&expected)
            && let Some(answer) = self.ask_how(class, "type_check", &[expected.into()])?
        {
            let answer = self.runtime.test(answer, None)?;
            notes.add(|| Finding::HowSaid { by_expected: false, answer });
            return Ok(answer);
        }
        self.default_type_check(class, expected, notes)
    }

    pub fn default_type_check(
        &mut self,
        class: TypeId,
        expected: TypeId,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        self.complete_currying(class)?;
        let it = &self[class];
        let is_itself = class == expected && !it.wants_instance();
        let is_in_group =
            matches!(it.record(), Record::Candidate(candidate) if candidate.group() == Some(expected));
        if is_itself || is_in_group || it.role_typecheck_list().contains(&expected) {
            notes.add(|| if is_itself { Finding::SameType } else { Finding::Does(class) });
            return Ok(true);
        }
        let is_granted = match it.kind() {
            TypeKind::Module | TypeKind::Package => expected == ty::ANY,
            _ => it.is_punnable() && [ty::COOL, ty::ANY, ty::MU].contains(&expected),
        };
        if is_granted {
            notes.add(|| Finding::Granted);
            return Ok(true);
        }
        let further: Vec<TypeId> = match *it.record() {
            Record::Custom if !it.parents().is_empty() => {
                return self.class_type_check(class, expected, notes);
            }
            Record::Class(_) | Record::Enum(_) | Record::Native(_) => {
                return self.class_type_check(class, expected, notes);
            }
            Record::Module
            | Record::Package
            | Record::Generic
            | Record::Custom
            | Record::Concretization(_) => Vec::new(),
            Record::Group(_) => {
                self.default_candidate(class)?.map_or_else(Vec::new, |it| self[it].parents().to_vec())
            }
            Record::Candidate(_) => it.parents().to_vec(),
            Record::Currying(_) => it.parents().iter().chain(it.role_typecheck_list()).copied().collect(),
            Record::Subset(_) | Record::Definite(_) => it.wrappee().into_iter().collect(),
            // Only the target's HOW is asked, so what is expected gets no say about the target.
            Record::Coercion(coercion) => {
                return self.nested(|meta| meta.default_type_check(coercion.target(), expected, notes));
            }
        };
        for &other in &further {
            if self.nested(|meta| meta.check(other.into(), expected, Via::Ancestor, notes))? {
                return Ok(true);
            }
        }
        if self[class].wrappee().is_none() {
            notes.add(|| self.types().not_among(class, &further, &[class]));
        }
        Ok(false)
    }

    #[inline(never)]
    fn class_type_check(
        &mut self,
        class: TypeId,
        expected: TypeId,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        let mro = self.mro(class)?;
        let does = |it: &Type<_>| {
            it.role_typecheck_list().contains(&expected) || it.roles_to_compose().contains(&expected)
        };
        let found = mro.iter().position(|&ancestor| ancestor == expected || does(&self[ancestor]));
        // A class that is still being declared has no parent yet, but it is going to have.
        let will_match = expected == ty::ANY && !self[class].is_composed();
        notes.add(|| match found {
            Some(index) if mro[index] == expected => Finding::Inherits(mro[..=index].to_vec()),
            Some(index) => Finding::Does(mro[index]),
            None if will_match => Finding::Granted,
            None => self.types().not_among(class, &mro, &mro),
        });
        Ok(will_match || found.is_some())
    }

    fn accepts_type(&mut self, expected: TypeId, value: R::Value, notes: &mut CheckNotes) -> Result<bool, R> {
        let it = &self[expected];
        if !it.calls_accepts() && it.wrappee().is_none() && it.kind() != TypeKind::Currying {
            return Ok(false);
        }
        let Some(answer) = self.ask_how(expected, "accepts_type", &[value])? else {
            return self.nested(|meta| meta.default_accepts_type(expected, value, notes));
        };
        let answer = self.runtime.test(answer, None)?;
        notes.add(|| Finding::HowSaid { by_expected: true, answer });
        Ok(answer)
    }

    /// `value` is not a container.
    pub fn default_accepts_type(
        &mut self,
        expected: TypeId,
        value: R::Value,
        notes: &mut CheckNotes,
    ) -> Result<bool, R> {
        match *self[expected].record() {
            Record::Currying(_) => self.currying_accepts(expected, self.runtime.class_of(value), notes),
            Record::Definite(definite) => self.definite_accepts(definite, value, notes),
            Record::Coercion(coercion) => self.coercion_accepts(coercion, value, notes),
            Record::Subset(subset) => self.subset_accepts(expected, subset, value, notes),
            _ => Ok(false),
        }
    }

    /// Whether smartmatching against this type object is a plain type check.
    pub fn accepts_by_type_check(&mut self, class: TypeId) -> Result<bool, R> {
        if let Some(known) = self.types().known_to_accept_by_type_check(class) {
            return Ok(known);
        }
        let by_type_check = self.has_standard_accepts(self.types().nominal_class(class))?;
        self.types_mut().remember_accepting(class, by_type_check);
        Ok(by_type_check)
    }

    fn has_standard_accepts(&mut self, class: TypeId) -> Result<bool, R> {
        let it = &self[class];
        if !it.is_class_like() {
            return Ok(!self.is_overridden(class, "find_method")?);
        }
        let is_untouched =
            it.is_builtin() && it.methods().values().all(|&method| self.runtime.routine(method).is_builtin);
        Ok(is_untouched || !self.has_own_code_for(class, Symbol::ACCEPTS)?)
    }
}
