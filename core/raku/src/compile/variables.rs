//! Using and declaring variables.

use super::Compiler;
use crate::heap::Value;
use crate::vm::{ContainerSpec, DescriptorId, Initial, Op, Result, Unwind, VariableId};
use alloc::format;
use alloc::vec::Vec;
use metamodel::ty;
use session::Diagnostic;
use syntax::ast::TraitKind;
use syntax::ast::{self, DeclarationTarget, Declarator, Initializer, Trait, TypeName, VariableDeclaration};
use trace::MemberKind;

/// What may follow `will` on a variable, and runs when its block is left.
pub(super) const EXIT_PHASERS: [&str; 3] = ["leave", "keep", "undo"];

/// One variable or attribute of a declaration, which may have several.
#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub of: Option<&'a TypeName>,
    /// Those that are written on it alone.
    pub traits: &'a [Trait],
    pub declaration: &'a VariableDeclaration,
}

impl<'a> Declared<'a> {
    pub fn among_several(parameter: &'a ast::Parameter, declaration: &'a VariableDeclaration) -> Self {
        let of = parameter.declared_type.as_ref().or(declaration.declared_type.as_ref());
        Self { name: &parameter.variable, of, traits: &parameter.traits, declaration }
    }

    pub fn all_traits(self) -> impl Iterator<Item = &'a Trait> {
        self.traits.iter().chain(&self.declaration.traits)
    }

    pub fn sigil(self) -> Option<char> {
        self.name.chars().next().filter(|first| "$@%&".contains(*first))
    }
}

impl Compiler<'_, '_> {
    pub(super) fn variable(&mut self, name: &str) -> Result<()> {
        if let Some(attribute) = self.attribute_name(name) {
            return self.attribute(&attribute);
        }
        match (name, name.get(1..2)) {
            ("$_" | "$!" | "$/", _) => self.load_implicit(name)?,
            ("$" | "@" | "%" | "&", _) => {
                let spec = ContainerSpec::new(self.vm.intern(name), name.chars().next().unwrap_or('$'), None);
                let initial = self.vm.initial(spec)?;
                let state = self.declare_state(initial);
                self.load(state);
            }
            (_, Some("*")) => {
                let name = self.vm.intern(name);
                self.emit(Op::Dynamic { name, skip: 0 });
            }
            ("$?LINE", _) => self.emit_value(Value::count(
                self.source.get(..self.span.start as usize).map_or(0, |it| it.matches('\n').count()) + 1,
            )),
            ("$?FILE", _) => {
                let name = self.vm.session.files.locate(self.vm.current_span().unwrap_or_default()).0.clone();
                self.emit_str(&name)
            }
            ("$?PACKAGE", _) if self.lookup(name).is_none() => self.load_name("GLOBAL")?,
            ("$?DISTRIBUTION", _) => {
                let distribution = self.vm.call_setting("__distribution", &[])?;
                self.emit_value(distribution)
            }
            ("%?RESOURCES", _) => {
                let resources = self.vm.call_setting("__resources", &[])?;
                self.emit_value(resources)
            }
            ("$?NL", _) => self.emit_str("\n"),
            ("$?LANG" | "&?BLOCK" | "&?ROUTINE" | "$?TABSTOP" | "$?BITS" | "$?USAGE" | "$¢", _)
            | (_, Some("=" | "~"))
                if self.lookup(name).is_none() =>
            {
                return Err(self.vm.not_supported(&format!("{name} here")));
            }
            _ if self.lookup(name).is_some_and(|it| {
                self.initializing.contains(&it) && self.vm.program.variables[it].scope == self.scope
            }) =>
            {
                return Err(self.error(
                    "X::Syntax::Variable::Initializer",
                    format!("Cannot use variable {name} in declaration to initialize itself"),
                    &[("name", name)],
                ));
            }
            _ if self.pragmas().is_lax && !name.starts_with('&') && self.resolve(name)?.is_none() => {
                let spec = ContainerSpec::new(self.vm.intern(name), name.chars().next().unwrap_or('$'), None);
                let variable = self.declare_package_variable(name, spec)?;
                self.load(variable)
            }
            _ if name.starts_with('&')
                && super::split_qualified(name).is_some()
                && self.resolve(name)?.is_none() =>
            {
                self.load_at_run_time(name, "__qualified-or-any")?
            }
            _ => {
                if let Some(outer) = self.lookup(name).filter(|&it| {
                    self.vm.program.variables[it].scope.0 < self.declaring_scope.0
                        && self.file != session::File::Library
                }) {
                    self.outer_uses.insert((self.declaring_scope, outer));
                }
                self.load_name(name)?
            }
        }
        Ok(())
    }

    pub(super) fn variable_declaration(&mut self, declaration: &VariableDeclaration) -> Result<()> {
        if declaration.declarator == Declarator::Has {
            return self.attribute_declaration(declaration);
        }
        match &declaration.target {
            DeclarationTarget::One { name, span } => {
                let declared =
                    Declared { name, of: declaration.declared_type.as_ref(), traits: &[], declaration };
                let variable = self.at(*span, |compiler| compiler.declare_variable(declared))?;
                if let (Some(shape), Some('@')) = (&declaration.shape, declared.sigil()) {
                    self.load(variable);
                    self.expression(shape)?;
                    self.call_setting("__shape", 2);
                    self.emit(Op::Pop);
                }
                match &declaration.initializer {
                    Some(initializer) if declaration.declarator == Declarator::State => {
                        self.only_once(&mut |compiler| {
                            compiler
                                .initialize(variable, declared, initializer)
                                .map(|()| compiler.emit(Op::Pop))
                        })?;
                        self.load(variable);
                    }
                    Some(initializer) => self.initialize(variable, declared, initializer)?,
                    None => self.load(variable),
                }
                for written in &declaration.traits {
                    if let TraitKind::Will { name, block } = &written.kind
                        && EXIT_PHASERS.contains(&&**name)
                        && let Some(saved) = self.lookup("saved values")
                    {
                        self.load(saved);
                        self.load(variable);
                        let code = self.closure(block)?;
                        self.emit_closure(code);
                        self.emit_str(name);
                        self.call_setting("__on-leaving", 4);
                        self.emit(Op::Pop);
                    }
                }
                Ok(())
            }
            DeclarationTarget::Several(signature) => self.several_variables(signature, declaration),
        }
    }

    fn several_variables(
        &mut self,
        signature: &ast::Signature,
        declaration: &VariableDeclaration,
    ) -> Result<()> {
        let has_no_containers = signature.parameters.iter().all(|it| it.sigilless);
        if let (Some(Initializer::Bind(value)), _) | (Some(Initializer::Assign(value)), true) =
            (&declaration.initializer, has_no_containers)
        {
            self.expression(value)?;
            self.emit(Op::Duplicate);
            return self.destructure(signature, ty::MU, true).map(drop);
        }
        if signature.parameters.iter().any(|it| it.destructure.is_some() || it.default.is_some()) {
            return Err(self.vm.not_supported("this kind of list of variables, except with :="));
        }
        let mut bare = Vec::new();
        for parameter in &signature.parameters {
            let declaration = &VariableDeclaration {
                constraint: parameter.constraints.first().cloned(),
                initializer: declaration.initializer.as_ref().map(|_| {
                    Initializer::Assign(ast::Expr { kind: ast::ExprKind::Whatever, span: parameter.span })
                }),
                ..declaration.clone()
            };
            // A name without a sigil is bound afterwards to what a container has taken for it.
            let name =
                if parameter.sigilless || parameter.variable.is_empty() { "$" } else { &parameter.variable };
            let declared = Declared { name, ..Declared::among_several(parameter, declaration) };
            let variable = self.at(parameter.span, |compiler| compiler.declare_variable(declared))?;
            bare.extend(parameter.sigilless.then_some((&parameter.variable, variable)));
            self.load(variable);
        }
        self.emit(Op::List(signature.parameters.len() as u32));
        if let Some(Initializer::Assign(value)) = &declaration.initializer {
            let mut store =
                |compiler: &mut Self| compiler.expression(value).map(|()| compiler.emit(Op::Store));
            if declaration.declarator == Declarator::State {
                self.only_once(&mut store)
            } else {
                store(self)
            }?;
        }
        for (name, container) in bare {
            let variable = self.declare(name, Initial::Unbound);
            self.load(container);
            self.emit(Op::Fetch);
            self.bind(variable);
        }
        Ok(())
    }

    #[inline(never)]
    fn declare_variable(&mut self, declared: Declared) -> Result<VariableId> {
        let (declaration, name) = (declared.declaration, declared.name);
        if matches!(name.get(1..2), Some("!" | ".") if name.len() > 2) && self.vm.model.has_prototypes() {
            return self.declare_class_slot(declared);
        }
        if matches!(name.get(1..2), Some("!" | "?" | "^") if name.len() > 2) {
            let twigil = &name[1..2];
            return Err(self.error(
                "X::Syntax::Variable::Twigil",
                format!("Cannot use a '{twigil}' twigil on a 'my' variable"),
                &[("twigil", twigil)],
            ));
        }
        if self.lookup(name).is_some_and(|outer| self.outer_uses.contains(&(self.declaring_scope, outer)))
            && !matches!(name, "$_" | "$!" | "$/")
        {
            let report =
                Diagnostic::error(format!("Lexical symbol '{name}' is already bound to an outer symbol"))
                    .with_hint(format!(
                        "give this one another name, or write the earlier use as OUTER::<{name}>"
                    ));
            return Err(self.error_reported("X::Redeclaration::Outer", report, &[("symbol", name)]));
        }
        if name.contains("::") && declaration.declarator == Declarator::My {
            return Err(self.vm.not_supported("a 'my' variable with a package in its name"));
        }
        let spec = self.container_spec(declared, name)?;
        self.check_declared_default(spec)?;
        self.require_initializer(spec, declaration)?;
        let is_generic =
            [spec.of, spec.key, spec.class].into_iter().flatten().any(|it| self.vm.types[it].is_generic());
        let is_bound =
            declared.sigil().is_none() || matches!(declaration.initializer, Some(Initializer::Bind(_)));
        let initial = if is_generic || is_bound { Initial::Unbound } else { self.vm.initial(spec)? };

        let custom_traits =
            declared.all_traits().any(|written| self.is_custom_container_trait(written, spec));
        let variable = match declaration.declarator {
            _ if name.get(1..2) == Some(".") => self.declare_class_variable(name, initial)?,
            Declarator::Our => {
                self.refuse_ours_in_role(Some(Declarator::Our), "variable")?;
                if declared.of.is_some() {
                    return Err(self.error(
                        "X::Comp::AdHoc",
                        "Cannot put a type constraint on an 'our'-scoped variable".into(),
                        &[],
                    ));
                }
                let variable = self.declare_package_variable(name, spec)?;
                if name.get(1..2) != Some("*") {
                    variable
                } else {
                    // Callers look for a dynamic variable in frames, so this frame needs the container too.
                    self.load(variable);
                    let alias = self.declare(name, Initial::Unbound);
                    self.bind(alias);
                    alias
                }
            }
            Declarator::State => {
                let (state, name) = (self.declare_state(initial), self.vm.intern(name));
                self.vm.program.scopes[self.declaring_scope].variables.insert(name, state);
                state
            }
            _ if name.len() == 1 && declared.sigil().is_some() => {
                self.declare_hidden(self.declaring_scope, initial)
            }
            // Declaring a variable again in the same scope only earns a warning in Rakudo.
            _ => match self
                .declared_here(name)
                .filter(|&it| self.vm.program.variables[it].constant.is_none() && declared.sigil().is_some())
            {
                Some(existing) => existing,
                None => self.declare(name, initial),
            },
        };
        self.vm.program.variables[variable].bound_type =
            Some(self.vm.container_type(ContainerSpec { class: None, ..spec })?);
        self.vm.program.variables[variable].rebindable &= declared.sigil().is_some();
        if declaration.traits.iter().any(super::exports::is_export) {
            if self.vm.program.variables[variable].constant.is_none() {
                self.vm.capture(variable)?;
            }
            self.export(
                &declaration.traits,
                Some(name),
                self.vm.variable_value(variable, None).unwrap_or(Value::NIL),
            )?;
        }
        if custom_traits {
            self.apply_variable_traits(variable, declared, spec)?;
        }
        if is_generic && !is_bound {
            self.emit_generics_context()?;
            self.vm.program.container_specs.push(spec);
            self.emit(Op::GenericContainer(self.vm.program.container_specs.len() as u32 - 1));
            self.bind(variable);
        }
        Ok(variable)
    }

    fn declare_package_variable(&mut self, name: &str, spec: ContainerSpec) -> Result<VariableId> {
        let (stash, key) = match super::names::split_qualified(name) {
            Some((path, last)) => (self.stash_for_declaration(path, true)?, last),
            None => (self.current_stash(), name.into()),
        };
        let initial = self.vm.initial(spec)?;
        let container = self.vm.hash_get(stash, &key).map_or_else(|| self.vm.new_container(initial), Ok)?;
        self.vm.hash_insert(stash, key.into(), container);
        Ok(self.declare_constant(name, container))
    }

    /// `my $.x` is one container for the whole class, with an accessor.
    fn declare_class_variable(&mut self, name: &str, initial: Initial) -> Result<VariableId> {
        let Some(owner) = self.packages.last().map(|package| package.target) else {
            return Err(self.no_package_for_attribute(name));
        };
        let variable = self.declare(name, initial);
        let binder = self.new_binder(ty::ANY, false);
        let accessor = self.code_unit(ty::METHOD, false, |compiler| {
            compiler.implicit_invocant(binder, ty::MU);
            compiler.emit(Op::BindingDone);
            compiler.load(variable);
            Ok(())
        })?;
        let short = self.vm.intern(&name[2..]);
        self.vm.update_code(accessor, |code| {
            (code.name, code.package, code.signature, code.rw) =
                (short, Some(owner), Some(binder.signature), true)
        });
        self.vm.meta().add_method(owner, MemberKind::Method, short, accessor)?;
        Ok(variable)
    }

    /// A variable that outlasts each run of the current block, because it is in the scope around that.
    pub(super) fn declare_state(&mut self, initial: Initial) -> VariableId {
        let root = self.outer_units.first().map_or(0, |unit| unit.first_scope.0);
        let outer = self.vm.program.scopes[self.declaring_scope].parent.filter(|parent| parent.0 > root);
        // A loop's own scope is entered on each turn.
        let mut scope = outer.unwrap_or(self.declaring_scope);
        while self.loop_scopes.contains(&scope) {
            scope = self.vm.program.scopes[scope].parent.unwrap_or(scope);
        }
        self.declare_hidden(scope, initial)
    }

    pub(super) fn only_once(&mut self, compile: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let (done, end) = (self.declare_state(Initial::Scalar(DescriptorId::ANY)), self.new_label());
        self.load(done);
        self.emit(Op::JumpIf(true, end));
        self.load(done);
        self.emit_all(&[Op::Bool(true), Op::Assign { to_variable: false }, Op::Pop]);
        compile(self)?;
        self.emit(Op::Label(end));
        Ok(())
    }

    fn initialize(
        &mut self,
        variable: VariableId,
        declared: Declared,
        initializer: &Initializer,
    ) -> Result<()> {
        match (initializer, declared.sigil()) {
            (Initializer::Bind(value), _) if declared.declaration.declarator == Declarator::Our => {
                let (stash, lexical) = (self.current_stash(), self.declare(declared.name, Initial::Unbound));
                self.emit_value(stash.into());
                self.emit_str(declared.name);
                self.expression(value)?;
                self.bind_checked(lexical, declared.name)?;
                self.call_method("BIND-KEY", 3);
                return Ok(());
            }
            (Initializer::Bind(value), _) | (Initializer::Assign(value), None) => {
                self.expression(value)?;
                return self.bind_checked(variable, declared.name);
            }
            (Initializer::Assign(value), _) => {
                self.check_literal(variable, value)?;
                self.load(variable);
                self.initializing.push(variable);
                let compiled = self.expression(value);
                self.initializing.pop();
                compiled?;
                let may_have_own_store = match self.vm.program.variables[variable].initial {
                    Initial::Copy(_) => matches!(declared.sigil(), Some('@' | '%')),
                    initial => matches!(initial, Initial::Instance(_)),
                };
                if may_have_own_store {
                    self.call_setting("__initialize", 2);
                    return Ok(());
                }
            }
            (Initializer::Method { name, arguments }, sigil) => {
                if sigil.is_none() {
                    self.initializer_call(declared, name, arguments)?;
                    return self.bind_checked(variable, declared.name);
                }
                self.load(variable);
                self.emit(Op::Duplicate);
                let (site, name) = (self.arguments(arguments, 1)?, self.vm.intern(name));
                self.emit(Op::CallMethod(name, site));
            }
        }
        self.assign(matches!(declared.sigil(), Some('@' | '%')));
        Ok(())
    }

    /// `.= new`, where there is no container yet to take the type from.
    pub(super) fn initializer_call(
        &mut self,
        declared: Declared,
        method: &str,
        arguments: &[ast::Expr],
    ) -> Result<()> {
        match declared.of {
            Some(of) => self.term(&TypeName { smiley: None, ..of.clone() })?,
            None => self.emit(Op::Type(ty::ANY)),
        }
        let (site, name) = (self.arguments(arguments, 1)?, self.vm.intern(method));
        self.emit(Op::CallMethod(name, site));
        Ok(())
    }

    pub(super) fn redeclaration(&mut self, what: &str, name: &str) -> Unwind {
        let mut report = Diagnostic::error(format!("Redeclaration of {what} '{name}'."));
        let first = self.lookup(&format!("{}{name}", if what == "routine" { "&" } else { "" }));
        if let Some(span) = first
            .and_then(|first| self.vm.program.variables[first].span)
            .filter(|&span| Some(span) != self.place(self.span))
        {
            report = report.with_related(span, "first declared here");
        }
        if what == "routine" {
            report = report.with_hint("to have several routines of one name, declare each with 'multi'");
        }
        self.error_reported("X::Redeclaration", report, &[("symbol", name), ("what", what)])
    }
}
