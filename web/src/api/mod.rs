//! The npm package's API. `npm/src/api.ts` checks the shape of the arguments, and this their meaning.

use js_sys::Date;
use quadrinity_core::trace::DecisionKind;
use quadrinity_core::{Model, Options, Outcome, Question, SlotPolicy};
use quadrinity_diagram::internal::compare::compare;
use quadrinity_diagram::internal::{ExplainResult, GraphResult, RunResult};
use quadrinity_diagram::{Diagram, View};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

/// A call's arguments, with its options and their limits spread out.
#[derive(Deserialize)]
struct Call {
    job: String,
    source: String,
    question: Option<Question>,
    model: Option<String>,
    slots: Option<String>,
    timeout: f64,
    files: Option<std::collections::BTreeMap<String, String>>,
    include: Option<Vec<String>>,
    study: Option<Vec<String>>,
    view: Option<String>,
    step: Option<usize>,
    format: Option<String>,
    builtins: Option<bool>,
    focus: Option<String>,
    select: Option<String>,
    open: Option<String>,
    size: Option<(u32, u32)>,
    theme: Option<String>,
    source_bytes: Option<usize>,
    call_depth: Option<usize>,
    heap_bytes: Option<usize>,
    number_bits: Option<u32>,
    nesting: Option<usize>,
    engine_depth: Option<usize>,
    output_bytes: Option<usize>,
    trace_events: Option<usize>,
}

type Format = (&'static str, fn(&Diagram, usize) -> String);

const FORMATS: &[Format] = &[
    ("svg", Diagram::to_svg),
    ("dot", Diagram::to_dot),
    ("mermaid", Diagram::to_mermaid),
    ("text", Diagram::to_text),
];

/// Does one job. A bad argument is thrown as a string, which tells it from a trap.
pub fn call(call: JsValue) -> Result<JsValue, JsValue> {
    let call: Call = serde_wasm_bindgen::from_value(call).map_err(|error| error.to_string())?;
    let options = call.options()?;
    let plain = &Serializer::json_compatible();
    Ok(match call.job.as_str() {
        "trace" => call.run(&options).serialize(plain),
        "explain" => call.explain(&options).serialize(plain),
        "graph" => call.graph(&options)?.serialize(plain),
        "compare" => compare(&call.source, &options, &mut call.has_time()).serialize(plain),
        _ => RunResult::from(call.run(&options)).serialize(plain),
    }?)
}

impl Call {
    fn options(&self) -> Result<Options, String> {
        let mut options = Options::default();
        options.trace = self.job != "run";
        options.model = choose("model", &self.model, Model::ALL, Model::name)?;
        options.slots = choose("slot policy", &self.slots, SlotPolicy::ALL, SlotPolicy::name)?;
        options.question.clone_from(&self.question);
        options.files = self.files.clone().unwrap_or_default();
        options.include = self.include.clone().unwrap_or_default();
        options.study = self.study.clone().unwrap_or_default();
        options.host = Some(std::sync::Arc::new(crate::engine::Browser::default()));
        let limits = &mut options.limits;
        for (limit, chosen) in [
            (&mut limits.source_bytes, self.source_bytes),
            (&mut limits.call_depth, self.call_depth),
            (&mut limits.heap_bytes, self.heap_bytes),
            (&mut limits.nesting, self.nesting),
            (&mut limits.engine_depth, self.engine_depth),
            (&mut limits.output_bytes, self.output_bytes),
            (&mut limits.trace_events, self.trace_events),
        ] {
            *limit = chosen.unwrap_or(*limit);
        }
        limits.number_bits = self.number_bits.map_or(limits.number_bits, u64::from);
        Ok(options)
    }

    /// Starts the clock.
    fn has_time(&self) -> impl FnMut() -> bool {
        let deadline = Date::now() + self.timeout * 1000.0;
        move || Date::now() < deadline
    }

    fn run(&self, options: &Options) -> Outcome {
        quadrinity_core::run(&self.source, options, &mut self.has_time())
    }

    fn explain(&self, options: &Options) -> ExplainResult {
        let mut outcome = self.run(options);
        let explanations = quadrinity_diagram::explain(&outcome, &self.source);
        let (answer_output, answer_diagnostics) = match outcome.decisions.pop().map(|last| last.kind) {
            Some(DecisionKind::Answered { printed, failures, .. }) => (printed, failures),
            _ => Default::default(),
        };
        let answer = outcome.answer.take();
        ExplainResult { run: outcome.into(), explanations, answer, answer_output, answer_diagnostics }
    }

    fn graph(&self, options: &Options) -> Result<GraphResult, String> {
        let what = format!("{} view", options.model.name());
        let view = choose(&what, &self.view, View::of(options.model), View::name)?;
        let (_, write) = choose("format", &self.format, FORMATS, |(name, _)| name)?;
        let theme = choose("theme", &self.theme, &["light", "dark"], |name| name)?;
        let outcome = self.run(options);
        let last_step = outcome.events.len();
        if let Some(step) = self.step.filter(|&step| step > last_step) {
            return Err(format!("there is no step {step}: this program's last is {last_step}"));
        }

        let mut drawing = quadrinity_diagram::Options::new(view);
        drawing.builtins = self.builtins.unwrap_or_default();
        drawing.focus.clone_from(&self.focus);
        drawing.select.clone_from(&self.select);
        drawing.open.clone_from(&self.open);
        (drawing.size, drawing.dark) = (self.size, theme == "dark");
        drawing.answer = self.question.as_ref().map(|_| 0);
        let diagram = quadrinity_diagram::diagram(&outcome, &self.source, &drawing);
        if let Some(unmatched) = diagram.unmatched() {
            return Err(format!("this run has no {unmatched}"));
        }
        let picture = write(&diagram, self.step.or(diagram.answer_step()).unwrap_or(last_step));
        Ok(GraphResult { run: outcome.into(), picture, last_step })
    }
}

/// The first choice is the default.
fn choose<T: Copy>(
    what: &str,
    wanted: &Option<String>,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
    Ok(choices[position(what, wanted.as_deref().unwrap_or(names[0]), &names)?])
}

fn position(what: &str, wanted: &str, names: &[&str]) -> Result<usize, String> {
    let unknown = || format!("there is no {what} '{wanted}': try {}", names.join(", "));
    names.iter().position(|&name| name == wanted).ok_or_else(unknown)
}
