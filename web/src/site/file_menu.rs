//! New, open and save, and the list of drafts.

use super::desk::{Desk, Notice};
use super::drafts::Draft;
use crate::components::PaneProps;
use crate::components::menu::{Menu, menu_item};
use crate::components::parts::{CROSS, icon_button, model_title};
use crate::document::{Document, model_of};
use crate::positions::prefix;
use quadrinity_core::{Limits, Model};
use std::rc::Rc;
use web_sys::{File, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

const MENU: &str = "file-menu";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub pane: PaneProps,
}

#[component]
pub fn FileMenu(Props { desk, pane }: &Props) -> Html {
    let program = pane.state.program.clone();
    let model = program.model;
    // Read when the menu opens, so that it has what other tabs saved.
    let drafts = use_state(Vec::<Rc<Draft>>::new);
    let refresh = {
        let (desk, drafts) = (desk.clone(), drafts.setter());
        Callback::from(move |()| drafts.set(Draft::all(&desk.storage).into_iter().map(Rc::new).collect()))
    };

    let picker = use_node_ref();
    let pick = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click())
    };
    let picked = {
        let desk = desk.clone();
        move |event: Event| {
            let picker = event.target_unchecked_into::<HtmlInputElement>();
            if let Some(file) = picker.files().and_then(|files| files.get(0)) {
                spawn_local(open_file(desk.clone(), file, model));
            }
            // Or picking the same file again would not count as a change.
            picker.set_value("");
        }
    };
    let start_new = {
        let desk = desk.clone();
        move |_| desk.go_to_new(Document::new("", model))
    };
    let host = pane.host.clone();
    let save = move |_| host.save(&format!("program.{}", model.extension()), "text/plain", &program.source);
    html! {
        <>
            <Menu id={MENU} label="File" onopen={&refresh}>
                { menu_item(MENU, "New program", start_new.into()) }
                { menu_item(MENU, "Open a file…", pick.into()) }
                { menu_item(MENU, "Save as a file", save.into()) }
                <h2>{ "Drafts" }</h2>
                <p class="aside">{ "Whatever you edit is kept here, in this browser." }</p>
                <ul class="drafts" data-testid="drafts">
                    for draft in drafts.iter() { { draft_row(desk, draft, &refresh) } }
                </ul>
            </Menu>
            <input type="file" hidden=true ref={picker} onchange={picked} />
        </>
    }
}

fn draft_row(desk: &Desk, draft: &Rc<Draft>, refresh: &Callback<()>) -> Html {
    let program = &draft.document.program;
    let first_line = program.source.lines().map(str::trim).find(|line| !line.is_empty());
    let subject =
        draft.lesson.as_ref().map_or(model_title(program.model).into(), |name| format!("Lesson {name}"));
    let is_open = desk.draft_id().as_ref() == Some(&draft.id);
    let label = html! {
        <>
            <code>{ prefix(first_line.unwrap_or("(empty)"), 80) }</code>
            <span class="aside">
                { subject }{ " · " }{ desk.host.format_time(draft.saved) }
                if is_open { { " · open now" } }
            </span>
        </>
    };
    let open = {
        let (desk, draft) = (desk.clone(), draft.clone());
        move |_| desk.go_to_draft(&draft)
    };
    let (desk, draft, refresh) = (desk.clone(), draft.clone(), refresh.clone());
    let delete = move |_| {
        draft.delete(&desk.storage);
        desk.notify(Some(Notice::Deleted(draft.clone())));
        refresh.emit(());
    };
    html! {
        <li>
            { menu_item(MENU, label, open.into()) }
            if !is_open { { icon_button("Delete this draft", CROSS, delete.into()) } }
        </li>
    }
}

/// A file whose extension names no model is taken to be for `current`.
async fn open_file(desk: Desk, file: File, current: Model) {
    let (name, most_bytes) = (file.name(), Limits::default().source_bytes);
    let text = if file.size() > most_bytes as f64 {
        Err(format!("it is larger than the {} KiB that a program may be", most_bytes >> 10))
    } else {
        match desk.host.read_text(&file).await {
            Ok(text) => {
                text.as_string().ok_or("it is not text in UTF-8. Save it in that encoding first".into())
            }
            Err(_) => Err("the browser could not read it".into()),
        }
    };
    match text {
        Ok(text) => desk.go_to_new(Document::new(&text, model_of(&name).unwrap_or(current))),
        Err(reason) => desk.notify(Some(Notice::Problem(format!("“{name}” cannot be opened: {reason}.")))),
    }
}
