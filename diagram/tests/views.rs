//! What each view says of a program.

mod support;

use quadrinity_core::Model;
use quadrinity_core::trace::Archetype;
use quadrinity_diagram::internal::{Kind, Lead, Level, Look, Sketch, Stage, sketch};
use quadrinity_diagram::{Options, View};
use support::picture::Picture;
use support::{
    GRAPHS, assert_has, attribute, drawn_nodes, edges, inspection, node, rows, run, title, titles, view,
};

const ONE_ROLE: &str = "role R[::T] { has T $.a }; class C does R[Int] { }";
const CONFLICT: &str = "role A { method m { } }; role B { method m { } }; class C does A does B { }";

fn kinds_at(picture: &Sketch, step: usize) -> Vec<String> {
    let drawing = Picture::at(picture, step).scene().draw();
    let mut kinds: Vec<_> =
        drawn_nodes(&drawing).iter().map(|node| attribute(node, "data-kind").unwrap().to_owned()).collect();
    kinds.sort();
    kinds
}

#[test]
fn one_role_is_four_objects() {
    let picture = view(ONE_ROLE, View::LifeCycle);
    assert_eq!(
        kinds_at(&picture, picture.last_step()),
        ["candidate", "class", "concretization", "currying", "group"]
    );
    assert_eq!(
        edges(&picture),
        [
            "candidate R[::T] (candidate of) group R",
            "currying R[Int] (curried from) group R",
            "class C (does) currying R[Int]",
            "concretization R for C (specialized from) candidate R[::T]",
            "concretization R for C (arguments from) currying R[Int]",
            "class C (built with) concretization R for C",
        ]
    );
    assert_eq!(
        picture.role_counts(picture.last_step()).to_string(),
        "4 role objects: 1 group, 1 candidate, 1 currying, 1 concretization"
    );
}

#[test]
fn the_timeline_passes_the_seven_stages_in_order() {
    let picture = view(ONE_ROLE, View::LifeCycle);
    assert_eq!(picture.steps.iter().filter_map(|step| step.stage).collect::<Vec<_>>(), Stage::ALL);
    assert!(kinds_at(&picture, 0).is_empty());

    let curried = picture.steps.iter().position(|step| step.stage == Some(Stage::Curried)).unwrap() + 1;
    assert_eq!(kinds_at(&picture, curried), ["candidate", "class", "currying", "group"]);
    assert_eq!([curried - 1, curried].map(|step| picture.role_counts(step).curryings), [0, 1]);

    let step = picture.step(curried).unwrap();
    assert_eq!(
        step.sentence,
        "Giving R the argument Int makes the currying R[Int], but no candidate is chosen yet."
    );
    assert_eq!(
        step.nodes.iter().map(|&node| title(&picture.nodes[node])).collect::<Vec<_>>(),
        ["currying R[Int]", "group R"]
    );
    let span = step.span.unwrap();
    assert_eq!(&ONE_ROLE[span.start as usize..span.end as usize], "R[Int]");
}

#[test]
fn a_step_knows_how_much_had_been_printed() {
    let picture = view("role R { print 'body' }; class C does R { }; print ' main'", View::LifeCycle);
    let printed_at = |stage| picture.steps.iter().find(|step| step.stage == Some(stage)).unwrap().printed;
    assert_eq!([Stage::RoleAdded, Stage::ConcretizationApplied].map(printed_at), [0, 4]);
    assert_eq!(picture.steps.last().unwrap().printed, 9);
}

#[test]
fn two_classes_share_a_currying_but_not_a_concretization() {
    let picture = view(&format!("{ONE_ROLE}; class D does R[Int] {{ }}"), View::LifeCycle);
    let counts = picture.role_counts(picture.last_step());
    assert_eq!((counts.curryings, counts.concretizations), (1, 2));
    assert_has(
        &edges(&picture),
        &["class D (does) currying R[Int]", "class D (built with) concretization R for D"],
    );
}

#[test]
fn built_in_types_appear_only_when_named_or_asked_for() {
    let picture = view("class Week does Positional { }", View::LifeCycle);
    assert!(node(&picture, "group Positional").builtin);
    assert!(titles(&picture).iter().all(|title| title != "class Any"));
    assert_eq!(picture.role_counts(picture.last_step()).to_string(), "1 role object: 1 concretization");

    let mut options = Options::new(View::LifeCycle);
    options.builtins = true;
    assert_has(
        &edges(&sketch(&run(ONE_ROLE), ONE_ROLE, &options)),
        &[
            "class C (is) class Any",
            "class Any (searched before) class Mu",
            "currying R[Int] (given) class Int",
        ],
    );
}

#[test]
fn puns_and_mixins_are_told_from_declared_classes() {
    let picture = view("role R { }; R.new; class C { }; C.new but R", View::LifeCycle);
    assert_eq!(node(&picture, "class R").card.caption, "class · pun");
    assert_eq!(node(&picture, "class C+{R}").card.caption, "class · mixin");
    assert_has(&edges(&picture), &["class C+{R} (is) class C"]);
}

#[test]
fn a_choice_names_the_losers_and_why() {
    let picture =
        view("role R { }; role R[Str $s] { }; role R[Int $n] { }; class C does R[1] { }", View::LifeCycle);
    let choice = picture.steps.iter().find(|step| step.sentence.contains("chooses")).unwrap();
    for part in ["chooses its candidate R[Int $n]", "R takes fewer arguments", "R[Str $s] rejects the type"] {
        assert!(choice.sentence.contains(part), "{}", choice.sentence);
    }
}

#[test]
fn a_concretization_shows_its_environment_and_the_fate_of_each_member() {
    let source = "role R[::T] { has T $.a; method kept { }; method hidden { }; method needed { ... } }
                  class C does R[Int] { method hidden { }; method needed { } }";
    let picture = view(source, View::Concretizations);
    let rows_of_concretization = rows(&picture, "concretization R for C");
    assert_eq!(rows_of_concretization[..4], ["type environment", "T → Int", "::?CLASS → C", "members"]);
    assert_has(
        &rows_of_concretization,
        &[
            "has Int $!a | moved into C",
            "method kept | moved into C",
            "method hidden | overridden by C",
            "method needed { ... } | provided by C",
        ],
    );
    assert_has(&rows(&picture, "class C"), &["+ has Int $!a | from R", "method hidden"]);
}

#[test]
fn the_inspector_has_the_whole_environment_and_links_to_the_source() {
    let picture = view(ONE_ROLE, View::LifeCycle);
    let inspection = inspection(&picture, "concretization R for C");
    assert_eq!(inspection.how, "Perl6::Metamodel::ConcreteRoleHOW");
    assert_eq!(inspection.origin, "Specialized from the candidate R[::T] for class C.");

    let entries =
        |title: &str| &inspection.sections.iter().find(|section| section.title == title).unwrap().entries;
    assert!(entries("Type environment").iter().any(|entry| entry.code.starts_with("$?CONCRETIZATION")));
    let span = entries("Members")[0].span.unwrap();
    assert!(ONE_ROLE[span.start as usize..span.end as usize].contains("$.a"));
}

#[test]
fn a_conflict_is_drawn_up_to_its_failure() {
    let picture = view(CONFLICT, View::Concretizations);
    let last = picture.last_step();
    assert_eq!(picture.steps.iter().position(|step| step.failed), Some(last - 1));
    assert_eq!(node(&picture, "class C").failed_at, Some(last));
    assert_has(&rows(&picture, "concretization A for C"), &["method m | clashes with B"]);
    assert_has(&rows(&picture, "concretization B for C"), &["method m | clashes with A"]);

    let marked = |step| {
        let drawing = Picture::at(&picture, step).scene().draw();
        drawn_nodes(&drawing)
            .iter()
            .filter(|node| attribute(node, "class").unwrap().contains("qd-failed"))
            .count()
    };
    assert_eq!([marked(last - 1), marked(last)], [0, 1]);
}

#[test]
fn a_refusal_names_the_flag_that_was_missing() {
    let picture = view("class A { }; class B does A { }", View::Archetypes);
    assert_eq!(edges(&picture), ["class B (cannot use, not composable) class A"]);
    assert!(picture.edges[0].failed_at.is_some());
}

#[test]
fn a_wrapper_chain_shows_which_flags_pass_through() {
    let picture = view("subset Foo of Int(); say Foo:D.^name", View::Archetypes);
    assert_eq!(
        edges(&picture),
        [
            "coercion Int(Any) (wraps) class Int",
            "subset Foo (wraps, coercive shows through) coercion Int(Any)",
            "definite Foo:D (wraps, coercive shows through) subset Foo",
        ]
    );
    let row = picture.flag_table.iter().find(|row| row.name == "Foo:D").unwrap();
    assert_eq!(row.raised, [Archetype::Nominalizable, Archetype::Coercive, Archetype::Definite]);
    assert_eq!(row.passed_through, [Archetype::Coercive]);
}

#[test]
fn a_large_program_is_collapsed_and_says_so() {
    let classes: String = (0..100).map(|index| format!("class C{index} does R {{ }};")).collect();
    let picture = Picture::of(&format!("role R {{ }}; {classes}"), View::LifeCycle, |_| ());
    assert_eq!(picture.drawing.level, Level::Index);
    assert!(picture.notes()[0].starts_with("An overview"), "{:?}", picture.notes());
    assert!(picture.drawing.shapes.iter().any(|shape| shape.kind == Kind::Collapsed));
    assert_has(&picture.lines("group R"), &["100 concretizations"]);
    assert_eq!(picture.sketch.role_counts(picture.look.step).concretizations, 100);

    let table = view(&classes.replace("does R", ""), View::Archetypes).flag_table;
    assert_eq!(
        table.iter().map(|row| &row.name).collect::<Vec<_>>(),
        ["C0", "C1", "C2", "97 more like this"]
    );
}

#[test]
fn collapsing_keeps_the_failure() {
    let classes: String = (0..100).map(|index| format!("class Fine{index} does R {{ }};")).collect();
    let source = format!("role R {{ }}; {classes} {CONFLICT}");
    let failed = |picture: &Picture| -> Vec<String> {
        picture
            .scene()
            .outline()
            .items
            .into_iter()
            .filter(|item| item.failed)
            .map(|item| item.title)
            .collect()
    };
    for each in GRAPHS {
        let picture = Picture::of(&source, each, |_| ());
        assert_eq!(failed(&picture), ["class C"], "{each:?}");

        let overview = Picture::new(&picture.sketch, Look { lead: Lead::Overview, ..picture.look });
        assert!(overview.drawing.shapes.iter().any(|shape| shape.kind == Kind::Collapsed));
        assert_eq!(failed(&overview).len(), 1, "{each:?}");
    }
}

#[test]
fn an_empty_picture_says_why() {
    for &each in View::of(Model::Raku) {
        let picture = view("say 1", each);
        assert_eq!((Picture::whole(&picture).titles().len(), picture.notes.len()), (0, 1));
    }
}

#[test]
fn the_legend_covers_the_picture_and_holds_no_nodes() {
    let legend = Picture::whole(&view(CONFLICT, View::Concretizations)).scene().legend();
    assert_eq!(
        legend.iter().map(|item| item.name).collect::<Vec<_>>(),
        ["concretization", "class", "built with"]
    );
    assert!(legend.iter().all(|item| drawn_nodes(&item.sample).is_empty()));
}

#[test]
fn a_diagram_survives_being_sent_to_a_page() {
    for &each in View::of(Model::Raku) {
        let picture = view(CONFLICT, each);
        assert_eq!(
            serde_json::from_str::<Sketch>(&serde_json::to_string(&picture).unwrap()).unwrap(),
            picture
        );
    }
}

#[test]
fn curryings_of_values_are_named_by_their_values() {
    let picture = view("role R[$n] { }; class C does R[1] { }; class D does R['a'] { }", View::LifeCycle);
    assert_has(&edges(&picture), &["class C (does) currying R[1]", "class D (does) currying R[\"a\"]"]);
    assert_eq!(inspection(&picture, "currying R[1]").name, "R[Int]");
}

#[test]
fn when_no_candidate_fits_each_says_why() {
    let roles = "role R[$a] { }; role R[$a, $b, $c] { };";
    let picture = view(&format!("{roles} class C does R[1, 2] {{ }}"), View::LifeCycle);
    assert_eq!(rows(&picture, "candidate R[$a]"), ["not chosen", "✗ takes fewer arguments"]);
    assert_eq!(rows(&picture, "candidate R[$a, $b, $c]"), ["not chosen", "✗ needs more arguments"]);

    let picture = view(&format!("{roles} class C does R[1] {{ }}"), View::LifeCycle);
    assert!(rows(&picture, "candidate R[$a, $b, $c]").is_empty());
}
