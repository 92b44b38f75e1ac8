//! Signatures. Each becomes data, for dispatch and introspection, and instructions that bind it.

use super::Compiler;
use crate::heap::{ObjectId, Payload};
use crate::vm::{
    Initial, Op, Parameter, ParameterKind, Passing, Place, Result, Signature, SignatureId, TypeConstraint,
    VariableId,
};
use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec;
use metamodel::{Symbol, ty};
use syntax::ast::{self, Block, Expr, ExprKind};
use trace::TypeId;

/// How the parameters of one signature are to be compiled.
#[derive(Clone, Copy)]
pub(super) struct Binder {
    pub signature: SignatureId,
    /// What an untyped parameter accepts.
    pub default_type: TypeId,
    /// In `my ($a, $b) := ...`, the variables are ordinary ones afterwards.
    pub rebindable: bool,
}

/// The signature that a block is written with, or that its placeholders amount to.
fn implied_signature(placeholders: &[&String]) -> ast::Signature {
    let parameters = placeholders.iter().map(|name| {
        let (kind, variable) = match name.get(1..2) {
            Some("^") => (ast::ParameterKind::Positional, name.replacen('^', "", 1)),
            Some(":") => (ast::ParameterKind::Named(vec![name[2..].into()]), name.replacen(':', "", 1)),
            _ => (ast::ParameterKind::Slurpy, String::clone(name)),
        };
        ast::Parameter {
            optional: matches!(kind, ast::ParameterKind::Named(_)).then_some(false),
            variable,
            kind,
            ..Default::default()
        }
    });
    let mut parameters: vec::Vec<_> = parameters.collect();
    parameters.sort_by_key(|parameter| {
        (
            parameter.kind != ast::ParameterKind::Positional,
            parameter.variable.starts_with('%') && parameter.kind == ast::ParameterKind::Slurpy,
        )
    });
    ast::Signature { parameters, ..Default::default() }
}

impl Compiler<'_, '_> {
    pub(super) fn written_signature<'b>(&self, block: &'b Block) -> Option<Cow<'b, ast::Signature>> {
        let own: vec::Vec<&String> =
            block.placeholders.iter().filter(|name| self.lookup(name).is_none()).collect();
        block
            .signature
            .as_ref()
            .map(Cow::Borrowed)
            .or_else(|| (!own.is_empty()).then(|| Cow::Owned(implied_signature(&own))))
    }

    pub(super) fn new_binder(&mut self, default_type: TypeId, nested: bool) -> Binder {
        let signature = self.vm.program.signatures.push(Signature { nested, ..Signature::new(default_type) });
        Binder { signature, default_type, rebindable: false }
    }

    /// Binds the frame's arguments to `parameters`.
    pub(super) fn parameters(&mut self, binder: Binder, parameters: &[ast::Parameter]) -> Result<()> {
        parameters.iter().try_for_each(|parameter| {
            self.at(parameter.span, |compiler| compiler.parameter(binder, parameter, true))
        })
    }

    /// Binds the parameters of a block that has no frame. The first value is on the stack, and
    /// `next_value` emits each further one.
    pub(super) fn bind_block_parameters(
        &mut self,
        block: &Block,
        topicalizes: bool,
        next_value: &mut dyn FnMut(&mut Self),
    ) -> Result<()> {
        let Some(signature) =
            self.written_signature(block).filter(|signature| !signature.parameters.is_empty())
        else {
            if topicalizes && block.signature.is_none() {
                self.bind_topic()
            } else {
                self.emit(Op::Pop)
            }
            return Ok(());
        };
        let binder = self.new_binder(ty::MU, true);
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if parameter.kind != ast::ParameterKind::Positional {
                return Err(self
                    .vm
                    .not_supported("a slurpy or named parameter on the block of a loop or a conditional"));
            }
            if index > 0 {
                next_value(self);
            }
            self.at(parameter.span, |compiler| compiler.parameter(binder, parameter, false))?;
        }
        Ok(())
    }

    /// Binds the parts of the value on top of the stack, which it takes.
    pub(super) fn destructure(
        &mut self,
        signature: &ast::Signature,
        default_type: TypeId,
        rebindable: bool,
    ) -> Result<SignatureId> {
        let binder = Binder { rebindable, ..self.new_binder(default_type, true) };
        self.emit_all(&[Op::Unpack, Op::CheckArguments(binder.signature)]);
        self.parameters(binder, &signature.parameters)?;
        self.emit(Op::EndUnpack);
        Ok(binder.signature)
    }

    /// The invocant of a method that does not write one.
    pub(super) fn implicit_invocant(&mut self, binder: Binder, class: TypeId) {
        let parameter = Parameter::new(Symbol::EMPTY, ParameterKind::Positional, binder.signature);
        let constraint = TypeConstraint::nominal(class);
        let parameter = self.vm.add_parameter(Parameter {
            invocant: true,
            declared: Some(class),
            constraint,
            ..parameter
        });
        let invocant = self.declare_self();
        let nominal = if self.vm.types[class].is_generic() { ty::MU } else { class };
        self.emit(Op::SimpleParameter { parameter, place: invocant.0, nominal });
    }

    pub(super) fn declare_self(&mut self) -> VariableId {
        let variable = self.declare("self", Initial::Unbound);
        self.vm.program.variables[variable].rebindable = false;
        variable
    }

    /// Binds `self` to the value on top of the stack. Attribute access reads it from its local,
    /// so that is set even if a closure captures it.
    pub(super) fn bind_self(&mut self) {
        let variable = self.declare_self();
        self.emit_all(&[
            Op::Fetch,
            Op::Duplicate,
            Op::Bind(Place::Local(self.vm.program.variables[variable].local)),
        ]);
        self.bind(variable);
    }

    /// What follows `where`, as code that takes the value.
    pub(super) fn refinement(&mut self, constraint: &Expr) -> Result<ObjectId> {
        self.at(constraint.span, |compiler| match &constraint.kind {
            ExprKind::Closure(block) => compiler.closure(block),
            _ if super::whatever::curries(constraint) => compiler.curried(constraint),
            _ => compiler.code_with_argument(|compiler| {
                compiler.emit(Op::Duplicate);
                compiler.bind_topic();
                compiler.expression(constraint)?;
                compiler.smartmatch();
                Ok(())
            }),
        })
    }

    /// Code with one raw parameter, whose value is on the stack when `compile` starts.
    pub(super) fn code_with_argument(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<ObjectId> {
        let signature = self.new_binder(ty::MU, false).signature;
        let topic = Parameter::new(self.vm.intern("$_"), ParameterKind::Positional, signature);
        let topic = self.vm.add_parameter(Parameter { passing: Passing::Raw, ..topic });
        let code = self.code_unit(ty::BLOCK, false, |compiler| {
            compiler.emit_all(&[Op::CheckArguments(signature), Op::BindingDone, Op::Argument(topic)]);
            compile(compiler)
        })?;
        self.vm.update_code(code, |code| code.signature = Some(signature));
        Ok(code)
    }

    /// A signature is compiled as a block with no statements, so that matching against it is a trial call.
    pub(super) fn signature_literal(&mut self, written: &ast::Signature) -> Result<()> {
        let code = self.closure(&Block { signature: Some(written.clone()), ..Block::default() })?;
        let Some(signature) = self.vm.code(code).signature else { return Ok(()) };
        let object = self.vm.heap.allocate(ty::SIGNATURE, Payload::Signature { signature, code: Some(code) });
        self.emit_value(object.into());
        Ok(())
    }
}
