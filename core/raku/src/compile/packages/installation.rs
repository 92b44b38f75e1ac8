//! Putting a declared name where it can be found: in its scope, and unless it is `my`, in its package.

use crate::compile::Compiler;
use crate::compile::names::split_qualified;
use crate::heap::{ObjectId, Value};
use crate::vm::Result;
use alloc::format;
use alloc::string::String;
use session::{Diagnostic, File};
use syntax::ast::Declarator;
use trace::TypeKind;

fn is_ours(declarator: Option<Declarator>) -> bool {
    !matches!(declarator, Some(Declarator::My | Declarator::Anon))
}

impl Compiler<'_, '_> {
    /// What `.^name` gives for a type declared here.
    pub(in crate::compile) fn full_name(&self, name: &str) -> String {
        match (name.strip_prefix("GLOBAL::"), self.packages.last()) {
            (Some(global), _) => global.into(),
            (None, Some(package)) => format!("{}::{name}", self.vm.types[package.target].name()),
            (None, None) => name.into(),
        }
    }

    /// A role's body runs once for each class, so it has no one package to put a name in.
    pub(in crate::compile) fn refuse_ours_in_role(
        &mut self,
        declarator: Option<Declarator>,
        what: &str,
    ) -> Result<()> {
        if !is_ours(declarator) || !self.in_role() {
            return Ok(());
        }
        let report = Diagnostic::error(format!("Cannot declare our-scoped {what} inside of a role"))
            .with_hint("declare it with 'my', or outside the role");
        Err(self.error_reported("X::Declaration::OurScopeInRole", report, &[("declaration", what)]))
    }

    pub(in crate::compile) fn in_role(&self) -> bool {
        self.packages
            .last()
            .is_some_and(|package| self.vm.types[package.target].kind() == TypeKind::Candidate)
    }

    /// What has this name in the place where a declaration would put it.
    pub(super) fn already_declared(
        &mut self,
        declarator: Option<Declarator>,
        name: &str,
    ) -> Result<Option<Value>> {
        if declarator == Some(Declarator::Anon) {
            return Ok(None);
        }
        if let Some(variable) = self.declared_here(name) {
            return Ok(Some(self.vm.program.variables[variable].constant.unwrap_or(Value::NIL)));
        }
        if self.file == File::Library {
            return Ok(metamodel::core_type_named(name).map(Value::Type));
        }
        Ok(match split_qualified(name) {
            Some((path, last)) => {
                let stash = self.stash_for_declaration(path, is_ours(declarator))?;
                self.vm.hash_get(stash, &last)
            }
            None if is_ours(declarator) => {
                let stash = self.current_stash();
                let is_hidden = stash == self.vm.global && self.vm.modules.hidden.contains(name);
                let is_namespace =
                    |it: &Value| it.as_type().is_some_and(|it| self.vm.types[it].kind() == TypeKind::Package);
                self.vm.hash_get(stash, name).filter(|it| !is_hidden || is_namespace(it))
            }
            None => None,
        })
    }

    pub(in crate::compile) fn install(
        &mut self,
        declarator: Option<Declarator>,
        name: &str,
        value: Value,
    ) -> Result<()> {
        if declarator == Some(Declarator::Anon) {
            return Ok(());
        }
        if self.file == File::Library {
            // At once, because compiling it may load another declaration that mentions it.
            if self.packages.is_empty() && is_ours(declarator) {
                self.vm.define_in_setting(name, value);
            }
            self.declare_constant(name, value);
            return Ok(());
        }

        match (self.already_declared(declarator, name)?, value) {
            (None, _) => {}
            // `A::B` made an empty `A`, whose contents a later `A` takes over.
            (Some(Value::Type(implied)), Value::Type(new))
                if self.vm.types[implied].kind() == TypeKind::Package
                    && self.vm.types[new].kind() != TypeKind::Package
                    // As in `unit module A::B; class A::B { }`.
                    || self.vm.types[implied].kind() == TypeKind::Module
                        && self.packages.last().is_some_and(|it| it.target == implied)
                    || self.vm.objects[implied].is_abandoned
                    || self.is_implied_package(implied.into()) =>
            {
                self.vm.objects[new].stash = self.vm.objects[implied].stash;
            }
            (Some(_), _) if ["EXPORT", "EXPORTHOW"].contains(&name) => {}
            (Some(_), _) => return Err(self.redeclaration("symbol", name)),
        }
        if let (Some(stash), Value::Type(package)) = (self.file_stash(name), value) {
            self.vm.objects[package].stash = Some(stash);
            self.declare_constant(name, value);
            return Ok(());
        }
        let (stash, key) = match split_qualified(name) {
            Some((path, last)) => (Some(self.stash_for_declaration(path, is_ours(declarator))?), last),
            None => {
                self.declare_constant(name, value);
                (is_ours(declarator).then(|| self.current_stash()), name.into())
            }
        };
        if let Some(stash) = stash {
            self.put_in_stash(stash, &key, value);
        }
        Ok(())
    }

    fn put_in_stash(&mut self, stash: ObjectId, name: &str, value: Value) {
        if stash == self.vm.global {
            self.offer.globals.insert(name.into());
            self.vm.modules.hidden.swap_remove(name);
        }
        self.vm.hash_insert(stash, name.into(), value);
    }

    /// Declares `name` here and in the current package, whatever has that name already.
    pub(super) fn install_over(&mut self, name: &str, value: Value) {
        self.declare_constant(name, value);
        let stash = self.current_stash();
        self.put_in_stash(stash, name, value);
    }

    /// A constant of another scope may have this name, and gives up its place in the package.
    pub(in crate::compile) fn install_constant(
        &mut self,
        declarator: Option<Declarator>,
        name: &str,
        value: Value,
    ) -> Result<()> {
        let is_plain = is_ours(declarator) && self.file != File::Library && split_qualified(name).is_none();
        if !is_plain
            || self.declared_here(name).is_some()
            || self.already_declared(declarator, name)?.is_none_or(|it| !it.is_concrete())
        {
            return self.install(declarator, name, value);
        }
        self.install_over(name, value);
        Ok(())
    }

    fn is_implied_package(&self, value: Value) -> bool {
        value
            .as_type()
            .is_some_and(|it| self.vm.types[it].kind() == TypeKind::Package && self.vm.types[it].is_builtin())
    }

    /// Two enums of one scope may have a key in common. The name then means neither.
    pub(in crate::compile) fn install_enum_member(
        &mut self,
        declarator: Option<Declarator>,
        key: &str,
        member: Value,
    ) {
        let earlier = self.declared_here(key).and_then(|it| self.vm.program.variables[it].constant);
        let is_clash = earlier.is_some_and(|it| self.vm.enum_key(it).is_some() || it == Value::Absent)
            && self.file != File::Library;
        self.declare_constant(key, if is_clash { Value::Absent } else { member });
        if self.file == File::Library {
            self.vm.define_in_setting(key, member);
        } else if is_ours(declarator) {
            let stash = self.current_stash();
            self.put_in_stash(stash, key, member);
        }
    }

    /// The stash of the package at `path`, which is made if there is none.
    pub(in crate::compile) fn stash_for_declaration(&mut self, path: &str, ours: bool) -> Result<ObjectId> {
        let outermost = path.split("::").next().unwrap_or(path);
        if let Some(stash) = self.file_stash(path) {
            return Ok(stash);
        }
        // Files share a package by declaring into it, whether or not they have used each other.
        if let Some(shared) = self.vm.hash_get(self.vm.global, outermost).filter(|_| ours) {
            match self.constant(outermost)? {
                None if self.packages.is_empty() => drop(self.declare_constant(outermost, shared)),
                found
                    if found.map(|it| self.vm.stash(self.vm.class_of(it)))
                        != Some(self.vm.stash(self.vm.class_of(shared))) =>
                {
                    return self.nested_stash(path, ours);
                }
                _ => {}
            }
            self.offer.globals.insert(outermost.into());
        }
        self.nested_stash(path, ours)
    }

    fn nested_stash(&mut self, path: &str, ours: bool) -> Result<ObjectId> {
        if let Some(stash) = self.resolve_stash(path)? {
            return Ok(stash);
        }
        let name = self.full_name(path);
        let package = self.vm.quietly(|vm| vm.meta().new_plain_type(Some(&name), TypeKind::Package))?;
        self.install((!ours).then_some(Declarator::My), path, package.into())?;
        Ok(self.vm.stash(package))
    }
}
