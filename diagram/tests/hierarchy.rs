//! The hierarchy view: who is related to whom, and where each method comes from.

mod support;

use quadrinity_core::Status;
use quadrinity_diagram::internal::sketch;
use quadrinity_diagram::{Options, View};
use support::picture::Picture;
use support::{LIBRARY, assert_has, edges, inspection, rows, run, title, view};

#[test]
fn a_class_says_where_each_method_comes_from() {
    let picture = view(
        "role Loud { method speak { }; method shout { } }
         class Animal { method eat { }; method speak { }; method !digest { }; submethod BUILD { } }
         class Dog is Animal does Loud { method shout { } }
         class Puppy is Dog { }",
        View::Hierarchy,
    );
    assert_eq!(
        edges(&picture),
        ["class Dog (is) class Animal", "class Dog (does) role Loud", "class Puppy (is) class Dog"]
    );
    assert_eq!(
        rows(&picture, "class Dog"),
        [
            "own",
            "method shout",
            "from roles",
            "method speak | from Loud",
            "method shout | from Loud, overridden by Dog",
            "inherited",
            "method eat | from Animal",
            "method speak | from Animal, hidden by Dog",
            "MRO",
            "Dog → Animal → Any → Mu",
        ]
    );
    assert_has(&rows(&picture, "class Puppy"), &["method speak | from Loud via Dog"]);
}

#[test]
fn an_inherited_accessor_is_credited_to_the_role_of_its_attribute() {
    assert_has(
        &rows(&view(LIBRARY, View::Hierarchy), "class Ebook"),
        &["accessor grams | from Shippable via Book"],
    );
}

#[test]
fn does_points_at_the_candidate_that_was_chosen_or_else_at_the_group() {
    let roles = "role R[$a] { }; role R[$a, $b] { };";
    let picture = view(&format!("{roles} class C does R[1] does R[2, 3] {{ }}"), View::Hierarchy);
    assert_eq!(edges(&picture), ["class C (does, R[1]) role R[$a]", "class C (does, R[2,3]) role R[$a, $b]"]);

    let picture = view(&format!("{roles} class C does R[1, 2, 3] {{ }}"), View::Hierarchy);
    assert_has(&edges(&picture), &["class C (does, R[1,2,3]) group R", "role R[$a] (candidate of) group R"]);
}

#[test]
fn puns_mixins_and_the_parents_of_roles_are_linked() {
    let picture =
        view("class P { }; role R is P { }; role S does R { }; S.new; P.new but role M { }", View::Hierarchy);
    assert_has(
        &edges(&picture),
        &[
            "role R (is) class P",
            "role S (does) role R",
            "class S (pun of) role S",
            "class P+{M} (does) role M",
        ],
    );
}

#[test]
fn what_an_enum_brings_comes_from_its_role() {
    let picture = view("enum Color <red green>; class C does Color { }", View::Hierarchy);
    assert_has(&rows(&picture, "class C"), &["has Color $!Color | from Color", "method red | from Color"]);
}

#[test]
fn specializing_a_role_lights_its_declaration() {
    let picture = view("role R[::T] { }; class C does R[Int] { }", View::Hierarchy);
    let applied = picture.steps.iter().rfind(|step| step.stage.is_some()).unwrap();
    let lit: Vec<_> = applied.nodes.iter().map(|&node| title(&picture.nodes[node])).collect();
    assert_eq!((lit, &applied.edges[..]), (vec!["class C".to_owned(), "role R[::T]".to_owned()], &[0][..]));
}

#[test]
fn a_method_is_hidden_only_from_the_step_that_hides_it() {
    let picture =
        view("class A { method m { } }; class B is A { }; B.^add_method('m', method { })", View::Hierarchy);
    let last = picture.last_step();
    assert!(Picture::at(&picture, last - 1).scene().to_text().contains("method m · from A\n"));
    assert!(Picture::at(&picture, last).scene().to_text().contains("method m · from A, hidden by B\n"));
}

#[test]
fn a_built_in_class_that_comes_first_may_have_the_method() {
    let picture = view("class A { method message { } }; class B is Exception is A { }", View::Hierarchy);
    assert_has(&rows(&picture, "class B"), &["method message | from A, unless Exception has one"]);
}

#[test]
fn a_long_order_is_cut_short_with_a_true_count() {
    let classes: String = (1..30).map(|index| format!("class C{index} is C{} {{ }};", index - 1)).collect();
    let picture = view(&format!("class C0 {{ }}; {classes}"), View::Hierarchy);
    let rows = rows(&picture, "class C29");
    let named = rows[1..3].concat().matches('C').count();
    assert_eq!(rows[3], format!("→ {} more", 32 - named));
}

/// Each class has `m` in one of several ways. With `callsame` absent, a class's `m` can be reached
/// just if some call runs it.
#[test]
fn the_methods_shown_as_inherited_are_those_that_a_call_reaches() {
    let ways = [
        "",
        "method m($) { 'N' }",
        "submethod m($) { 'N' }",
        "multi method m($ where 'N') { 'N' }",
        "multi submethod m($ where 'N') { 'N' }",
        "proto method m($) {*}; multi method m($ where 'N') { 'N' }",
    ];
    let classes = [("A", ""), ("B", "is A"), ("C", "is A"), ("D", "is B is C")];
    // A stride that shares no factor with the number of ways visits each way of each class.
    for mut choice in (0..ways.len().pow(4)).step_by(7) {
        let mut source = String::new();
        for (name, parents) in classes {
            source +=
                &format!("class {name} {parents} {{ {} }}\n", ways[choice % ways.len()].replace('N', name));
            choice /= ways.len();
        }
        source += "for <A B C> { print (try D.m($_)) // '' }";
        let outcome = run(&source);
        assert_eq!(outcome.status, Status::Success, "{source}");

        let picture = sketch(&outcome, &source, &Options::new(View::Hierarchy));
        let sections = inspection(&picture, "class D").sections.iter();
        let inherited =
            sections.filter(|section| section.title == "Inherited methods").flat_map(|it| &it.entries);
        for name in ["A", "B", "C"] {
            let is_shown = inherited.clone().any(|entry| entry.remark == format!("from {name}"));
            assert_eq!(is_shown, outcome.output.contains(name), "{name} in\n{source}");
        }
    }
}
