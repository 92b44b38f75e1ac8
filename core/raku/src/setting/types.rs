//! Makes each built-in type from its declaration, by the steps that a program's own declaration takes.

use super::declarations::{self, Entry, MethodKind, TypeBody};
use crate::compile;
use crate::heap::{Capture, Payload, Value};
use crate::objects::{Attribute, Presence};
use crate::vm::{Body, Code, ContainerSpec, Result, Vm};
use alloc::{boxed::Box, format, rc::Rc, vec::Vec};
use metamodel::{Symbol, ty};
use trace::{TypeId, TypeKind};

/// A role's type parameters, and what stands for each.
pub(crate) type Generics<'a> = &'a [(&'a str, TypeId)];

impl Vm<'_> {
    /// Gives the core types their ancestors.
    pub fn prepare_core_types(&mut self) {
        for class in (0..).map(TypeId).take_while(|&class| ty::is_core(class)) {
            // Their parents are core types too, so nothing is made and nothing can fail.
            drop(self.set_ancestors(class));
        }
    }

    pub(super) fn new_shell(&mut self, name: &str, is_role: bool) -> Result<TypeId> {
        let shown = if name.starts_with("Metamodel::") { &format!("Perl6::{name}") } else { name };
        let shell = self.meta().new_shell(shown, is_role)?;
        self.set_ancestors(shell).map(|()| shell)
    }

    fn set_ancestors(&mut self, shell: TypeId) -> Result<()> {
        if !self.types[shell].is_class_like() || !self.types[shell].known_mro().is_empty() {
            return Ok(());
        }
        let written = match self.entry_of(shell) {
            Some(Entry::Type { parents, .. }) if !parents.is_empty() || shell == ty::MU => parents,
            _ => "Any",
        };
        let mut parents = Vec::new();
        for name in written.split_terminator(' ') {
            let parent = metamodel::core_type_named(name).map_or_else(|| self.setting_type(name), Ok)?;
            let parent = self.meta().class_or_pun(parent)?;
            self.set_ancestors(parent)?;
            parents.push(parent);
        }
        self.types.set_ancestors(shell, &parents);
        Ok(())
    }

    /// The name under which the library declares a type.
    pub(super) fn library_name(&self, id: TypeId) -> &str {
        self.types[id].name().trim_start_matches("Perl6::")
    }

    fn entry_of(&self, id: TypeId) -> Option<Entry<'static>> {
        self.setting.entry(self.library_name(id))
    }

    pub(super) fn type_body(&self, name: &str) -> Option<TypeBody<'static>> {
        let Entry::Type { body, .. } = self.setting.entry(name)? else { return None };
        postcard::from_bytes(body).ok()
    }

    /// A type as the library writes it: `Int`, `Str:D`, `Str(Any)` or `Rational[Int,Int]`.
    pub(super) fn library_type(&mut self, written: &str, generics: Generics) -> Result<TypeId> {
        let written = written.trim();
        if let Some(base) = written.strip_suffix(":D") {
            let base = self.library_type(base, generics)?;
            return self.quietly(|vm| vm.meta().definite_type(base, true));
        }
        let Some((name, rest)) = written.split_once(['[', '(']) else {
            return match generics.iter().find(|generic| generic.0 == written) {
                Some(&(_, generic)) => Ok(generic),
                None if self.setting_has(written) => self.setting_type(written),
                // An attribute may have a type that Rakudo keeps to itself.
                None => self.meta().new_shell(written, false),
            };
        };
        let (base, mut arguments, mut depth) = (self.library_type(name, generics)?, Capture::default(), 0);
        let is_separator = |character| {
            depth += i32::from(character == '[') - i32::from(character == ']');
            character == ',' && depth == 0
        };
        for argument in rest.strip_suffix([']', ')']).unwrap_or(rest).split(is_separator) {
            arguments.positional.push(self.nested(|vm| vm.library_type(argument, generics))?.into());
        }
        match (written.ends_with(')'), arguments.positional[0]) {
            (true, Value::Type(source)) => self.quietly(|vm| vm.meta().coercion_type(base, source)),
            _ => self.meta().default_parameterize(base, arguments),
        }
    }

    /// Whether more is known of a built-in type than its name.
    pub fn is_described(&self, id: TypeId) -> bool {
        matches!(self.entry_of(id), Some(Entry::Type { .. }))
    }

    pub fn complete_builtin(&mut self, shell: TypeId) -> Result<()> {
        let name = self.library_name(shell);
        let Some(body) = self.type_body(name).map(Rc::new) else {
            return self.refuse_core(name, &format!("the built-in type {name}"));
        };
        let revision = core::mem::take(&mut self.types.revision);
        let declare = |vm: &mut Self| {
            vm.meta().record_creation(shell);
            if vm.types[shell].kind() == TypeKind::Group {
                vm.declare_role(shell, body)
            } else {
                vm.declare_class(shell, body)
            }
        };
        let declared = if self.begins_study_of(shell) { declare(self) } else { self.quietly(declare) };
        self.types.revision = revision;
        declared
    }

    fn declare_class(&mut self, class: TypeId, body: Rc<TypeBody<'static>>) -> Result<()> {
        self.setting.bodies.insert(class, body.clone());
        self.objects[class].is_unimplemented = body.is_unimplemented;
        self.objects[class].is_list = body.is_list;
        self.declare_parts(class, &body, &[])?;
        // Otherwise each is added when it is first looked for.
        if !self.types.is_making_builtins() {
            self.declare_methods(class, body.methods.iter())?;
        } else {
            self.declare_methods(
                class,
                body.methods
                    .iter()
                    .filter(|method| matches!(method.kind, MethodKind::Private | MethodKind::Meta)),
            )?;
        }
        self.meta().compose(class)
    }

    fn declare_role(&mut self, group: TypeId, body: Rc<TypeBody<'static>>) -> Result<()> {
        let name = self.types[group].name().clone();
        let is_signatured =
            body.parameters.len() > 1 || body.parameters.iter().any(|(_, default)| default.is_empty());
        let candidate = self.meta().new_candidate(Some(&name), Some(group), is_signatured)?;
        self.setting.bodies.insert(candidate, body.clone());
        let mut generics = Vec::new();
        for name in ["$?CLASS"].into_iter().chain(body.parameters.iter().map(|parameter| parameter.0)) {
            generics
                .push((name, self.quietly(|vm| vm.meta().new_plain_type(Some(name), TypeKind::Generic))?));
        }
        self.declare_parts(candidate, &body, &generics)?;
        self.declare_methods(candidate, body.methods.iter())?;

        let code =
            Code { package: Some(candidate), builtin: true, ..Code::new(Symbol::EMPTY, Body::LibraryRole) };
        let code = self.new_code(ty::SUB, code);
        let mut meta = self.meta();
        meta.set_body_block(candidate, code.into());
        meta.compose(candidate)?;
        meta.add_possibility(group, candidate)
    }

    fn declare_parts(&mut self, target: TypeId, body: &TypeBody, generics: Generics) -> Result<()> {
        for parent in &body.parents {
            let parent = self.library_type(parent, generics)?;
            self.meta().inherit(target, parent, false)?;
        }
        for role in &body.roles {
            let role = self.library_type(role, generics)?;
            self.meta().does(target, role)?;
        }
        for &attribute in &body.attributes {
            match attribute {
                declarations::Attribute::Stored { source, is_listed } => {
                    compile::library_members(self, source, target, generics)?;
                    if let (Some(&last), false) = (self.types[target].attributes().last(), is_listed) {
                        self.update_attribute(last, |it| it.presence = Presence::Unlisted);
                    }
                }
                declarations::Attribute::Described { of, name } => {
                    let of = self.quietly(|vm| vm.library_type(of, generics))?;
                    let spec =
                        ContainerSpec::new(self.intern(name), '$', Some(of).filter(|&of| of != ty::MU));
                    let package = generics.first().map_or(target, |generic| generic.1);
                    let attribute = Attribute {
                        presence: Presence::Described,
                        origin: target,
                        ..Attribute::new(spec, package)
                    };
                    let attribute =
                        self.heap.allocate(ty::ATTRIBUTE, Payload::Attribute(Box::new(attribute)));
                    self.meta().add_attribute(target, attribute)?;
                }
            }
        }
        Ok(())
    }

    /// For a candidate of the library's, how many arguments it takes at least and at most.
    pub fn library_role_arity(&self, candidate: TypeId) -> Option<(usize, usize)> {
        let parameters = &self.setting.bodies.get(&candidate)?.parameters;
        Some((parameters.iter().filter(|(_, default)| default.is_empty()).count(), parameters.len()))
    }

    /// As a role's signature is written.
    pub fn library_role_signature(&self, candidate: TypeId) -> Option<alloc::string::String> {
        let written =
            self.setting.bodies.get(&candidate)?.parameters.iter().map(|(name, _)| format!("::{name}"));
        Some(written.collect::<Vec<_>>().join(", ")).filter(|signature| !signature.is_empty())
    }

    /// What the body of one of the library's roles does: binds its type parameters, and gives that environment.
    pub fn bind_library_role(
        &mut self,
        candidate: TypeId,
        consumer: TypeId,
        arguments: &[Value],
    ) -> Result<Value> {
        let mut bound = Vec::from([("$?CLASS", consumer), ("::?CLASS", consumer)]);
        let parameters =
            self.setting.bodies.get(&candidate).map(|body| body.parameters.clone()).unwrap_or_default();
        for (index, (name, default)) in parameters.into_iter().enumerate() {
            let argument = arguments.get(index).map(|&argument| self.class_of(argument));
            bound.push((name, argument.map_or_else(|| self.library_type(default, &bound), Ok)?));
        }
        let environment = self.heap.allocate(ty::MAP, Payload::Hash(Box::default()));
        for (name, bound) in bound {
            let name = self.intern(name);
            self.hash_insert(environment, self.symbols[name].clone(), bound.into());
        }
        self.run_specializing(candidate, consumer, environment)?;
        Ok(environment.into())
    }
}
