//! The methods of built-in types. Each is an empty code object until it is first called or looked into.

use super::declarations::{Listing, Method, MethodKind};
use crate::heap::{ObjectId, Value};
use crate::vm::{Args, Body, Code, Link, Result, Vm};
use crate::{builtins, compile};
use alloc::{format, vec::Vec};
use metamodel::{Symbol, ty};
use session::collections::id;
use trace::{MemberKind, TypeId};

id!(MethodId);

/// A role's method of this name is no member: it is what the role's body does.
const ON_SPECIALIZING: &str = "__specialized";

/// `Mu` answers these for any type object, whatever a class has for its instances.
const FOR_TYPE_OBJECTS: &[&str] =
    &["ACCEPTS", "Bool", "Numeric", "Str", "Stringy", "WHICH", "defined", "gist", "raku"];

impl Vm<'_> {
    fn new_library_method(&mut self, package: TypeId, method: Method<'static>) -> (Symbol, ObjectId) {
        let class = match (method.listing, method.kind) {
            (Listing::Foreign, _) => ty::FOREIGN_CODE,
            (_, MethodKind::Submethod) => ty::SUBMETHOD,
            _ => ty::METHOD,
        };
        let (name, body) = (self.intern(method.name), Body::Library(self.setting.methods.push(method)));
        let (stub, multi, listing) =
            (method.kind == MethodKind::Stub, method.kind == MethodKind::Multi, method.listing);
        let code =
            Code { package: Some(package), builtin: true, stub, multi, listing, ..Code::new(name, body) };
        (name, self.new_code(class, code))
    }

    pub(super) fn declare_methods<'a>(
        &mut self,
        target: TypeId,
        methods: impl Iterator<Item = &'a Method<'static>>,
    ) -> Result<()> {
        // A class's own are declared here, so none of them is still to be loaded.
        let body = self.setting.bodies.remove(&target);
        for &method in methods.filter(|method| method.name != ON_SPECIALIZING) {
            let kind = match method.kind {
                MethodKind::Private => MemberKind::PrivateMethod,
                MethodKind::Multi => MemberKind::MultiMethod,
                _ => MemberKind::Method,
            };
            let (name, code) = self.new_library_method(target, method);
            match method.listing {
                _ if method.kind == MethodKind::Meta => self.types[target].add_meta_method(name, code),
                Listing::Unlisted => self.quietly(|vm| vm.meta().add_method(target, kind, name, code))?,
                _ => self.meta().add_method(target, kind, name, code)?,
            }
        }
        self.setting.bodies.extend(body.map(|body| (target, body)));
        Ok(())
    }

    /// The public methods that a built-in class declares, whether or not they are in its table yet.
    fn declared_methods(&self, class: TypeId) -> impl Iterator<Item = &Method<'static>> {
        let body = self.setting.bodies.get(&class).filter(|_| self.types[class].is_class_like());
        body.into_iter()
            .flat_map(|body| &body.methods)
            .filter(|method| !matches!(method.kind, MethodKind::Private | MethodKind::Meta))
    }

    pub fn builtin_method_names(&self, class: TypeId) -> impl Iterator<Item = &str> {
        self.declared_methods(class).map(|method| method.name)
    }

    /// Adds a built-in class's method `name` to its table, if it declares one.
    pub fn load_builtin_method(&mut self, class: TypeId, name: Symbol) {
        let declared =
            self.declared_methods(class).find(|method| method.name == &*self.symbols[name]).copied();
        if let Some(method) = declared {
            let (name, code) = self.new_library_method(class, method);
            self.types[class].install_method(MemberKind::Method, name, code);
        }
    }

    /// Whether calling this can only be refused.
    pub fn is_lacking(&self, code: ObjectId) -> bool {
        matches!(self.code(code).body, Body::Library(id) if self.setting.methods[id].source.is_empty() && self.setting.methods[id].from.is_empty())
    }

    /// Gives a library method its body, if it has one and that has not been done.
    pub fn materialize(&mut self, code: ObjectId) -> Result<()> {
        let declared = *self.code(code);
        let Body::Library(id) = declared.body else { return Ok(()) };
        let method = self.setting.methods[id];
        let Some(made) = self.quietly(|vm| vm.nested(|vm| vm.implementation(method, declared)))? else {
            return Ok(());
        };
        let Code { body, signature, dispatcher, rw, outer, .. } = *self.code(made);
        self.update_code(code, |code| *code = Code { body, signature, dispatcher, rw, outer, ..declared });
        Ok(())
    }

    /// A role's method is compiled for each class by itself, with the types that its parameters have there.
    fn implementation(&mut self, method: Method<'static>, declared: Code) -> Result<Option<ObjectId>> {
        let environment =
            declared.outer.map_or_else(Vec::new, |environment| self.entries_of(environment.into()));
        let mut generics: Vec<(&str, TypeId)> =
            environment.iter().map(|(name, value)| (&**name, self.class_of(*value))).collect();
        // A method that is taken straight from its role is for no class in particular.
        if let Some(role) =
            declared.package.filter(|&role| generics.is_empty() && self.types[role].is_punnable())
        {
            let parameters = self.setting.bodies.get(&role).into_iter().flat_map(|body| &body.parameters);
            generics
                .extend(["$?CLASS"].into_iter().chain(parameters.map(|it| it.0)).map(|name| (name, ty::MU)));
        }
        let class = generics.first().map(|consumer| consumer.1).or(declared.package).unwrap_or(ty::MU);

        let borrowed = match (method.from, builtins::table(method.from, self.setting.extras)) {
            ("", _) => None,
            (_, Some(table)) => {
                let builtin = table.iter().find(|builtin| builtin.name == method.name);
                builtin.map(|builtin| self.new_builtin(ty::METHOD, builtin, declared.package))
            }
            (table, _) if table.starts_with(char::is_lowercase) && table.contains("::") => None,
            (hidden, _) if hidden.starts_with("__") => {
                let mut shared = self.type_body(hidden).into_iter().flat_map(|body| body.methods);
                let shared = shared.find(|shared| shared.name == method.name);
                shared.map(|shared| self.implementation(shared, declared)).transpose()?.flatten()
            }
            (ancestor, _) => {
                let ancestor = self.setting_type(ancestor)?;
                let inherited = self.meta().own_method(ancestor, declared.name)?;
                inherited.map(|code| self.materialize(code)).transpose()?;
                inherited.filter(|&code| !self.is_lacking(code))
            }
        };
        if method.source.is_empty() {
            return Ok(borrowed);
        }
        let candidates = compile::library_members(self, method.source, class, &generics)?;
        for &candidate in &candidates {
            self.update_code(candidate, |code| code.package = declared.package);
        }
        if let (&[only], None) = (&candidates[..], borrowed) {
            return Ok(Some(only));
        }
        let proto = self.new_method_proto(class, declared.name, candidates[0], borrowed);
        self.keep(proto.into());
        candidates.into_iter().for_each(|candidate| self.add_candidate(proto, candidate));
        Ok(Some(proto))
    }

    /// Runs what a built-in role does besides binding its type parameters, if anything.
    pub(super) fn run_specializing(
        &mut self,
        candidate: TypeId,
        consumer: TypeId,
        environment: ObjectId,
    ) -> Result<()> {
        let mut methods = self.setting.bodies.get(&candidate).into_iter().flat_map(|body| &body.methods);
        let Some(&method) = methods.find(|method| method.name == ON_SPECIALIZING) else { return Ok(()) };
        let (_, code) = self.new_library_method(candidate, method);
        self.update_code(code, |code| code.outer = Some(environment));
        self.call(code.into(), &[consumer.into()]).map(drop)
    }

    /// Starts a call of a library method that has no body yet.
    pub fn invoke_library_method(&mut self, code: ObjectId, args: Args, link: Link) -> Result<()> {
        self.materialize(code)?;
        let Code { body: Body::Library(_), name, package, .. } = *self.code(code) else {
            return self.invoke_unwrapped(code, args, link);
        };
        let name = self.symbols[name].clone();
        if FOR_TYPE_OBJECTS.contains(&&*name)
            && matches!(self.arg(args, 0), Value::Type(_))
            && self.defer_to_builtin(args, link)?
        {
            return Ok(());
        }
        let owner = self.library_name(package.unwrap_or(ty::MU));
        self.refuse_core(owner, &format!("the method '{name}' of {owner}"))
    }
}
