//! What the frame of a regex calls in order to run it. `compile/regex.rs` shows how they fit together.

use super::{
    matches::{cursor, cursor_mut, new_match},
    strings::limit,
};
use crate::heap::{ObjectId, Payload, Value};
use crate::regex::{Answer, Cursor, Handler, Prefixes, Program, Request, Run, State, Step};
use crate::vm::{Args, Body, Builtin, Link, Result, Vm};
use alloc::{format, rc::Rc, vec::Vec};
use metamodel::Symbol;
use trace::TypeId;

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__start-match", 1..=1, start).raw(),
    Builtin::new("__match-step", 2..=2, step).raw(),
    Builtin::control("__restartable", 2..=2, |vm, args| {
        let (found, code) = (vm.arg(args, 0), vm.arg(args, 1));
        cursor_mut(vm, found)?.restart = code;
        next_match(vm, Args { count: 1, ..args })
    }),
    Builtin::control("__next-match", 1..=1, next_match),
    Builtin::control("__retry-rule", 1..=1, |vm, args| {
        // The step that asked for this has left the rule's match in place of the captures.
        let rule = core::mem::replace(&mut cursor_mut(vm, vm.arg(args, 0))?.parts, Value::Absent);
        vm.stack[args.base as usize] = rule;
        next_match(vm, args)
    }),
    Builtin::new("__candidates", 2..=2, ranked_candidates),
    Builtin::new("__regex-source", 1..=1, |vm, args| {
        let program = vm.as_code(vm.arg(args, 0)).and_then(|code| vm.regex_of(code));
        Ok(vm.new_str(program.as_ref().map_or("", |program| &program.source)))
    }),
];

/// What [`step`] gives is one of these, or else [`FIRST_HANDLER`] more than the number of a handler.
const ENDED: usize = 0;
const ACTION: usize = 1;
const RETRY: usize = 2;
const FIRST_HANDLER: usize = 3;

impl Vm<'_> {
    pub fn regex_of(&self, code: ObjectId) -> Option<Rc<Program>> {
        let Body::Bytecode(unit) = self.code(code).body else { return None };
        self.program.units[unit].regex.clone()
    }

    fn rule_named(&mut self, grammar: TypeId, name: Symbol) -> Option<Rc<Program>> {
        let method = self.meta().lookup_method(grammar, name).ok()??;
        self.materialize(method).ok()?;
        self.regex_of(method)
    }

    /// The rules called `proto:something`, those of the most derived grammar first.
    fn candidates_of(&mut self, grammar: TypeId, proto: &str) -> (Vec<Symbol>, Vec<Rc<Program>>) {
        let (prefix, mut names) = (format!("{proto}:"), Vec::new());
        for &ancestor in self.types[grammar].known_mro() {
            for &name in
                self.types[ancestor].methods().keys().filter(|&&name| self.symbols[name].starts_with(&prefix))
            {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        // A plain method has no prefix, so it is always tried.
        let programs = names.iter().map(|&name| self.rule_named(grammar, name).unwrap_or_default()).collect();
        (names, programs)
    }

    fn rules_behind(&mut self, grammar: TypeId, name: &str) -> Vec<Rc<Program>> {
        let symbol = self.intern(name);
        match self.rule_named(grammar, symbol) {
            Some(proto) if proto.root.is_none() => self.candidates_of(grammar, name).1,
            other => Vec::from_iter(other),
        }
    }
}

/// The regex whose frame has made this call.
fn running_regex(vm: &Vm) -> Rc<Program> {
    vm.program.units[vm.frame().unit].regex.clone().unwrap_or_default()
}

/// Takes the invocant, and gives the cursor on which the regex works.
fn start(vm: &mut Vm, args: Args) -> Result<Value> {
    let (invocant, program) = (vm.arg(args, 0), running_regex(vm));
    let outer = cursor(vm, invocant)?;
    let run = Some(Run::new(program, outer.position, outer.state == State::Scanning));
    let started = Cursor { run, ..outer.at(outer.position) };
    new_match(vm, vm.class_of(invocant), started)
}

/// Takes what the last handler gave, if anything, and the cursor. Runs until the frame is needed again.
fn step(vm: &mut Vm, args: Args) -> Result<Value> {
    let found = vm.arg(args, 1);
    let mut answer = answer(vm, vm.raw_arg(args, 0), found)?;
    loop {
        let it = cursor_mut(vm, found)?;
        let Some(run) = &mut it.run else { return Ok(Value::count(ENDED)) };
        let request = run.go_on(&it.text, answer);
        (it.from, it.to, it.position, it.parts) = (run.start, run.position, run.position, Value::Absent);
        let case = match request {
            Request::Handler(handler) => FIRST_HANDLER + handler,
            Request::Retry(rule) => {
                it.parts = rule;
                RETRY
            }
            Request::Failed => {
                (it.state, it.run, it.restart, it.to) = (State::Failed, None, Value::Absent, it.from);
                ENDED
            }
            Request::Matched => {
                (it.from, it.to) = run.extent();
                it.restart =
                    if it.restart != Value::Absent && run.has_choices() { it.restart } else { Value::Absent };
                run.settle(it.restart == Value::Absent);
                let (name, actions, bytes) = (run.program.name, it.actions, run.bytes());
                vm.heap.grew(bytes);
                if name.map_or(Ok(false), |name| has_action(vm, actions, name))? { ACTION } else { ENDED }
            }
            Request::Rank(step) => {
                offer_branches(vm, found, step)?;
                answer = Answer::No;
                continue;
            }
            Request::Pause => {
                let bytes = run.bytes();
                vm.check_room(bytes).and_then(|()| vm.spend(64))?;
                answer = Answer::Resume;
                continue;
            }
        };
        return Ok(Value::count(case));
    }
}

fn has_action(vm: &mut Vm, actions: Value, name: Symbol) -> Result<bool> {
    if [Value::MU, Value::ANY, Value::NIL].contains(&actions) {
        return Ok(false);
    }
    let (class, fallback) = (vm.class_of(actions), vm.intern("FALLBACK"));
    Ok(vm.meta().has_own_code_for(class, name)? || vm.meta().has_own_code_for(class, fallback)?)
}

/// What the run is to make of what its frame has got for it.
fn answer(vm: &mut Vm, given: Value, found: Value) -> Result<Answer> {
    let Some(run) = &cursor(vm, found)?.run else { return Ok(Answer::No) };
    let program = run.program.clone();
    let handler = match run.waiting_for() {
        Step::Ask { handler, .. } if given != Value::Absent => &program.handlers[*handler],
        Step::Accept => return Ok(Answer::No),
        _ => return Ok(Answer::Resume),
    };
    Ok(match (handler, vm.payload(given)) {
        (Handler::Run(_), _) => Answer::Truth(true),
        (Handler::Test(_), _) => Answer::Truth(vm.truth(given)?),
        (Handler::Count(_), Payload::Range(range)) => {
            let range = **range;
            let (minimum, maximum) = (limit(vm, Some(range.min))?, limit(vm, Some(range.max))?);
            Answer::Bounds(
                minimum.saturating_add(range.excludes_min.into()),
                maximum.saturating_sub(range.excludes_max.into()),
            )
        }
        (Handler::Count(_), _) => limit(vm, Some(given)).map(|count| Answer::Bounds(count, count))?,
        (_, Payload::Match(it)) if it.is_match() => {
            let can_retry = it.restart != Value::Absent && vm.decont(given) != found;
            Answer::Called { found: vm.decont(given), from: it.from, to: it.position, can_retry }
        }
        (_, Payload::Match(_)) => Answer::No,
        _ => {
            return Err(
                vm.die(format!("A rule must give a Match, but this one gave {}", vm.type_name(given)))
            );
        }
    })
}

fn offer_branches(vm: &mut Vm, found: Value, step: usize) -> Result<()> {
    let (grammar, it) = (vm.class_of(found), cursor(vm, found)?);
    let (Some(program), text, position) =
        (it.run.as_ref().map(|run| run.program.clone()), it.text.clone(), it.position)
    else {
        return Ok(());
    };
    let Step::Longest(longest) = &program.steps[step] else { return Ok(()) };
    let known = longest
        .prefixes
        .borrow()
        .iter()
        .find(|(class, _)| *class == grammar)
        .map(|(_, prefixes)| prefixes.clone());
    let prefixes = known.unwrap_or_else(|| {
        let made = Rc::new(Prefixes::of_branches(&program, &longest.branches, &mut |name| {
            vm.rules_behind(grammar, name)
        }));
        vm.types.count_entries(8 * made.size());
        longest.prefixes.borrow_mut().push((grammar, made.clone()));
        made
    });
    let (ranked, work) = prefixes.rank(&text, position);
    if let Some(run) = &mut cursor_mut(vm, found)?.run {
        ranked.into_iter().for_each(|branch| run.offer(longest.starts[branch]));
    }
    vm.spend(1 + work / 16)
}

/// Takes a cursor and a proto's name. Gives the names of the candidates that may match there, best first.
fn ranked_candidates(vm: &mut Vm, args: Args) -> Result<Value> {
    let (grammar, proto) = (vm.class_of(vm.arg(args, 0)), running_regex(vm));
    let known = proto
        .candidates
        .borrow()
        .iter()
        .find(|(class, _)| *class == grammar)
        .map(|(_, candidates)| candidates.clone());
    let candidates = match known {
        Some(known) => known,
        None => {
            let name = vm.text(vm.arg(args, 1))?;
            let (names, programs) = vm.candidates_of(grammar, &name);
            let made = Rc::new((
                names,
                Prefixes::of_candidates(&proto, &programs, &mut |name| vm.rules_behind(grammar, name)),
            ));
            vm.types.count_entries(8 * made.1.size());
            proto.candidates.borrow_mut().push((grammar, made.clone()));
            made
        }
    };
    let it = cursor(vm, vm.arg(args, 0))?;
    let (ranked, work) = candidates.1.rank(&it.text, it.position);
    let names = ranked.into_iter().rev().map(|index| vm.symbol_str(candidates.0[index])).collect();
    vm.spend(work / 16).map(|()| vm.new_list(names))
}

/// Backtracks into a match. What it gives may be the same object, changed.
fn next_match(vm: &mut Vm, args: Args) -> Result<()> {
    vm.stack.truncate(args.base as usize + 1);
    let (found, it) = (vm.arg(args, 0), cursor(vm, vm.arg(args, 0))?);
    if it.restart != Value::Absent {
        return vm.invoke(it.restart, args, Link::default());
    }
    let failed = Cursor { state: State::Failed, ..it.at(it.from) };
    let failed = new_match(vm, vm.class_of(found), failed)?;
    vm.answer(args, failed)
}
