//! In what order was this object built?

use super::Explanation;
use super::facts::{Facts, MOST_ITEMS};
use crate::prose::quoted;
use quadrinity_core::trace::{Build, BuildStep, Decision, Effect, MemberKind, MigrationResult, TypeId};

const MOST_STEPS: usize = 4 * MOST_ITEMS;

pub fn explain(facts: Facts, decision: &Decision, build: &Build) -> Explanation {
    let name = facts.name(build.class);
    let turns: Vec<&[BuildStep]> = build.steps.chunk_by(|one, next| one.class == next.class).collect();
    let classes: Vec<TypeId> = turns.iter().map(|turn| turn[0].class).collect();
    let verdict = match classes.len() {
        0 if build.finished => format!("{name} has no attribute to set, and no BUILD or TWEAK to run."),
        _ if build.mixin => "The object existed already, so only what was mixed in is built.".into(),
        0 | 1 => {
            "A class takes named arguments or runs BUILD, then fills in defaults, then runs TWEAK.".into()
        }
        _ => format!(
            "Each class is built in full before the next, least derived first: {}.",
            facts.order(&classes)
        ),
    };
    let (title, verdict) = match build.steps.last().filter(|step| step.effect == Effect::RequiredMissing) {
        Some(step) => (
            format!("Why could this {name} not be built?"),
            format!(
                "{} is required, and neither a named argument nor BUILD gave it a value.",
                quoted(&step.name)
            ),
        ),
        None => (format!("In what order was this {name} built?"), verdict),
    };
    let mut explanation = Explanation::of(decision, title, verdict);
    explanation.light([build.class]);
    for turn in turns {
        let class = turn[0].class;
        explanation.light(facts.path(build.class, class));
        let depth = usize::from(classes.len() > 1);
        if depth > 0 && explanation.sentences.len() < MOST_STEPS {
            explanation.say(facts.span(class), format!("{} has its turn.", facts.start(class)));
        }
        for step in turn {
            // What its default did says all there is to say of an attribute that was given no argument.
            let has_sequel =
                || turn.iter().any(|other| other.name == step.name && other.effect != step.effect);
            if explanation.sentences.len() < MOST_STEPS
                && !(step.effect == Effect::NoArgument && has_sequel())
            {
                explanation.say_at(depth, step.span, sentence(facts, build, step));
                explanation.light(facts.family(step.origin));
            }
        }
        submethods_of_roles(facts, &mut explanation, depth, class);
    }
    if !build.finished {
        explanation.say(None, "Building stopped there, and did not finish.");
    }
    // A built-in ancestor other than Any and Mu may take arguments in its own way.
    let mro = facts.mro(build.class).unwrap_or_default();
    if mro.iter().filter(|&&class| facts.is_builtin(class)).count() <= 2 {
        unused_arguments(&mut explanation, build);
    }
    explanation
}

fn sentence(facts: Facts, build: &Build, step: &BuildStep) -> String {
    let (name, origin) = (quoted(&step.name), facts.history.name_of(step.origin));
    let value = step.value.as_ref().map_or_else(String::new, |value| facts.value(value));
    let attribute = if step.origin == step.class { name.clone() } else { format!("{name}, from {origin},") };
    match step.effect {
        Effect::Called if facts.is_role(step.origin) => format!("The {name} of the role {origin} runs."),
        Effect::Called if step.origin != step.class => {
            format!("{origin}'s {name} runs again here: it is a method, and so is inherited.")
        }
        Effect::Called => format!("{origin}'s {name} runs."),
        Effect::FromArgument if build.mixin => {
            format!(
                "{attribute} is set to {value}. A value in parentheses initializes the one public attribute; a role's arguments go in brackets."
            )
        }
        Effect::FromArgument => format!("{attribute} is set to {value} by the named argument."),
        Effect::NoArgument if build.finished => {
            format!("{attribute} is given no argument, and has no default.")
        }
        Effect::NoArgument => format!("{attribute} is given no argument."),
        Effect::FromDefault => format!("{attribute} gets its default, {value}."),
        Effect::DefaultSkipped => format!("{attribute} has a value by now, so its default is not used."),
        Effect::RequiredPresent => format!("{attribute} is required, and has a value."),
        _ => format!("{attribute} is required, but has no value."),
    }
}

/// The rule of the language version that applied, if a role of `class` has a `BUILD` or a `TWEAK`.
fn submethods_of_roles(facts: Facts, explanation: &mut Explanation, depth: usize, class: TypeId) {
    let transfers = facts.transfers(class).filter(|transfer| {
        let member = &transfer.migration.member;
        matches!(&*member.name, "BUILD" | "TWEAK") && member.kind != MemberKind::PrivateMethod
    });
    for migration in transfers.map(|transfer| transfer.migration).take(MOST_ITEMS) {
        let (name, role) = (&migration.member.name, facts.history.name_of(migration.member.origin));
        let (span, text) = match migration.result {
            MigrationResult::Kept => (
                None,
                "Under 6.e a role keeps its submethods, and each runs, just before the class's own.".into(),
            ),
            MigrationResult::Overridden => {
                let remedy = if migration.member.kind == MemberKind::Submethod {
                    " Under 6.e both would run."
                } else {
                    ""
                };
                (
                    migration.member.span,
                    format!("The {name} of the role {role} does not run, because it was overridden.{remedy}"),
                )
            }
            _ => continue,
        };
        if explanation.sentences.iter().all(|sentence| sentence.text != text) {
            explanation.say_at(depth, span, text);
        }
    }
}

fn unused_arguments(explanation: &mut Explanation, build: &Build) {
    let calls = build.steps.iter().any(|step| step.effect == Effect::Called);
    for name in build.arguments.iter().filter_map(|argument| argument.name.as_deref()).take(MOST_ITEMS) {
        let sets = |step: &BuildStep| step.effect == Effect::FromArgument && step.name.get(2..) == Some(name);
        if build.finished && !build.steps.iter().any(sets) {
            let fate = if calls { "Only BUILD and TWEAK see it" } else { "It is ignored" };
            explanation
                .say(None, format!("The argument :{} sets no attribute by itself. {fate}.", quoted(name)));
        }
    }
    let is_own_build = |step: &BuildStep| step.name == "BUILD" && step.origin == step.class;
    if build.steps.iter().any(is_own_build) {
        explanation.say(
            None,
            "A class with a BUILD does not set its attributes from named arguments: its BUILD must.",
        );
    }
}
