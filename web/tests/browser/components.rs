//! The playground's components, driven through the DOM.

use crate::engine::ONE_ROLE;
use crate::page::Page;
use wasm_bindgen_test::wasm_bindgen_test;

const OUTPUT: &str = "[data-testid=output]";
const DIAGNOSTICS: &str = "[data-testid=diagnostics]";
const STEP: &str = "[data-testid=step]";
const NODES: &str = "[data-kind]";

#[wasm_bindgen_test]
async fn one_role_is_drawn_and_counted_as_four_objects() {
    let page = Page::open(ONE_ROLE).await;
    for kind in ["group", "candidate", "currying", "concretization", "class"] {
        assert_eq!(page.count(&format!("[data-kind={kind}]")), 1, "{kind}");
    }
    assert_eq!(
        page.text("[data-testid=counter]"),
        "4 role objects 1 group 1 candidate 1 currying 1 concretization"
    );
}

#[wasm_bindgen_test]
async fn a_step_shows_its_own_nodes_output_and_source() {
    let page = Page::open("say '🦋'; role R[::T] { }; class C does R[Int] { }").await;
    assert_eq!(page.text(OUTPUT), "🦋\n");
    page.click("[aria-label='First step']").await;
    assert_eq!((page.count(NODES), page.text(OUTPUT).as_str()), (0, ""));

    page.click(".stages button:nth-child(3)").await;
    assert_eq!(page.text(".stages [aria-current]"), "3Curried");
    assert_eq!((page.count("[data-kind=currying]"), page.count("[data-kind=concretization]")), (1, 0));
    assert_eq!(page.host.marked_text("highlighted"), "R[Int]");
}

#[wasm_bindgen_test]
async fn another_view_keeps_the_step_and_an_edit_goes_to_the_end() {
    let page = Page::open(ONE_ROLE).await;
    let end = page.text(STEP);
    page.click("[aria-label='Previous step']").await;
    let before_the_end = page.text(STEP);
    assert_ne!(before_the_end, end);

    page.click(".tabs button:nth-child(2)").await;
    assert_eq!(page.count("[data-testid=flags] thead th"), 11);
    assert_eq!(page.text(STEP), before_the_end);
    page.write(&format!("{ONE_ROLE} # edited")).await;
    assert_eq!(page.text(STEP), end);
}

#[wasm_bindgen_test]
async fn the_inspector_follows_its_node_through_an_edit_and_links_to_the_source() {
    let page = Page::open(ONE_ROLE).await;
    page.click("[data-kind=currying]").await;
    page.write(&format!("class First {{ }}; {ONE_ROLE}")).await;
    assert!(page.text("[data-testid=inspector]").contains("CurriedRoleHOW"));
    page.click("[data-testid=inspector] .source-link").await;
    assert_eq!(page.host.marked_text("selected"), "R[Int]");
    page.write("class First { }").await;
    assert_eq!(page.count("[data-testid=inspector]"), 0);
}

#[wasm_bindgen_test]
async fn a_syntax_error_keeps_the_last_picture_and_marks_it_stale() {
    let page = Page::open(ONE_ROLE).await;
    page.write("class {{{").await;
    assert!(page.text(DIAGNOSTICS).contains("Syntax error"));
    assert_eq!((page.count(NODES), page.count(".stale-notice")), (5, 1));
    page.click(".tabs button:nth-child(3)").await;
    assert_eq!(page.count("[data-view=concretizations] [data-kind=concretization]"), 1);
    assert_eq!(page.count(".stale-notice"), 1);
    page.write("role A { }; role B { }; class C does A does B { }").await;
    assert_eq!((page.count("[data-kind=concretization]"), page.count(".stale-notice")), (2, 0));
}

#[wasm_bindgen_test]
async fn an_error_after_an_emoji_is_underlined_in_its_place() {
    let page = Page::open("say '🦋🦋é'; class C is Missing { }").await;
    assert!(page.host.marked_text("underlined").ends_with("Missing"));
}

#[wasm_bindgen_test]
async fn markup_in_a_program_stays_text() {
    let page = Page::open("role R[$x] { }; class C does R['<img>'] { }; say '<img>'; die '<img>'").await;
    assert_eq!(page.text(OUTPUT), "<img>\n");
    assert!(page.text(DIAGNOSTICS).contains("<img>"));
    assert!(page.text("svg[data-testid=graph]").contains("<img>"));
    assert_eq!(page.count("img"), 0);
}

#[wasm_bindgen_test]
async fn an_idle_worker_is_kept_and_a_busy_one_is_abandoned() {
    let mut page = Page::open("say 1").await;
    page.start_writing("# hang").await;
    assert_eq!(page.host.worker_states(), "o");
    page.write("say 2").await;
    assert_eq!((page.text(OUTPUT).as_str(), page.host.worker_states().as_str()), ("2\n", "xo"));
    page.unmount();
    yew::scheduler::flush().await;
    assert_eq!(page.host.worker_states(), "xx");
}

#[wasm_bindgen_test]
async fn stop_ends_the_worker_and_hides_the_output_of_the_program_before() {
    let page = Page::open("say 1").await;
    page.start_writing("# hang").await;
    page.click(".running button").await;
    assert!(page.text(DIAGNOSTICS).contains("Stopped"));
    assert_eq!((page.text(OUTPUT).as_str(), page.host.worker_states().as_str()), ("", "x"));
}

#[wasm_bindgen_test]
async fn a_worker_that_dies_is_reported_and_replaced() {
    let page = Page::open("# trap").await;
    assert!(page.text(DIAGNOSTICS).contains("unreachable"));
    page.write("say 3").await;
    assert_eq!((page.text(OUTPUT).as_str(), page.host.worker_states().as_str()), ("3\n", "xo"));
    assert_eq!(page.text(DIAGNOSTICS), "");
}
