//! Takes every lesson, from the catalogue that the site is given.

use quadrinity_core::trace::{Archetype, Event};
use quadrinity_core::{Model, Options, Outcome, Question, SlotPolicy, Status};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Stage, tabs, with_scene};
use quadrinity_lessons::{Catalogue, Check, Examiner, Finding, Lesson, Opening, Probe, Verdict};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let script = Command::new("node").arg("tools/site/lessons.js").current_dir(ROOT).output().expect("node");
    assert!(script.status.success(), "{}", String::from_utf8_lossy(&script.stderr));
    serde_json::from_slice(&script.stdout).unwrap()
});

#[test]
fn each_start_fails_its_exercise_and_both_solutions_pass() {
    assert!(CATALOGUE.lessons.len() >= 16);
    for lesson in &CATALOGUE.lessons {
        let check = |source: &str| examine(lesson, source, |examiner| examiner.check(&lesson.checks));
        assert!(!check(&lesson.start).passed(), "{}", lesson.slug);
        let other = read(&program_path(lesson, "other"));
        assert_ne!(other, lesson.solution);
        for solution in [&lesson.solution, &other] {
            let verdict = check(solution);
            assert!(verdict.passed(), "{}: {verdict:?}\n{solution}", lesson.slug);
        }
    }
}

/// Or a start could hold a line that fails once the exercise is done, and no test would know.
#[test]
fn each_solution_changes_only_what_its_exercise_asks_for() {
    for lesson in &CATALOGUE.lessons {
        let is_dropped = |line: &&str| lesson.solution.lines().all(|kept| kept.trim() != line.trim());
        let dropped: Vec<&str> = lesson.start.lines().filter(is_dropped).collect();
        let prints = dropped.iter().any(|line| line.starts_with("say ") || line.starts_with("(display "));
        assert!(dropped.len() <= 3 && !prints, "{}: {dropped:#?}", lesson.slug);
    }
}

#[test]
fn each_program_prints_its_recorded_output() {
    for lesson in &CATALOGUE.lessons {
        for path in ["start", "solution", "other"].map(|name| program_path(lesson, name)) {
            let outcome = run(lesson, &read(&path), None);
            assert_eq!(outcome.output, read(&path.with_extension("out")), "{path:?}");
            let Ok(fragments) = fs::read_to_string(path.with_extension("err")) else {
                assert_eq!((outcome.status, outcome.diagnostics), (Status::Success, vec![]), "{path:?}");
                continue;
            };
            assert_eq!(outcome.status, Status::Failed, "{path:?}");
            let message = &outcome.diagnostics[0].message;
            assert!(fragments.lines().all(|fragment| message.contains(fragment)), "{path:?}: {message}");
        }
    }
}

#[test]
fn each_lesson_opens_on_a_view_a_step_and_a_question_that_exist() {
    for (position, lesson) in CATALOGUE.lessons.iter().enumerate() {
        assert_eq!(CATALOGUE.position(&lesson.slug), Some(position), "two lessons are {}", lesson.slug);
        assert_eq!(tabs::within(lesson.view, lesson.model), lesson.view, "{}", lesson.slug);
        if let Some(opening) = &lesson.step {
            let step = examine(lesson, &lesson.start, |examiner| examiner.find_step(opening));
            assert!(step.is_some(), "{}", lesson.slug);
        }
        if let Some(why) = &lesson.why {
            let outcome = run(lesson, &lesson.start, Some(Question::Expression(why.clone())));
            assert!(outcome.answer.is_some(), "{}: {:?}", lesson.slug, outcome.diagnostics);
        }
    }
}

#[test]
fn printing_the_right_text_passes_no_raku_exercise() {
    for lesson in CATALOGUE.lessons.iter().filter(|lesson| lesson.model == Model::Raku) {
        let mut text = read(&program_path(lesson, "solution").with_extension("out"));
        text.extend(lesson.checks.iter().map(|check| format!("{}\n", check.expect)));
        for ending in ["", "exit"] {
            let source = format!("print Q«{text}»; {ending}");
            let verdict = examine(lesson, &source, |examiner| examiner.check(&lesson.checks));
            assert!(
                matches!(verdict, Verdict::Checked(_)) && !verdict.passed(),
                "{}: {verdict:?}",
                lesson.slug
            );
        }
    }
}

#[test]
fn a_program_that_does_not_run_is_reported_with_its_line() {
    let verdict = check_one("say 1;\n\nclass A is Missing { }", Probe::Expression("1".into()), "1");
    let Verdict::DidNotRun { line: Some(3), reason } = verdict else { panic!("{verdict:?}") };
    assert!(reason.contains("Missing"), "{reason}");
}

#[test]
fn each_sort_of_probe_says_what_it_found() {
    let source = "role R { }; my $n = 41; say 42; R.new;";
    let gave = |value: &str| Verdict::Checked(vec![Finding::Gave(value.into())]);
    assert_eq!(check_one(source, Probe::Expression("$n".into()), "42"), gave("41"));
    assert_eq!(check_one(source, Probe::Event("punned".into()), "0"), gave("1"));
    assert!(check_one(source, Probe::Expression("$n".into()), "41").passed());
    assert_eq!(
        check_one(source, Probe::Expression("die 'no'".into()), "no"),
        Verdict::Checked(vec![Finding::Failed("no".into())])
    );
}

#[test]
fn an_opening_is_the_step_after_its_event() {
    let (lesson, source) = (&CATALOGUE.lessons[0], "role A { }; role B { }");
    let events = run(lesson, source, None).events;
    let find = |opening| examine(lesson, source, |examiner| examiner.find_step(&opening));
    let first = find(Opening::First("candidate-added".into())).unwrap();
    assert_eq!(kind_of(&events[first - 1]), "candidate-added");
    assert_eq!(find(Opening::Last("candidate-added".into())), Some(events.len()));
    assert!(first < events.len());
    assert_eq!(find(Opening::First("punned".into())), None);
}

#[test]
fn the_glossary_has_every_word_that_a_view_shows() {
    let mut words: Vec<_> = Archetype::ALL.iter().map(|flag| flag.name()).collect();
    words.extend(Stage::ALL.map(Stage::title));
    let lesson = &CATALOGUE.lessons[0];
    let rarities = "module M { }; package P { }; my int $n; class A { }; class B is A { }
        class OwnHOW { method name(|) { 'Own' } }; Metamodel::Primitives.create_type(OwnHOW.new);";
    let crowd: String = (0..150).map(|number| format!("class C{number} {{ }}\n")).collect();
    let starts = CATALOGUE.lessons.iter().map(|lesson| (lesson, lesson.start.as_str()));
    for (lesson, source) in starts.chain([(lesson, rarities), (lesson, &crowd)]) {
        let outcome = run(lesson, source, None);
        for &view in View::of(lesson.model) {
            let mut options = quadrinity_diagram::Options::new(view);
            options.builtins = true;
            let picture = quadrinity_diagram::diagram(&outcome, source, &options);
            let legend = with_scene(&picture, picture.last_step(), |scene| scene.legend());
            words.extend(legend.iter().map(|item| item.name));
        }
    }
    assert!(
        ["collapsed", "module", "pun of", "prototype", "pmc", "layout"]
            .iter()
            .all(|word| words.contains(word))
    );
    words.retain(|word| CATALOGUE.term(word).is_none());
    assert_eq!(words, [""; 0]);
}

#[test]
fn every_link_leads_to_a_lesson_or_a_term() {
    let lessons = CATALOGUE.lessons.iter().flat_map(|lesson| [&lesson.prose, &lesson.exercise, &lesson.hint]);
    let texts = lessons.chain(CATALOGUE.glossary.iter().map(|term| &term.meaning));
    let links: Vec<_> = texts.flat_map(|html| html.split("href=\"#").skip(1)).collect();
    assert!(!links.is_empty());
    for link in links.iter().filter_map(|rest| rest.split('"').next()) {
        let exists = match link.split_once('=') {
            Some(("lesson", slug)) => CATALOGUE.position(slug).is_some(),
            Some(("glossary", term)) => CATALOGUE.term(term).is_some(),
            _ => false,
        };
        assert!(exists, "#{link}");
    }
    for term in &CATALOGUE.glossary {
        assert_eq!(CATALOGUE.term(&term.name), Some(term), "two entries have one name");
    }
}

fn examine<T>(lesson: &Lesson, source: &str, ask: impl FnOnce(&mut Examiner) -> T) -> T {
    let (model, slots) = (lesson.model, lesson.slots);
    ask(&mut Examiner { source, model, slots, kind_of: &kind_of, keep_going: &mut || true })
}

fn check_one(source: &str, probe: Probe, expect: &str) -> Verdict {
    let (model, slots) = (Model::Raku, SlotPolicy::default());
    Examiner { source, model, slots, kind_of: &kind_of, keep_going: &mut || true }.check(&[Check {
        goal: String::new(),
        probe,
        expect: expect.into(),
    }])
}

fn kind_of(event: &Event) -> String {
    serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().into()
}

fn run(lesson: &Lesson, source: &str, question: Option<Question>) -> Outcome {
    let mut options = Options::default();
    (options.model, options.slots, options.question) = (lesson.model, lesson.slots, question);
    options.trace = true;
    quadrinity_core::run(source, &options, &mut || true)
}

fn program_path(lesson: &Lesson, name: &str) -> PathBuf {
    let mut folders = fs::read_dir(Path::new(ROOT).join("static/lessons")).unwrap().map(Result::unwrap);
    let is_its = |folder: &str| folder.split_once('-').is_some_and(|(_, slug)| slug == lesson.slug);
    let folder = folders.find(|folder| is_its(&folder.file_name().to_string_lossy())).unwrap();
    folder.path().join(name).with_extension(lesson.model.extension())
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}
