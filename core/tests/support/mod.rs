//! Runs programs through the public entry point.

use quadrinity_core::{Options, Outcome, run};

/// As much stack as a main thread has. Unoptimized code needs more than a test's thread is given.
const STACK_BYTES: usize = 8 << 20;

/// Stands in for the time limit, so that a test that would hang fails the same way on any machine.
pub const PATIENCE: u32 = 80_000;

#[allow(dead_code, reason = "each test file is a crate of its own, and uses what it needs")]
pub fn run_with(source: &str, change: impl FnOnce(&mut Options)) -> Outcome {
    run_for(PATIENCE, source, change)
}

/// The time is up once the engine has asked `patience` times whether to go on.
pub fn run_for(patience: u32, source: &str, change: impl FnOnce(&mut Options)) -> Outcome {
    let mut options = Options::default();
    change(&mut options);
    let mut questions = 0;
    let mut keep_going = move || {
        questions += 1;
        questions < patience
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || run(source, &options, &mut keep_going)).unwrap().join().unwrap()
    })
}
