//! One parameter: its description, and the instructions that bind it.

use super::Compiler;
use super::signatures::Binder;
use crate::heap::Value;
use crate::vm::{
    Initial, Op, Parameter, ParameterId, ParameterKind, Passing, Result, Signature, TypeConstraint,
    VariableId, Vm,
};
use alloc::string::String;
use alloc::{format, vec};
use metamodel::ty;
use session::File;
use syntax::ast::{self, Smiley, TraitKind, TypeName};
use trace::{TypeId, TypeKind};

impl Compiler<'_, '_> {
    /// Unless the value comes `from_arguments`, it is on top of the stack.
    pub(super) fn parameter(
        &mut self,
        binder: Binder,
        written: &ast::Parameter,
        from_arguments: bool,
    ) -> Result<()> {
        let parameter = self.describe_parameter(binder, written)?;
        let generic = parameter.declared.filter(|&declared| self.vm.types[declared].is_generic());
        let (nominal, slurps) = (
            parameter.constraint.nominal,
            !matches!(parameter.kind, ParameterKind::Positional | ParameterKind::Named),
        );
        let is_constrained = !parameter.constraints.is_empty()
            || !written.constraints.is_empty()
            || written.code_signature.is_some()
            || written.destructure.is_some();
        let is_simple = parameter.kind == ParameterKind::Positional
            && (parameter.sigil, parameter.passing, parameter.constraint)
                == ('$', Passing::ReadOnly, TypeConstraint::nominal(nominal))
            && !(parameter.optional || parameter.invocant || generic.is_some() || is_constrained)
            && written.type_captures.is_empty()
            && self.attribute_parameter(&written.variable).is_none();
        let id = self.vm.add_parameter(parameter);
        if written.is_shaped
            || written.kind == ast::ParameterKind::Slurpy && written.variable.starts_with(['$', '&'])
        {
            self.refuse_when_reached("a shaped or slurpy scalar parameter");
        }
        if !self.vm.program.signatures[binder.signature].nested
            && self.vm.program.signatures[binder.signature].default_type == ty::ANY
            && written.span.end > 0
        {
            self.document(Some(crate::objects::Documented::Parameter(id)), written.span.start);
        }
        self.apply_parameter_traits(id, &written.traits)?;
        if is_simple && from_arguments {
            let variable = self.declare_parameter(binder, written)?;
            self.emit(Op::SimpleParameter { parameter: id, place: variable.0, nominal });
            return Ok(());
        }

        if from_arguments {
            self.emit(Op::Argument(id));
        }
        self.parameter_default(id, written)?;
        match generic {
            Some(generic) => {
                self.emit_type(generic)?;
                self.emit(Op::AcceptAs(id));
            }
            None if !slurps => self.emit(Op::Accept(id)),
            None => {}
        }
        if written.invocant {
            self.emit(Op::Duplicate);
            self.bind_self();
        }
        self.bind_type_captures(&written.type_captures)?;
        if !is_constrained {
            return self.bind_parameter_variable(binder, written);
        }
        self.emit(Op::Duplicate);
        self.bind_parameter_variable(binder, written)?;
        self.parameter_constraints(id, written)
    }

    #[inline(never)]
    fn describe_parameter(&mut self, binder: Binder, written: &ast::Parameter) -> Result<Parameter> {
        let sigil = written.variable.chars().next().filter(|first| "$@%&".contains(*first));
        let is_bare = written.sigilless
            || matches!(written.kind, ast::ParameterKind::Capture)
            || (sigil.is_none() && !written.variable.is_empty());
        let sigil = if is_bare { '\\' } else { sigil.unwrap_or('$') };
        let (kind, names) = match &written.kind {
            ast::ParameterKind::Positional => (ParameterKind::Positional, vec![]),
            ast::ParameterKind::Named(names) => {
                (ParameterKind::Named, names.iter().map(|name| self.vm.intern(name)).collect())
            }
            ast::ParameterKind::Slurpy if sigil == '%' => (ParameterKind::SlurpyHash, vec![]),
            ast::ParameterKind::Slurpy => (ParameterKind::Slurpy, vec![]),
            ast::ParameterKind::SlurpyUnflattened => (ParameterKind::SlurpyUnflattened, vec![]),
            ast::ParameterKind::SlurpyOneArgument => (ParameterKind::SlurpyOneArgument, vec![]),
            ast::ParameterKind::Capture => (ParameterKind::Capture, vec![]),
        };
        let name =
            self.vm.intern(if written.variable.len() == 1 && !is_bare { "" } else { &written.variable });
        let mut parameter = Parameter {
            sigil,
            names,
            optional: written.optional.unwrap_or(kind == ParameterKind::Named || written.default.is_some()),
            invocant: written.invocant,
            has_code_signature: written.code_signature.is_some(),
            dispatched: !written.after_semicolons,
            passing: if is_bare { Passing::Raw } else { Passing::ReadOnly },
            type_captures: written.type_captures.iter().map(|name| self.vm.intern(name)).collect(),
            text: self.source_text(written.span).filter(|text| !text.is_empty()),
            ..Parameter::new(name, kind, binder.signature)
        };
        for name in written.traits.iter().filter_map(|it| {
            if let TraitKind::Is { name, .. } = &it.kind { Some(name.name.as_str()) } else { None }
        }) {
            parameter.passing = match name {
                "rw" => Passing::Rw,
                "copy" => Passing::Copy,
                "raw" => Passing::Raw,
                "required" => {
                    parameter.optional = false;
                    continue;
                }
                _ => continue,
            };
        }
        self.check_parameter_order(&parameter)?;
        self.check_parameter(&parameter, written)?;
        self.type_parameter(binder, written, &mut parameter)?;
        Ok(parameter)
    }

    fn check_parameter(&mut self, parameter: &Parameter, written: &ast::Parameter) -> Result<()> {
        let (name, slurps) = (
            &written.variable,
            !matches!(
                parameter.kind,
                ParameterKind::Positional | ParameterKind::Named | ParameterKind::Capture
            ),
        );
        let taken = &self.vm.program.signatures[parameter.signature].names;
        let (class, message) = match parameter.passing {
            _ if written.default.is_some() && slurps => {
                ("X::Parameter::Default", format!("Cannot put default on slurpy parameter {name}"))
            }
            _ if written.default.is_some() && written.optional == Some(false) => {
                ("X::Parameter::Default", format!("Cannot put default on required parameter {name}"))
            }
            _ if slurps && written.declared_type.is_some() && parameter.sigil != '\\' => {
                let kind = if parameter.sigil == '%' { "named" } else { "positional" };
                (
                    "X::Parameter::TypedSlurpy",
                    format!("Slurpy {kind} parameters with type constraints are not supported"),
                )
            }
            _ if let Some(&twice) = parameter.names.iter().find(|name| taken.contains(name)) => (
                "X::Signature::NameClash",
                format!("Name {} used for more than one named parameter", self.vm.symbols[twice]),
            ),
            Passing::Rw if "@%".contains(parameter.sigil) && !slurps => (
                "X::Comp::AdHoc",
                format!(
                    "For parameter '{name}', '{}' sigil containers don't need 'is rw' to be writable",
                    parameter.sigil
                ),
            ),
            Passing::Rw if parameter.optional => {
                ("X::Trait::Invalid", format!("Cannot use 'is rw' on optional parameter '{name}'."))
            }
            _ => return Ok(()),
        };
        Err(self.error(class, message, &[("parameter", name), ("name", name)]))
    }

    fn check_parameter_order(&mut self, parameter: &Parameter) -> Result<()> {
        let signature = &self.vm.program.signatures[parameter.signature];
        let after = match signature.count {
            _ if parameter.kind != ParameterKind::Positional => return Ok(()),
            Signature::UNBOUNDED => "variadic",
            _ if !signature.names.is_empty() || signature.takes_any_name => "named",
            count if count > signature.arity && !parameter.optional => "optional",
            _ => return Ok(()),
        };
        let (name, misplaced) = (
            self.vm.symbols[parameter.name].clone(),
            if parameter.optional { "optional positional" } else { "required" },
        );
        let message = format!("Cannot put {misplaced} parameter {name} after {after} parameters");
        Err(self.error(
            "X::Parameter::WrongOrder",
            message,
            &[("parameter", &name), ("misplaced", misplaced), ("after", after)],
        ))
    }

    fn type_parameter(
        &mut self,
        binder: Binder,
        written: &ast::Parameter,
        parameter: &mut Parameter,
    ) -> Result<()> {
        let container_role = Vm::sigil_role(parameter.sigil);
        // The setting's methods are also called on junctions and on `Mu` itself.
        let takes_anything = written.invocant && self.file == File::Library;
        let default_type = if takes_anything { ty::MU } else { binder.default_type };
        parameter.constraint = TypeConstraint::nominal(container_role.unwrap_or(default_type));

        let mut literal = written.literal.as_ref().map(|literal| self.evaluate(literal)).transpose()?;
        if let Some(name) = &written.declared_type {
            let name = &self.with_implied_smiley(name, 2);
            // A smiley stays on the parameter, and makes no type of its own. So in `Int:D @a` it is about the array.
            let smiley = name.smiley.filter(|_| name.call.is_none());
            let bare = TypeName { smiley: name.smiley.filter(|_| smiley.is_none()), ..name.clone() };
            match self.declared_term(&bare, "parameter declaration")? {
                Value::Type(declared) => {
                    parameter.declared = Some(declared);
                    parameter.constraint = self.vm.type_constraint(parameter.sigil, declared)?;
                    self.vm.program.has_native_candidates |=
                        self.vm.types[declared].native_box().is_some() && self.is_multi();
                }
                value => literal = Some(value),
            }
            if let Some(smiley @ (Smiley::Defined | Smiley::Undefined)) = smiley {
                parameter.constraint.definite = Some(smiley == Smiley::Defined);
            }
        }
        if let Some(literal) = literal {
            parameter.constraint.nominal = self.vm.class_of(literal);
            parameter.constraints.push(literal);
        }
        if parameter.passing == Passing::Copy {
            let of =
                parameter.declared.filter(|&of| !self.vm.types[of].is_generic() && container_role.is_none());
            parameter.descriptor = self.vm.descriptor(parameter.name, of, None)?;
        }
        Ok(())
    }

    fn is_multi(&self) -> bool {
        self.lookup("&?ROUTINE")
            .and_then(|it| self.vm.static_routine(it))
            .is_some_and(|it| self.vm.code(it).multi && !self.vm.code(it).builtin)
    }

    fn parameter_default(&mut self, id: ParameterId, written: &ast::Parameter) -> Result<()> {
        let Some(default) = &written.default else { return Ok(()) };
        let present = self.new_label();
        self.emit(Op::JumpIfPresent(present));
        let code =
            match self.fold(default)?.filter(|&value| !self.vm.types[self.vm.class_of(value)].is_generic()) {
                Some(value) => {
                    let crate::vm::Parameter { constraint, sigil, .. } = self.vm.program.parameters[id];
                    let is_literal = matches!(default.kind, ast::ExprKind::Number(_) | ast::ExprKind::Str(_));
                    if is_literal
                        && sigil == '$'
                        && constraint.coercion.is_none()
                        && self.vm.types[constraint.nominal].is_declared_class()
                        && !self.vm.is_type(value, constraint.nominal)?
                    {
                        let message = format!(
                            "Default value '{}' will never bind to a parameter of type {}",
                            self.vm.text(value)?,
                            self.vm.types[constraint.nominal].name()
                        );
                        return Err(self.vm.throw(
                            "X::Parameter::Default::TypeCheck",
                            message,
                            &[("got", value), ("expected", constraint.nominal.into())],
                        ));
                    }
                    self.emit_value(value);
                    self.constant_code(value)
                }
                None => {
                    let code = self.code_unit(ty::CODE, false, |compiler| compiler.expression(default))?;
                    self.emit_closure(code);
                    self.call_top(0);
                    code
                }
            };
        self.vm.program.parameters[id].default = Some(code.into());
        self.emit(Op::Label(present));
        Ok(())
    }

    /// Declares each name as the type of the value on top of the stack, which stays there.
    pub(super) fn bind_type_captures(&mut self, names: &[String]) -> Result<()> {
        for name in names {
            if self.declared_here(name).is_some_and(|it| self.vm.program.variables[it].generic.is_some()) {
                return Err(self.redeclaration("symbol", name));
            }
            let generic = self.vm.meta().new_plain_type(Some(name), TypeKind::Generic)?;
            self.bind_type_capture(name, generic);
        }
        Ok(())
    }

    pub(super) fn bind_type_capture(&mut self, name: &str, generic: TypeId) {
        let variable = self.declare(name, Initial::Unbound);
        self.vm.program.variables[variable].generic = Some(generic);
        self.emit(Op::Duplicate);
        self.call_setting("__WHAT", 1);
        self.bind(variable);
    }

    /// For `$!x` or `$.x`, the attribute's name.
    fn attribute_parameter(&self, variable: &str) -> Option<String> {
        matches!(variable.get(1..2), Some("!" | ".") if variable.len() > 2)
            .then(|| format!("{}!{}", &variable[..1], &variable[2..]))
    }

    fn declare_parameter(&mut self, binder: Binder, written: &ast::Parameter) -> Result<VariableId> {
        let name = &written.variable;
        if name.trim_start_matches(['$', '@', '%', '&']).is_empty() {
            return Ok(self.declare_hidden(self.declaring_scope, Initial::Unbound));
        }
        if self.declared_here(name).is_some() && !binder.rebindable && name != "$_" && name != "self" {
            return Err(self.redeclaration("symbol", name));
        }
        let variable = self.declare(name, Initial::Unbound);
        let is_writable = |it: &ast::Trait| matches!(&it.kind, TraitKind::Is { name, .. } if matches!(name.name.as_str(), "copy" | "rw" | "raw"));
        self.vm.program.variables[variable].rebindable =
            binder.rebindable || written.traits.iter().any(is_writable);
        let declared = self.vm.parameters(binder.signature).last().filter(|it| it.declared.is_some());
        self.vm.program.variables[variable].is_bare = declared
            .is_some_and(|it| ![ty::MU, ty::ANY, ty::COOL, ty::ITERABLE].contains(&it.constraint.nominal));
        Ok(variable)
    }

    fn bind_parameter_variable(&mut self, binder: Binder, written: &ast::Parameter) -> Result<()> {
        match self.attribute_parameter(&written.variable) {
            Some(attribute) => {
                if self.lookup("self").is_none() {
                    self.check_self_call(&written.variable)?;
                }
                self.attribute(&attribute)?;
                self.emit(Op::Swap);
                self.assign(attribute.starts_with(['@', '%']));
                self.emit(Op::Pop);
            }
            None => {
                let variable = self.declare_parameter(binder, written)?;
                self.bind(variable);
            }
        }
        Ok(())
    }

    /// Checks the value on top of the stack, which it takes.
    fn parameter_constraints(&mut self, id: ParameterId, written: &ast::Parameter) -> Result<()> {
        if let Some(&literal) = self.vm.program.parameters[id].constraints.first() {
            self.emit(Op::Duplicate);
            self.emit_value(literal);
            self.emit_all(&[Op::Smartmatch, Op::Verdict, Op::Constrain(id)]);
        }
        if let Some(signature) = &written.code_signature {
            self.emit(Op::Duplicate);
            self.signature_literal(signature)?;
            self.call_setting("__has-signature", 2);
            self.emit(Op::Constrain(id));
        }
        for constraint in &written.constraints {
            let code = self.refinement(constraint)?;
            self.vm.program.parameters[id].constraints.push(code.into());
            self.emit(Op::Duplicate);
            self.emit_closure(code);
            self.call_top(1);
            self.emit(Op::Constrain(id));
        }
        match &written.destructure {
            Some(signature) => {
                let default_type =
                    self.vm.program.signatures[self.vm.program.parameters[id].signature].default_type;
                self.vm.program.parameters[id].destructure =
                    Some(self.destructure(signature, default_type, false)?)
            }
            None => self.emit(Op::Pop),
        }
        Ok(())
    }
}
