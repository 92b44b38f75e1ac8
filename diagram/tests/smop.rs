//! The pile and storage views, and SMOP's explanations.

mod support;

use quadrinity_core::{Model, Question, Span};
use quadrinity_diagram::internal::{Sketch, sketch};
use quadrinity_diagram::{Options, View};
use support::ask;
use support::picture::Picture;

const PILE: &str = include_str!("../../static/examples/smop/pile.smop");
const STORAGE: &str = include_str!("../../static/examples/smop/storage.smop");

fn draw(source: &str, view: View, question: Option<Question>) -> Sketch {
    sketch(&ask(Model::Smop, source, question), source, &Options::new(view))
}

fn lines(sketch: &Sketch, title: &str, step: usize) -> Vec<String> {
    Picture::at(sketch, step).lines(title)
}

#[test]
fn the_pile_is_drawn_as_it_changes() {
    let picture = draw(PILE, View::Pile, None);
    let pushed = picture.steps.iter().position(|step| step.sentence.starts_with("At run time")).unwrap() + 1;
    let pile = |step| lines(&picture, "prototype Duck", step)[3..].join(" ");
    assert_eq!(pile(pushed - 1), "is Swimmer 3rd is Bird 2nd does Loud 1st");
    assert_eq!(pile(pushed), "is Swimmer 4th is Bird 3rd does Loud 2nd does Tired 1st");
}

#[test]
fn a_lookup_lights_one_entry_after_another() {
    let picture = draw(PILE, View::Pile, None);
    let duck = Picture::whole(&picture).shape("prototype Duck").clone();
    let lit = |step| duck.lines.iter().find(|line| line.is_shown(step) && line.lit_at.contains(&step));
    let walk: Vec<&str> = (1..=picture.last_step()).filter_map(lit).map(|line| &*line.text).collect();
    assert_eq!(walk, ["does Loud", "is Bird", "does Tired"]);
}

#[test]
fn each_space_shows_its_own_slot_of_the_same_name() {
    let picture = draw(STORAGE, View::Storage, None);
    let shown = lines(&picture, "object Clicker #1", picture.last_step()).join("|");
    assert!(shown.contains("space for Counter|$!n|2|space for Tally|$!n|101"), "{shown}");
    assert!(
        lines(&picture, "prototype Counter", picture.last_step())
            .join("|")
            .ends_with("class storage|$!made|1")
    );
}

#[test]
fn a_call_is_explained_with_what_it_hid() {
    let start = PILE.find(".move").unwrap() as u32 + 1;
    let picture = draw(PILE, View::Pile, Some(Question::Place(Span { start, end: start })));
    let explanation = &picture.explanations[0];
    assert_eq!(
        explanation.verdict,
        "Calling 'move' on Duck #1 runs the method of Bird. It hides the one in Swimmer."
    );
    assert_eq!(explanation.sentences.len(), 3);
    assert_eq!(picture.paths[0].len(), 4);
}

#[test]
fn a_method_that_was_replaced_says_so_and_is_found_no_more() {
    let picture =
        draw("class A { method m { } }; A.m; A.^add_method('m', method { }); A.m", View::Pile, None);
    let last = picture.last_step();
    assert_eq!(lines(&picture, "prototype A", 1)[3..], ["method m"]);
    assert_eq!(lines(&picture, "prototype A", last)[3..], ["method m", "replaced", "method m"]);
    let marked: Vec<bool> = Picture::whole(&picture).shape("prototype A").lines[3..]
        .iter()
        .map(|line| line.lit_at.contains(&last))
        .collect();
    assert_eq!(marked, [false, false, true]);
}

#[test]
fn the_file_of_a_finished_run_marks_no_line() {
    let picture = draw(PILE, View::Pile, None);
    let has_marker = |step| Picture::at(&picture, step).scene().to_svg().contains("class=\"qd-marker\"");
    assert_eq!([picture.last_step() - 1, picture.last_step()].map(has_marker), [true, false]);
}
