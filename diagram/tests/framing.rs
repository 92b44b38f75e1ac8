//! Less, and never smaller: what a frame shows of a program that is too large for it.

mod support;

use quadrinity_core::{Model, Question};
use quadrinity_diagram::internal::{Form, Framer, Item, Lead, Level, Look, Scene, Shape, Sketch, sketch};
use quadrinity_diagram::{Options, View};
use std::collections::BTreeSet;
use support::picture::{FRAMES, Picture};
use support::{GRAPHS, LIBRARY, SHOP, ask, assert_has, sample, three_hundred_types, titles, view};

fn overview(source: &str, view: View) -> Picture {
    Picture::of(source, view, |_| ())
}

#[track_caller]
fn assert_all_fit_by_name(source: &str) {
    let picture = overview(source, View::Hierarchy);
    assert!(
        matches!(picture.drawing.level, Level::Names | Level::Cards),
        "{:?}\n{source}",
        picture.drawing.level
    );
    assert!(picture.fits(), "{:?}", picture.drawing.size);
    assert_eq!(picture.titles(), titles(&picture.sketch));
    assert_eq!(picture.drawing.arrows.len(), picture.sketch.edges.len());
    assert!(picture.drawing.shapes.iter().all(|shape| !shape.name().contains('…')));
}

#[test]
fn real_sized_programs_fit_the_hierarchy_by_name() {
    assert_all_fit_by_name(LIBRARY);
    assert_all_fit_by_name(SHOP);
}

#[test]
fn twenty_types_fit_the_hierarchy_by_name() {
    let roles = ["Named", "Printable", "Comparable", "Cached", "Logged", "Versioned", "Owned", "Taggable"];
    let classes = [
        "Entity",
        "Document",
        "Invoice",
        "Receipt",
        "Person",
        "Customer",
        "Supplier",
        "Warehouse",
        "Shelf",
        "Shipment",
        "Payment",
        "Refund",
    ];
    for seed in 0..20 {
        let (mut random, mut source) = (fastrand::Rng::with_seed(seed), String::new());
        for (index, role) in roles.iter().enumerate() {
            let inner = random.choice(&roles[..index]).filter(|_| random.u8(..4) == 0);
            let inner = inner.map(|inner| format!("does {inner}")).unwrap_or_default();
            source += &format!("role {role} {inner} {{ method m{index} {{ }} }}\n");
        }
        for (index, class) in classes.iter().enumerate() {
            let parent = random.choice(&classes[..index]).filter(|_| random.u8(..3) > 0);
            let parent = parent.map(|parent| format!("is {parent}")).unwrap_or_default();
            let count = random.usize(..3);
            let does: String =
                sample(&mut random, roles, count).iter().map(|it| format!(" does {it}")).collect();
            source += &format!("class {class} {parent}{does} {{ has $.a{index} }}\n");
        }
        assert_all_fit_by_name(&source);
    }
}

#[test]
fn a_small_program_has_all_its_cards_open() {
    let picture = overview("role R[::T] { has T $.a }; class C does R[Int] { }", View::LifeCycle);
    assert_eq!((picture.drawing.level, picture.drawing.shapes.len()), (Level::Cards, 5));
    assert!(picture.fits() && picture.notes().is_empty());
}

#[test]
fn the_overview_of_a_large_program_fits_the_frame() {
    let large = ["classes", "chain", "diamonds"].map(|name| {
        std::fs::read_to_string(support::root().join(format!("tools/bench/{name}.raku"))).unwrap()
    });
    for source in large.into_iter().chain([LIBRARY.into(), SHOP.into(), three_hundred_types()]) {
        for each in GRAPHS {
            let picture = overview(&source, each);
            assert!(picture.fits(), "{each:?} takes {:?} for {}", picture.drawing.size, &source[..60]);
        }
    }
}

#[test]
fn the_life_cycle_counts_each_roles_objects_until_one_is_selected() {
    let picture = overview(LIBRARY, View::LifeCycle);
    assert_eq!(picture.drawing.level, Level::Index);
    assert_has(&picture.lines("group Priced"), &["1 candidate", "2 curryings", "2 concretizations"]);

    let picture = Picture::of(LIBRARY, View::LifeCycle, |options| options.select = Some("Priced".into()));
    let life = ["group Priced", "candidate Priced[::T]", "currying Priced[Int]", "currying Priced[Rat]"];
    assert_has(&picture.titles(), &life);
    assert_has(&picture.titles(), &["concretization Priced for Product", "class Service"]);
    assert!(picture.fits());
}

#[test]
fn a_selection_opens_its_card() {
    assert_eq!(overview(LIBRARY, View::Hierarchy).shape("class Ebook").form, Form::Name);
    let picture = Picture::of(LIBRARY, View::Hierarchy, |options| options.select = Some("Ebook".into()));
    assert_has(&picture.lines("class Ebook"), &["method ship"]);
    assert!(picture.scene().is_selected(picture.shape("class Ebook")) && picture.fits());
}

#[test]
fn every_step_brings_its_shapes_into_the_picture() {
    for (each, frame) in GRAPHS.into_iter().zip(FRAMES.into_iter().rev()) {
        let sketch = &view(SHOP, each);
        let mut framer = Framer::new(sketch);
        for (step, it) in (1..).zip(&sketch.steps) {
            let look = &Look { frame, step, lead: Lead::Step, ..Look::default() };
            let drawing = &framer.frame(sketch, look);
            for &node in &it.nodes {
                let shape =
                    drawing.shape_of(Item::Node(node)).unwrap_or_else(|| panic!("{each:?} at {step}"));
                assert!(Scene { sketch, drawing, look }.is_lit(shape), "{each:?} at {step}");
            }
        }
    }
}

#[test]
fn every_step_brings_its_arrows_into_the_picture() {
    for each in GRAPHS {
        let sketch = &view(SHOP, each);
        let mut framer = Framer::new(sketch);
        for (step, it) in (1..).zip(&sketch.steps).filter(|(_, it)| !it.edges.is_empty()) {
            let drawing = framer.frame(sketch, &Look { step, lead: Lead::Step, ..Look::default() });
            let draws = |&edge: &usize| drawing.arrows.iter().any(|arrow| arrow.edge == edge);
            assert!(it.edges.iter().all(draws), "{each:?} lacks an arrow at {step}: {}", it.sentence);
        }
    }
}

#[test]
fn an_answer_opens_what_was_collapsed() {
    let (source, class) =
        (three_hundred_types(), "Acme::Enterprise::Support::CustomerRefundV2ProcessingService");
    let outcome = ask(Model::Raku, &source, Some(Question::Expression(format!("{class}.audit"))));
    let sketch = sketch(&outcome, &source, &Options::new(View::Hierarchy));
    let step = sketch.explanations[0].step;
    let picture =
        Picture::new(&sketch, Look { step, lead: Lead::Answer, answer: Some(0), ..Look::default() });
    let [base, role] = ["Base", "Audited"].map(|part| class.replace("V2", part));
    assert_has(
        &picture.titles(),
        &[&format!("class {class}"), &format!("class {base}"), &format!("role {role}")],
    );
    assert!(picture.fits());
}

#[test]
fn a_picture_does_not_depend_on_those_before_it() {
    let sketch = view(LIBRARY, View::Concretizations);
    let (mut framer, mut random) = (Framer::new(&sketch), fastrand::Rng::with_seed(1));
    for _ in 0..30 {
        let look = Look {
            frame: FRAMES[random.usize(..2)],
            step: random.usize(..=sketch.last_step()),
            lead: [Lead::Overview, Lead::Step, Lead::Selection][random.usize(..3)],
            selected: sketch.find(["Book", "Logger"][random.usize(..2)]),
            ..Look::default()
        };
        assert_eq!(framer.frame(&sketch, &look), Framer::new(&sketch).frame(&sketch, &look));
    }
}

fn opening(sketch: &Sketch, group: usize) -> Picture {
    Picture::new(sketch, Look { step: sketch.last_step(), opened: Some(group), ..Look::default() })
}

#[test]
fn three_hundred_types_are_grouped_by_namespace_and_then_by_family() {
    let source = three_hundred_types();
    let picture = overview(&source, View::Hierarchy);
    assert_eq!(picture.drawing.shapes.len(), 6);
    assert_has(&picture.lines("namespace Acme::Enterprise::Billing"), &["45 classes, 5 roles"]);

    let picture = Picture::of(&source, View::Hierarchy, |options| {
        options.open = Some("Acme::Enterprise::Billing".into())
    });
    assert_eq!(picture.shape("namespace Acme::Enterprise::Billing").form, Form::Open);
    assert_eq!(picture.shape("namespace Acme::Enterprise::Support").form, Form::Counts);
    assert_has(
        &picture.titles(),
        &["family of Acme::Enterprise::Billing::CustomerRefundBaseProcessingService"],
    );
}

#[test]
fn opening_groups_reaches_every_type_once() {
    let flat: String = (0..600).map(|index| format!("class C{index} {{ }}\n")).collect();
    let line: String = (1..90).map(|index| format!("class C{index} is C{} {{ }}\n", index - 1)).collect();
    for source in [three_hundred_types(), flat, format!("class C0 {{ }}\n{line}")] {
        let sketch = view(&source, View::Hierarchy);
        let keys: BTreeSet<&String> = sketch.groups.iter().map(|group| &group.key).collect();
        assert_eq!(keys.len(), sketch.groups.len());
        let mut reached = Vec::new();
        for (index, group) in sketch.groups.iter().enumerate() {
            assert!(group.items.len() <= 30, "{} holds {}", group.key, group.items.len());
            let drawing = opening(&sketch, index).drawing;
            assert!(group.items.iter().all(|&item| drawing.shape_of(item).is_some()), "{}", group.key);
            reached.extend(group.items.iter().filter_map(|item| match *item {
                Item::Node(node) => Some(node),
                Item::Group(_) => None,
            }));
        }
        reached.sort_unstable();
        assert_eq!(reached, Vec::from_iter((0..sketch.nodes.len()).filter(|&it| !sketch.nodes[it].is_aside)));
    }
}

#[test]
fn shortened_names_stay_distinct() {
    let sketch = view(&three_hundred_types(), View::Hierarchy);
    let assert_distinct = |shapes: Vec<&Shape>| {
        let names: Vec<&str> = shapes.iter().map(|shape| shape.name()).collect();
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len(), "{names:#?}");
    };
    for frame in [FRAMES[0], FRAMES[3]] {
        let look = Look { frame, step: sketch.last_step(), ..Look::default() };
        for (index, group) in sketch.groups.iter().enumerate().take(8) {
            let drawing = Picture::new(&sketch, Look { opened: Some(index), ..look.clone() }).drawing;
            assert_distinct(group.items.iter().map(|&item| drawing.shape_of(item).unwrap()).collect());
        }
        for part in ["Audited", "Base", "V1"] {
            let selected =
                sketch.find(&format!("Acme::Enterprise::Billing::CustomerRefund{part}ProcessingService"));
            let picture = Picture::new(&sketch, Look { lead: Lead::Selection, selected, ..look.clone() });
            assert!(picture.drawing.shapes.iter().any(|shape| shape.name().contains(part)), "{part}");
            assert_distinct(picture.drawing.shapes.iter().collect());
        }
    }
}

#[test]
fn a_long_name_is_selected_by_all_of_it() {
    let [one, other] = ["One", "Two"].map(|middle| format!("{0}{middle}{0}", "VeryLong".repeat(8)));
    let source = format!("class {one} {{ }}; class {other} {{ }}");
    let picture = Picture::of(&source, View::Hierarchy, |options| options.select = Some(other.clone()));
    let shape = picture.shape(&format!("class {other}"));
    assert!(picture.scene().is_selected(shape) && shape.name().contains("Two"), "{}", shape.name());
}

#[test]
fn an_edit_elsewhere_keeps_the_key_of_a_group() {
    let source = three_hundred_types();
    let [before, after] = [source.clone(), format!("class Acme::Enterprise::Billing::New {{ }}\n{source}")]
        .map(|source| view(&source, View::Hierarchy));
    assert!(before.groups.iter().all(|group| after.find_group(&group.key).is_some()));
}

#[test]
fn the_other_models_are_collapsed_in_the_same_way() {
    let lines = |line: &dyn Fn(usize) -> String| (0..200).map(line).collect::<String>();
    let pir = lines(&|n| format!("$P0 = newclass 'C{n}'\n"));
    for (model, source, name) in [
        (Model::Smop, lines(&|n| format!("class C{n} {{ }}\n")), "C50"),
        (Model::Parrot, format!(".sub main :main\n{pir}.end\n"), "C50"),
        (
            Model::Scheme,
            "(import (rnrs) (clos user))".to_owned() + &lines(&|n| format!("(define-class <c{n}> () ())")),
            "<c50>",
        ),
    ] {
        let sketch = support::view_on(model, &source, View::of(model)[0]);
        let look = Look { step: sketch.last_step(), ..Look::default() };
        let picture = Picture::new(&sketch, look.clone());
        assert!(picture.drawing.level == Level::Index && picture.fits(), "{model:?}");
        let picture =
            Picture::new(&sketch, Look { lead: Lead::Selection, selected: sketch.find(name), ..look });
        assert!(picture.drawing.shapes.iter().any(|shape| shape.name() == name), "{model:?}");
    }
}

#[test]
fn a_project_that_lacks_a_dependency_opens_at_its_overview() {
    let source = "use Shop;\n# ==== lib/Shop.rakumod ====\nuse Absent; class Cart { }";
    let sketch = view(source, View::Hierarchy);
    assert_eq!(Lead::at(&sketch, sketch.last_step()), Lead::Overview);
}

#[test]
fn an_overview_starts_with_the_types_that_the_program_declares() {
    let source = "class Oops is Exception { }; grammar Words { }; role Loud { }; 1 but Loud; 'a' but Loud;"
        .to_owned()
        + &String::from_iter((0..30).map(|n| format!("class Shop::Item{n} {{ }}\n")));
    let sketch = view(&source, View::Hierarchy);
    let last = sketch.groups[0].items.iter().rev().take(2).map(|item| match *item {
        Item::Group(group) => sketch.groups[group].name.as_str(),
        Item::Node(_) => "",
    });
    assert_eq!(Vec::from_iter(last), ["built-in types", "mixins"]);
}

#[test]
fn a_stand_in_is_marked_even_where_other_shapes_lose_their_captions() {
    let mut bare_shapes = 0;
    for source in [SHOP, LIBRARY] {
        let sketch = view(&format!("use Missing;\nclass Shelf does Stored {{ }}\n{source}"), View::Hierarchy);
        for frame in FRAMES {
            let picture = Picture::new(&sketch, Look { frame, step: sketch.last_step(), ..Look::default() });
            for shape in &picture.drawing.shapes {
                let is_marked = shape.lines.iter().any(|line| line.text.contains("stand-in"));
                assert_eq!(is_marked, shape.name() == "Stored", "{} in {frame:?}", shape.name());
                bare_shapes += usize::from(shape.lines.len() == 1);
            }
        }
    }
    assert!(bare_shapes > 0);
}
