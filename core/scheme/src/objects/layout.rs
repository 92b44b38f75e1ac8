//! Where each slot goes: the three policies.

use crate::value::{FALSE, Symbol, Value};
use crate::vm::{Result, Vm};
use alloc::vec;
use alloc::vec::Vec;
use session::SlotPolicy;
use session::collections::HashMap;
use trace::{SchemeEvent, SchemeSlot, SchemeSource, TypeId};

#[derive(Clone)]
pub(crate) struct Slot {
    pub name: Symbol,
    pub owner: TypeId,
    /// Which of its owner's direct slots it is.
    pub ordinal: usize,
    /// Its index in its owner's layout.
    pub home: usize,
    /// The list that `class-slots` shows.
    pub definition: Value,
    pub keywords: Vec<Symbol>,
    /// A value or a thunk, and the class that gave it.
    pub default: Option<(SchemeSource, Value, TypeId)>,
    pub mutable: bool,
    pub absorbed: Vec<TypeId>,
}

impl Vm<'_> {
    pub(super) fn direct_slot(&mut self, owner: TypeId, definition: Value) -> Result<Slot> {
        let (name, options) = self.pair(definition)?;
        let options = self.items(options)?;
        let mut option = |name: &str| {
            let key = Value::Keyword(self.intern(name));
            options.as_chunks().0.iter().find(|[given, _]| *given == key).map(|&[_, value]| value)
        };
        let keywords =
            if let Some(Value::Keyword(keyword)) = option("init-keyword") { vec![keyword] } else { vec![] };
        let default = option("init-value").map(|value| (SchemeSource::InitValue, value, owner));
        let default = default.or(option("init-thunk").map(|thunk| (SchemeSource::InitForm, thunk, owner)));
        let mutable = option("mutable").is_some_and(|flag| flag != FALSE);
        let (name, ordinal) = (self.symbol(name)?, self.meta.classes[owner].direct_slots.len());
        Ok(Slot { name, owner, ordinal, home: 0, definition, keywords, default, mutable, absorbed: vec![] })
    }

    /// R6RS needs a parent's fields to stay where they are, so `<record-type-meta>` has only one policy.
    fn policy_of(&self, class: TypeId) -> SlotPolicy {
        if self.is_record_type(class) { SlotPolicy::Article } else { self.meta.policy }
    }

    pub(super) fn compute_slots(&mut self, class: TypeId, within: Option<u32>) -> Result<()> {
        let policy = self.policy_of(class);
        let mut order = self.meta.classes[class].precedence.clone();
        if policy != SlotPolicy::Old {
            order.reverse();
        }
        let mut slots: Vec<Slot> = Vec::new();
        let mut by_name = HashMap::<Symbol, usize>::default();
        for owner in order {
            let count = self.meta.classes[owner].direct_slots.len();
            let bytes = count * 2 * size_of::<Slot>();
            self.reserve(bytes)?;
            self.table_bytes += bytes;
            for ordinal in 0..count {
                let earlier = by_name.get(&self.meta.classes[owner].direct_slots[ordinal].name).copied();
                let earlier = earlier.filter(|_| policy != SlotPolicy::Article);
                let declared = &mut self.meta.classes[owner].direct_slots[ordinal];
                if owner == class {
                    declared.home = earlier.unwrap_or(slots.len());
                }
                let slot = declared.clone();
                match earlier {
                    Some(index) if policy == SlotPolicy::Old => slots[index].absorbed.push(owner),
                    Some(index) => slots[index] = self.merge(slot, &slots[index])?,
                    None => {
                        by_name.insert(slot.name, slots.len());
                        slots.push(slot);
                    }
                }
            }
        }
        self.record(within, |vm| {
            let described = slots.iter().enumerate().map(|(index, slot)| SchemeSlot {
                name: vm.label(slot.name),
                owner: slot.owner,
                home: slot.home as u32,
                absorbed: slot.absorbed.clone(),
                hidden: by_name.get(&slot.name) != Some(&index),
                mutable: vm.is_mutable(class, slot),
                keywords: slot.keywords.iter().map(|&keyword| vm.label(keyword)).collect(),
                default_from: slot.default.map(|(_, _, class)| class),
            });
            SchemeEvent::SlotsComputed { class, policy, slots: described.collect() }
        });
        self.meta.classes[class].slots = slots;
        Ok(())
    }

    /// As in standard CLOS, every init keyword counts, and the most specific default.
    fn merge(&mut self, mut slot: Slot, inherited: &Slot) -> Result<Slot> {
        let mut definition = self.items(slot.definition)?;
        for &keyword in &inherited.keywords {
            if slot.keywords.first() != Some(&keyword) {
                slot.keywords.push(keyword);
                definition.extend([Value::Keyword(self.intern("init-keyword")), Value::Keyword(keyword)]);
            }
        }
        if let (None, Some((source, value, _))) = (slot.default, inherited.default) {
            slot.default = inherited.default;
            let option = if source == SchemeSource::InitValue { "init-value" } else { "init-thunk" };
            definition.extend([Value::Keyword(self.intern(option)), value]);
        }
        slot.absorbed = [&[inherited.owner], &inherited.absorbed[..]].concat();
        slot.definition = self.new_list(&definition)?;
        self.constants.push(slot.definition);
        Ok(slot)
    }

    /// Under `<record-type-meta>` a slot is immutable unless it says otherwise, even one from `define-class`.
    pub fn is_mutable(&self, class: TypeId, slot: &Slot) -> bool {
        slot.mutable || !self.is_record_type(class)
    }

    /// Where instances of `class` keep the slot that an ancestor's layout describes as `wanted`.
    pub(super) fn true_index(&self, class: TypeId, wanted: &Slot) -> Option<usize> {
        let kept_apart = self.policy_of(class) == SlotPolicy::Article;
        self.meta.classes[class].slots.iter().position(|slot| {
            slot.name == wanted.name
                && (!kept_apart || (slot.owner, slot.ordinal) == (wanted.owner, wanted.ordinal))
        })
    }
}
