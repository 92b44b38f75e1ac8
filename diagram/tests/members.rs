//! The members view: where each method and attribute of a class came from.

mod support;

use fastrand::Rng;
use quadrinity_core::Status;
use quadrinity_diagram::internal::{Lead, Look, Sketch, sketch};
use quadrinity_diagram::{Options, View};
use support::picture::{FRAMES, Picture};
use support::{LIBRARY, assert_has, invariants, run, view};

fn selecting(sketch: &Sketch, name: &str) -> Look {
    let selected = Some(sketch.find(name).unwrap());
    Look { step: sketch.last_step(), lead: Lead::Selection, selected, ..Look::default() }
}

fn rows_of(picture: &Picture) -> Vec<String> {
    picture.scene().outline().items.remove(0).parts.into_iter().flat_map(|(_, rows)| rows).collect()
}

fn members(source: &str, name: &str) -> Vec<String> {
    let sketch = view(source, View::Members);
    rows_of(&Picture::new(&sketch, selecting(&sketch, name)))
}

#[test]
fn each_member_has_its_declaration_and_its_path() {
    let source = "role Inner[::T] { has T $!hidden; method deep { } }
        role Outer does Inner[Int] { method shallow { } }
        class Parent does Outer { }
        class Child is Parent { method own { } }";
    assert_eq!(
        members(source, "Child"),
        [
            "has Int $!hidden · role Inner[::T], line 1 · Inner[Int] → Outer → Parent → Child",
            "method deep · role Inner[::T], line 1 · Inner[Int] → Outer → Parent → Child",
            "method own · class Child, line 4 · its own",
            "method shallow · role Outer, line 2 · Outer → Parent → Child",
        ]
    );
}

#[test]
fn an_accessor_is_credited_to_the_role_that_declares_its_attribute() {
    assert_has(
        &members(LIBRARY, "Ebook"),
        &[
            "accessor grams · role Shippable, line 28 · Shippable → Book → Ebook",
            "accessor id · role Identified, line 7 · Identified → Serializable → Entity → Product → Book → Ebook",
            "accessor author · class Book, line 40 · Book → Ebook",
        ],
    );
}

#[test]
fn a_method_says_what_it_overrides_and_satisfies() {
    let source = "role R { method m { }; method needed { ... } }
        class A { method m { }; method n { } }
        class B is A does R { method m { }; method needed { } }";
    assert_eq!(
        members(source, "B"),
        [
            "method m · class B, line 3 · its own · overrides A's (line 2) · overrides R's (line 1)",
            "method n · class A, line 2 · A → B",
            "method needed · class B, line 3 · its own · satisfies R's requirement (line 1)",
        ]
    );
}

#[test]
fn an_override_inside_a_role_is_told_of_too() {
    let source =
        "role Inner { method m { } }\nrole Outer does Inner { method m { } }\nclass C does Outer { }";
    assert_eq!(
        members(source, "C"),
        ["method m · role Outer, line 2 · Outer → C · overrides Inner's (line 1)"]
    );
}

#[test]
fn an_inherited_method_satisfies_a_requirement() {
    let source = "role R { method m { ... } }\nclass A { method m { } }\nclass B is A does R { }";
    assert_eq!(
        members(source, "B"),
        ["method m · class A, line 2 · A → B · satisfies R's requirement (line 1)"]
    );
}

#[test]
fn a_clash_names_both_sides() {
    let roles = "role A { method m { } }\nrole B { method m { } }\n";
    assert_eq!(
        members(&format!("{roles}class C does A does B {{ }}"), "C"),
        [
            "method m · role B, line 2 · B → C · clashes with A's",
            "method m · role A, line 1 · A → C · clashes with B's"
        ]
    );
    assert_eq!(
        members(&format!("{roles}class C does A does B {{ method m {{ }} }}"), "C"),
        ["method m · class C, line 3 · its own · overrides B's (line 2) · overrides A's (line 1)"]
    );
}

#[test]
fn a_clash_inside_a_role_is_the_classes_to_resolve() {
    let roles = "role A { method m { } }\nrole B { method m { } }\nrole Both does A does B { }\n";
    assert_eq!(
        members(&format!("{roles}class C does Both {{ }}"), "C"),
        [
            "method m · role A, line 1 · A → Both → C · clashes with B's",
            "method m · role B, line 2 · B → Both → C · clashes with A's"
        ]
    );
    assert_eq!(
        members(&format!("{roles}class C does Both {{ method m {{ }} }}"), "C"),
        ["method m · class C, line 4 · its own · overrides A's (line 1) · overrides B's (line 2)"]
    );
}

#[test]
fn a_clash_that_a_class_of_several_roles_ignores_leaves_both_methods_out() {
    let source =
        "role A { method m { } }; role B { method m { } }; role Both does A does B { }; role Other { }
        class C does Both does Other { }; print C.^can('m').elems";
    assert_eq!(run(source).output, "0");
    assert_eq!(
        members(source, "C"),
        [
            "method m · role A, line 1 · A → Both → C · left out for a clash with B's",
            "method m · role B, line 1 · B → Both → C · left out for a clash with A's"
        ]
    );
}

#[test]
fn a_method_does_not_override_itself() {
    let source = "role R { method m { } }\nclass A does R { method m { } }\nclass B is A does R { }";
    assert_eq!(members(source, "B"), ["method m · role R, line 1 · R → B · overrides A's (line 2)"]);
}

#[test]
fn a_role_that_is_composed_again_overrides_its_own_copy() {
    let source = "role R { method m { } }; class A does R { }; class B is A does R { }";
    assert_eq!(members(source, "B"), ["method m · role R, line 1 · R → B · overrides the copy in A"]);
}

#[test]
fn a_missing_method_is_listed() {
    assert_eq!(
        members("role R { method m { ... } }; class C does R { }", "C"),
        ["method m { ... } · role R, line 1 · R → C · required, and missing"]
    );
}

#[test]
fn a_member_that_arrives_twice_is_listed_once() {
    let source =
        "role Base { method m { } }; role L does Base { }; role R does Base { }; class C does L does R { }";
    let [row] = &members(source, "C")[..] else { panic!("{:?}", members(source, "C")) };
    assert!(row.contains("Base → L → C") && row.contains("Base → R → C") && row.contains("also by"), "{row}");
}

#[test]
fn submethods_and_private_methods_are_not_inherited() {
    let source = "role R { submethod TWEAK { }; method !r { } }
        class A does R { submethod BUILD { }; method !a { } }; class B is A { }";
    assert_eq!(members(source, "A").len(), 4);
    assert_eq!(members(source, "B"), [""; 0]);
}

#[test]
fn multi_candidates_stand_side_by_side() {
    let source = "role R { multi method m(Int) { }; multi method m(Str) { } }
        class A { multi method m(Rat) { } }
        class B is A does R { multi method m(Num) { }; multi method m(Str) { } }";
    assert_eq!(
        members(source, "B"),
        [
            "multi method m(Num) · class B, line 3 · its own",
            "multi method m(Str) · class B, line 3 · its own · overrides R's (line 1)",
            "multi method m(Int) · role R, line 1 · R → B",
            "multi method m(Rat) · class A, line 2 · A → B",
        ]
    );
}

#[test]
fn a_role_says_what_its_classes_did_with_each_member() {
    let source =
        "role R { method m { } }; class A does R { }; class B does R { method m { } }; class C does R { }";
    assert_eq!(members(source, "R"), ["method m · role R, line 1 · taken by A, C · overridden in B"]);
}

#[test]
fn the_table_grows_with_the_steps() {
    let sketch =
        view("class A { method m { } }; class B is A { }; B.^add_method('m', method { })", View::Members);
    let rows_at = |step| rows_of(&Picture::new(&sketch, Look { step, ..selecting(&sketch, "B") }));
    assert_eq!(rows_at(sketch.types[sketch.find("B").unwrap()].step), [""; 0]);
    assert_eq!(rows_at(sketch.last_step() - 1), ["method m · class A, line 1 · A → B"]);
    assert_eq!(
        rows_at(sketch.last_step()),
        ["method m · class B, line 1 · its own · overrides A's (line 1)"]
    );
}

#[test]
fn nothing_is_cut_in_any_frame() {
    let names: Vec<String> =
        (0..250).map(|index| format!("{}x{index}x", "long-".repeat(index % 20))).collect();
    let methods: String = names.iter().map(|name| format!("method {name} {{ }}\n")).collect();
    let sketch =
        view(&format!("role R {{ {methods} }}; class A does R {{ }}; class B is A {{ }}"), View::Members);
    for frame in FRAMES {
        let picture = Picture::new(&sketch, Look { frame, ..selecting(&sketch, "B") });
        assert_eq!(rows_of(&picture).len(), names.len());
        assert!(picture.drawing.size.width <= frame.width);
        let lines = picture.drawing.shapes[0].lines.iter();
        let text: String =
            lines.filter(|line| line.member.is_some()).map(|line| line.text.as_str()).collect();
        assert_eq!(names.iter().find(|name| !text.contains(*name)), None);
        assert!(!picture.lines("class B").iter().any(|line| line.contains('…') || line.ends_with(" more")));
        assert_eq!(invariants::check(picture.scene()), Ok(()));
    }
}

#[test]
fn with_no_class_chosen_the_picture_has_the_fullest_and_the_text_has_all() {
    let picture = Picture::of(
        "class A { method a { } }; class B is A { method b { } }; class C { }",
        View::Members,
        |_| (),
    );
    assert_eq!(picture.titles(), ["class B"]);
    let text = picture.scene().to_text();
    assert_eq!(
        text.lines().filter(|line| line.starts_with("class")).collect::<Vec<_>>(),
        ["class A", "class B", "class C"]
    );
}

const NAMES: [&str; 3] = ["a", "b", "c"];

/// One type a line. Each method and attribute gives the kind and the name of the type that declares it.
fn random_program(random: &mut Rng) -> String {
    let mut source = String::new();
    for (kind, letter) in [("role", 'R'), ("class", 'C')] {
        for index in 0..4 {
            let (own, is_class) = (format!("{kind} {letter}{index}"), kind == "class");
            source += &own;
            for parent in (0..index).rev().filter(|_| is_class && random.u8(..2) == 0).collect::<Vec<_>>() {
                source += &format!(" is C{parent}");
            }
            for role in (0..if is_class { 4 } else { index }).filter(|_| random.u8(..4) == 0) {
                source += &format!(" does R{role}");
            }
            source += " {";
            for name in NAMES {
                source += &match random.u8(..16) {
                    0..3 => format!(" method {name} {{ '{own}' }};"),
                    3 => format!(" has $.{name} = '{own}';"),
                    4 if is_class => format!(" submethod {name} {{ '{own}' }};"),
                    4 => format!(" method {name} {{ ... }};"),
                    5 => format!(" method !{name} {{ }};"),
                    _ => String::new(),
                };
            }
            source += " }\n";
        }
    }
    source
}

#[test]
fn the_method_that_is_listed_is_the_one_that_runs() {
    let mut compared = 0;
    for seed in 0..300 {
        let calls = "for C0, C1, C2, C3 -> \\c { say (try c.new.\"$_\"()) // 'none' for <a b c> }";
        let source = random_program(&mut Rng::with_seed(seed)) + calls;
        let outcome = run(&source);
        if outcome.status != Status::Success {
            continue;
        }
        let (sketch, mut ran) =
            (sketch(&outcome, &source, &Options::new(View::Members)), outcome.output.lines());
        for class in ["C0", "C1", "C2", "C3"] {
            let rows = rows_of(&Picture::new(&sketch, selecting(&sketch, class)));
            let is_fine = |row: &String| !row.contains("clashes") && !row.contains("missing");
            assert!(rows.iter().all(is_fine), "{class} in\n{source}\n{rows:#?}");
            for name in NAMES {
                // A role's method that lost has a row of its own if the class has no winner to remark on.
                let declarers = rows
                    .iter()
                    .filter(|row| !row.contains("overridden by") && !row.contains("left out"))
                    .filter_map(|row| {
                        let (code, rest) = row.split_once(" · ")?;
                        (code.split_once(' ')?.1 == name).then(|| rest.split(',').next())?
                    });
                let expected = Vec::from_iter(ran.next().filter(|&declarer| declarer != "none"));
                assert_eq!(declarers.collect::<Vec<_>>(), expected, "{class}.{name} in\n{source}\n{rows:#?}");
                compared += expected.len();
            }
        }
    }
    assert!(compared > 500, "{compared}");
}
