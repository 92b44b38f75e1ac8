//! How decisions reach the trace.

use super::objects::generics::{MethodId, Specializer};
use super::value::{GenericId, Symbol};
use super::vm::Vm;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use rustc_hash::FxBuildHasher;
use session::Question;
use session::collections::HashMap;
use trace::{
    EventKind, SchemeEvent, SchemeGeneric, SchemeMethod, SchemeSpecializer, TypeId, TypeInfo, TypeKind,
};

/// Events grow with the hierarchy, so the trace is also full at this many entries for each event allowed.
const ENTRIES_PER_EVENT: usize = 8;
/// Past this many, decisions that are asked about share events as others do.
const MOST_ASKED: u32 = 100;

#[derive(Default)]
pub(crate) struct Recording {
    /// The event about each subject at each place.
    events: HashMap<u64, u32>,
    entries: usize,
    asked: u32,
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
        // What is declared before a line is printed is no reason for that line.
        let declares = !matches!(
            event,
            SchemeEvent::GenericApplied { .. }
                | SchemeEvent::GenericMethodEntered { .. }
                | SchemeEvent::NextMethodMissing { .. }
                | SchemeEvent::InstanceFilled { .. }
                | SchemeEvent::SlotAccessed { .. }
        );
        let trace = &mut self.session.trace;
        trace.within = within;
        trace.record(if fits { EventKind::Scheme(event) } else { EventKind::TraceFull }, self.site);
        trace.within = None;
        trace.recording &= fits;
        if let (true, Some(Question::OutputLine(_)), Some(last)) =
            (declares, &trace.question, trace.events.last_mut())
        {
            last.asked = false;
        }
        trace.recording.then(|| trace.events.len() as u32 - 1)
    }

    /// Records a decision that a loop may repeat, once for each place and `subject`, and gives its event.
    /// A repeat that the question is about gets an event of its own, since it may have another object and value.
    pub fn record_once(
        &mut self,
        subject: &impl Hash,
        within: Option<u32>,
        make: impl FnOnce(&Self) -> SchemeEvent,
    ) -> Option<u32> {
        if !self.session.trace.recording {
            return None;
        }
        let is_asked = self.session.trace.is_asked(self.site);
        self.recording.asked += u32::from(is_asked);
        let turn = if is_asked { self.recording.asked.min(MOST_ASKED) } else { 0 };
        let key = FxBuildHasher.hash_one((subject, self.site, turn));
        if let Some(&event) = self.recording.events.get(&key) {
            return Some(event);
        }
        let event = self.record(within, make)?;
        self.recording.events.insert(key, event);
        Some(event)
    }

    fn mark_if_asked(&mut self, event: u32) {
        let asked = self.session.trace.is_asked(self.site);
        if let Some(event) = self.session.trace.events.get_mut(event as usize) {
            event.asked |= asked;
        }
    }

    /// A question about a look at a class's slots, or else its ancestry, is about how they were computed.
    pub fn note_inspection(&mut self, class: TypeId, slots: bool) {
        if let (Some(defined), true) = (self.meta.classes[class].event, self.session.trace.recording) {
            self.mark_if_asked(defined + if slots { 2 } else { 1 });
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
            studied: false,
            stand_in: false,
            span: class.span,
            archetypes: vec![],
            wraps: None,
            coerces_from: None,
            signature: None,
        });
        described.collect()
    }
}
