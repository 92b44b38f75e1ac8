//! What a run of any model keeps besides its program: limits, fuel, output, diagnostics and trace.

use crate::Progress;
use crate::limits::Limit;
use crate::trail::Trail;
use crate::{
    Diagnostic, DiagnosticKind, File, Files, Limits, Options, Outcome, Question, Recorder, SourceFile, Span,
    Status,
};
use alloc::string::String;
use alloc::vec::Vec;
use trace::{Decision, DecisionKind, EventKind, Shown, TypeId, TypeInfo};

/// Roughly the number of calls and loop turns between two questions to the host. Few enough that a run
/// ends soon even if each does far more work than it pays for, and enough that a clock costs little.
const FUEL_PER_QUESTION: isize = 250;

const MOST_WARNINGS: usize = 100;

/// A program chooses the text of its errors, so a diagnostic keeps only this much.
const MESSAGE_BYTES: usize = 10_000;

/// How many bytes of built-in work cost as much as one call.
pub const BYTES_PER_FUEL: usize = 64;

pub struct Session<'host> {
    pub limits: Limits,
    pub files: Files,
    /// The question's expression, if it has one.
    pub expression: Option<(File, String)>,
    pub trace: Recorder,
    pub diagnostics: Vec<Diagnostic>,
    /// The value of the question's expression, as the language shows it.
    pub answer: Option<String>,
    pub options: &'host Options,
    /// Set once the program has failed, while the rest of it is only being read for its types.
    pub is_muted: bool,
    /// Set while a question about a line of output is being worked on.
    pub trail: Option<&'host mut Trail>,
    modules: Vec<SourceFile>,
    traced: bool,
    status: Status,
    output: String,
    error_output: String,
    error_places: Vec<(u32, u32)>,
    fuel: isize,
    keep_going: &'host mut dyn FnMut() -> bool,
}

impl<'host> Session<'host> {
    pub fn new(source: &str, options: &'host Options, keep_going: &'host mut dyn FnMut() -> bool) -> Self {
        let traced = options.trace || options.question.is_some();
        let mut files = Files::default();
        files.add(options.name.as_deref().unwrap_or("-e"), source);
        let expression = match &options.question {
            Some(Question::Expression(text)) => {
                Some((File::Question { start: files.add("question", text) }, text.clone()))
            }
            _ => None,
        };
        Self {
            files,
            expression,
            limits: options.limits.clone(),
            trace: Recorder::new(traced, &options.limits, options.question.clone()),
            diagnostics: Vec::new(),
            answer: None,
            options,
            is_muted: false,
            modules: Vec::new(),
            traced,
            status: Status::Success,
            output: String::new(),
            error_output: String::new(),
            error_places: Vec::new(),
            trail: None,
            fuel: FUEL_PER_QUESTION,
            keep_going,
        }
    }

    pub fn add_module(&mut self, name: &str, text: &str, dependency: bool) -> File {
        let start = self.files.add(name, text);
        self.modules.push(SourceFile { name: name.into(), start, text: text.into(), dependency });
        File::Module { start }
    }

    pub fn is_traced(&self) -> bool {
        self.traced
    }

    /// Accounts for work. One unit is about one call or one turn of a loop.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Limit> {
        if self.burn(units) { self.refuel() } else { Ok(()) }
    }

    /// Whether the fuel has run out, so that it is time to [`Session::refuel`].
    #[inline]
    pub fn burn(&mut self, units: usize) -> bool {
        self.fuel = self.fuel.saturating_sub_unsigned(units);
        self.fuel < 0
    }

    #[cold]
    pub fn refuel(&mut self) -> Result<(), Limit> {
        if !(self.keep_going)() {
            return Err(Limit::Time);
        }
        if self.options.host.as_ref().is_some_and(|host| host.is_short_of_memory()) {
            return Err(Limit::Heap);
        }
        self.fuel = FUEL_PER_QUESTION;
        Ok(())
    }

    /// Whether `bytes` more fit beside those `held`. Some of those are garbage, which is allowed for, and so is
    /// the copy that making something often takes.
    pub fn check_room(&self, held: usize, bytes: usize) -> Result<(), Limit> {
        let limit = self.limits.heap_bytes;
        let fits = held.saturating_add(bytes.saturating_mul(2)) <= limit.saturating_add(limit / 2);
        if fits { Ok(()) } else { Err(Limit::Heap) }
    }

    /// Counts an instruction of the program, for a question about a line of output.
    pub fn tick(&mut self) -> Result<(), Limit> {
        let Some(trail) = &mut self.trail else { return Ok(()) };
        self.trace.is_feeding_line = trail.tick()?;
        Ok(())
    }

    /// Whether values are being followed to a line of output. Nothing is collected then, so ids stay unique.
    pub fn follows_values(&self) -> bool {
        self.trail.as_ref().is_some_and(|trail| trail.is_following())
    }

    fn tell(&self, progress: Progress) {
        if let Some(host) =
            self.options.host.as_ref().filter(|_| !self.trace.answering && !self.follows_values())
        {
            host.hear(progress);
        }
    }

    pub fn print(&mut self, text: &str) -> Result<(), Limit> {
        let text = self.check_output(text)?;
        self.output.push_str(text);
        self.trace.note_output(text);
        self.trail.iter_mut().for_each(|trail| trail.printed(text));
        self.tell(Progress::Output(text));
        Ok(())
    }

    pub fn print_error(&mut self, text: &str) -> Result<(), Limit> {
        let text = self.check_output(text)?;
        self.error_output.push_str(text);
        let place = (self.output.len() as u32, self.error_output.len() as u32);
        self.error_places.pop_if(|last| last.0 == place.0);
        self.error_places.extend((place.1 > 0).then_some(place));
        self.tell(Progress::ErrorOutput(text));
        Ok(())
    }

    /// Gives what is to be printed of `text`.
    fn check_output<'a>(&mut self, text: &'a str) -> Result<&'a str, Limit> {
        if self.output.len() + self.error_output.len() + text.len() > self.limits.output_bytes {
            return Err(Limit::Output);
        }
        self.spend(text.len() / BYTES_PER_FUEL).map(|()| if self.is_muted { "" } else { text })
    }

    /// How much has been printed and reported so far.
    pub fn mark(&self) -> [usize; 3] {
        [self.output.len(), self.error_output.len(), self.diagnostics.len()]
    }

    /// Takes back all that was printed and reported since `mark`, and gives what was printed.
    pub fn rewind(&mut self, [output, errors, diagnostics]: [usize; 3]) -> String {
        self.trace.events.iter_mut().for_each(|event| event.printed = event.printed.min(output as u32));
        self.diagnostics.truncate(diagnostics);
        self.error_places.retain(|place| place.0 as usize <= output && errors > 0);
        self.error_places.iter_mut().for_each(|place| place.1 = place.1.min(errors as u32));
        self.output.split_off(output) + &self.error_output.split_off(errors)
    }

    /// Notes a problem that the run goes on after, unless it has been noted before.
    pub fn warn(&mut self, message: &str, span: Option<Span>) {
        let warning = Diagnostic::new(DiagnosticKind::Warning, shortened(message)).or_at(span);
        if !self.is_muted && self.diagnostics.len() < MOST_WARNINGS && !self.diagnostics.contains(&warning) {
            self.tell(Progress::Warning(&warning, &self.modules));
            self.diagnostics.push(warning);
        }
    }

    /// Notes what ended the run. `target` is the type that was being built, if any.
    pub fn fail(&mut self, failures: Vec<Diagnostic>, target: Option<TypeId>) {
        let Some(first) = failures.first() else { return };
        self.status = match first.kind {
            DiagnosticKind::Limit => Status::LimitReached,
            DiagnosticKind::NotSupported => Status::NotSupported,
            _ => Status::Failed,
        };
        if self.traced {
            let event = EventKind::Failed { diagnostic: self.diagnostics.len() as u32, target };
            self.trace.record_past_limit(event, first.span);
        }
        for mut failure in failures {
            failure.message = shortened(&failure.message);
            failure.hint = failure.hint.as_deref().map(shortened);
            failure.related.iter_mut().for_each(|label| label.message = shortened(&label.message));
            self.diagnostics.push(failure);
        }
    }

    /// Notes how the question's expression has ended.
    pub fn answered(&mut self, value: Option<Shown>, printed: String, failures: Vec<Diagnostic>) {
        let kind = DecisionKind::Answered { value, printed, failures };
        let decision = self.trace.decision(kind, self.expression_span(), Some(0));
        self.trace.decisions.push(Decision { within: None, ..decision });
    }

    pub fn expression_span(&self) -> Option<Span> {
        let (file, text) = self.expression.as_ref()?;
        file.place(Span { start: 0, end: text.len() as u32 })
    }

    /// Records a decision that declares or changes something. `make` runs only while recording.
    #[inline]
    pub fn emit(&mut self, span: Option<Span>, make: impl FnOnce() -> EventKind) {
        if self.trace.recording {
            self.trace.record(make(), span);
        }
    }

    /// `types` describes, in order of id, each type that the events mention.
    pub fn finish(self, types: Vec<TypeInfo>) -> Outcome {
        Outcome {
            format: Outcome::FORMAT,
            model: self.options.model,
            files: self.modules,
            status: self.status,
            output: self.output,
            error_output: self.error_output,
            error_places: self.error_places,

            diagnostics: self.diagnostics,
            answer: self.answer,
            question: self.trace.question,
            events: self.trace.events,
            decisions: self.trace.decisions,
            types,
        }
    }
}

/// As much of a message or a name as is kept.
pub fn shortened(message: &str) -> String {
    let (kept, rest) = message.split_at(message.floor_char_boundary(MESSAGE_BYTES));
    String::from(kept) + if rest.is_empty() { "" } else { "…" }
}
