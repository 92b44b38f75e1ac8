//! Evaluates a question's expression, once the program has ended.

use crate::heap::Value;
use crate::vm::{Result, ScopeId, Vm};
use crate::{compile, describe_failure};
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::ty;

/// What the expression prints, and how it fails, stay out of the program's own result.
pub(crate) fn answer(vm: &mut Vm) {
    let (Some((file, text)), Some(scope)) = (vm.session.expression.clone(), vm.program.outermost_scope)
    else {
        return;
    };
    let span = vm.session.expression_span();
    let before = vm.session.mark();

    (vm.session.trace.answering, vm.inquiry.open) = (true, true);
    vm.forget_dispatches();
    let result = evaluate(vm, &text, file, scope);
    (vm.session.trace.answering, vm.inquiry.open) = (false, false);
    if let Ok(value) = result
        && (!value.is_concrete() || !vm.types[vm.class_of(value)].is_builtin())
        && vm.class_of(value) != ty::NIL
    {
        vm.show_type(super::Site { span, distance: Some(0) }, vm.class_of(value), None);
    }

    let shown = result.and_then(|value| {
        vm.keep(value);
        vm.session.answer = Some(String::from(&*vm.gist(value)?));
        Ok(vm.shown(value))
    });
    let (value, failures) = match shown {
        Ok(value) => (Some(value), Vec::new()),
        Err(signal) => {
            vm.record_refusal(&signal);
            (None, vm.quietly(|vm| describe_failure(vm, *signal)))
        }
    };
    let printed = vm.session.rewind(before);
    vm.session.answered(value, printed, failures);
}

fn evaluate(vm: &mut Vm, text: &str, file: session::File, scope: ScopeId) -> Result<Value> {
    let code = compile::question(vm, text, file, scope)?;
    let value = vm.call(code.into(), &[])?;
    vm.fetch(value)
}
