//! The timeline's chapters, and the steps about one type.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::internal::{Sketch, sketch};
use quadrinity_diagram::{Options, View};
use support::{LIBRARY, programs, root, run_on, view, view_on};

fn titles(sketch: &Sketch) -> Vec<&str> {
    sketch.chapters.iter().map(|chapter| chapter.title.as_str()).collect()
}

#[test]
fn each_declaration_is_one_chapter() {
    let declared = LIBRARY.lines().filter(|line| line.starts_with("role ") || line.starts_with("class "));
    let declared: Vec<String> =
        declared.map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(titles(&view(LIBRARY, View::LifeCycle)), declared);
}

#[test]
fn a_class_inside_another_interrupts_its_chapter() {
    let sketch = view("class Outer { has $.a; class Inner { }; method m { } }", View::Hierarchy);
    assert_eq!(titles(&sketch), ["class Outer", "class Outer::Inner", "class Outer, continued"]);
}

#[test]
fn candidates_enums_subsets_puns_and_mixins_have_chapters() {
    let source = "role R { }; role R[$x] { }; enum E <a b>; subset S of Int; class C { }; R.new; C.new but R";
    assert_eq!(
        titles(&view(source, View::Hierarchy)),
        ["role R", "role R[$x]", "enum E", "subset S", "class C", "class R", "class C+{R}"]
    );
}

#[test]
fn a_failure_ends_the_chapter_that_it_happens_in() {
    let source = "role A { method m { } }; role B { method m { } }; class C does A does B { }";
    assert_eq!(titles(&view(source, View::Hierarchy)), ["role A", "role B", "class C"]);
    assert_eq!(titles(&view("class C { }; die 'later'", View::Hierarchy)), ["class C", "The program runs"]);
}

#[test]
fn the_other_models_have_chapters_too() {
    let check = |model, source, expected: &[&str]| {
        assert_eq!(titles(&view_on(model, source, View::of(model)[0])), expected)
    };
    check(
        Model::Smop,
        "role R { method r { } }; class A { method m { } }; class B is A does R { }; B.new.m",
        &["prototype A", "prototype B", "role R", "prototype B, continued", "The program runs"],
    );
    check(
        Model::Scheme,
        include_str!("../../static/examples/scheme/dispatch.scm"),
        &["class <animal>", "class <cat>", "class <dog>", "function greet", "The program runs"],
    );
    check(
        Model::Scheme,
        "(import (rnrs) (clos user)) (define-class <a> () ()) (make <a>)",
        &["class <a>", "The program runs"],
    );
    check(
        Model::Parrot,
        include_str!("../../static/examples/parrot/cluster.pir"),
        &["class Lamp", "The program runs"],
    );
}

#[test]
fn chapters_cover_the_steps_and_are_the_same_in_every_view() {
    for &model in Model::ALL {
        for program in
            ["static/examples", "tests/pictures"].iter().flat_map(|it| programs(&root().join(it), model))
        {
            let source = std::fs::read_to_string(&program).unwrap();
            let outcome = run_on(model, &source);
            let mut outlines = Vec::new();
            for &each in View::of(model) {
                let sketch = sketch(&outcome, &source, &Options::new(each));
                let steps = sketch.chapters.iter().enumerate().flat_map(|(index, chapter)| {
                    (chapter.first_step..=chapter.last_step).map(move |step| (step, Some(index)))
                });
                assert!(steps.eq((1..=sketch.last_step()).map(|step| (step, sketch.chapter_at(step)))));
                assert_eq!(sketch.chapter_at(0), None);
                let outline = sketch.chapters.iter().map(|chapter| {
                    (chapter.first_step, chapter.listing.map(|it| sketch.types[it].title.clone()))
                });
                outlines.push(outline.collect::<Vec<_>>());
            }
            outlines.dedup();
            assert_eq!(outlines.len(), 1, "{program:?}: {outlines:?}");
        }
    }
}

#[test]
fn the_steps_about_a_type_are_its_declaration_and_its_uses() {
    let source = "role R { method m { } }; role Other { }; class A does R { }; class B does Other { }; class C is A { }";
    for &each in View::of(Model::Raku) {
        let sketch = view(source, each);
        let chapters_about = |name: &str| {
            let steps =
                (0..=sketch.last_step()).filter(|&step| sketch.is_about(step, sketch.find(name).unwrap()));
            let mut titles: Vec<&str> =
                steps.map(|step| titles(&sketch)[sketch.chapter_at(step).unwrap()]).collect();
            titles.dedup();
            titles
        };
        assert_eq!(chapters_about("R"), ["role R", "class A"]);
        assert_eq!(chapters_about("candidate R"), ["role R", "class A"]);
        assert_eq!(chapters_about("A"), ["class A", "class C"]);
        let chapter = &sketch.chapters[2];
        assert!(
            (chapter.first_step..=chapter.last_step)
                .all(|step| sketch.is_about(step, chapter.listing.unwrap()))
        );
    }
}
