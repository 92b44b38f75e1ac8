//! The views and explanations of the Scheme model.

mod support;

use quadrinity_core::{Model, Outcome, Question, SlotPolicy, Span};
use quadrinity_diagram::internal::{Sketch, sketch};
use quadrinity_diagram::{Options, View};
use support::picture::Picture;
use support::{assert_has, edges, rows};

const RECORDS: &str = include_str!("../../static/examples/scheme/records.scm");
const DISPATCH: &str = include_str!("../../static/examples/scheme/dispatch.scm");
const MOVING: &str = include_str!("../../static/examples/scheme/moving-slots.scm");
const POLICIES: &str = include_str!("../../static/examples/scheme/slot-policies.scm");

fn run(source: &str, slots: SlotPolicy, question: Option<Question>) -> Outcome {
    let mut options = quadrinity_core::Options::default();
    (options.model, options.slots, options.trace, options.question) = (Model::Scheme, slots, true, question);
    quadrinity_core::run(source, &options, &mut || true)
}

fn draw(source: &str, view: View, slots: SlotPolicy) -> Sketch {
    sketch(&run(source, slots, None), source, &Options::new(view))
}

/// The title, the verdict and the reasons of the first explanation.
fn why(source: &str, question: Option<Question>) -> Vec<String> {
    let picture = sketch(&run(source, SlotPolicy::Article, question), source, &Options::new(View::Classes));
    let first = picture.explanations[0].clone();
    assert!(!picture.paths[0].is_empty(), "{} lights nothing", first.title);
    [first.title, first.verdict].into_iter().chain(first.sentences.into_iter().map(|it| it.text)).collect()
}

#[test]
fn a_record_type_is_linked_to_its_metaclass_and_its_descriptors() {
    let links = edges(&draw(RECORDS, View::Classes, SlotPolicy::Article));
    assert_has(&links, &["class loan (is) class book", "class loan (instance of) class <record-type-meta>"]);
    assert_has(&links, &["descriptor loan (rtd of) class loan", "descriptor loan (rcd of) class loan"]);
}

#[test]
fn a_generic_function_shows_what_the_latest_call_made_of_each_method() {
    let picture = draw(DISPATCH, View::Classes, SlotPolicy::Article);
    let lines = Picture::whole(&picture).lines("function greet");
    let remarks: Vec<&str> =
        lines.iter().map(String::as_str).filter(|text| text.starts_with(['#', 'n'])).collect();
    assert_eq!(remarks, ["#3 in line", "#2 in line", "#1 in line", "not for argument 1"]);
}

#[test]
fn the_layout_follows_the_policy() {
    let layout = |policy| rows(&draw(POLICIES, View::Slots, policy), "layout <mug>");
    assert_has(&layout(SlotPolicy::Article), &["0  size | from <cup> | name is shadowed", "3  size"]);
    assert_has(
        &layout(SlotPolicy::Old),
        &["1  size | replaces <cup>'s", "2  colour | from <cup> | moved from 1"],
    );
    assert_has(&layout(SlotPolicy::Clos), &["0  size | merged with <cup>'s", "2  handle"]);
}

#[test]
fn only_the_access_that_goes_astray_is_marked() {
    let links = edges(&draw(MOVING, View::Slots, SlotPolicy::Article));
    let astray: Vec<_> = links.iter().filter(|link| link.contains("reaches")).collect();
    assert_eq!(astray, ["layout <houseboat> (asks for draught,, reaches rooms) layout <boat>"]);
}

#[test]
fn each_sort_of_question_is_explained() {
    let dispatch = why(DISPATCH, Some(Question::OutputLine(3)));
    assert_has(&dispatch, &[":before (<dog> <top>) does not apply: argument 1 is no <dog>."]);
    assert!(dispatch.iter().any(|it| it.ends_with("for argument 2, <dog> comes before <animal>.")));

    let start = DISPATCH.rfind("(call-next-method)").unwrap() as u32 + 1;
    let next = why(DISPATCH, Some(Question::Place(Span { start, end: start })));
    assert_eq!(
        next[1],
        "call-next-method in (<cat> <animal>) leads to the method (<animal> <dog>) of greet."
    );

    let ask = |expression: &str| why(MOVING, Some(Question::Expression(expression.into())));
    assert_has(
        &ask("(class-cpl <houseboat>)"),
        &["<boat> comes before <house> in the list of superclasses of <houseboat>."],
    );
    assert!(ask("(class-slots <houseboat>)")[1].ends_with("so draught moves from index 0 to 1."));
    assert!(ask("(slot-ref-using-class <boat> home 'draught)")[1].starts_with("The wrong slot"));
}

#[test]
fn a_failure_is_explained_without_a_question() {
    let torn = why(include_str!("../../tests/cases/scheme/clos/precedence-is-c3.scm"), None);
    assert_has(&torn, &["<b> comes before <a> in the precedence list of <ba>."]);
}

#[test]
fn every_case_has_a_sentence_for_each_step() {
    let folders = ["clos", "records", "derived"]
        .map(|name| format!("{}/../tests/cases/scheme/{name}", env!("CARGO_MANIFEST_DIR")));
    let paths = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "scm")) {
        let source = std::fs::read_to_string(&path).unwrap();
        let asked = run(&source, SlotPolicy::Article, Some(Question::OutputLine(2)));
        for &view in View::of(Model::Scheme) {
            let picture = sketch(&asked, &source, &Options::new(view));
            assert!(picture.steps.iter().all(|step| step.sentence.ends_with('.')), "{path:?}");
        }
    }
}
