//! One sort for all types. The standard library's is compiled anew for each use, which the page would download.

use std::cmp::Ordering;

/// Stable, and works out each key once.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    arrange(keys.len(), &|one, other| keys[one].cmp(&keys[other]), &mut |one, other| items.swap(one, other));
}

fn arrange(count: usize, compare: &dyn Fn(usize, usize) -> Ordering, swap: &mut dyn FnMut(usize, usize)) {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    // Follows each cycle once. A place that is done is its own source.
    for start in 0..count {
        let mut place = start;
        while sources[place] != start && sources[place] != place {
            swap(place, sources[place]);
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

#[test]
fn agrees_with_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(7);
    for count in 0..100 {
        let mut ours: Vec<(u8, usize)> = (0..count).map(|place| (random.u8(..9), place)).collect();
        let mut standard = ours.clone();
        standard.sort_by_key(|item| item.0);
        sort_by_key(&mut ours, |item| item.0);
        assert_eq!(ours, standard);
    }
}
