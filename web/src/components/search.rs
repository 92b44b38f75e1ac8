//! Finds a type, a method or an attribute by its name, and selects it.

use crate::protocol::Report;
use crate::state::{Action, Attend};
use quadrinity_diagram::internal::Found;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const SUGGESTIONS: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Rc<Report>,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Search(Props { report, dispatch }: &Props) -> Html {
    let field = use_node_ref();
    // The suggestion that Enter takes, while the list is open.
    let (typed, active) = (use_state_eq(String::new), use_state_eq(|| None::<usize>));
    let text = field.cast::<HtmlInputElement>().map_or_else(|| typed.to_string(), |field| field.value());
    let is_open = active.is_some() && !text.trim().is_empty();
    let found = if is_open { report.sketch.search(&text, SUGGESTIONS) } else { Vec::new() };

    let take = {
        let (active, dispatch) = (active.setter(), dispatch.clone());
        Callback::from(move |found: Found| {
            active.set(None);
            dispatch.emit(Attend::Find(found.listing, found.member).into());
        })
    };
    let study = {
        let (active, dispatch) = (active.setter(), dispatch.clone());
        Callback::from(move |name| {
            active.set(None);
            dispatch.emit(Action::Study(Some(name)));
        })
    };
    let builtin = builtin_candidate(report, &text).filter(|_| is_open);
    let oninput = {
        let (typed, active, dispatch) = (typed.setter(), active.setter(), dispatch.clone());
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            if text.is_empty() {
                dispatch.emit(Attend::Unmark.into());
            }
            typed.set(text);
            active.set(Some(0));
        }
    };
    let onkeydown = {
        let (active, take, study, report) = (active.clone(), take.clone(), study.clone(), report.clone());
        move |event: KeyboardEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let found = || report.sketch.search(&text, SUGGESTIONS);
            match event.key().as_str() {
                "Enter" => match found().into_iter().nth(active.unwrap_or(0)) {
                    Some(found) => take.emit(found),
                    None if let Some(name) = builtin_candidate(&report, &text) => study.emit(name),
                    None => active.set(Some(0)),
                },
                "ArrowDown" => active.set(Some(active.map_or(0, |at| (at + 1) % found().len().max(1)))),
                "ArrowUp" => {
                    active.set(Some(active.filter(|&at| at > 0).unwrap_or(found().len()).saturating_sub(1)))
                }
                "Escape" if is_open => active.set(None),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let (current, close) = (active.filter(|&at| at < found.len()), active.setter());
    html! {
        <div class="search">
            <input type="search" ref={field} role="combobox" aria-label="Find a type, method or attribute"
                placeholder="Find a type or member" aria-controls="found" aria-autocomplete="list"
                aria-expanded={current.is_some().to_string()} aria-activedescendant={current.map(|at| format!("found-{at}"))}
                spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} {onkeydown}
                onblur={move |_| close.set(None)} />
            if is_open && found.is_empty() && builtin.is_none() {
                <p class="suggestions aside" role="status">{ "No type, method or attribute has that in its name." }</p>
            }
            // The field must keep the focus, or the list would close before the click.
            <ul id="found" class="suggestions" role="listbox" aria-label="Matches" hidden={found.is_empty() && builtin.is_none()}
                onmousedown={|event: MouseEvent| event.prevent_default()}>
                for (at, each) in found.into_iter().enumerate() { { suggestion(each, at, current == Some(at), &take) } }
                if let Some(name) = builtin {
                    <li role="option" aria-selected="false" onclick={let name = name.clone(); study.reform(move |_| name.clone())}>
                        <code>{ name }</code>{ " " }<span class="aside">{ "look among Raku's built-in types, and watch it being made" }</span>
                    </li>
                }
            </ul>
        </div>
    }
}

fn suggestion(found: Found, position: usize, is_current: bool, take: &Callback<Found>) -> Html {
    let (title, aside) = (found.title.clone(), found.aside.clone());
    html! {
        <li id={format!("found-{position}")} role="option" aria-selected={is_current.to_string()}
            onclick={take.reform(move |_| found.clone())}>
            <code>{ title }</code>{ " " }<span class="aside">{ aside }</span>
        </li>
    }
}

/// The text, if it could name one of Raku's own types.
fn builtin_candidate(report: &Report, text: &str) -> Option<String> {
    let name = text.trim();
    let is_declared =
        report.sketch.types.iter().any(|it| !it.builtin && it.inspection.name.starts_with(name));
    (report.program.model == quadrinity_core::Model::Raku
        && name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.len() > 1
        && !is_declared)
        .then(|| name.to_owned())
}
