//! Raku's compiler, virtual machine and built-in types, and SMOP, which is another object model for them.

#![no_std]

extern crate alloc;

mod builtins;
mod compile;
#[cfg(any(fuzzing, clippy))]
pub mod fuzzing;
mod heap;
mod inquiry;
mod metamodel;
mod number;
mod regex;
mod setting;
mod smop;
mod symbol;
mod text;
mod vm;

use alloc::{format, vec, vec::Vec};
use session::Session;
use session::{Diagnostic, DiagnosticKind, Options, Outcome};
use vm::{ObjectModel, Result, Signal, Vm};

pub fn run(source: &str, _: &Options, session: Session) -> Outcome {
    run_on(&metamodel::RakuObjects, source, session)
}

pub fn run_smop(source: &str, _: &Options, session: Session) -> Outcome {
    run_on(&smop::SmopObjects, source, session)
}

fn run_on(model: &'static dyn ObjectModel, source: &str, session: Session) -> Outcome {
    let mut vm = Vm::new(session, model);
    let mut result = compile_and_run(&mut vm, source);
    // Even a program that died runs its END blocks, but one that reached a limit is over.
    while !result.as_ref().is_err_and(|signal| matches!(**signal, Signal::Fatal(_)))
        && let Some(phaser) = vm.end_phasers.pop()
    {
        result = result.and(vm.call(phaser, &[]).map(drop));
    }

    model.finish(&mut vm);
    let is_over = result.as_ref().is_err_and(|signal| matches!(**signal, Signal::Fatal(_)));
    if let Err(signal) = result {
        vm.record_refusal(&signal);
        vm.inquiry.open = false;
        let target = vm.types.failed.filter(
            |&(_, blamed_for)| matches!(*signal, Signal::Throw { exception, .. } if exception == blamed_for),
        );
        let failures = vm.quietly(|vm| describe_failure(vm, *signal));
        vm.session.fail(failures, target.map(|(target, _)| target));
    }
    if !is_over {
        inquiry::answer(&mut vm, source);
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}

fn compile_and_run(vm: &mut Vm, source: &str) -> Result<()> {
    vm.model.start(vm)?;
    let mainline = compile::program(vm, source)?;
    vm.run_mainline(mainline)
}

fn describe_failure(vm: &mut Vm, signal: Signal) -> Vec<Diagnostic> {
    let error = |message: &str| vec![Diagnostic::new(DiagnosticKind::Error, message)];
    match signal {
        Signal::Exit { status: 0 } => Vec::new(),
        Signal::Exit { status } => error(&format!("the program exited with status {status}")),
        Signal::Fatal(diagnostic) => vec![diagnostic],
        Signal::Throw { exception, .. } => match vm.reports(exception) {
            Ok(reports) => reports,
            Err(signal) if matches!(*signal, Signal::Fatal(_)) => describe_failure(vm, *signal),
            Err(_) => error(&format!(
                "died with {}, whose message could not be worked out",
                vm.type_name(exception)
            )),
        },
        Signal::Control { .. } | Signal::Return { .. } | Signal::Resume => {
            error("control left the program unexpectedly")
        }
    }
}
