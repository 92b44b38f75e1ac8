//! What a trace says of each type, and from which step. Nothing here decides anything: it only
//! files the trace's facts under the types that they concern.

mod replay;

use crate::text::shortened;
use crate::{Kind, Relation};
use quadrinity_core::trace::{
    Archetype, Binding, Member, MemberKind, Migration, MigrationResult, Rejection, TypeId, TypeInfo,
};
use quadrinity_core::{Outcome, Span};
use std::ops::Index;

/// The most columns that a name takes in a sentence.
pub const NAME_COLUMNS: usize = 60;
/// No one writes a longer name, and a generated one would be copied for each of its uses.
const LONGEST_NAME: usize = 200;

/// A position in [`Outcome::types`].
pub type Type = usize;

pub struct History<'a> {
    pub outcome: &'a Outcome,
    /// The program, the question and the modules, of which each span is a range.
    pub source: String,
    pub records: Vec<Record<'a>>,
    /// In order of step, without repeats.
    pub links: Vec<Link>,
    /// The type that was being built when the run failed.
    pub failed: Option<Type>,
    line_starts: Vec<usize>,
}

pub struct Record<'a> {
    pub info: &'a TypeInfo,
    pub kind: Kind,
    /// Its `.^name`, cut to fit a sentence.
    pub name: String,
    /// The step that makes it or, for a built-in type, that first mentions it.
    pub step: usize,
    pub failed_at: Option<usize>,
    pub origin: Origin<'a>,
    /// Those that it declares, or for a concretization, copies from its candidate.
    pub members: Vec<(usize, &'a Member)>,
    /// The members that concretizations offered to it.
    pub incoming: Vec<Transfer<'a>>,
    /// For a concretization, the members that it offered to others.
    pub outgoing: Vec<Transfer<'a>>,
    pub environment: Option<(usize, &'a [Binding])>,
    pub method_order: Option<(usize, &'a [TypeId])>,
    pub extended: &'a [quadrinity_core::trace::ExtendedMulti],
    /// For a candidate, each time that it was passed over, with the class that asked.
    pub rejections: Vec<(usize, Type, &'a Rejection)>,
    /// The positions of the links that it is at either end of.
    links: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Declared,
    Curried { role: Type, arguments: &'a [Binding] },
    Specialized { candidate: Type, consumer: Type },
    Punned { role: Type },
    Mixed { base: Type },
    Composalized { source: Type },
}

#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub step: usize,
    pub concretization: Type,
    pub target: Type,
    pub migration: &'a Migration,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: Type,
    pub to: Type,
    pub relation: Relation,
    pub step: usize,
    pub failed_at: Option<usize>,
    /// For a refusal, the flag that `to` lacks.
    pub needed: Option<Archetype>,
    /// The currying that was asked for, in a view that draws only the role behind it.
    pub via: Option<Type>,
}

impl Link {
    fn new(step: usize, from: Type, relation: Relation, to: Type) -> Self {
        Self { from, to, relation, step, failed_at: None, needed: None, via: None }
    }
}

impl<'a> Index<Type> for History<'a> {
    type Output = Record<'a>;

    fn index(&self, index: Type) -> &Record<'a> {
        &self.records[index]
    }
}

impl<'a> History<'a> {
    pub fn links_from(&self, subject: Type, relation: Relation) -> impl Iterator<Item = &Link> {
        self.links_at(subject).filter(move |link| (link.from, link.relation) == (subject, relation))
    }

    pub fn links_to(&self, subject: Type, relation: Relation) -> impl Iterator<Item = &Link> {
        self.links_at(subject).filter(move |link| (link.to, link.relation) == (subject, relation))
    }

    fn links_at(&self, subject: Type) -> impl Iterator<Item = &Link> {
        self[subject].links.iter().map(|&link| &self.links[link])
    }

    /// The group or candidate behind any curryings.
    pub fn uncurried(&self, mut role: Type) -> Type {
        // A currying is made after its role, so this ends.
        while let Origin::Curried { role: inner, .. } = self[role].origin
            && inner < role
        {
            role = inner;
        }
        role
    }

    /// What stands for the whole role that `subject` is a part of: its group, or a candidate that has none.
    pub fn group_of(&self, subject: Type) -> Option<Type> {
        let role = match self[subject].origin {
            Origin::Specialized { candidate, .. } => candidate,
            _ => self.uncurried(subject),
        };
        match self[role].kind {
            Kind::Group => Some(role),
            Kind::Candidate => {
                Some(self.links_from(role, Relation::CandidateOf).next().map_or(role, |link| link.to))
            }
            _ => None,
        }
    }

    /// The classes that are searched for a method of `class`, itself first.
    pub fn method_order(&self, class: Type) -> Vec<Type> {
        let (_, order) = self[class].method_order.unwrap_or_default();
        order.iter().filter_map(|&id| self.find(id)).collect()
    }

    /// If `member` is an accessor that `class` made for an attribute of a role, how that attribute arrived.
    pub fn attribute_from_role(&self, class: Type, member: &Member) -> Option<&Transfer<'a>> {
        let incoming = if member.kind == MemberKind::Accessor { &self[class].incoming[..] } else { &[] };
        incoming.iter().find(|transfer| {
            let Migration { member: attribute, result, .. } = transfer.migration;
            (attribute.kind, *result) == (MemberKind::Attribute, MigrationResult::Moved)
                && attribute.name.get(2..) == Some(&member.name)
        })
    }

    pub fn find(&self, id: TypeId) -> Option<Type> {
        self.outcome.types.binary_search_by_key(&id, |info| info.id).ok()
    }

    pub fn name_of(&self, id: TypeId) -> &str {
        self.find(id).map_or("an unknown type", |found| &self[found].name)
    }

    /// What follows the word "line": `3`, or in a module `3 of Shop/Cart.rakumod`.
    pub fn line_of(&self, span: Span) -> String {
        let line = |offset: u32| self.line_starts.partition_point(|&start| start <= offset as usize);
        match self.outcome.file_at(span) {
            Some(file) => format!(
                "{} of {}",
                line(span.start) + 1 - line(file.start),
                crate::places::short_path(&file.name)
            ),
            None => line(span.start).to_string(),
        }
    }

    /// The explanations of the run, each saying which modules it speaks of, and whether it rests on a stand-in.
    pub fn finished(&self, mut explanations: Vec<crate::Explanation>) -> Vec<crate::Explanation> {
        for explanation in &mut explanations {
            for sentence in &mut explanation.sentences {
                sentence.module_line = sentence
                    .span
                    .filter(|&span| self.outcome.file_at(span).is_some())
                    .map(|span| self.line_of(span));
            }
            let is_mentioned = |name: &str| {
                explanation.verdict.contains(name)
                    || explanation.sentences.iter().any(|it| it.text.contains(name))
            };
            let caveat = self.stand_in_note(&is_mentioned);
            explanation.sentences.extend(caveat.map(|text| crate::Sentence { text, ..Default::default() }));
        }
        explanations
    }

    pub fn stand_in_note(&self, is_relevant: &dyn Fn(&str) -> bool) -> Option<String> {
        let stand_ins = self.outcome.types.iter().filter(|it| it.stand_in && is_relevant(&it.name));
        let names: std::collections::BTreeSet<&str> = stand_ins.map(|it| &*it.name).collect();
        let listed = crate::text::shortened(&Vec::from_iter(names.iter().copied()).join(", "), 120);
        (!names.is_empty()).then(|| format!("A module is missing, so these are empty stand-ins, and the real ones may add to this: {listed}."))
    }

    /// A name that tells a type from the others that share its `.^name`.
    pub fn title(&self, subject: Type) -> String {
        self.title_with(subject, &|each| self[each].name.clone())
    }

    /// Its title for selecting it and for shapes, which choose for themselves what to keep of a long name.
    pub fn whole_title(&self, subject: Type) -> String {
        self.title_with(subject, &|each| self.whole_name(each))
    }

    pub fn whole_name(&self, subject: Type) -> String {
        shortened(&self[subject].info.name, LONGEST_NAME)
    }

    fn title_with(&self, subject: Type, name: &dyn Fn(Type) -> String) -> String {
        let record = &self[subject];
        match (record.origin, record.info.signature.as_deref()) {
            (Origin::Specialized { consumer, .. }, _) => format!("{} for {}", name(subject), name(consumer)),
            // The `.^name` of `R[1]` is `R[Int]`, and so is that of `R[2]`.
            (Origin::Curried { role, arguments }, _)
                if arguments.iter().any(|each| each.name.is_some() || each.value.type_object.is_none()) =>
            {
                let arguments: Vec<String> = arguments.iter().map(argument).collect();
                format!("{}[{}]", name(role), shortened(&arguments.join(","), NAME_COLUMNS))
            }
            (_, Some(signature)) if !signature.trim().is_empty() => {
                format!("{}[{}]", name(subject), shortened(&on_one_line(signature), NAME_COLUMNS))
            }
            _ => name(subject),
        }
    }

    /// The flags of a wrapper that show through from `inner`.
    pub fn flags_through(&self, wrapper: Type, inner: Type) -> impl Iterator<Item = Archetype> {
        let own = match self[wrapper].kind {
            Kind::Definite => Some(Archetype::Definite),
            Kind::Coercion => Some(Archetype::Coercive),
            _ => None,
        };
        Archetype::TRANSPARENT.iter().copied().filter(move |flag| {
            own != Some(*flag)
                && [wrapper, inner].iter().all(|&each| self[each].info.archetypes.contains(flag))
        })
    }
}

impl Record<'_> {
    /// Whether it is a built-in type that the trace only mentions, and does not follow.
    pub fn is_background(&self) -> bool {
        self.info.builtin && !self.info.studied
    }

    /// Whether it is what a class inherits from, or a coercion accepts, when nothing is said.
    pub fn is_default_type(&self) -> bool {
        self.info.builtin && self.info.name == "Any"
    }
}

pub fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn argument(binding: &Binding) -> String {
    match &binding.name {
        Some(name) => format!(":{name}({})", binding.value.text),
        None => binding.value.text.clone(),
    }
}
