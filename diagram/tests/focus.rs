//! Finding one type in a large graph, and lighting a path through it.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::internal::{Drawing, Kind, drawing};
use quadrinity_diagram::{Options, View};
use support::{assert_has, attribute, drawn_nodes, edges, run, title, view};

fn focused(source: &str, view: View, name: &str) -> Drawing {
    let mut options = Options::new(view);
    options.focus = Some(name.to_owned());
    drawing(&run(source), source, &options)
}

fn titles(picture: &Drawing) -> Vec<String> {
    picture.nodes.iter().map(title).collect()
}

fn many_classes() -> String {
    let classes: String = (0..70).map(|index| format!("class C{index} does R {{ }};")).collect();
    format!("role R {{ }}; {classes} class Child is C60 {{ }}")
}

#[test]
fn a_type_that_was_collapsed_is_listed_and_can_be_focused_on() {
    let source = many_classes();
    for &each in View::of(Model::Raku) {
        let whole = view(&source, each);
        let listing = whole.types.iter().find(|listing| listing.name == "C60").unwrap();
        assert_eq!((listing.key.as_str(), listing.node), ("class C60", None));

        let picture = focused(&source, each, &listing.key);
        let node = picture.types[picture.focus.unwrap()].node.unwrap();
        assert_eq!(title(&picture.nodes[node]), "class C60");
        assert!(picture.notes[0].starts_with("Focused on C60. Not drawn: "), "{:?}", picture.notes);
    }
    let picture = focused(&source, View::Hierarchy, "C60");
    assert_eq!(edges(&picture), ["class C60 (does) role R", "class Child (is) class C60"]);
}

#[test]
fn a_role_is_shown_by_what_the_view_has_of_it() {
    let source = "role R { }; role Other { }; class C does R { }; class D does Other { }";
    assert_eq!(titles(&focused(source, View::Hierarchy, "R")), ["role R", "class C"]);
    assert_eq!(titles(&focused(source, View::Concretizations, "R")), ["class C", "concretization R for C"]);
    assert_has(&titles(&focused(source, View::LifeCycle, "R")), &["group R", "candidate R", "class C"]);
    assert_eq!(titles(&focused(source, View::Concretizations, "Any")), ["class Any"]);
}

#[test]
fn a_role_with_many_users_shows_only_some() {
    let picture = focused(&many_classes(), View::Hierarchy, "R");
    let drawn = picture.nodes.iter().filter(|node| node.kind == Kind::Class).count();
    assert!((2..20).contains(&drawn));
    assert_eq!(picture.notes, [format!("Focused on R. Not drawn: {} classes.", 71 - drawn)]);
}

#[test]
fn keys_tell_namesakes_apart_and_survive_an_edit() {
    let source = "{ my class A { method first { } } }; { my class A { method second { } } }";
    let keys: Vec<String> =
        view(source, View::LifeCycle).types.into_iter().map(|listing| listing.key).collect();
    assert_has(&keys, &["class A", "class A #2", "built-in class Any"]);
    for source in [source.to_owned(), format!("role New {{ }};\nclass B does New {{ }}; {source}")] {
        assert_eq!(focused(&source, View::Hierarchy, "class A #2").nodes[0].lines[3].text, "method second");
    }
}

#[test]
fn an_unknown_focus_draws_everything_and_says_so() {
    let picture = focused("class A { }; class B { }", View::Hierarchy, "Gone");
    assert_eq!((picture.focus, picture.nodes.len()), (None, 2));
    assert_eq!(picture.notes, ["There is no Gone to focus on."]);
}

#[test]
fn a_view_of_another_model_stands_for_the_default() {
    assert_eq!(view("class A { }", View::Slots), view("class A { }", View::LifeCycle));
}

#[test]
fn a_path_is_lit_and_the_rest_fades() {
    let picture = view("class A { }; class B is A { }; class C is A { }", View::Hierarchy);
    let last = picture.last_step();
    let drawing = picture.draw_path(last, None, &[0, 1], &[0]);
    let state = |element| attribute(element, "class").unwrap().rsplit(' ').next().unwrap();
    assert_eq!(
        drawn_nodes(&drawing).into_iter().map(state).collect::<Vec<_>>(),
        ["qd-current", "qd-current", "qd-dimmed"]
    );
    let arrows: Vec<_> = drawing.children[0].children.iter().map(|arrow| (arrow.key, state(arrow))).collect();
    assert_eq!(arrows, [(Some(1), "qd-dimmed"), (Some(0), "qd-current")]);
    assert_eq!(picture.draw_path(last, None, &[99], &[]), picture.draw(last, None));
}
