//! The two forms that only an object model with prototypes gives a meaning.

use super::Compiler;
use super::variables::Declared;
use crate::heap::Value;
use crate::metamodel::{Attribute, ty};
use crate::vm::{Initial, Result, VariableId};
use alloc::format;
use syntax::ast::{Expr, ExprKind, Index, Initializer};

impl Compiler<'_, '_> {
    /// `my $.x` or `my $!x`. The variable that it gives is bound to the slot, for its initializer.
    pub(super) fn declare_class_slot(&mut self, declared: Declared) -> Result<VariableId> {
        let (owner, class) = (self.packages.last().map(|package| package.target), self.lookup("$?CLASS"));
        let (Some(owner), Some(class)) = (owner, class) else {
            return Err(self.no_package_for_attribute(declared.name));
        };
        if matches!(declared.declaration.initializer, Some(Initializer::Bind(_))) {
            return Err(self.vm.not_supported("binding a slot of class storage"));
        }
        let spec =
            self.container_spec(declared, &format!("{}!{}", &declared.name[..1], &declared.name[2..]))?;
        let attribute = Attribute {
            shared: true,
            has_accessor: declared.name[1..].starts_with('.'),
            rw: Some(true),
            span: self.place(self.span),
            ..Attribute::new(spec, owner)
        };
        let attribute = self.vm.new_attribute(ty::ATTRIBUTE, attribute)?;
        self.vm.types[owner].attributes.push(attribute);

        let variable = self.declare_hidden(self.declaring_scope, Initial::Unbound);
        self.load(class);
        self.emit_value(attribute.into());
        self.call_setting("__class-slot", 2);
        self.bind(variable);
        Ok(variable)
    }

    /// The type and the arguments of `Dog{ name => ... }`.
    pub(super) fn as_whence<'a>(&mut self, index: &'a Index) -> Result<Option<(Value, &'a Expr)>> {
        let (ExprKind::Name(name), Some(arguments), true) =
            (&index.target.kind, &index.index, index.associative && self.vm.model.has_prototypes())
        else {
            return Ok(None);
        };
        let prototype = self.static_term(name)?.filter(|it| !it.is_concrete());
        Ok(prototype.map(|prototype| (prototype, arguments)))
    }

    pub(super) fn whence(&mut self, prototype: Value, arguments: &Expr) -> Result<()> {
        self.emit_value(prototype);
        let closure = self.code_unit(ty::BLOCK, false, |compiler| compiler.expression(arguments))?;
        self.emit_closure(closure);
        self.call_setting("__whence", 2);
        Ok(())
    }
}
