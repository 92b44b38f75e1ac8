//! The tutorial's pane: the list of lessons, one lesson, or the glossary, as the address says.

mod contents;
mod exercise;
mod glossary;
mod lesson;
mod lesson_job;
mod progress;

pub use glossary::{GlossaryLinks, TermLink};
pub use lesson_job::run_lesson_job;

use crate::components::PaneProps;
use crate::components::parts::{CROSS, icon_button};
use crate::fetch::fetch_json;
use crate::route::Route;
use crate::site::DocumentKeeper;
use quadrinity_lessons::Catalogue;
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

/// The address of the list of lessons.
pub const CONTENTS: &str = "#lesson=";

thread_local! {
    static CATALOGUE: OnceCell<Rc<Catalogue>> = const { OnceCell::new() };
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keeper: DocumentKeeper,
    pub pane: PaneProps,
}

#[component]
pub fn Tutorial(Props { keeper, pane }: &Props) -> Html {
    let (route, body) = (keeper.route(), use_node_ref());
    let catalogue = use_catalogue(&route);
    let left = use_mut_ref(Route::default);
    use_effect_with(
        (route.clone(), matches!(catalogue, Some(Ok(_))), body.clone()),
        move |(route, _, body)| arrive(body, &left.replace(route.clone())),
    );

    let in_glossary = matches!(route, Route::Glossary(_));
    let left_lesson = keeper.lesson().filter(|_| in_glossary);
    // A lesson waits behind the glossary, with its check's result and its hint as they were.
    let slug = if let Route::Lesson(slug) = &route { Some(slug) } else { left_lesson.as_ref() };
    let lesson = catalogue.clone().and_then(Result::ok).zip(slug).and_then(|(catalogue, slug)| {
        let position = catalogue.position(slug)?;
        Some(html! { <lesson::LessonPage key={position} keeper={keeper.clone()} pane={pane.clone()} {catalogue} {position} /> })
    });
    let content = match (&catalogue, &route) {
        (None, _) => {
            html! { <p class="running" role="status"><span class="spinner"></span>{ "Loading…" }</p> }
        }
        (Some(Err(())), _) => warning("The lessons could not be loaded. Reload the page to try again."),
        (Some(Ok(catalogue)), Route::Lesson(slug)) if lesson.is_none() => {
            contents::contents(catalogue, keeper, slug)
        }
        (Some(Ok(catalogue)), Route::Glossary(term)) => glossary::glossary(catalogue, term),
        _ => Html::default(),
    };
    let closer = keeper.clone();
    html! {
        <section class="pane tutorial" aria-label="Tutorial" data-testid="tutorial">
            <nav class="pane-bar" aria-label="Tutorial">
                if let Some(slug) = left_lesson {
                    <a href={lesson_address(&slug)}>{ "‹ Back to the lesson" }</a>
                } else {
                    <a href={CONTENTS}>{ "All lessons" }</a>
                }
                if !in_glossary { <a href="#glossary=">{ "Glossary" }</a> }
                { icon_button("Close the tutorial", CROSS, Callback::from(move |_| closer.close_guide())) }
            </nav>
            <div class="pane-body" ref={body}>
                { content }
                <div hidden={in_glossary}>{ for lesson }</div>
            </div>
        </section>
    }
}

/// Fetched when it is first needed. A failure is tried again at the next address.
#[hook]
fn use_catalogue(route: &Route) -> Option<Result<Rc<Catalogue>, ()>> {
    let loaded = use_state(|| CATALOGUE.with(|known| known.get().cloned().map(Ok)));
    let (setter, is_known) = (loaded.setter(), matches!(*loaded, Some(Ok(_))));
    use_effect_with(route.clone(), move |_| {
        if !is_known {
            spawn_local(async move {
                let keep = |fetched| CATALOGUE.with(|known| known.get_or_init(|| Rc::new(fetched)).clone());
                setter.set(Some(fetch_catalogue().await.map(keep).map_err(drop)));
            });
        }
    });
    (*loaded).clone()
}

async fn fetch_catalogue() -> Result<Catalogue, JsValue> {
    Ok(serde_wasm_bindgen::from_value(fetch_json("lessons.json").await?)?)
}

/// Does what following a link would: the new page's heading, or the term, gets the focus and is in sight.
/// Back from the glossary, that is the link which led there.
fn arrive(body: &NodeRef, left: &Route) {
    let Some(body) = body.cast::<HtmlElement>() else { return };
    body.set_scroll_top(0);
    let find = |selector: &str| body.query_selector(selector).ok().flatten();
    let link = match left {
        Route::Glossary(term) => find(&format!(":not([hidden]) > .lesson [href='#glossary={term}']")),
        _ => None,
    };
    if let Some(landing) = link.or_else(|| find("[data-landing]")) {
        landing.unchecked_into::<HtmlElement>().focus().ok();
    }
}

fn lesson_address(slug: &str) -> String {
    [CONTENTS, slug].concat()
}

/// `html` is the site's own, made from Markdown when it was built.
fn prose(html: &str) -> Html {
    html! { <div class="prose">{ Html::from_html_unchecked(html.to_owned().into()) }</div> }
}

fn warning(text: &str) -> Html {
    html! { <p class="tutorial-warning" role="alert">{ text }</p> }
}
