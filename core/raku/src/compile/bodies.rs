//! The code of a sub, a method or a block that is a value, and the ways to return from it.

use super::Compiler;
use super::signatures::Binder;
use super::units::Label;
use crate::heap::{ObjectId, Value};
use crate::vm::{
    Body, Dispatcher, HandlerKind, Initial, Op, Parameter, ParameterKind, Passing, Result, TypeConstraint,
};
use alloc::format;
use metamodel::ty;
use session::File;
use syntax::ast::{Block, ExprKind, Multiness, RoutineDeclaration, RoutineKind, TraitKind};

/// The hidden variable by which a closure returns from its routine.
const FRAME_TOKEN: &str = "frame token";

fn is_only(body: &Block, test: fn(&ExprKind) -> bool) -> bool {
    matches!(&body.statements[..], [only] if test(&only.kind))
}

pub(super) fn is_stub(body: &Block) -> bool {
    is_only(body, |kind| matches!(kind, ExprKind::Stub { .. }))
}

impl Compiler<'_, '_> {
    #[inline(never)]
    pub(super) fn routine_body(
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
        let dispatcher = (declaration.multiness == Multiness::Proto
            && declaration.kind != RoutineKind::Regex)
            .then(|| {
                let mut dispatcher = Dispatcher::default();
                dispatcher.explicit = self.file != File::Library;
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
            compiler.document(span.map(crate::objects::Documented::Declaration), declaration.header.end);
            compiler.routine_statements(binder, declaration, rw)?;
            compiler.bind_what_was_used(binder, bound)
        })?;
        self.note_return_type(code, binder)?;
        let only_dispatches =
            dispatcher.is_some() && is_only(&declaration.body, |kind| matches!(kind, ExprKind::OnlyStar));
        self.vm.update_code(code, |code| {
            code.body = if only_dispatches { Body::OnlyStar } else { Body::Bytecode(unit) }
        });
        Ok(())
    }

    /// A routine that says what it returns does `Callable` of that.
    fn note_return_type(&mut self, code: ObjectId, binder: Binder) -> Result<()> {
        let returns = self.vm.program.signatures[binder.signature].returns.and_then(Value::as_type);
        if let Some(returns) = returns
            .filter(|&it| it != ty::NIL && !self.vm.types[it].is_generic() && self.file != File::Library)
        {
            let role = self.vm.curry_quietly(ty::CALLABLE, returns)?;
            self.vm.quietly(|vm| vm.mix_in(code.into(), &[role]))?;
        }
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

        let is_submethod = declaration.kind == RoutineKind::Submethod;
        if is_submethod {
            self.declare_constant(super::attributes::UNBUILT_SELF, Value::NIL);
        }
        let virtual_call = written.parameters.iter().find(|it| it.variable.get(1..2) == Some("."));
        if let Some(parameter) = virtual_call.filter(|_| is_submethod) {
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
            let class =
                class.filter(|_| !self.vm.model.has_prototypes() || self.vm.types.is_making_builtins());
            self.implicit_invocant(binder, class.map_or(ty::MU, |class| self.vm.class_of(class)));
        }
        self.parameters(binder, &written.parameters)?;
        let refuses_unknown_names =
            self.file == File::Library && !declaration.body.placeholders.iter().any(|name| name == "%_");
        let is_hidden = is_member
            && self.packages.last().is_some_and(|it| self.vm.types[it.target].is_hidden())
            && !declaration.body.placeholders.iter().any(|name| name == "%_");
        if is_method
            && !self.vm.program.signatures[binder.signature].takes_any_name
            && !refuses_unknown_names
            && !is_hidden
        {
            let rest = Parameter::new(self.vm.intern("%_"), ParameterKind::SlurpyHash, binder.signature);
            let constraint = TypeConstraint::nominal(ty::MU);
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
                if returns.is_some() {
                    let name = declaration.name.as_deref().unwrap_or_default();
                    return Err(self.error(
                        "X::Redeclaration",
                        format!("Redeclaration of return type for '{name}'"),
                        &[("what", "return type for"), ("symbol", name)],
                    ));
                }
                returns = Some(self.declared_type(name, "return type")?.into());
            }
        }
        self.vm.program.signatures[binder.signature].returns = returns;
        let constant = returns.filter(|&returns| returns.is_concrete() || returns == Value::NIL);

        let (start, exit) = (self.label_here(), self.new_label());
        self.unit.exit = Some(exit);
        (self.unit.constant_result, self.unit.reads_result) = (constant, !rw);
        let checkpoint = self.checkpoint(true);
        let compiled = match &declaration.body.statements[..] {
            [regex] if declaration.kind == RoutineKind::Regex => self
                .vm
                .extras("regexes")
                .and_then(|extras| (extras.compile_regex)(self, regex, Some(declaration))),
            _ => self.block_contents(&declaration.body, constant.is_none()),
        };
        self.settle(checkpoint, compiled)?;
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
        let routine = self.lookup("&?ROUTINE").and_then(|routine| self.vm.static_routine(routine));
        match routine.is_some_and(|routine| self.vm.code(routine).rw) {
            false => self.emit(Op::Decontainerize),
            true if self.file != File::Library => self.call_setting("__read-only", 1),
            true => {}
        }
        self.return_container()
    }

    /// Like [`Compiler::return_top`], but a container stays writable.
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
