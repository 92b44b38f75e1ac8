//! Answers the parser's questions. A `use` is carried out when the parser reaches it, because what follows may need its names.

use super::imports::{Brought, DECLARATOR, is_loading};
use super::{Compiler, split_qualified};
use crate::heap::Value;
use crate::vm::{Result, ScopeId, Signal, Unwind, Vm};
use alloc::{boxed::Box, vec, vec::Vec};
use metamodel::ty;
use session::collections::HashMap;
use session::{DiagnosticKind, File, Limits, Span};
use syntax::ast::ExprKind;
use syntax::{Name, Refusal, Surroundings, Tree};

/// What each `use` has brought, by where it starts.
pub(super) type Prepared = HashMap<u32, Brought>;

struct Reader<'a, 'host> {
    vm: &'a mut Vm<'host>,
    file: File,
    outer: Option<ScopeId>,
    prepared: Prepared,
    /// A `use` needs something that the file declares above it, so it and those that fail after it wait for the compiler.
    is_behind: bool,
    failure: Option<Unwind>,
}

/// Where the run can read on, a text with mistakes gives the statements that have none.
pub(super) fn parse(
    vm: &mut Vm,
    source: &str,
    file: File,
    outer: Option<ScopeId>,
) -> Result<(Tree, Prepared)> {
    let (limits, recovers) = (
        vm.session.limits.clone(),
        vm.setbacks.are_expected && matches!(file, File::Program | File::Module { .. }),
    );
    let mut reader =
        Reader { vm, file, outer, prepared: Prepared::default(), is_behind: false, failure: None };
    let (tree, mistakes) = match recovers {
        true => syntax::parse_recovering(source, &mut reader, &limits),
        false => syntax::parse(source, &mut reader, &limits)
            .map_or_else(|mistake| (Tree::default(), vec![*mistake]), |tree| (tree, Vec::new())),
    };
    let Reader { prepared, failure: None, .. } = reader else {
        return reader.failure.map_or_else(|| Ok(Default::default()), Err);
    };
    let mut signals = Vec::new();
    for Refusal { mut diagnostic, class } in mistakes {
        diagnostic.span = diagnostic.span.and_then(|span| file.place(span));
        diagnostic.related.retain_mut(|label| {
            file.place(label.span).map(|span| label.span = span).is_some()
                && !matches!(file, File::Eval { .. })
        });
        let is_catchable =
            diagnostic.kind == DiagnosticKind::Syntax && !recovers && !matches!(file, File::Question { .. });
        signals.push(if is_catchable {
            vm.throw_reported(class, vec![diagnostic], &[])
        } else {
            Box::new(Signal::Fatal(diagnostic))
        });
    }
    match signals.pop_if(|_| !recovers) {
        Some(signal) => Err(signal),
        None => vm.set_back(signals).map(|()| (tree, prepared)),
    }
}

pub(super) fn parse_library(vm: &Vm, source: &str, generics: &[(&str, trace::TypeId)]) -> Result<Tree> {
    let is_term = |name: &str| generics.iter().any(|generic| generic.0 == name) || is_setting_term(vm, name);
    syntax::parse(source, &mut Terms(vm, &is_term), &Limits::default())
        .map_err(|refusal| vm.not_supported(&refusal.diagnostic.message))
}

fn is_setting_term(vm: &Vm, name: &str) -> bool {
    matches!(name, "True" | "False" | "IterationEnd" | "GLOBAL" | "PROCESS")
        || vm.setting_has(name)
        || vm.setting.is_core_name(name)
}

fn name_of(vm: &Vm, name: &str, value: Option<Value>) -> Option<Name> {
    if let Some(routine) = name.strip_prefix('&') {
        let signature = value.and_then(|value| vm.code(vm.as_code(value)?).signature);
        return Some(Name::Routine(
            routine.into(),
            signature.and_then(|signature| vm.program.signatures[signature].precedence),
        ));
    }
    match (name.strip_prefix(DECLARATOR), value) {
        (Some(keyword), _) => Some(Name::Declarator(keyword.into())),
        _ if !name.starts_with(char::is_alphabetic) || name.contains(' ') => None,
        (_, Some(Value::Type(_))) => Some(Name::Type(name.into())),
        _ => Some(Name::Value(name.into())),
    }
}

impl Reader<'_, '_> {
    /// What a name, perhaps a qualified one, means outside the text, if that is known without compiling anything.
    fn find(&self, name: &str) -> Option<Value> {
        let (vm, mut parts) = (&*self.vm, name.split("::"));
        let first = parts.next()?;
        let brought =
            self.prepared.values().flatten().find(|(known, _)| &**known == first).map(|&(_, value)| value);
        let lexical = || {
            vm.symbols.find(first).zip(self.outer).and_then(|(first, scope)| vm.find_variable(scope, first))
        };
        let lexical =
            || lexical().map(|variable| vm.program.variables[variable].constant.unwrap_or(Value::NIL));
        let global = || vm.hash_get(vm.global, first).filter(|_| !vm.modules.hidden.contains(first));
        let outermost = brought.or_else(lexical).or_else(global).or_else(|| vm.loaded_from_setting(first))?;
        parts.try_fold(outermost, |package, part| vm.hash_get(vm.objects[vm.class_of(package)].stash?, part))
    }

    /// Nothing, if the compiler has to carry it out.
    fn prepare(&mut self, statement: &str, start: u32) -> Result<Option<Brought>> {
        let tree =
            syntax::parse(statement, &mut Terms(self.vm, &|name| self.is_term(name)), &Limits::default())
                .unwrap_or_default();
        let Some(ExprKind::Use(written)) = tree.block.statements.first().map(|it| &it.kind) else {
            return Ok(None);
        };
        let call = self.file.place(Span { start, end: start + statement.trim_end().len() as u32 });
        let declaring = core::mem::replace(&mut self.vm.declaring, (call, self.vm.frames.len()));
        let brought = Compiler::run(self.vm, statement, File::Eval { call }, self.outer, |compiler| {
            let mut brought = None;
            compiler.code_unit(ty::BLOCK, true, |compiler| {
                let knows_arguments =
                    written.arguments.iter().chain(&written.adverbs).all(|it| compiler.compiles(it));
                brought = knows_arguments.then(|| compiler.bring(written)).transpose()?;
                Ok(())
            })?;
            Ok(brought)
        });
        self.vm.declaring = declaring;
        brought
    }
}

impl Surroundings for Reader<'_, '_> {
    fn is_term(&self, name: &str) -> bool {
        let may_be_declared = self.outer.is_some() || split_qualified(name).is_some();
        may_be_declared && self.find(name).is_some() || is_setting_term(self.vm, name)
    }

    fn outer_names(&self) -> Vec<Name> {
        let vm = &*self.vm;
        let scopes =
            Vec::from_iter(core::iter::successors(self.outer, |&scope| vm.program.scopes[scope].parent));
        let variables = scopes.into_iter().rev().flat_map(|scope| &vm.program.scopes[scope].variables);
        let syntactic = variables.filter(|(name, _)| {
            vm.symbols[**name].contains(":<") || vm.symbols[**name].starts_with(DECLARATOR)
        });
        syntactic
            .filter_map(|(&name, &variable)| {
                name_of(vm, &vm.symbols[name], vm.static_routine(variable).map(Value::Object))
            })
            .collect()
    }

    fn import(&mut self, statement: &str, start: u32) -> Option<Vec<Name>> {
        let name = statement.split_whitespace().nth(1).unwrap_or_default();
        if !self.prepared.contains_key(&start) && is_loading(name.split(":<").next().unwrap_or(name)) {
            match self.prepare(statement, start) {
                Ok(Some(brought)) => drop(self.prepared.insert(start, brought)),
                Err(signal) if signal.is_limit() || !self.is_behind => {
                    self.vm.setbacks.lacks_a_module = self.vm.can_read_on();
                    self.failure = self.vm.set_back([signal]).err();
                    self.prepared.insert(start, Vec::new());
                }
                _ => self.is_behind = true,
            }
        }
        let names = self
            .prepared
            .get(&start)
            .into_iter()
            .flatten()
            .filter_map(|(name, value)| name_of(self.vm, name, Some(*value)));
        self.failure
            .is_none()
            .then(|| names.chain(self.vm.setbacks.lacks_a_module.then_some(Name::Unknown)).collect())
    }

    fn regex_reader(&self) -> Option<syntax::RegexReader> {
        Some(self.vm.setting.extras?.regex_reader)
    }

    fn character_named(&self, name: &str) -> Option<char> {
        (self.vm.setting.extras?.character_named)(name)
    }

    fn keep_going(&mut self) -> bool {
        self.vm.session.refuel().is_ok()
    }
}

/// The surroundings of a text that uses no module.
struct Terms<'a, 'host>(&'a Vm<'host>, &'a dyn Fn(&str) -> bool);

impl Surroundings for Terms<'_, '_> {
    fn is_term(&self, name: &str) -> bool {
        self.1(name)
    }

    fn regex_reader(&self) -> Option<syntax::RegexReader> {
        Some(self.0.setting.extras?.regex_reader)
    }
}
