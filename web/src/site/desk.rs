//! Keeps the address, the open document and its draft in step.
//!
//! A document becomes a draft at its first edit, under a new id. So opening something never writes
//! over a draft, and only Delete removes one.

use super::drafts::Draft;
use super::storage::Storage;
use super::{SiteHost, address, link};
use crate::document::Document;
use crate::examples::Example;
use crate::route::Route;
use crate::state::{Action, State};
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use yew::platform::spawn_local;
use yew::prelude::*;

/// In place of a draft's id, marks an entry of the history that shows the first example.
const NO_DRAFT: &str = "";

#[derive(Clone)]
pub struct Desk(Rc<Contents>);

pub struct Contents {
    pub storage: Storage,
    pub(super) host: SiteHost,
    /// Renewed at each render, since a handle keeps every state that was read through it.
    pub(super) playground: RefCell<UseReducerHandle<State>>,
    redraw: UseForceUpdateHandle,
    route: RefCell<Route>,
    notice: RefCell<Option<Notice>>,
    /// Absent until something has been opened.
    sheet: RefCell<Option<Sheet>>,
    /// The example that was opened last, and its text.
    example: RefCell<Option<(&'static Example, Rc<str>)>>,
}

/// Where the open document's edits go.
#[derive(Clone)]
struct Sheet {
    lesson: Option<String>,
    /// As this tab last read or wrote it.
    draft: Option<Draft>,
}

/// A message that stays until it is dismissed or the reader goes elsewhere.
#[derive(Clone)]
pub enum Notice {
    Problem(String),
    Link { address: String, copied: bool },
    Deleted(Rc<Draft>),
}

/// Its contents change in place, so a component that takes it is drawn whenever the site is.
impl PartialEq for Desk {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Deref for Desk {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl Desk {
    pub(super) fn new(
        host: SiteHost,
        playground: UseReducerHandle<State>,
        redraw: UseForceUpdateHandle,
    ) -> Self {
        let on_health_change = redraw.clone();
        let storage = Storage::new(Callback::from(move |()| on_health_change.force_update()));
        let (playground, (route, notice, sheet, example)) = (RefCell::new(playground), Default::default());
        Self(Rc::new(Contents { storage, host, playground, redraw, route, notice, sheet, example }))
    }

    pub fn route(&self) -> Route {
        self.route.borrow().clone()
    }

    pub(super) fn notice(&self) -> Option<Notice> {
        self.notice.borrow().clone()
    }

    pub fn notify(&self, notice: Option<Notice>) {
        self.notice.replace(notice);
        self.redraw.force_update();
    }

    pub(super) fn is_ready(&self) -> bool {
        self.sheet.borrow().is_some()
    }

    /// The id of the open draft.
    pub(super) fn draft_id(&self) -> Option<String> {
        Some(self.sheet.borrow().as_ref()?.draft.as_ref()?.id.clone())
    }

    /// Goes where a link to `hash` would.
    pub fn go(&self, hash: &str) {
        self.keep();
        address::push_entry(hash, None);
        self.arrive();
    }

    pub(super) fn go_to_draft(&self, draft: &Draft) {
        let hash = draft.lesson.as_ref().map(|lesson| format!("#lesson={lesson}"));
        self.keep();
        address::push_entry(&hash.unwrap_or_default(), Some(&draft.id));
        self.arrive();
    }

    /// Opens a document that no address leads to, such as a file, as a new draft.
    pub fn go_to_new(&self, document: Document) {
        let draft = Draft::new(document.clone(), document.program.into(), None);
        draft.save(&self.storage);
        self.go_to_draft(&draft);
    }

    /// Opens the reader's draft for a lesson, or else `start`. Does nothing if that lesson is open.
    pub fn open_lesson(&self, lesson: &str, start: Document) {
        let is_for_lesson = |other: &Option<String>| other.as_deref() == Some(lesson);
        if self.sheet.borrow().as_ref().is_some_and(|sheet| is_for_lesson(&sheet.lesson)) {
            return;
        }
        match Draft::all(&self.storage).into_iter().find(|draft| is_for_lesson(&draft.lesson)) {
            Some(draft) => self.resume(draft),
            None => self.open(start, Some(lesson.to_owned()), None),
        }
    }

    /// The lesson that the open document belongs to.
    pub fn lesson(&self) -> Option<String> {
        self.sheet.borrow().as_ref()?.lesson.clone()
    }

    /// Leaves the tutorial's address, and keeps the open document.
    pub fn close_guide(&self) {
        address::push_entry("", Some(self.draft_id().as_deref().unwrap_or(NO_DRAFT)));
        self.route.take();
        self.notify(None);
    }

    /// Follows the address, after a load, a link, Back or Forward.
    pub(super) fn arrive(&self) {
        // The last edit may not have been drawn yet. It must not mark the entry that it does not belong to.
        self.save();
        let route = address::route();
        self.route.replace(route.clone());
        self.notify(None);
        match route {
            Route::Home => self.open_home(),
            Route::Code(document) => self.open(document, None, None),
            Route::Example(path) => match Example::at(&path) {
                Some(example) => spawn_local(self.clone().fetch_example(example)),
                None => self.refuse(&format!("there is no example “{path}”")),
            },
            Route::Shared(text) => spawn_local(self.clone().open_shared(text)),
            Route::Damaged(reason) => self.refuse(&reason),
            // The tutorial opens a lesson's program.
            Route::Lesson(_) | Route::Glossary(_) => match self.entry_draft() {
                Some(draft) => self.resume(draft),
                None if !self.is_ready() => self.open_home(),
                None => {}
            },
        }
    }

    async fn open_shared(self, text: String) {
        let decoded = link::decode(&self.host, &text).await;
        if self.route() == Route::Shared(text) {
            match decoded {
                Ok(document) => self.open(document, None, None),
                Err(reason) => self.refuse(reason),
            }
        }
    }

    async fn fetch_example(self, example: &'static Example) {
        let source = example.fetch_source().await;
        if self.route() == Route::Example(example.path.to_owned()) {
            match source {
                Some(source) => self.open_example(example, &source),
                None => self.refuse("the examples could not be loaded"),
            }
        }
    }

    fn open_example(&self, example: &'static Example, source: &str) {
        let document = example.document(source);
        self.example.replace(Some((example, document.program.source.clone())));
        self.open(document, None, None);
    }

    /// The path of the example that has this very text, if it was the last to be opened.
    pub(super) fn example_with(&self, source: &str) -> Option<&'static str> {
        self.example.borrow().as_ref().filter(|(_, text)| **text == *source).map(|(example, _)| example.path)
    }

    fn refuse(&self, reason: &str) {
        if !self.is_ready() {
            self.open_home();
        }
        self.notify(Some(Notice::Problem(format!("This link cannot be opened: {reason}."))));
    }

    fn entry_draft(&self) -> Option<Draft> {
        Draft::load(&self.storage, &address::entry_draft()?)
    }

    fn open_home(&self) {
        let newest = || Draft::all(&self.storage).into_iter().find(|draft| draft.lesson.is_none());
        match if address::entry_draft().is_some() { self.entry_draft() } else { newest() } {
            Some(draft) => self.resume(draft),
            None => {
                let (example, source) = Example::first();
                self.open_example(example, source);
            }
        }
        if self.route() == Route::Home {
            address::replace_entry(None, Some(self.draft_id().as_deref().unwrap_or(NO_DRAFT)));
        }
    }

    fn resume(&self, draft: Draft) {
        if self.sheet.borrow().as_ref().is_none_or(|sheet| sheet.draft.as_ref() != Some(&draft)) {
            self.open(draft.document.clone(), draft.lesson.clone(), Some(draft));
        }
    }

    fn open(&self, document: Document, lesson: Option<String>, draft: Option<Draft>) {
        self.save();
        let origin = draft.as_ref().map(|draft| draft.origin.clone());
        self.sheet.replace(Some(Sheet { lesson, draft }));
        let playground = self.playground.borrow().dispatcher();
        playground.dispatch(Action::Open(document));
        if let Some(origin) = origin {
            playground.dispatch(Action::Resume(origin));
        }
    }

    /// Saves the program if it has been edited, and has this entry of the history lead to its draft.
    pub(super) fn keep(&self) {
        let Some(id) = self.save() else { return };
        if matches!(self.notice(), Some(Notice::Link { .. })) {
            self.notify(None);
        }
        let route = self.route();
        if !route.is_tutorial() && route != Route::Home {
            // The address no longer describes the text.
            address::replace_entry(Some(""), Some(&id));
            self.route.take();
        } else if address::entry_draft().as_ref() != Some(&id) {
            address::replace_entry(None, Some(&id));
        }
    }

    /// Gives the draft's id, if there was anything new to save.
    fn save(&self) -> Option<String> {
        let (sheet, state) = (self.sheet.borrow().clone()?, self.playground.borrow().clone());
        let document = Document { step: None, ..state.document() };
        let is_unchanged = match &sheet.draft {
            Some(draft) => draft.document == document,
            None => document.program == state.origin.start,
        };
        if is_unchanged {
            return None;
        }

        let mut draft = Draft::new(document, state.origin.clone(), sheet.lesson.clone());
        // If another tab has written to this draft meanwhile, that text stays and this one moves on.
        if let Some(known) = &sheet.draft
            && Draft::load(&self.storage, &known.id).is_none_or(|stored| stored == *known)
        {
            draft.id.clone_from(&known.id);
        }
        draft.save(&self.storage);
        let id = draft.id.clone();
        self.sheet.replace(Some(Sheet { draft: Some(draft), ..sheet }));
        Some(id)
    }

    pub(super) async fn share(self, document: Document) {
        let notice = match link::encode(&self.host, &document).await {
            Ok(hash) => {
                let address = address::ending_in(&hash);
                let copied = self.host.copy(&address).await.is_ok();
                Notice::Link { address, copied }
            }
            Err(reason) => Notice::Problem(format!("No link could be made: {reason}.")),
        };
        self.notify(Some(notice));
    }
}
