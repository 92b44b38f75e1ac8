//! Compiles a regex's tree to steps for the matcher.

use super::{Prefixes, class::Class};
use crate::text::{Graphemes, unicode};
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use core::cell::RefCell;
use metamodel::Symbol;
use syntax::regex::{Anchor, Call, Folding, Key, Node, Repeat};
use trace::TypeId;

#[derive(Default)]
pub(crate) struct Program {
    /// As it was written.
    pub source: String,
    /// A rule's name, which is also that of its action.
    pub name: Option<Symbol>,
    /// A proto has none.
    pub root: Option<Node>,
    pub steps: Vec<Step>,
    /// What the frame is asked to do, in order of the numbers by which it is asked.
    pub handlers: Vec<Handler>,
    /// The keys that hold lists in the outermost match.
    pub lists: Vec<Key>,
    /// The lexical regexes that it calls, by name.
    pub lexicals: Vec<(String, Option<Rc<Program>>)>,
    /// A proto's candidates for each grammar that has used it.
    pub candidates: RefCell<Vec<(TypeId, Rc<Candidates>)>>,
    pub registers: usize,
}

pub(crate) enum Handler {
    Call(Call),
    /// Each has the index of its code.
    Run(usize),
    Test(usize),
    Count(usize),
}

pub(crate) enum Step {
    Text(String),
    Consume(Class),
    /// Consumes all that it can, which must be at least so many, and gives none back.
    Span(Class, usize),
    Anchor(Anchor),
    Jump(usize),
    /// Goes on, and on failure resumes at the target.
    Fork(usize),
    Longest(Box<Longest>),
    /// Keeps the position and the open choices in a register.
    Mark(usize),
    /// Drops the choices made since the mark.
    Cut(usize),
    /// Returns to the mark's position.
    Rewind(usize),
    /// Fails unless this is the mark's position.
    AtMark(usize),
    /// Goes on, and on failure from one place earlier, up to so far before the mark.
    Back {
        mark: usize,
        furthest: usize,
    },
    /// Starts a loop, whose register has its count and where its turn began. The next register has its bounds.
    Reset {
        counter: usize,
        bounds: Option<(usize, usize)>,
    },
    /// Decides between another turn and `exit`.
    Round {
        counter: usize,
        frugal: bool,
        exit: usize,
    },
    /// Counts a turn, and goes back to the target.
    Counted(usize, usize),
    JumpIfFirst(usize, usize),
    /// `lists` is there if the capture has a scope of its own. Without a key, all of it is dropped.
    Open {
        key: Option<Key>,
        lists: Option<Vec<Key>>,
    },
    Close,
    /// Has the frame run a handler. For a call, the match is kept under `keys`. For a test, `expected` is the truth that lets it go on.
    Ask {
        handler: usize,
        keys: Vec<Key>,
        backtracks: bool,
        expected: bool,
    },
    Backreference(Key),
    MatchStart,
    MatchEnd,
    Fail,
    Accept,
}

/// Tries its branches, longest declarative prefix first.
pub(crate) struct Longest {
    pub starts: Vec<usize>,
    pub branches: Vec<Node>,
    /// A prefix goes on into the rules that it calls, so it depends on the grammar.
    pub prefixes: RefCell<Vec<(TypeId, Rc<Prefixes>)>>,
}

/// The error is the name of a Unicode property that is not known.
type Compiled = Result<(), String>;

impl Program {
    pub fn new(root: &Node) -> Result<Self, String> {
        let mut program = Self { lists: lists(root), root: Some(root.clone()), ..Self::default() };
        program.node(root)?;
        program.steps.push(Step::Accept);
        Ok(program)
    }

    fn emit(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn mark(&mut self) -> usize {
        self.registers += 1;
        self.emit(Step::Mark(self.registers - 1));
        self.registers - 1
    }

    /// Points a fork or a jump at the next step.
    fn land(&mut self, from: usize) {
        let here = self.steps.len();
        if let Step::Fork(target)
        | Step::Jump(target)
        | Step::JumpIfFirst(_, target)
        | Step::Round { exit: target, .. } = &mut self.steps[from]
        {
            *target = here;
        }
    }

    fn ask(&mut self, handler: Handler, expected: bool) {
        let (keys, backtracks) = if let Handler::Call(call) = &handler {
            (call.keys.clone(), call.backtracks)
        } else {
            Default::default()
        };
        self.handlers.push(handler);
        self.emit(Step::Ask { handler: self.handlers.len() - 1, keys, backtracks, expected });
    }

    fn node(&mut self, node: &Node) -> Compiled {
        match node {
            Node::Literal { text, folding } => self.literal(text, *folding),
            Node::Class(class) => self.steps.push(Step::Consume(Class::new(class)?)),
            Node::Anchor(anchor) => self.steps.push(Step::Anchor(*anchor)),
            Node::Sequence(nodes) => nodes.iter().try_for_each(|node| self.node(node))?,
            Node::Alternatives { branches, longest } => self.alternatives(branches, *longest)?,
            Node::Conjunction(branches) => {
                let (start, mut end) = (self.mark(), None);
                for branch in branches {
                    self.emit(Step::Rewind(start));
                    self.node(branch)?;
                    self.steps.extend(end.map(Step::AtMark));
                    end = end.or_else(|| Some(self.mark()));
                }
            }
            Node::Repeat(repeat) => self.repeat(repeat)?,
            Node::Atomic(inner) => match &**inner {
                Node::Repeat(repeat)
                    if let Repeat {
                        inner: Node::Class(class),
                        minimum,
                        maximum: None,
                        computed: None,
                        separator: None,
                        ..
                    } = &**repeat =>
                {
                    self.emit(Step::Span(Class::new(class)?, *minimum));
                }
                _ => {
                    let mark = self.mark();
                    self.node(inner)?;
                    self.emit(Step::Cut(mark));
                }
            },
            Node::Capture { key, inner, own_scope } => {
                self.emit(Step::Open { key: Some(key.clone()), lists: own_scope.then(|| lists(inner)) });
                self.node(inner)?;
                self.emit(Step::Close);
            }
            Node::Look { inner, behind, negated } => self.look(inner, *behind, *negated)?,
            Node::Call(call) => self.ask(Handler::Call(Call::clone(call)), true),
            &Node::Run(code) | &Node::Declare(code) => self.ask(Handler::Run(code), true),
            &Node::Test { code, negated } => self.ask(Handler::Test(code), !negated),
            Node::Backreference(key) => self.steps.push(Step::Backreference(key.clone())),
            Node::MatchStart => self.steps.push(Step::MatchStart),
            Node::MatchEnd => self.steps.push(Step::MatchEnd),
        }
        Ok(())
    }

    fn literal(&mut self, text: &str, folding: Folding) {
        let text = unicode::normalize(text).unwrap_or_else(|| text.into());
        if folding == Folding::default() && text.len() != 1 {
            return self.steps.push(Step::Text(text));
        }
        self.steps.extend(classes_of(&text, folding).into_iter().map(Step::Consume));
    }

    fn alternatives(&mut self, branches: &[Node], longest: bool) -> Compiled {
        let head = longest.then(|| self.emit(Step::Fail));
        let (mut starts, mut exits) = (Vec::new(), Vec::new());
        for branch in branches {
            let fork = (!longest).then(|| self.emit(Step::Fork(0)));
            starts.push(self.steps.len());
            self.node(branch)?;
            exits.push(self.emit(Step::Jump(0)));
            fork.into_iter().for_each(|fork| self.land(fork));
        }
        self.emit(Step::Fail);
        exits.into_iter().for_each(|exit| self.land(exit));
        if let Some(head) = head {
            self.steps[head] = Step::Longest(Box::new(Longest {
                starts,
                branches: branches.to_vec(),
                prefixes: RefCell::default(),
            }));
        }
        Ok(())
    }

    fn look(&mut self, inner: &Node, behind: bool, negated: bool) -> Compiled {
        let mark = self.mark();
        let fork = negated.then(|| self.emit(Step::Fork(0)));
        self.steps.extend(behind.then(|| Step::Back { mark, furthest: most_length(inner) }));
        // What follows `before` or `after` is a regex of its own, whose code sees its captures.
        self.emit(Step::Open { key: None, lists: (!matches!(inner, Node::Call(_))).then(|| lists(inner)) });
        self.node(inner)?;
        self.steps.extend(behind.then_some(Step::AtMark(mark)));
        self.steps.extend([Step::Close, Step::Cut(mark), Step::Rewind(mark)]);
        if let Some(fork) = fork {
            self.emit(Step::Fail);
            self.land(fork);
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Compiled {
        let counter = self.registers;
        self.registers += 2;
        repeat.computed.into_iter().for_each(|code| self.ask(Handler::Count(code), true));
        let bounds =
            repeat.computed.is_none().then_some((repeat.minimum, repeat.maximum.unwrap_or(usize::MAX)));
        self.emit(Step::Reset { counter, bounds });
        let round = self.emit(Step::Round { counter, frugal: repeat.frugal, exit: 0 });
        if let Some(separator) = &repeat.separator {
            let first = self.emit(Step::JumpIfFirst(counter, 0));
            self.node(separator)?;
            self.land(first);
        }
        self.node(&repeat.inner)?;
        self.emit(Step::Counted(counter, round));
        self.land(round);
        // No trailing separator is allowed after no items at all.
        if let Some(separator) = repeat.separator.as_ref().filter(|_| repeat.trailing) {
            let skips = [self.emit(Step::JumpIfFirst(counter, 0)), self.emit(Step::Fork(0))];
            self.node(separator)?;
            skips.into_iter().for_each(|skip| self.land(skip));
        }
        Ok(())
    }
}

pub(super) fn classes_of(text: &str, folding: Folding) -> Vec<Class> {
    let text = Graphemes::new(text);
    (0..text.len()).map(|position| Class::of_grapheme(text.slice(position, position + 1), folding)).collect()
}

/// No match of `node` is longer.
fn most_length(node: &Node) -> usize {
    match node {
        Node::Literal { text, .. } => text.len(),
        Node::Class(_) => 1,
        Node::Sequence(nodes) => nodes.iter().map(most_length).fold(0, usize::saturating_add),
        Node::Alternatives { branches, .. } | Node::Conjunction(branches) => {
            branches.iter().map(most_length).max().unwrap_or(0)
        }
        Node::Atomic(inner) | Node::Capture { inner, .. } => most_length(inner),
        Node::Repeat(repeat)
            if let Repeat { maximum: Some(most), computed: None, separator: None, inner, .. } = &**repeat =>
        {
            most_length(inner).saturating_mul(*most)
        }
        Node::Repeat(_) | Node::Call(_) | Node::Backreference(_) => usize::MAX,
        _ => 0,
    }
}

/// The keys of one scope that can match more than once.
fn lists(node: &Node) -> Vec<Key> {
    captures(node).into_iter().filter_map(|(key, many)| many.then_some(key)).collect()
}

fn captures(node: &Node) -> Vec<(Key, bool)> {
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
        Node::Sequence(nodes) | Node::Conjunction(nodes) => {
            nodes.iter().for_each(|node| add(captures(node), false, true))
        }
        Node::Alternatives { branches, .. } => {
            branches.iter().for_each(|node| add(captures(node), false, false))
        }
        Node::Repeat(repeat) => core::iter::once(&repeat.inner)
            .chain(&repeat.separator)
            .for_each(|node| add(captures(node), repeat.listy, true)),
        Node::Atomic(inner) => return captures(inner),
        Node::Capture { key, inner, own_scope } => {
            add([(key.clone(), false)].into(), false, true);
            if !own_scope {
                add(captures(inner), false, true);
            }
        }
        Node::Call(call) => add(call.keys.iter().map(|key| (key.clone(), false)).collect(), false, false),
        _ => {}
    }
    found
}

/// The names of a proto's candidates, and the prefixes that decide among them.
pub type Candidates = (Vec<Symbol>, Prefixes);
