//! Which methods a class's ancestors offer it, read from its recorded order and their members.

use super::{History, Type};
use crate::Kind;
use crate::prose::is_arrival;
use quadrinity_core::trace::{Member, MemberKind};
use std::collections::BTreeMap;

/// A method of an ancestor, as a class sees it.
pub struct Inherited<'a> {
    pub member: &'a Member,
    pub ancestor: Type,
    /// The step from which the class has it.
    pub step: usize,
    /// The class whose method of the same name is found instead, and from which step.
    pub hidden_by: Option<(Type, usize)>,
    /// A built-in class that is searched earlier. The trace does not list its methods.
    pub behind_builtin: Option<Type>,
}

type Methods<'a> = Vec<(usize, &'a Member)>;

impl<'a> History<'a> {
    /// The classes that are searched for a method of `class`, itself first.
    pub fn method_order(&self, class: Type) -> Vec<Type> {
        let (_, order) = self[class].method_order.unwrap_or_default();
        order.iter().filter_map(|&id| self.find(id)).collect()
    }

    /// The methods of all its ancestors, nearest first.
    pub fn inherited(&self, class: Type) -> Vec<Inherited<'a>> {
        let Some((composed_at, _)) = self[class].method_order else { return Vec::new() };
        let order = self.method_order(class);
        let methods: Vec<Methods> =
            order.iter().map(|&each| self.public_methods(each, each == class)).collect();
        let mut by_name: BTreeMap<&str, Vec<Holder>> = BTreeMap::new();
        for (&holder, methods) in order.iter().zip(&methods) {
            for &(step, member) in methods {
                let holders = by_name.entry(&member.name).or_default();
                if holders.last().is_none_or(|last| last.class != holder) {
                    holders.push(Holder { class: holder, step, has_candidates: false, has_proto: false });
                }
                if let Some(last) = holders.last_mut() {
                    last.has_candidates |= member.kind == MemberKind::MultiMethod;
                    last.has_proto |= member.kind == MemberKind::Proto;
                }
            }
        }
        let reached: BTreeMap<&str, Vec<Type>> =
            by_name.iter().map(|(&name, holders)| (name, self.reached(holders))).collect();

        let mut inherited = Vec::new();
        let mut behind_builtin = None;
        for (&ancestor, methods) in order.iter().zip(&methods).skip(1) {
            for &(step, member) in methods {
                let (name, step) = (member.name.as_str(), step.max(composed_at));
                let first = &by_name[name][0];
                let hidden_by =
                    (!reached[name].contains(&ancestor)).then_some((first.class, first.step.max(step)));
                inherited.push(Inherited { member, ancestor, step, hidden_by, behind_builtin });
            }
            behind_builtin = behind_builtin.or(self[ancestor].info.builtin.then_some(ancestor));
        }
        inherited
    }

    /// What `class` declares and takes from roles, if a call by name can find it there.
    fn public_methods(&self, class: Type, with_submethods: bool) -> Methods<'a> {
        let record = &self[class];
        let arrivals = record.incoming.iter().filter(|transfer| is_arrival(transfer));
        let arrivals = arrivals.map(|transfer| (transfer.step, &transfer.migration.member));
        let is_found = |(_, member): &(usize, &Member)| match member.kind {
            MemberKind::Attribute | MemberKind::PrivateMethod => false,
            MemberKind::Submethod | MemberKind::MultiSubmethod => with_submethods,
            _ => true,
        };
        record.members.iter().copied().chain(arrivals).filter(is_found).collect()
    }

    /// The first holder, and those whose multi candidates it shares: candidates that have no proto
    /// join a copy of the nearest one in their own class's order.
    fn reached(&self, holders: &[Holder]) -> Vec<Type> {
        let mut reached = Vec::new();
        let mut next = holders.first();
        while let Some(holder) = next.filter(|holder| !reached.contains(&holder.class)) {
            reached.push(holder.class);
            if holder.has_proto || !holder.has_candidates {
                break;
            }
            let dispatching_in = |&id| {
                let ancestor = self.find(id)?;
                holders
                    .iter()
                    .find(|other| other.class == ancestor && (other.has_candidates || other.has_proto))
            };
            next =
                self[holder.class].method_order.unwrap_or_default().1.iter().skip(1).find_map(dispatching_in);
        }
        reached
    }
}

/// A class that has one or more methods of some name.
struct Holder {
    class: Type,
    step: usize,
    has_candidates: bool,
    has_proto: bool,
}

impl Inherited<'_> {
    /// Where it is, as in "from A" or "from R via A".
    pub fn source(&self, history: &History) -> String {
        let ancestor = &history[self.ancestor];
        let mut source = match history.find(self.member.origin) {
            Some(origin) if origin != self.ancestor && history[origin].kind == Kind::Candidate => {
                format!("from {} via {}", history[origin].name, ancestor.name)
            }
            _ => format!("from {}", ancestor.name),
        };
        if let (Some(builtin), None) = (self.behind_builtin, self.hidden_by) {
            source += &format!(", unless {} has one", history[builtin].name);
        }
        source
    }

    /// Its source and, if it comes to be hidden, by what.
    pub fn fate(&self, history: &History) -> String {
        match self.hidden_by {
            Some((hider, _)) => format!("{}, hidden by {}", self.source(history), history[hider].name),
            None => self.source(history),
        }
    }
}
