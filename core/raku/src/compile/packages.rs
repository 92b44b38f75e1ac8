//! Classes, roles, modules and packages.

mod installation;

use super::Compiler;
use super::bodies::is_stub;
use crate::heap::Value;
use crate::vm::{Initial, Op, Parameter, ParameterKind, Result, SignatureId};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::{File, Span};
use syntax::ast::{self, Declarator, ExprKind, PackageDeclaration, Trait, TypeName};
use trace::{Archetype, TypeId, TypeKind};

/// A package that is being declared.
pub(super) struct Package {
    pub target: TypeId,
    pub keyword: String,
    /// What its code has used, to be checked once its roles have been composed.
    pub attribute_uses: Vec<(Symbol, Span)>,
    pub private_calls: Vec<(Symbol, Span)>,
    /// Attributes that were declared without a twigil.
    pub attribute_aliases: Vec<String>,
}

impl Package {
    pub fn new(target: TypeId) -> Self {
        Self {
            target,
            keyword: String::new(),
            attribute_uses: Vec::new(),
            private_calls: Vec::new(),
            attribute_aliases: Vec::new(),
        }
    }
}

impl Compiler<'_, '_> {
    pub(super) fn package_declaration(&mut self, declaration: &PackageDeclaration) -> Result<()> {
        self.move_to(declaration.header);
        if declaration.name.is_some() && declaration.declarator != Some(Declarator::Augment) {
            let keyword = &declaration.keyword;
            self.refuse_ours_in_role(declaration.declarator, keyword)?;
        }
        if let Some(name) = declaration.name.as_deref().filter(|it| {
            (super::names::PSEUDO_PACKAGES.contains(it) || ["OUR", "PROCESS"].contains(it))
                && self.file != File::Library
        }) {
            let message = format!("Cannot use pseudo package {name} in package name");
            return Err(self.error(
                "X::PseudoPackage::InDeclaration",
                message,
                &[("pseudo-package", name), ("action", "package name")],
            ));
        }
        let target = match &*declaration.keyword {
            _ if declaration.declarator == Some(Declarator::Supersede) => {
                return Err(self.vm.not_supported("'supersede'"));
            }
            keyword @ ("knowhow" | "native") => return Err(self.vm.not_supported(&format!("'{keyword}'"))),
            _ if declaration.declarator == Some(Declarator::Augment) => self.augmented_type(declaration)?,
            "role" => return self.role_declaration(declaration),
            _ => self.declared_package(declaration)?,
        };
        if is_stub(&declaration.body) {
            self.vm.objects[target].is_stub = true;
            self.stubs.push((target, declaration.header));
        } else {
            self.vm.objects[target].is_stub = false;
            self.open_package(target, declaration);
            let compiled = self.scoped(true, &mut |compiler| {
                compiler.declare_package_constants(target);
                compiler.package_body(target, declaration)
            });
            self.document(Some(crate::objects::Documented::Type(target)), declaration.body.span.end);
            self.finish_package(target, compiled)?;
        }
        self.export(&declaration.traits, declaration.name.as_deref(), target.into())?;
        self.emit(Op::Type(target));
        Ok(())
    }

    /// A new type, or the stub that this declaration completes.
    #[inline(never)]
    fn declared_package(&mut self, declaration: &PackageDeclaration) -> Result<TypeId> {
        let kind = match &*declaration.keyword {
            "module" => TypeKind::Module,
            "package" => TypeKind::Package,
            _ => TypeKind::Class,
        };
        let Some(name) = &declaration.name else { return self.new_package(declaration, None, kind) };
        let earlier = self.already_declared(declaration.declarator, name)?.and_then(Value::as_type);
        if let Some(stub) = earlier.filter(|&it| {
            self.vm.types[it].kind() == kind && (self.vm.objects[it].is_stub || is_stub(&declaration.body))
        }) {
            let header = self.place(declaration.header);
            self.vm.types[stub].set_span(header);
            return Ok(stub);
        }
        let full_name = self.full_name(name);
        let target = self.new_package(declaration, Some(&full_name), kind)?;
        // A `package` only opens a namespace, which a module or a class of another file may have already.
        match earlier.filter(|&it| {
            kind == TypeKind::Package
                && (self.vm.types[it].kind() == kind || matches!(self.file, File::Module { .. }))
        }) {
            Some(earlier)
                if !["EXPORT", "EXPORTHOW"].contains(&&**name) && !self.vm.types[earlier].is_builtin() =>
            {
                self.vm.objects[target].stash = Some(self.vm.stash(earlier));
                if !name.contains("::") {
                    self.install_over(name, earlier.into());
                }
            }
            _ => self.install(declaration.declarator, name, target.into())?,
        }
        Ok(target)
    }

    /// The HOW that a module has given this keyword.
    pub(super) fn declarator(&self, keyword: &str) -> Option<TypeId> {
        self.vm.program.variables[self.lookup(&format!("{}{keyword}", super::imports::DECLARATOR))?]
            .constant?
            .as_type()
    }

    fn new_package(
        &mut self,
        declaration: &PackageDeclaration,
        name: Option<&str>,
        kind: TypeKind,
    ) -> Result<TypeId> {
        let Some(how) = self.declarator(&declaration.keyword) else {
            let target = self.vm.meta().new_plain_type(name, kind)?;
            if declaration.keyword == "grammar" {
                self.vm.give_how(target, ty::GRAMMAR_HOW)?;
            }
            return Ok(target);
        };
        let named = Vec::from_iter(name.map(|name| (self.vm.intern("name"), self.vm.new_str(name))));
        let args = self.vm.push_capture(&[how.into()], &metamodel::Capture { named, positional: Vec::new() });
        self.vm.call_method_with("new_type", args).map(|made| self.vm.class_of(made))
    }

    fn open_package(&mut self, target: TypeId, declaration: &PackageDeclaration) {
        self.document(Some(crate::objects::Documented::Type(target)), declaration.header.start);
        self.packages.push(Package { keyword: declaration.keyword.clone(), ..Package::new(target) });
        self.vm.package = Some(target);
    }

    fn augmented_type(&mut self, declaration: &PackageDeclaration) -> Result<TypeId> {
        let name = declaration.name.as_deref().unwrap_or("");
        if !self.pragmas().monkey_typing {
            return Err(self.error(
                "X::Syntax::Augment::WithoutMonkeyTyping",
                "augment not allowed without 'use MONKEY-TYPING'".into(),
                &[],
            ));
        }
        if !declaration.adverbs.is_empty() {
            return Err(self.error(
                "X::Syntax::Augment::Adverb",
                "Cannot put adverbs on a typename when augmenting".into(),
                &[],
            ));
        }
        let Some(Value::Type(target)) = self.constant(name)? else {
            self.vm.refuse_if_core(name)?;
            return Err(self.error(
                "X::Augment::NoSuchType",
                format!("You tried to augment class {name}, but it does not exist"),
                &[("package", name), ("package-kind", "class")],
            ));
        };
        self.vm.meta().complete(target)?;
        if !self.vm.meta().has_archetype(target, Archetype::Augmentable)? {
            return Err(self.error(
                "X::Syntax::Augment::Illegal",
                format!("Cannot augment {name} because it is closed"),
                &[("package", name)],
            ));
        }
        Ok(target)
    }

    pub(super) fn declare_package_constants(&mut self, target: TypeId) {
        let names: &[&str] = match self.vm.types[target].kind() {
            TypeKind::Candidate => &["$?ROLE", "::?ROLE"],
            TypeKind::Module => &["$?MODULE", "::?MODULE"],
            TypeKind::Package => &[],
            _ => &["$?CLASS", "::?CLASS"],
        };
        for name in names.iter().chain(&["$?PACKAGE", "::?PACKAGE"]) {
            self.declare_constant(name, target.into());
        }
    }

    fn package_body(&mut self, target: TypeId, declaration: &PackageDeclaration) -> Result<()> {
        for adverb in &declaration.adverbs {
            let ExprKind::Pair { key, value } = &adverb.kind else { continue };
            let Some(key) = ["ver", "auth", "api"].into_iter().find(|known| known == key) else {
                return Err(self.error(
                    "X::Syntax::Type::Adverb",
                    format!(
                        "Cannot use adverb {key} on a type name (only 'ver', 'auth' and 'api' are understood)"
                    ),
                    &[("adverb", key)],
                ));
            };
            let value = self.evaluate(value)?;
            let value = self.vm.call_setting("__type-property", &[(key == "ver").into(), value])?;
            self.vm.objects[target].set_property(key, value);
        }
        declaration.traits.iter().try_for_each(|written| self.apply_trait(target.into(), written))?;
        self.refuse_placeholders(&declaration.body)?;
        self.block_contents(&declaration.body, false)
    }

    /// Composes the package whose body has just been `compiled`, and checks what its code used.
    #[inline(never)]
    fn finish_package(&mut self, target: TypeId, compiled: Result<()>) -> Result<()> {
        let Package { mut attribute_uses, private_calls, .. } =
            self.packages.pop().unwrap_or_else(|| Package::new(target));
        attribute_uses.retain(|&(name, _)| self.vm.meta().own_attribute(target, name).is_none());
        let composed = compiled.and_then(|()| self.vm.model.compose(self.vm, target));
        self.vm.package = self.packages.last().map(|package| package.target);
        // After an EVAL has failed, the name may be declared again.
        self.vm.objects[target].is_abandoned = composed.is_err();
        composed.inspect_err(|signal| self.vm.blame(target, signal))?;
        let is_populated = self.file != File::Library && !self.vm.model.has_prototypes();
        if self.vm.types[target].is_declared_class() && is_populated {
            self.vm.add_populate(target)?;
        }
        if let Some(&(name, span)) =
            attribute_uses.iter().find(|&&(name, _)| self.vm.meta().own_attribute(target, name).is_none())
        {
            return Err(self.at(span, |compiler| {
                compiler.undeclared_attribute(target, &compiler.vm.symbols[name].clone())
            }));
        }
        if self.vm.types[target].is_declared_class() {
            self.private_calls.extend(private_calls.into_iter().map(|(name, span)| (target, name, span)));
        }
        Ok(())
    }

    /// Rakudo looks for the private methods that classes call only when the whole unit is declared.
    pub(super) fn check_private_calls(&mut self) -> Result<()> {
        for (class, name, span) in core::mem::take(&mut self.private_calls) {
            self.at(span, |compiler| {
                compiler.vm.model.find_private_method(compiler.vm, class.into(), class, name)
            })?;
        }
        Ok(())
    }

    fn role_declaration(&mut self, declaration: &PackageDeclaration) -> Result<()> {
        let group = declaration
            .name
            .as_ref()
            .map(|name| self.role_group(declaration.declarator, name))
            .transpose()?;
        if let Some(group) = group.filter(|_| is_stub(&declaration.body)) {
            self.emit(Op::Type(group));
            return Ok(());
        }
        let (name, signatured) = (
            group.map(|group| self.vm.types[group].name().clone()),
            declaration.signature.as_ref().is_some_and(needs_arguments),
        );
        let candidate = self.vm.meta().new_candidate(name.as_deref(), group, signatured)?;
        if let Some(how) = self.declarator("role") {
            self.vm.give_how(candidate, how)?;
        }
        self.open_package(candidate, declaration);
        let compiled =
            self.role_body(candidate, declaration).map(|body| self.vm.meta().set_body_block(candidate, body));
        self.finish_package(candidate, compiled)?;
        if let Some(group) = group {
            self.vm.meta().add_possibility(group, candidate)?;
            self.export(&declaration.traits, declaration.name.as_deref(), group.into())?;
        }
        self.emit(Op::Type(candidate));
        Ok(())
    }

    fn role_group(&mut self, declarator: Option<Declarator>, name: &str) -> Result<TypeId> {
        if let Some(Value::Type(group)) = self.already_declared(declarator, name)?
            && (self.vm.types[group].kind() == TypeKind::Group)
        {
            return Ok(group);
        }
        let full_name = self.full_name(name);
        let group = self.vm.meta().new_group(Some(&full_name))?;
        self.install(declarator, name, group.into())?;
        Ok(group)
    }

    /// The body is a multi sub that takes the class and the role's parameters. It gives the role,
    /// and its own scope as the type environment.
    fn role_body(&mut self, candidate: TypeId, declaration: &PackageDeclaration) -> Result<Value> {
        let mut binder = self.new_binder(ty::ANY, false);
        binder.default_type = ty::MU;
        let signature = binder.signature;
        let code = self.code_unit(ty::SUB, false, |compiler| {
            compiler.routine_scope = compiler.scope;
            compiler.emit(Op::CheckArguments(signature));
            compiler.consumer_parameter(binder.signature)?;
            compiler.declare_package_constants(candidate);
            if let Some(written) = &declaration.signature {
                compiler.vm.program.signatures[signature].text = compiler.source_text(written.span);
                compiler.parameters(binder, &written.parameters)?;
            }
            compiler.emit(Op::BindingDone);

            let concretization = compiler.declare("$?CONCRETIZATION", Initial::Unbound);
            compiler.call_setting("__concretization", 0);
            compiler.bind(concretization);
            compiler.emit(Op::Type(ty::MU));
            compiler.bind_topic();
            compiler.package_body(candidate, declaration)?;

            compiler.capture_scope(compiler.scope)?;
            compiler.emit_all(&[
                Op::Type(candidate),
                Op::Context { scope: compiler.scope, local: None },
                Op::List(2),
            ]);
            Ok(())
        })?;
        self.vm.update_code(code, |code| {
            (code.signature, code.multi, code.package) = (Some(signature), true, Some(candidate))
        });
        Ok(code.into())
    }

    fn consumer_parameter(&mut self, signature: SignatureId) -> Result<()> {
        const NAMES: [&str; 2] = ["$?CLASS", "::?CLASS"];
        let type_captures = NAMES.map(|name| self.vm.intern(name)).into();
        let consumer = self.vm.add_parameter(Parameter {
            type_captures,
            ..Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature)
        });
        self.emit(Op::Argument(consumer));
        for name in NAMES {
            let generic = self.vm.quietly(|vm| vm.meta().new_plain_type(Some(name), TypeKind::Generic))?;
            self.bind_type_capture(name, generic);
        }
        self.emit(Op::Pop);
        Ok(())
    }

    fn current_package(&mut self, keyword: &str) -> Result<TypeId> {
        let package = self.packages.last().map(|package| package.target);
        package.ok_or_else(|| self.vm.die(format!("'{keyword}' can only be used inside a class or a role")))
    }

    pub(super) fn also(&mut self, traits: &[Trait]) -> Result<()> {
        let target = self.current_package("also")?;
        traits.iter().try_for_each(|written| self.apply_trait(target.into(), written))?;
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }

    pub(super) fn trusts(&mut self, name: &TypeName) -> Result<()> {
        let (target, trusted) = (self.current_package("trusts")?, self.declared_type(name, "trusts")?);
        self.vm.types[target].add_trustee(trusted);
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }

    pub(super) fn check_stubs(&mut self) -> Result<()> {
        let Some(&(stub, span)) = self
            .stubs
            .iter()
            .find(|&&(stub, _)| self.vm.objects[stub].is_stub && !self.vm.types[stub].is_composed())
        else {
            return Ok(());
        };
        let message = format!(
            "The following packages were stubbed but not defined:\n    {}",
            self.vm.types[stub].name()
        );
        Err(self.at(span, |compiler| compiler.error("X::Package::Stubbed", message, &[])))
    }
}

/// Rakudo's test of whether a candidate is signatured. One that is not can answer for its group.
fn needs_arguments(signature: &ast::Signature) -> bool {
    match &signature.parameters[..] {
        [] => false,
        [only] => {
            let named = matches!(only.kind, ast::ParameterKind::Named(_));
            !only.optional.unwrap_or(named || only.default.is_some())
        }
        _ => true,
    }
}
