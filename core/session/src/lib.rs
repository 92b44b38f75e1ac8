//! What every model's engine shares: its options and outcome, limits, fuel, output, diagnostics, the
//! recorder of events, C3 and a collected heap. It knows no model.

#![cfg_attr(not(feature = "typescript"), no_std)]

extern crate alloc;

pub mod arena;
pub mod c3;
pub mod collections;
pub mod collector;
mod files;
pub mod limits;
mod options;
mod outcome;
pub mod project;
mod recorder;
mod session;
pub mod spelling;
pub mod trail;

pub use files::{File, Files};
pub use limits::{Limit, Limits};
pub use options::{Host, Model, Options, Progress, Question};
pub use outcome::{Outcome, SourceFile, Status};
pub use recorder::Recorder;
pub use session::{BYTES_PER_FUEL, Session, shortened};
pub use trace::{Diagnostic, DiagnosticKind, Label, SlotPolicy, Span};
