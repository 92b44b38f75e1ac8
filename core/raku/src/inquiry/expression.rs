//! Evaluates a question's expression, once the program has ended.

use crate::heap::Value;
use crate::metamodel::ty;
use crate::vm::{Result, ScopeId, Vm};
use crate::{compile, describe_failure};
use alloc::{string::String, vec::Vec};
use session::{Question, Span};
use trace::DecisionKind;

/// What the expression prints, and how it fails, stay out of the program's own result.
pub(crate) fn answer(vm: &mut Vm, source: &str) {
    let Some(Question::Expression(text)) = vm.session.trace.question.clone() else { return };
    let Some(scope) = vm.program.outermost_scope else { return };
    let start = source.len() as u32 + 1;
    let span = Some(Span { start, end: start.saturating_add(text.len() as u32) });
    let before = vm.session.mark();

    (vm.session.trace.answering, vm.inquiry.open) = (true, true);
    vm.types.forget_dispatches();
    let result = evaluate(vm, &text, start, scope);
    (vm.session.trace.answering, vm.inquiry.open) = (false, false);
    if let Ok(value) = result
        && (!value.is_concrete() || !vm.types[vm.class_of(value)].builtin)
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
    vm.decide(super::Site { span, distance: Some(0) }, DecisionKind::Answered { value, printed, failures });
}

fn evaluate(vm: &mut Vm, text: &str, start: u32, scope: ScopeId) -> Result<Value> {
    let code = compile::question(vm, text, start, scope)?;
    let value = vm.call(code.into(), &[])?;
    vm.fetch(value)
}
