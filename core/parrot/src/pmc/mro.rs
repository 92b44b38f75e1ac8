//! Parents, and the C3 order of a class's ancestors.

use super::Pmc;
use crate::events::LONGEST_ORDER;
use crate::value::{Kind, NULL};
use crate::vm::{Result, Vm, exception, throw};
use alloc::{rc::Rc, vec, vec::Vec};
use session::arena::Handle;
use session::c3;
use session::collections::IndexSet;
use trace::{ParrotEvent, TypeId};

type Order = Rc<[Handle]>;

impl Vm<'_, '_> {
    /// As in Parrot, a parent that C3 then refuses stays among the parents, and the MRO stays as it was.
    pub(super) fn add_parent(&mut self, id: TypeId, parent: Handle) -> Result<()> {
        self.require_no_instance(id)?;
        self.check_parent(id, parent)?;
        self.changes = self.changes.wrapping_add(1);
        self.rearrangements += u32::from(self.metaobjects[id].is_parent);
        if let Some(parent) = self.metaobject_of(parent) {
            self.metaobjects[parent].is_parent = true;
        }
        self.metaobjects[id].parents.push(parent);
        self.metaobjects[id].linearization = None;

        let merged = self.linearize(id)?;
        self.emit(&|vm| ParrotEvent::PmcParentAdded {
            target: id,
            parent: vm.pmc_ref(parent),
            orders: vm
                .orders_to_merge(id)
                .iter()
                .rev()
                .take(LONGEST_ORDER)
                .rev()
                .map(|it| vm.pmc_refs(it))
                .collect(),
            mro: vm.pmc_refs(merged.as_deref().unwrap_or(&[])),
            blocked: vm.pmc_refs(merged.as_ref().err().map_or(&[], Vec::as_slice)),
        });
        self.adopt(id, merged)
    }

    fn check_parent(&mut self, id: TypeId, parent: Handle) -> Result<()> {
        let class = &self.metaobjects[id];
        let (own, name, is_repeated) = (class.pmc, class.full_name.clone(), class.parents.contains(&parent));
        let (is_allowed, is_descendant) = match &self.heap[parent] {
            Pmc::Metaobject(parent) => (true, self.metaobjects[*parent].mro.contains(&own)),
            Pmc::Object(object) => (self.find_override(object.class, "find_class_method").is_some(), false),
            _ => (false, false),
        };
        if parent == NULL {
            throw!("Parent of '{name}' is null");
        } else if parent == own {
            throw!("Can't be own parent");
        } else if is_allowed && !is_repeated && !is_descendant {
            return Ok(());
        }
        let parent = self.convert(parent.into(), Kind::Str)?.text();
        if !is_allowed {
            throw!("Parent '{parent}' of '{name}' isn't a Class");
        } else if is_repeated {
            throw!(
                "The class '{name}' already has a parent class '{parent}'. It may have been supplied by a role"
            );
        }
        throw!("Loop in class hierarchy: '{name}' is an ancestor of '{parent}'")
    }

    /// Before the first instance. With one parent, Parrot takes that one's MRO as it stands.
    pub(super) fn refresh_mro(&mut self, id: TypeId) -> Result<()> {
        let class = &self.metaobjects[id];
        let merged = match class.parents[..] {
            [only] if let Some(parent) = self.class_of_entry(only) => {
                Ok([class.pmc].iter().chain(&*self.metaobjects[parent].mro).copied().collect())
            }
            _ => self.linearize(id)?,
        };
        self.adopt(id, merged)
    }

    fn adopt(&mut self, id: TypeId, merged: core::result::Result<Order, Vec<Handle>>) -> Result<()> {
        let Ok(mro) = merged else {
            let error = exception(format_args!("Could not build C3 linearization: ambiguous hierarchy"));
            return Err(error
                .with_hint("list the parents in an order that all their own MROs agree with")
                .into());
        };
        self.reserve_for_good(size_of_val(&*mro))?;
        self.metaobjects[id].mro = mro;
        Ok(())
    }

    /// A parent that is not a class linearizes to itself alone.
    fn linearization(&self, pmc: Handle) -> Option<Order> {
        let Some(id) = self.class_of_entry(pmc) else { return Some([pmc].into()) };
        let (when, order) = self.metaobjects[id].linearization.clone()?;
        (when == self.rearrangements).then_some(order)
    }

    fn orders_to_merge(&self, id: TypeId) -> Vec<Order> {
        let parents = &self.metaobjects[id].parents;
        parents.iter().filter_map(|&parent| self.linearization(parent)).chain([parents[..].into()]).collect()
    }

    /// Gives the order, or the entries that block one another. Ancestors are done first, without recursion.
    fn linearize(&mut self, id: TypeId) -> Result<core::result::Result<Order, Vec<Handle>>> {
        let mut pending = IndexSet::from_iter([id]);
        let mut order = Order::default();
        while let Some(&next) = pending.last() {
            let class = &self.metaobjects[next];
            self.session.spend(class.parents.len())?;
            let stale = class.parents.iter().find(|&&parent| self.linearization(parent).is_none());
            if let Some(parent) = stale.and_then(|&parent| self.metaobject_of(parent)) {
                // A stale MRO can let a loop past the check in `add_parent`.
                if !pending.insert(parent) {
                    return Ok(Err(vec![class.pmc]));
                }
                continue;
            }
            let orders = self.orders_to_merge(next);
            let orders: Vec<&[Handle]> = orders.iter().map(|order| &**order).collect();
            order = match c3::merge(&orders) {
                Ok(ancestors) => [class.pmc].into_iter().chain(ancestors).collect(),
                Err(blocked) => return Ok(Err(blocked)),
            };
            self.session.spend(order.len() * orders.len() / 8)?;
            let old = self.metaobjects[next].linearization.replace((self.rearrangements, order.clone()));
            self.reserve_for_good(
                order.len().saturating_sub(old.map_or(0, |old| old.1.len())) * size_of::<Handle>(),
            )?;
            pending.pop();
        }
        Ok(Ok(order))
    }
}
