//! Answers to "why?" about a Parrot run.

use super::replay::{Lookup, Replay, metaobject};
use super::sentences::{quoted, sub_name};
use crate::Explanation;
use crate::text::listed;
use quadrinity_core::Span;
use quadrinity_core::trace::{
    EventKind, LookupStep, ParrotEvent, PmcRef, RoleConflict, SubRef, TypeId, VtableAnswer,
};

const MOST_EXPLANATIONS: usize = 8;
const MOST_VISITS: usize = 30;

impl Replay<'_> {
    /// The decisions that the question is about, or else those of the instruction that failed. The latest comes
    /// first. What merely happened is left out if something was chosen.
    pub fn steps_to_explain(&self) -> Vec<usize> {
        let events = &self.history.outcome.events;
        let mut steps: Vec<usize> =
            self.events().map(|(step, _)| step).filter(|step| events[step - 1].asked).collect();
        if let ([], [earlier @ .., last]) = (&steps[..], &events[..])
            && matches!(last.kind, EventKind::Failed { .. })
            && earlier.last().is_some_and(|event| event.span == last.span)
        {
            steps.push(earlier.len());
        }
        let is_minor = |step: usize| match self.event(step) {
            Some(ParrotEvent::PmcVtableCalled { invocant: PmcRef::Builtin { .. }, hidden, .. }) => {
                hidden.is_empty()
            }
            Some(ParrotEvent::PmcAttributeUsed { hidden, .. }) => hidden.is_empty(),
            Some(ParrotEvent::PmcSubStored { .. } | ParrotEvent::PmcAttributeAdded { .. }) => true,
            event => matches!(
                event,
                Some(ParrotEvent::PmcMetaobjectMade { .. } | ParrotEvent::PmcObjectMade { .. })
            ),
        };
        steps.iter_mut().for_each(|step| *step = self.start_of(*step));
        if !steps.iter().all(|&step| is_minor(step)) {
            steps.retain(|&step| !is_minor(step));
        }
        steps.sort_by_key(|&step| std::cmp::Reverse(step));
        steps.dedup();
        steps.truncate(MOST_EXPLANATIONS);
        steps
    }

    /// Each with the steps whose nodes it lights.
    pub fn explanations(&self) -> Vec<(Explanation, Vec<usize>)> {
        let explain = |step: usize| {
            let Some(lookup) = self.lookups.get(&step) else {
                return Some((self.explain_event(step, self.event(step)?), vec![step]));
            };
            let steps = lookup.visits.iter().map(|visit| visit.step).chain([step]);
            Some((self.explain_lookup(lookup), steps.collect()))
        };
        let mut found: Vec<_> = self.steps_to_explain().into_iter().filter_map(explain).collect();
        if found.is_empty() {
            found.extend(
                crate::explain::failures(self.history).into_iter().map(|report| (report, Vec::new())),
            );
        }
        crate::explain::completed(self.history, found)
    }

    fn declared_at(&self, id: TypeId) -> Option<Span> {
        self.history[self.history.find(id)?].info.span
    }

    fn sub_span(&self, id: TypeId, overrides: bool, name: &str) -> Option<Span> {
        let record = self.metaobjects.get(&id)?;
        if overrides { &record.overrides } else { &record.methods }
            .iter()
            .find(|it| it.name == name)?
            .sub
            .span
    }

    fn explain_lookup(&self, lookup: &Lookup) -> Explanation {
        let (name, entry) = (quoted(lookup.name), lookup.entry_name());
        let title = match lookup.winner() {
            Some(winner) => format!("Why does {name} come from {}?", self.name(winner.entry)),
            None => format!("Why does {entry} find no {name}?"),
        };
        let last = lookup.end.map(|end| end.step).or(lookup.visits.last().map(|visit| visit.step));
        let span = self.span(lookup.start);
        let mut why = Explanation::new(title, self.end_sentence(lookup), span, last.unwrap_or(lookup.start));
        why.say(span, self.start_sentence(lookup));
        for visit in &lookup.visits[lookup.visits.len().saturating_sub(MOST_VISITS)..] {
            let id = visit.entry.type_id();
            let span = match visit.result {
                LookupStep::Found | LookupStep::Cached => self.sub_span(id, false, lookup.name),
                LookupStep::Overridden => self.sub_span(id, true, entry),
                _ => self.declared_at(id),
            };
            why.say_at(1, span, self.visit_sentence(lookup, visit));
            let method =
                self.metaobjects.get(&id).and_then(|it| it.methods.iter().find(|it| it.name == lookup.name));
            match (visit.result, method.filter(|method| method.step < visit.step)) {
                (LookupStep::Skipped, Some(method)) if visit.entry == metaobject(id) => {
                    why.say_at(
                        2,
                        method.sub.span,
                        format!("It has a {name}, which only find_class_method can reach."),
                    );
                }
                (LookupStep::Found, Some(method)) if let Some(role) = method.role => {
                    let text = format!("addrole copied it there from the role {}.", self.type_name(role));
                    why.say_at(2, self.span(method.step), text);
                }
                (LookupStep::Cached, _) => {
                    why.say_at(
                        2,
                        None,
                        "Nothing clears that cache, so a method that is added later cannot win.",
                    );
                }
                _ => {}
            }
        }
        for &id in lookup.end.map_or(&[][..], |end| end.hidden) {
            let text = format!("{} has a {name} too, but the search ends before it.", self.type_name(id));
            why.say(self.sub_span(id, false, lookup.name), text);
        }
        why
    }

    fn explain_event(&self, step: usize, event: &ParrotEvent) -> Explanation {
        let mut why =
            Explanation::new("What happens here?".into(), self.sentence(step, event), self.span(step), step);
        match event {
            ParrotEvent::PmcParentAdded { target, .. } => self.explain_order(&mut why, *target, step),
            ParrotEvent::PmcMroInspected { target, mro, .. } => {
                why.verdict = format!("The MRO of {} is {}.", self.type_name(*target), self.names(mro));
                let record = self.metaobjects.get(target);
                let added = record.and_then(|it| it.parents.iter().rev().find(|it| it.0 < step && !it.2));
                self.explain_order(&mut why, *target, added.map_or(step, |it| it.0));
            }
            ParrotEvent::PmcRoleComposed { target, role, methods, conflict, .. } => {
                self.explain_role(&mut why, [*target, *role], methods, conflict.as_ref());
            }
            ParrotEvent::PmcVtableCalled { invocant, entry, answer, passed, hidden, .. } => {
                why.title = format!("What does {entry} do for {}?", self.described(*invocant));
                self.explain_vtable(&mut why, *invocant, entry, answer, [passed, hidden]);
            }
            ParrotEvent::PmcAttributeUsed { class, hidden, .. } => {
                why.title = "Which attribute is this?".into();
                why.say(None, "Each class has its own attribute of a name. Without a class, the first in the MRO is meant.");
                for &slot in hidden {
                    why.say(None, format!("Another of that name is {}.", self.slot_name(*class, slot)));
                }
            }
            ParrotEvent::PmcTypeChecked { invocant, does, wanted, mro, result, .. } => {
                let check = if *does { "does" } else { "isa" };
                why.title =
                    format!("Why is {check} {} {result} for {}?", quoted(wanted), self.name(*invocant));
                why.say(None, format!("Its class answers for it, and that has the MRO {}.", self.names(mro)));
                for entry in mro {
                    let roles = self.metaobjects.get(&entry.type_id()).into_iter().flat_map(|it| &it.roles);
                    for &(added, role, _) in roles.filter(|it| it.0 < step && !it.2) {
                        let text = format!("{} took the role {}.", self.name(*entry), self.type_name(role));
                        why.say_at(1, self.span(added), text);
                    }
                }
                why.say(None, match does {
                    true => "does accepts those classes, their roles, and what a built-in type provides, such as 'array'.",
                    false => "isa accepts those classes, and also Object and Class. A role from addrole is none of them.",
                });
            }
            _ => {}
        }
        why
    }

    /// `added` is the step at which the class gained its latest parent.
    fn explain_order(&self, why: &mut Explanation, class: TypeId, added: usize) {
        let name = self.type_name(class);
        why.title = format!("Why does {name} have this MRO?");
        let Some(ParrotEvent::PmcParentAdded { orders, mro, blocked, .. }) = self.event(added) else {
            return why.say(None, format!("The program gave {name} no parent."));
        };
        let Some((parents, own)) = orders.split_last() else { return };
        why.say(
            self.span(added),
            format!("{name} comes first. C3 merges these orders, and keeps each of them:"),
        );
        for order in own.iter().filter(|order| !order.is_empty()) {
            let text = format!("{} has {}.", self.name(order[0]), self.names(order));
            why.say_at(1, self.declared_at(order[0].type_id()), text);
        }
        why.say_at(1, None, format!("The parents were added as {}.", self.names(parents)));

        let before = |entry: &PmcRef| -> Vec<PmcRef> {
            let pairs = orders.iter().flat_map(|order| order.windows(2));
            distinct(pairs.filter(|pair| pair[1] == *entry).map(|pair| pair[0]))
        };
        if mro.is_empty() {
            why.title = format!("Why does {name} have no MRO?");
        }
        for entry in distinct(mro.iter().chain(blocked).copied()) {
            let before = before(&entry);
            if before.len() > 1 || mro.is_empty() && !before.is_empty() {
                let before = listed(before.iter().map(|&it| self.name(it)));
                why.say(None, format!("{} has to wait until after {before}.", self.name(entry)));
            }
        }
        if mro.is_empty() {
            why.say(None, "So none of them can go next.");
        }
    }

    fn explain_role(
        &self,
        why: &mut Explanation,
        [class, role]: [TypeId; 2],
        methods: &[(String, SubRef)],
        conflict: Option<&RoleConflict>,
    ) {
        let (class, role) = (self.type_name(class), self.type_name(role));
        let Some(RoleConflict { name, existing, supplied_by, .. }) = conflict else {
            why.title = format!("What does {class} get from {role}?");
            for (name, sub) in methods.iter().take(MOST_VISITS) {
                why.say(sub.span, format!("Its method {} is now {}.", quoted(name), sub_name(sub)));
            }
            return why.say(None, format!("{role} does not join the MRO."));
        };
        why.title = format!("Why can {class} not take {role}?");
        let source =
            supplied_by.map_or("of its own".into(), |id| format!("from the role {}", self.type_name(id)));
        why.say(
            existing.span,
            format!("{class} has a method {} {source}: {}.", quoted(name), sub_name(existing)),
        );
        for (_, sub) in methods.iter().filter(|(other, _)| other == name) {
            why.say(sub.span, format!("{role} brings another: {}.", sub_name(sub)));
        }
        why.say(None, "addrole lets neither win, and copies none of the role's methods.");
    }

    fn explain_vtable(
        &self,
        why: &mut Explanation,
        invocant: PmcRef,
        entry: &str,
        answer: &VtableAnswer,
        [passed, hidden]: [&[TypeId]; 2],
    ) {
        let is_object = matches!(invocant, PmcRef::Object { .. });
        why.say(
            None,
            match is_object {
                true if entry == "init" => "Every class's init runs, from the end of the MRO to its start.",
                true => "An Object looks along its MRO for an override of each vtable entry that is called.",
                false => "A built-in PMC has a fixed vtable, and never looks for an override.",
            },
        );
        if !passed.is_empty() {
            why.say_at(1, None, format!("There is none in {}.", self.listed(passed)));
        }
        match answer {
            VtableAnswer::Override { owner, sub, .. } => {
                why.say_at(
                    1,
                    sub.span,
                    format!("{} overrides it with {}.", self.type_name(*owner), sub_name(sub)),
                );
            }
            VtableAnswer::Proxy { owner, .. } => {
                let text = format!(
                    "{} is a built-in type, so the object's own one takes the call.",
                    self.type_name(*owner)
                );
                why.say_at(1, None, text);
            }
            _ => {}
        }
        for &id in hidden {
            let fate = if is_object { "comes later in the MRO" } else { "is never called" };
            why.say(
                self.sub_span(id, true, entry),
                format!("The override in {} {fate}.", self.type_name(id)),
            );
        }
    }
}

fn distinct(entries: impl Iterator<Item = PmcRef>) -> Vec<PmcRef> {
    let mut seen = std::collections::HashSet::new();
    entries.filter(|&entry| seen.insert(entry)).collect()
}
