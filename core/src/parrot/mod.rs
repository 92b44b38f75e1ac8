//! Parrot: PIR, the machine that runs it, and the PMCs that its object system is made of.

mod calls;
mod code;
mod compile;
mod events;
mod execute;
mod names;
mod pmc;
mod value;
mod vm;

use crate::session::Session;
use crate::{Options, Outcome, Question};
use alloc::vec;

#[cfg(any(fuzzing, clippy))]
pub(crate) fn first_mistake(source: &str) -> Option<crate::Diagnostic> {
    compile::program(source, None).err().map(|mistake| *mistake)
}

pub(crate) fn run(source: &str, options: &Options, mut session: Session) -> Outcome {
    let question = match &options.question {
        Some(Question::Expression(statements)) => Some(statements.as_str()),
        _ => None,
    };
    let program = match compile::program(source, question) {
        Ok(program) => program,
        Err(mistake) => {
            session.fail(vec![*mistake], None);
            return session.finish(vec![]);
        }
    };
    let mut vm = vm::Vm::new(&program, session);
    if let Err(stop) = vm.run_main() {
        let failure = vm.describe(stop);
        vm.session.fail(vec![failure], None);
    }
    let types = vm.mentioned_types();
    vm.session.finish(types)
}
