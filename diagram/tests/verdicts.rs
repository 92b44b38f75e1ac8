//! On seeded random programs, an explanation's verdict is what the program does when nobody asks.

use fastrand::Rng;
use quadrinity_core::{Outcome, Question, Status};
use quadrinity_diagram::{Explanation, explain};
use std::collections::BTreeMap;

const SEEDS: std::ops::Range<u64> = 0..30;
const CLASSES: usize = 5;
const ROLES: usize = 3;
const VALUES: [&str; 5] = ["1", "20", "'s'", "1.5", "Int"];
const PARAMETERS: [&str; 6] =
    ["Int:D $a", "Int $b where .defined && $_ > 9", "Cool $c", "Str $d", "Real $e", "Int:U $f"];

/// Each method and each `TWEAK` says whose it is, so the output tells what ran.
fn program(random: &mut Rng) -> String {
    let mut source = String::from(if random.bool() { "use v6.e.PREVIEW;\n" } else { "" });
    let members = |random: &mut Rng, name: &str, chance| {
        let method = format!("method m {{ say '{name}'; {} }};", if random.bool() { "callsame" } else { "" });
        let tweak = format!("submethod TWEAK {{ say '{name}' }};");
        [method, tweak].into_iter().filter(|_| random.f64() < chance).collect::<String>()
    };
    source += "role P[::T] { }\n";
    for index in 0..ROLES {
        let inner = if index > 0 && random.bool() {
            format!("does R{}", random.usize(..index))
        } else {
            String::new()
        };
        source += &format!("role R{index} {inner} {{ {} }}\n", members(random, &format!("R{index}"), 0.5));
    }
    for index in 0..CLASSES {
        let mut traits: Vec<String> =
            (0..index).rev().filter(|_| random.u8(..3) == 0).map(|it| format!("is C{it}")).collect();
        if random.u8(..3) == 0 {
            traits.reverse();
        }
        traits.extend((0..ROLES).filter(|_| random.u8(..3) == 0).map(|it| format!("does R{it}")));
        traits.extend(random.choice(["", "does P[Int]", "does P[Cool]"]).map(String::from));
        source += &format!(
            "class C{index} {} {{ {} }}\n",
            traits.join(" "),
            members(random, &format!("C{index}"), 0.6)
        );
    }
    source += &format!("subset S of C{} where .defined;\n", random.usize(..CLASSES));
    for parameter in PARAMETERS.iter().filter(|_| random.bool()).chain(&["Rat $g"]) {
        source +=
            &format!("multi f({parameter}) {{ say '{}' }}\n", parameter.split(" where").next().unwrap());
    }
    let routes = ["COERCE(Int $)", "COERCE(Str $)", "new(Cool $)"].into_iter().filter(|_| random.bool());
    let routes = routes
        .map(|it| format!("multi method {it} {{ say '{}'; self.bless }};", it.split('(').next().unwrap()));
    source + &format!("class T {{ {} }}\nsub g(T() $t) {{ }}\n", routes.collect::<String>())
}

fn run(source: &str, question: Option<&str>) -> Outcome {
    let mut options = quadrinity_core::Options::default();
    options.question = question.map(|text| Question::Expression(text.into()));
    quadrinity_core::run(source, &options, &mut || true)
}

/// What comes between each `before` and the next `after`, in the sentences.
fn quoted<'a>(explanation: &'a Explanation, before: &str, after: &str) -> Vec<&'a str> {
    explanation.sentences.iter().filter_map(|sentence| between(&sentence.text, before, after)).collect()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// What the expression must print, going by its explanation alone, or `None` if it must die.
fn predicted(kind: &str, explanation: &Explanation) -> Option<String> {
    let Explanation { title, verdict, sentences, .. } = explanation;
    Some(match kind {
        "method" => {
            let first = between(title, " run ", "'s method")?;
            [vec![first], quoted(explanation, "deferred to ", "'s method")].concat().join(" ")
        }
        "check" => String::from(if title.ends_with(" true?") { "True" } else { "False" }),
        "mro" => between(verdict, "The order is ", ".")?.replace(',', ""),
        "multi" => between(title, "run the candidate (", ")")?.split(" where").next()?.into(),
        "coercion" => between(verdict, "By T's multi method '", "'")?.into(),
        _ => {
            let ran = sentences.iter().filter_map(|sentence| {
                between(&sentence.text, "The TWEAK of the role ", " runs.")
                    .or(sentence.text.strip_suffix("'s TWEAK runs."))
            });
            ran.collect::<Vec<_>>().join(" ")
        }
    })
}

#[test]
fn each_verdict_is_what_the_program_does() {
    let mut seen = BTreeMap::<(&str, bool), usize>::new();
    for seed in SEEDS {
        let random = &mut Rng::with_seed(seed);
        let source = program(random);
        let alone = run(&source, None);
        if alone.status != Status::Success {
            let (message, explanations) =
                (&alone.diagnostics[0].message, explain(&run(&source, Some("1")), &source));
            let (kind, title) = match between(message, "ethod '", "' must be resolved") {
                Some(name) => (
                    "conflict",
                    format!("Why is '{name}' a conflict in {}?", between(message, "by class ", " ").unwrap()),
                ),
                None if message.contains("C3") => ("mro", "have no MRO?".into()),
                None => ("other", "Why did the program fail?".into()),
            };
            assert!(
                explanations.iter().any(|it| it.title.ends_with(&title)),
                "{message}\n{source}{explanations:#?}"
            );
            *seen.entry((kind, false)).or_default() += 1;
            continue;
        }

        let [class, other] = [(); 2].map(|()| format!("C{}", random.usize(..CLASSES)));
        let role = format!("R{}", random.usize(..ROLES));
        let topic =
            random.choice([class.clone(), format!("{class}.CREATE"), role.clone(), "P[Int]".into()]).unwrap();
        let matchers = [&other, &role, "S", "P", "P[Cool]", &format!("{other}:D"), &format!("Str({other})")]
            .map(String::from);
        let value = random.choice(VALUES).unwrap();
        let questions = [
            ("method", format!("{class}.m")),
            ("check", format!("say {topic} ~~ {}", random.choice(matchers).unwrap())),
            ("mro", format!("say {class}.^mro.map(*.^name).join(' ')")),
            ("multi", format!("f({value})")),
            ("coercion", format!("g({value})")),
            ("build", format!("{class}.new; Nil")),
        ];
        for (kind, expression) in questions {
            let done = run(&format!("{source}{expression};"), None);
            let printed = done.output.lines().collect::<Vec<_>>().join(" ");
            let explanations = explain(&run(&source, Some(&expression)), &source);
            let succeeded = done.status == Status::Success;
            assert_eq!(
                predicted(kind, &explanations[0]),
                succeeded.then_some(printed),
                "seed {seed}: {expression}\n{source}{explanations:#?}"
            );
            *seen.entry((kind, succeeded && done.output != "False\n")).or_default() += 1;
        }
    }
    for kind in ["method", "check", "mro", "multi", "coercion"] {
        assert!(seen.contains_key(&(kind, true)) && seen.contains_key(&(kind, false)), "{seen:?}");
    }
    assert!(seen.contains_key(&("build", true)) && seen.contains_key(&("conflict", false)), "{seen:?}");
}
