//! `--limit NAME=NUMBER`.

use clap::ValueEnum;
use quadrinity_core::Limits;

/// The limits that use the machine's stack are left out: raising those would trade a message for a crash.
#[derive(Clone, Copy, ValueEnum)]
enum Name {
    SourceBytes,
    CallDepth,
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
        Ok(Self(name, number))
    }

    pub fn apply(self, limits: &mut Limits) {
        let Self(name, number) = self;
        match name {
            Name::SourceBytes => limits.source_bytes = number as usize,
            Name::CallDepth => limits.call_depth = number as usize,
            Name::HeapBytes => limits.heap_bytes = number as usize,
            Name::NumberBits => limits.number_bits = number.into(),
            Name::OutputBytes => limits.output_bytes = number as usize,
            Name::TraceEvents => limits.trace_events = number as usize,
        }
    }
}
