//! The views of PMCs and of lookups, and Parrot's explanations.

mod support;

use quadrinity_core::{Model, Question, Span};
use quadrinity_diagram::internal::{LineStyle, Sketch, sketch};
use quadrinity_diagram::{Options, View};
use support::picture::Picture;
use support::{ask, assert_has, edges};

const CLUSTER: &str = include_str!("../../static/examples/parrot/cluster.pir");
const TWO_LOOKUPS: &str = include_str!("../../static/examples/parrot/two-lookups.pir");
const BUILT_IN: &str = include_str!("../../static/examples/parrot/built-in-parent.pir");

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../tests/cases/parrot/{name}.pir", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn draw(source: &str, view: View, question: Option<Question>) -> Sketch {
    sketch(&ask(Model::Parrot, source, question), source, &Options::new(view))
}

fn place(source: &str, text: &str) -> Option<Question> {
    let start = source.find(text).unwrap() as u32;
    Some(Question::Place(Span { start, end: start + 1 }))
}

#[track_caller]
fn check_why(source: &str, question: Option<Question>, wanted: &[&str]) {
    let picture = draw(source, View::Pmcs, question);
    let text = picture.explanations[0].display(source).to_string();
    assert!(wanted.iter().all(|part| text.contains(part)), "{text}");
    assert!(!picture.paths[0].is_empty(), "{text}");
}

#[test]
fn an_object_is_a_cluster_of_pmcs() {
    assert_has(
        &edges(&draw(CLUSTER, View::Pmcs, None)),
        &[
            "object Lamp #1 (instance of) class Lamp",
            "object Lamp #1 (attrib_store) pmc Lamp #1's attributes",
            "class Lamp (methods) pmc Lamp's methods",
            "pmc Lamp's methods (holds) method shine",
            "class Lamp (vtable_overrides) pmc Lamp's overrides",
        ],
    );
    let built_in = ["class Score (is) proxy Integer", "pmc Score #1's attributes (proxy) pmc Integer"];
    assert_has(&edges(&draw(BUILT_IN, View::Pmcs, None)), &built_in);
}

#[test]
fn one_lookup_reads_every_class_and_the_other_hands_on() {
    let arrows = [
        "lookup find_method (reads) class Penguin",
        "lookup find_method (reads) class Animal",
        "lookup find_class_method (asks) class Penguin",
        "class Penguin (asks) class Bird",
        "class Bird (asks) class Animal",
    ];
    assert_has(&edges(&draw(TWO_LOOKUPS, View::Lookups, None)), &arrows);
}

#[test]
fn the_iterator_loses_an_entry_at_each_miss() {
    let picture = draw(TWO_LOOKUPS, View::Lookups, None);
    let iterator = Picture::whole(&picture).shape("iterator rest").clone();
    let left = |step| {
        let lines =
            iterator.lines.iter().filter(|line| line.is_shown(step) && line.style == LineStyle::Plain);
        lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    let states: Vec<String> = (iterator.step..=picture.last_step()).map(left).collect();
    assert_eq!(states, ["Bird Animal", "Bird Animal", "Animal", "", ""]);
}

#[test]
fn a_lookup_is_explained_with_its_losers() {
    let diamond = case("objects/diamond-c3-order");
    check_why(
        &diamond,
        place(&diamond, "'who'()"),
        &["come from Right?", "of Left have no", "Top has a 'who' too"],
    );
    let question = Question::Expression("$I0 = can obj, 'speak'; $P1 = find_method obj, 'speak'".into());
    check_why(&case("proposal/role-object-in-mro"), Some(question), &["come from Base?", "'speak'"]);
    check_why(&case("objects/method-not-found"), None, &["find no 'brew_coffee'"]);
}

#[test]
fn an_override_is_explained_whether_it_runs_or_not() {
    check_why(BUILT_IN, place(BUILT_IN, "inc score"), &["increment", "none in Score", "forwarded"]);
    check_why(BUILT_IN, place(BUILT_IN, "say score"), &["Score overrides it"]);
    let ignored = case("objects/builtin-pmc-ignores-proxy-override");
    check_why(
        &ignored,
        Some(Question::OutputLine(1)),
        &["never looks for an override", "Integer is never called"],
    );
}

#[test]
fn an_order_is_explained_by_what_has_to_wait() {
    let wanted = ["is Bottom, Left, Right, Top", "Top has to wait until after Left and Right"];
    check_why(&case("objects/diamond-c3-order"), Some(Question::OutputLine(2)), &wanted);
    let source = case("objects/inconsistent-c3-order");
    check_why(&source, place(&source, "both, yx"), &["X has to wait until after XY and Y", "none of them"]);
}

#[test]
fn a_role_conflict_is_explained_with_both_methods() {
    let wanted = ["from the role Artist: the Sub 'sketch'", "Cowboy brings another: the Sub 'fire'"];
    check_why(&case("objects/role-method-conflict"), None, &wanted);
}

#[test]
fn every_step_of_the_proposal_has_a_sentence_in_both_views() {
    let folder = format!("{}/../tests/cases/parrot/proposal", env!("CARGO_MANIFEST_DIR"));

    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        for &view in View::of(Model::Parrot).iter().filter(|_| path.extension().unwrap() == "pir") {
            for step in draw(&std::fs::read_to_string(&path).unwrap(), view, None).steps {
                let sentence = step.sentence;
                assert!(
                    sentence.ends_with('.') && !sentence.contains("unknown type"),
                    "{path:?}: {sentence}"
                );
            }
        }
    }
}
