//! Files the trace's facts under the metaobjects, objects and searches that they concern.

use crate::history::History;
use quadrinity_core::Span;
use quadrinity_core::trace::{
    EventKind, LookupKind, LookupStep, ParrotEvent, PmcRef, SubRef, TypeId, VtableAnswer,
};
use std::collections::{BTreeMap, HashMap};

/// The node that draws each PMC.
pub type Nodes = HashMap<PmcRef, usize>;

pub struct Replay<'a> {
    pub history: &'a History<'a>,
    pub metaobjects: BTreeMap<TypeId, Metaobject<'a>>,
    pub objects: BTreeMap<u32, Object<'a>>,
    /// By the step at which each starts.
    pub lookups: BTreeMap<usize, Lookup<'a>>,
}

#[derive(Default)]
pub struct Metaobject<'a> {
    /// A built-in type has none until it gets its PMCProxy.
    pub made: Option<usize>,
    pub methods: Vec<Stored<'a>>,
    pub overrides: Vec<Stored<'a>>,
    pub attributes: Vec<(usize, &'a str)>,
    /// Each with whether it was refused.
    pub parents: Vec<(usize, PmcRef, bool)>,
    pub roles: Vec<(usize, TypeId, bool)>,
    /// Each MRO that it has had.
    pub orders: Vec<(usize, &'a [PmcRef])>,
    /// The attributes of its instances, each with the class that declares it.
    pub slots: &'a [(TypeId, String)],
}

/// An entry of a table of methods or of overrides.
pub struct Stored<'a> {
    pub step: usize,
    pub name: &'a str,
    pub sub: &'a SubRef,
    pub role: Option<TypeId>,
    /// The step at which another takes its place.
    pub until: Option<usize>,
    /// The steps at which a search or a vtable call ends here.
    pub used_at: Vec<usize>,
}

pub struct Object<'a> {
    pub step: usize,
    pub class: TypeId,
    pub slots: &'a [(TypeId, String)],
    /// Each use of a slot, with what was stored.
    pub uses: Vec<(usize, usize, Option<PmcRef>)>,
}

pub struct Lookup<'a> {
    pub start: usize,
    pub kind: LookupKind,
    pub invocant: PmcRef,
    pub name: &'a str,
    pub order: &'a [PmcRef],
    pub visits: Vec<Visit<'a>>,
    /// Missing if an exception cut the search short.
    pub end: Option<End<'a>>,
}

#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub step: usize,
    pub entry: PmcRef,
    pub result: LookupStep,
    pub rest: &'a [PmcRef],
}

#[derive(Clone, Copy)]
pub struct End<'a> {
    pub step: usize,
    pub found: Option<&'a SubRef>,
    pub hidden: &'a [TypeId],
}

pub fn metaobject(id: TypeId) -> PmcRef {
    PmcRef::Metaobject { id }
}

impl<'a> Replay<'a> {
    pub fn new(history: &'a History<'a>) -> Self {
        let mut replay = Self {
            history,
            metaobjects: BTreeMap::new(),
            objects: BTreeMap::new(),
            lookups: BTreeMap::new(),
        };
        for (step, event) in replay.events() {
            replay.file(step, event);
        }
        replay
    }

    pub fn events(&self) -> impl Iterator<Item = (usize, &'a ParrotEvent)> + use<'a> {
        (1..).zip(&self.history.outcome.events).filter_map(|(step, event)| match &event.kind {
            EventKind::Parrot(event) => Some((step, event)),
            _ => None,
        })
    }

    pub fn event(&self, step: usize) -> Option<&'a ParrotEvent> {
        if let EventKind::Parrot(event) = &self.history.outcome.events[step - 1].kind {
            Some(event)
        } else {
            None
        }
    }

    pub fn span(&self, step: usize) -> Option<Span> {
        self.history.outcome.events[step - 1].span
    }

    /// The step at which the search that `step` belongs to starts, or else `step` itself.
    pub fn start_of(&self, step: usize) -> usize {
        self.history.outcome.events[step - 1].within.map_or(step, |index| index as usize + 1)
    }

    fn record(&mut self, id: TypeId) -> &mut Metaobject<'a> {
        self.metaobjects.entry(id).or_default()
    }

    fn file(&mut self, step: usize, event: &'a ParrotEvent) {
        let stored = |name, sub, role| Stored { step, name, sub, role, until: None, used_at: Vec::new() };
        let start = self.start_of(step);
        match event {
            ParrotEvent::PmcMetaobjectMade { target, parents, .. } => {
                self.record(*target).made = Some(step);
                self.record(*target).parents.extend(parents.first().map(|&id| (step, metaobject(id), false)));
            }
            ParrotEvent::PmcSubStored { target, name, sub, overrides, .. } => {
                let record = self.record(*target);
                let table = if *overrides { &mut record.overrides } else { &mut record.methods };
                if *overrides && let Some(old) = table.iter_mut().rev().find(|old| old.name == name) {
                    old.until = Some(step);
                }
                table.push(stored(name, sub, None));
            }
            ParrotEvent::PmcAttributeAdded { target, name, .. } => {
                self.record(*target).attributes.push((step, name))
            }
            ParrotEvent::PmcParentAdded { target, parent, mro, .. } => {
                self.record(*target).parents.push((step, *parent, mro.is_empty()));
                self.file_order(step, *target, mro);
            }
            ParrotEvent::PmcRoleComposed { target, role, methods, conflict, .. } => {
                self.record(*target).roles.push((step, *role, conflict.is_some()));
                let copied = methods.iter().filter(|_| conflict.is_none());
                self.record(*target).methods.extend(copied.map(|(name, sub)| stored(name, sub, Some(*role))));
            }
            ParrotEvent::PmcObjectMade { object, class, mro, slots, .. } => {
                self.objects.insert(*object, Object { step, class: *class, slots, uses: Vec::new() });
                self.record(*class).slots = slots;
                self.file_order(step, *class, mro);
            }
            ParrotEvent::PmcAttributeUsed { object, slot, stored, .. } => {
                if let Some(object) = self.objects.get_mut(object) {
                    object.uses.push((step, *slot as usize, *stored));
                }
            }
            ParrotEvent::PmcLookupStarted { lookup, invocant, name, order, .. } => {
                let (kind, invocant) = (*lookup, *invocant);
                self.lookups.insert(
                    step,
                    Lookup { start, kind, invocant, name, order, visits: Vec::new(), end: None },
                );
            }
            ParrotEvent::PmcLookupStepped { entry, step: result, rest, .. } => {
                let Some(lookup) = self.lookups.get_mut(&start) else { return };
                lookup.visits.push(Visit { step, entry: *entry, result: *result, rest });
                let (name, entry_name) = (lookup.name, lookup.entry_name());
                match result {
                    LookupStep::Found | LookupStep::Cached => {
                        mark(&mut self.record(entry.type_id()).methods, name, step)
                    }
                    LookupStep::Overridden => {
                        mark(&mut self.record(entry.type_id()).overrides, entry_name, step)
                    }
                    _ => {}
                }
            }
            ParrotEvent::PmcLookupEnded { found, hidden, .. } => {
                if let Some(lookup) = self.lookups.get_mut(&start) {
                    lookup.end = Some(End { step, found: found.as_ref(), hidden });
                }
            }
            ParrotEvent::PmcVtableCalled { entry, answer: VtableAnswer::Override { owner, .. }, .. } => {
                mark(&mut self.record(*owner).overrides, entry, step);
            }
            _ => {}
        }
    }

    fn file_order(&mut self, step: usize, class: TypeId, mro: &'a [PmcRef]) {
        let orders = &mut self.record(class).orders;
        if mro.len() > 1 && orders.last().is_none_or(|(_, last)| *last != mro) {
            orders.push((step, mro));
        }
    }

    /// The PMCs to light at `step`.
    pub fn concerned(&self, step: usize) -> Vec<PmcRef> {
        let Some(event) = self.event(step) else { return Vec::new() };
        match event {
            ParrotEvent::PmcMetaobjectMade { target, .. }
            | ParrotEvent::PmcSubStored { target, .. }
            | ParrotEvent::PmcAttributeAdded { target, .. } => vec![metaobject(*target)],
            ParrotEvent::PmcParentAdded { target, parent, mro, blocked, .. } => {
                [&[metaobject(*target), *parent][..], mro, blocked].concat()
            }
            ParrotEvent::PmcMroInspected { mro, .. } => mro.clone(),
            ParrotEvent::PmcRoleComposed { target, role, conflict, .. } => {
                let earlier = conflict.as_ref().and_then(|conflict| conflict.supplied_by);
                [*target, *role].into_iter().chain(earlier).map(metaobject).collect()
            }
            &ParrotEvent::PmcObjectMade { object, class, .. }
            | &ParrotEvent::PmcAttributeUsed { object, class, .. } => {
                vec![PmcRef::Object { object, class }]
            }
            ParrotEvent::PmcTypeChecked { invocant, mro, .. } => [&[*invocant][..], mro].concat(),
            ParrotEvent::PmcLookupStarted { invocant: pmc, .. }
            | ParrotEvent::PmcLookupStepped { entry: pmc, .. } => {
                vec![*pmc]
            }
            ParrotEvent::PmcLookupEnded { .. } => {
                let lookup = self.lookups.get(&self.start_of(step));
                lookup.and_then(Lookup::winner).map(|visit| visit.entry).into_iter().collect()
            }
            ParrotEvent::PmcVtableCalled { invocant, answer, passed, hidden, .. } => {
                let owner = match answer {
                    VtableAnswer::Override { owner, .. } | VtableAnswer::Proxy { owner, .. } => Some(owner),
                    _ => hidden.first(),
                };
                passed.iter().chain(owner).map(|&id| metaobject(id)).chain([*invocant]).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn mark(table: &mut [Stored], name: &str, step: usize) {
    if let Some(stored) = table.iter_mut().rev().find(|stored| stored.name == name) {
        stored.used_at.push(step);
    }
}

impl<'a> Lookup<'a> {
    pub fn is_proposed(&self) -> bool {
        self.kind == LookupKind::FindClassMethod
    }

    pub fn entry_name(&self) -> &'static str {
        if self.is_proposed() { "find_class_method" } else { "find_method" }
    }

    /// The visit that gave the method.
    pub fn winner(&self) -> Option<&Visit<'a>> {
        self.end?.found?;
        self.visits
            .iter()
            .rev()
            .find(|visit| !matches!(visit.result, LookupStep::Missed | LookupStep::Skipped))
    }
}
