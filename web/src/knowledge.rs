//! What the editor is told about the names in the program. `js/editor/knowledge.ts` is the other side.

use crate::Host;
use crate::connection::WorkerConnection;
use crate::positions::{byte_span, prefix, utf16_range};
use crate::protocol::{Report, Request, pack, unpack};
use crate::state::{Attend, State};
use js_sys::Promise;
use quadrinity_core::{Model, Question, Span};
use quadrinity_diagram::internal::{Hint, Kind};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use yew::UseReducerHandle;

#[derive(Serialize)]
struct Knowledge {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    describe: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    types: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    point: JsValue,
}

#[derive(Serialize)]
struct KnownType<'a> {
    name: &'a str,
    kind: &'static str,
    builtin: bool,
}

#[derive(Serialize)]
struct EditorHint {
    title: String,
    lines: Vec<String>,
    declaration: Option<Range>,
}

#[derive(Serialize)]
struct Range {
    from: usize,
    to: usize,
}

/// A name in the editor's text, and the last run that could be drawn, which may be of an earlier text.
struct Name<'a> {
    text: &'a str,
    place: Span,
    /// Whether it follows the dot or the mark of a method call.
    is_called: bool,
    picture: &'a Report,
    is_current: bool,
}

pub fn for_editor(host: &Host, latest: Rc<RefCell<UseReducerHandle<State>>>) -> JsValue {
    let (host, state) = (host.clone(), move || latest.borrow().clone());
    let (for_types, for_pointing) = (state.clone(), state.clone());
    let describe = Closure::<dyn Fn(usize, usize) -> Promise>::new(move |from, to| {
        let (host, state) = (host.clone(), state());
        future_to_promise(async move { Ok(to_js(&describe(&host, &state, from, to).await)) })
    });
    let types = Closure::<dyn Fn() -> JsValue>::new(move || to_js(&known_types(&for_types())));
    let point = Closure::<dyn Fn(usize, usize)>::new(move |from, to| point(&for_pointing(), from, to));
    to_js(&Knowledge {
        describe: describe.into_js_value(),
        types: types.into_js_value(),
        point: point.into_js_value(),
    })
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

fn known_types(state: &State) -> Vec<KnownType<'_>> {
    let types = state.picture.iter().flat_map(|picture| picture.sketch.nameable_types());
    let known = types.map(|(_, listing)| {
        let kind = if listing.kind == Kind::Group { Kind::Role } else { listing.kind };
        KnownType { name: &listing.inspection.name, kind: kind.name(), builtin: listing.builtin }
    });
    known.collect()
}

fn point(state: &UseReducerHandle<State>, from: usize, to: usize) {
    let Some(name) = Name::at(state, from, to).filter(|name| !name.is_called) else { return };
    let sketch = &name.picture.sketch;
    if let [only] = sketch.types_named(name.text, name.place_in_run())[..]
        && sketch.types[only].nodes.iter().any(|&node| !sketch.nodes[node].is_aside)
    {
        state.dispatch(Attend::PointAt(only).into());
    }
}

async fn describe(host: &Host, state: &State, from: usize, to: usize) -> Option<EditorHint> {
    let name = Name::at(state, from, to)?;
    let (sketch, source) = (&name.picture.sketch, &name.picture.program.source);
    let place = name.place_in_run().filter(|_| !name.is_called);
    let as_type = sketch.type_hint(name.text, place, source).filter(|_| !name.is_called);
    let as_member = sketch.member_hint(name.text, place, source);
    let needs_a_run = name.is_current && (name.is_called || state.program.model == Model::Scheme);
    let as_call =
        if needs_a_run && as_type.is_none() { call_hint(host, state, name.place).await } else { None };
    let hint = match (as_type, as_call, as_member) {
        (Some(hint), ..) | (_, Some(hint), None) | (_, None, Some(hint)) => hint,
        (_, Some(hint), _) if state.program.model == Model::Raku => hint,
        // The other models' answers name no declaration.
        (_, Some(call), Some(member)) => Hint { lines: [call.lines, member.lines].concat(), ..member },
        (None, None, None) => return None,
    };
    let declaration = hint
        .declaration
        .filter(|span| name.is_current && span.end as usize <= source.len())
        .map(|span| utf16_range(source, span));
    Some(EditorHint {
        title: hint.title,
        lines: hint.lines,
        declaration: declaration.map(|(from, to)| Range { from, to }),
    })
}

/// Which method a call finds depends on its invocant, so only a run can tell.
async fn call_hint(host: &Host, state: &State, place: Span) -> Option<Hint> {
    let request = Request { question: Some(Question::Place(place)), ..state.full_request() };
    unpack(WorkerConnection::ask(host, "describe", &pack(&request)).await.ok()?).ok()?
}

impl<'a> Name<'a> {
    fn at(state: &'a State, from: usize, to: usize) -> Option<Self> {
        let (source, picture) = (state.text(), state.picture.as_deref()?);
        let place = byte_span(source, from, to);
        let before = prefix(source, place.start as usize).trim_end_matches(['^', '?', '\'', '"']);
        let follows_a_term =
            |rest: &str| rest.ends_with(|last: char| last.is_alphanumeric() || ")]".contains(last));
        let is_called = (before.ends_with('.') && !before.ends_with(".."))
            || before.strip_suffix('!').is_some_and(follows_a_term);
        let text = source.get(place.start as usize..place.end as usize)?;
        Some(Self {
            text,
            place,
            is_called,
            picture,
            is_current: picture.program == state.program && state.file.is_none(),
        })
    }

    fn place_in_run(&self) -> Option<Span> {
        self.is_current.then_some(self.place)
    }
}
