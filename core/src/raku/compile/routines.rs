//! Subs, methods and blocks that are values.

use super::signatures::Binder;
use super::units::Label;
use super::{Compiler, Origin};
use crate::raku::heap::{ObjectId, Value};
use crate::raku::metamodel::ty;
use crate::raku::symbol::Symbol;
use crate::raku::syntax::ast::{
    Block, Declarator, Expr, ExprKind, Multiness, RoutineDeclaration, RoutineKind, TraitKind,
};
use crate::raku::vm::{
    Body, Code, Dispatcher, HandlerKind, Initial, Op, Parameter, ParameterKind, Passing, Result,
    TypeConstraint, VariableId,
};
use crate::trace::{MemberKind, TypeId, TypeKind};
use alloc::{format, string::String};

/// The hidden variable by which a closure returns from its routine.
const FRAME_TOKEN: &str = "frame token";

fn is_only(body: &Block, test: fn(&ExprKind) -> bool) -> bool {
    matches!(&body.statements[..], [only] if test(&only.kind))
}

pub(super) fn is_stub(body: &Block) -> bool {
    is_only(body, |kind| matches!(kind, ExprKind::Stub { .. }))
}

/// The name under which a declaration is a lexical.
fn lexical_name(declaration: &RoutineDeclaration) -> Option<String> {
    let is_lexical = match declaration.declarator {
        Some(Declarator::Anon) => false,
        Some(Declarator::My | Declarator::Our) => true,
        _ => declaration.kind == RoutineKind::Sub,
    };
    declaration.name.as_ref().filter(|_| is_lexical).map(|name| format!("&{name}"))
}

fn class_of(declaration: &RoutineDeclaration) -> TypeId {
    match declaration.kind {
        RoutineKind::Sub => ty::SUB,
        RoutineKind::Submethod => ty::SUBMETHOD,
        _ => ty::METHOD,
    }
}

impl Compiler<'_, '_> {
    /// A sub can be called above its declaration, so its name is declared when its block opens.
    pub(super) fn predeclare_routines(&mut self, statements: &[Expr]) -> Result<()> {
        let declarations = statements.iter().filter_map(|it| {
            if let ExprKind::Routine(declaration) = &it.kind { Some(declaration) } else { None }
        });
        for declaration in declarations {
            if let Some(name) = lexical_name(declaration).filter(|name| self.declared_here(name).is_none()) {
                self.at(declaration.header, |compiler| compiler.declare_routine(&name, declaration))?;
            }
        }
        Ok(())
    }

    fn declare_routine(&mut self, name: &str, declaration: &RoutineDeclaration) -> Result<VariableId> {
        if name.contains("circumfix:") {
            return Err(self.vm.not_supported("declaring a circumfix or postcircumfix operator"));
        }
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
        let outer = self.lookup(name).and_then(|variable| self.static_routine(variable));
        if let Some(outer) = outer.filter(|&outer| self.vm.code(outer).dispatcher.is_some()) {
            return Ok(self.vm.derive_dispatcher(outer));
        }
        let fallback =
            if outer.is_none() { self.vm.setting_symbol(name)?.and_then(Value::as_object) } else { None };
        let signature = self.vm.catch_all_signature(None);
        let (proto, builtin) =
            (self.vm.new_proto(class, symbol, signature, fallback), self.origin == Origin::Setting);
        self.vm.update_code(proto, |code| code.builtin = builtin);
        Ok(proto)
    }

    /// The code that a routine's name stands for at compile time.
    pub(super) fn static_routine(&self, variable: VariableId) -> Option<ObjectId> {
        let variable = &self.vm.program.variables[variable];
        let closure = if let Initial::Closure(constant) = variable.initial {
            Some(self.vm.program.constants[constant as usize])
        } else {
            None
        };
        self.vm.as_code(variable.constant.or(closure)?)
    }

    pub(super) fn routine_declaration(&mut self, declaration: &RoutineDeclaration) -> Result<()> {
        self.move_to(declaration.header);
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
        let declared = variable.map(|variable| self.static_routine(variable));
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
            is_member && !matches!(self.vm.types[owner].shape.kind(), TypeKind::Module | TypeKind::Package)
        });
        self.routine_body(code, declaration, owner.is_some())?;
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
        self.export(&declaration.traits, exported.as_deref(), declared.flatten().unwrap_or(code).into());
        match (owner, variable) {
            (Some(owner), _) => {
                self.install_method(owner, name, code, declaration)?;
                self.emit_value(code.into());
            }
            (_, Some(variable)) if proto.is_none() => self.load(variable),
            _ => self.emit_closure(code),
        }
        Ok(())
    }

    fn install_method(
        &mut self,
        owner: TypeId,
        name: Symbol,
        code: ObjectId,
        declaration: &RoutineDeclaration,
    ) -> Result<()> {
        let kind = match (declaration.kind, declaration.multiness) {
            (RoutineKind::MetaMethod, _) => {
                self.vm.types[owner].meta_methods.push((name, code));
                return Ok(());
            }
            (RoutineKind::PrivateMethod, Multiness::Only) => MemberKind::PrivateMethod,
            (RoutineKind::PrivateMethod, _) => {
                return Err(self.vm.die("Private multi-methods are not supported"));
            }
            (_, Multiness::Multi) => MemberKind::MultiMethod,
            _ => MemberKind::Method,
        };
        self.vm.add_method(owner, kind, name, code)
    }

    #[inline(never)]
    fn routine_body(
        &mut self,
        code: ObjectId,
        declaration: &RoutineDeclaration,
        is_member: bool,
    ) -> Result<()> {
        let has_trait = |wanted: &str| {
            declaration
                .traits
                .iter()
                .any(|it| matches!(&it.kind, TraitKind::Is { name, .. } if name.name == wanted))
        };
        let (rw, stub) = (has_trait("rw") || has_trait("raw"), is_stub(&declaration.body));
        let binder = self.new_binder(ty::ANY, false);
        let dispatcher = (declaration.multiness == Multiness::Proto).then(|| {
            let mut dispatcher = Dispatcher::default();
            dispatcher.explicit = self.origin != Origin::Setting;
            self.vm.program.dispatchers.push(dispatcher)
        });
        let (span, package) =
            (self.place(declaration.header), self.packages.last().map(|package| package.target));
        self.vm.update_code(code, |code| {
            (code.signature, code.dispatcher, code.span, code.package) =
                (Some(binder.signature), dispatcher, span, package);
            (code.multi, code.stub, code.rw) = (declaration.multiness == Multiness::Multi, stub, rw);
        });

        let unit = self.compile_unit(false, &mut |compiler| {
            (compiler.routine_scope, compiler.fatal) = (compiler.scope, false);
            compiler.declare_constant("&?ROUTINE", code.into());
            let bound = compiler.routine_parameters(binder, declaration, is_member)?;
            compiler.routine_statements(binder, declaration, rw)?;
            compiler.bind_what_was_used(binder, bound)
        })?;
        let only_dispatches =
            dispatcher.is_some() && is_only(&declaration.body, |kind| matches!(kind, ExprKind::OnlyStar));
        self.vm.update_code(code, |code| {
            code.body = if only_dispatches { Body::OnlyStar } else { Body::Bytecode(unit) }
        });
        Ok(())
    }

    /// Gives the label after the last parameter.
    fn routine_parameters(
        &mut self,
        binder: Binder,
        declaration: &RoutineDeclaration,
        is_member: bool,
    ) -> Result<Label> {
        let is_method = declaration.kind != RoutineKind::Sub;
        // Placeholders do not take the place of a method's own `%_`.
        let mut written = self.written_signature(&declaration.body).unwrap_or_default();
        if is_method && declaration.body.signature.is_none() {
            written.to_mut().parameters.retain(|parameter| parameter.variable != "%_");
        }
        let has_invocant = written.parameters.first().is_some_and(|first| first.invocant);
        if has_invocant && !is_method {
            return Err(self.error(
                "X::Syntax::Signature::InvocantNotAllowed",
                "Can only use the : invocant marker in the signature for a method".into(),
                &[],
            ));
        }

        let virtual_call = written.parameters.iter().find(|it| it.variable.get(1..2) == Some("."));
        if let Some(parameter) = virtual_call.filter(|_| declaration.kind == RoutineKind::Submethod) {
            return Err(self.at(parameter.span, |compiler| compiler.virtual_call(&parameter.variable)));
        }
        self.emit(Op::CheckArguments(binder.signature));
        if is_method && !has_invocant {
            let class = if is_member && declaration.kind != RoutineKind::MetaMethod {
                self.constant("$?CLASS")?
            } else {
                None
            };
            // A cloned prototype has its original's methods without being of that type.
            let class = class.filter(|_| !self.vm.model.has_prototypes() || self.vm.types.making_builtins);
            self.implicit_invocant(binder, class.map_or(ty::MU, |class| self.vm.class_of(class)));
        }
        self.parameters(binder, &written.parameters)?;
        let refuses_unknown_names =
            self.origin == Origin::Setting && !declaration.body.placeholders.iter().any(|name| name == "%_");
        if is_method && !self.vm.program.signatures[binder.signature].takes_any_name && !refuses_unknown_names
        {
            let rest = Parameter::new(self.vm.intern("%_"), ParameterKind::SlurpyHash, binder.signature);
            let constraint = TypeConstraint::nominal(ty::ASSOCIATIVE);
            self.vm.add_parameter(Parameter { sigil: '%', constraint, ..rest });
            self.declare("%_", Initial::Unbound);
        }
        self.declare(FRAME_TOKEN, Initial::Unbound);
        let bound = self.label_here();
        self.emit(Op::BindingDone);
        Ok(bound)
    }

    fn routine_statements(
        &mut self,
        binder: Binder,
        declaration: &RoutineDeclaration,
        rw: bool,
    ) -> Result<()> {
        let mut returns = declaration
            .body
            .signature
            .as_ref()
            .and_then(|it| it.returns.as_ref())
            .map(|returns| self.evaluate(returns))
            .transpose()?;
        for written in &declaration.traits {
            if let TraitKind::Returns(name) | TraitKind::Of(name) = &written.kind {
                returns = Some(self.declared_type(name, "return type")?.into());
            }
        }
        self.vm.program.signatures[binder.signature].returns = returns;
        let constant = returns.filter(|&returns| returns.is_concrete() || returns == Value::NIL);

        let (start, exit) = (self.label_here(), self.new_label());
        self.unit.exit = Some(exit);
        self.block_contents(&declaration.body, constant.is_none())?;
        self.emit_nil_if(constant.is_some());
        if !rw {
            self.emit(Op::Decontainerize);
        }
        self.handle(HandlerKind::Return, start, exit, None);
        self.emit(Op::Label(exit));
        match (constant, returns) {
            (Some(constant), _) => {
                // A routine that fails gives its Failure in place of the constant.
                self.emit_value(constant);
                self.call_setting("__unless-failure", 2);
            }
            (None, returns) => {
                if let Some(Value::Type(expected)) = returns {
                    self.emit_type(expected)?;
                    self.emit(Op::CheckReturn);
                }
            }
        }
        Ok(())
    }

    /// Most routines use neither `%_` nor a frame token, so these are bound only once they have been.
    fn bind_what_was_used(&mut self, binder: Binder, bound: Label) -> Result<()> {
        let used =
            |name| self.declared_here(name).filter(|&variable| self.vm.program.variables[variable].used);
        let last = self.vm.program.signatures[binder.signature].parameters.last().copied();
        let implicit_rest =
            last.filter(|&last| &*self.vm.symbols[self.vm.program.parameters[last].name] == "%_");
        let bindings = [
            used("%_").zip(implicit_rest.map(Op::Argument)),
            used(FRAME_TOKEN).map(|token| (token, Op::FrameToken)),
        ];
        self.hoist(bound, |compiler| {
            for (variable, value) in bindings.into_iter().flatten() {
                compiler.emit(value);
                compiler.bind(variable);
            }
            Ok(())
        })
    }

    /// Returns the value on top of the stack from the enclosing routine.
    pub(super) fn return_top(&mut self) -> Result<()> {
        let routine = self.lookup("&?ROUTINE").and_then(|routine| self.static_routine(routine));
        if !routine.is_some_and(|routine| self.vm.code(routine).rw) {
            self.emit(Op::Decontainerize);
        }
        self.return_container()
    }

    /// Like [`Compiler::return_top`], but a container stays one even if the routine is not `rw`.
    pub(super) fn return_container(&mut self) -> Result<()> {
        match (self.unit.exit, self.lookup(FRAME_TOKEN)) {
            (Some(exit), _) if self.unit.leave_depth == 0 => self.emit(Op::Jump(exit)),
            (_, Some(token)) => {
                self.load(token);
                self.emit(Op::ReturnFrom);
            }
            (_, None) => self.emit_all(&[Op::Absent, Op::ReturnFrom]),
        }
        Ok(())
    }

    /// Returns the exception on top of the stack as a `Failure`. Outside a routine, throws it.
    pub(super) fn return_failure(&mut self) -> Result<()> {
        if self.lookup(FRAME_TOKEN).is_none() {
            self.call_method("throw", 1);
            return Ok(());
        }
        self.call_setting("__failure", 1);
        self.return_top()
    }

    /// A bare or pointy block, as code.
    pub(super) fn closure(&mut self, block: &Block) -> Result<ObjectId> {
        let binder = self.new_binder(ty::MU, false);
        let code = self.code_unit(ty::BLOCK, false, |compiler| {
            compiler.emit(Op::CheckArguments(binder.signature));
            let Some(written) = compiler.written_signature(block) else {
                return compiler.topicalizing_block(binder, block);
            };
            compiler.parameters(binder, &written.parameters)?;
            compiler.emit(Op::BindingDone);
            compiler.block_contents(block, true)?;
            if let Some(returns) = &written.returns {
                let returns = compiler.evaluate(returns)?;
                compiler.vm.program.signatures[binder.signature].returns = Some(returns);
                compiler.emit_value(returns);
                if returns.is_concrete() || returns == Value::NIL {
                    compiler.call_setting("__unless-failure", 2)
                } else {
                    compiler.emit(Op::CheckReturn)
                }
            }
            Ok(())
        })?;
        self.vm.update_code(code, |code| code.signature = Some(binder.signature));
        Ok(code)
    }

    /// A block with no signature takes one optional argument as `$_`, and otherwise has the outer one.
    fn topicalizing_block(&mut self, binder: Binder, block: &Block) -> Result<()> {
        let parameter = Parameter::new(self.vm.intern("$_"), ParameterKind::Positional, binder.signature);
        let parameter = self.vm.add_parameter(Parameter {
            optional: true,
            dispatched: false,
            passing: Passing::Raw,
            ..parameter
        });
        let (topic, bound) = (self.declare("$_", Initial::Unbound), self.label_here());
        self.emit(Op::BindingDone);
        self.block_contents(block, true)?;
        if !self.vm.program.variables[topic].used {
            return Ok(());
        }
        self.hoist(bound, |compiler| {
            let (present, inner) = (compiler.new_label(), compiler.scope);
            compiler.emit_all(&[Op::Argument(parameter), Op::JumpIfPresent(present)]);
            compiler.scope = compiler.vm.program.scopes[inner].parent.unwrap_or(inner);
            let outer = compiler.load_implicit("$_");
            compiler.scope = inner;
            compiler.emit(Op::Label(present));
            compiler.bind(topic);
            outer
        })
    }
}
