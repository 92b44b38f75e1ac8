//! The part of the declarations that all four programs can express, and notes about the rest.

use super::declarations::{Declaration, Key, Link};
use super::enumerated;
use crate::text::{counted, shortened};
use quadrinity_core::trace::MemberKind;
use std::collections::{BTreeMap, BTreeSet};

const MOST_TYPES: usize = 40;
const MOST_NAMES: usize = 24;
const LONGEST_LABEL: usize = 40;

/// Types and names refer to one another by index.
#[derive(Default)]
pub struct Hierarchy {
    /// Each comes after its parents and roles.
    pub types: Vec<Type>,
    pub methods: Vec<String>,
    /// With sigil and twigil.
    pub attributes: Vec<String>,
}

#[derive(Default)]
pub struct Type {
    /// What the table calls it. No other type has the same.
    pub label: String,
    pub is_role: bool,
    pub parents: Vec<usize>,
    pub roles: Vec<usize>,
    /// The accessors are among these.
    pub methods: Vec<usize>,
    /// The methods that a role leaves to its class.
    pub required: Vec<usize>,
    /// Each with its accessor, if it has one.
    pub attributes: Vec<(usize, Option<usize>)>,
    /// Itself, and all that it inherits from or does, however indirectly.
    pub lineage: BTreeSet<usize>,
    /// Why Raku refused it as it was written.
    pub refusal: Option<String>,
}

/// What is left out, filed under the sentence that says so.
#[derive(Default)]
struct Omissions(BTreeMap<&'static str, Vec<String>>);

impl Omissions {
    fn add(&mut self, reason: &'static str, subject: &str) {
        let (subjects, subject) = (self.0.entry(reason).or_default(), shortened(subject, 2 * LONGEST_LABEL));
        // Searching only the first few keeps a huge program cheap.
        if !subjects.iter().take(1000).any(|known| *known == subject) {
            subjects.push(subject);
        }
    }
}

impl Hierarchy {
    /// Also gives the notes on what was left out.
    pub fn new(declarations: &[Declaration]) -> (Self, Vec<String>) {
        let (chosen, too_many) = in_order(declarations);
        let (mut hierarchy, mut omissions) = (Self::default(), Omissions::default());
        let members = chosen.iter().flat_map(|it| &it.members);
        let is_special =
            |kind| !matches!(kind, MemberKind::Attribute | MemberKind::Method | MemberKind::PrivateMethod);
        // With only some of a name's methods carried over, the wrong one might win.
        let special: BTreeSet<&str> = members.filter(|it| is_special(it.kind)).map(|it| &*it.name).collect();
        for declaration in &chosen {
            let mut new = hierarchy.linked(declaration, &chosen, &mut omissions);
            hierarchy.add_members(&mut new, declaration, &special, &mut omissions);
            hierarchy.types.push(new);
        }

        let mut notes = Vec::new();
        if too_many > 0 {
            let rest = counted(too_many, "later declaration");
            notes.push(format!(
                "At most {MOST_TYPES} classes and roles are compared, which leaves out {rest}."
            ));
        }
        notes.extend(omissions.0.into_iter().map(|(reason, all)| format!("{reason}: {}.", enumerated(&all))));
        (hierarchy, notes)
    }

    fn linked(&self, declaration: &Declaration, chosen: &[&Declaration], omissions: &mut Omissions) -> Type {
        let label = self.label(&declaration.key);
        if declaration.is_parametric {
            omissions.add("Parameters are left out, so all uses of such a role count as one role", &label);
        }
        if declaration.how.is_some() {
            omissions.add("Metaclasses of the program's own are left out", &label);
        }
        if declaration.key.is_pun {
            omissions.add("A role that is used as a parent becomes a class that does the role", &label);
        }
        let mut resolve = |links: &[Link], word: &str| {
            let mut indexes = Vec::new();
            for link in links {
                match link {
                    Link::Declared(key) => {
                        let index = chosen.iter().position(|it| it.key == *key);
                        indexes.extend(index.filter(|index| !indexes.contains(index)));
                    }
                    Link::Foreign(name) => omissions.add(
                        "Built-in types, enums and type parameters are left out as parents and roles",
                        &format!("{label} {word} {name}"),
                    ),
                }
            }
            indexes
        };
        let (parents, roles) = (resolve(&declaration.parents, "is"), resolve(&declaration.roles, "does"));
        let inherited = parents.iter().chain(&roles).flat_map(|&index| &self.types[index].lineage);
        let lineage = inherited.copied().chain([self.types.len()]).collect();
        let (is_role, refusal) = (declaration.is_role, declaration.refusal.clone());
        Type { label, is_role, parents, roles, lineage, refusal, ..Type::default() }
    }

    fn label(&self, key: &Key) -> String {
        let name =
            if key.name.starts_with("<anon") { "Anon".into() } else { shortened(&key.name, LONGEST_LABEL) };
        let name = if key.is_pun { format!("{name}-pun") } else { name };
        let numbered = (2..).map(|number| format!("{name}#{number}"));
        let is_free = |label: &String| self.types.iter().all(|it| it.label != *label);
        [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn add_members(
        &mut self,
        new: &mut Type,
        from: &Declaration,
        special: &BTreeSet<&str>,
        omissions: &mut Omissions,
    ) {
        let intern = |names: &mut Vec<String>, name: &str, omissions: &mut Omissions| {
            if special.contains(name) {
                omissions.add("A name that has a multi method or a submethod is left out everywhere", name);
                return None;
            }
            let known = names.iter().position(|it| it == name);
            if known.is_none() && names.len() == MOST_NAMES {
                omissions.add("There are too many names, so these are left out", name);
                return None;
            }
            names.extend(known.is_none().then(|| name.to_owned()));
            known.or(Some(names.len() - 1))
        };
        for member in from.members.iter().filter(|it| it.kind != MemberKind::Attribute) {
            if member.kind == MemberKind::PrivateMethod {
                omissions.add("Private methods are left out", &format!("!{}", member.name));
            } else if let Some(name) = intern(&mut self.methods, &member.name, omissions) {
                let list = if member.stub && from.is_role { &mut new.required } else { &mut new.methods };
                list.extend((!list.contains(&name)).then_some(name));
            }
        }
        for member in from.members.iter().filter(|it| it.kind == MemberKind::Attribute) {
            let Some(name) = intern(&mut self.attributes, &member.name, omissions) else { continue };
            let bare = member.name.get(2..).filter(|_| from.public.contains(&member.name));
            let accessor = bare.and_then(|bare| intern(&mut self.methods, bare, omissions));
            let accessor = accessor.filter(|it| !new.methods.contains(it) && !new.required.contains(it));
            new.methods.extend(accessor);
            new.attributes.push((name, accessor));
        }
    }

    pub fn lineage(&self, index: usize) -> impl Iterator<Item = &Type> {
        self.types[index].lineage.iter().map(|&it| &self.types[it])
    }

    /// The methods that the type, its ancestors or its roles have or require.
    pub fn methods_of(&self, index: usize) -> BTreeSet<usize> {
        self.lineage(index).flat_map(|it| it.methods.iter().chain(&it.required)).copied().collect()
    }

    /// As in `class C is A does R`.
    pub fn header<'a>(&self, index: usize, name: impl Fn(usize) -> &'a str) -> String {
        let it = &self.types[index];
        let parents = it.parents.iter().map(|&parent| format!(" is {}", name(parent)));
        let roles = it.roles.iter().map(|&role| format!(" does {}", name(role)));
        format!("{} {}{}", it.keyword(), name(index), parents.chain(roles).collect::<String>())
    }
}

impl Type {
    pub fn keyword(&self) -> &'static str {
        if self.is_role { "role" } else { "class" }
    }
}

/// The first declarations, each after those that it needs, and the number of the others.
fn in_order(declarations: &[Declaration]) -> (Vec<&Declaration>, usize) {
    fn needs(declaration: &Declaration) -> impl Iterator<Item = &Key> {
        let links = declaration.parents.iter().chain(&declaration.roles);
        links.filter_map(|link| if let Link::Declared(key) = link { Some(key) } else { None })
    }
    let needed: BTreeSet<&Key> = declarations.iter().flat_map(needs).collect();
    let mut seen = BTreeSet::new();
    let mut waiting: Vec<&Declaration> = declarations.iter().collect();
    waiting.retain(|it| (!it.key.is_pun || needed.contains(&it.key)) && seen.insert(&it.key));

    let mut chosen: Vec<&Declaration> = Vec::new();
    while chosen.len() < MOST_TYPES
        && let Some(at) =
            waiting.iter().position(|it| needs(it).all(|key| chosen.iter().any(|it| it.key == *key)))
    {
        chosen.push(waiting.remove(at));
    }
    (chosen, waiting.len())
}
