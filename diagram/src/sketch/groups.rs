//! Sorts the types of a large program into groups, each small enough to read at a glance.

use super::{Listing, Sketch};
use crate::Kind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A group holds no more items than this.
const MOST_ITEMS: usize = 26;
/// Fewer types than this are easier to read loose.
const FEWEST_GROUPED: usize = 3;
const RANGE_LENGTH: usize = 20;
/// Families are told apart by this many generations at most.
const DEEPEST_FAMILY: usize = 32;

type Test = fn(&Listing) -> bool;

/// The types that a reader does not look for by name. In a large program they come last, in these groups.
const INCIDENTAL: [(&str, Test); 3] = [
    ("mixins", |listing| listing.inspection.name.contains("+{")),
    ("anonymous types", |listing| listing.inspection.name.starts_with("<anon")),
    ("built-in types", |listing| listing.builtin),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Tells it from all others, and is kept by edits that leave the group in place.
    pub key: String,
    /// What its types have in common, as in `namespace`.
    pub caption: String,
    pub name: String,
    pub items: Vec<Item>,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    /// A node that heads itself.
    Node(usize),
    Group(usize),
}

/// What a group can be made by, from the most telling.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Namespace,
    Family,
    Role,
    Word,
    Kind,
}

/// An item whose group, if it is one, is yet to be filled in.
enum Bundle {
    Node(usize),
    Group { caption: &'static str, name: String, contents: Vec<Bundle> },
}

impl Sketch {
    pub(super) fn sort_into_groups(&mut self) {
        let mut heads: Vec<usize> = (0..self.nodes.len())
            .filter(|&node| self.nodes[node].head == node && !self.nodes[node].is_aside)
            .collect();
        heads.sort_by_key(|&node| self.nodes[node].card.step);
        let (mut own, mut dependencies) = (Vec::new(), BTreeMap::<String, Vec<Bundle>>::new());
        for node in heads {
            let file = self.types[self.nodes[node].listing]
                .inspection
                .span
                .and_then(|span| crate::places::ModuleFile::at(&self.files, span));
            match file.filter(|file| file.is_dependency) {
                Some(file) => {
                    dependencies.entry(file.distribution().into()).or_default().push(Bundle::Node(node))
                }
                None => own.push(Bundle::Node(node)),
            }
        }
        let incidental = match own.len() > MOST_ITEMS {
            true => INCIDENTAL
                .iter()
                .filter_map(|&(name, belongs)| self.set_apart(&mut own, name, belongs))
                .collect(),
            false => Vec::new(),
        };
        own.extend(dependencies.into_iter().map(|(name, contents)| Bundle::Group {
            caption: "dependency",
            name,
            contents,
        }));
        self.add_group(Group::default(), own, incidental);
        for node in 0..self.nodes.len() {
            self.nodes[node].group = self.nodes[self.nodes[node].head].group;
        }
    }

    /// Takes those that belong out of `contents`, unless that is only one or all of it.
    fn set_apart(&self, contents: &mut Vec<Bundle>, name: &str, belongs: Test) -> Option<Bundle> {
        let belongs = |bundle: &Bundle| matches!(bundle, Bundle::Node(node) if belongs(&self.types[self.nodes[*node].listing]));
        let count = contents.iter().filter(|bundle| belongs(bundle)).count();
        (2..contents.len()).contains(&count).then(|| Bundle::Group {
            caption: "other",
            name: name.into(),
            contents: contents.extract_if(.., |bundle| belongs(bundle)).collect(),
        })
    }

    fn add_group(&mut self, group: Group, mut contents: Vec<Bundle>, last: Vec<Bundle>) -> usize {
        let (index, key) = (self.groups.len(), group.key.clone());
        self.groups.push(group);
        for rule in [Rule::Namespace, Rule::Family, Rule::Role, Rule::Word, Rule::Kind] {
            if contents.len() + last.len() > MOST_ITEMS {
                contents = self.bundled(contents, rule);
            }
        }
        if contents.len() + last.len() > MOST_ITEMS {
            let (loose, rest) = self.without_rarities(contents);
            contents = loose.into_iter().chain(self.in_ranges(rest)).collect();
        }
        for bundle in contents.into_iter().chain(last) {
            let item = match bundle {
                Bundle::Node(node) => {
                    self.nodes[node].group = index;
                    Item::Node(node)
                }
                Bundle::Group { caption, name, contents } => {
                    let key = format!("{key}/{caption} {name}");
                    let group =
                        Group { key, caption: caption.into(), name, items: Vec::new(), parent: Some(index) };
                    Item::Group(self.add_group(group, contents, Vec::new()))
                }
            };
            self.groups[index].items.push(item);
        }
        index
    }

    /// Gathers the loose nodes by the first part of their paths that they do not all share.
    fn bundled(&self, contents: Vec<Bundle>, rule: Rule) -> Vec<Bundle> {
        let path = |bundle: &Bundle| match bundle {
            Bundle::Node(node) => self.path(&self.types[self.nodes[*node].listing], rule),
            Bundle::Group { .. } => Vec::new(),
        };
        let paths: Vec<Vec<String>> = contents.iter().map(path).collect();
        let sizes_at = |depth: usize| {
            let mut sizes = BTreeMap::<&str, (usize, Option<usize>)>::new();
            paths
                .iter()
                .filter_map(|path| path.get(depth))
                .for_each(|part| sizes.entry(part).or_default().0 += 1);
            sizes
        };
        let rivals = |depth: usize| match rule {
            Rule::Family => paths.iter().filter(|path| path.len() > depth).count(),
            _ => contents
                .iter()
                .filter(|it| !matches!(it, Bundle::Group { caption: "dependency", .. }))
                .count(),
        };
        // A group of nearly all would only add a click, and a long line of descent one for each generation.
        let is_shared =
            |depth: usize| sizes_at(depth).values().any(|&(size, _)| size * 10 > rivals(depth) * 9);
        let depth = (0..).find(|&depth| !is_shared(depth)).unwrap_or(0);
        let mut sizes = sizes_at(depth);

        let mut bundles = Vec::new();
        for (bundle, path) in contents.into_iter().zip(&paths) {
            let sized = path.get(depth).and_then(|part| Some((part, sizes.get_mut(part.as_str())?)));
            let Some((name, (FEWEST_GROUPED.., place))) = sized else {
                bundles.push(bundle);
                continue;
            };
            let caption = match rule {
                Rule::Namespace => "namespace",
                Rule::Family => "family of",
                Rule::Role => "those that do",
                Rule::Word => "names like",
                Rule::Kind => "other",
            };
            let place = *place.get_or_insert_with(|| {
                bundles.push(Bundle::Group { caption, name: name.clone(), contents: Vec::new() });
                bundles.len() - 1
            });
            if let Bundle::Group { contents, .. } = &mut bundles[place] {
                contents.push(bundle);
            }
        }
        bundles
    }

    /// The names of the ever smaller groups that `rule` would put a type in.
    fn path(&self, listing: &Listing, rule: Rule) -> Vec<String> {
        let name = &listing.inspection.name;
        match rule {
            Rule::Namespace => {
                let plain = name.split(['[', '+', ' ']).next().unwrap_or(name);
                plain.match_indices("::").map(|(end, _)| plain[..end].to_owned()).collect()
            }
            Rule::Family => {
                let parent = |each: &&Listing| each.parents.first().map(|&parent| &self.types[parent]);
                let line: Vec<&Listing> =
                    std::iter::successors(Some(listing), parent).take(self.types.len()).collect();
                // What every class descends from makes no family.
                let is_root = |each: &&&Listing| {
                    let is_drawn = each.nodes.iter().any(|&node| !self.nodes[node].is_aside);
                    each.builtin && (!is_drawn || matches!(each.title.as_str(), "Any" | "Mu"))
                };
                line.iter()
                    .rev()
                    .skip_while(is_root)
                    .take(DEEPEST_FAMILY)
                    .map(|each| each.title.clone())
                    .collect()
            }
            Rule::Role => {
                listing.roles.iter().take(1).map(|&role| self.types[role].inspection.name.clone()).collect()
            }
            Rule::Word => {
                let own =
                    name.split(['[', '+', ' ']).next().and_then(|it| it.rsplit("::").next()).unwrap_or(name);
                let starts_a_word = |&(at, letter): &(usize, char)| {
                    (letter.is_uppercase() && own[..at].ends_with(char::is_lowercase))
                        || (at > 1 && "-_".contains(letter))
                };
                own.char_indices().filter(starts_a_word).map(|(at, _)| format!("{}…", &own[..at])).collect()
            }
            Rule::Kind => {
                let kind = if matches!(listing.kind, Kind::Group | Kind::Candidate) {
                    Kind::Role
                } else {
                    listing.kind
                };
                vec![kind.counted(2)["2 ".len()..].to_owned()]
            }
        }
    }

    /// Sets apart the few that are not of the commonest kind, such as one role among its many classes.
    fn without_rarities(&self, contents: Vec<Bundle>) -> (Vec<Bundle>, Vec<Bundle>) {
        let kind = |bundle: &Bundle| match bundle {
            Bundle::Node(node) => self.nodes[*node].card.kind,
            Bundle::Group { .. } => Kind::Collapsed,
        };
        let others = |common: Kind| contents.iter().filter(|&bundle| kind(bundle) != common).count();
        const ROOM: usize = MOST_ITEMS - RANGE_LENGTH;
        let common = contents.iter().take(ROOM + 1).map(kind).find(|&common| others(common) <= ROOM);
        contents.into_iter().partition(|bundle| common.is_some_and(|common| kind(bundle) != common))
    }

    /// Cuts them into stretches, in order of appearance.
    fn in_ranges(&self, contents: Vec<Bundle>) -> Vec<Bundle> {
        let length = contents.len().div_ceil(RANGE_LENGTH).max(RANGE_LENGTH);
        let name_of = |bundle: &Bundle| match bundle {
            Bundle::Node(node) => self.nodes[*node].card.whole_name(),
            Bundle::Group { name, .. } => name.clone(),
        };
        let (mut rest, mut ranges) = (contents.into_iter(), Vec::new());
        loop {
            let contents: Vec<Bundle> = rest.by_ref().take(length).collect();
            let [first, _, .., last] = &contents[..] else {
                ranges.extend(contents);
                return ranges;
            };
            let [first, last] = [first, last].map(name_of);
            let last = last.rsplit("::").next().unwrap_or_default();
            ranges.push(Bundle::Group { caption: "range", name: format!("{first} to {last}"), contents });
        }
    }

    /// The nodes that `item` lists, at any depth.
    pub(crate) fn heads_in(&self, item: Item) -> Vec<usize> {
        match item {
            Item::Node(node) => vec![node],
            Item::Group(group) => {
                self.groups[group].items.iter().flat_map(|&item| self.heads_in(item)).collect()
            }
        }
    }

    /// `group` and those around it, from the innermost, without the first of all.
    pub fn groups_around(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(group), |&group| self.groups[group].parent).filter(|&group| group > 0)
    }

    /// The group with the key `wanted`, or else the first of that name.
    pub fn find_group(&self, wanted: &str) -> Option<usize> {
        let position = |is_wanted: &dyn Fn(&Group) -> bool| self.groups.iter().position(is_wanted);
        position(&|group| group.key == wanted).or_else(|| position(&|group| group.name == wanted))
    }
}
