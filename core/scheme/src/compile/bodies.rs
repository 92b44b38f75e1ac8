//! Procedures, their bodies and the variables that those declare.

use super::{Compiler, Control, Lambda, Op};
use crate::reader::{Shape, Syntax};
use crate::value::{Symbol, Value};
use crate::vm::{Result, syntax_error, unsupported_at};
use alloc::vec::Vec;
use session::collections::HashMap;

/// A form of a body, and the variable that it defines.
pub(super) type Statement = (Option<Symbol>, Syntax);

#[derive(Default)]
pub(super) struct Scope {
    pub variables: HashMap<Symbol, u32>,
    size: u32,
}

impl Scope {
    /// Says whether the name is new.
    pub fn declare(&mut self, name: Symbol) -> bool {
        self.size += 1;
        self.variables.insert(name, self.size - 1).is_none()
    }
}

impl Compiler<'_, '_> {
    pub(super) fn find(&self, name: Symbol) -> Option<(u32, u32)> {
        (0..).zip(self.scopes.iter().rev()).find_map(|(up, scope)| Some((up, *scope.variables.get(&name)?)))
    }

    pub(super) fn lambda(
        &mut self,
        name: Option<Symbol>,
        parameters: &Syntax,
        body: &[Syntax],
    ) -> Result<()> {
        let (names, rest) = formals(parameters);
        let skip = self.control(Control::Jump(0));
        let size = self.body(names, body, true)?;
        self.land(skip);
        let (required, weight) = (names.len() as u32 - u32::from(rest), (self.here() - skip) / 128);
        let lambda = self.vm.lambdas.push(Lambda { name, start: skip + 1, required, rest, size, weight });
        self.emit(Op::Closure(lambda));
        Ok(())
    }

    /// Compiles `forms` in a new scope, and gives the number of its variables.
    pub(super) fn body(&mut self, parameters: &[Syntax], forms: &[Syntax], tail: bool) -> Result<u32> {
        let mut scope = Scope::default();
        for parameter in parameters {
            match parameter.shape {
                Shape::Name(name) if scope.declare(name) => {}
                Shape::Name(_) => return syntax_error(parameter.span, "this name is bound twice"),
                Shape::Constant(Value::Keyword(_)) => {
                    return unsupported_at(parameter.span, "optional and keyword parameters");
                }
                _ => return syntax_error(parameter.span, "expected the name of a variable"),
            }
        }
        self.scopes.push(scope);
        let mut statements = Vec::new();
        forms.iter().try_for_each(|form| self.gather(form, &mut statements))?;
        self.statements(&statements, tail)?;
        Ok(self.scopes.pop().map_or(0, |scope| scope.size))
    }

    pub(super) fn statements(&mut self, statements: &[Statement], tail: bool) -> Result<()> {
        for (index, (defined, value)) in statements.iter().enumerate() {
            let last = index + 1 == statements.len();
            match (*defined, value.list()) {
                (None, _) if last => return self.expression(value, tail),
                (Some(_), Some([head, parameters, body @ ..]))
                    if self.word(head) == "lambda" && !body.is_empty() =>
                {
                    self.lambda(*defined, parameters, body)?
                }
                _ => self.expression(value, false)?,
            }
            if let Some(name) = *defined {
                self.assign(name, true, value.span);
            }
            self.control(Control::Drop);
        }
        self.emit(Op::Constant(Value::Unspecified));
        self.finish(tail)
    }
}

/// The parameters, and whether the last takes the remaining arguments.
pub(super) fn formals(parameters: &Syntax) -> (&[Syntax], bool) {
    match &parameters.shape {
        Shape::List(names) => (names, false),
        Shape::Dotted(names) => (names, true),
        _ => (core::slice::from_ref(parameters), true),
    }
}
