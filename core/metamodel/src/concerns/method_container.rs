//! A type's own methods. Models Rakudo's `MethodContainer`, `PrivateMethodContainer`, `MultiMethodContainer`
//! and `MetaMethodContainer`.

use crate::{MetaError, Metamodel, NewProto, Result, Runtime, Symbol, Task, Type, Value};
use alloc::string::ToString;
use alloc::vec::Vec;
use session::arena::ObjectId;
use session::collections::IndexMap;
use trace::{EventKind, ExtendedMulti, MemberKind, TypeId};

pub(crate) struct Methods<V> {
    /// Methods and submethods. A built-in type's are added as they are asked for.
    public: IndexMap<Symbol, ObjectId>,
    private: IndexMap<Symbol, ObjectId>,
    /// Multi candidates that have not joined a proto yet.
    waiting: Vec<(Symbol, ObjectId)>,
    /// Each proto that is a copy of an ancestor's, and that ancestor.
    extended: Vec<(Symbol, TypeId)>,
    meta: Vec<(Symbol, ObjectId)>,
    fallbacks: Vec<(V, V)>,
    /// The types that may call its private methods.
    trustees: Vec<TypeId>,
}

impl<V> Default for Methods<V> {
    fn default() -> Self {
        let (public, private, waiting, extended, meta, fallbacks, trustees) = Default::default();
        Self { public, private, waiting, extended, meta, fallbacks, trustees }
    }
}

impl<V: Value> Methods<V> {
    pub fn references(&self, found: &mut Vec<V>) {
        let listed = self.waiting.iter().chain(&self.meta).map(|(_, code)| code);
        found.extend(
            self.public.values().chain(self.private.values()).chain(listed).map(|&code| V::from(code)),
        );
        found.extend(self.fallbacks.iter().flat_map(|&(condition, calculator)| [condition, calculator]));
    }
}

impl<V> Type<V> {
    /// With its submethods. A built-in type's table is filled by [`Metamodel::own_methods`].
    pub fn methods(&self) -> &IndexMap<Symbol, ObjectId> {
        &self.methods.public
    }

    pub fn private_methods(&self) -> &IndexMap<Symbol, ObjectId> {
        &self.methods.private
    }

    /// The candidates that have not joined a proto yet.
    pub fn multi_methods(&self) -> &[(Symbol, ObjectId)] {
        &self.methods.waiting
    }

    /// Those declared as `method ^name`.
    pub fn meta_methods(&self) -> &[(Symbol, ObjectId)] {
        &self.methods.meta
    }

    /// Each is a condition, and what then works out the method.
    pub fn fallbacks(&self) -> &[(V, V)] {
        &self.methods.fallbacks
    }

    pub fn trustees(&self) -> &[TypeId] {
        &self.methods.trustees
    }

    pub fn add_meta_method(&mut self, name: Symbol, method: ObjectId) {
        self.methods.meta.push((name, method));
    }

    pub fn add_fallback(&mut self, condition: V, calculator: V) {
        self.methods.fallbacks.push((condition, calculator));
    }

    pub fn add_trustee(&mut self, trustee: TypeId) {
        self.methods.trustees.push(trustee);
    }

    /// Without any check or event, for what the runtime itself supplies.
    pub fn install_method(&mut self, kind: MemberKind, name: Symbol, method: ObjectId) {
        match kind {
            MemberKind::MultiMethod => self.methods.waiting.push((name, method)),
            MemberKind::PrivateMethod => drop(self.methods.private.insert(name, method)),
            _ => drop(self.methods.public.insert(name, method)),
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Declares a method, a multi candidate or a private method, as `kind` says.
    pub fn add_method(
        &mut self,
        target: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Result<(), R> {
        let step = match kind {
            MemberKind::MultiMethod => "add_multi_method",
            MemberKind::PrivateMethod => "add_private_method",
            _ => "add_method",
        };
        if !self.is_overridden(target, step)? {
            return self.default_add_method(target, kind, name, method);
        }
        let name = self.runtime.string(name);
        self.ask_how(target, step, &[name, method.into()]).map(drop)
    }

    pub fn default_add_method(
        &mut self,
        target: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Result<(), R> {
        let existing = match kind {
            MemberKind::MultiMethod => None,
            MemberKind::PrivateMethod => self[target].private_methods().get(&name).copied(),
            _ => self.own_method(target, name)?,
        };
        // A proto takes the place of a built-in class's own method, which becomes its fallback.
        let is_replaced = |&it: &ObjectId| {
            self[target].is_builtin()
                && self.runtime.routine(it).is_builtin
                && self.runtime.routine(method).is_proto
        };
        if let Some(existing) = existing.filter(|it| !is_replaced(it)) {
            return self.fail(MetaError::DuplicateMethod { target, name, method, existing });
        }
        self[target].install_method(kind, name, method);
        self.types_mut().changed();
        if self.types().applying != Some(target) {
            self.emit(self.runtime.routine(method).span, |meta| EventKind::MemberAdded {
                target,
                member: meta.method_member(target, kind, name, method),
            });
        }
        Ok(())
    }

    /// The method or submethod that `target` itself has.
    pub fn own_method(&mut self, target: TypeId, name: Symbol) -> Result<Option<ObjectId>, R> {
        self.complete(target)?;
        let own = self[target].methods().get(&name).copied();
        if own.is_some() || !self[target].is_builtin() || self.types().is_known_unlisted(target, name) {
            return Ok(own);
        }
        self.runtime.perform(Task::LoadMethod(target, name))?;
        let loaded = self[target].methods().get(&name).copied();
        if loaded.is_none() && self[target].is_composed() {
            self.types_mut().remember_unlisted(target, name);
        }
        Ok(loaded)
    }

    /// All methods and submethods that `target` itself has, in the order that they were added.
    pub fn own_methods(&mut self, target: TypeId) -> Result<Vec<(Symbol, ObjectId)>, R> {
        self.complete(target)?;
        if self[target].is_builtin() {
            self.runtime.perform(Task::LoadAllMethods(target))?;
        }
        Ok(self[target].methods().iter().map(|(&name, &method)| (name, method)).collect())
    }

    /// Gives `copy` the very methods and attributes that `original` has, without any check or event.
    pub fn copy_members(&mut self, original: TypeId, copy: TypeId) -> Result<(), R> {
        let it = &self[original];
        let (public, private, attributes) =
            (it.methods().clone(), it.private_methods().clone(), it.attributes().to_vec());
        self.reserve(16 * (public.len() + private.len() + attributes.len()))?;
        (self[copy].methods.public, self[copy].methods.private) = (public, private);
        self[copy].set_attributes(attributes);
        Ok(())
    }

    /// Gives each waiting multi candidate to a proto: the type's own, a copy of an ancestor's, or a new one.
    pub fn incorporate_multi_candidates(&mut self, target: TypeId) -> Result<(), R> {
        for (name, candidate) in core::mem::take(&mut self[target].methods.waiting) {
            let own = self.own_method(target, name)?;
            let is_builtin = self[target].is_builtin();
            let proto = match own.map(|own| (own, self.runtime.routine(own))) {
                // Each method of a built-in class stands for all of its candidates.
                _ if is_builtin && self.runtime.routine(candidate).is_builtin => {
                    self[target].methods.public.entry(name).or_insert(candidate);
                    continue;
                }
                Some((own, it)) if it.is_proto && !(it.is_builtin && is_builtin) => own,
                Some((_, it)) if !it.is_builtin => {
                    return self.fail(MetaError::MultiBesideOnlyMethod { target, name });
                }
                _ => self.add_proto(target, name, candidate, own)?,
            };
            self.runtime.add_candidate(proto, candidate);
        }
        Ok(())
    }

    /// `fallback` is the type's own built-in method of this name, which the proto takes the place of.
    fn add_proto(
        &mut self,
        class: TypeId,
        name: Symbol,
        candidate: ObjectId,
        fallback: Option<ObjectId>,
    ) -> Result<ObjectId, R> {
        let (first, mut inherited) = (self.runtime.routine(candidate), None);
        if !first.is_submethod && !first.is_builtin {
            inherited = self.mro(class)?[1..].iter().find_map(|&ancestor| {
                let method = *self[ancestor].methods().get(&name)?;
                let it = self.runtime.routine(method);
                (it.is_proto && !it.is_builtin && !it.is_submethod).then_some((ancestor, method))
            });
        }
        self[class].methods.extended.extend(inherited.map(|(ancestor, _)| (name, ancestor)));
        let inherited = inherited.map(|(_, proto)| proto);
        let proto = self.runtime.new_proto(
            inherited.map_or(NewProto::Fresh { class, name, candidate, fallback }, NewProto::Derived),
        );
        self[class].methods.public.shift_remove(&name);
        self.unrecorded_members(class, |meta| meta.add_method(class, MemberKind::Method, name, proto))?;
        Ok(proto)
    }

    pub(crate) fn extended_multis(&self, class: TypeId) -> Vec<ExtendedMulti> {
        let described =
            |&(name, ancestor)| ExtendedMulti { name: self.runtime.symbols()[name].to_string(), ancestor };
        self[class].methods.extended.iter().map(described).collect()
    }

    /// Runs `step` without a `MemberAdded` event for what it adds to `target`.
    pub(crate) fn unrecorded_members<T>(&mut self, target: TypeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.types_mut().applying.replace(target);
        let result = step(self);
        self.types_mut().applying = outer;
        result
    }
}
