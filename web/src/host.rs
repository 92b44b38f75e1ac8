//! What the playground needs from the page around it: an editor and downloads. `js/` provides them.

use crate::positions::{byte_span, utf16_range};
use crate::protocol::Report;
use crate::state::FileAction;
use crate::state::{Action, State};
use quadrinity_core::{DiagnosticKind, Model, Span};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::UseReducerDispatcher;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    #[wasm_bindgen(method, js_name = createEditor)]
    fn create_editor(
        this: &Host,
        parent: &Element,
        on_change: &OnChange,
        on_ask: &OnAsk,
        knowledge: &JsValue,
    ) -> Editor;
    /// Hands the reader a file.
    #[wasm_bindgen(method)]
    pub(crate) fn save(this: &Host, name: &str, media_type: &str, text: &str);
    /// Like `save`, but for the type of PNG it takes `text` for SVG, and draws it.
    #[wasm_bindgen(method, catch, js_name = saveExport)]
    pub(crate) async fn save_export(
        this: &Host,
        name: &str,
        media_type: &str,
        text: JsValue,
    ) -> Result<(), JsValue>;

    type Editor;

    #[wasm_bindgen(method)]
    fn text(this: &Editor) -> String;
    #[wasm_bindgen(method)]
    fn load(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = setModel)]
    fn set_model(this: &Editor, model: &str);
    #[wasm_bindgen(method, js_name = replaceText)]
    fn replace_text(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    fn underline(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method)]
    fn highlight(this: &Editor, from: usize, to: usize);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, position: usize);
    #[wasm_bindgen(method)]
    fn select(this: &Editor, from: usize, to: usize);
    #[wasm_bindgen(method)]
    fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

type OnChange = Closure<dyn Fn(String)>;
type OnAsk = Closure<dyn Fn(usize, usize)>;

/// A diagnostic as `js/editor/problems.ts` takes it.
#[derive(Serialize)]
struct Underline<'a> {
    from: usize,
    to: usize,
    severity: &'static str,
    message: &'a str,
}

/// The editor, which owns the program's text. A call does nothing while no editor is attached.
///
/// Spans come with the `source` that they refer to, and are ignored once the text has moved on.
#[derive(Clone, Default)]
pub struct EditorHandle(Rc<RefCell<Option<Attached>>>);

struct Attached {
    editor: Editor,
    dispatcher: UseReducerDispatcher<State>,
    /// What to select in the text that is about to be loaded.
    awaited: Option<Span>,
    /// What is to replace it, in a way that can be undone.
    awaited_text: Option<String>,
    _listeners: (OnChange, OnAsk),
}

impl PartialEq for EditorHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl EditorHandle {
    /// Replaces the program, in a way that the editor can undo.
    pub fn replace_text(&self, text: &str) {
        self.with(|editor| {
            if editor.text() != text {
                editor.replace_text(text);
            }
        });
    }

    pub(crate) fn attach(
        &self,
        host: &Host,
        parent: &Element,
        dispatcher: UseReducerDispatcher<State>,
        knowledge: &JsValue,
    ) {
        let (handle, edited, asked) = (self.clone(), dispatcher.clone(), dispatcher.clone());
        let on_change = OnChange::new(move |text| edited.dispatch(Action::Edit(text)));
        let on_ask = OnAsk::new(move |from, to| {
            handle.with(|editor| asked.dispatch(Action::AskAt(byte_span(&editor.text(), from, to))))
        });
        let editor = host.create_editor(parent, &on_change, &on_ask, knowledge);
        self.0.replace(Some(Attached {
            editor,
            dispatcher,
            awaited: None,
            awaited_text: None,
            _listeners: (on_change, on_ask),
        }));
    }

    /// Starts afresh, so that Undo cannot bring one document's text into another.
    pub(crate) fn load(&self, text: &str) {
        self.with(|editor| editor.load(text));
        let awaited = self.0.borrow_mut().as_mut().and_then(|attached| attached.awaited.take());
        awaited.into_iter().for_each(|span| self.select(text, span));
        let edited = self.0.borrow_mut().as_mut().and_then(|attached| attached.awaited_text.take());
        edited.into_iter().for_each(|edited| self.replace_text(&edited));
    }

    pub(crate) fn set_model(&self, model: Model) {
        self.with(|editor| editor.set_model(model.name()));
    }

    pub(crate) fn detach(&self) {
        self.with(Editor::destroy);
        self.0.take();
    }

    pub(crate) fn undo(&self) {
        self.with(Editor::undo);
    }

    pub(crate) fn underline(&self, report: &Report, file: Option<&str>) {
        let (source, diagnostics, mut underlines) =
            (report.program.text(file), &report.diagnostics, Vec::new());
        let mut add = |span, severity, message| {
            let Some(span) = report.within(file, span) else { return };
            let (from, to) = utf16_range(source, span);
            underlines.push(Underline { from, to, severity, message });
        };
        for diagnostic in diagnostics {
            let severity = match diagnostic.kind {
                DiagnosticKind::Warning | DiagnosticKind::NotSupported => "warning",
                _ => "error",
            };
            if let Some(span) = diagnostic.span {
                add(span, severity, diagnostic.message.as_str());
            }
            for label in &diagnostic.related {
                add(label.span, "info", label.message.as_str());
            }
        }
        let underlines = serde_wasm_bindgen::to_value(&underlines).unwrap_throw();
        self.while_showing(source, |editor| editor.underline(underlines));
    }

    pub(crate) fn highlight(&self, source: &str, span: Option<Span>, reveal: bool) {
        let (from, to) = utf16_range(source, span.unwrap_or_default());
        self.while_showing(source, |editor| {
            editor.highlight(from, to);
            if reveal && span.is_some() {
                editor.reveal(from);
            }
        });
    }

    /// Selects `span` in `source`, and opens that `file` first if another is in the editor.
    pub(crate) fn go_to(&self, file: Option<String>, source: &str, span: Span) {
        let dispatcher = self.0.borrow_mut().as_mut().map(|attached| {
            attached.awaited = Some(span).filter(|_| attached.editor.text() != source);
            attached.dispatcher.clone()
        });
        self.select(source, span);
        dispatcher.inspect(|dispatcher| dispatcher.dispatch(Action::File(FileAction::Show(file))));
    }

    /// Turns `source` into `edited` as typing would, and opens that `file` first if another is in the editor.
    pub(crate) fn rewrite(&self, file: Option<String>, source: &str, edited: String) {
        self.while_showing(source, |editor| editor.replace_text(&edited));
        let dispatcher =
            self.0.borrow_mut().as_mut().filter(|attached| attached.editor.text() != edited).map(
                |attached| {
                    attached.awaited_text = Some(edited);
                    attached.dispatcher.clone()
                },
            );
        dispatcher.inspect(|dispatcher| dispatcher.dispatch(Action::File(FileAction::Show(file))));
    }

    fn select(&self, source: &str, span: Span) {
        let (from, to) = utf16_range(source, span);
        self.while_showing(source, |editor| editor.select(from, to));
    }

    fn while_showing(&self, source: &str, action: impl FnOnce(&Editor)) {
        self.with(|editor| {
            if editor.text() == source {
                action(editor);
            }
        });
    }

    fn with(&self, action: impl FnOnce(&Editor)) {
        if let Some(attached) = &*self.0.borrow() {
            action(&attached.editor);
        }
    }
}
