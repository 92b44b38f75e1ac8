//! The full page: a playground with a header, an address and storage. An embedded one has none of these.

mod address;
mod desk;
mod draft_list;
mod drafts;
mod file_menu;
mod header;
mod link;
mod notices;
mod sheet;
mod storage;

pub use desk::Desk;

use crate::components::{PaneSizes, Playground, use_dark_scheme, use_playground};
use crate::document::Document;
use crate::tutorial::{GlossaryLinks, Tutorial};
use crate::{EditorHandle, Host};
use gloo_events::EventListener;
use quadrinity_core::Model;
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
    let desk = use_desk(site_host, &pane.state);
    let (dark, switch_theme) = use_theme(&desk);
    let (sizes, onresize) = use_pane_sizes(&desk);
    if !desk.is_ready() {
        return Html::default();
    }

    let header = html! {
        <>
            <header::Header desk={desk.clone()} pane={pane.clone()} {dark} {switch_theme} />
            <notices::Notices desk={desk.clone()} />
        </>
    };
    let guide = desk.route().is_tutorial().then(|| html! { <Tutorial {desk} pane={pane.clone()} /> });
    let context = GlossaryLinks(pane.state.program.model == Model::Raku);
    html! {
        <ContextProvider<GlossaryLinks> {context}>
            <Playground {pane} {dark} {header} {guide} {sizes} {onresize} />
        </ContextProvider<GlossaryLinks>>
    }
}

#[hook]
fn use_desk(host: &SiteHost, state: &UseReducerHandle<crate::state::State>) -> Desk {
    let redraw = use_force_update();
    let desk = Desk::clone(&use_memo((), |()| Desk::new(host.clone(), state.clone(), redraw)));
    desk.playground.replace(state.clone());
    let follower = desk.clone();
    use_effect_with((), move |()| {
        follower.arrive();
        let listener = EventListener::new(&address::window(), "popstate", move |_| follower.arrive());
        move || drop(listener)
    });
    let keeper = desk.clone();
    use_effect_with(Document { step: None, ..state.document() }, move |_| keeper.keep());
    desk
}

/// Whether the page is dark, and what switches that. Until the reader chooses, the system decides.
#[hook]
fn use_theme(desk: &Desk) -> (bool, Callback<MouseEvent>) {
    let chosen = use_state(|| desk.storage.read::<String>("theme"));
    let system = use_dark_scheme();
    let dark = chosen.as_deref().map_or(system, |theme| theme == "dark");
    let host = desk.host.clone();
    use_effect_with(dark, move |&dark| host.show_theme(dark));

    let desk = desk.clone();
    let switch = move |_| {
        let theme = if dark { "light" } else { "dark" }.to_owned();
        desk.storage.write("theme", &theme);
        chosen.set(Some(theme));
    };
    (dark, switch.into())
}

#[hook]
fn use_pane_sizes(desk: &Desk) -> (PaneSizes, Callback<PaneSizes>) {
    let sizes = use_state_eq(|| desk.storage.read::<PaneSizes>("panes").unwrap_or_default());
    let (desk, setter) = (desk.clone(), sizes.setter());
    let resize = move |sizes| {
        desk.storage.write("panes", &sizes);
        setter.set(sizes);
    };
    (*sizes, resize.into())
}
