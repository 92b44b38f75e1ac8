//! What the call at a place in the program ran, in a few words for a tooltip.

use super::facts::Facts;
use crate::Hint;
use crate::history::History;
use crate::members::{self, Table};
use crate::sketch::hints::{MOST_LISTED, on_line};
use crate::text::listed;
use quadrinity_core::trace::{DecisionKind, MemberKind, Routine, Search};
use quadrinity_core::{Model, Outcome, Span};

/// `outcome` is of a run that was asked about the place of the method's `name`. Nothing if no call was made there.
pub fn call_hint(outcome: &Outcome, source: &str, name: &str) -> Option<Hint> {
    let history = &History::replay(outcome, source);
    if outcome.model != Model::Raku {
        let answer = (crate::models::declaration(outcome.model).explanations)(history)
            .into_iter()
            .find(|answer| answer.title.contains(name))?;
        return Some(Hint { title: name.to_owned(), lines: vec![answer.verdict], declaration: None });
    }
    let (facts, tables) = (Facts { history }, members::tables(history));
    let (mut title, mut lines, mut places) = (None, Vec::new(), Vec::new());
    for (search, routine) in calls(outcome, name) {
        let (line, place) = provenance(facts, &tables, source, search, routine);
        title.get_or_insert_with(|| format!("{} {}", noun(routine), search.name));
        if !lines.contains(&line) && lines.len() < MOST_LISTED {
            lines.push(line);
        }
        places.push(place);
    }
    Some(Hint { title: title?, lines, declaration: places.into_iter().flatten().next() })
}

/// The searches for `name` at the place, each with what then ran.
fn calls<'a>(outcome: &'a Outcome, name: &'a str) -> impl Iterator<Item = (&'a Search, Option<&'a Routine>)> {
    let here = outcome.decisions.iter().enumerate().filter(|(_, decision)| decision.distance == Some(0));
    here.filter_map(move |(index, decision)| {
        let DecisionKind::MethodSought(search) = &decision.kind else { return None };
        let mut after = outcome.decisions[index + 1..].iter().filter(|it| it.distance == Some(0));
        let chosen = after.next().and_then(|next| match &next.kind {
            DecisionKind::Dispatched { proto, contenders, .. } if proto.name == search.name => {
                contenders.iter().find(|contender| contender.reason.is_none()).map(|it| &it.routine)
            }
            _ => None,
        });
        (name.rsplit("::").next() == Some(&search.name)).then(|| (search, chosen.or(search.found.as_ref())))
    })
}

fn noun(routine: Option<&Routine>) -> &'static str {
    match routine.filter(|routine| !routine.builtin).and_then(|routine| routine.kind) {
        Some(MemberKind::MultiMethod) => "multi method",
        Some(MemberKind::Submethod) => "submethod",
        Some(MemberKind::Accessor) => "accessor",
        _ => "method",
    }
}

fn provenance(
    facts: Facts,
    tables: &[Table],
    source: &str,
    search: &Search,
    routine: Option<&Routine>,
) -> (String, Option<Span>) {
    let (history, class) = (facts.history, facts.name(search.class));
    let Some(routine) = routine else { return (format!("{class} has no such method."), None) };
    if routine.builtin {
        return (format!("{class} has it built in."), None);
    }
    if routine.name != search.name {
        return (format!("On {class}, the call goes to {}.", facts.routine(routine)), routine.span);
    }
    let is_meant = |it: &&members::Holding| {
        let is_accessor = it.kind == MemberKind::Accessor && routine.kind == Some(it.kind);
        it.is_held() && it.name == routine.name && (is_accessor || it.span == routine.span)
    };
    // The class that has a multi's proto shares the candidates of its ancestors.
    let first = search.holder.and_then(|holder| history.find(holder));
    let mut holders =
        first.into_iter().flat_map(|first| std::iter::once(first).chain(tables[first].order.iter().copied()));
    let (holder, holding) = holders
        .find_map(|holder| Some((facts.id(holder), tables[holder].holdings.iter().find(is_meant)?)))
        .unzip();
    let span = holding.and_then(|holding| holding.span).or(routine.span);
    let line = on_line(source, span);
    let declarer = holding.map(|it| facts.id(it.declarer)).or(routine.origin);
    let Some(declarer) = declarer.filter(|&declarer| declarer != search.class) else {
        return (format!("{class} has its own{line}."), span);
    };
    let via = holding.into_iter().flat_map(|holding| holding.via.iter().skip(1).map(|&role| facts.id(role)));
    let holder =
        holder.or(search.holder).filter(|&it| it != search.class && it != declarer && !facts.is_role(it));
    let between: Vec<String> = via.chain(holder).map(|each| facts.name(each)).collect();
    let way = if between.is_empty() { String::new() } else { format!(", through {}", listed(between)) };
    let kind = if facts.is_role(declarer) { "role" } else { "class" };
    (format!("{class} gets it from {kind} {}{line}{way}.", facts.name(declarer)), span)
}
