//! Names of types and constants, with whatever arguments, smiley or coercion follows.

use super::Compiler;
use super::names::Meaning;
use crate::heap::{Capture, Value};
use crate::vm::{Op, Result};
use alloc::format;
use metamodel::ty;
use session::{Diagnostic, File};
use syntax::ast::{Expr, ExprKind, Smiley, TypeName};
use trace::{TypeId, TypeKind};

impl Compiler<'_, '_> {
    /// A name in an expression.
    pub(super) fn term(&mut self, name: &TypeName) -> Result<()> {
        let is_bare = name.arguments.is_none() && name.smiley.is_none() && name.call.is_none();
        if is_bare {
            return match name.name.as_str() {
                "self" if self.lookup("self").is_none() => Err(self.error(
                    "X::Syntax::Self::WithoutObject",
                    "'self' used where no object is available".into(),
                    &[],
                )),
                // A method of a `Proxy` is called on its `.VAR`, and gives the container back.
                "self"
                    if self.packages.last().is_some_and(|it| {
                        self.vm.types[it.target].parents().contains(&metamodel::ty::PROXY)
                    }) =>
                {
                    self.load_name("self").map(|()| self.call_setting("__contained", 1))
                }
                name => self.load_name(name),
            };
        }
        // The parser takes `A::B::A()` for a coercion, if `A` is a package too.
        if let Some(arguments) = &name.call
            && name.name.contains("::")
            && self.resolve(&name.name)?.is_none()
            && self.resolve(&alloc::format!("&{}", name.name))?.is_some()
        {
            return self.named_call(&name.name, arguments);
        }
        // The setting's terms wait until they run, so that using one declaration does not compile others.
        let waits = self.file == File::Library
            && matches!(self.resolve(&name.name)?, Some(Meaning::Setting(_)) | None);
        match if waits { None } else { self.static_term(name)? } {
            Some(Value::Type(known)) => {
                self.anticipate(known, None);
                self.emit_type(known)
            }
            Some(value) => {
                self.emit_value(value);
                Ok(())
            }
            None => self.dynamic_term(name),
        }
    }

    #[inline(never)]
    fn dynamic_term(&mut self, name: &TypeName) -> Result<()> {
        if let Some(arguments) = &name.call {
            self.term(&TypeName { call: None, ..name.clone() })?;
            return self.invoke_top(arguments);
        }
        self.load_name(&name.name)?;
        if let Some(arguments) = &name.arguments {
            let is_value = match self.resolve(&name.name)? {
                Some(Meaning::Variable(id)) => {
                    self.vm.program.variables[id].generic.is_none()
                        && self.vm.program.variables[id].constant.is_none_or(Value::is_concrete)
                }
                _ => self.constant(&name.name)?.is_some_and(Value::is_concrete),
            };
            if is_value {
                // A sigilless variable is indexed, not parameterized.
                arguments.iter().try_for_each(|index| self.expression(index))?;
                if arguments.len() > 1 {
                    self.emit(Op::List(arguments.len() as u32));
                }
                self.call_setting("__index", 1 + u32::from(!arguments.is_empty()));
            } else {
                let site = self.arguments(arguments, 1)?;
                self.call_setting_at("__parameterize", site);
            }
        }
        if let Some(smiley @ (Smiley::Defined | Smiley::Undefined)) = name.smiley {
            self.emit(Op::Bool(smiley == Smiley::Defined));
            self.call_setting("__definite", 2);
        }
        Ok(())
    }

    /// Emits a type. One that mentions generics is instantiated each time that this runs.
    pub(super) fn emit_type(&mut self, target: TypeId) -> Result<()> {
        if !self.vm.types[target].is_generic() {
            self.emit(Op::Type(target));
            return Ok(());
        }
        let capture = self
            .lookup(self.vm.types[target].name())
            .filter(|&it| self.vm.program.variables[it].generic == Some(target));
        match capture {
            Some(variable) => self.load(variable),
            None => {
                self.emit(Op::Type(target));
                self.emit_generics_context()?;
                self.call_setting("__instantiate", 2);
            }
        }
        Ok(())
    }

    pub(super) fn emit_generics_context(&mut self) -> Result<()> {
        self.emit_context(&|_, variable| variable.generic.is_some())
    }

    /// What a name means, if nothing about it has to wait for run time.
    pub(super) fn static_term(&mut self, name: &TypeName) -> Result<Option<Value>> {
        self.term_value(name, false)
    }

    /// What a name in a declaration means. Its arguments are evaluated now, whatever they are.
    pub(super) fn declared_term(&mut self, name: &TypeName, place: &str) -> Result<Value> {
        self.at(name.span, |compiler| match compiler.term_value(name, true)? {
            Some(value) => Ok(value),
            None if let Some(stand_in) = compiler.stand_in(&name.name, place == "'does'")? => {
                Ok(stand_in.into())
            }
            None => {
                compiler.vm.refuse_if_core(&name.name)?;
                let class = if place.starts_with("parameter") {
                    "X::Parameter::InvalidType"
                } else {
                    "X::InvalidType"
                };
                let hint = compiler
                    .suggestion(&name.name)
                    .unwrap_or_else(|| "a type must be declared above its first use".into());
                let report = Diagnostic::error(format!("Invalid typename '{}' in {place}.", name.name))
                    .with_hint(hint);
                Err(compiler.error_reported(class, report, &[("typename", &name.name)]))
            }
        })
    }

    pub(super) fn declared_type(&mut self, name: &TypeName, place: &str) -> Result<TypeId> {
        let value = self.declared_term(name, place)?;
        Ok(self.vm.class_of(value))
    }

    /// A variable's, an attribute's or a parameter's type, with the smiley that a pragma gives it. `kind` says which.
    pub(super) fn with_implied_smiley(&self, name: &TypeName, kind: usize) -> TypeName {
        let implied = self.pragmas().smileys[kind]
            .map(|definite| if definite { Smiley::Defined } else { Smiley::Undefined });
        TypeName { smiley: name.smiley.or(implied), ..name.clone() }
    }

    #[inline(never)]
    fn term_value(&mut self, name: &TypeName, in_declaration: bool) -> Result<Option<Value>> {
        let Some(value) = self.constant(&name.name)? else { return Ok(None) };
        let Value::Type(mut target) = value else {
            return Ok(Some(value)
                .filter(|_| name.arguments.is_none() && name.call.is_none() && !value.is_container()));
        };
        // Whether the parentheses make a coercion type is settled first, so that nothing is made in vain.
        let source = match name.call.as_deref() {
            None => None,
            Some([]) => Some(ty::ANY),
            Some([source @ Expr { kind: ExprKind::Name(_), .. }]) => {
                match self.argument_value(source, in_declaration)? {
                    Some(Value::Type(source)) => Some(source),
                    _ => return Ok(None),
                }
            }
            Some(_) => return Ok(None),
        };

        if let Some(arguments) = &name.arguments {
            let Some(arguments) = self.static_arguments(arguments, in_declaration)? else { return Ok(None) };
            if self.vm.types[target].kind() == TypeKind::Generic {
                return Ok(None);
            }
            let parameterized = self.vm.meta().parameterize(target, arguments)?;
            let Value::Type(parameterized) = parameterized else { return Ok(Some(parameterized)) };
            target = parameterized;
        }
        if let Some(smiley @ (Smiley::Defined | Smiley::Undefined)) = name.smiley {
            target = self.vm.meta().definite_type(target, smiley == Smiley::Defined)?;
        }
        source
            .map_or(Ok(target), |source| self.vm.meta().coercion_type(target, source))
            .map(|target| Some(target.into()))
    }

    fn argument_value(&mut self, argument: &Expr, in_declaration: bool) -> Result<Option<Value>> {
        if in_declaration { self.evaluate(argument).map(Some) } else { self.fold(argument) }
    }

    pub(super) fn static_arguments(
        &mut self,
        arguments: &[Expr],
        in_declaration: bool,
    ) -> Result<Option<Capture>> {
        if in_declaration
            && arguments
                .iter()
                .any(|it| matches!(&it.kind, ExprKind::Prefix { operator, .. } if operator == "|"))
        {
            let capture =
                self.evaluate(&Expr { kind: ExprKind::Capture(arguments.to_vec()), span: self.span })?;
            return self.vm.parts_of(capture).map(Some);
        }
        let mut capture = Capture::default();
        for argument in arguments {
            let (key, value) = if let ExprKind::Pair { key, value } = &argument.kind {
                (Some(key), &**value)
            } else {
                (None, argument)
            };
            let Some(value) = self.argument_value(value, in_declaration)? else { return Ok(None) };
            match key {
                Some(key) => capture.named.push((self.vm.intern(key), value)),
                None => capture.positional.push(value),
            }
        }
        Ok(Some(capture))
    }
}
