//! An explanation names the real cause, says why not something else, and offers only fixes that work.

mod support;

use quadrinity_core::{Model, Options, Question, Status};
use quadrinity_diagram::internal::{Fix, compare, fixes};
use support::ask;

const PROGRAM: &str = "role Swims { method move { 'swims' }; has $.grams = 3; my class Helper { } }
role Flies { method fly { ... }; method call { ... } }
role Box[::T] { }
class Bird { method move { 'walks' }; method call { 'tweet' } }
class Duck is Bird does Swims does Box[4.0] { method call { 'quack' } }
class Engine { method go { 'vroom' } }
class Car { has $.engine handles <go> = Engine.new }
class Van { has $.engine handles * = Engine.new }
class Bus { has $.engine handles Engine = Engine.new }
multi f(Int $x) { 1 }; multi f(Int $y) is default { 2 }; multi f(Num) { 3 }
class M { multi method m(Int $x) { 1 }; multi method m(Str $x) { 2 } }";

fn answers(model: Model, source: &str, question: Question) -> Vec<String> {
    let explanations = quadrinity_diagram::explain(&ask(model, source, Some(question)), source);
    explanations.iter().map(|it| it.display(source).to_string()).collect()
}

#[track_caller]
fn assert_first_says(model: Model, source: &str, cases: &[(&str, &str)]) {
    for (expression, wanted) in cases {
        let first = answers(model, source, Question::Expression((*expression).into()))
            .into_iter()
            .next()
            .unwrap_or_default();
        assert!(first.contains(wanted), "{model:?} {expression}:\n{first}");
    }
}

#[test]
fn the_cause_is_named() {
    assert_first_says(
        Model::Raku,
        PROGRAM,
        &[
            ("Car.new.go", "$!engine is declared with 'handles'"),
            ("Van.new.go", "$!engine of Van handles *"),
            ("Bus.new.go", "handles Engine"),
            ("Duck.new.grams", "which the role Swims declares"),
            ("f(1)", "'is default' settles the tie"),
            ("f(1e0)", "refuses 1e0, whose type Num does not fit"),
            ("Duck ~~ Box[Int]", "4.0, of type Rat, does not match Int"),
            ("M.m(1, :loud)", "implicit *%_"),
            ("Duck.isa(Swims)", "Why is Duck.isa(Swims) false?"),
            ("Duck.isa(Bird)", "Bird is in the MRO of Duck"),
            ("Duck ~~ Flies | Swims", "Duck does not match Flies."),
            ("Duck.^lookup('move')", "give Swims's method 'move'"),
            ("Duck.^can('dive')", "for 'dive' give no method"),
            ("Duck.^find_method('call')", "give Duck's method 'call'"),
            ("Duck.move", "Helper is declared in the role, but made only once"),
        ],
    );
}

#[test]
fn what_was_expected_is_told_what_stopped_it() {
    assert_first_says(
        Model::Raku,
        PROGRAM,
        &[
            ("Duck.move # why not Bird", "comes before Bird in the search order"),
            ("Duck.move # why not Swims.move", "Nothing stopped it"),
            ("Duck.call # why not Flies", "neither inherits from Flies nor does it"),
            ("Duck # why not Flies", "'method fly { ... }', which Duck lacks"),
            ("Duck ~~ Flies # why not Flies", "'method call { ... }', which Duck has"),
            ("f(1) # why not (Int $x)", "has no 'is default'"),
            ("Duck.move # why not Goose", "no type, role or candidate called Goose"),
        ],
    );
    let requirements = &answers(Model::Raku, PROGRAM, Question::Expression("Flies".into()))[1];
    assert!(requirements.contains("It must have 'fly' and 'call'"), "{requirements}");
}

#[test]
fn types_that_share_a_place_each_get_their_own_answer() {
    for (key, wanted) in [
        ("group Swims", "It is the group"),
        ("candidate Swims", "It is a candidate"),
        ("concretization Swims for Duck", "It is a concretization"),
    ] {
        let first = answers(Model::Raku, PROGRAM, Question::Type(key.into())).remove(0);
        assert!(first.contains(wanted), "{key}: {first}");
    }
}

#[test]
fn a_question_that_was_never_asked_says_so() {
    for (model, source) in [
        (Model::Raku, "class C is Missing { }"),
        (Model::Smop, "class C is Missing { }"),
        (Model::Parrot, ".sub main\ndie 'no'\n.end\n"),
        (Model::Scheme, "(display"),
    ] {
        assert_first_says(model, source, &[("say 1", "never asked")]);
    }
}

#[test]
fn smop_answers_about_piles() {
    let source = "role Swims { }; role Late { }; class Bird { }; class Duck is Bird does Swims { }";
    assert_first_says(
        Model::Smop,
        source,
        &[
            ("Duck ~~ Bird", "Bird can be reached from the pile of Duck"),
            ("Bird ~~ Duck", "Duck is not on the pile of Bird"),
            ("Duck", "it holds Swims and Bird."),
            ("Duck.^pile", "it holds Swims and Bird."),
            ("Duck.^mro", "not supported: the metamethod 'mro'"),
        ],
    );
}

fn offered(source: &str) -> Vec<Fix> {
    let run = &mut |source: &str, options: &Options| quadrinity_core::run(source, options, &mut || true);
    fixes(&support::run(source), source, &Options::default(), run)
}

#[test]
fn a_fix_makes_the_program_run() {
    for (source, title, output) in [
        (
            "role A { method m($x) { $x } }; role B { method m($x) { 2 } }\nclass C does A does B {\n    has $.x;\n}\nsay C.m(1)",
            "Let C use the 'm' of A",
            "1\n",
        ),
        (
            "role A { has $.x }; role B { has $.x }; class C does A does B { }; say 1",
            "Leave out 'does B'",
            "1\n",
        ),
        (
            "role A { method m { ... }; method n(Int $x) { ... } }\r\nclass C does A {\r\n}\r\nsay C ~~ A",
            "Give C an empty 'm' and 'n' to fill in",
            "True\n",
        ),
        (
            "class A { }; class B is A { }; class C is A is B { }; say C.^mro[1].^name",
            "Put 'is B' before 'is A'",
            "B\n",
        ),
        ("class Animal { method speak { 1 } }; say Animal.new.speek", "Change 'speek' to 'speak'", "1\n"),
        ("class Animal { }; class Dog is Anmal { }; say 1", "Change 'Anmal' to 'Animal'", "1\n"),
        ("my $count = 1; say $cuont + $count", "Change 'cuont' to 'count'", "2\n"),
    ] {
        let fix = offered(source).into_iter().next().unwrap_or_else(|| panic!("no fix for {source}"));
        let fixed = support::run(&fix.applied(source, 0));
        assert_eq!((&*fix.title, fixed.status, &*fixed.output), (title, Status::Success, output));
    }
}

#[test]
fn an_edit_that_does_not_help_is_not_offered() {
    let source =
        "class A { }; class B { }; class X is A is B { }; class Y is B is A { }; class Z is X is Y { }";
    let titles = Vec::from_iter(offered(source).into_iter().map(|fix| fix.title));
    assert_eq!(titles, ["Leave out 'is X'", "Leave out 'is Y'"]);
}

#[test]
fn each_cell_that_differs_has_a_reason_and_a_line_that_explains_it() {
    let source = "class A { has $.x; method m { } }; class B is A { }; class C is A { has $.x; method m { } }; class D is B is C { }";
    let comparison = compare::compare(source, &Options::default(), &mut || true);
    let row = comparison.classes[3].rows.iter().find(|row| row.title == "Method m").unwrap();
    let (cell, smop) = (&row.cells[1], &comparison.programs[1]);
    assert!(
        ["pile", "depth first", "C3"].iter().all(|word| cell.reason.as_ref().unwrap().contains(word)),
        "{cell:?}"
    );
    let first = answers(Model::Smop, &smop.source, Question::OutputLine(cell.line.unwrap())).remove(0);
    assert!(first.contains("Calling 'm' on D #") && first.contains("runs the method of A."), "{first}");
    for cell in comparison.classes.iter().flat_map(|class| &class.rows).flat_map(|row| &row.cells) {
        assert_eq!(cell.reason.is_some(), cell.differs);
    }
}

#[test]
fn a_subset_is_not_said_to_have_an_mro() {
    assert_first_says(
        Model::Raku,
        "subset Small of Int; subset Tiny of Small;",
        &[
            ("Tiny.isa(Small)", "at what it refines and at their ancestors. Small is among them."),
            ("Small.isa(Tiny)", "Tiny is not among them."),
        ],
    );
}
