//! Scheme, with R6RS records as CLOS classes, as in Sagittarius 0.5.1.
//!
//! No Rust code waits for the program's code. Whatever calls back, from `map` to `initialize` and
//! `write-object`, is written in Scheme in `library/`, so it uses heap frames like any other call.

mod compile;
mod library;
mod machine;
mod numbers;
mod objects;
mod printer;
mod reader;
mod recording;
mod value;
mod vm;

use crate::session::Session;
use crate::{Diagnostic, DiagnosticKind, Options, Outcome, Question};
use alloc::vec;
use value::Value;
use vm::{Result, Stop, Vm};

pub(crate) fn run(source: &str, options: &Options, session: Session) -> Outcome {
    let mut vm = Vm::new(session, options.slots);
    let result = vm.load_library().and_then(|()| vm.run_source(source, 0));
    let goes_on = report(&mut vm, result);
    if let (true, Some(Question::Expression(expression))) = (goes_on, &options.question) {
        let result = answer(&mut vm, expression, source.len() + 1);
        report(&mut vm, result);
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}

fn answer(vm: &mut Vm, expression: &str, offset: usize) -> Result {
    vm.session.trace.answering = true;
    let value = vm.run_source(expression, offset)?;
    // Showing the value may run `write-object`, which is not what was asked about.
    vm.session.trace.recording = false;
    let shown = vm.run_call("%written", value)?;
    vm.session.answer = Some(vm.text(shown)?.into());
    Ok(value)
}

/// Notes a failure. Says whether more can be run.
fn report(vm: &mut Vm, result: Result<Value>) -> bool {
    let Err(stop) = result else { return true };
    let mut failure = match *stop {
        Stop::Exit => return true,
        Stop::Fatal(diagnostic) => diagnostic,
        Stop::Limit(limit) => vm.session.limits.reached(limit),
        Stop::Raise(_, message) => Diagnostic::new(DiagnosticKind::Error, message),
    };
    failure.span = failure.span.or(vm.site);
    let goes_on = failure.kind == DiagnosticKind::Error;
    let target = vm.failed_class.take().filter(|(_, site)| *site == failure.span);
    vm.session.fail(vec![failure], target.map(|(class, _)| class));
    goes_on
}
