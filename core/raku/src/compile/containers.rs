//! What a declaration says of the container of a variable or an attribute.

use super::Compiler;
use super::variables::Declared;
use crate::heap::Value;
use crate::vm::{ContainerSpec, Result};
use alloc::format;
use metamodel::ty;
use syntax::ast::{TraitKind, VariableDeclaration};

impl Compiler<'_, '_> {
    /// What the declaration says of the container: its types, its `where`, and `is default` or `is SomeType`.
    pub(super) fn container_spec(&mut self, declared: Declared, name: &str) -> Result<ContainerSpec> {
        let of = declared.of.or(declared
            .all_traits()
            .find_map(|it| if let TraitKind::Of(of) = &it.kind { Some(of) } else { None }));
        let of = of
            .map(|of| {
                self.declared_type(
                    &self.with_implied_smiley(
                        of,
                        usize::from(declared.declaration.declarator == syntax::ast::Declarator::Has),
                    ),
                    "declaration",
                )
            })
            .transpose()?;
        let mut spec = ContainerSpec::new(self.vm.intern(name), declared.sigil().unwrap_or('$'), of);
        if let Some(constraint) = &declared.declaration.constraint {
            let refinement = self.refinement(constraint)?;
            spec.of =
                Some(self.vm.meta().new_subset(None, of.unwrap_or(ty::ANY), Some(refinement.into()))?);
        }
        spec.key = declared
            .declaration
            .key_type
            .as_ref()
            .map(|key| self.declared_type(key, "declaration"))
            .transpose()?;
        if let (Some(key), '%') = (&declared.declaration.shape, spec.sigil) {
            spec.key = Some(self.evaluate(key).map(|key| self.vm.class_of(key))?);
        }
        for written in declared.all_traits() {
            match &written.kind {
                TraitKind::Is { name, argument: Some(default) } if name.name == "default" => {
                    spec.default = Some(self.evaluate(default)?)
                }
                TraitKind::Is { name, argument: None } if spec.sigil != '$' => {
                    spec.class = self.static_term(name)?.and_then(Value::as_type).or(spec.class)
                }
                _ => {}
            }
        }
        if spec.default.is_some()
            && spec.sigil == '$'
            && of.is_some_and(|of| self.vm.types[of].native_box().is_some())
        {
            return Err(self.error(
                "X::Comp::Trait::NotOnNative",
                "Can't use trait 'is default' on a native.".into(),
                &[("type", "is"), ("subtype", "default")],
            ));
        }
        if spec.key.is_some() && self.pragmas().revision >= metamodel::Revision::E {
            spec.of = spec.of.or(Some(ty::MU));
        }
        Ok(spec)
    }

    pub(super) fn check_declared_default(&mut self, spec: ContainerSpec) -> Result<()> {
        let (Some(of), Some(default)) = (spec.of, spec.default) else { return Ok(()) };
        let is_generic =
            self.vm.types[of].is_generic() || self.vm.types[self.vm.class_of(default)].is_generic();
        if is_generic || default == Value::NIL || self.vm.fits_nominally(default, of)? {
            return Ok(());
        }
        let message = format!(
            "Default value {} will never bind to a variable of type {}",
            self.vm.show(default),
            self.vm.types[of].name()
        );
        let attributes = [("what", self.vm.new_str("variable")), ("got", default), ("expected", of.into())];
        Err(self.vm.throw("X::Parameter::Default::TypeCheck", message, &attributes))
    }

    pub(super) fn require_initializer(
        &mut self,
        spec: ContainerSpec,
        declaration: &VariableDeclaration,
    ) -> Result<()> {
        let Some(of) = spec
            .of
            .filter(|_| spec.sigil == '$' && spec.default.is_none() && declaration.initializer.is_none())
        else {
            return Ok(());
        };
        if !self.vm.types[of].wants_instance() {
            return Ok(());
        }
        let name = self.vm.types[of].name().clone();
        let message = format!("Variable definition of type {name} needs to be given an initializer");
        Err(self.error("X::Syntax::Variable::MissingInitializer", message, &[("type", &name)]))
    }
}
