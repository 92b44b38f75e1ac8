//! Longest-token matching: how far the declarative start of each branch can reach, into the rules that it calls too.

use super::{Program, Subject, class::Class, program::classes_of};
use alloc::{rc::Rc, vec, vec::Vec};
use core::cell::RefCell;
use syntax::regex::{Callee, Node, Repeat};

/// Rules can be reached by exponentially many paths. Past these, a prefix just ends.
const MOST_STATES: usize = 20_000;
const MOST_DEPTH: usize = 120;
const MOST_COPIES: usize = 16;

/// The regexes that a rule's name stands for in one grammar: one, a proto's candidates, or none for a plain method.
pub(crate) type Rules<'a> = &'a mut dyn FnMut(&str) -> Vec<Rc<Program>>;

/// One automaton for all branches.
pub(crate) struct Prefixes {
    /// The first ones are the ends of the branches.
    states: Vec<State>,
    /// Each branch's first state, and how long its leading literal is.
    branches: Vec<(usize, usize)>,
    scratch: RefCell<Scratch>,
}

enum State {
    End,
    Test(Class, usize),
    Split(Vec<usize>),
}

#[derive(Default)]
struct Scratch {
    /// The turn in which each state was last reached.
    seen: Vec<u64>,
    turn: u64,
    pending: Vec<usize>,
    later: Vec<usize>,
}

struct Builder<'a, 'b> {
    states: Vec<State>,
    rules: Rules<'b>,
    /// The rules that are being followed. One that calls itself ends the prefix.
    inside: Vec<Rc<Program>>,
    outermost: &'a Program,
    end: usize,
    depth: usize,
}

impl Prefixes {
    pub fn of_branches(program: &Program, branches: &[Node], rules: Rules) -> Self {
        Self::new(program, branches.len(), rules, &|builder, index| {
            (builder.node(&branches[index], index), builder.literal(&branches[index]).0)
        })
    }

    pub fn of_candidates(proto: &Program, candidates: &[Rc<Program>], rules: Rules) -> Self {
        Self::new(proto, candidates.len(), rules, &|builder, index| {
            let literal = candidates[index].root.as_ref().map_or(0, |root| builder.literal(root).0);
            (builder.rule(candidates[index].clone(), index), literal)
        })
    }

    fn new(
        outermost: &Program,
        count: usize,
        rules: Rules,
        branch: &dyn Fn(&mut Builder, usize) -> (usize, usize),
    ) -> Self {
        let mut builder = Builder {
            states: (0..count).map(|_| State::End).collect(),
            rules,
            inside: Vec::new(),
            outermost,
            end: 0,
            depth: 0,
        };
        let branches = (0..count)
            .map(|index| {
                builder.end = index;
                branch(&mut builder, index)
            })
            .collect();
        let scratch = Scratch { seen: vec![0; builder.states.len()], ..Scratch::default() };
        Self { states: builder.states, branches, scratch: scratch.into() }
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// The branches that can match at `start`, worst first: by length, then by leading literal, then by order. Also gives the work done.
    pub fn rank(&self, text: &Subject, start: usize) -> (Vec<usize>, usize) {
        let Scratch { seen, turn, pending, later } = &mut *self.scratch.borrow_mut();
        let (mut reached, mut position, mut work) = (Vec::new(), start, 0);
        pending.extend(self.branches.iter().map(|&(first, _)| first));
        while !pending.is_empty() {
            *turn += 1;
            let earlier = reached.len();
            while let Some(state) = pending.pop() {
                work += 1;
                match &self.states[state] {
                    _ if core::mem::replace(&mut seen[state], *turn) == *turn => {}
                    State::End => reached.push(state),
                    State::Test(class, next) => later.extend(class.accepts(text, position).then_some(*next)),
                    State::Split(targets) => pending.extend(targets),
                }
            }
            if reached.len() > earlier {
                let mut furthest = reached.split_off(earlier);
                furthest.sort_unstable_by_key(|&branch| (self.branches[branch].1, usize::MAX - branch));
                reached.retain(|branch| !furthest.contains(branch));
                reached.append(&mut furthest);
            }
            core::mem::swap(pending, later);
            position += 1;
        }
        (reached, work)
    }
}

impl Builder<'_, '_> {
    fn add(&mut self, state: State) -> usize {
        self.states.push(state);
        self.states.len() - 1
    }

    /// The state that matches `node` and goes on to `next`.
    fn node(&mut self, node: &Node, next: usize) -> usize {
        if self.states.len() > MOST_STATES || self.depth > MOST_DEPTH {
            return self.end;
        }
        self.depth += 1;
        let first = match node {
            Node::Literal { text, folding } => classes_of(text, *folding)
                .into_iter()
                .rfold(next, |next, class| self.add(State::Test(class, next))),
            Node::Class(class) => {
                Class::new(class).map_or(self.end, |class| self.add(State::Test(class, next)))
            }
            Node::Sequence(nodes) => nodes.iter().rfold(next, |next, node| self.node(node, next)),
            Node::Alternatives { branches, longest: true } => {
                let firsts = branches.iter().map(|branch| self.node(branch, next)).collect();
                self.add(State::Split(firsts))
            }
            Node::Alternatives { branches, .. } => {
                let firsts = branches
                    .iter()
                    .take(1)
                    .flat_map(|first| [self.node(first, self.end), self.end])
                    .collect();
                self.add(State::Split(firsts))
            }
            Node::Repeat(repeat) if repeat.computed.is_none() && repeat.minimum <= MOST_COPIES => {
                self.repeat(repeat, next)
            }
            Node::Atomic(inner) | Node::Capture { inner, .. } => self.node(inner, next),
            Node::Look { inner, behind: false, negated: false } => self.node(inner, self.end),
            Node::Call(call) => match self.callees(&call.callee) {
                callees if callees.is_empty() => self.end,
                callees => {
                    let firsts = callees.into_iter().map(|callee| self.rule(callee, next)).collect();
                    self.add(State::Split(firsts))
                }
            },
            Node::Anchor(_) | Node::Declare(_) | Node::Test { .. } | Node::MatchStart | Node::MatchEnd => {
                next
            }
            _ => self.end,
        };
        self.depth -= 1;
        first
    }

    fn callees(&mut self, callee: &Callee) -> Vec<Rc<Program>> {
        let (name, may_be_lexical) = match callee {
            Callee::Rule { name, may_be_lexical, .. } if name != "ws" => (&**name, *may_be_lexical),
            Callee::Routine { name, .. } => (&name[1..], true),
            _ => return Vec::new(),
        };
        let lexicals = &self.inside.last().map_or(self.outermost, |program| program).lexicals;
        match lexicals.iter().find(|(known, _)| may_be_lexical && known == name) {
            Some((_, lexical)) => Vec::from_iter(lexical.clone()),
            None => (self.rules)(name),
        }
    }

    fn rule(&mut self, program: Rc<Program>, next: usize) -> usize {
        let is_inside = core::ptr::eq(&*program, self.outermost)
            || self.inside.iter().any(|outer| Rc::ptr_eq(outer, &program));
        let Some(root) = program.root.as_ref().filter(|_| !is_inside) else { return self.end };
        self.inside.push(program.clone());
        let first = self.node(root, next);
        self.inside.pop();
        first
    }

    fn repeat(&mut self, repeat: &Repeat, next: usize) -> usize {
        let trailing =
            repeat.separator.as_ref().filter(|_| repeat.trailing).map(|separator| self.node(separator, next));
        let after = self.add(State::Split([next].into_iter().chain(trailing).collect()));
        let separated = |builder: &mut Self, item| {
            repeat.separator.as_ref().map_or(item, |separator| builder.node(separator, item))
        };
        let most = repeat.maximum.filter(|&most| most <= MOST_COPIES);
        // From the last copy back to the first. Without a bound, the last one loops.
        let (looping, mut first) = (self.add(State::Split([after].into())), after);
        let mut rest = looping;
        for copy in (0..most.unwrap_or(repeat.minimum.max(1))).rev() {
            first = self.node(&repeat.inner, rest);
            let again = if copy > 0 || rest == looping { separated(self, first) } else { first };
            if rest == looping && most.is_none() {
                self.states[looping] = State::Split([after, again].into());
            }
            rest = if copy < repeat.minimum { again } else { self.add(State::Split([after, again].into())) };
        }
        if repeat.minimum > 0 { first } else { self.add(State::Split([first, next].into())) }
    }

    /// The length of the literal that `node` starts with, and whether that is all of it.
    fn literal(&mut self, node: &Node) -> (usize, bool) {
        if self.depth > MOST_DEPTH {
            return (0, false);
        }
        self.depth += 1;
        let found = match node {
            Node::Literal { text, .. } => (text.len(), true),
            Node::Sequence(nodes) => nodes.iter().fold((0, true), |(length, goes_on), node| {
                let (more, is_whole) = if goes_on { self.literal(node) } else { (0, false) };
                (length + more, is_whole)
            }),
            Node::Atomic(inner) | Node::Capture { inner, .. } => self.literal(inner),
            Node::Call(call) => match &self.callees(&call.callee)[..] {
                [only] => (only.root.as_ref().map_or(0, |root| self.literal(root).0), false),
                _ => (0, false),
            },
            _ => (0, matches!(node, Node::Anchor(_) | Node::Declare(_))),
        };
        self.depth -= 1;
        found
    }
}
