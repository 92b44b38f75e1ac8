//! Declaring and using attributes.

use super::Compiler;
use super::variables::Declared;
use crate::heap::{ObjectId, Value};
use crate::objects::Attribute;
use crate::vm::{Op, Parameter, ParameterKind, Result, Unwind, VariableId};
use alloc::format;
use alloc::string::String;
use metamodel::{Symbol, ty};
use session::Diagnostic;
use syntax::ast::{DeclarationTarget, Initializer, TraitKind, VariableDeclaration};
use trace::{DecisionKind, TypeId, TypeKind};

/// Marks the scope of an attribute's default, or of a submethod.
pub(super) const UNBUILT_SELF: &str = "unbuilt self";

impl Compiler<'_, '_> {
    /// The attribute that a variable's name refers to: `$!x`, or `$x` after `has $x`.
    pub(super) fn attribute_name(&self, variable: &str) -> Option<String> {
        if variable.get(1..2) == Some("!") && variable.len() > 2 {
            return Some(variable.into());
        }
        let alias = self.packages.last()?.attribute_aliases.iter().any(|alias| alias == variable);
        let shadowed = self
            .lookup(variable)
            .is_some_and(|it| self.vm.program.variables[it].scope.0 >= self.routine_scope.0);
        (alias && !shadowed).then(|| format!("{}!{}", &variable[..1], &variable[1..]))
    }

    /// Emits the attribute's container.
    pub(super) fn attribute(&mut self, name: &str) -> Result<()> {
        let (invocant, class) = self.use_attribute(name)?;
        let name = self.vm.intern(name);
        match self.vm.program.variables[class].constant {
            Some(Value::Type(class)) if self.is_own(invocant) => {
                self.emit(Op::OwnAttribute {
                    object: self.vm.program.variables[invocant].local,
                    class,
                    name,
                });
            }
            _ => {
                self.load(invocant);
                self.load(class);
                self.emit(Op::Attribute(name));
            }
        }
        Ok(())
    }

    /// Binds an attribute to the value on top of the stack, which stays there.
    pub(super) fn bind_attribute(&mut self, name: &str) -> Result<()> {
        let (invocant, class) = self.use_attribute(name)?;
        let symbol = self.vm.intern(name);
        let declared =
            self.packages.last().and_then(|package| self.vm.meta().own_attribute(package.target, symbol));
        let expected =
            declared.map(|it| self.vm.container_type(self.vm.attribute_data(it).spec)).transpose()?;
        self.check_bound_value(name, expected)?;
        self.load(invocant);
        self.load(class);
        self.emit(Op::BindAttribute(symbol));
        Ok(())
    }

    /// `$.x` needs a `self`, and one that has been built if this is an attribute's default.
    pub(super) fn check_self_call(&mut self, written: &str) -> Result<()> {
        match self.lookup("self") {
            None => Err(self.no_self(written)),
            Some(invocant) if self.is_unbuilt(invocant) => Err(self.virtual_call(written)),
            Some(_) => Ok(()),
        }
    }

    fn is_unbuilt(&self, invocant: VariableId) -> bool {
        let scope = self.vm.program.variables[invocant].scope;
        self.lookup(UNBUILT_SELF).is_some_and(|it| self.vm.program.variables[it].scope == scope)
            && scope == self.declaring_scope
    }

    fn no_self(&mut self, variable: &str) -> Unwind {
        self.error(
            "X::Syntax::NoSelf",
            format!("Variable {variable} used where no 'self' is available"),
            &[("variable", variable)],
        )
    }

    pub(super) fn virtual_call(&mut self, written: &str) -> Unwind {
        let message = format!(
            "Virtual method call {written} may not be used on partially constructed object (maybe you mean {} for direct attribute access here?)",
            written.replacen('.', "!", 1)
        );
        self.error("X::Syntax::VirtualCall", message, &[("call", written)])
    }

    /// Notes the use, to be checked when the package ends. Gives `self` and `$?CLASS`.
    fn use_attribute(&mut self, name: &str) -> Result<(VariableId, VariableId)> {
        let (Some(invocant), Some(class)) = (self.lookup("self"), self.lookup("$?CLASS")) else {
            return Err(self.no_self(name));
        };
        let used = (self.vm.intern(name), self.span);
        if let Some(package) = self.packages.last_mut() {
            package.attribute_uses.push(used);
        }
        Ok((invocant, class))
    }

    pub(super) fn undeclared_attribute(&mut self, package: TypeId, name: &str) -> Unwind {
        let is_role = self.vm.types[package].kind() == TypeKind::Candidate;
        let (kind, owner) = (if is_role { "role" } else { "class" }, self.vm.types[package].name().clone());
        let hint = format!(
            "an attribute is private to the {kind} that declares it: add 'has {name}', or use an accessor, as in self.{}",
            &name[2..]
        );
        let report =
            Diagnostic::error(format!("Attribute {name} not declared in {kind} {owner}")).with_hint(hint);
        let unwind = self.error_reported(
            "X::Attribute::Undeclared",
            report,
            &[("symbol", name), ("package-kind", kind), ("package-name", &owner), ("what", "attribute")],
        );
        self.vm.refusing(unwind, |_| DecisionKind::AttributeUndeclared { package, name: name.into() })
    }

    pub(super) fn no_package_for_attribute(&mut self, name: &str) -> Unwind {
        match self.packages.last().map(|package| self.vm.types[package.target].kind()) {
            None => self.error(
                "X::Attribute::NoPackage",
                format!("You cannot declare attribute '{name}' here; maybe you'd like a class or a role?"),
                &[("name", name)],
            ),
            Some(kind) => {
                let kind = if kind == TypeKind::Module { "module" } else { "package" };
                self.error(
                    "X::Attribute::Package",
                    format!("A {kind} cannot have attributes, but you tried to declare '{name}'"),
                    &[("name", name), ("package-kind", kind)],
                )
            }
        }
    }

    pub(super) fn attribute_declaration(&mut self, declaration: &VariableDeclaration) -> Result<()> {
        match &declaration.target {
            DeclarationTarget::One { name, .. } => self.declare_attribute(Declared {
                name,
                of: declaration.declared_type.as_ref(),
                traits: &[],
                declaration,
            })?,
            DeclarationTarget::Several(signature) if declaration.initializer.is_none() => {
                for parameter in &signature.parameters {
                    let declaration = &VariableDeclaration {
                        initializer: parameter.default.clone().map(Initializer::Assign),
                        ..declaration.clone()
                    };
                    self.at(parameter.span, |compiler| {
                        compiler.declare_attribute(Declared::among_several(parameter, declaration))
                    })?;
                }
            }
            DeclarationTarget::Several(_) => {
                return Err(self.vm.not_supported("defaults in a list of attributes"));
            }
        }
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }

    #[inline(never)]
    fn declare_attribute(&mut self, declared: Declared) -> Result<()> {
        let owner = self
            .packages
            .last()
            .map(|package| package.target)
            .filter(|&it| !matches!(self.vm.types[it].kind(), TypeKind::Module | TypeKind::Package));
        let (Some(owner), Some(class)) = (owner, self.constant("$?CLASS")?) else {
            return Err(self.no_package_for_attribute(declared.name));
        };
        if declared.declaration.shape.is_some() && declared.sigil() == Some('@') {
            return Err(self.vm.not_supported("an attribute that is a shaped array"));
        }
        let (sigil, rest) = declared.name.split_at_checked(1).unwrap_or(("$", ""));
        let (has_accessor, short) = (rest.starts_with('.'), rest.trim_start_matches(['.', '!']));
        if let Some(package) = self.packages.last_mut().filter(|_| short == rest) {
            package.attribute_aliases.push(declared.name.into());
        }

        let spec = self.container_spec(declared, &format!("{sigil}!{short}"))?;
        let span = self.place(self.span);
        let attribute = Attribute {
            origin: owner,
            has_accessor,
            built: has_accessor,
            span,
            ..Attribute::new(spec, self.vm.class_of(class))
        };
        self.document_place(self.span);
        let keyword = self.packages.last().map_or("", |package| &package.keyword);
        let class = self.declarator(&format!("{keyword}-attr")).unwrap_or(ty::ATTRIBUTE);
        let attribute = self.vm.new_attribute(class, attribute)?;
        self.vm.keep(attribute.into());
        self.vm.meta().add_attribute(owner, attribute)?;
        for written in declared.all_traits() {
            match &written.kind {
                TraitKind::Of(_) => {}
                TraitKind::Is { name, .. }
                    if name.name == "default"
                        || (spec.class.is_some() && self.static_term(name)?.is_some()) => {}
                _ => self.apply_trait(attribute.into(), written)?,
            }
        }
        if self.vm.attribute_data(attribute).required.is_none() {
            self.require_initializer(spec, declared.declaration)?;
        }
        declared
            .declaration
            .initializer
            .as_ref()
            .map_or(Ok(()), |initializer| self.attribute_default(attribute, declared, initializer))
    }

    fn attribute_default(
        &mut self,
        attribute: ObjectId,
        declared: Declared,
        initializer: &Initializer,
    ) -> Result<()> {
        let folded = match initializer {
            Initializer::Bind(_) => return Err(self.vm.die("Cannot use := to initialize an attribute")),
            Initializer::Assign(value) => self.fold(value)?.filter(|&it| {
                self.vm.as_code(it).is_none() && !self.vm.types[self.vm.class_of(it)].is_generic()
            }),
            Initializer::Method { .. } => None,
        };
        let build = match folded {
            Some(value) => self.check_default(attribute, value)?,
            None => self.default_method(declared, initializer)?.into(),
        };
        self.vm.update_attribute(attribute, |it| it.build = Some(build));
        Ok(())
    }

    fn check_default(&mut self, attribute: ObjectId, value: Value) -> Result<Value> {
        let spec = self.vm.attribute_data(attribute).spec;
        let Some(of) = spec
            .of
            .filter(|&of| spec.sigil == '$' && self.vm.types[of].is_declared_class() && value != Value::NIL)
        else {
            return Ok(value);
        };
        if self.vm.is_type(value, of)? {
            return Ok(value);
        }
        let name = self.vm.symbol_str(spec.name);
        let message = format!(
            "Can never assign default value {} to attribute '{}', it expects: {}",
            self.vm.describe(value)?,
            self.vm.symbols[spec.name],
            self.vm.types[of].name()
        );
        Err(self.vm.throw(
            "X::TypeCheck::Attribute::Default",
            message,
            &[("name", name), ("got", value), ("expected", of.into())],
        ))
    }

    /// A method that takes the attribute's container, and gives its default.
    fn default_method(&mut self, declared: Declared, initializer: &Initializer) -> Result<ObjectId> {
        let binder = self.new_binder(ty::MU, false);
        let code = self.code_unit(ty::METHOD, false, |compiler| {
            compiler.implicit_invocant(binder, ty::MU);
            compiler.declare_constant(UNBUILT_SELF, Value::NIL);
            compiler.vm.add_parameter(Parameter::new(
                Symbol::EMPTY,
                ParameterKind::Positional,
                binder.signature,
            ));
            compiler.emit(Op::BindingDone);
            match initializer {
                Initializer::Assign(value) | Initializer::Bind(value) => compiler.expression(value),
                Initializer::Method { name, arguments } => {
                    compiler.initializer_call(declared, name, arguments)
                }
            }
        })?;
        self.vm.update_code(code, |code| code.signature = Some(binder.signature));
        Ok(code)
    }
}
