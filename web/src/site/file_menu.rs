//! New, open and save.

use super::draft_list::DraftList;
use super::keeper::{DocumentKeeper, Notice};
use super::project;
use crate::components::PaneProps;
use crate::components::menu::{Menu, menu_item};
use crate::components::on;
use crate::document::{Document, model_of};
use crate::state::{Action, FileAction};
use quadrinity_core::{Limits, Model};
use web_sys::{File, HtmlInputElement};

use yew::prelude::*;

const MENU: &str = "file-menu";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keeper: DocumentKeeper,
    pub pane: PaneProps,
}

#[component]
pub fn FileMenu(Props { keeper, pane }: &Props) -> Html {
    let program = pane.state.program.clone();
    let model = program.model;
    let openings = use_state(|| 0);
    let onopen = {
        let openings = openings.clone();
        move |()| openings.set(*openings + 1)
    };

    let (picker, folder_picker) = (use_node_ref(), use_node_ref());
    let pick = |picker: &NodeRef| {
        let picker = picker.clone();
        Callback::from(move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click()))
    };
    let picked = {
        let keeper = keeper.clone();
        Callback::from(move |event: Event| {
            let picker = event.target_unchecked_into::<HtmlInputElement>();
            picker.files().inspect(|files| project::open(&keeper, &js_sys::Array::from(files)));
            // Or picking the same file again would not count as a change.
            picker.set_value("");
        })
    };
    let add_module = on(&pane.state, Action::File(FileAction::Add("lib/Module.rakumod".into())));
    let is_project = !program.files.is_empty();
    let start_new = {
        let keeper = keeper.clone();
        move |_| keeper.go_to_new(Document::new("", model))
    };
    let (host, saver) = (pane.host.clone(), keeper.clone());
    let save = move |_| {
        if is_project {
            project::save(&saver, &program)
        } else {
            host.save(&format!("program.{}", model.extension()), "text/plain", &program.source)
        }
    };
    html! {
        <>
            <Menu id={MENU} label="File" {onopen}>
                { menu_item(MENU, "New program", start_new.into()) }
                { menu_item(MENU, "Open a file…", pick(&picker)) }
                { menu_item(MENU, "Open a folder…", pick(&folder_picker)) }
                if model == Model::Raku && !is_project {
                    { menu_item(MENU, "Add a module", add_module) }
                }
                { menu_item(MENU, if is_project { "Save as a zip file" } else { "Save as a file" }, save.into()) }
                <DraftList keeper={keeper.clone()} menu={MENU} openings={*openings} />
            </Menu>
            <input type="file" multiple=true hidden=true ref={picker} onchange={picked.clone()} />
            <input type="file" webkitdirectory=true hidden=true ref={folder_picker} onchange={picked} />
        </>
    }
}

/// A file whose extension names no model is taken to be for `current`.
pub async fn open_file(keeper: DocumentKeeper, file: File, current: Model) {
    let (name, most_bytes) = (file.name(), Limits::default().source_bytes);
    let text = if file.size() > most_bytes as f64 {
        Err(format!("it is larger than the {} KiB that a program may be", most_bytes >> 10))
    } else {
        match keeper.host.read_text(&file).await {
            Ok(text) => {
                text.as_string().ok_or("it is not text in UTF-8. Save it in that encoding first".into())
            }
            Err(_) => Err("the browser could not read it".into()),
        }
    };
    match text {
        Ok(text) => keeper.go_to_new(Document::new(&text, model_of(&name).unwrap_or(current))),
        Err(reason) => keeper.notify(Some(Notice::Problem(format!("“{name}” cannot be opened: {reason}.")))),
    }
}
