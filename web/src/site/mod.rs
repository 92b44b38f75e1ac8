//! The full page: a playground with a header, an address and storage. An embedded one has none of these.

mod address;
mod draft_list;
mod drafts;
mod file_menu;
mod header;
mod keeper;
mod link;
mod notices;
mod project;
mod sheet;
mod storage;

pub use keeper::DocumentKeeper;

use crate::components::{PaneSizes, Playground, use_dark_scheme, use_playground};
use crate::document::Document;
use crate::tutorial::{GlossaryLinks, Tutorial};
use crate::{EditorHandle, Host};
use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What only the full page needs of the browser. `js/site.ts` provides it.
    #[derive(Clone, PartialEq)]
    pub type SiteHost;

    #[wasm_bindgen(method, catch)]
    async fn pack(this: &SiteHost, text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn unpack(this: &SiteHost, packed: &str, most_bytes: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn copy(this: &SiteHost, text: &js_sys::Promise) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = declaredTypes)]
    fn declared_types(this: &SiteHost, source: &str) -> String;
    #[wasm_bindgen(method, catch, js_name = readText)]
    async fn read_text(this: &SiteHost, file: &web_sys::File) -> Result<JsValue, JsValue>;
    /// Takes a drop or a picker's list of files, and says of each path whether to read it. Gives paths and texts.
    #[wasm_bindgen(method, catch, js_name = readProject)]
    async fn read_project(
        this: &SiteHost,
        chosen: &JsValue,
        is_wanted: &Closure<dyn Fn(String) -> bool>,
    ) -> Result<JsValue, JsValue>;
    /// The entries of a drop, which can be asked for only while its event lasts.
    #[wasm_bindgen(method)]
    fn dropped(this: &SiteHost, transfer: &JsValue) -> JsValue;
    #[wasm_bindgen(method, js_name = saveProject)]
    fn save_project(this: &SiteHost, files: JsValue);
    /// The keys and texts that were too large for local storage.
    #[wasm_bindgen(method, js_name = largeItems)]
    fn large_items(this: &SiteHost) -> JsValue;
    #[wasm_bindgen(method, js_name = keepLarge)]
    fn keep_large(this: &SiteHost, key: &str, text: Option<&str>) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = showTheme)]
    fn show_theme(this: &SiteHost, dark: bool);
    #[wasm_bindgen(method, js_name = formatTime)]
    fn format_time(this: &SiteHost, milliseconds: f64) -> String;
}

#[derive(PartialEq, Properties)]
pub struct SiteProps {
    pub host: Host,
    pub site_host: SiteHost,
}

#[component]
pub fn Site(SiteProps { host, site_host }: &SiteProps) -> Html {
    let editor = use_memo((), |()| EditorHandle::default());
    let pane = use_playground(host, &editor, Document::default);
    let keeper = use_keeper(site_host, &pane.state);
    let (dark, switch_theme) = use_theme(&keeper);
    let (sizes, onresize) = use_pane_sizes(&keeper);
    if !keeper.is_ready() {
        return Html::default();
    }

    let header = html! {
        <>
            <header::Header keeper={keeper.clone()} pane={pane.clone()} {dark} {switch_theme} />
            <notices::Notices keeper={keeper.clone()} />
        </>
    };
    let guide = keeper.route().is_tutorial().then(|| html! { <Tutorial {keeper} pane={pane.clone()} /> });
    let context = GlossaryLinks;
    html! {
        <ContextProvider<GlossaryLinks> {context}>
            <Playground {pane} {dark} {header} {guide} {sizes} {onresize} />
        </ContextProvider<GlossaryLinks>>
    }
}

#[hook]
fn use_keeper(host: &SiteHost, state: &UseReducerHandle<crate::state::State>) -> DocumentKeeper {
    let redraw = use_force_update();
    let keeper =
        DocumentKeeper::clone(&use_memo((), |()| DocumentKeeper::new(host.clone(), state.clone(), redraw)));
    keeper.playground.replace(state.clone());
    let follower = keeper.clone();
    use_effect_with((), move |()| {
        follower.arrive();
        let listener = EventListener::new(&address::window(), "popstate", move |_| follower.arrive());
        move || drop(listener)
    });
    let receiver = keeper.clone();
    use_effect_with((), move |()| {
        let listeners = project::take_drops(receiver);
        move || drop(listeners)
    });
    let saver = keeper.clone();
    use_effect_with(Document { step: None, ..state.document() }, move |_| saver.keep());
    keeper
}

/// Whether the page is dark, and what switches that. Until the reader chooses, the system decides.
#[hook]
fn use_theme(keeper: &DocumentKeeper) -> (bool, Callback<MouseEvent>) {
    let chosen = use_state(|| keeper.storage.read::<String>("theme"));
    let system = use_dark_scheme();
    let dark = chosen.as_deref().map_or(system, |theme| theme == "dark");
    let host = keeper.host.clone();
    use_effect_with(dark, move |&dark| host.show_theme(dark));

    let keeper = keeper.clone();
    let switch = move |_| {
        let theme = if dark { "light" } else { "dark" }.to_owned();
        keeper.storage.write("theme", &theme);
        chosen.set(Some(theme));
    };
    (dark, switch.into())
}

#[hook]
fn use_pane_sizes(keeper: &DocumentKeeper) -> (PaneSizes, Callback<PaneSizes>) {
    let sizes = use_state_eq(|| keeper.storage.read::<PaneSizes>("panes").unwrap_or_default());
    let (keeper, setter) = (keeper.clone(), sizes.setter());
    let resize = move |sizes| {
        keeper.storage.write("panes", &sizes);
        setter.set(sizes);
    };
    (*sizes, resize.into())
}
