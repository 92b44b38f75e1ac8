//! The ways in which a step can end early, and how to raise them.

use super::{Control, Vm};
use crate::heap::{Payload, Value};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::{Symbol, ty};
use session::{Diagnostic, DiagnosticKind, Span};

pub(crate) type Result<T> = core::result::Result<T, Unwind>;

/// Boxed to keep results small.
pub(crate) type Unwind = Box<Signal>;

pub(crate) enum Signal {
    /// `resumable` if the instruction that threw can go on as if it had given `Nil`.
    Throw {
        exception: Value,
        resumable: bool,
    },
    Control {
        kind: Control,
        label: Symbol,
        value: Value,
    },
    Return {
        token: u32,
        value: Value,
    },
    Resume,
    Exit {
        status: i64,
    },
    /// A limit, or something not supported. No handler sees it.
    Fatal(Diagnostic),
}

impl Signal {
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Fatal(diagnostic) if diagnostic.kind == DiagnosticKind::Limit)
    }
}

/// Rakudo breaks the messages of these into lines. Programs see that, but diagnostics are left whole.
const WRAPPED: &[&str] = &[
    "X::Bind::Rebind",
    "X::Method::Private::Permission",
    "X::Method::Private::Unqualified",
    "X::Parameter::InvalidConcreteness",
    "X::Parameter::RW",
    "X::Redeclaration",
    "X::Seq::Consumed",
];

const BACKTRACE_FRAMES: usize = 50;
const WRAP_WIDTH: usize = 72;

pub(crate) fn wrapped(message: &str) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in message.split_whitespace() {
        let length = word.chars().count();
        let breaks = width + length >= WRAP_WIDTH;
        if !text.is_empty() {
            text.push(if breaks { '\n' } else { ' ' });
        }
        text.push_str(word);
        width = if breaks { length } else { width + 1 + length };
    }
    text
}

impl Vm<'_> {
    /// The place in the program that is running, or else being declared.
    pub fn current_span(&self) -> Option<Span> {
        let (declared, first_frame) = self.declaring;
        let mut frames = self.frames.iter().skip(first_frame).rev();
        frames.find_map(|frame| self.program.spans[frame.pc.saturating_sub(1) as usize]).or(declared)
    }

    /// An exception of the setting's class `class`, with `message` and these attributes.
    #[cold]
    pub fn throw(&mut self, class: &str, message: impl Into<String>, attributes: &[(&str, Value)]) -> Unwind {
        let report = Diagnostic::error(message);
        self.throw_reported(class, vec![report], attributes)
    }

    /// Like [`Vm::throw`], with hints, places or further problems for whoever reads the
    /// diagnostics. The program sees the first report's message.
    #[cold]
    pub fn throw_reported(
        &mut self,
        class: &str,
        mut reports: Vec<Diagnostic>,
        attributes: &[(&str, Value)],
    ) -> Unwind {
        for report in &mut reports {
            report.span = report.span.or_else(|| self.current_span());
        }
        let message = reports.first().map_or("", |report| &report.message);
        let message =
            if WRAPPED.contains(&class) { self.new_str(&wrapped(message)) } else { self.new_str(message) };
        match self.new_exception(class, message, attributes) {
            Ok(exception) => {
                self.set_reports(exception, reports);
                Box::new(Signal::Throw { exception, resumable: false })
            }
            Err(unwind) => unwind,
        }
    }

    fn new_exception(&mut self, class: &str, message: Value, attributes: &[(&str, Value)]) -> Result<Value> {
        let class = self.setting_type(class)?;
        let exception = self.create(class)?;
        let payload = [("ex", message), ("payload", message)];
        for &(name, value) in payload.iter().chain(attributes) {
            self.initialize_attribute(exception, name, value);
        }
        Ok(exception)
    }

    /// An `X::AdHoc`.
    #[cold]
    pub fn die(&mut self, message: impl Into<String>) -> Unwind {
        self.throw("X::AdHoc", message, &[])
    }

    /// An `X::AdHoc`, reported with a hint or related places.
    #[cold]
    pub fn die_reported(&mut self, report: Diagnostic) -> Unwind {
        self.throw_reported("X::AdHoc", vec![report], &[])
    }

    /// Throws an exception object that the program made or caught.
    pub fn throw_object(&mut self, exception: Value) -> Unwind {
        if matches!(self.payload(exception), Payload::None) {
            let mut report = Diagnostic::error("");
            report.span = self.current_span();
            self.set_reports(exception, vec![report]);
        }
        Box::new(Signal::Throw { exception, resumable: true })
    }

    fn set_reports(&mut self, exception: Value, reports: Vec<Diagnostic>) {
        if let Value::Object(object) = exception {
            self.heap[object].payload = Payload::Thrown(reports);
            let places = self.backtrace();
            self.initialize_attribute(exception, "bt", places);
        }
    }

    /// For each of the program's innermost frames, its code and then its place.
    pub fn backtrace(&mut self) -> Value {
        let places = self.frames.iter().rev().filter_map(|frame| {
            Some([
                frame.code.into(),
                Value::Int(self.program.spans[frame.pc.saturating_sub(1) as usize]?.start.into()),
            ])
        });
        let places = places.take(BACKTRACE_FRAMES).flatten().collect();
        self.new_list(places)
    }

    /// Turns what [`Vm::throw`] gave into a `Failure`, for operations that fail softly.
    pub fn fail(&mut self, unwind: Unwind) -> Result<Value> {
        let Signal::Throw { exception, .. } = *unwind else { return Err(unwind) };
        let failure = self.create(ty::FAILURE)?;
        self.initialize_attribute(failure, "exception", exception);
        Ok(failure)
    }

    /// Separates an exception, which the caller may deal with, from any other early end.
    pub fn attempt<T>(result: Result<T>) -> Result<core::result::Result<T, Value>> {
        result.map(Ok).or_else(|unwind| match *unwind {
            Signal::Throw { exception, .. } => Ok(Err(exception)),
            _ => Err(unwind),
        })
    }

    /// What to show for an exception. Asks it for its message, which may run the program's code.
    pub fn reports(&mut self, exception: Value) -> Result<Vec<Diagnostic>> {
        let mut reports = match self.payload(exception) {
            Payload::Thrown(reports) => reports.clone(),
            _ => vec![Diagnostic::error("")],
        };
        if let Some(report) = reports.first_mut().filter(|report| report.message.is_empty()) {
            self.initialize_attribute(exception, "bt", Value::ANY);
            let message = self.call_method(exception, "gist", &[])?;
            report.message = String::from(&*self.text(message)?);
        }
        Ok(reports)
    }

    /// `what` is a noun phrase. Programs cannot catch this.
    #[cold]
    pub fn not_supported(&self, what: &str) -> Unwind {
        let mut diagnostic = Diagnostic::not_supported(what);
        diagnostic.span = self.current_span();
        Box::new(Signal::Fatal(diagnostic))
    }

    /// For a built-in that was given the wrong kind of value.
    #[cold]
    pub fn expected(&mut self, kind: &str, got: Value) -> Unwind {
        let message = match self.describe(got) {
            Ok(shown) => format!("Type check failed in binding; expected {kind} but got {shown}"),
            Err(limit) => return limit,
        };
        self.throw("X::TypeCheck::Binding::Parameter", message, &[("got", got)])
    }

    /// Offers a warning to the program's `CONTROL` blocks, and records it if none takes it.
    pub fn warn(&mut self, message: &str) -> Result<()> {
        if !self.offer_warning(message)? {
            self.session.warn(message, self.current_span());
        }
        Ok(())
    }
}
