//! Compiles a pattern, and the values of its variables, to instructions for the matcher.

use super::class::Class;
use super::{Anchor, Flags, Interpolated, Key, NESTING, Node, Pattern, RegexError, Repeat, SIZE};
use crate::text::{Graphemes, fold_case};
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) struct Program {
    pub(super) steps: Vec<Step>,
    /// The keys that hold lists in the outermost match.
    pub(super) lists: Vec<Key>,
}

pub(super) enum Step {
    /// Consumes one grapheme, to the left if `backward`.
    Consume {
        test: Test,
        backward: bool,
    },
    Anchor(Anchor),
    Jump(usize),
    /// Goes on, and on failure resumes at the target.
    Fork(usize),
    /// Tries the branches that start at these steps, longest declarative prefix first.
    Longest(Vec<usize>),
    /// A branch of `Longest`, or its declarative prefix, ends here.
    EndOfPrefix {
        of: Option<usize>,
    },
    /// Remembers the position and the open choices, under this step's own index.
    Mark,
    /// Drops the choices made since a mark, and with `rewind` returns to its position.
    Cut {
        mark: usize,
        rewind: bool,
    },
    /// Goes back to `to`, unless nothing was consumed since the mark.
    Loop {
        mark: usize,
        to: usize,
    },
    /// `lists` is there if the capture has a scope of its own. Without a key, all of it is dropped.
    Open {
        key: Option<Key>,
        lists: Option<Vec<Key>>,
    },
    Close,
    Backreference(Key),
    MatchStart,
    MatchEnd,
    Fail,
    Accept,
}

pub(super) enum Test {
    Exact(String),
    Folded(String),
    Class(Class),
}

impl Test {
    pub fn accepts(&self, grapheme: &str) -> bool {
        match self {
            Self::Exact(text) => text == grapheme,
            Self::Folded(text) if grapheme.is_ascii() => text.eq_ignore_ascii_case(grapheme),
            Self::Folded(text) => *text == fold_case(grapheme),
            Self::Class(class) => class.contains(grapheme),
        }
    }
}

impl Program {
    /// `values` are those of the pattern's variables, in their order.
    pub fn new(pattern: &Pattern, values: &[Interpolated]) -> Result<Self, RegexError> {
        let mut compiler = Compiler { steps: Vec::new(), backward: false, depth: 0, visits: 0 };
        compiler.node(&pattern.root, values)?;
        compiler.steps.push(Step::Accept);
        Ok(Self { steps: compiler.steps, lists: lists(&pattern.root, values) })
    }

    /// What compiling it cost.
    pub fn size(&self) -> usize {
        self.steps.len()
    }
}

type Compiled = Result<(), RegexError>;

struct Compiler {
    steps: Vec<Step>,
    /// Inside `<after ...>`, which is matched from right to left.
    backward: bool,
    depth: usize,
    visits: usize,
}

impl Compiler {
    fn emit(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Points a fork or jump at the next step.
    fn land(&mut self, from: usize) {
        let here = self.steps.len();
        if let Step::Fork(target) | Step::Jump(target) = &mut self.steps[from] {
            *target = here;
        }
    }

    fn node(&mut self, node: &Node, values: &[Interpolated]) -> Compiled {
        (self.depth, self.visits) = (self.depth + 1, self.visits + 1);
        if self.depth > NESTING * 4 || self.visits.max(self.steps.len()) > SIZE {
            return Err(RegexError::TooLarge);
        }
        match node {
            Node::Literal { text, ignore_case } => self.literal(text, *ignore_case)?,
            Node::Class(class) => {
                self.steps.push(Step::Consume { test: Test::Class(class.clone()), backward: self.backward })
            }
            Node::Anchor(anchor) => self.steps.push(Step::Anchor(*anchor)),
            Node::Sequence(nodes) => {
                for index in 0..nodes.len() {
                    self.node(&nodes[if self.backward { nodes.len() - 1 - index } else { index }], values)?;
                }
            }
            Node::Alternatives { branches, longest } => {
                self.alternatives(branches.len(), *longest, &|compiler, index| {
                    compiler.node(&branches[index], values)
                })?;
            }
            Node::Repeat(repeat) => self.repeat(repeat, values)?,
            Node::Atomic(inner) => {
                let mark = self.emit(Step::Mark);
                self.node(inner, values)?;
                self.emit(Step::Cut { mark, rewind: false });
            }
            Node::Capture { inner, .. } if self.backward => self.node(inner, values)?,
            Node::Capture { key, inner, own_scope } => {
                self.emit(Step::Open {
                    key: Some(key.clone()),
                    lists: own_scope.then(|| lists(inner, values)),
                });
                self.node(inner, values)?;
                self.emit(Step::Close);
            }
            Node::Look { inner, behind, negated } => self.look(inner, *behind, *negated, values)?,
            Node::Variable { index, ignore_case, as_source, captures } => {
                let value = values
                    .get(*index)
                    .ok_or_else(|| RegexError::NotSupported("this variable in a regex".into()))?;
                let open = (!captures).then(|| self.emit(Step::Open { key: None, lists: Some(Vec::new()) }));
                self.value(value, *ignore_case, *as_source)?;
                self.steps.extend(open.map(|_| Step::Close));
            }
            Node::Backreference(key) => self.steps.push(Step::Backreference(key.clone())),
            Node::MatchStart => self.steps.push(Step::MatchStart),
            Node::MatchEnd => self.steps.push(Step::MatchEnd),
        }
        self.depth -= 1;
        Ok(())
    }

    fn literal(&mut self, text: &str, ignore_case: bool) -> Compiled {
        if text.len() > SIZE {
            return Err(RegexError::TooLarge);
        }
        let start = self.steps.len();
        for grapheme in Graphemes::new(text).iter() {
            let test =
                if ignore_case { Test::Folded(fold_case(grapheme)) } else { Test::Exact(grapheme.into()) };
            self.emit(Step::Consume { test, backward: self.backward });
        }
        if self.backward {
            self.steps[start..].reverse();
        }
        Ok(())
    }

    fn value(&mut self, value: &Interpolated, ignore_case: bool, as_source: bool) -> Compiled {
        match value {
            Interpolated::Text(source) if as_source => {
                self.node(&Pattern::parse(source, Flags { ignore_case, ..Flags::default() })?.root, &[])
            }
            Interpolated::Text(text) => self.node(&Node::Literal { text: (**text).into(), ignore_case }, &[]),
            Interpolated::Pattern(pattern, values) => self.node(&pattern.root, values),
            Interpolated::Any(choices) => self.alternatives(choices.len(), true, &|compiler, index| {
                compiler.value(&choices[index], ignore_case, as_source)
            }),
        }
    }

    fn alternatives(
        &mut self,
        count: usize,
        longest: bool,
        branch: &dyn Fn(&mut Self, usize) -> Compiled,
    ) -> Compiled {
        let ranked = longest && !self.backward;
        let head = self.emit(Step::EndOfPrefix { of: None });
        let (mut starts, mut exits) = (Vec::new(), Vec::new());
        for index in 0..count {
            let fork = (!ranked).then(|| self.emit(Step::Fork(0)));
            starts.push(self.steps.len());
            branch(self, index)?;
            self.emit(Step::EndOfPrefix { of: Some(head) });
            exits.push(self.emit(Step::Jump(0)));
            fork.into_iter().for_each(|fork| self.land(fork));
        }
        self.emit(Step::Fail);
        exits.into_iter().for_each(|exit| self.land(exit));
        if ranked {
            self.steps[head] = Step::Longest(starts);
        }
        Ok(())
    }

    fn look(&mut self, inner: &Node, behind: bool, negated: bool, values: &[Interpolated]) -> Compiled {
        self.emit(Step::EndOfPrefix { of: None });
        let mark = self.emit(Step::Mark);
        let fork = negated.then(|| self.emit(Step::Fork(0)));
        self.emit(Step::Open { key: None, lists: None });
        let outer = core::mem::replace(&mut self.backward, behind);
        self.node(inner, values)?;
        self.backward = outer;
        self.steps.extend([Step::Close, Step::Cut { mark, rewind: true }]);
        if let Some(fork) = fork {
            self.emit(Step::Fail);
            self.land(fork);
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, values: &[Interpolated]) -> Compiled {
        if repeat.frugal {
            self.emit(Step::EndOfPrefix { of: None });
        }
        // Without a maximum, the last copy loops; it must be one that starts with the separator.
        let copies = repeat
            .maximum
            .unwrap_or(repeat.minimum.max(usize::from(repeat.separator.is_some())).saturating_add(1));
        let mut exits = Vec::new();
        for copy in 0..copies {
            let top = self.steps.len();
            if copy >= repeat.minimum {
                if repeat.frugal {
                    self.emit(Step::Fork(top + 2));
                }
                exits.push(self.emit(if repeat.frugal { Step::Jump(0) } else { Step::Fork(0) }));
            }
            let mark = (repeat.maximum.is_none() && copy + 1 == copies).then(|| self.emit(Step::Mark));
            if let Some(separator) = repeat.separator.as_ref().filter(|_| copy > 0) {
                self.node(separator, values)?;
            }
            self.node(&repeat.inner, values)?;
            self.steps.extend(mark.map(|mark| Step::Loop { mark, to: top }));
        }
        // No trailing separator is allowed after no items at all.
        let mut last_exits =
            if repeat.minimum == 0 && copies > 0 { alloc::vec![exits.remove(0)] } else { Vec::new() };
        exits.into_iter().for_each(|exit| self.land(exit));
        if let Some(separator) = repeat.separator.as_ref().filter(|_| repeat.trailing) {
            last_exits.push(self.emit(Step::Fork(0)));
            self.node(separator, values)?;
        }
        last_exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }
}

/// The keys of one scope that can match more than once.
fn lists(node: &Node, values: &[Interpolated]) -> Vec<Key> {
    captures(node, values).into_iter().filter_map(|(key, many)| many.then_some(key)).collect()
}

fn captures(node: &Node, values: &[Interpolated]) -> Vec<(Key, bool)> {
    let mut found: Vec<(Key, bool)> = Vec::new();
    let mut add = |keys: Vec<(Key, bool)>, repeated: bool, in_turn: bool| {
        for (key, many) in keys {
            match found.iter_mut().find(|(known, _)| *known == key) {
                Some((_, known_many)) => *known_many |= many || in_turn,
                None => found.push((key, many || repeated)),
            }
        }
    };
    match node {
        Node::Sequence(nodes) => nodes.iter().for_each(|node| add(captures(node, values), false, true)),
        Node::Alternatives { branches, .. } => {
            branches.iter().for_each(|node| add(captures(node, values), false, false))
        }
        Node::Repeat(repeat) => {
            for node in core::iter::once(&repeat.inner).chain(&repeat.separator) {
                add(captures(node, values), repeat.listy, true);
            }
        }
        Node::Atomic(inner) => return captures(inner, values),
        Node::Capture { key, inner, own_scope } => {
            add(alloc::vec![(key.clone(), false)], false, true);
            if !own_scope {
                add(captures(inner, values), false, true);
            }
        }
        Node::Variable { index, captures: true, .. } => {
            if let Some(Interpolated::Pattern(pattern, values)) = values.get(*index) {
                return captures(&pattern.root, values);
            }
        }
        _ => {}
    }
    found
}
