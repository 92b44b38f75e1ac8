//! How decisions reach the trace.

use super::objects::generics::{MethodId, Specializer};
use super::value::{GenericId, Symbol};
use super::vm::Vm;
use crate::collections::HashMap;
use crate::trace::{
    EventKind, SchemeEvent, SchemeGeneric, SchemeMethod, SchemeSpecializer, TypeId, TypeInfo, TypeKind,
};
use alloc::{string::String, vec, vec::Vec};
use core::hash::{BuildHasher, Hash};
use rustc_hash::FxBuildHasher;

/// Events grow with the hierarchy, so the trace is also full at this many entries for each event allowed.
const ENTRIES_PER_EVENT: usize = 8;

#[derive(Default)]
pub(crate) struct Recording {
    /// The latest event about each subject at each place.
    events: HashMap<u64, u32>,
    entries: usize,
}

impl Vm<'_> {
    /// Gives the event's index. `make` runs only while recording.
    #[inline]
    pub fn record(&mut self, within: Option<u32>, make: impl FnOnce(&Self) -> SchemeEvent) -> Option<u32> {
        self.session.trace.recording.then(|| make(self)).and_then(|event| self.push_event(event, within))
    }

    fn push_event(&mut self, event: SchemeEvent, within: Option<u32>) -> Option<u32> {
        let entries = &mut self.recording.entries;
        event.for_each_type(&mut |_| *entries += 1);
        *entries += match &event {
            SchemeEvent::ClassDefined { direct_slots, .. } => direct_slots.len(),
            SchemeEvent::SlotsComputed { slots, .. } => slots.len(),
            SchemeEvent::InstanceFilled { slots, .. } => slots.len(),
            SchemeEvent::GenericApplied { applicable, rejected, .. } => applicable.len() + rejected.len(),
            _ => 0,
        };
        let fits = *entries / ENTRIES_PER_EVENT <= self.session.limits.trace_events;
        let trace = &mut self.session.trace;
        trace.within = within;
        trace.record(if fits { EventKind::Scheme(event) } else { EventKind::TraceFull }, self.site);
        trace.within = None;
        trace.recording &= fits;
        trace.recording.then(|| trace.events.len() as u32 - 1)
    }

    /// Whether to record a decision that a loop may repeat.
    pub fn wants(&mut self, subject: &impl Hash) -> bool {
        self.session.trace.recording && self.session.trace.wants(self.site, FxBuildHasher.hash_one(subject))
    }

    /// Records such a decision if it is wanted, and gives the event that describes it either way.
    pub fn record_once(
        &mut self,
        subject: &impl Hash,
        make: impl FnOnce(&Self) -> SchemeEvent,
    ) -> Option<u32> {
        let key = FxBuildHasher.hash_one((subject, self.site));
        if self.wants(&key) {
            let event = self.record(None, make)?;
            self.recording.events.insert(key, event);
        }
        self.recording.events.get(&key).copied()
    }

    pub fn note_inspection(&mut self, class: TypeId, slots: bool) {
        let is_ours = self.meta.classes[class].span.is_some();
        if is_ours && self.session.trace.is_asked(self.site) && self.wants(&("inspection", class, slots)) {
            self.record(None, |_| SchemeEvent::ClassInspected { class, slots });
        }
    }

    /// A name, cut short if a program has made an absurd one.
    pub fn label(&self, name: Symbol) -> String {
        self.name(name).chars().take(200).collect()
    }

    pub fn describe_generic(&self, generic: GenericId) -> SchemeGeneric {
        SchemeGeneric { id: generic.0, name: self.label(self.meta.generics[generic].name) }
    }

    pub fn describe_method(&self, id: MethodId) -> SchemeMethod {
        let method = &self.meta.methods[id];
        let specializers = method.specializers.iter().map(|specializer| match *specializer {
            Specializer::Class(class) => SchemeSpecializer::Class(class),
            Specializer::Eql(value) => SchemeSpecializer::Eql(self.brief(value)),
        });
        let (qualifier, rest, span) = (method.qualifier, method.rest, method.span);
        SchemeMethod { id: id.0, qualifier, specializers: specializers.collect(), rest, span }
    }

    pub fn mentioned_types(&self) -> Vec<TypeInfo> {
        let mut mentioned = vec![false; self.meta.classes.len()];
        for event in &self.session.trace.events {
            event.kind.for_each_type(&mut |class| mentioned[class.0 as usize] = true);
        }
        let classes = (0..).zip(self.meta.classes.iter()).filter(|&(id, _)| mentioned[id as usize]);
        let described = classes.map(|(id, class)| TypeInfo {
            id: TypeId(id),
            name: self.label(class.name),
            kind: TypeKind::Class,
            how: self.class_name(class.metaclass).into(),
            builtin: class.span.is_none(),
            span: class.span,
            archetypes: vec![],
            wraps: None,
            coerces_from: None,
            signature: None,
        });
        described.collect()
    }
}
