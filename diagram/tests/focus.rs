//! Holding a picture to one type's neighbourhood.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Item, Kind, Lead, Look};
use support::picture::{FRAMES, Picture};
use support::{GRAPHS, LIBRARY, SHOP, assert_has, invariants, view};

fn focused(source: &str, view: View, name: &str) -> Picture {
    Picture::of(source, view, |options| options.focus = Some(name.to_owned()))
}

fn many_classes(count: usize) -> String {
    let classes: String = (0..count).map(|index| format!("class C{index} does R {{ }};")).collect();
    format!("role R {{ }}; {classes} class Child is C60 {{ }}")
}

#[test]
fn a_type_that_was_collapsed_is_listed_and_can_be_focused_on() {
    let source = many_classes(70);
    for each in GRAPHS {
        let overview = Picture::of(&source, each, |_| ());
        let listing = &overview.sketch.types[overview.sketch.find("C60").unwrap()];
        assert_eq!(listing.key, "class C60");
        assert!(!overview.drawing.draws(listing.nodes[0]), "{each:?}");

        let picture = focused(&source, each, &listing.key);
        assert_has(&picture.titles(), &["class C60"]);
        assert!(
            picture.notes().iter().any(|note| note.starts_with("Focused on C60. Not drawn: ")),
            "{:?}",
            picture.notes()
        );
    }
    let picture = focused(&source, View::Hierarchy, "C60");
    assert_eq!(picture.arrows(), ["class C60 (does) role R", "class Child (is) class C60"]);
    assert_eq!(focused(&source, View::Members, "C60").titles(), ["class C60"]);
}

#[test]
fn a_role_is_shown_by_what_the_view_has_of_it() {
    let source = "role R { }; role Other { }; class C does R { }; class D does Other { }";
    assert_eq!(focused(source, View::Hierarchy, "R").titles(), ["role R", "class C"]);
    assert_eq!(focused(source, View::Concretizations, "R").titles(), ["class C", "concretization R for C"]);
    assert_has(&focused(source, View::LifeCycle, "R").titles(), &["group R", "candidate R", "class C"]);
    assert_eq!(focused(source, View::Concretizations, "Any").titles(), ["class Any"]);
}

#[test]
fn a_class_comes_with_every_role_that_gives_it_a_member() {
    let ebook =
        ["Named", "Identified", "Serializable", "Priced", "Logger", "Auditable", "Comparable", "Shippable"];
    let admin = ["Identifiable", "Timestamped", "Entity", "Serializable", "Logged"];
    for (source, class, roles) in [(LIBRARY, "Ebook", &ebook[..]), (SHOP, "Admin", &admin)] {
        for (each, frame) in GRAPHS.into_iter().flat_map(|each| [(each, FRAMES[0]), (each, FRAMES[3])]) {
            let sketch = view(source, each);
            let look = Look { frame, step: sketch.last_step(), focus: sketch.find(class), ..Look::default() };
            let picture = Picture::new(&sketch, look);
            let titles = picture.titles();
            for role in roles {
                let is_its = |title: &String| title.split([' ', '[']).nth(1) == Some(role);
                assert!(titles.iter().any(is_its), "{each:?} has no {role} for {class}: {titles:?}");
            }
            assert!(!titles.iter().any(|title| title.contains("Service") || title.contains("Order")));
            assert_eq!(invariants::check(picture.scene()), Ok(()), "{class} in {each:?}");
        }
    }
}

#[test]
fn a_role_with_many_users_counts_those_that_it_leaves_out() {
    let picture = focused(&many_classes(400), View::Hierarchy, "R");
    let drawn = picture.drawing.shapes.iter().filter(|shape| shape.kind == Kind::Class).count();
    assert!((2..400).contains(&drawn));
    assert_eq!(picture.notes(), [format!("Focused on R. Not drawn: {} classes.", 401 - drawn)]);
}

#[test]
fn steps_elsewhere_leave_a_focus_alone() {
    let sketch = view(LIBRARY, View::Hierarchy);
    let look = Look { step: sketch.last_step(), focus: sketch.find("Entity"), ..Look::default() };
    let items =
        |look| -> Vec<Item> { Picture::new(&sketch, look).drawing.shapes.iter().map(|it| it.item).collect() };
    let step = sketch.types[sketch.find("Ebook").unwrap()].step;
    assert_eq!(items(Look { step, lead: Lead::Step, ..look.clone() }), items(look));
}

#[test]
fn keys_tell_namesakes_apart_and_survive_an_edit() {
    let source = "{ my class A { method first { } } }; { my class A { method second { } } }";
    let keys: Vec<String> =
        view(source, View::LifeCycle).types.into_iter().map(|listing| listing.key).collect();
    assert_has(&keys, &["class A", "class A #2", "built-in class Any"]);
    for source in [source.to_owned(), format!("role New {{ }};\nclass B does New {{ }}; {source}")] {
        assert_has(&focused(&source, View::Hierarchy, "class A #2").lines("class A"), &["method second"]);
    }
}

#[test]
fn an_unknown_focus_draws_everything_and_says_so() {
    let picture = focused("class A { }; class B { }", View::Hierarchy, "Gone");
    assert_eq!((picture.look.focus, picture.drawing.shapes.len()), (None, 2));
    assert_eq!(picture.notes(), ["There is no Gone to focus on."]);
}

#[test]
fn a_view_of_another_model_stands_for_the_default() {
    assert_eq!(view("class A { }", View::Slots), view("class A { }", View::of(Model::Raku)[0]));
}
