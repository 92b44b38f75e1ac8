//! Raku: its syntax, compiler, virtual machine, metamodel and built-in types.

mod builtins;
mod compile;
mod heap;
mod metamodel;
mod number;
mod regex;
mod setting;
mod symbol;
mod syntax;
mod text;
mod vm;

use crate::trace::EventKind;
use crate::{Diagnostic, DiagnosticKind, Options, Outcome, Status};
use alloc::{format, vec, vec::Vec};
use core::mem::take;
use vm::{Result, Signal, Vm};

pub(crate) fn run(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    let mut vm = Vm::new(options, keep_going);
    let mut result = compile_and_run(&mut vm, source);
    // Even a program that died runs its END blocks, but one that reached a limit is over.
    while !result.as_ref().is_err_and(|signal| matches!(**signal, Signal::Fatal(_)))
        && let Some(phaser) = vm.end_phasers.pop()
    {
        result = result.and(vm.call(phaser, &[]).map(drop));
    }

    let blamed = vm.types.failed;
    let (status, target, failures) = match result {
        Ok(()) => (Status::Success, None, Vec::new()),
        Err(signal) => {
            let target = blamed.filter(|&(_, blamed_for)| matches!(*signal, Signal::Throw { exception, .. } if exception == blamed_for));
            let (status, failures) = vm.quietly(|vm| describe_failure(vm, *signal));
            (status, target.map(|(target, _)| target), failures)
        }
    };
    if let Some(failure) = failures.first().filter(|_| options.trace) {
        let event = EventKind::Failed { diagnostic: vm.warnings.len() as u32, target };
        vm.trace.record_past_limit(event, failure.span, vm.output.len());
    }
    vm.warnings.extend(failures);

    Outcome {
        format: Outcome::FORMAT,
        status,
        types: vm.mentioned_types(),
        output: take(&mut vm.output),
        error_output: take(&mut vm.error_output),
        diagnostics: take(&mut vm.warnings),
        events: take(&mut vm.trace.events),
    }
}

fn compile_and_run(vm: &mut Vm, source: &str) -> Result<()> {
    if source.len() > vm.limits.source_bytes {
        let message =
            format!("source limit reached: the program is longer than {} bytes", vm.limits.source_bytes);
        return Err(vm.limit_reached(message, "try a smaller part of it"));
    }
    let mainline = compile::program(vm, source)?;
    vm.run_mainline(mainline)
}

fn describe_failure(vm: &mut Vm, signal: Signal) -> (Status, Vec<Diagnostic>) {
    let error = |message: &str| (Status::Failed, vec![Diagnostic::new(DiagnosticKind::Error, message)]);
    match signal {
        Signal::Exit { status: 0 } => (Status::Success, Vec::new()),
        Signal::Exit { status } => error(&format!("the program exited with status {status}")),
        Signal::Fatal(diagnostic) => {
            let status = match diagnostic.kind {
                DiagnosticKind::Limit => Status::LimitReached,
                DiagnosticKind::NotSupported => Status::NotSupported,
                _ => Status::Failed,
            };
            (status, vec![diagnostic])
        }
        Signal::Throw { exception, .. } => match vm.reports(exception) {
            Ok(reports) => (Status::Failed, reports),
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
