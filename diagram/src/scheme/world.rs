//! The events, sorted by the class or the generic function that they are about.

use crate::history::{History, NAME_COLUMNS};
use crate::text::shortened;
use quadrinity_core::trace::{
    Event, EventKind, SchemeEvent, SchemeMethod, SchemeQualifier, SchemeSlot, SchemeSpecializer, TypeId,
};
use quadrinity_core::{SlotPolicy, Span};
use std::collections::BTreeMap;

const MOST_IN_LIST: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Class(TypeId),
    /// The RTD of a class.
    Descriptor(TypeId),
    Constructor(u32),
    Generic(u32),
}

/// An event, with its step and its place.
pub type Happening<'a> = (usize, Option<Span>, &'a SchemeEvent);

pub struct World<'a> {
    pub history: &'a History<'a>,
    pub classes: BTreeMap<TypeId, Class<'a>>,
    /// What happened to each generic function. There is always a first.
    pub generics: BTreeMap<u32, (&'a str, Vec<Happening<'a>>)>,
}

pub struct Class<'a> {
    pub step: usize,
    pub span: Option<Span>,
    pub metaclass: TypeId,
    pub supers: &'a [TypeId],
    pub direct_slots: &'a [String],
    /// Empty if there is none. It comes one step after the class, and the slots two.
    pub precedence: &'a [TypeId],
    pub failed_at: Option<usize>,
    pub policy: Option<SlotPolicy>,
    pub slots: &'a [SchemeSlot],
    pub is_record_type: bool,
    /// Its descriptors, and the filling of and access to its instances.
    pub later: Vec<Happening<'a>>,
}

pub fn events<'a>(history: &History<'a>) -> impl DoubleEndedIterator<Item = Happening<'a>> + use<'a> {
    history
        .outcome
        .events
        .iter()
        .enumerate()
        .filter_map(|(index, event)| Some((index + 1, event.span, kind(event)?)))
}

pub fn kind(event: &Event) -> Option<&SchemeEvent> {
    if let EventKind::Scheme(kind) = &event.kind { Some(kind) } else { None }
}

/// What to light, with the subject that the event belongs to first.
pub fn concerned(event: &SchemeEvent) -> Vec<Subject> {
    use SchemeEvent::*;
    let with = |first, classes: &[TypeId]| {
        [first].into_iter().chain(classes.iter().copied().map(Subject::Class)).collect()
    };
    match event {
        ClassDefined { class, .. } | SlotsComputed { class, .. } | InstanceFilled { class, .. } => {
            vec![Subject::Class(*class)]
        }
        PrecedenceComputed { class, order, blocked, .. } => {
            with(Subject::Class(*class), &[&order[..], blocked].concat())
        }
        SlotAccessed { class, through, .. } => with(Subject::Class(*class), through.as_slice()),
        RecordTypeDescribed { class, .. } => vec![Subject::Class(*class), Subject::Descriptor(*class)],
        ConstructorDescribed { class, descriptor, .. } => {
            vec![Subject::Class(*class), Subject::Constructor(*descriptor)]
        }
        GenericDefined { generic, .. } | NextMethodMissing { generic, .. } => {
            vec![Subject::Generic(generic.id)]
        }
        GenericMethodAdded { generic, method, .. } | GenericMethodEntered { generic, method, .. } => {
            with(Subject::Generic(generic.id), &specialized_classes(method))
        }
        GenericApplied { generic, arguments, .. } => {
            let classes: Vec<TypeId> = arguments.iter().filter_map(|order| order.first().copied()).collect();
            with(Subject::Generic(generic.id), &classes)
        }
        _ => Vec::new(),
    }
}

pub fn specialized_classes(method: &SchemeMethod) -> Vec<TypeId> {
    let class =
        |specializer: &_| if let SchemeSpecializer::Class(class) = specializer { Some(*class) } else { None };
    method.specializers.iter().filter_map(class).collect()
}

impl<'a> World<'a> {
    pub fn replay(history: &'a History<'a>) -> Self {
        use SchemeEvent::*;
        let mut world = Self { history, classes: BTreeMap::new(), generics: BTreeMap::new() };
        for happening @ (step, span, event) in events(history) {
            match event {
                ClassDefined { class, metaclass, supers, direct_slots, .. } => {
                    let new = Class {
                        step,
                        span,
                        metaclass: *metaclass,
                        supers,
                        direct_slots,
                        precedence: &[],
                        failed_at: None,
                        policy: None,
                        slots: &[],
                        is_record_type: false,
                        later: Vec::new(),
                    };
                    world.classes.insert(*class, new);
                }
                GenericDefined { generic, .. }
                | GenericMethodAdded { generic, .. }
                | GenericApplied { generic, .. }
                | GenericMethodEntered { generic, .. }
                | NextMethodMissing { generic, .. } => {
                    world.generics.entry(generic.id).or_insert((&generic.name, Vec::new())).1.push(happening);
                }
                _ => {
                    if let Some(Subject::Class(id)) = concerned(event).first()
                        && let Some(class) = world.classes.get_mut(id)
                    {
                        class.note(happening);
                    }
                }
            }
        }
        world
    }

    pub fn name(&self, class: TypeId) -> String {
        self.history.name_of(class).to_owned()
    }

    pub fn span(&self, class: TypeId) -> Option<Span> {
        self.classes.get(&class)?.span
    }

    pub fn slot(&self, class: TypeId, index: Option<u32>) -> Option<&'a SchemeSlot> {
        self.classes.get(&class)?.slots.get(index? as usize)
    }

    /// As in `(<a> <b>)`.
    pub fn list(&self, classes: &[TypeId]) -> String {
        in_brackets(classes.iter().map(|&class| self.name(class)))
    }

    /// As in `(meet <ship> <rock>)`.
    pub fn call(&self, generic: &str, arguments: &[Vec<TypeId>]) -> String {
        let classes = arguments.iter().filter_map(|order| order.first()).map(|&class| self.name(class));
        in_brackets([generic.to_owned()].into_iter().chain(classes))
    }

    /// As in `:before (<door> (eql 1) . rest)`.
    pub fn method(&self, method: &SchemeMethod) -> String {
        let qualifier = match method.qualifier {
            SchemeQualifier::Around => ":around ",
            SchemeQualifier::Before => ":before ",
            SchemeQualifier::Primary => "",
            SchemeQualifier::After => ":after ",
        };
        let specializers = method.specializers.iter().map(|specializer| self.specializer(specializer));
        format!("{qualifier}{}", in_brackets(specializers.chain(method.rest.then(|| ". rest".into()))))
    }

    pub fn specializer(&self, specializer: &SchemeSpecializer) -> String {
        match specializer {
            SchemeSpecializer::Class(class) => self.name(*class),
            SchemeSpecializer::Eql(value) => format!("(eql {})", shortened(value, NAME_COLUMNS)),
        }
    }
}

impl<'a> Class<'a> {
    fn note(&mut self, happening @ (step, _, event): Happening<'a>) {
        match event {
            SchemeEvent::PrecedenceComputed { order, .. } => {
                (self.precedence, self.failed_at) = (order, order.is_empty().then_some(step));
            }
            SchemeEvent::SlotsComputed { policy, slots, .. } => {
                (self.policy, self.slots) = (Some(*policy), slots)
            }
            _ => {
                self.is_record_type |= matches!(event, SchemeEvent::RecordTypeDescribed { .. });
                self.later.push(happening);
            }
        }
    }
}

pub fn in_brackets(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<String> = items.by_ref().take(MOST_IN_LIST).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    format!("({})", shown.join(" "))
}
