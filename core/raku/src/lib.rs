//! Raku's compiler, virtual machine and built-in types, and SMOP, which is another object model for them.

#![no_std]

extern crate alloc;

mod builtins;
mod compile;
#[cfg(any(fuzzing, clippy))]
pub mod fuzzing;
mod heap;
mod inquiry;
mod modules;
mod number;
mod objects;
mod regex;
mod setbacks;
mod setting;
mod smop;
mod text;
mod vm;

use alloc::vec::Vec;
use alloc::{format, vec};
use session::{Diagnostic, Options, Outcome, Session};
use setting::Library;
use vm::{Result, Signal, Vm};

pub fn run(source: &str, options: &Options, session: Session) -> Outcome {
    run_on(Vm::new(session, &objects::RakuObjects, Library::WHOLE), source, options)
}

/// Links only the part of the library that most small programs need, and refuses the rest as not supported.
pub fn run_essentials(source: &str, options: &Options, session: Session) -> Outcome {
    run_on(Vm::new(session, &objects::RakuObjects, Library::ESSENTIALS), source, options)
}

pub fn run_smop(source: &str, options: &Options, session: Session) -> Outcome {
    run_on(Vm::new(session, &smop::SmopObjects, Library::WHOLE), source, options)
}

fn run_on(mut vm: Vm, source: &str, options: &Options) -> Outcome {
    let mut result = compile_and_run(&mut vm, source, options);
    let is_fatal =
        |result: &Result<()>| result.as_ref().is_err_and(|signal| matches!(**signal, Signal::Fatal(_)));
    // Even a program that died runs its END blocks, but one that reached a limit is over.
    while !is_fatal(&result)
        && !vm.setbacks.any()
        && let Some(phaser) = vm.end_phasers.pop()
    {
        result = result.and(vm.call(phaser, &[]).map(drop));
    }
    vm.model.finish(&mut vm);
    if vm.setting.was_too_small {
        result = Err(vm.not_supported("this text in the small engine"));
    }
    let is_over = is_fatal(&result);
    if let Err(signal) = result {
        vm.note_failure(*signal);
    }
    vm.report_failures();
    if !is_over {
        inquiry::answer(&mut vm);
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}

fn compile_and_run(vm: &mut Vm, source: &str, options: &Options) -> Result<()> {
    vm.model.start(vm)?;
    vm.study(&options.study)?;
    vm.setbacks.are_expected = true;
    let source = {
        let (program, sections) = session::project::sections(source);
        vm.modules.sections = sections;
        program
    };
    let mainline = compile::program(vm, source)?;
    vm.setbacks.are_expected = false;
    if vm.setbacks.any() { Ok(()) } else { vm.run_mainline(mainline) }
}

fn describe_failure(vm: &mut Vm, signal: Signal) -> Vec<Diagnostic> {
    let error = |message: &str| vec![Diagnostic::error(message)];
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
