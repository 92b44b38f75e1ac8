//! What a name refers to: a lexical, something in a package, or something in the setting.

use super::Compiler;
use super::calls::MACROS;
use crate::heap::{ObjectId, Value};
use crate::vm::{DescriptorId, Op, Result, Unwind, VariableId};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use session::{Diagnostic, File, spelling};
use syntax::ast::{Expr, ExprKind};

/// Names of packages that stand for a scope or a frame.
pub(super) const PSEUDO_PACKAGES: &[&str] = &[
    "MY", "OUTER", "OUTERS", "LEXICAL", "UNIT", "CALLER", "CALLERS", "DYNAMIC", "CORE", "SETTING", "CLIENT",
];

/// Routines that look names up in the scope of their caller.
const CONTEXT_TAKERS: &[&str] = &["&__test-cmp-ok", "&__test-throws-like", "&__test-fails-like"];

pub(super) enum Meaning {
    Variable(VariableId),
    Value(Value),
    /// In the setting, under this name, and perhaps not compiled yet.
    Setting(String),
}

/// `$A::B::x` is the package path `A::B` and the name `$x`.
pub(crate) fn split_qualified(name: &str) -> Option<(&str, String)> {
    let sigil = if name.starts_with(['$', '@', '%', '&']) { &name[..1] } else { "" };
    let before_operator = name.find(":<").map_or(name, |end| &name[..end]);
    let end = before_operator.rfind("::").filter(|&end| end > sigil.len())?;
    Some((&name[sigil.len()..end], format!("{sigil}{}", &name[end + 2..])))
}

impl Compiler<'_, '_> {
    pub(super) fn resolve(&mut self, name: &str) -> Result<Option<Meaning>> {
        if let Some(variable) = self.lookup(name) {
            return Ok(Some(Meaning::Variable(variable)));
        }
        if self.file != File::Library {
            let found = match split_qualified(name) {
                Some((path, last)) if PSEUDO_PACKAGES.contains(&path) => {
                    return self.resolve_in_pseudo_package(path, &last);
                }
                Some((path, last)) => {
                    let found = self.resolve_stash(path)?.and_then(|stash| self.vm.hash_get(stash, &last));
                    found.or_else(|| self.vm.hash_get(self.global_stash(path)?, &last))
                }
                None if name.starts_with(['$', '@', '%', '&']) || self.vm.setting_has(name) => None,
                None if name == "GLOBAL" || name == "PROCESS" => {
                    let (package, stash) =
                        (self.vm.setting_type(&format!("__{name}"))?, self.resolve_stash(name)?);
                    self.vm.objects[package].stash = stash;
                    Some(package.into())
                }
                None => {
                    let hiding = self.vm.modules.hidden.contains(name).then_some(self.vm.global);
                    self.enclosing_stashes()
                        .into_iter()
                        .filter(|&stash| Some(stash) != hiding)
                        .find_map(|stash| self.vm.hash_get(stash, name))
                }
            };
            if let Some(value) = found {
                return Ok(Some(Meaning::Value(value)));
            }
        }
        self.resolve_in_setting(name)
    }

    fn resolve_in_setting(&mut self, name: &str) -> Result<Option<Meaning>> {
        match name {
            "True" | "Bool::True" => return Ok(Some(Meaning::Value(true.into()))),
            "False" | "Bool::False" => return Ok(Some(Meaning::Value(false.into()))),
            "IterationEnd" => return Ok(Some(Meaning::Value(self.vm.iteration_end))),
            _ => {}
        }
        if let Some(routine) =
            name.strip_prefix('&').filter(|_| self.pragmas().revision >= metamodel::Revision::E)
        {
            let newer = format!("&__6e-{routine}");
            if self.vm.setting_has(&newer) {
                return Ok(Some(Meaning::Setting(newer)));
            }
            if self.vm.setting.is_core_name(&newer) {
                return Err(self.vm.not_supported(routine));
            }
        }
        if let Some(routine) =
            name.strip_prefix('&').filter(|_| self.pragmas().test && self.file != File::Library)
        {
            let imported = format!("&__test-{routine}");
            if self.vm.setting_has(&imported) {
                return Ok(Some(Meaning::Setting(imported)));
            }
        }
        let hidden = name.starts_with("&__") || name.starts_with("__");
        if (self.file == File::Library || !hidden)
            && (self.vm.setting_has(name) || (hidden && name.starts_with('&')))
        {
            return Ok(Some(Meaning::Setting(name.into())));
        }
        // A member of one of the setting's enums, such as `Order::Less`.
        let Some((path, last)) = split_qualified(name).filter(|(path, _)| self.vm.setting_has(path)) else {
            return Ok(None);
        };
        let stash = self.vm.setting_symbol(path)?.map(|package| self.vm.stash(self.vm.class_of(package)));
        Ok(stash.and_then(|stash| self.vm.hash_get(stash, &last)).map(Meaning::Value))
    }

    fn resolve_in_pseudo_package(&mut self, package: &str, name: &str) -> Result<Option<Meaning>> {
        let symbol = self.vm.intern(name);
        let scope = &self.vm.program.scopes[self.declaring_scope];
        let variable = match package {
            _ if PSEUDO_PACKAGES.contains(&name) => {
                return Err(self.vm.not_supported(&format!("{package}::{name}::")));
            }
            "MY" => scope.variables.get(&symbol).copied(),
            "LEXICAL" | "UNIT" => return self.resolve(name),
            "OUTER" | "OUTERS" => scope.parent.and_then(|parent| self.vm.find_variable(parent, symbol)),
            "CORE" | "SETTING" => return self.resolve_in_setting(name),
            _ => return Err(self.vm.not_supported(&format!("looking up {name} in {package}::"))),
        };
        Ok(variable.map(Meaning::Variable))
    }

    /// The stashes of the packages being declared, innermost first, then `GLOBAL`'s.
    fn enclosing_stashes(&mut self) -> Vec<ObjectId> {
        let packages = self
            .packages
            .iter()
            .rev()
            .filter_map(|package| self.vm.objects[self.vm.types.group_of(package.target)].stash);
        packages.chain([self.vm.global]).collect()
    }

    /// Where `our` declares.
    pub(super) fn current_stash(&mut self) -> ObjectId {
        match self.packages.last() {
            Some(package) => self.vm.stash(self.vm.types.group_of(package.target)),
            None => self.vm.global,
        }
    }

    pub(super) fn resolve_stash(&mut self, path: &str) -> Result<Option<ObjectId>> {
        // Each part of a path is a package inside another, and takes a level of recursion to find.
        if path.matches("::").count() >= self.vm.session.limits.nesting {
            return Err(self.vm.past(session::limits::Limit::Nesting));
        }
        Ok(match path {
            "GLOBAL" => Some(self.vm.global),
            "OUR" => Some(self.current_stash()),
            "PROCESS" => {
                let package = self.vm.setting_type("__PROCESS")?;
                self.vm.modules.process = Some(self.vm.stash(package));
                self.vm.modules.process
            }
            "EXPORT" | "EXPORTHOW" => self.file_stash(path),
            _ => self.constant(path)?.map(|package| self.vm.stash(self.vm.class_of(package))),
        })
    }

    /// The package at `path` from `GLOBAL`, where a name is sought when a nearer package of that name lacks it.
    fn global_stash(&self, path: &str) -> Option<ObjectId> {
        let mut parts = path.split("::").peekable();
        parts.peek().filter(|first| !self.vm.modules.hidden.contains(**first))?;
        parts.try_fold(self.vm.global, |stash, part| {
            self.vm.objects[self.vm.hash_get(stash, part)?.as_type()?].stash
        })
    }

    /// What a name means, if that is known at compile time. A type capture means its generic.
    pub(super) fn constant(&mut self, name: &str) -> Result<Option<Value>> {
        Ok(match self.resolve(name)? {
            Some(Meaning::Variable(id)) => {
                let variable = &self.vm.program.variables[id];
                variable.constant.or(variable.generic.map(Value::Type))
            }
            Some(Meaning::Value(value)) => Some(value),
            Some(Meaning::Setting(name)) => self.vm.setting_symbol(&name)?,
            None => None,
        })
    }

    pub(super) fn load_meaning(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Variable(variable) => self.load(variable),
            Meaning::Value(value) => self.emit_value(value),
            Meaning::Setting(name) => {
                let op = metamodel::core_type_named(&name)
                    .map_or_else(|| Op::Setting(self.vm.intern(&name)), Op::Type);
                self.emit(op);
            }
        }
    }

    pub(super) fn load_name(&mut self, name: &str) -> Result<()> {
        match (self.resolve(name)?, split_qualified(name)) {
            (Some(Meaning::Setting(name)), _)
                if self.file != File::Library && CONTEXT_TAKERS.contains(&&*name) =>
            {
                self.load_meaning(Meaning::Setting(name));
                self.emit_full_context()?;
                self.call_setting("__given-context", 2);
            }
            (Some(Meaning::Variable(it)), _)
                if self.vm.program.variables[it].constant == Some(Value::Absent) =>
            {
                let message = format!(
                    "Cannot directly use poisoned alias '{name}' because it was declared by several enums. Please access it via explicit package name"
                );
                return Err(self.error("X::PoisonedAlias", message, &[("alias", name)]));
            }
            (Some(meaning), _) => self.load_meaning(meaning),
            (None, _) if self.required.iter().any(|required| required == name) => {
                self.load_at_run_time(name, "__required-package")?
            }
            (None, _) if MACROS.contains(&name.trim_start_matches('&')) => {
                self.load_meaning(Meaning::Setting(name.replace('&', "&__")))
            }
            (None, Some((path, last))) if last.starts_with(['$', '@', '%']) => {
                self.vivify_package_variable(path, &last)?
            }
            // It may be declared further down, or while the program runs.
            (None, Some(_)) if self.file != File::Library && !name.starts_with("&nqp::") => {
                self.load_at_run_time(name, "__qualified")?
            }
            // What the setting lacks matters only if the program gets that far.
            (None, _) if self.file == File::Library => self.load_meaning(Meaning::Setting(name.into())),
            (None, _) => return Err(self.undeclared(name)),
        }
        Ok(())
    }

    pub(super) fn load_at_run_time(&mut self, name: &str, finder: &str) -> Result<()> {
        self.vm.refuse_if_core(name)?;
        self.emit_context(&|_, _| false)?;
        self.emit_str(name);
        self.call_setting(finder, 2);
        Ok(())
    }

    fn vivify_package_variable(&mut self, path: &str, name: &str) -> Result<()> {
        let stash = self.stash_for_declaration(path, true)?;
        let container = match name.chars().next() {
            Some('@') => self.vm.new_array(Vec::new()),
            Some('%') => self.vm.new_hash().into(),
            _ => self.vm.new_empty_scalar(DescriptorId::ANY).into(),
        };
        self.vm.hash_insert(stash, name.into(), container);
        self.emit_value(container);
        Ok(())
    }

    pub(super) fn stash_expression(&mut self, path: &str) -> Result<()> {
        if path.is_empty() || PSEUDO_PACKAGES.contains(&path) {
            self.emit_full_context()?;
            self.emit_str(path);
            self.call_setting("__pseudo-stash", 2);
            return Ok(());
        }
        match self.resolve_stash(path)? {
            Some(stash) => self.emit_value(stash.into()),
            None => {
                self.load_name(path)?;
                self.call_setting("__WHO", 1);
            }
        }
        Ok(())
    }

    /// Compiles `MY::<$x>` and the like, and says whether that is what these are.
    pub(super) fn pseudo_package_lookup(&mut self, target: &Expr, key: &Expr) -> Result<bool> {
        let (ExprKind::Stash(package), ExprKind::Word(name) | ExprKind::Str(name)) =
            (&target.kind, &key.kind)
        else {
            return Ok(false);
        };
        match package.as_str() {
            "CALLER" | "CALLERS" | "DYNAMIC" if name.get(1..2) == Some("*") => {
                let name = self.vm.intern(name);
                self.emit(Op::Dynamic { name, skip: u32::from(package != "DYNAMIC") });
            }
            "" => self.load_name(name)?,
            package if PSEUDO_PACKAGES.contains(&package) => {
                let meaning = self.resolve_in_pseudo_package(package, name)?;
                self.load_meaning(meaning.unwrap_or(Meaning::Value(Value::NIL)));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn indirect_name(&mut self, prefix: &str, name: &Expr) -> Result<()> {
        self.emit_full_context()?;
        self.emit_str(prefix);
        self.expression(name)?;
        self.call_setting("__indirect", 3);
        Ok(())
    }

    /// The error for a name that means nothing here.
    pub(super) fn undeclared(&mut self, name: &str) -> Unwind {
        if let Err(not_supported) = self.vm.refuse_if_core(name) {
            return not_supported;
        }
        let bare = name.trim_start_matches('&');
        if let Some(op) = bare.strip_prefix("nqp::").filter(|_| self.pragmas().nqp) {
            return self.vm.not_supported(&format!("the op nqp::{op}"));
        }
        if self.labels.iter().any(|label| label == bare) {
            return self.vm.not_supported("a label as a value");
        }
        let is_meta_operator =
            |operator: &str| operator.starts_with(['X', 'Z', 'R', '!', '»', '«']) || operator.ends_with("=>");
        if bare.starts_with('?') || bare.strip_prefix("infix:<").is_some_and(is_meta_operator) {
            return self.vm.not_supported(&format!("{name} here"));
        }
        let (class, message) = match name.chars().next() {
            Some('$' | '@' | '%') => ("X::Undeclared", format!("Variable '{name}' is not declared")),
            _ if bare.starts_with(char::is_uppercase) => {
                ("X::Undeclared::Symbols", format!("Undeclared name: {bare}"))
            }
            _ => ("X::Undeclared::Symbols", format!("Undeclared routine: {bare}")),
        };
        let mut report = Diagnostic::error(message);
        report.hint = self.suggestion(name).or_else(|| self.suggestion(bare)).or_else(|| {
            Some(match name.chars().next() {
                Some('$' | '@' | '%') => format!("declare it first, with 'my {name}'"),
                _ if bare.starts_with("nqp::") => "nqp:: ops need 'use nqp;'".into(),
                _ if bare.starts_with(char::is_uppercase) => {
                    "a type must be declared above its first use".into()
                }
                _ => return None,
            })
        });
        self.error_reported(class, report, &[("symbol", name), ("what", "Variable")])
    }

    pub(super) fn suggestion(&self, name: &str) -> Option<String> {
        let scopes = core::iter::successors(Some(self.scope), |&scope| self.vm.program.scopes[scope].parent);
        let lexicals = scopes
            .flat_map(|scope| self.vm.program.scopes[scope].variables.keys())
            .map(|&name| &*self.vm.symbols[name]);
        let known = lexicals
            .chain(self.vm.setting.terms())
            .filter(|name| !name.contains([' ', '?']) && !name.contains("__"));
        spelling::closest(name, known)
            .map(|similar| format!("did you mean '{}'?", similar.trim_start_matches('&')))
    }
}
