//! Which methods a class's ancestors offer it, read from its recorded order and their tables.

use super::{Holding, Table};
use quadrinity_core::trace::MemberKind;
use std::collections::BTreeMap;

/// A method of an ancestor, as a class sees it.
pub struct Inherited<'a> {
    pub holding: &'a Holding,
    pub ancestor: usize,
    /// The step from which the class has it.
    pub step: usize,
    /// The class whose method of the same name is found instead, and from which step.
    pub hidden_by: Option<(usize, usize)>,
    /// A built-in class that is searched earlier. The trace does not list its methods.
    pub behind_builtin: Option<usize>,
}

/// A class that has one or more methods of some name.
struct Holder {
    class: usize,
    step: usize,
    has_candidates: bool,
    has_proto: bool,
}

/// The methods of all the ancestors of `class`, nearest first.
pub fn inherited(tables: &[Table], class: usize) -> Vec<Inherited<'_>> {
    let Table { order, composed_at, .. } = &tables[class];
    let methods = |holder: usize| {
        let is_found = move |it: &&Holding| {
            it.is_held() && it.is_public_method() && (holder == class || !it.is_submethod())
        };
        tables[holder].holdings.iter().filter(is_found)
    };
    let mut by_name: BTreeMap<&str, Vec<Holder>> = BTreeMap::new();
    for &holder in order {
        for method in methods(holder) {
            let holders = by_name.entry(&method.name).or_default();
            if holders.last().is_none_or(|last| last.class != holder) {
                holders.push(Holder {
                    class: holder,
                    step: method.step,
                    has_candidates: false,
                    has_proto: false,
                });
            }
            if let Some(last) = holders.last_mut() {
                last.has_candidates |= method.kind == MemberKind::MultiMethod;
                last.has_proto |= method.kind == MemberKind::Proto;
            }
        }
    }
    let reached: BTreeMap<&str, Vec<usize>> =
        by_name.iter().map(|(&name, holders)| (name, reached(tables, holders))).collect();

    let mut inherited = Vec::new();
    let mut behind_builtin = None;
    for &ancestor in order.iter().skip(1) {
        for holding in methods(ancestor) {
            let (name, step) = (holding.name.as_str(), holding.step.max(*composed_at));
            let first = &by_name[name][0];
            let hidden_by =
                (!reached[name].contains(&ancestor)).then_some((first.class, first.step.max(step)));
            inherited.push(Inherited { holding, ancestor, step, hidden_by, behind_builtin });
        }
        behind_builtin = behind_builtin.or(tables[ancestor].is_builtin.then_some(ancestor));
    }
    inherited
}

/// The first holder, and those whose multi candidates it shares: candidates that have no proto
/// join a copy of the nearest one in their own class's order.
fn reached(tables: &[Table], holders: &[Holder]) -> Vec<usize> {
    let mut reached = Vec::new();
    let mut next = holders.first();
    while let Some(holder) = next.filter(|holder| !reached.contains(&holder.class)) {
        reached.push(holder.class);
        if holder.has_proto || !holder.has_candidates {
            break;
        }
        let dispatching_in = |&ancestor: &usize| {
            holders.iter().find(|other| other.class == ancestor && (other.has_candidates || other.has_proto))
        };
        next = tables[holder.class].order.iter().skip(1).find_map(dispatching_in);
    }
    reached
}
