//! Mounts a playground, with the real engine behind a fake worker, and drives it.

use gloo_timers::future::TimeoutFuture;
use quadrinity_core::Model;
use quadrinity_web::document::Document;
use quadrinity_web::{EditorHandle, Host, Playground, use_playground};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};
use yew::{Html, Properties, component, html};

type Answer = Closure<dyn Fn(JsValue, js_sys::Function)>;

#[wasm_bindgen(module = "/tests/browser/fake-host.js")]
extern "C" {
    #[derive(Clone)]
    pub type FakeHost;

    #[wasm_bindgen(constructor)]
    fn new(answer: JsValue) -> FakeHost;
    #[wasm_bindgen(method, js_name = markedText)]
    pub fn marked_text(this: &FakeHost, name: &str) -> String;
    #[wasm_bindgen(method, js_name = workerStates)]
    pub fn worker_states(this: &FakeHost) -> String;
}

#[derive(PartialEq, Properties)]
struct Props {
    host: Host,
    editor: EditorHandle,
    document: Document,
}

/// A playground without the full page around it.
#[component]
fn Bare(Props { host, editor, document }: &Props) -> Html {
    let pane = use_playground(host, editor, || document.clone());
    html! { <Playground {pane} /> }
}

pub struct Page {
    pub host: FakeHost,
    root: Element,
    editor: EditorHandle,
    app: Option<yew::AppHandle<Bare>>,
}

impl Page {
    pub async fn open(source: &str) -> Self {
        let document = web_sys::window().unwrap().document().unwrap();
        let root = document.create_element("div").unwrap();
        document.body().unwrap().append_child(&root).unwrap();
        let answer =
            Answer::new(|request, send| quadrinity_web::engine::WHOLE.answer(request, &send).unwrap());
        let (host, editor) = (FakeHost::new(answer.into_js_value()), EditorHandle::default());
        let props = Props {
            host: host.clone().unchecked_into(),
            editor: editor.clone(),
            document: Document::new(source, Model::Raku),
        };
        let app = Some(yew::Renderer::with_root_and_props(root.clone(), props).render());
        let page = Self { host, root, editor, app };
        page.settle().await;
        page
    }

    pub async fn write(&self, source: &str) {
        self.editor.replace_text(source);
        self.settle().await;
    }

    /// Writes a program, and waits only until a worker has it.
    pub async fn start_writing(&self, source: &str) {
        self.editor.replace_text(source);
        yew::scheduler::flush().await;
        TimeoutFuture::new(300).await;
    }

    pub async fn click(&self, selector: &str) {
        let click = MouseEvent::new("click").unwrap();
        click.init_event_with_bubbles("click", true);
        self.find(selector).dispatch_event(&click).unwrap();
        self.settle().await;
    }

    pub fn count(&self, selector: &str) -> u32 {
        self.root.query_selector_all(selector).unwrap().length()
    }

    pub fn text(&self, selector: &str) -> String {
        self.find(selector).text_content().unwrap()
    }

    pub fn unmount(&mut self) {
        if let Some(app) = self.app.take() {
            app.destroy();
            self.root.remove();
        }
    }

    fn find(&self, selector: &str) -> Element {
        self.root.query_selector(selector).unwrap().unwrap_or_else(|| panic!("nothing matches {selector}"))
    }

    async fn settle(&self) {
        for _ in 0..1000 {
            TimeoutFuture::new(10).await;
            yew::scheduler::flush().await;
            if self.count("[data-progress=running]") == 0 {
                return;
            }
        }
        panic!("the run never ended");
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.unmount();
    }
}
