//! The setting: everything that a program can use without declaring it.
//!
//! Part of it is Rust, in [`builtins`]. The rest is Raku, in the files beside this one, and each
//! declaration there is compiled only when a program first uses it. So that declarations can be
//! found without parsing, the files keep to a layout:
//!
//! - A declaration starts in the first column with `sub`, `multi`, `proto`, `class`, `role`, `enum`,
//!   `subset` or `constant`, then its name. Its other lines are indented, or are a closing brace.
//! - `augment class Name {` holds methods that are compiled one name at a time. Each starts at an
//!   indent of four with `method` or `multi method`, and its other lines follow the same rule.
//! - An operator's name is always in single angles, as in `infix:<<=>`, with no space in it.
//! - A name that starts with `__` is hidden from programs. `constant $__OUT` is the default of `$*OUT`.
//!
//! A built-in method that does not bind passes its call to the next of its name in the MRO, so
//! `method gist(List:D:)` leaves type objects to `Mu`. A named argument that it does not declare
//! is "not supported". Where Rust has a routine or method of the same name as a multi here, that
//! takes the calls that no candidate does.
//!
//! `__gather { ... __emit $value ... }` is a `gather` that the program's own `take` goes past.
//! `__emit-whole` does not flatten a `Slip`.

mod index;
mod rakudo_names;

use super::builtins;
use super::compile;
use super::heap::{ObjectId, Value};
use super::metamodel::{Shape, core_type_named, ty};
use super::symbol::Symbol;
use super::vm::{Result, Vm};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use index::Index;
use session::collections::HashMap;
use trace::TypeId;

const FILES: &[&str] = &[
    include_str!("core-roles.raku"),
    include_str!("enumerations.raku"),
    include_str!("exceptions.raku"),
    include_str!("objects.raku"),
    include_str!("introspection.raku"),
    include_str!("nqp.raku"),
    include_str!("test.raku"),
    include_str!("walking.raku"),
    include_str!("numbers.raku"),
    include_str!("strings.raku"),
    include_str!("matches.raku"),
    include_str!("allomorphs.raku"),
    include_str!("versions.raku"),
    include_str!("iteration.raku"),
    include_str!("aggregates.raku"),
    include_str!("lists.raku"),
    include_str!("shaped-arrays.raku"),
    include_str!("hashes.raku"),
    include_str!("subscripts.raku"),
    include_str!("ranges.raku"),
    include_str!("junctions.raku"),
    include_str!("meta-operators.raku"),
    include_str!("sets.raku"),
];

pub(crate) struct Setting {
    /// A declaration leaves this when it starts to compile.
    pending: Index,
    /// Invariant: each value is also among the program's constants.
    loaded: HashMap<Symbol, Value>,
}

impl Setting {
    pub fn new() -> Self {
        Self { pending: Index::new(FILES), loaded: HashMap::default() }
    }
}

impl Vm<'_> {
    /// Whether the setting has `name`, which includes any sigil. Compiles nothing.
    pub fn setting_has(&self, name: &str) -> bool {
        self.symbols.find(name).is_some_and(|name| self.setting.loaded.contains_key(&name))
            || match name.strip_prefix('&') {
                Some(routine) => {
                    self.setting.pending.routines.contains_key(routine)
                        || builtins::routine(routine).is_some()
                }
                None => self.setting.pending.terms.contains_key(name) || core_type_named(name).is_some(),
            }
    }

    /// The names of the setting's types and constants.
    pub fn setting_terms(&self) -> impl Iterator<Item = &str> {
        self.setting
            .pending
            .terms
            .keys()
            .copied()
            .chain((0..=ty::LAST.0).map(|id| &*self.types[TypeId(id)].name))
    }

    pub fn setting_symbol(&mut self, name: &str) -> Result<Option<Value>> {
        if let Some(&loaded) = self.symbols.find(name).and_then(|name| self.setting.loaded.get(&name)) {
            return Ok(Some(loaded));
        }
        let (native, source) = match name.strip_prefix('&') {
            Some(routine) => {
                let native =
                    builtins::routine(routine).map(|builtin| self.new_builtin(ty::SUB, builtin, None).into());
                (native, self.setting.pending.routines.swap_remove(routine))
            }
            None => match core_type_named(name) {
                Some(core) => (Some(core.into()), None),
                None => (None, self.setting.pending.terms.swap_remove(name)),
            },
        };
        if let Some(native) = native {
            self.define_in_setting(name, native);
        }
        let Some(source) = source else { return Ok(native) };
        let compiled = self.compile_setting(&source, name, None)?;
        if let Some(compiled) = compiled {
            self.define_in_setting(name, compiled);
        }
        Ok(compiled)
    }

    pub fn define_in_setting(&mut self, name: &str, value: Value) {
        self.keep(value);
        let name = self.intern(name);
        self.setting.loaded.insert(name, value);
    }

    fn compile_setting(
        &mut self,
        source: &[&str],
        name: &str,
        package: Option<TypeId>,
    ) -> Result<Option<Value>> {
        self.quietly(|vm| vm.nested(|vm| compile::setting_item(vm, &source.concat(), name, package)))
    }

    /// Like [`Vm::setting_symbol`], for a name that ought to be there.
    pub fn setting_value(&mut self, name: Symbol) -> Result<Value> {
        if let Some(&loaded) = self.setting.loaded.get(&name) {
            return Ok(loaded);
        }
        let name = self.symbols[name].clone();
        self.setting_symbol(&name)?.ok_or_else(|| self.not_supported(name.trim_start_matches('&')))
    }

    pub fn setting_routine(&mut self, name: &str) -> Result<Value> {
        let name = self.intern(&format!("&{name}"));
        self.setting_value(name)
    }

    pub fn setting_type(&mut self, name: &str) -> Result<TypeId> {
        let name = self.intern(name);
        let value = self.setting_value(name)?;
        Ok(self.class_of(value))
    }

    /// Compiles the candidates of a role whose group the engine made at the start.
    pub fn load_core_role(&mut self, group: TypeId) -> Result<()> {
        let name = self.types[group].name.clone();
        match self.setting.pending.terms.swap_remove(&*name) {
            Some(source) => self.compile_setting(&source, &name, None).map(drop),
            None => Ok(()),
        }
    }

    /// The name under which the setting lists a built-in class's methods.
    fn listed_name(&self, class: TypeId) -> Option<Rc<str>> {
        let it = &self.types[class];
        let listed = it.builtin && matches!(it.shape, Shape::Class | Shape::Enum { .. });
        listed.then(|| it.name.strip_prefix("Perl6::").map_or_else(|| it.name.clone(), Rc::from))
    }

    /// Adds a built-in class's method `name` to its table, if it has one.
    pub fn load_builtin_method(&mut self, class: TypeId, name: Symbol) -> Result<()> {
        let Some(class_name) = self.listed_name(class) else { return Ok(()) };
        let text = self.symbols[name].clone();
        if let Some(builtin) = builtins::methods(&class_name).find(|builtin| builtin.name == &*text) {
            let method: ObjectId = self.new_builtin(ty::METHOD, builtin, Some(class));
            self.types[class].methods.insert(name, method);
        }
        match self.setting.pending.methods(&class_name).and_then(|methods| methods.swap_remove(&*text)) {
            Some(source) => self.compile_setting(&source, &text, Some(class)).map(drop),
            None => Ok(()),
        }
    }

    pub fn builtin_method_names(&mut self, class: TypeId) -> Vec<Symbol> {
        let Some(class_name) = self.listed_name(class) else { return Vec::new() };
        let written =
            self.setting.pending.methods(&class_name).into_iter().flat_map(|methods| methods.keys().copied());
        let names: Vec<&'static str> =
            builtins::methods(&class_name).map(|builtin| builtin.name).chain(written).collect();
        names.into_iter().map(|name| self.intern(name)).collect()
    }

    /// Fails as "not supported" if Rakudo has this name, which the setting lacks.
    pub fn refuse_if_core(&self, name: &str) -> Result<()> {
        if !rakudo_names::has("CORE", name) {
            return Ok(());
        }
        let what = match name.strip_prefix('&') {
            Some(routine) => format!("the routine '{routine}'"),
            None => format!("'{name}'"),
        };
        Err(self.not_supported(
            &rakudo_names::topic(name)
                .map_or_else(|| String::from(&what), |topic| format!("{topic}, such as {what}")),
        ))
    }

    /// The methods that Rakudo's version of a built-in class declares.
    pub fn rakudo_methods(&self, class: TypeId) -> impl Iterator<Item = &str> {
        self.listed_name(class)
            .and_then(|name| rakudo_names::of(&name))
            .into_iter()
            .flat_map(|names| names.split(' '))
    }

    /// Whether Rakudo has a type or a constant of this name.
    pub fn is_core_term(name: &str) -> bool {
        rakudo_names::has("CORE", name)
    }

    /// Fails as "not supported" if one of Rakudo's classes in this MRO has a method that ours lacks.
    pub fn refuse_missing_core_method(&mut self, class: TypeId, name: Symbol) -> Result<()> {
        for &ancestor in self.mro(class)?.iter() {
            let roles =
                self.types[ancestor].role_typecheck_list.iter().filter(|&&role| self.types[role].builtin);
            let roles = roles.map(|&role| self.types[role].name.clone());
            if let Some(owner) = self
                .listed_name(ancestor)
                .into_iter()
                .chain(roles)
                .find(|owner| rakudo_names::has(owner, &self.symbols[name]))
            {
                return Err(self.not_supported(&format!("the method '{}' of {owner}", self.symbols[name])));
            }
        }
        Ok(())
    }
}
