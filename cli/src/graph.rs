//! What `graph` prints.

use crate::arguments::{Format, Graph, Theme};
use crate::source::Source;
use crate::{Refusal, report};
use quadrinity_core::Outcome;
use quadrinity_diagram::View;

pub fn draw(graph: &Graph, outcome: &Outcome, source: &Source) -> Result<String, Refusal> {
    let last_step = outcome.events.len();
    if let Some(step) = graph.step.filter(|&step| step > last_step) {
        let message = format!("there is no step {step}: this program's steps run from 0 to {last_step}");
        return Err(Refusal::bad_usage(message));
    }

    let views = View::of(outcome.model);
    if let Some(view) = graph.view.filter(|view| !views.contains(view)) {
        let (model, names) = (outcome.model.name(), Vec::from_iter(views.iter().map(|view| view.name())));
        report::warning(&format!(
            "there is no {model} view '{}', so this is '{}': try {}",
            view.name(),
            names[0],
            names.join(", ")
        ));
    }
    let mut options = quadrinity_diagram::Options::new(graph.view.unwrap_or(views[0]));
    options.builtins = graph.builtins;
    options.focus.clone_from(&graph.focus);
    options.select.clone_from(&graph.select);
    options.open.clone_from(&graph.open);
    (options.size, options.dark) = (graph.size, graph.theme == Theme::Dark);
    options.answer = graph.why.as_ref().map(|_| 0);
    let diagram = quadrinity_diagram::diagram(outcome, &source.text, &options);
    if let Some(unmatched) = diagram.unmatched() {
        return Err(Refusal::bad_usage(format!("there is no {unmatched} in this run")));
    }
    if graph.why.is_some() && diagram.answer_step().is_none() {
        report::warning("the metamodel decided nothing there, so no path is lit");
    }
    let step = graph.step.or(diagram.answer_step()).unwrap_or(last_step);
    Ok(match graph.format {
        Format::Svg => diagram.to_svg(step),
        Format::Dot => diagram.to_dot(step),
        Format::Mermaid => diagram.to_mermaid(step),
        Format::Text => diagram.to_text(step),
    })
}
