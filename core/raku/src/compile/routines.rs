//! Declaring subs and methods.

use super::Compiler;
use crate::heap::{ObjectId, Value};
use crate::vm::{Body, Code, Initial, Result, VariableId};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::File;
use syntax::ast::{Declarator, Expr, ExprKind, Multiness, RoutineDeclaration, RoutineKind};
use trace::{MemberKind, TypeId, TypeKind};

/// The name under which a declaration is a lexical.
fn lexical_name(declaration: &RoutineDeclaration) -> Option<String> {
    let is_lexical = match declaration.declarator {
        Some(Declarator::Anon) => false,
        Some(Declarator::My | Declarator::Our) => true,
        Some(Declarator::Has) => false,
        _ => matches!(declaration.kind, RoutineKind::Sub | RoutineKind::Macro),
    };
    declaration.name.as_ref().filter(|_| is_lexical).map(|name| format!("&{name}"))
}

fn class_of(declaration: &RoutineDeclaration) -> TypeId {
    match declaration.kind {
        RoutineKind::Sub | RoutineKind::Macro => ty::SUB,
        RoutineKind::Regex => ty::REGEX,
        RoutineKind::Submethod => ty::SUBMETHOD,
        _ => ty::METHOD,
    }
}

impl Compiler<'_, '_> {
    /// A sub can be called above its declaration, so its name is declared when its block opens.
    pub(super) fn predeclare_routines(&mut self, statements: &[Expr]) -> Result<()> {
        let declarations = statements.iter().filter_map(|it| {
            // As in `%exports<&f> := proto sub f(|) {*}`.
            let declared = if let ExprKind::Infix { right, .. } = &it.kind { right } else { it };
            if let ExprKind::Routine(declaration) = &declared.kind { Some(declaration) } else { None }
        });
        for declaration in declarations {
            if let Some(name) = lexical_name(declaration).filter(|name| self.declared_here(name).is_none()) {
                self.at(declaration.header, |compiler| compiler.declare_routine(&name, declaration))?;
            }
        }
        Ok(())
    }

    fn declare_routine(&mut self, name: &str, declaration: &RoutineDeclaration) -> Result<VariableId> {
        let (class, symbol) = (class_of(declaration), self.vm.intern(&name[1..]));
        let code = match declaration.multiness {
            Multiness::Multi => self.implied_proto(name, class, symbol)?,
            _ => self.static_code(class, symbol, Body::Pending),
        };
        if self.vm.program.scopes[self.declaring_scope].runs_once {
            return Ok(self.declare_constant(name, code.into()));
        }
        let initial = Initial::Closure(self.vm.keep(code.into()));
        Ok(self.declare(name, initial))
    }

    /// A copy of the proto further out, or else a new one that falls back on the setting's routine.
    fn implied_proto(&mut self, name: &str, class: TypeId, symbol: Symbol) -> Result<ObjectId> {
        let outer = self.lookup(name).and_then(|variable| self.vm.static_routine(variable));
        if let Some(outer) = outer.filter(|&outer| self.vm.code(outer).dispatcher.is_some()) {
            return Ok(self.vm.derive_dispatcher(outer));
        }
        let fallback =
            if outer.is_none() { self.vm.setting_symbol(name)?.and_then(Value::as_object) } else { None };
        if outer.is_none() && fallback.is_none() && self.vm.setting.is_core_name(name) {
            // Only the whole library can tell whether there is something to fall back on.
            self.vm.extras(name)?;
        }
        let signature = self.vm.catch_all_signature(None);
        let (proto, builtin) =
            (self.vm.new_proto(class, symbol, signature, fallback), self.file == File::Library);
        self.vm.update_code(proto, |code| code.builtin = builtin);
        Ok(proto)
    }

    pub(super) fn routine_declaration(&mut self, declaration: &RoutineDeclaration) -> Result<()> {
        self.move_to(declaration.header);
        self.document_place(declaration.header);
        if declaration.kind == RoutineKind::Macro {
            let mut refusing = RoutineDeclaration { kind: RoutineKind::Sub, ..declaration.clone() };
            refusing.body.statements =
                [Expr { kind: ExprKind::Unanalysed("macros"), span: declaration.header }].into();
            return self.routine_declaration(&refusing);
        }
        if (declaration.declarator, declaration.multiness) == (Some(Declarator::Our), Multiness::Multi) {
            return Err(self.error("X::Declaration::Scope::Multi", "Cannot use 'our' with individual multi candidates. Please declare an our-scoped proto instead".into(), &[("scope", "our"), ("declaration", "multi")]));
        }
        if let Some(name) = &declaration.name {
            self.refuse_special_form(name)?;
        }
        let unnamed = if declaration.kind == RoutineKind::Sub { "" } else { "<anon>" };
        let name = self.vm.intern(declaration.name.as_deref().unwrap_or(unnamed));

        if declaration.declarator == Some(Declarator::Our) {
            self.refuse_ours_in_role(
                declaration.declarator,
                if declaration.kind == RoutineKind::Sub { "sub" } else { "method" },
            )?;
        }
        let variable = match lexical_name(declaration) {
            Some(name) => {
                Some(self.declared_here(&name).map_or_else(|| self.declare_routine(&name, declaration), Ok)?)
            }
            None => None,
        };
        let declared = variable.map(|variable| self.vm.static_routine(variable));
        let is_open =
            |code: &Code| matches!(code.body, Body::Pending) || (code.stub && code.dispatcher.is_none());
        let (code, proto) = match declared.map(|code| code.map(|code| (code, self.vm.code(code)))) {
            None => (self.static_code(class_of(declaration), name, Body::Pending), None),
            Some(Some((proto, found)))
                if declaration.multiness == Multiness::Multi && found.dispatcher.is_some() =>
            {
                (self.static_code(class_of(declaration), name, Body::Pending), Some(proto))
            }
            Some(Some((code, found))) if declaration.multiness != Multiness::Multi && is_open(found) => {
                (code, None)
            }
            Some(_) => return Err(self.redeclaration("routine", declaration.name.as_deref().unwrap_or(""))),
        };

        let is_member = variable.is_none()
            && declaration.name.is_some()
            && declaration.declarator != Some(Declarator::Anon);
        let owner = self.packages.last().map(|package| package.target);
        let owner = owner.filter(|&owner| {
            is_member && !matches!(self.vm.types[owner].kind(), TypeKind::Module | TypeKind::Package)
        });
        self.routine_body(
            code,
            declaration,
            owner.is_some() || variable.is_some() && declaration.kind == RoutineKind::Method,
        )?;
        for signature in [Some(code), proto]
            .into_iter()
            .filter_map(|code| self.vm.code(code?).signature)
            .collect::<Vec<_>>()
        {
            let known = &mut self.vm.program.signatures[signature].precedence;
            *known = known.or(declaration.precedence);
        }
        self.document(
            self.place(declaration.header).map(crate::objects::Documented::Declaration),
            declaration.body.span.end,
        );
        self.apply_routine_traits(code, &declaration.traits)?;
        if let Some(proto) = proto {
            self.vm.add_candidate(proto, code);
        }
        if let (Some(Declarator::Our), Some(name), Some(Some(declared))) =
            (declaration.declarator, lexical_name(declaration), declared)
        {
            let stash = self.current_stash();
            self.vm.hash_insert(stash, name.into(), declared.into());
        }

        let exported = declaration.name.as_ref().map(|name| format!("&{name}"));
        self.export(&declaration.traits, exported.as_deref(), declared.flatten().unwrap_or(code).into())?;
        match (owner, variable) {
            (Some(owner), _) => {
                self.install_method(owner, name, code, declaration)?;
                self.emit_value(code.into());
                if !self.vm.program.scopes[self.declaring_scope].runs_once
                    && !self.in_role()
                    && self.file != File::Library
                {
                    self.emit_closure(code);
                    self.call_setting("__recapture", 2);
                }
            }
            (_, Some(variable)) if proto.is_none() => self.load(variable),
            _ => self.emit_closure(code),
        }
        Ok(())
    }

    fn refuse_special_form(&mut self, name: &str) -> Result<()> {
        let (category, operator, hint) = match name {
            _ if self.file == File::Library => return Ok(()),
            "infix:<=>" => ("infix", "=", ""),
            "infix:<:=>" => ("infix", ":=", ""),
            "infix:<::=>" => ("infix", "::=", ""),
            "infix:<~~>" => ("infix", "~~", "\n(consider implementing an ACCEPTS method)"),
            "prefix:<|>" => ("prefix", "|", ""),
            "infix:<,>" => return Err(self.vm.not_supported("a comma operator of the program's own")),
            _ => return Ok(()),
        };
        let message = format!(
            "Cannot override {category} operator '{operator}', as it is a special form handled directly by the compiler{hint}"
        );
        Err(self.error(
            "X::Syntax::Extension::SpecialForm",
            message,
            &[("category", category), ("opname", operator)],
        ))
    }

    fn install_method(
        &mut self,
        owner: TypeId,
        name: Symbol,
        code: ObjectId,
        declaration: &RoutineDeclaration,
    ) -> Result<()> {
        if self.file == File::Library
            && self.packages.last().is_some_and(|package| package.keyword.is_empty())
        {
            self.library_methods.push(code);
            return Ok(());
        }
        let kind = match (declaration.kind, declaration.multiness) {
            (RoutineKind::MetaMethod, _) => {
                let arguments = [self.vm.symbol_str(name), code.into()];
                if self.vm.meta().ask_how(owner, "add_meta_method", &arguments)?.is_none() {
                    self.vm.types[owner].add_meta_method(name, code);
                }
                return Ok(());
            }
            (RoutineKind::Regex, _) if self.vm.symbols[name].contains(':') => MemberKind::Method,
            (RoutineKind::PrivateMethod, Multiness::Only) => MemberKind::PrivateMethod,
            (RoutineKind::PrivateMethod, _) => {
                return Err(self.vm.die("Private multi-methods are not supported"));
            }
            (_, Multiness::Multi) => MemberKind::MultiMethod,
            _ => MemberKind::Method,
        };
        self.vm.meta().add_method(owner, kind, name, code)
    }
}
