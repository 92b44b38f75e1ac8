//! The drafts in the File menu, and those that were deleted.

use super::address::window;
use super::drafts::{Draft, Shelf};
use super::keeper::{DocumentKeeper, Notice};
use crate::components::menu::menu_item;
use crate::components::parts::{CROSS, icon_button, model_title};
use crate::positions::prefix;
use std::rc::Rc;
use yew::prelude::*;

const LESSON_TITLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lesson_titles.rs"));

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keeper: DocumentKeeper,
    /// The menu's id.
    pub menu: &'static str,
    /// Counts the times that the menu has been opened.
    pub openings: usize,
}

struct Row {
    draft: Rc<Draft>,
    /// Its lesson's title, or the types that it declares.
    title: String,
    aside: String,
}

#[component]
pub fn DraftList(Props { keeper, menu, openings }: &Props) -> Html {
    // Read only when the menu opens, so that no row slides under a pointer that is still clicking.
    let shelves = use_memo(*openings, |&openings| {
        let read = |shelf| if openings > 0 { Draft::all(&keeper.storage, shelf) } else { Vec::new() };
        [Shelf::Kept, Shelf::Deleted]
            .map(|shelf| read(shelf).into_iter().map(|it| Row::new(keeper, it)).collect::<Vec<_>>())
    });
    let [kept, deleted] = &*shelves;
    let deleted_keys = keeper.storage.names(&Shelf::Deleted.key(""));
    let row = |row: &Row| row.draw(keeper, menu, deleted_keys.contains(&Shelf::Deleted.key(&row.draft.id)));
    let erase = {
        let (keeper, shelves) = (keeper.clone(), shelves.clone());
        move |_| {
            if window().confirm_with_message("Erase the deleted drafts? They cannot be brought back.")
                == Ok(true)
            {
                shelves.iter().flatten().for_each(|row| row.draft.erase(&keeper.storage));
                keeper.notify(None);
            }
        }
    };
    html! {
        <>
            <h2>{ "Drafts" }</h2>
            <p class="aside">{ "Whatever you edit is kept here, in this browser." }</p>
            <ul class="drafts" data-testid="drafts">{ for kept.iter().map(row) }</ul>
            if !deleted.is_empty() {
                <h2>{ "Deleted" }</h2>
                <ul class="drafts" data-testid="deleted">{ for deleted.iter().map(row) }</ul>
                { menu_item(menu, "Erase the deleted drafts…", erase.into()) }
            }
        </>
    }
}

impl Row {
    fn new(keeper: &DocumentKeeper, draft: Draft) -> Self {
        let program = &draft.document.program;
        let lesson = draft.lesson.as_deref().map(|slug| {
            let title = LESSON_TITLES.iter().find(|lesson| lesson.0 == slug).map_or(slug, |lesson| lesson.1);
            format!("Lesson: {title}")
        });
        let title = lesson.unwrap_or_else(|| keeper.host.declared_types(&program.source));
        let aside = format!("{} · {}", model_title(program.model), keeper.host.format_time(draft.saved));
        Self { draft: Rc::new(draft), title, aside }
    }

    fn draw(&self, keeper: &DocumentKeeper, menu: &'static str, is_deleted: bool) -> Html {
        let first_line =
            self.draft.document.program.source.lines().map(str::trim).find(|line| !line.is_empty());
        let is_open = keeper.draft_id().as_ref() == Some(&self.draft.id);
        let label = html! {
            <>
                if !self.title.is_empty() { <b>{ &self.title }</b> }
                <code>{ prefix(first_line.unwrap_or_default(), 80) }</code>
                <span class="aside">
                    if is_deleted { { "Deleted. Select it to bring it back." } } else { { &self.aside } }
                    if is_open && !is_deleted { { " · open now" } }
                </span>
            </>
        };
        let act = |action: fn(&DocumentKeeper, &Rc<Draft>)| {
            let (keeper, draft) = (keeper.clone(), self.draft.clone());
            Callback::from(move |_| action(&keeper, &draft))
        };
        let open = act(|keeper, draft| {
            draft.restore(&keeper.storage);
            keeper.go_to_draft(draft);
        });
        let delete = act(|keeper, draft| {
            draft.delete(&keeper.storage);
            keeper.notify(Some(Notice::Deleted(draft.clone())));
        });
        html! {
            <li class={is_deleted.then_some("deleted")}>
                { menu_item(menu, label, open) }
                if !is_open && !is_deleted { { icon_button("Delete this draft", CROSS, delete) } }
            </li>
        }
    }
}
