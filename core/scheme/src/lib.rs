//! Scheme, with R6RS records as CLOS classes, as in Sagittarius 0.5.1.
//!
//! No Rust code waits for the program's code. Whatever calls back, from `map` to `initialize` and
//! `write-object`, is written in Scheme in `library/`, so it uses heap frames like any other call.

#![no_std]

extern crate alloc;

mod compile;
mod following;
mod library;
mod machine;
mod numbers;
mod objects;
mod printer;
mod reader;
mod recording;
mod value;
mod vm;

use session::{Diagnostic, DiagnosticKind, Options, Outcome, Question, Session};
use trace::Shown;
use value::Value;
use vm::{Result, Stop, Vm};

pub fn run(source: &str, options: &Options, session: Session) -> Outcome {
    let mut vm = Vm::new(session, options.slots);
    let result = vm.load_library().and_then(|()| vm.run_source(source, 0));
    let failure = result.err().and_then(|stop| describe(&vm, *stop));
    let goes_on = failure.as_ref().is_none_or(|failure| failure.kind == DiagnosticKind::Error);
    let target = vm.failed_class.filter(|(_, site)| *site == vm.site).map(|(class, _)| class);
    vm.session.fail(failure.into_iter().collect(), target);
    if let (true, Some(Question::Expression(expression))) = (goes_on, &options.question) {
        answer(&mut vm, expression);
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}

/// What the expression prints, and how it fails, stay out of the program's own result.
fn answer(vm: &mut Vm, expression: &str) {
    let before = vm.session.mark();
    vm.session.trace.answering = true;
    let (value, failure) =
        match evaluate(vm, expression, vm.session.expression_span().unwrap_or_default().start as usize) {
            Ok(value) => (Some(value), None),
            Err(stop) => (None, describe(vm, *stop)),
        };
    let printed = vm.session.rewind(before);
    vm.session.answered(value, printed, failure.into_iter().collect());
}

fn evaluate(vm: &mut Vm, expression: &str, start: usize) -> Result<Shown> {
    let value = vm.run_source(expression, start)?;
    if let Value::Class(class) = value {
        vm.note_inspection(class, false);
    }
    let shown = Shown { text: vm.brief(value), type_object: None };
    // Showing the value may run `write-object`, which is not what was asked about.
    vm.session.trace.recording = false;
    let written = vm.run_call("%written", value)?;
    vm.session.answer = Some(vm.text(written)?.into());
    Ok(shown)
}

fn describe(vm: &Vm, stop: Stop) -> Option<Diagnostic> {
    let failure = match stop {
        Stop::Exit => return None,
        Stop::Fatal(diagnostic) => diagnostic,
        Stop::Limit(limit) => vm.session.limits.reached(limit),
        Stop::Raise(_, message) => Diagnostic::new(DiagnosticKind::Error, message),
    };
    Some(failure.or_at(vm.site))
}

/// The reader by itself, for a fuzzer.
#[cfg(any(fuzzing, clippy))]
pub fn first_mistake(source: &str) -> Option<Diagnostic> {
    let (options, keep_going) = (Options::default(), &mut || true);
    let mut vm = Vm::new(Session::new(source, &options, keep_going), options.slots);
    vm.loading = false;
    match *vm.read(source, 0).err()? {
        Stop::Fatal(diagnostic) => Some(diagnostic),
        _ => None,
    }
}
