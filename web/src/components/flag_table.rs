//! The program's types against the archetype flags, and what each flag means.

use super::picture::PictureProps;
use crate::state::Attend;
use crate::tutorial::TermLink;
use quadrinity_core::trace::Archetype;
use quadrinity_diagram::internal::{FlagRow, explain_flag};
use yew::prelude::*;

/// Every step draws the table again, so it cannot be as long as a large program.
const SHOWN_ROWS: usize = 200;

#[component]
pub fn FlagTable(props: &PictureProps) -> Html {
    let shot = &props.shot;
    let rows: Vec<_> = shot.sketch().flag_table.iter().filter(|row| row.step <= shot.look.step).collect();
    html! {
        <div class="flags" tabindex="0" role="group" aria-label="Archetype flags">
            <div>
                <table data-testid="flags">
                    <thead>
                        <tr>
                            <td class="aside">{ "● has the flag" }<br />{ "○ from the type it wraps" }</td>
                            for &flag in Archetype::ALL {
                                <th scope="col" title={explain_flag(flag)}><span>{ flag.name() }</span></th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for rows.iter().take(SHOWN_ROWS).map(|row| table_row(row, props)) }</tbody>
                </table>
                if rows.len() > SHOWN_ROWS {
                    <p class="aside">{ format!("These are the first {SHOWN_ROWS} of {} types.", rows.len()) }</p>
                }
            </div>
            <dl>
                for &flag in Archetype::ALL {
                    <div><dt><TermLink term={flag.name()} /></dt>{ " " }<dd>{ explain_flag(flag) }</dd></div>
                }
            </dl>
        </div>
    }
}

fn table_row(row: &FlagRow, props: &PictureProps) -> Html {
    let is_selected = row.listing.is_some() && row.listing == props.shot.look.selected;
    let name = html! { <><code>{ &row.name }</code>{ " " }<span class="aside">{ row.kind.name() }</span></> };
    html! {
        <tr class={is_selected.then_some("selected")}>
            <th scope="row">
                if let Some(listing) = row.listing {
                    <button type="button" onclick={props.dispatch.reform(move |_| Attend::Select(listing).into())}>{ name }</button>
                } else {
                    { name }
                }
            </th>
            { for Archetype::ALL.iter().map(|&flag| cell(row, flag)) }
        </tr>
    }
}

fn cell(row: &FlagRow, flag: Archetype) -> Html {
    let (mark, verdict) = if row.passed_through.contains(&flag) {
        ("○", "is, through the type that it wraps,")
    } else if row.raised.contains(&flag) {
        ("●", "is")
    } else {
        ("", "is not")
    };
    html! { <td title={format!("{} {verdict} {}", row.name, flag.name())}>{ mark }</td> }
}
