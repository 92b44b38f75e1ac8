//! `--limit NAME=NUMBER`.

use clap::ValueEnum;
use quadrinity_core::Limits;
use std::panic::resume_unwind;
use std::thread;

/// As much stack as a main thread usually has, which is enough for the default limits.
const STACK_BYTES: usize = 8 << 20;

/// The limits that use the machine's stack may be raised to this many times their defaults.
const MOST_STACKS: usize = 20;

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    SourceBytes,
    Nesting,
    CallDepth,
    EngineDepth,
    HeapBytes,
    NumberBits,
    OutputBytes,
    TraceEvents,
}

#[derive(Clone, Copy)]
pub struct Setting(Name, u32);

impl Setting {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (name, number) = text.split_once('=').unwrap_or((text, ""));
        let name = Name::from_str(name, false).map_err(|_| {
            let names = Name::value_variants().iter().filter_map(Name::to_possible_value);
            let names: Vec<String> = names.map(|name| name.get_name().to_owned()).collect();
            format!("the limits are {}", names.join(", "))
        })?;
        let number =
            number.parse().map_err(|_| "expected a whole number below 2^32, as in call-depth=500")?;
        let most = match name {
            Name::Nesting => Limits::default().nesting * MOST_STACKS,
            Name::EngineDepth => Limits::default().engine_depth * MOST_STACKS,
            _ => usize::MAX,
        };
        if number as usize > most {
            return Err(format!("this limit protects the stack, and may be at most {most}"));
        }
        Ok(Self(name, number))
    }

    pub fn apply(self, limits: &mut Limits) {
        let Self(name, number) = self;
        match name {
            Name::SourceBytes => limits.source_bytes = number as usize,
            Name::Nesting => limits.nesting = number as usize,
            Name::EngineDepth => limits.engine_depth = number as usize,
            Name::CallDepth => limits.call_depth = number as usize,
            Name::HeapBytes => limits.heap_bytes = number as usize,
            Name::NumberBits => limits.number_bits = number.into(),
            Name::OutputBytes => limits.output_bytes = number as usize,
            Name::TraceEvents => limits.trace_events = number as usize,
        }
    }
}

/// Does `job` on a stack that is deep enough for `limits`. Unless they were raised, that is the caller's.
pub fn with_stack_for<T: Send>(limits: &Limits, job: impl FnOnce() -> T + Send) -> Result<T, String> {
    let usual = Limits::default();
    let stacks = limits.nesting.div_ceil(usual.nesting).max(limits.engine_depth.div_ceil(usual.engine_depth));
    if stacks <= 1 {
        return Ok(job());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(stacks * STACK_BYTES).spawn_scoped(scope, job);
        let worker = worker.map_err(|error| format!("cannot make a stack for these limits: {error}"))?;
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
