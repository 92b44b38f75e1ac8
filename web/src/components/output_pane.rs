//! How the run is going, what went wrong, and what the program printed.

use super::output_lines::output_lines;
use super::parts::source_link;
use super::{PaneProps, on};
use crate::EditorHandle;
use crate::connection::Failure;
use crate::positions::prefix;
use crate::protocol::Printed;
use crate::protocol::Report;
use crate::state::{Action, Progress, State};
use quadrinity_core::{Diagnostic, DiagnosticKind};
use quadrinity_diagram::internal::Fix;
use yew::prelude::*;

const SHOWN_BYTES: usize = Printed::SHOWN_BYTES;
const SHOWN_DIAGNOSTICS: usize = 50;

#[component]
pub fn OutputPane(PaneProps { state, editor, .. }: &PaneProps) -> Html {
    let report = state.current_report();
    let nothing = Printed::default();
    let all @ Printed { output, errors: error_output, .. } = state.printed().unwrap_or(&nothing);
    let printed = printed_by_step(state).map_or(&**output, |bytes| prefix(output, bytes));
    let remark = if printed.len().max(error_output.len()) > SHOWN_BYTES {
        Some(format!("Only the first {} KB are shown.", SHOWN_BYTES / 1000))
    } else if printed.len() < output.len() {
        Some(format!(
            "{} is printed after this step.",
            if printed.is_empty() { "Everything" } else { "More" }
        ))
    } else {
        None
    };
    html! {
        <section class="pane output-pane" aria-label="Output">
            <div class="pane-bar">
                <h2>{ "Output" }</h2>
                { controls(state) }
            </div>
            <div class="pane-body" tabindex="0">
                <div data-testid="diagnostics" aria-live="polite">
                    { interruption(&state.progress) }
                    if let Some(report) = report {
                        for diagnostic in report.diagnostics.iter().take(SHOWN_DIAGNOSTICS) {
                            { problem(editor, report, diagnostic, remedies(state, editor, report, diagnostic)) }
                        }
                    }
                </div>
                { output_lines(state, prefix(printed, SHOWN_BYTES), all) }
                if let Some(remark) = remark { <p class="aside">{ remark }</p> }
            </div>
        </section>
    }
}

/// How much of the output the timeline has reached, unless that is all of it. An answer's step hides
/// nothing, since the question may be about a later line.
fn printed_by_step(state: &State) -> Option<usize> {
    let sketch =
        &state.picture.as_ref().filter(|_| !state.is_stale() && state.lit_answer().is_none())?.sketch;
    (state.step < sketch.last_step()).then(|| sketch.step(state.step).map_or(0, |step| step.printed))
}

fn controls(state: &UseReducerHandle<State>) -> Html {
    match state.progress {
        Progress::Finished => Html::default(),
        Progress::Running => html! {
            <span class="running">
                <span class="spinner" />{ "Running" }
                <button type="button" class="button" onclick={on(state, Action::Stop)}>{ "Stop" }</button>
            </span>
        },
        Progress::Stopped | Progress::Crashed(_) => html! {
            <button type="button" class="button" onclick={on(state, Action::RunAgain)}>{ "Run again" }</button>
        },
    }
}

fn interruption(progress: &Progress) -> Html {
    match progress {
        Progress::Running | Progress::Finished => Html::default(),
        Progress::Stopped => notice(
            "warning",
            "Stopped",
            "The program did not finish. This shows only its start.",
            Html::default(),
        ),
        Progress::Crashed(Failure { reason, was_loaded: true }) => {
            let hint =
                "This is a fault in Quadrinity, not in your program. The next run gets a fresh engine.";
            notice("error", "The engine broke down", reason, html! { <p class="hint">{ hint }</p> })
        }
        Progress::Crashed(Failure { reason, .. }) => {
            let hint = "Check the connection, and press Run again.";
            notice("error", "The engine could not be loaded", reason, html! { <p class="hint">{ hint }</p> })
        }
    }
}

fn remedies(
    state: &UseReducerHandle<State>,
    editor: &EditorHandle,
    report: &Report,
    diagnostic: &Diagnostic,
) -> Html {
    let is_first =
        report.diagnostics.iter().find(|it| it.kind != DiagnosticKind::Warning) == Some(diagnostic);
    let has_reason = report.sketch.is_unexplained || !report.sketch.explanations.is_empty();
    html! {
        <>
        if has_reason && diagnostic.kind != DiagnosticKind::Warning {
            <button type="button" class="button" onclick={on(state, Action::ExplainFailure)}>{ "Why did this fail?" }</button>
        }
        for fix in report.fixes.iter().filter(|_| is_first && report.program == state.program) {
            { fix_button(editor, report, fix) }
        }
        </>
    }
}

fn fix_button(editor: &EditorHandle, report: &Report, fix: &Fix) -> Html {
    let Some((file, text, span)) = report.locate(fix.span) else { return Html::default() };
    let (editor, file, text) = (editor.clone(), file.map(String::from), text.clone());
    let edited = fix.applied(&text, fix.span.start - span.start);
    let onclick = move |_| editor.rewrite(file.clone(), &text, edited.clone());
    html! { <button type="button" class="button fix" {onclick}>{ "Fix: " }{ &fix.title }</button> }
}

pub fn problem(editor: &EditorHandle, report: &Report, diagnostic: &Diagnostic, more: Html) -> Html {
    let (tone, title) = match diagnostic.kind {
        DiagnosticKind::Syntax => ("error", "Syntax error"),
        DiagnosticKind::Limit => ("error", "Limit reached"),
        DiagnosticKind::NotSupported => ("warning", "Quadrinity cannot run this"),
        DiagnosticKind::Warning => ("warning", "Warning"),
        _ => ("error", "Error"),
    };
    let details = html! {
        <>
            { source_link(editor, report, diagnostic.span) }
            // Before the details, which may fill the pane.
            <div>{ more }</div>
            for label in &diagnostic.related {
                <p class="hint">{ source_link(editor, report, Some(label.span)) }{ " " }{ &label.message }</p>
            }
            if let Some(hint) = &diagnostic.hint { <p class="hint">{ "Hint: " }{ hint }</p> }
        </>
    };
    notice(tone, title, prefix(&diagnostic.message, SHOWN_BYTES), details)
}

fn notice(tone: &'static str, title: &'static str, message: &str, details: Html) -> Html {
    html! {
        <div class={classes!("notice", tone)}>
            <strong>{ title }</strong>
            <p class="message">{ message }</p>
            { details }
        </div>
    }
}
