//! What a name in the program stands for, as far as the declarations alone can tell.

use super::card::bare_name;
use super::{Entry, Listing, Sketch};
use crate::Kind;
use crate::text::{counted, listed};
use quadrinity_core::Span;
use serde::{Deserialize, Serialize};

/// The most declarations or calls that one hint lists.
pub(crate) const MOST_LISTED: usize = 6;

/// For a tooltip in the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// As in `class C` or `method key`.
    pub title: String,
    pub lines: Vec<String>,
    /// Absent if the name is built in, or has several.
    pub declaration: Option<Span>,
}

impl Sketch {
    /// The types that a program can refer to by a name, its own first.
    pub fn nameable_types(&self) -> impl Iterator<Item = (usize, &Listing)> {
        let is_nameable = |&(index, listing): &(usize, &Listing)| {
            let is_made = matches!(
                listing.kind,
                Kind::Currying | Kind::Concretization | Kind::Definite | Kind::Coercion | Kind::Generic
            );
            let is_part_of_a_run = matches!(
                listing.kind,
                Kind::Object | Kind::Pmc | Kind::Method | Kind::Lookup | Kind::Iterator
            );
            let name = &listing.inspection.name;
            let is_plain = !name.contains(['+', ' ', '[', '|']) && !self.is_pun(listing);
            listing.whole == index && !is_made && !is_part_of_a_run && is_plain
        };
        let all = move || self.types.iter().enumerate().filter(is_nameable);
        all().filter(|(_, it)| !it.builtin).chain(all().filter(|(_, it)| it.builtin))
    }

    fn is_pun(&self, listing: &Listing) -> bool {
        listing.roles.first().is_some_and(|&role| self.types[role].inspection.name == listing.inspection.name)
    }

    /// The types that `name` may mean. A `place` in the declaration of one of them settles it.
    pub fn types_named(&self, name: &str, place: Option<Span>) -> Vec<usize> {
        let having = |is_meant: &dyn Fn(&str) -> bool| -> Vec<usize> {
            self.nameable_types().filter(|(_, it)| is_meant(&it.inspection.name)).map(|it| it.0).collect()
        };
        let mut named = having(&|own| own == name);
        if named.iter().all(|&each| self.types[each].builtin) {
            let inner = having(&|own| own.strip_suffix(name).is_some_and(|outer| outer.ends_with("::")));
            named = if named.is_empty() { inner } else { named };
        } else {
            named.retain(|&each| !self.types[each].builtin);
        }
        let declares = |&each: &usize| self.parts_of(each).any(|part| holds(part.inspection.span, place));
        named.iter().copied().rfind(declares).map_or(named, |each| vec![each])
    }

    /// A role's candidates, or else the type itself.
    fn parts_of(&self, whole: usize) -> impl Iterator<Item = &Listing> {
        let kind =
            if self.types[whole].kind == Kind::Group { Kind::Candidate } else { self.types[whole].kind };
        self.types.iter().filter(move |part| part.whole == whole && part.kind == kind)
    }

    /// `source` is the text that was run.
    pub fn type_hint(&self, name: &str, place: Option<Span>, source: &str) -> Option<Hint> {
        let mut named = self.types_named(name, place);
        // A generic function is told by its methods, and by what a call of it ran.
        named.retain(|&each| self.types[each].kind != Kind::Function);
        let parts: Vec<&Listing> = named.iter().flat_map(|&each| self.parts_of(each)).collect();
        let [only] = parts[..] else {
            let title = self.types[*named.first()?].described();
            let lines = parts.iter().map(|part| part.described() + &on_line(source, part.inspection.span));
            let first = parts.first().filter(|_| named.len() == 1).and_then(|part| part.inspection.span);
            return Some(Hint { title, lines: one_of(lines), declaration: first });
        };
        let names = |types: &[usize]| listed(types.iter().map(|&each| self.types[each].title.clone()));
        let mut lines = vec![only.inspection.origin.clone()];
        lines.extend(
            (!only.parents.is_empty()).then(|| format!("It inherits from {}.", names(&only.parents))),
        );
        lines.extend((!only.does.is_empty()).then(|| format!("It does {}.", names(&only.does))));
        Some(Hint { title: only.described(), lines, declaration: only.inspection.span })
    }

    /// The methods and attributes called `name`. A `place` in the declaration of one of them settles it.
    pub fn member_hint(&self, name: &str, place: Option<Span>, source: &str) -> Option<Hint> {
        let declared_in = |listing| members_of(listing, bare_name(name)).map(move |entry| (listing, entry));
        let mut all: Vec<(&Listing, &Entry)> = self.types.iter().flat_map(declared_in).collect();
        if all.iter().any(|(_, entry)| holds(entry.span, place)) {
            all.retain(|(_, entry)| holds(entry.span, place));
        } else if let Some(generic) =
            self.types.iter().rfind(|it| it.kind == Kind::Function && it.title == name)
        {
            return Some(generic_hint(generic, source));
        }
        let whose =
            |&(listing, entry): &(&Listing, &Entry)| listing.described() + &on_line(source, entry.span);
        match all[..] {
            [] => None,
            [only @ (_, entry)] => {
                let lines = vec![format!("Declared in {}.", whose(&only))];
                Some(Hint { title: entry.code.clone(), lines, declaration: entry.span })
            }
            _ => {
                let lines = one_of(all.iter().map(|each| format!("{} in {}", each.1.code, whose(each))));
                Some(Hint { title: name.to_owned(), lines, declaration: None })
            }
        }
    }
}

fn generic_hint(generic: &Listing, source: &str) -> Hint {
    let methods: Vec<&Entry> = members_of(generic, bare_name(&generic.title)).collect();
    let heading = match methods.len() {
        0 => "It has no methods.".to_owned(),
        count @ ..=MOST_LISTED => format!("It has {}:", counted(count, "method")),
        count => format!("It has {count} methods. The first are:"),
    };
    let listed = methods.iter().take(MOST_LISTED).map(|it| it.code.clone() + &on_line(source, it.span));
    Hint {
        title: format!("generic function {}", generic.title),
        lines: [heading].into_iter().chain(listed).collect(),
        declaration: generic.inspection.span.or(methods.first().and_then(|method| method.span)),
    }
}

fn members_of<'a>(listing: &'a Listing, name: &'a str) -> impl Iterator<Item = &'a Entry> {
    let entries = listing.inspection.sections.iter().flat_map(|section| &section.entries);
    entries.filter(move |entry| entry.member.as_deref() == Some(name))
}

fn holds(span: Option<Span>, place: Option<Span>) -> bool {
    span.zip(place).is_some_and(|(span, place)| span.start <= place.start && place.end <= span.end)
}

/// As in ", line 3".
pub(crate) fn on_line(source: &str, span: Option<Span>) -> String {
    let before = span.and_then(|span| source.get(..span.start as usize));
    before.map(|before| format!(", line {}", before.split('\n').count())).unwrap_or_default()
}

fn one_of(declarations: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let heading = match declarations.len() {
        0 => return vec!["Built in.".to_owned()],
        count @ ..=MOST_LISTED => format!("{count} declarations have this name:"),
        count => format!("{count} declarations have this name. The first are:"),
    };
    [heading].into_iter().chain(declarations.take(MOST_LISTED)).collect()
}
