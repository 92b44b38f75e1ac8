//! The query box, and the answers to "why?".

use super::output_pane::problem;
use super::parts::{CROSS, icon_button, source_link};
use super::{PaneProps, on};
use crate::positions::{line_number, prefix};
use crate::protocol::Report;
use crate::state::{Action, Progress, State};
use quadrinity_core::{Question, Span, Status};
use quadrinity_diagram::Explanation;
use quadrinity_diagram::internal::why_not;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// A question about a loop can have an answer for each turn.
const SHOWN_ANSWERS: usize = 30;

#[component]
pub fn WhyPane(pane: &PaneProps) -> Html {
    let state = &pane.state;
    let (frame, query) = (use_node_ref(), use_node_ref());
    let onsubmit = {
        let (query, dispatcher) = (query.clone(), state.dispatcher());
        move |event: SubmitEvent| {
            event.prevent_default();
            let text = query.cast::<HtmlInputElement>().map(|query| query.value()).unwrap_or_default();
            let question = Some(text.trim()).filter(|text| !text.is_empty());
            dispatcher.dispatch(Action::Ask(question.map(|text| Question::Expression(text.to_owned()))));
        }
    };
    // The box shows the question that is being answered, wherever it was asked.
    use_effect_with((query.clone(), state.question.clone(), state.openings), |(query, question, _)| {
        if let Some(query) = query.cast::<HtmlInputElement>() {
            query.set_value(if let Some(Question::Expression(text)) = question { text } else { "" });
        }
    });
    // On a phone, the question may have been asked a screen away. The pane grows when its answer comes.
    let answered = use_mut_ref(|| 0);
    use_effect_with(
        (frame.clone(), state.askings, state.request().is_some()),
        move |(frame, askings, is_waiting)| {
            if let Some(frame) = frame
                .cast::<Element>()
                .filter(|it| it.matches(".open") == Ok(true) && *answered.borrow() != *askings)
            {
                let options = web_sys::ScrollIntoViewOptions::new();
                options.set_block(web_sys::ScrollLogicalPosition::Nearest);
                frame.scroll_into_view_with_scroll_into_view_options(&options);
            }
            if !is_waiting {
                answered.replace(*askings);
            }
        },
    );

    let placeholder = quadrinity_diagram::internal::face(state.program.model).question_prompt;
    let is_open = state.answer.is_some();
    html! {
        <section class={classes!("pane", "why-pane", is_open.then_some("open"))} aria-label="Why?" ref={frame}>
            <form class="pane-bar" {onsubmit}>
                <h2>{ "Why?" }</h2>
                <input ref={query} aria-label="Expression to explain" {placeholder} spellcheck="false"
                    autocapitalize="off" autocomplete="off" />
                <button type="submit" class="button">{ "Ask" }</button>
                if is_open { { icon_button("Close the answer", CROSS, on(state, Action::Ask(None))) } }
            </form>
            <div class="pane-body" tabindex="0" aria-live="polite" data-testid="why">
                if is_open { { answers(pane) } }
            </div>
        </section>
    }
}

fn answers(pane @ PaneProps { state, editor, .. }: &PaneProps) -> Html {
    let report = state.current_report().filter(|report| report.question == state.question);
    let Some(report) = report.filter(|report| report.status.is_some() && !report.sketch.is_unexplained)
    else {
        let remark = match state.progress {
            Progress::Running => "Running the program to find out…",
            _ => "There is no answer until the program has run to its end.",
        };
        return html! { <p class="aside">{ remark }</p> };
    };
    let explanations = &report.sketch.explanations;
    html! {
        <>
            { subject(report) }
            for diagnostic in &report.question_problems { { problem(editor, report, diagnostic, Html::default()) } }
            for (index, explanation) in explanations.iter().take(SHOWN_ANSWERS).enumerate() {
                { answer(pane, report, index, explanation) }
            }
            if explanations.len() > SHOWN_ANSWERS {
                <p class="aside">{ format!("These are the first {SHOWN_ANSWERS} of {}.", explanations.len()) }</p>
            }
            if explanations.is_empty() && report.question_problems.is_empty() { <p>{ no_answer(report) }</p> }
            if let Some(Question::Expression(expression)) = &report.question { { why_not_form(state, expression) } }
        </>
    }
}

fn why_not_form(state: &UseReducerHandle<State>, expression: &str) -> Html {
    let (dispatcher, model, expression) = (state.dispatcher(), state.program.model, expression.to_owned());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let input = event.target_unchecked_into::<Element>().query_selector("input").ok().flatten();
        let expected =
            input.map(|input| input.unchecked_into::<HtmlInputElement>().value()).unwrap_or_default();
        dispatcher.dispatch(Action::Ask(Some(Question::Expression(why_not(&expression, &expected, model)))));
    };
    html! {
        <form class="why-not" {onsubmit}>
            <input aria-label="What you expected" placeholder="The class, role or candidate that you expected" spellcheck="false"
                autocapitalize="off" autocomplete="off" />
            <button type="submit" class="button">{ "Why not?" }</button>
        </form>
    }
}

/// What was asked.
fn subject(report: &Report) -> Html {
    let (label, code) = match &report.question {
        Some(Question::Expression(_)) => ("The value is".to_owned(), report.answer.as_deref()),
        Some(Question::Place(span)) if let Some((_, source, span)) = report.locate(*span) => (
            format!("About line {}:", line_number(source, span)),
            source.get(span.start as usize..span.end as usize).and_then(|code| code.lines().next()),
        ),
        Some(Question::OutputLine(number)) => (
            format!("About line {number} of the output:"),
            report.printed.output.lines().nth((*number as usize).wrapping_sub(1)),
        ),
        _ => return Html::default(),
    };
    let Some(code) = code else { return Html::default() };
    html! { <p class="subject"><span class="aside">{ label }</span>{ " " }<code>{ prefix(code, 400) }</code></p> }
}

fn no_answer(report: &Report) -> &'static str {
    match report.status {
        Some(Status::Success) => {
            "The object system had nothing to decide there. Ask about a method call, a type check or a type."
        }
        _ => {
            "There is no decision of the object system to explain. The output says what stopped the program."
        }
    }
}

fn answer(
    PaneProps { state, editor, .. }: &PaneProps,
    report: &Report,
    index: usize,
    answer: &Explanation,
) -> Html {
    let link = |span: Option<Span>| source_link(editor, report, span);
    let is_open = state.answer == Some(index);
    html! {
        <article class={is_open.then_some("open")}>
            <h3>
                <button type="button" aria-expanded={is_open.to_string()} onclick={on(state, Action::ShowAnswer(index))}>
                    { &answer.title }
                </button>
            </h3>
            if is_open {
                <p class="verdict">{ &answer.verdict }{ " " }{ link(answer.span) }</p>
                <ul>
                    for sentence in &answer.sentences {
                        <li ~style={format!("--depth:{}", sentence.depth.min(6))}>
                            { &sentence.text }{ " " }{ link(sentence.span) }
                        </li>
                    }
                </ul>
            }
        </article>
    }
}

/// A button that asks a question.
pub fn why_button(state: &UseReducerHandle<State>, label: &'static str, question: Question) -> Html {
    let onclick = on(state, Action::Ask(Some(question)));
    html! { <button type="button" class="button quiet" aria-label={label} {onclick}>{ "Why?" }</button> }
}
