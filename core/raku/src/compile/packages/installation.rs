//! Putting a declared name where it can be found: in its scope, and unless it is `my`, in its package.

use crate::compile::names::split_qualified;
use crate::compile::{Compiler, Origin};
use crate::heap::{ObjectId, Value};
use crate::metamodel::Shape;
use crate::vm::Result;
use alloc::{format, string::String};
use session::Diagnostic;
use session::DiagnosticKind;
use syntax::ast::Declarator;

fn is_ours(declarator: Option<Declarator>) -> bool {
    !matches!(declarator, Some(Declarator::My | Declarator::Anon))
}

impl Compiler<'_, '_> {
    /// What `.^name` gives for a type declared here.
    pub(in crate::compile) fn full_name(&self, name: &str) -> String {
        match (name.strip_prefix("GLOBAL::"), self.packages.last()) {
            (Some(global), _) => global.into(),
            (None, Some(package)) => format!("{}::{name}", self.vm.types[package.target].name),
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
        let report = Diagnostic::new(
            DiagnosticKind::Error,
            format!("Cannot declare our-scoped {what} inside of a role"),
        )
        .with_hint("declare it with 'my', or outside the role");
        Err(self.error_reported("X::Declaration::OurScopeInRole", report, &[("declaration", what)]))
    }

    pub(in crate::compile) fn in_role(&self) -> bool {
        self.packages
            .last()
            .is_some_and(|package| matches!(self.vm.types[package.target].shape, Shape::Candidate { .. }))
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
        if self.origin == Origin::Setting {
            return Ok(crate::metamodel::core_type_named(name).map(Value::Type));
        }
        Ok(match split_qualified(name) {
            Some((path, last)) => {
                let stash = self.stash_for_declaration(path, is_ours(declarator))?;
                self.vm.hash_get(stash, &last)
            }
            None if is_ours(declarator) => {
                let stash = self.current_stash();
                self.vm.hash_get(stash, name)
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
        if self.origin == Origin::Setting {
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
                if self.vm.types[implied].shape == Shape::Package && self.vm.types[implied].builtin =>
            {
                self.vm.types[new].stash = self.vm.types[implied].stash;
            }
            (Some(_), _) => return Err(self.redeclaration("symbol", name)),
        }
        let (stash, key) = match split_qualified(name) {
            Some((path, last)) => (Some(self.stash_for_declaration(path, is_ours(declarator))?), last),
            None => {
                self.declare_constant(name, value);
                (is_ours(declarator).then(|| self.current_stash()), name.into())
            }
        };
        if let Some(stash) = stash {
            self.vm.hash_insert(stash, key.into(), value);
        }
        Ok(())
    }

    /// Two enums may have a key in common. The name then means the later one's member.
    pub(in crate::compile) fn install_enum_member(
        &mut self,
        declarator: Option<Declarator>,
        key: &str,
        member: Value,
    ) {
        self.declare_constant(key, member);
        if self.origin == Origin::Setting {
            self.vm.define_in_setting(key, member);
        } else if is_ours(declarator) {
            let stash = self.current_stash();
            self.vm.hash_insert(stash, key.into(), member);
        }
    }

    /// The stash of the package at `path`, which is made if there is none.
    pub(in crate::compile) fn stash_for_declaration(&mut self, path: &str, ours: bool) -> Result<ObjectId> {
        if let Some(stash) = self.resolve_stash(path)? {
            return Ok(stash);
        }
        let name = self.full_name(path);
        let package = self.vm.quietly(|vm| vm.new_type(Some(&name), Shape::Package))?;
        self.install((!ours).then_some(Declarator::My), path, package.into())?;
        Ok(self.vm.stash(package))
    }
}
