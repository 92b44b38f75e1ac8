//! A lesson's exercise: its goals, what checking them found, the hint and the solution.

use super::lesson::LessonProps;
use super::lesson_job::{LessonJob, Reply, Task, use_lesson_job};
use super::progress::Progress;
use super::prose;
use crate::components::parts::model_title;
use crate::document::Program;
use js_sys::encode_uri_component;
use quadrinity_core::Model;
use quadrinity_diagram::internal::policy_name;
use quadrinity_lessons::{Check, Finding, Lesson, Probe, Verdict};
use yew::prelude::*;

#[component]
pub fn Exercise(props: &LessonProps) -> Html {
    let (lesson, program) = (props.lesson(), &props.pane.state.program);
    let (asked, attempts) = (use_state(|| None::<LessonJob>), use_mut_ref(|| 0));
    let reply = use_lesson_job(&props.pane.host, (*asked).clone());

    let has_passed = matches!(&reply, Some(Reply::Verdict(verdict)) if verdict.passed());
    let (keeper, slug) = (props.keeper.clone(), lesson.slug.clone());
    use_effect_with(has_passed, move |&has_passed| {
        if has_passed {
            Progress::record_pass(&keeper, &slug);
        }
    });

    let mismatch = mismatch(lesson, program).filter(|_| props.is_open());
    let is_mismatched = mismatch.is_some();
    let check = {
        let (asked, program, checks) = (asked.setter(), program.clone(), lesson.checks.clone());
        move |_| {
            *attempts.borrow_mut() += 1;
            let task = Task::Check { checks: checks.clone(), attempt: *attempts.borrow() };
            asked.set((!is_mismatched).then(|| LessonJob { program: program.clone(), task }));
        }
    };
    let findings = match &reply {
        Some(Reply::Verdict(Verdict::Checked(findings))) => &findings[..],
        _ => &[],
    };
    // The findings stay in sight while the reader works on them, but no longer count.
    let is_stale = asked.as_ref().is_some_and(|asked| asked.program != *program);
    let (state, summary) = match &reply {
        _ if is_mismatched => ("failed", mismatch.unwrap_or_default()),
        None if asked.is_some() => ("checking", "Checking…".to_owned()),
        Some(_) if is_stale => ("stale", "The program has changed since it was checked.".to_owned()),
        Some(reply) => summarize(reply),
        None if Progress::load(&props.keeper).has_passed(&lesson.slug) => {
            ("idle", "You have passed this one.".to_owned())
        }
        None => ("idle", String::new()),
    };
    html! {
        <section class="exercise" aria-label="Exercise" data-verdict={state}>
            <h3>{ "Exercise" }</h3>
            { prose(&lesson.exercise) }
            <ul class="goals" aria-label="Goals">
                { for lesson.checks.iter().enumerate().map(|(index, check)| goal(check, findings.get(index))) }
            </ul>
            <div class="standing">
                <button type="button" class="button primary" disabled={!props.is_open()} onclick={check}>{ "Check" }</button>
                <p role="status" data-testid="verdict">{ summary }</p>
            </div>
            <details><summary>{ "Hint" }</summary>{ prose(&lesson.hint) }</details>
            <details>
                <summary>{ "Solution" }</summary>
                <pre tabindex="0" role="group" aria-label="The solution's program">{ &lesson.solution }</pre>
                <p class="aside">
                    <a href={solution_address(lesson)}>{ "Run it" }</a>{ ", and then go Back. Your own answer is kept." }
                </p>
            </details>
        </section>
    }
}

/// Under another model, the checks would fail or pass for reasons that are not the lesson's.
fn mismatch(lesson: &Lesson, program: &Program) -> Option<String> {
    if program.model != lesson.model {
        let (wanted, chosen) = (model_title(lesson.model), model_title(program.model));
        return Some(format!(
            "This exercise is for {wanted}, but the model has been changed to {chosen}. Change it back to check."
        ));
    }
    let has_other_slots = program.model == Model::Scheme && program.slots != lesson.slots;
    has_other_slots.then(|| {
        format!("This exercise is for the slots “{}”. Change them back to check.", policy_name(lesson.slots))
    })
}

fn summarize(reply: &Reply) -> (&'static str, String) {
    let text = match reply {
        Reply::Verdict(verdict) if verdict.passed() => {
            return ("passed", "Passed. Every goal is met.".to_owned());
        }
        Reply::Verdict(Verdict::Checked(findings)) => {
            let met = findings.iter().filter(|finding| **finding == Finding::Met).count();
            format!("Not yet: {met} of {} goals met.", findings.len())
        }
        Reply::Verdict(Verdict::DidNotRun { line, reason }) => {
            let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
            format!("Not yet: the program stops{place}. {reason}")
        }
        Reply::Step(_) | Reply::Lost => "The check could not be finished. Try again.".to_owned(),
    };
    ("failed", text)
}

fn goal(check: &Check, finding: Option<&Finding>) -> Html {
    let (class, mark, label) = match finding {
        None => ("untried", "○", "not checked"),
        Some(Finding::Met) => ("met", "✓", "met"),
        Some(_) => ("unmet", "✗", "not met"),
    };
    let subject = || match &check.probe {
        Probe::Expression(code) if !code.contains(['{', '\n']) => {
            html! { <code>{ code }</code> }
        }
        Probe::Event(kind) => html! { <>{ "Counting the " }<code>{ kind }</code>{ " steps" }</> },
        _ => "Trying it".into(),
    };
    html! {
        <li>
            <span {class} role="img" aria-label={label}>{ mark }</span>
            <div>
                { &check.goal }
                if let Some(Finding::Gave(value)) = finding {
                    <p class="aside">
                        { subject() }{ " gave " }
                        if value.is_empty() { { "nothing" } } else { <code>{ value }</code> }
                        { ", not " }<code>{ &check.expect }</code>{ "." }
                    </p>
                } else if let Some(Finding::Failed(reason)) = finding {
                    <p class="aside">{ subject() }{ " failed: " }{ reason }</p>
                }
            </div>
        </li>
    }
}

/// The solution opens as a program of its own, so that it cannot replace the reader's answer.
fn solution_address(Lesson { solution, model, slots, view, .. }: &Lesson) -> String {
    let code = String::from(encode_uri_component(solution));
    format!("#code={code}&model={}&slots={}&view={}", model.name(), slots.name(), view.name())
}
