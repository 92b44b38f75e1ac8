//! The C3 merge, which orders the ancestors of a class.

use crate::collections::HashMap;
use alloc::vec::Vec;
use core::hash::Hash;

/// Merges `orders` into one order that agrees with each. If there is none, gives the entries that
/// block one another.
pub(crate) fn merge<T: Copy + Eq + Hash>(orders: &[&[T]]) -> Result<Vec<T>, Vec<T>> {
    let mut orders: Vec<&[T]> = orders.iter().copied().filter(|order| !order.is_empty()).collect();
    if let [only] = orders[..] {
        return Ok(only.to_vec());
    }

    // An entry may go next once no order has it behind something else.
    let mut waiting = HashMap::<T, usize>::default();
    for &entry in orders.iter().flat_map(|order| &order[1..]) {
        *waiting.entry(entry).or_default() += 1;
    }

    let mut merged = Vec::new();
    while !orders.is_empty() {
        let mut heads = orders.iter().map(|order| order[0]);
        let Some(next) = heads.find(|head| waiting.get(head).is_none_or(|&count| count == 0)) else {
            return Err(orders.iter().map(|order| order[0]).collect());
        };
        merged.push(next);
        for order in orders.iter_mut().filter(|order| order[0] == next) {
            *order = &order[1..];
            if let Some(count) = order.first().and_then(|head| waiting.get_mut(head)) {
                *count -= 1;
            }
        }
        orders.retain(|order| !order.is_empty());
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
