//! A type's own methods. Models Rakudo's `MethodContainer`, `PrivateMethodContainer` and
//! `MultiMethodContainer`.

use super::ty;
use crate::heap::{ObjectId, Value};
use crate::symbol::Symbol;
use crate::vm::{Body, Code, Dispatcher, Result, SignatureId, Unwind, Vm};
use alloc::{format, vec, vec::Vec};
use session::{Diagnostic, DiagnosticKind};
use trace::{EventKind, MemberKind, TypeId};

impl Vm<'_> {
    /// Declares a method, a multi candidate or a private method, as `kind` says.
    pub fn add_method(
        &mut self,
        target: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Result<()> {
        let step = match kind {
            MemberKind::MultiMethod => "add_multi_method",
            MemberKind::PrivateMethod => "add_private_method",
            _ => "add_method",
        };
        if self.overriding_how(target, step)?.is_none() {
            return self.default_add_method(target, kind, name, method);
        }
        let name = self.symbol_str(name);
        self.ask_how(target, step, &[name, method.into()]).map(drop)
    }

    pub fn default_add_method(
        &mut self,
        target: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Result<()> {
        let existing = match kind {
            MemberKind::MultiMethod => None,
            MemberKind::PrivateMethod => self.types[target].private_methods.get(&name).copied(),
            _ => self.own_method(target, name)?,
        };
        if let Some(existing) = existing {
            return Err(self.duplicate_method(target, name, method, existing));
        }
        let it = &mut self.types[target];
        match kind {
            MemberKind::MultiMethod => it.multi_methods.push((name, method)),
            MemberKind::PrivateMethod => drop(it.private_methods.insert(name, method)),
            _ => drop(it.methods.insert(name, method)),
        }
        self.types.changed();
        if self.types.applying != Some(target) {
            self.emit(self.code(method).span, |vm| EventKind::MemberAdded {
                target,
                member: vm.method_member(target, kind, name, method),
            });
        }
        Ok(())
    }

    fn duplicate_method(
        &mut self,
        target: TypeId,
        name: Symbol,
        method: ObjectId,
        existing: ObjectId,
    ) -> Unwind {
        let (package, text) = (self.types[target].name.clone(), self.symbols[name].clone());
        let kind = if self.is_submethod(method) { "submethod" } else { "method" };
        let message = format!(
            "Package '{package}' already has a {kind} '{text}' (did you mean to declare a multi method?)"
        );
        let mut report = Diagnostic::new(DiagnosticKind::Error, message);
        if let Some(span) = self.code(existing).span {
            report = report.with_related(span, "the first one");
        }
        let attributes = [
            ("method", self.new_str(&text)),
            ("method-type", self.new_str(kind)),
            ("typename", self.new_str(&package)),
        ];
        self.throw_reported("X::Method::Duplicate", vec![report], &attributes)
    }

    /// The method or submethod that `target` itself has.
    pub fn own_method(&mut self, target: TypeId, name: Symbol) -> Result<Option<ObjectId>> {
        let (it, key) = (&self.types[target], (target, name.0, 1));
        let own = it.methods.get(&name).copied();
        if own.is_some() || !it.builtin || self.types.unlisted.get(key).is_some() {
            return Ok(own);
        }
        self.load_builtin_method(target, name)?;
        let loaded = self.types[target].methods.get(&name).copied();
        if loaded.is_none() && self.types[target].composed {
            self.types.unlisted.set(key, true);
        }
        Ok(loaded)
    }

    /// All methods and submethods that `target` itself has, in the order that they were added.
    pub fn own_methods(&mut self, target: TypeId) -> Result<Vec<(Symbol, ObjectId)>> {
        if self.types[target].builtin {
            for name in self.builtin_method_names(target) {
                self.own_method(target, name)?;
            }
        }
        Ok(self.types[target].methods.iter().map(|(&name, &method)| (name, method)).collect())
    }

    pub fn is_submethod(&self, method: ObjectId) -> bool {
        self.inherits(self.heap[method].class, ty::SUBMETHOD)
    }

    /// Gives each waiting multi candidate to a proto: the type's own, a copy of an ancestor's, or a new one.
    pub fn incorporate_multi_candidates(&mut self, target: TypeId) -> Result<()> {
        for (name, candidate) in core::mem::take(&mut self.types[target].multi_methods) {
            let own = self.own_method(target, name)?;
            let proto = match own.filter(|&own| {
                self.code(own).dispatcher.is_some() && self.code(own).builtin == self.code(candidate).builtin
            }) {
                Some(proto) => proto,
                None if own.is_some_and(|own| !self.code(own).builtin) => {
                    let (name, package) = (self.symbols[name].clone(), self.types[target].name.clone());
                    return Err(self.die(format!("Cannot have a multi candidate for '{name}' when an only method is also in the package '{package}'")));
                }
                None => self.add_proto(target, name, candidate, own)?,
            };
            self.add_candidate(proto, candidate);
        }
        Ok(())
    }

    /// `builtin` is the type's own built-in method of this name, which the proto takes the place of.
    fn add_proto(
        &mut self,
        target: TypeId,
        name: Symbol,
        candidate: ObjectId,
        builtin: Option<ObjectId>,
    ) -> Result<ObjectId> {
        let is_submethod = self.is_submethod(candidate);
        let mut inherited = None;
        if !is_submethod && !self.code(candidate).builtin {
            inherited = self.mro(target)?[1..].iter().find_map(|&ancestor| {
                let method = *self.types[ancestor].methods.get(&name)?;
                (self.code(method).dispatcher.is_some()
                    && !self.code(method).builtin
                    && !self.is_submethod(method))
                .then_some(method)
            });
        }
        let proto = match inherited {
            Some(inherited) => self.derive_dispatcher(inherited),
            None => {
                let signature = self.catch_all_signature(Some(target));
                let proto = self.new_proto(
                    if is_submethod { ty::SUBMETHOD } else { ty::METHOD },
                    name,
                    signature,
                    builtin,
                );
                let builtin = self.code(candidate).builtin;
                self.update_code(proto, |code| (code.package, code.builtin) = (Some(target), builtin));
                proto
            }
        };
        self.types[target].methods.shift_remove(&name);
        self.unrecorded_members(target, |vm| vm.add_method(target, MemberKind::Method, name, proto))?;
        Ok(proto)
    }

    /// A proto that only dispatches.
    pub fn new_proto(
        &mut self,
        class: TypeId,
        name: Symbol,
        signature: SignatureId,
        fallback: Option<ObjectId>,
    ) -> ObjectId {
        let mut dispatcher = Dispatcher::default();
        dispatcher.fallback = fallback;
        let dispatcher = Some(self.program.dispatchers.push(dispatcher));
        self.new_code(
            class,
            Code { dispatcher, signature: Some(signature), ..Code::new(name, Body::OnlyStar) },
        )
    }

    /// A copy of a proto, which can be given candidates without the original gaining them.
    pub fn derive_dispatcher(&mut self, proto: ObjectId) -> ObjectId {
        let derived = self.close_over(proto, self.code(proto).outer);
        if let Some(original) = self.code(proto).dispatcher {
            let copy = self.program.dispatchers.push(self.program.dispatchers[original].clone());
            self.update_code(derived, |code| code.dispatcher = Some(copy));
        }
        derived
    }

    /// Runs `step` without a `MemberAdded` event for what it adds to `target`.
    pub(super) fn unrecorded_members<T>(&mut self, target: TypeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.types.applying.replace(target);
        let result = step(self);
        self.types.applying = outer;
        result
    }

    /// `method ^name` becomes a method of the type's HOW, by way of a role that is mixed into that.
    pub fn compose_meta_methods(&mut self, target: TypeId) -> Result<()> {
        let mut methods: Vec<(Symbol, ObjectId)> = Vec::new();
        for &class in self.mro(target)?.iter() {
            for &(name, method) in &self.types[class].meta_methods {
                methods.extend(methods.iter().all(|&(seen, _)| seen != name).then_some((name, method)));
            }
        }
        // In Rakudo, `Array` and `Hash` are parameterized by a `^parameterize` of their own.
        if methods.is_empty() && (self.inherits(target, ty::ARRAY) || self.inherits(target, ty::HASH)) {
            let name = self.intern("parameterize");
            methods.extend(self.own_method(ty::CLASS_HOW, name)?.map(|method| (name, method)));
        }
        if methods.is_empty() {
            return Ok(());
        }
        self.quietly(|vm| {
            let role = vm.new_type(
                Some("<anon>"),
                super::Shape::Candidate { body: None, group: None, signatured: false },
            )?;
            vm.types[role].methods.extend(methods);
            vm.compose(role)?;
            let how = Value::Object(vm.how(target));
            vm.mix_in(how, &[role]).map(drop)
        })
    }
}
