//! How was this value coerced?

use super::Explanation;
use super::facts::Facts;
use quadrinity_core::trace::{Attempt, Decision, Route, Shown, TypeId};

pub fn explain(
    facts: Facts,
    decision: &Decision,
    (value, class): (&Shown, TypeId),
    coercion: TypeId,
    attempts: &[Attempt],
    result: Option<&Shown>,
) -> Explanation {
    let info = facts.record(coercion).map(|record| record.info);
    let target = info.and_then(|info| info.wraps).unwrap_or(coercion);
    let source = info.and_then(|info| info.coerces_from).unwrap_or(coercion);
    let (shown, wanted) = (facts.value(value), facts.name(target));
    let taken = attempts.iter().find(|attempt| attempt.taken);
    let method = taken.and_then(|taken| taken.method.as_ref()).map(|method| match method.builtin {
        true => format!("the built-in method '{}'", method.name),
        false => facts.routine(method),
    });
    let verdict = match (taken.map(|taken| taken.route), method, result) {
        (Some(Route::Unchanged), ..) => format!("It matches {wanted} already, so nothing was called."),
        (Some(Route::Unacceptable), ..) => {
            format!("{} accepts only {}.", facts.name(coercion), facts.name(source))
        }
        (_, Some(method), Some(result)) => format!("By {method}, which gave {}.", facts.value(result)),
        (_, Some(method), None) => format!("It was handed to {method}, which gave no {wanted}."),
        _ => "None of the three ways of coercing takes it.".into(),
    };
    let title = match result {
        Some(_) => format!("How was {shown} coerced to {wanted}?"),
        None => format!("Why could {shown} not be coerced to {wanted}?"),
    };
    let mut explanation = Explanation::of(decision, title, verdict);
    for attempt in attempts {
        let (ordinal, owner, name) = match attempt.route {
            Route::TargetMethod => (
                "First, the value's method that is named after the target",
                facts.name(class),
                wanted.as_str(),
            ),
            Route::Coerce => ("Second, the target's COERCE", wanted.clone(), "COERCE"),
            Route::New => ("Third, the target's new", wanted.clone(), "new"),
            _ => continue,
        };
        let finding = match (&attempt.method, attempt.taken) {
            (None, _) if attempt.route == Route::TargetMethod => format!("{owner} has none"),
            (None, _) => format!("{owner} has no '{name}'"),
            (Some(_), true) => format!("{owner} has one that takes it"),
            (Some(method), false) if method.builtin && attempt.route == Route::New => {
                "the built-in one does not count".into()
            }
            (Some(_), false) => format!("{owner} has one, but it does not take {shown}"),
        };
        explanation
            .say(attempt.method.as_ref().and_then(|method| method.span), format!("{ordinal}: {finding}."));
    }
    explanation.light([class, coercion, target]);
    explanation
}
