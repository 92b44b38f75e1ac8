//! Which methods a class's ancestors offer it, read from its recorded order and their tables.

use super::{Holding, Table};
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

/// The methods of all the ancestors of `class`, nearest first.
pub fn inherited(tables: &[Table], class: usize) -> Vec<Inherited<'_>> {
    let Table { order, composed_at, .. } = &tables[class];
    let methods = |holder: usize| {
        let is_found = move |it: &&Holding| {
            it.is_held() && it.is_public_method() && (holder == class || !it.is_submethod())
        };
        tables[holder].holdings.iter().filter(is_found)
    };
    let mut nearest: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for &holder in order {
        for method in methods(holder) {
            nearest.entry(&method.name).or_insert((holder, method.step));
        }
    }

    let mut inherited = Vec::new();
    let mut behind_builtin = None;
    for &ancestor in order.iter().skip(1) {
        for holding in methods(ancestor) {
            let (name, step) = (holding.name.as_str(), holding.step.max(*composed_at));
            let (first, first_step) = nearest[name];
            let extended =
                |&class: &usize| tables[class].extended.iter().find(|it| it.0 == name).map(|it| it.1);
            let is_reached = std::iter::successors(Some(first), extended).any(|class| class == ancestor);
            let hidden_by = (!is_reached).then_some((first, first_step.max(step)));
            inherited.push(Inherited { holding, ancestor, step, hidden_by, behind_builtin });
        }
        behind_builtin = behind_builtin.or(tables[ancestor].is_builtin.then_some(ancestor));
    }
    inherited
}
