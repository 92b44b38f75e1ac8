//! `use`, `need`, `import` and `require`: what each brings, and putting that in scope.

use super::Compiler;
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::modules::{Offer, Wanted};
use crate::vm::{Body, Initial, Link, Op, Result, Vm};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use metamodel::ty;
use syntax::ast::{Expr, ExprKind, Use};
use trace::TypeKind;

/// Names with their values, each of which is among the program's constants.
pub(crate) type Brought = Vec<(Rc<str>, Value)>;

/// What the name of a declarator's HOW starts with, as a lexical.
pub(super) const DECLARATOR: &str = "declarator ";

/// Whether a `use` of this name loads something or says where from, and is not a pragma that the compiler obeys.
pub(super) fn is_loading(name: &str) -> bool {
    !name.starts_with("MONKEY") && name != "Test" && !super::pragmas::is_pragma(name)
}

/// Loads what a `use` or a `need` names.
pub(crate) fn brought_by(compiler: &mut Compiler, statement: &Use) -> Result<Brought> {
    let arguments = compiler.static_capture(&statement.arguments)?;
    let identity = match &statement.adverbs[..] {
        [] => None,
        adverbs => Some(compiler.static_capture(adverbs).map(|identity| compiler.vm.new_capture(identity))?),
    };
    let vm = &mut *compiler.vm;
    if statement.name == "lib" {
        for folder in vm.flatten(&arguments.positional)?.into_iter().rev() {
            let folder = vm.text(folder)?;
            vm.modules.libraries.insert(0, folder.trim_start_matches("file#").into());
        }
        return Ok(Vec::new());
    }
    if statement
        .adverbs
        .iter()
        .any(|adverb| matches!(&adverb.kind, ExprKind::Pair { key, .. } if key == "from"))
    {
        return Err(vm.not_supported("modules in other languages"));
    }
    let mut brought = match vm.setting_symbol(&format!("&__use-{}", statement.name))? {
        Some(bundled) => vm.call(bundled, &[]).map(|names| vm.entries_of(names))?,
        None => {
            let offer = vm.load_module(&Wanted { name: statement.name.clone(), identity })?;
            let mut brought: Brought = offer
                .globals
                .iter()
                .filter_map(|name| Some((name.clone(), vm.hash_get(vm.global, name)?)))
                .collect();
            let takes_nothing = matches!(&statement.arguments[..], [Expr { kind: ExprKind::List(none), .. }] if none.is_empty());
            if statement.keyword == "use" {
                brought.extend(declarators(vm, offer.declarators));
                brought.extend(if takes_nothing {
                    Vec::new()
                } else {
                    exported(vm, &statement.name, &offer, arguments)?
                });
            }
            brought
        }
    };
    for (name, value) in &mut brought {
        *value = if name.starts_with('$') { *value } else { vm.decont(*value) };
        vm.keep(*value);
    }
    Ok(brought)
}

fn entries_of_package(vm: &mut Vm, stash: ObjectId, name: &str) -> Option<Brought> {
    let package = vm.stash(vm.class_of(vm.hash_get(stash, name)?));
    Some(vm.entries_of(package.into()))
}

/// `EXPORTHOW::DECLARE` has new declarators. `EXPORTHOW::SUPERSEDE`, and `EXPORTHOW` itself, replace those that exist.
fn declarators(vm: &mut Vm, stash: Option<ObjectId>) -> Brought {
    let Some(stash) = stash else { return Vec::new() };
    let mut all = vm.entries_of(stash.into());
    all.retain(|(name, _)| !["DECLARE", "SUPERSEDE"].contains(&&**name));
    all.extend(
        ["DECLARE", "SUPERSEDE"]
            .into_iter()
            .filter_map(|group| entries_of_package(vm, stash, group))
            .flatten(),
    );
    all.into_iter().map(|(name, how)| (format!("{DECLARATOR}{name}").into(), how)).collect()
}

/// What has the tags among `arguments`, and then what the module's `EXPORT` makes of the rest.
pub(crate) fn exported(vm: &mut Vm, module: &str, offer: &Offer, mut arguments: Capture) -> Result<Brought> {
    let mut tags: Vec<Rc<str>> = arguments.named.drain(..).map(|(tag, _)| vm.symbols[tag].clone()).collect();
    let mut rest = Vec::new();
    for argument in vm.flatten(&arguments.positional)? {
        match *vm.payload(argument) {
            Payload::Pair { key, .. } => tags.push(vm.text(key)?),
            _ => rest.push(argument),
        }
    }
    let implied = ["MANDATORY"].into_iter().chain(tags.is_empty().then_some("DEFAULT"));
    let mut brought: Brought =
        implied.filter_map(|tag| entries_of_package(vm, offer.exports?, tag)).flatten().collect();
    for tag in tags {
        match offer.exports.and_then(|exports| entries_of_package(vm, exports, &tag)) {
            Some(tagged) => brought.extend(tagged),
            None if ["ALL", "DEFAULT", "MANDATORY"].contains(&&*tag) => {}
            None => {
                let attributes =
                    [("source-package", vm.new_str(module)), ("tag", vm.shared_str(tag.clone()))];
                return Err(vm.throw(
                    "X::Import::NoSuchTag",
                    format!("Error while importing from '{module}': no such tag '{tag}'"),
                    &attributes,
                ));
            }
        }
    }
    let Some(routine) = offer.routine else {
        let message = format!(
            "Error while importing from '{module}':\nno EXPORT sub, but you provided positional argument in the 'use' statement"
        );
        return if rest.is_empty() {
            Ok(brought)
        } else {
            Err(vm.throw("X::Import::Positional", message, &[]))
        };
    };
    let args = vm.push_args(&rest);
    let names = vm.call_with(routine, args, Link::default())?;
    if !vm.is_type(names, ty::MAP)? {
        return Err(vm.die("&EXPORT sub did not return a Map"));
    }
    brought.extend(vm.entries_of(names));
    Ok(brought)
}

impl Compiler<'_, '_> {
    pub(super) fn use_statement(&mut self, statement: &Use) -> Result<()> {
        let brought = match self.prepared.remove(&self.span.start) {
            Some(brought) => brought,
            None if statement.keyword == "import" => self.package_exports(statement)?,
            None if statement.keyword != "no" && is_loading(&statement.name) => self.bring(statement)?,
            None => self.pragma(statement).map(|()| Vec::new())?,
        };
        brought.into_iter().for_each(|(name, value)| self.import_name(&name, value));
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }

    pub(super) fn bring(&mut self, statement: &Use) -> Result<Brought> {
        (self.vm.extras("modules")?.import)(self, statement)
    }

    fn package_exports(&mut self, statement: &Use) -> Result<Brought> {
        let Some(package) = self.resolve_stash(&statement.name)? else {
            return Err(self.undeclared(&statement.name));
        };
        let exports =
            self.vm.hash_get(package, "EXPORT").map(|exports| self.vm.stash(self.vm.class_of(exports)));
        let arguments = self.static_capture(&statement.arguments)?;
        exported(self.vm, &statement.name, &Offer { exports, ..Offer::default() }, arguments)
    }

    fn static_capture(&mut self, arguments: &[Expr]) -> Result<Capture> {
        Ok(self.static_arguments(arguments, true)?.unwrap_or_default())
    }

    /// Each scope has a proto of its own for a multi, in which those of all that it imports meet.
    fn import_name(&mut self, name: &str, value: Value) {
        // The `use` was carried out before this file's own `A` took the place of the empty one that `A::B` implies.
        if let Value::Type(implied) = value
            && self.vm.types[implied].kind() == TypeKind::Package
            && let Some(Value::Type(own)) = self.vm.hash_get(self.vm.global, name)
            && own != implied
            && self.vm.objects[own].stash == self.vm.objects[implied].stash
        {
            return self.import_name(name, own.into());
        }
        let is_proto = |code: &ObjectId| name.starts_with('&') && self.vm.code(*code).dispatcher.is_some();
        let existing = self.declared_here(name).and_then(|variable| self.vm.static_routine(variable));
        match (self.vm.as_code(value).filter(is_proto), existing.filter(is_proto)) {
            (Some(theirs), Some(ours)) => {
                let (known, proto) = (self.vm.candidates(ours), *self.vm.code(theirs));
                for candidate in
                    self.vm.candidates(theirs).into_iter().filter(|candidate| !known.contains(candidate))
                {
                    self.vm.add_candidate(ours, candidate);
                }
                if matches!(self.vm.code(ours).body, Body::OnlyStar) {
                    self.vm.update_code(ours, |ours| {
                        (ours.body, ours.signature) = (proto.body, proto.signature)
                    });
                }
            }
            // The scope's own routine, which is declared further down.
            _ if existing.is_some_and(|own| matches!(self.vm.code(own).body, Body::Pending)) => {}
            (Some(theirs), None) => {
                let ours = self.vm.derive_dispatcher(theirs);
                self.declare_constant(name, ours.into());
            }
            _ => drop(self.declare_constant(name, value)),
        }
    }

    pub(super) fn requirement(&mut self, module: &Expr, symbols: &[String]) -> Result<()> {
        if let ExprKind::Str(name) = &module.kind {
            self.required.push(name.clone());
        }
        self.expression(module)?;
        self.emit(Op::Duplicate);
        self.call_setting("__require-module", 1);
        for symbol in symbols {
            let variable = self.declare(symbol, Initial::Unbound);
            self.emit(Op::Duplicate);
            self.emit_str(symbol);
            self.call_setting("__required-symbol", 2);
            self.bind(variable);
        }
        self.emit(Op::Pop);
        self.emit_context(&|_, _| false)?;
        self.emit(Op::Swap);
        self.call_setting("__required-package", 2);
        Ok(())
    }
}
