//! The list of lessons, with the reader's progress.

use super::progress::Progress;
use super::{lesson_address, warning};
use crate::site::DocumentKeeper;
use quadrinity_lessons::{Catalogue, Lesson};
use yew::prelude::*;

/// `asked` is what the address names, if that is no lesson.
pub fn contents(Catalogue { lessons, .. }: &Catalogue, keeper: &DocumentKeeper, asked: &str) -> Html {
    let progress = Progress::load(keeper);
    let is_passed = |lesson: &Lesson| progress.has_passed(&lesson.slug);
    let passed = lessons.iter().filter(|lesson| is_passed(lesson)).count();
    let mut number = 1;
    let chapters = lessons.chunk_by(|one, next| one.chapter == next.chapter).map(|chapter| {
        let start = number.to_string();
        number += chapter.len();
        html! {
            <>
                <h3>{ &chapter[0].chapter }</h3>
                <ol class="lessons" {start}>
                    for lesson in chapter {
                        <li>
                            <a href={lesson_address(&lesson.slug)}>{ &lesson.title }</a>
                            if is_passed(lesson) { <span class="met" role="img" aria-label="passed">{ "✓" }</span> }
                        </li>
                    }
                </ol>
            </>
        }
    });
    html! {
        <>
            if !asked.is_empty() { { warning(&format!("There is no lesson “{asked}”. These are the ones there are.")) } }
            <h2 tabindex="-1" data-landing="">{ "Tutorial" }</h2>
            <p>{ "Each lesson is a short program to step through, and an exercise. Your answers are kept in this browser." }</p>
            <p class="standing">
                if let Some(next) = lessons.iter().find(|lesson| !is_passed(lesson)) {
                    <a class="button primary" href={lesson_address(&next.slug)}>
                        { if passed == 0 { "Start" } else { "Continue" } }
                    </a>
                }
                <span data-testid="passed">{ format!("{passed} of {} passed", lessons.len()) }</span>
            </p>
            { for chapters }
            <p class="aside credit">
                { "The Raku lessons follow two articles in Vadim Belman's series " }<cite>{ "Advanced Raku For Beginners" }</cite>
                { ": “Roles Or When One Is Many”, and the one on archetypes. Where Rakudo differs from them, they teach what Rakudo does." }
                { " The others follow articles by Andrew Whitworth (Parrot) and Takashi Kato (Sagittarius), and the SMOP project's description of p6opaque." }
            </p>
        </>
    }
}
