//! Keeps the address, the open document and its draft in step. `docs/drafts.md` has the rules.

use super::address::Entry;
use super::drafts::{Draft, Shelf};
use super::sheet::Sheet;
use super::storage::Storage;
use super::{SiteHost, address, link};
use crate::document::{Document, Program};
use crate::examples::Example;
use crate::route::Route;
use crate::state::{Action, Origin, State};
use quadrinity_diagram::internal::Lead;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use yew::platform::spawn_local;
use yew::prelude::*;

#[derive(Clone)]
pub struct DocumentKeeper(Rc<Contents>);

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

/// A message that stays until it is dismissed or the reader goes elsewhere.
#[derive(Clone)]
pub enum Notice {
    Problem(String),
    Link { address: String, copied: bool },
    Deleted(Rc<Draft>),
    TooLargeToShare,
}

/// Its contents change in place, so a component that takes it is drawn whenever the site is.
impl PartialEq for DocumentKeeper {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Deref for DocumentKeeper {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl DocumentKeeper {
    pub(super) fn new(
        host: SiteHost,
        playground: UseReducerHandle<State>,
        redraw: UseForceUpdateHandle,
    ) -> Self {
        let on_health_change = redraw.clone();
        let storage = Storage::new(host.clone(), Callback::from(move |()| on_health_change.force_update()));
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
        self.sheet.borrow().as_ref()?.draft.clone()
    }

    /// Goes where a link to `hash` would.
    pub fn go(&self, hash: &str) {
        self.push(hash);
        self.arrive();
    }

    fn push(&self, hash: &str) {
        self.keep();
        address::push_entry(hash);
        self.route.replace(address::route());
        self.notify(None);
    }

    pub(super) fn go_to_draft(&self, draft: &Draft) {
        self.push(&draft.lesson.as_ref().map(|lesson| format!("#lesson={lesson}")).unwrap_or_default());
        // Another tab may have written to it since it was listed.
        match Draft::load(&self.storage, Shelf::Kept, &draft.id) {
            Some(draft) => self.resume(draft),
            None => self.open(draft.document.clone(), draft.lesson.clone()),
        }
    }

    /// Opens a document that no address leads to, such as a file, as a new draft.
    pub fn go_to_new(&self, document: Document) {
        let draft = Draft::new(document.clone(), document.program.into(), None);
        if !draft.is_blank() {
            draft.save(&self.storage);
        }
        self.go_to_draft(&draft);
    }

    /// Opens the reader's draft for a lesson, or else `start`. Does nothing if that lesson is open.
    pub fn open_lesson(&self, lesson: &str, start: Document) {
        if self.lesson().as_deref() == Some(lesson) || self.route() != Route::Lesson(lesson.to_owned()) {
            return;
        }
        let mut drafts = Draft::all(&self.storage, Shelf::Kept).into_iter();
        match drafts.find(|draft| draft.lesson.as_deref() == Some(lesson)) {
            Some(draft) => self.resume(draft),
            None => self.open(start, Some(lesson.to_owned())),
        }
    }

    /// The lesson that the open document belongs to.
    pub fn lesson(&self) -> Option<String> {
        self.sheet.borrow().as_ref()?.lesson.clone()
    }

    /// Leaves the tutorial's address, and keeps the open document.
    pub fn close_guide(&self) {
        self.push("");
        self.settle();
    }

    /// Follows the address, after a load, a link, Back or Forward.
    pub(super) fn arrive(&self) {
        // The last edit may not have been drawn yet. It must not mark the entry that it does not belong to.
        self.save();
        let route = address::route();
        self.route.replace(route.clone());
        self.notify(None);
        self.leave_lesson();
        match (route, address::entry()) {
            (Route::Code(document), _) => self.open(*document, None),
            (Route::Example(path), _) => match Example::at(&path) {
                Some(example) => spawn_local(self.clone().fetch_example(example)),
                None => self.refuse(&format!("there is no example “{path}”")),
            },
            (Route::Shared(text), _) => spawn_local(self.clone().open_shared(text)),
            (Route::Damaged(reason), _) => self.refuse(&reason),
            (_, Some(entry)) => self.reopen(entry),
            // The glossary and the list of lessons open beside what is there, and a lesson opens its own program.
            (route, None) if route.is_tutorial() && self.is_ready() => self.settle(),
            (_, None) => self.open_newest(),
        }
    }

    async fn open_shared(self, text: String) {
        let decoded = link::decode(&self.host, &text).await;
        if self.route() == Route::Shared(text) {
            match decoded {
                Ok(document) => self.open(document, None),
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
        self.open(document, None);
    }

    /// The path of the example that has this very text, if it was the last to be opened.
    pub(super) fn example_with(&self, source: &str) -> Option<&'static str> {
        self.example.borrow().as_ref().filter(|(_, text)| **text == *source).map(|(example, _)| example.path)
    }

    fn refuse(&self, reason: &str) {
        if !self.is_ready() {
            self.open_newest();
        }
        self.notify(Some(Notice::Problem(format!("This link cannot be opened: {reason}."))));
    }

    fn open_newest(&self) {
        match Draft::all(&self.storage, Shelf::Kept).into_iter().find(|draft| draft.lesson.is_none()) {
            Some(draft) => self.resume(draft),
            None => {
                let (example, source) = Example::first();
                self.open_example(example, source);
            }
        }
    }

    /// Shows what an entry of the history showed, with the latest text of its draft.
    fn reopen(&self, Entry { draft, lesson, document }: Entry) {
        let load = |shelf| Draft::load(&self.storage, shelf, draft.as_ref()?);
        let (kept, deleted) = (load(Shelf::Kept), load(Shelf::Deleted));
        let program = match (kept.as_ref().or(deleted.as_ref()), &draft) {
            (Some(stored), _) => stored.document.program.clone(),
            (None, Some(_)) => return self.open_newest(),
            (None, None) => document.program.clone(),
        };
        let is_here =
            |sheet: &Sheet| (&sheet.draft, &sheet.lesson, &sheet.known) == (&draft, &lesson, &program);
        let is_own_lesson = lesson.clone().map(Route::Lesson) == Some(self.route());
        // The tutorial opens a lesson that had no answer then, since it may have one now.
        let is_left_to_tutorial = is_own_lesson && draft.is_none();
        if self.sheet.borrow().as_ref().is_some_and(|sheet| is_here(sheet) || is_left_to_tutorial) {
            self.settle();
        } else if is_left_to_tutorial {
            self.open(document, None);
        } else {
            let origin = kept.as_ref().map(|kept| kept.origin.clone());
            self.show(Document { program, ..document }, lesson, kept.map(|kept| kept.id), origin);
        }
    }

    fn resume(&self, Draft { id, document, origin, lesson, .. }: Draft) {
        self.show(document, lesson, Some(id), Some(origin));
    }

    fn open(&self, document: Document, lesson: Option<String>) {
        self.show(document, lesson, None, None);
    }

    fn show(
        &self,
        document: Document,
        lesson: Option<String>,
        draft: Option<String>,
        origin: Option<Origin>,
    ) {
        self.save();
        let playground = self.playground.borrow().dispatcher();
        playground.dispatch(Action::Open(document));
        if let Some(origin) = origin {
            playground.dispatch(Action::Resume(origin));
        }
        self.sheet.replace(Some(Sheet { lesson, draft, known: self.state().program.clone() }));
        self.settle();
    }

    fn state(&self) -> UseReducerHandle<State> {
        self.playground.borrow().clone()
    }

    /// Has this entry of the history stand for the open document.
    fn settle(&self) {
        self.leave_lesson();
        self.mark_entry(None);
        self.redraw.force_update();
    }

    /// Edits answer a lesson only while it, or the glossary, is on show. Any others make a draft of their own.
    fn leave_lesson(&self) {
        let (route, mut sheet) = (self.route(), self.sheet.borrow_mut());
        let is_on_show =
            |lesson: &String| matches!(route, Route::Glossary(_)) || route == Route::Lesson(lesson.clone());
        if let Some(sheet) =
            sheet.as_mut().filter(|sheet| sheet.lesson.as_ref().is_some_and(|it| !is_on_show(it)))
        {
            (sheet.lesson, sheet.draft) = (None, None);
        }
    }

    fn mark_entry(&self, hash: Option<&str>) {
        let Some(Sheet { lesson, draft, known }) = self.sheet.borrow().clone() else { return };
        if !self.route().has_program() {
            let program = if draft.is_some() { Program::default() } else { known };
            let mut document = Document { program, step: None, ..self.state().document() };
            document.sight.lead.take_if(|lead| *lead == Lead::Step);
            address::replace_entry(hash, &Entry { draft, lesson, document });
        }
    }

    /// Saves the program if it has been edited, and has this entry of the history lead to it.
    pub(super) fn keep(&self) {
        let is_edited = self.save();
        if is_edited && matches!(self.notice(), Some(Notice::Link { .. })) {
            self.notify(None);
        }
        // An address that held a program no longer describes the text.
        let route = self.route();
        let is_outdated = is_edited && !route.is_tutorial() && route != Route::Home;
        if is_outdated {
            self.route.take();
        }
        self.mark_entry(is_outdated.then_some(""));
    }

    /// Whether there was new text to save.
    fn save(&self) -> bool {
        let Some(mut sheet) = self.sheet.borrow().clone() else { return false };
        let is_edited = sheet.save(&self.storage, &self.state());
        self.sheet.replace(Some(sheet));
        is_edited
    }

    pub(super) fn share(&self, document: Document) {
        let (keeper, host) = (self.clone(), self.host.clone());
        let address = future_to_promise(async move {
            Ok(address::ending_in(&link::encode(&host, &document).await?).into())
        });
        let copying = JsFuture::from(self.host.copy(&address));
        spawn_local(async move {
            let address = JsFuture::from(address).await;
            let copied = copying.await.is_ok();
            keeper.notify(Some(match address {
                Ok(address) => Notice::Link { address: address.as_string().unwrap_or_default(), copied },
                Err(reason) if reason == link::PROJECT_TOO_LONG => Notice::TooLargeToShare,
                Err(reason) => Notice::Problem(format!(
                    "No link could be made: {}.",
                    reason.as_string().unwrap_or_default()
                )),
            }));
        });
    }
}
