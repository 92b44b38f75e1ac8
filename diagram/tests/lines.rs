//! A line of output is explained by the decisions that made what it shows, in every model.

mod support;

use fastrand::Rng;
use quadrinity_core::trace::DecisionKind;
use quadrinity_core::{Model, Question, Status};
use quadrinity_diagram::{Explanation, explain};
use support::ask;

fn about_line(model: Model, source: &str, line: u32) -> Vec<Explanation> {
    let outcome = ask(model, source, Some(Question::OutputLine(line)));
    assert_eq!(outcome.status, Status::Success, "{source}{:?}", outcome.diagnostics);
    explain(&outcome, source)
}

const DUCKS: &str = "class Bird { method move { 'walks' }; method call { 'tweet' }; method speak { say 'hello' }; has $.name is rw }
class Duck is Bird { method call { 'quack' } }
my $duck = Duck.new;\n";

#[test]
fn a_value_is_followed_wherever_it_has_been() {
    for (statements, title) in [
        ("my $a = $duck.move; my $b = $duck.call; say $a; say $b", ".move on Duck"),
        ("my $a := $duck.move; $duck.call; say \"it $a\"", ".move on Duck"),
        ("sub show($x) { say $x }; my $a = $duck.move; $duck.call; show($a)", ".move on Duck"),
        ("my %h; %h<a> = $duck.move; %h<b> = $duck.call; say %h<a>", ".move on Duck"),
        ("my @a; @a.push: $duck.move; $duck.call; say @a", ".move on Duck"),
        ("for ($duck, Bird.new).map(*.call).eager { say $_ }", ".call on Duck"),
        ("my $a = $duck.move; my &later = { say $a }; $duck.call; later()", ".move on Duck"),
        ("$duck.call; $duck.speak", ".speak on Duck"),
        ("my $a = $duck ~~ Bird ?? 'yes' !! 'no'; $duck.call; say $a", "~~ Bird"),
        ("try $duck.dive; $duck.call; say $!.^name", ".dive on Duck"),
        ("$duck.call; say 'plain'", "Why was line 1 printed?"),
    ] {
        let first = &about_line(Model::Raku, &format!("{DUCKS}{statements}"), 1)[0];
        assert!(first.title.contains(title), "{statements}: {first:?}");
    }
}

#[test]
fn a_line_that_is_too_far_in_is_not_guessed_at() {
    let source = format!("{DUCKS}my $n = 0; $n = $n + $duck.call.chars for ^200_000; say $n");
    let outcome = ask(Model::Raku, &source, Some(Question::OutputLine(1)));
    assert_eq!(outcome.output, "1000000\n");
    assert!(outcome.decisions.iter().any(|decision| decision.kind == DecisionKind::Unfollowed));
    assert!(explain(&outcome, &source)[0].verdict.starts_with("That is not known"));
}

const CLASSES: usize = 4;
const METHODS: [&str; 3] = ["alpha", "beta", "gamma"];

/// A chain of classes, each with some of the methods, which give their class's name. The calls' results are printed in another order.
fn shuffled_calls(model: Model, random: &mut Rng) -> (String, Vec<&'static str>) {
    let own: Vec<Vec<&str>> = (0..CLASSES)
        .map(|class| METHODS.into_iter().filter(|_| class == 0 || random.bool()).collect())
        .collect();
    let calls: Vec<(usize, &str)> =
        (0..5).map(|_| (random.usize(..CLASSES), METHODS[random.usize(..METHODS.len())])).collect();
    let mut order = Vec::from_iter(0..calls.len());
    random.shuffle(&mut order);
    let each = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let methods = |class: usize, write: &dyn Fn(&str) -> String| {
        own[class].iter().map(|name| write(name)).collect::<String>()
    };
    let parent =
        |class: usize, write: &dyn Fn(usize) -> String| class.checked_sub(1).map(write).unwrap_or_default();
    let source = match model {
        Model::Scheme => [
            each(CLASSES, &|it| {
                format!("(define-class <K{it}> ({}) ())\n", parent(it, &|up| format!("<K{up}>")))
            }),
            each(CLASSES, &|it| {
                methods(it, &|name| format!("(define-method {name} ((x <K{it}>)) \"K{it}\")\n"))
            }),
            each(calls.len(), &|it| format!("(define v{it} ({} (make <K{}>)))\n", calls[it].1, calls[it].0)),
            each(calls.len(), &|it| format!("(display v{}) (newline)\n", order[it])),
        ]
        .concat(),
        Model::Parrot => [
            each(CLASSES, &|it| {
                format!(
                    ".namespace ['K{it}']\n{}",
                    methods(it, &|name| format!(".sub {name} :method\n.return ('K{it}')\n.end\n"))
                )
            }),
            ".namespace []\n.sub main :main\n$P0 = newclass 'K0'\n".into(),
            each(CLASSES, &|it| parent(it, &|up| format!("$P0 = subclass 'K{up}', 'K{it}'\n"))),
            each(calls.len(), &|it| {
                format!("$P1 = new 'K{}'\n$S{it} = $P1.'{}'()\n", calls[it].0, calls[it].1)
            }),
            each(calls.len(), &|it| format!("say $S{}\n", order[it])),
            ".end\n".into(),
        ]
        .concat(),
        _ => [
            each(CLASSES, &|it| {
                format!(
                    "class K{it}{} {{\n{}}}\n",
                    parent(it, &|up| format!(" is K{up}")),
                    methods(it, &|name| format!("method {name} {{ 'K{it}' }}\n"))
                )
            }),
            each(calls.len(), &|it| format!("my $v{it} = K{}.new.{};\n", calls[it].0, calls[it].1)),
            each(calls.len(), &|it| format!("say $v{};\n", order[it])),
        ]
        .concat(),
    };
    (source, order.into_iter().map(|it| calls[it].1).collect())
}

#[test]
fn each_line_names_the_method_that_printed_it_and_whose_that_was() {
    for (seed, &model) in (0..6).flat_map(|seed| Model::ALL.iter().map(move |model| (seed, model))) {
        let (source, methods) = shuffled_calls(model, &mut Rng::with_seed(seed));
        let output = support::run_on(model, &source).output;
        assert_eq!(output.lines().count(), methods.len(), "{source}");
        for ((line, owner), method) in (1..).zip(output.lines()).zip(methods) {
            let Explanation { title, verdict, .. } = about_line(model, &source, line).remove(0);
            let names_owner = match model {
                Model::Raku => title.contains(&format!("run {owner}'s method")),
                Model::Smop => verdict.contains(&format!("runs the method of {owner}.")),
                Model::Parrot => title.ends_with(&format!("come from {owner}?")),
                _ => verdict.contains(&format!("(<{owner}>) is first in line")),
            };
            assert!(
                title.contains(method) && names_owner,
                "line {line} is {owner}'s {method}: {title} {verdict}\n{source}"
            );
        }
    }
}

#[test]
fn asking_about_a_line_changes_no_recorded_case() {
    for (folder, model) in [
        ("raku/roles", Model::Raku),
        ("raku/dispatch", Model::Raku),
        ("smop", Model::Smop),
        ("parrot", Model::Parrot),
        ("scheme", Model::Scheme),
    ] {
        let programs = support::programs(
            &support::root().join("tests/cases").join(folder),
            if model == Model::Smop { Model::Raku } else { model },
        );
        assert!(!programs.is_empty());
        for path in programs {
            let source = std::fs::read_to_string(&path).unwrap();
            let plain = support::run_on(model, &source);
            let asked = ask(
                model,
                &source,
                Some(Question::OutputLine(plain.output.lines().count().div_ceil(2) as u32)),
            );
            assert_eq!((&asked.output, asked.status), (&plain.output, plain.status), "{path:?}");
            assert!(!explain(&asked, &source).is_empty(), "{path:?}");
        }
    }
}

#[test]
fn a_repeated_read_shows_the_object_that_was_asked_about() {
    let source = "(define-class <book> () ((title :init-keyword :title)))
        (for-each (lambda (title) (print (slot-ref (make <book> :title title) 'title))) '(first second))";
    let outcome = ask(Model::Scheme, source, Some(Question::OutputLine(2)));
    let mut options = quadrinity_diagram::Options::new(quadrinity_diagram::View::Slots);
    options.answer = Some(0);
    let diagram = quadrinity_diagram::diagram(&outcome, source, &options);
    let text = diagram.to_text(diagram.answer_step().unwrap());
    assert!(text.contains("It reads second"), "{text}");
}
