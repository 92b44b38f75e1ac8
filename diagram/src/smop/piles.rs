//! Why an object has the pile that it has, and whether a type is under it.

use super::world::{PileEntry, World};
use crate::Explanation;
use crate::text::listed;
use quadrinity_core::Span;
use quadrinity_core::trace::PileCheck;

const MOST_ENTRIES: usize = 24;

/// The explanation at `step`, with the objects on its path.
pub fn explain(
    world: &World,
    step: usize,
    span: Option<Span>,
    object: u32,
    check: Option<&PileCheck>,
) -> (Explanation, Vec<u32>) {
    let (name, order) = (world.title(object), walk(world, step, object));
    let titles = |things: &[u32]| {
        Vec::from_iter(things.iter().take(MOST_ENTRIES).map(|&it| world.title(it))).join(", ")
    };
    let mut lit: Vec<u32> = order.iter().map(|&(thing, _)| thing).collect();
    let mut why = Explanation::new(format!("Why has {name} this pile?"), String::new(), span, step);
    let Some(PileCheck { name: wanted, wanted: number, matched }) = check else {
        let own: Vec<&PileEntry> = entries(world, step, object).collect();
        why.verdict = match own.len() {
            0 => format!("Nothing has been put on the pile of {name}."),
            _ => format!(
                "From the bottom, where lookup starts, it holds {}.",
                listed(own.iter().map(|it| world.title(it.thing).to_owned()))
            ),
        };
        own.iter().take(MOST_ENTRIES).for_each(|entry| say_placing(world, &mut why, object, entry));
        why.say(None, format!("A lookup goes depth first, and so asks {}.", titles(&lit)));
        return (why, lit);
    };
    why.title = format!("Why is {name} ~~ {wanted} {matched}?");
    let Some(mut position) = order.iter().position(|&(thing, _)| Some(thing) == *number).filter(|_| *matched)
    else {
        why.verdict = match matched {
            true => format!("{wanted} is on no pile, and accepts {name} by a rule of its own."),
            false => format!("{wanted} is not on the pile of {name}, nor on any pile under that."),
        };
        why.say(None, format!("Those are {}.", titles(&lit)));
        return (why, lit);
    };
    why.verdict = if position == 0 {
        format!("It is {wanted} itself.")
    } else {
        format!("{wanted} can be reached from the pile of {name}.")
    };
    lit = vec![order[position].0];
    while position > 0 {
        position = order[position].1;
        lit.insert(0, order[position].0);
    }
    for pair in lit.windows(2).take(MOST_ENTRIES) {
        entries(world, step, pair[0])
            .find(|it| it.thing == pair[1])
            .inspect(|entry| say_placing(world, &mut why, pair[0], entry));
    }
    (why, lit)
}

/// From the bottom up.
fn entries<'a>(world: &'a World, step: usize, object: u32) -> impl DoubleEndedIterator<Item = &'a PileEntry> {
    world
        .things
        .get(&object)
        .into_iter()
        .flat_map(|thing| thing.pile.iter().rev())
        .filter(move |entry| entry.step <= step)
}

/// All that is under `object`, depth first, each with the position of the one whose pile has it.
fn walk(world: &World, step: usize, object: u32) -> Vec<(u32, usize)> {
    let (mut order, mut pending, mut seen) =
        (Vec::new(), vec![(object, 0)], std::collections::BTreeSet::new());
    while let Some((thing, holder)) = pending.pop() {
        if seen.insert(thing) {
            pending.extend(entries(world, step, thing).rev().map(|entry| (entry.thing, order.len())));
            order.push((thing, holder));
        }
    }
    order
}

fn say_placing(world: &World, why: &mut Explanation, object: u32, entry: &PileEntry) {
    let (name, other, thing) = (world.title(object), world.title(entry.thing), world.things.get(&object));
    let text = match entry.by_does {
        _ if thing.is_some_and(|thing| thing.prototype == Some(entry.thing)) => {
            format!("{other} is the prototype of {name}.")
        }
        true => format!("{name} does {other}, and 'does' puts an entry at the bottom."),
        false => format!("{name} is {other}, and 'is' puts an entry on top."),
    };
    why.say(thing.and_then(|thing| thing.span), text);
}
