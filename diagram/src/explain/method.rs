//! Why did this method run, or none?

use super::facts::{Facts, MOST_ITEMS, agreeing, opening};
use super::{Explanation, identity, redispatch};
use crate::history::{Origin, Transfer};
use crate::prose::quoted;
use crate::{Kind, Relation};
use quadrinity_core::trace::Member;
use quadrinity_core::trace::{
    Decision, EventKind, Manner, MemberKind, MigrationResult, Routine, Search, Table, TypeId,
};
use quadrinity_core::trace::{DecisionKind, Shown};

pub fn search(facts: Facts, index: usize, decision: &Decision, search: &Search) -> Explanation {
    let (title, verdict) = headline(facts, search);
    let mut explanation = Explanation::of(decision, title, verdict);
    if let Some(DecisionKind::Delegated { through, rule, delegate, method, .. }) =
        facts.history.outcome.decisions.get(index + 1).map(|next| &next.kind)
    {
        delegation(facts, &mut explanation, search, (through, rule.as_deref()), (delegate, method));
        return explanation;
    }
    if search.manner == Manner::Inspected && facts.is_role(search.class) {
        let mut members = facts
            .history
            .records
            .iter()
            .filter(|it| it.kind == Kind::Candidate && facts.family(it.info.id).contains(&search.class));
        let declared =
            members.find_map(|it| it.members.iter().find(|(_, member)| member.name == search.name));
        explanation.verdict = match &search.found {
            Some(found) => format!("A role answers with the methods that it declares, and that has {}.", facts.routine(found)),
            None => "A role answers only with what its candidate without parameters declares. Its roles' methods arrive when it is composed.".into(),
        };
        explanation.span = declared.and_then(|(_, member)| member.span);
        explanation.light(facts.family(search.class));
        return explanation;
    }
    explanation.light([search.class]);
    let enclosing = decision.within.and_then(|event| facts.history.outcome.events.get(event as usize));
    if let Some(&EventKind::CompositionStarted { target, .. }) = enclosing.map(|event| &event.kind) {
        let text = format!(
            "The call was made while {} was composing, which is when its roles' members move in.",
            facts.the(target)
        );
        explanation.say(facts.span(target), text);
    }
    match search.manner {
        Manner::How => {}
        Manner::Private { owner, .. } => private(facts, &mut explanation, search, owner),
        Manner::Qualified { related: false, .. } => {}
        Manner::Qualified { qualifier, .. } if facts.is_role(qualifier) => {
            through_role(facts, &mut explanation, search, qualifier)
        }
        _ => along_mro(facts, &mut explanation, search),
    }
    if search.found.as_ref().is_some_and(|found| found.wrapped) {
        explanation.say(None, "The method is wrapped, so its wrappers run first and decide whether it does.");
    }
    let mut later = hidden(search).filter(|_| search.manner == Manner::Ordinary).peekable();
    while let Some((table, method)) = later.next_if(|(table, _)| table.hidden) {
        let text =
            format!("A callsame skips {}, because of 'hides' or 'is hidden'.", facts.name(table.holder));
        explanation.say(method.span, text);
    }
    let can_defer = |found: &Routine| {
        search.manner != Manner::Inspected && found.kind == Some(MemberKind::Method) && !found.builtin
    };
    if !redispatch::follow(facts, &mut explanation, index)
        && let Some((_, next)) = later.next().filter(|_| search.found.as_ref().is_some_and(can_defer))
    {
        explanation.say(next.span, format!("A callsame would go next to {}.", facts.routine(next)));
    }
    explanation
}

fn headline(facts: Facts, search: &Search) -> (String, String) {
    let (class, name) = (facts.name(search.class), quoted(&search.name));
    let call = match search.manner {
        Manner::Private { .. } => format!("!{name}"),
        Manner::Qualified { qualifier, .. } => format!(".{}::{name}", facts.name(qualifier)),
        _ => format!(".{name}"),
    };
    let title = match &search.found {
        Some(found) if search.manner == Manner::Inspected => {
            format!("Why does asking {class} for '{name}' give {}?", facts.routine(found))
        }
        None if search.manner == Manner::Inspected => {
            format!("Why does asking {class} for '{name}' give no method?")
        }
        Some(found) => format!("Why did {call} on {class} run {}?", facts.routine(found)),
        None if matches!(search.manner, Manner::Qualified { .. }) => {
            format!("Why did {call} on {class} fail?")
        }
        None => format!("Why did {call} on {class} find no method?"),
    };
    let holder = search.holder.map(|holder| facts.subject(holder));
    let verdict = match (search.manner, holder) {
        (Manner::How, _) => {
            format!("The HOW of {class} has its own find_method, which decides in place of the MRO.")
        }
        (Manner::Fallback, _) => {
            format!("No class in the search order has '{name}', so a fallback takes the call.")
        }
        (Manner::Private { owner, .. }, _) => {
            let has = if search.found.is_some() { "has it" } else { "has none of that name" };
            format!("A private call looks only in {}, which {has}.", facts.name(owner))
        }
        (Manner::Qualified { qualifier, related: false, .. }, _) => {
            format!("{class} neither inherits from {} nor does it.", facts.name(qualifier))
        }
        (Manner::Qualified { qualifier, .. }, holder) if facts.is_role(qualifier) => {
            let role = facts.name(qualifier);
            match (search.tables.len(), holder) {
                (_, Some(_)) => {
                    format!("Naming {role} goes straight to that role's own '{name}', whatever overrides it.")
                }
                (0, _) => format!("{class} has no concretization of {role}."),
                (1, _) => format!("The role {role} has no '{name}'."),
                (count, _) => {
                    format!("{role} was composed {count} times, and the name does not say which is meant.")
                }
            }
        }
        (Manner::Qualified { qualifier, .. }, Some(holder)) => {
            format!("{holder} is the first class to have '{name}', searching from {}.", facts.name(qualifier))
        }
        (_, Some(holder)) => format!("{holder} is the first class in the search order to have '{name}'."),
        (_, None) => format!("No class in the search order has a '{name}' that {class} can use."),
    };
    (title, verdict)
}

fn delegation(
    facts: Facts,
    explanation: &mut Explanation,
    search: &Search,
    (through, rule): (&str, Option<&str>),
    (delegate, method): (&Shown, &str),
) {
    let (class, name, shown) = (facts.name(search.class), quoted(&search.name), quoted(through));
    let classes: Vec<TypeId> = search.tables.iter().map(|table| table.holder).collect();
    let declared =
        classes.iter().find_map(|&class| member_named(facts, class, &|member| member.name == through));
    let owner = declared.map_or(class.clone(), |member| facts.history.name_of(member.origin).to_owned());
    explanation.title = format!("Why did .{name} on {class} go to {shown}?");
    explanation.verdict = match rule {
        None => format!(
            "{owner} delegates it: {shown} is declared with 'handles', which gave the class a method '{name}' that passes the call on."
        ),
        Some(rule) => format!(
            "No class in the search order has '{name}', so it is delegated: {shown} of {owner} handles {rule}, which covers that name."
        ),
    };
    explanation.say(
        facts.span(search.class),
        format!("The search order is the MRO of {class}: {}.", facts.order(&classes)),
    );
    let text =
        format!("{shown} gave {}, so the call became .{} on that.", facts.value(delegate), quoted(method));
    explanation.say(declared.and_then(|member| member.span), text);
    explanation.light([search.class]);
    explanation.light(declared.into_iter().flat_map(|member| facts.path(search.class, member.origin)));
}

/// A member that `class` declares, or got from a role.
fn member_named<'a>(
    facts: Facts<'a>,
    class: TypeId,
    is_wanted: &dyn Fn(&Member) -> bool,
) -> Option<&'a Member> {
    let record = facts.record(class)?;
    let moved = record
        .incoming
        .iter()
        .filter(|it| it.migration.result == MigrationResult::Moved)
        .map(|it| &it.migration.member);
    record.members.iter().map(|&(_, member)| member).chain(moved).find(|member| is_wanted(member))
}

/// Whether the search had nothing to choose between.
pub fn is_obvious(facts: Facts, search: &Search) -> bool {
    let overrides = |transfer: &Transfer| transfer.migration.member.name == search.name;
    search.manner == Manner::Ordinary
        && search.holder == Some(search.class)
        && hidden(search).all(|(_, method)| method.builtin)
        && !facts.transfers(search.class).any(overrides)
}

fn is_submethod(table: &Table) -> bool {
    table.method.as_ref().is_some_and(|method| method.kind == Some(MemberKind::Submethod))
}

fn holder_position(search: &Search) -> usize {
    search.tables.iter().position(|table| Some(table.holder) == search.holder).unwrap_or(search.tables.len())
}

/// The methods that the one found hides.
fn hidden(search: &Search) -> impl Iterator<Item = (&Table, &Routine)> {
    let later = search.tables.iter().skip(holder_position(search) + 1).filter(|table| !is_submethod(table));
    later.filter_map(|table| Some((table, table.method.as_ref()?)))
}

fn along_mro(facts: Facts, explanation: &mut Explanation, search: &Search) {
    let classes: Vec<TypeId> = search.tables.iter().map(|table| table.holder).collect();
    let (Some(&first), name) = (classes.first(), quoted(&search.name)) else {
        return explanation.say(None, format!("{} has no MRO to search.", facts.start(search.class)));
    };
    if first != search.class && !matches!(search.manner, Manner::Qualified { .. }) {
        let text = format!("{} leaves this call to {}.", facts.start(search.class), facts.name(first));
        explanation.say(facts.span(search.class), text);
    }
    if let Some(text) = identity::made_class(facts, first) {
        explanation.say(facts.span(first), text);
    }
    let order = format!("The search order is the MRO of {}: {}.", facts.name(first), facts.order(&classes));
    explanation.say(facts.span(first), order);

    let position = holder_position(search);
    explanation.light(classes.iter().copied().take(position + 1));
    let (submethods, empty): (Vec<&Table>, _) =
        search.tables[..position].iter().partition(|it| is_submethod(it));
    if !empty.is_empty() && search.holder.is_some() {
        let empty: Vec<TypeId> = empty.iter().map(|table| table.holder).collect();
        explanation.say(
            None,
            format!("{} {} no '{name}'.", facts.names(&empty), agreeing(empty.len(), "has", "have")),
        );
    }
    for submethod in submethods.iter().take(MOST_ITEMS).flat_map(|table| &table.method) {
        let text =
            format!("{} is passed over, because submethods are not inherited.", facts.routine(submethod));
        explanation.say(submethod.span, opening(text));
    }
    let (Some(holder), Some(found)) = (search.holder, &search.found) else { return };
    source(facts, explanation, holder, found, &search.name);
    overridden(facts, explanation, holder, &search.name);

    let is_pun = |class| matches!(facts.origin(class), Origin::Punned { .. });
    let holders: Vec<TypeId> = hidden(search).map(|(table, _)| table.holder).collect();
    if holders.len() > 3 {
        return explanation.say(None, format!("It hides the later ones, in {}.", facts.order(&holders)));
    }
    for (table, method) in hidden(search) {
        let name = facts.name(table.holder);
        let inherited = if method.origin == Some(table.holder) || is_pun(table.holder) {
            String::new()
        } else {
            format!(" in {name}")
        };
        explanation
            .say(method.span, format!("It hides {}{inherited}, which comes later.", facts.routine(method)));
        if is_pun(holder) && is_pun(table.holder) {
            let text = format!(
                "That is no conflict: 'is' inherits from the puns of {} and {name}, and only 'does' checks for conflicts.",
                facts.name(holder)
            );
            explanation.say_at(1, facts.span(first), text);
        }
    }
}

/// How `found` came to be in the table of `holder`.
fn source(facts: Facts, explanation: &mut Explanation, holder: TypeId, found: &Routine, name: &str) {
    let (class, shown) = (facts.subject(holder), quoted(name));
    let role = found.origin.filter(|&origin| facts.is_role(origin));
    let text = match (role, found.kind) {
        (None, _) if found.builtin => format!("{class} has '{shown}' built in."),
        (Some(role), _) => {
            format!(
                "{class} got '{shown}' from the role {}: composing copied it into the class.",
                facts.history.name_of(role)
            )
        }
        (_, Some(MemberKind::Accessor)) => {
            let attribute = member_named(facts, holder, &|it| {
                it.kind == MemberKind::Attribute && it.name.get(2..) == Some(name)
            });
            match attribute.filter(|attribute| attribute.origin != holder) {
                Some(Member { name, origin, .. }) => {
                    explanation.light(facts.path(holder, *origin));
                    format!(
                        "{class} has '{shown}' as the accessor of {}, which the role {} declares: composing copied the attribute into the class.",
                        quoted(name),
                        facts.history.name_of(*origin)
                    )
                }
                None => format!("{class} has '{shown}' as the accessor of a public attribute."),
            }
        }
        (_, Some(MemberKind::MultiMethod)) => {
            format!("{class} has the proto '{shown}', which goes on to choose a candidate.")
        }
        _ if found.origin == Some(holder) => format!("{class} declares '{shown}' itself."),
        _ => format!("'{shown}' was added to {class} through its HOW."),
    };
    explanation.say(found.span, text);
    if let Some(role) = role.filter(|_| !found.builtin) {
        explanation.light(facts.path(holder, role));
        if let Some(concretization) = facts.concretization_of(holder, role) {
            identity::journey(facts, explanation, 1, concretization);
        }
        let mut own = facts.record(holder).into_iter().flat_map(|record| &record.members);
        if let Some((_, private)) =
            own.find(|(_, it)| it.kind == MemberKind::Attribute && it.name.get(2..) == Some(name))
        {
            let text =
                format!("{class}'s {} makes no accessor, so it overrides nothing.", quoted(&private.name));
            explanation.say(private.span, text);
        }
    }
}

/// The roles' methods that never reached the table of `holder`.
fn overridden(facts: Facts, explanation: &mut Explanation, holder: TypeId, name: &str) {
    let losers = facts.transfers(holder).filter(|transfer| {
        let member = &transfer.migration.member;
        transfer.migration.result == MigrationResult::Overridden
            && member.name == name
            && member.kind != MemberKind::PrivateMethod
    });
    for transfer in losers.take(MOST_ITEMS) {
        let (member, shown) = (&transfer.migration.member, quoted(name));
        let role = facts.history.name_of(member.origin);
        let winner = facts.name(facts.id(transfer.target));
        let text = format!(
            "The role {role} has '{shown}' too, but {winner}'s own overrode it, so it was never copied in."
        );
        explanation.say(member.span, text);
        let text = format!(
            "A role is not in the MRO, so callsame cannot reach it. Call it as self.{role}::{shown}."
        );
        explanation.say_at(1, None, text);
        explanation.light(facts.path(holder, member.origin));
    }
}

fn private(facts: Facts, explanation: &mut Explanation, search: &Search, owner: TypeId) {
    let name = facts.name(owner);
    explanation.light([owner]);
    explanation.say(facts.span(owner), format!("The call is tied to {name}: the class that it names, or else the one that declared or composed the calling code."));
    if let Some(text) = identity::made_class(facts, owner) {
        explanation.say_at(1, None, text);
    }
    if let Some(found) = &search.found {
        source(facts, explanation, owner, found, &search.name);
    }
    let others = search.tables.iter().filter(|table| table.holder != owner);
    for (holder, method) in
        others.filter_map(|table| Some((table.holder, table.method.as_ref()?))).take(MOST_ITEMS)
    {
        let text = format!(
            "{} has a private '{}', but private methods are not inherited and do not override.",
            facts.name(holder),
            quoted(&search.name)
        );
        explanation.say(method.span, text);
        explanation.light([holder]);
    }
}

/// A qualified call that names a role, whose tables are the concretizations that it could mean.
fn through_role(facts: Facts, explanation: &mut Explanation, search: &Search, role: TypeId) {
    for table in search.tables.iter().take(MOST_ITEMS) {
        let class = facts.consumer(table.holder);
        let text = format!("{} keeps a concretization of {}.", facts.start(class), facts.name(table.holder));
        explanation.say(table.method.as_ref().and_then(|method| method.span).or(facts.span(class)), text);
        if search.tables.len() == 1 {
            identity::journey(facts, explanation, 1, table.holder);
            if class != search.class {
                explanation.say_at(
                    1,
                    None,
                    format!(
                        "{} has it through its ancestor {}.",
                        facts.name(search.class),
                        facts.name(class)
                    ),
                );
            }
        }
        explanation.light(facts.path(search.class, table.holder));
    }
    if search.tables.len() > 1 && facts.kind(role) == Some(Kind::Group) {
        let outer = |table: &Table| facts.linking(Relation::Composes, table.holder).first().copied();
        let owner = search.tables.first().and_then(outer).unwrap_or(search.class);
        let text = format!(
            "To tell them apart, wrap each in a role of its own, let {} do those, and name the one that you mean.",
            facts.name(owner)
        );
        explanation.say(facts.span(owner), text);
    }
}
