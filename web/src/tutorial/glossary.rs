//! The glossary, and the links that lead to it.

use super::{prose, warning};
use quadrinity_lessons::{Catalogue, term_slug};
use yew::prelude::*;

/// A context that says that the views' words have entries. An embedded playground has no glossary.
#[derive(Clone, Copy, PartialEq)]
pub struct GlossaryLinks;

#[derive(PartialEq, Properties)]
pub struct TermProps {
    pub term: &'static str,
}

/// A word, linked to its entry where there is one.
#[component]
pub fn TermLink(&TermProps { term }: &TermProps) -> Html {
    match use_context::<GlossaryLinks>() {
        Some(GlossaryLinks) => {
            html! { <a class="term" href={format!("#glossary={}", term_slug(term))}>{ term }</a> }
        }
        _ => term.into(),
    }
}

pub fn glossary(catalogue: &Catalogue, asked: &str) -> Html {
    let found = catalogue.term(asked);
    let landing = |is_here: bool| is_here.then_some("");
    html! {
        <>
            if found.is_none() && !asked.is_empty() { { warning(&format!("There is no entry for “{asked}”.")) } }
            <h2 tabindex="-1" data-landing={landing(found.is_none())}>{ "Glossary" }</h2>
            for topic in catalogue.glossary.chunk_by(|one, next| one.topic == next.topic) {
                <h3>{ &topic[0].topic }</h3>
                <dl class="glossary">
                    for term in topic {
                        <div tabindex="-1" data-landing={landing(found == Some(term))}>
                            <dt>{ &term.name }</dt>
                            <dd>{ prose(&term.meaning) }</dd>
                        </div>
                    }
                </dl>
            }
        </>
    }
}
