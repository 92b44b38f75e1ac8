//! Parrot: PIR, the machine that runs it, and the PMCs that its object system is made of.

#![no_std]

extern crate alloc;

mod calls;
mod code;
mod compile;
mod events;
mod execute;
mod following;
mod names;
mod pmc;
mod question;
mod value;
mod vm;

use alloc::vec;
use session::{Options, Outcome, Question, Session};

/// The compiler by itself, for a fuzzer.
#[cfg(any(fuzzing, clippy))]
pub fn first_mistake(source: &str) -> Option<session::Diagnostic> {
    compile::program(source, None).err().map(|mistake| *mistake)
}

pub fn run(source: &str, options: &Options, mut session: Session) -> Outcome {
    let question = match &options.question {
        Some(Question::Expression(statements)) => Some(statements.as_str()),
        _ => None,
    };
    let (mut compiled, mut mistake_in_question) = (compile::program(source, question), None);
    if compiled.is_err() && question.is_some() {
        mistake_in_question = core::mem::replace(&mut compiled, compile::program(source, None)).err();
    }
    let program = match compiled {
        Ok(program) => program,
        Err(mistake) => {
            session.fail(vec![*mistake], None);
            return session.finish(vec![]);
        }
    };
    let mut vm = vm::Vm::new(&program, session);
    let failure = vm.run_main().err().map(|stop| vm.describe(stop));
    match (vm.before_question, failure, mistake_in_question) {
        (Some(before), failure, _) => vm.finish_question(before, failure),
        (None, Some(failure), _) => vm.session.fail(vec![failure], None),
        (None, None, Some(mistake)) => vm.finish_question(vm.session.mark(), Some(*mistake)),
        (None, None, None) => {}
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}
