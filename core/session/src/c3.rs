//! The C3 merge, which orders the ancestors of a class.

use crate::collections::HashMap;
use alloc::vec::Vec;
use core::hash::Hash;

/// Merges `orders` into one order that agrees with each. If there is none, gives the entries that
/// block one another.
pub fn merge<T: Copy + Eq + Hash>(orders: &[&[T]]) -> Result<Vec<T>, Vec<T>> {
    let mut filled = orders.iter().filter(|order| !order.is_empty());
    match (filled.next(), filled.next()) {
        (only, None) => Ok(only.map_or_else(Vec::new, |only| only.to_vec())),
        _ => merge_watched(orders, &mut |_, _| {}),
    }
}

/// Sees each round of a merge: what is left of each order, and the entry that goes next, if any can.
type Watcher<'a, T> = &'a mut dyn FnMut(&[&[T]], Option<T>);

pub fn merge_watched<T: Copy + Eq + Hash>(orders: &[&[T]], watch: Watcher<T>) -> Result<Vec<T>, Vec<T>> {
    let mut orders = orders.to_vec();

    // An entry may go next once no order has it behind something else.
    let mut waiting = HashMap::<T, usize>::default();
    for &entry in orders.iter().flat_map(|order| order.iter().skip(1)) {
        *waiting.entry(entry).or_default() += 1;
    }

    let mut merged = Vec::new();
    while orders.iter().any(|order| !order.is_empty()) {
        let heads = orders.iter().filter_map(|order| order.first().copied());
        let next = heads.clone().find(|head| waiting.get(head).is_none_or(|&count| count == 0));
        watch(&orders, next);
        let Some(next) = next else { return Err(heads.collect()) };
        merged.push(next);
        for order in orders.iter_mut().filter(|order| order.first() == Some(&next)) {
            *order = &order[1..];
            if let Some(count) = order.first().and_then(|head| waiting.get_mut(head)) {
                *count -= 1;
            }
        }
    }
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn a_shared_ancestor_comes_after_both_branches() {
        assert_eq!(merge(&[b"BA", b"CA", b"BC"]), Ok(b"BCA".to_vec()));
    }

    #[test]
    fn opposite_orders_name_what_blocks() {
        assert_eq!(merge(&[b"XAB", b"YBA", b"XY"]), Err(b"AB".to_vec()));
    }
}
