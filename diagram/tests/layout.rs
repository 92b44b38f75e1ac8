//! The invariants of a picture, checked on every example, case and large program.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::internal::{Framer, Item, Lead, Level, Look, Scene, Size, Sketch, sketch};
use quadrinity_diagram::{Options, View};
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, iter};
use support::picture::{FRAMES, Picture, VAST};
use support::{
    GRAPHS, attribute, drawn_nodes, invariants, programs, root, run_on, sample, three_hundred_types, view,
};

/// How much of each view of a program is looked at.
#[derive(Clone, Copy)]
struct Effort {
    frames: usize,
    selections: usize,
    steps: usize,
}

const THOROUGH: Effort = Effort { frames: FRAMES.len(), selections: 2, steps: 3 };
const BRIEF: Effort = Effort { frames: 1, selections: 1, steps: 1 };

#[test]
fn the_examples_are_laid_out_cleanly() {
    check_programs(&root().join("static/examples"), THOROUGH);
}

#[test]
fn real_sized_programs_are_laid_out_cleanly() {
    check_programs(&root().join("tests/pictures"), Effort { selections: 5, steps: 12, ..THOROUGH });
}

#[test]
fn the_cases_are_laid_out_cleanly() {
    check_programs(&root().join("tests/cases/raku"), BRIEF);
}

#[test]
fn further_cases_are_laid_out_cleanly() {
    for model in ["parrot", "scheme", "smop"] {
        check_programs(&root().join("tests/cases").join(model), BRIEF);
    }
    let folders = env::var_os("QUADRINITY_CASES").unwrap_or_default();
    for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
        check_programs(&root().join(folder), BRIEF);
    }
}

#[test]
fn large_programs_are_laid_out_cleanly() {
    for name in ["classes", "chain", "diamonds"] {
        check_programs(&root().join(format!("tools/bench/{name}.raku")), Effort { frames: 2, ..BRIEF });
    }
}

#[test]
fn every_group_opens_cleanly() {
    let (source, mut survey) = (three_hundred_types(), Survey::default());
    for each in GRAPHS {
        let sketch = view(&source, each);
        let mut framer = Framer::new(&sketch);
        for (group, &frame) in (1..sketch.groups.len()).step_by(3).zip(FRAMES.iter().cycle()) {
            let look = Look { frame, step: sketch.last_step(), opened: Some(group), ..Look::default() };
            survey.check(&sketch, &mut framer, &look, "300 types");
        }
    }
    survey.finish();
}

#[test]
fn wide_characters_and_long_names_fit_their_shapes() {
    let long = "VeryLong".repeat(40);
    let source = format!(
        "role 役割[$挨拶] {{ method こんにちは {{ }} }}; role {long}End {{ method {long} {{ }} }}
         class 型 does 役割['👩‍👩‍👧‍👧 こんにちは'] does {long}End {{ }}"
    );
    let mut survey = Survey::default();
    for &each in View::of(Model::Raku) {
        survey.look_at(&view(&source, each), THOROUGH, "wide and long names");
    }
    survey.finish();
    for each in GRAPHS {
        let picture = Picture::whole(&view(&source, each));
        // Two columns of text at most, where the name alone would take 2,900.
        assert!(picture.drawing.shapes.iter().all(|shape| shape.size.width < 760.0));
        let texts = || picture.drawing.shapes.iter().flat_map(|shape| &shape.lines).map(|line| &line.text);
        assert!(texts().any(|text| text.contains("役割")));
        assert!(texts().any(|text| text.contains('…') && text.contains("End")));
        assert_eq!(invariants::check(picture.scene()), Ok(()));
    }
}

/// From one step to the next, shapes and lines appear, and none moves, changes or leaves.
#[test]
fn stepping_through_a_picture_that_fits_moves_nothing() {
    for (model, program) in programs_of_all_models(&root().join("static/examples")) {
        let source = fs::read_to_string(&program).unwrap();
        let outcome = run_on(model, &source);
        for &each in View::of(model).iter().filter(|&&each| each != View::Members) {
            check_steps(&sketch(&outcome, &source, &Options::new(each)), &format!("{program:?} in {each:?}"));
        }
    }
}

fn check_steps(sketch: &Sketch, what: &str) {
    let (mut framer, mut before) = (Framer::new(sketch), BTreeMap::new());
    for step in 0..=sketch.last_step() {
        let look = &Look { frame: VAST, step, lead: Lead::Step, ..Look::default() };
        let drawing = &framer.frame(sketch, look);
        assert_eq!(drawing.level, Level::Cards, "{what}");
        let mut now = BTreeMap::new();
        for node in drawn_nodes(&Scene { sketch, drawing, look }.draw()) {
            let parts = node
                .children
                .iter()
                .filter(|part| attribute(part, "class") != Some("qd-marker"))
                .map(|part| ["d", "x", "y"].map(|name| attribute(part, name).map(str::to_owned)));
            let place = attribute(node, "transform").map(str::to_owned);
            now.insert(node.key.unwrap(), (place, parts.collect::<Vec<_>>()));
        }
        for (node, (place, parts)) in &before {
            let (place_now, parts_now) = &now[node];
            let parts: &Vec<[Option<String>; 3]> = parts;
            assert_eq!(place, place_now, "{what}: a shape moved at step {step}");
            // A pile's entries and a slot's value are replaced, so there only the outline must stay.
            let lines = &drawing.shape_of(Item::Node(*node)).unwrap().lines;
            let changes = lines.iter().any(|line| line.until.is_some());
            let mut lasting = parts.iter().filter(|[_, x, _]| !changes || x.is_none());
            assert!(lasting.all(|part| parts_now.contains(part)), "{what}: a shape changed at step {step}");
        }
        before = now;
    }
}

fn programs_of_all_models(path: &Path) -> impl Iterator<Item = (Model, std::path::PathBuf)> {
    Model::ALL.iter().flat_map(|&model| iter::repeat(model).zip(programs(path, model)))
}

fn check_programs(path: &Path, effort: Effort) {
    let mut survey = Survey::default();
    for (model, program) in programs_of_all_models(path) {
        let source = fs::read_to_string(&program).unwrap();
        let outcome = run_on(model, &source);
        // A program gets the same samples when others are added.
        survey.choices.seed(source.len() as u64);
        let mut with_builtins = Options::new(View::of(model)[0]);
        with_builtins.builtins = true;
        for options in View::of(model).iter().map(|&view| Options::new(view)).chain([with_builtins]) {
            let what =
                format!("{}{}", program.display(), if options.builtins { " with built-ins" } else { "" });
            survey.look_at(&sketch(&outcome, &source, &options), effort, &what);
        }
    }
    survey.finish();
}

/// Gathers all the faults, since one cause often shows best in the smallest of them.
struct Survey {
    choices: fastrand::Rng,
    shape_count: usize,
    faults: Vec<String>,
}

impl Default for Survey {
    fn default() -> Self {
        Self { choices: fastrand::Rng::with_seed(0), shape_count: 0, faults: Vec::new() }
    }
}

impl Survey {
    /// The overview, some selections, some steps and any answer, in some of the frames.
    fn look_at(&mut self, sketch: &Sketch, effort: Effort, what: &str) {
        let mut framer = Framer::new(sketch);
        for frame in sample(&mut self.choices, FRAMES, effort.frames) {
            for look in self.looks(sketch, frame, effort) {
                self.check(sketch, &mut framer, &look, what);
            }
        }
    }

    fn looks(&mut self, sketch: &Sketch, frame: Size, effort: Effort) -> Vec<Look> {
        let overview = Look { frame, step: sketch.last_step(), ..Look::default() };
        let selections = sample(&mut self.choices, 0..sketch.types.len(), effort.selections);
        let steps = sample(&mut self.choices, 1..=sketch.last_step(), effort.steps);
        let mut looks = vec![overview.clone()];
        for selected in selections.into_iter().map(Some) {
            looks.push(Look { lead: Lead::Selection, selected, ..overview.clone() });
        }
        looks.extend(steps.into_iter().map(|step| Look { lead: Lead::Step, step, ..overview.clone() }));
        if let Some(answer) = sketch.explanations.first() {
            looks.push(Look { lead: Lead::Answer, answer: Some(0), step: answer.step, ..overview });
        }
        looks
    }

    fn check(&mut self, sketch: &Sketch, framer: &mut Framer, look: &Look, what: &str) {
        let drawing = &framer.frame(sketch, look);
        self.shape_count += drawing.shapes.len();
        if let Err(fault) = invariants::check(Scene { sketch, drawing, look }) {
            let Look { frame: Size { width, height }, lead, step, selected, opened, .. } = *look;
            let subject =
                selected.map(|it| &sketch.types[it].key).or(opened.map(|it| &sketch.groups[it].key));
            let view = sketch.view;
            self.faults
                .push(format!("{what}, {view:?}, {width}x{height}, {lead:?} {subject:?} at {step}: {fault}"));
        }
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.shape_count > 0, "nothing was drawn");
        let first = &self.faults[..self.faults.len().min(20)];
        assert!(first.is_empty(), "{} faults, such as:\n{}", self.faults.len(), first.join("\n"));
    }
}
