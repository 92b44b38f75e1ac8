//! The timeline's chapters, and the switch that keeps only one type's steps.

use super::chooser::{Chooser, titles};
use super::parts::icon_button;
use super::timeline::Props;
use crate::state::{Attend, Move};
use yew::prelude::*;

#[component]
pub fn Chapters(Props { shot, filters_steps, dispatch, .. }: &Props) -> Html {
    let sketch = shot.sketch();
    let options =
        use_memo(shot.report.clone(), |_| titles(sketch.chapters.iter().map(|it| it.title.clone())));
    let go = |movement: Move| dispatch.reform(move |_| movement.into());
    let selected = shot.look.selected.map(|selected| sketch.types[selected].title.as_str());
    let title = selected.map_or("Select a type to keep only the steps about it".into(), |name| {
        format!("Keep only the steps about {name}")
    });
    html! {
        <div class="chapters" role="group" aria-label="Chapters">
            <Chooser label="Chapter" options={(*options).clone()} chosen={sketch.chapter_at(shot.look.step)}
                onchoose={dispatch.reform(|chapter| Move::Chapter(chapter).into())} />
            { icon_button("Step over", "M2 9a6 6 0 0 1 11.5-2M14 3v4h-4M8 12.5v.1", go(Move::Over)) }
            { icon_button("Step into", "M8 2v7M5 6.5l3 3 3-3M8 13v.1", go(Move::Forward)) }
            <label class="switch only" {title}>
                <input type="checkbox" disabled={selected.is_none()} checked={*filters_steps && selected.is_some()}
                    onchange={dispatch.reform(|_| Attend::ToggleFilter.into())} />
                <span>{ "Only " }{ selected.unwrap_or("selected") }</span>
            </label>
        </div>
    }
}
