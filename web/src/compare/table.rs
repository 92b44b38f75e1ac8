//! The table of one class.

use crate::components::parts::plural;
use quadrinity_diagram::internal::compare::Comparison;
use quadrinity_diagram::internal::compare::{Cell, ClassTable, GeneratedProgram, Verdict};
use yew::prelude::*;

pub fn class_table(class: &ClassTable, comparison: &Comparison) -> Html {
    let programs = &comparison.programs;
    let differing = class.rows.iter().filter(|row| row.cells.iter().any(|cell| cell.differs)).count();
    let is_known = class.rows.iter().flat_map(|row| &row.cells).all(|cell| cell.verdict != Verdict::Unknown);
    let summary = match differing {
        _ if !is_known => "not finished".to_owned(),
        0 => "all four agree".to_owned(),
        _ => format!("≠ differs from Raku in {differing} {}", plural(differing, "row")),
    };
    html! {
        <table aria-label={class.name.clone()}>
            <caption><code>{ &class.declaration }</code>{ " " }<span class="aside">{ summary }</span></caption>
            <thead>
                <tr>
                    <td />
                    for program in programs { <th scope="col">{ &program.title }</th> }
                </tr>
            </thead>
            <tbody>
                for row in &class.rows {
                    <tr>
                        <th scope="row">{ &row.title }</th>
                        for (cell, program) in row.cells.iter().zip(programs) { { answer(cell, comparison, program) } }
                    </tr>
                }
            </tbody>
        </table>
    }
}

fn answer(cell: &Cell, comparison: &Comparison, program: &GeneratedProgram) -> Html {
    let model = &program.title;
    let is_answer = cell.verdict == Verdict::Answered;
    html! {
        <td class={classes!(cell.differs.then_some("differs"), (!is_answer).then_some("no-answer"))}>
            // In a narrow pane the columns fold, and each cell names its own.
            <span class="model" aria-hidden="true">{ model }</span>
            if cell.differs { <span class="mark" role="img" aria-label="Differs from Raku:">{ "≠" }</span> }
            <span class="answer">{ &cell.text }</span>
            if let Some(remark) = &cell.remark { <small>{ remark }</small> }
            if let Some(reason) = &cell.reason {
                <p class="reason">
                    { reason }{ " " }
                    if let Some(line) = cell.line {
                        <a href={format!("{}&why-line={line}", super::address(comparison, program))}>{ format!("See it in {model}") }</a>
                    }
                </p>
            }
        </td>
    }
}
