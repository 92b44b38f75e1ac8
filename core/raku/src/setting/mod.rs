//! The setting: everything that a program can use without declaring it.
//!
//! It is declared in `library/`, whose README gives the rules, and its primitives are in [`builtins`]. Nothing of
//! it is compiled or composed until a program needs it.

mod declarations;
mod lacking;
mod methods;
mod study;
#[cfg(test)]
mod tests;
mod types;

use alloc::string::String;
pub(crate) use declarations::Listing;
pub(crate) use methods::MethodId;

use crate::heap::Value;
use crate::vm::{Result, Vm};
use crate::{builtins, compile};
use crate::{
    compile::{Compiler, imports::Brought},
    text::unicode,
    vm::Builtin,
};
use alloc::{format, rc::Rc};
use declarations::{Entry, Index, Method, TypeBody};
use metamodel::{Symbol, core_type_named, ty};
use session::collections::{HashMap, IndexSet, Table};
use syntax::ast::{Expr, RoutineDeclaration, Use};
use trace::TypeId;

/// The declarations that a build of the engine has.
#[derive(Clone, Copy)]
pub(crate) struct Library(&'static [u8], Option<&'static Extras>);

/// The Rust that only the whole library needs. Nothing else refers to it, so the small engine links none of it.
pub(crate) struct Extras {
    pub tables: &'static [(&'static str, &'static [Builtin])],
    pub routines: &'static [&'static [Builtin]],
    pub compile_regex: fn(&mut Compiler, &Expr, Option<&RoutineDeclaration>) -> Result<()>,
    pub import: fn(&mut Compiler, &Use) -> Result<Brought>,
    pub normalize: fn(&str) -> Option<String>,
    pub regex_reader: syntax::RegexReader,
    pub watch: fn(&mut Vm, Option<u32>) -> Result<()>,
    pub character_named: fn(&str) -> Option<char>,
}

const EXTRAS: Extras = Extras {
    tables: builtins::EXTRA_TABLES,
    routines: builtins::EXTRA_ROUTINES,
    compile_regex: compile::regex::compile,
    import: compile::imports::brought_by,
    normalize: unicode::normalize,
    regex_reader: syntax::RegexReader::NEW,
    watch: |vm, local| vm.watch(local),
    character_named: unicode::character_named,
};

impl Library {
    /// What most small programs need. Anything else is refused as not supported.
    pub const ESSENTIALS: Self =
        Self(include_bytes!(concat!(env!("OUT_DIR"), "/up-to-essentials.bin")), None);
    pub const WHOLE: Self =
        Self(include_bytes!(concat!(env!("OUT_DIR"), "/up-to-extras.bin")), Some(&EXTRAS));
}

pub(crate) struct Setting {
    index: Index<'static>,
    pub extras: Option<&'static Extras>,
    /// It has met a string that it cannot normalize, so the run's result is not to be trusted.
    pub was_too_small: bool,
    /// Invariant: each value is also among the program's constants.
    loaded: HashMap<Symbol, Value>,
    /// The declarations that have started to compile, by their place in the index.
    started: IndexSet<usize>,
    /// Those of the built-in classes that have been completed.
    bodies: HashMap<TypeId, Rc<TypeBody<'static>>>,
    methods: Table<MethodId, Method<'static>>,
    /// The types whose composition is recorded, or is being.
    pub studied: IndexSet<TypeId>,
    is_studying: bool,
}

impl Setting {
    pub fn new(Library(packed, extras): Library) -> Self {
        let (loaded, started, bodies, methods, studied) = Default::default();
        let index = postcard::from_bytes(packed).unwrap_or_default();
        Self {
            index,
            extras,
            was_too_small: false,
            loaded,
            started,
            bodies,
            methods,
            studied,
            is_studying: false,
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.index.binary_search_by_key(&(name.len(), name), |&(name, _)| (name.len(), name)).ok()
    }

    fn entry(&self, name: &str) -> Option<Entry<'static>> {
        Some(self.index[self.position(name)?].1)
    }

    /// Whether Rakudo has a type, a constant or a routine of this name.
    pub fn is_core_name(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// The names of its types and constants.
    pub fn terms(&self) -> impl Iterator<Item = &str> {
        let usable =
            self.index.iter().filter(|(_, entry)| matches!(entry, Entry::Source(_) | Entry::Type { .. }));
        usable.map(|&(name, _)| name).filter(|name| !name.starts_with(['&', '_']))
    }
}

impl Vm<'_> {
    /// Whether the setting has `name`, which includes any sigil. Compiles nothing.
    pub fn setting_has(&self, name: &str) -> bool {
        !matches!(self.setting.entry(name), None | Some(Entry::Lacking))
            || self.symbols.find(name).is_some_and(|name| self.setting.loaded.contains_key(&name))
            || name
                .strip_prefix('&')
                .is_some_and(|routine| builtins::routine(routine, self.setting.extras).is_some())
            || syntax::ascii_routine_name(name).is_some_and(|name| self.setting_has(&name))
    }

    pub fn setting_symbol(&mut self, name: &str) -> Result<Option<Value>> {
        if let Some(&loaded) = self.symbols.find(name).and_then(|name| self.setting.loaded.get(&name)) {
            return Ok(Some(loaded));
        }
        if let Some(name) = syntax::ascii_routine_name(name) {
            return self.setting_symbol(&name);
        }
        let native = match name.strip_prefix('&') {
            Some(routine) => builtins::routine(routine, self.setting.extras)
                .map(|builtin| self.new_builtin(ty::SUB, builtin, None).into()),
            None => core_type_named(name).map(Value::Type),
        };
        native.inspect(|&native| self.define_in_setting(name, native));
        let Some(position) = self.setting.position(name) else { return Ok(native) };
        let declared = match self.setting.index[position].1 {
            Entry::Source(source) if self.setting.started.insert(position) => {
                self.unless_studying(|vm| vm.nested(|vm| compile::library_item(vm, source, name)))?
            }
            Entry::Type { is_role, .. } | Entry::Undescribed { is_role } if native.is_none() => {
                Some(self.new_shell(name, is_role)?.into())
            }
            _ => return Ok(native),
        };
        Ok(declared.inspect(|&declared| self.define_in_setting(name, declared)))
    }

    pub fn loaded_from_setting(&self, name: &str) -> Option<Value> {
        self.symbols
            .find(name)
            .and_then(|name| self.setting.loaded.get(&name))
            .copied()
            .or_else(|| core_type_named(name).map(Value::Type))
    }

    pub fn define_in_setting(&mut self, name: &str, value: Value) {
        self.keep(value);
        let name = self.intern(name);
        self.setting.loaded.insert(name, value);
    }

    /// Like [`Vm::setting_symbol`], for a name that ought to be there.
    pub fn setting_value(&mut self, name: Symbol) -> Result<Value> {
        if let Some(&loaded) = self.setting.loaded.get(&name) {
            return Ok(loaded);
        }
        let name = self.symbols[name].clone();
        self.setting_symbol(&name)?.ok_or_else(|| self.not_supported(name.trim_start_matches('&')))
    }

    pub fn extras(&self, what: &str) -> Result<&'static Extras> {
        self.setting.extras.ok_or_else(|| self.not_supported(what))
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
}
