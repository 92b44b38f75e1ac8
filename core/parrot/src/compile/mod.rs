//! Source text to instructions, a line at a time.

mod directives;
mod operands;
mod statements;

use super::code::{Instruction, Op, Operand, Program, Sub};
use super::value::{Kind, Text, Value, sub_pmc};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use grammar::{Grammar, Rule};
use pest::{Parser, error::InputLocation};
use session::collections::HashMap;
use session::{Diagnostic, DiagnosticKind, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "compile/grammar.pest"]
    pub(super) struct Grammar;
}

type Compiled<T = ()> = Result<T, Box<Diagnostic>>;

/// A part of a line.
struct Node<'s> {
    rule: Rule,
    text: &'s str,
    span: Span,
    parts: Vec<Node<'s>>,
}

/// The names of one sub.
#[derive(Default)]
struct Scope<'s> {
    variables: HashMap<&'s str, usize>,
    labels: HashMap<&'s str, usize>,
    /// The instructions whose last operand is a label.
    jumps: Vec<(usize, &'s str, Span)>,
}

/// A `FindSub` instruction. It is settled once every sub is known.
struct SubUse {
    sub: usize,
    instruction: usize,
    name: Text,
    /// `.const` sees every sub of the file.
    anywhere: bool,
}

#[derive(Default)]
struct Compiler<'s> {
    subs: Vec<Sub>,
    /// Between `.sub` and `.end`, `sub` and `scope` are those of the sub that comes next in `subs`.
    is_open: bool,
    sub: Sub,
    scope: Scope<'s>,
    main: Option<usize>,
    /// The variables of the main sub, or of the first while none is marked.
    main_scope: Scope<'s>,
    namespace: Text,
    sub_uses: Vec<SubUse>,
    /// The statement that is being compiled.
    span: Span,
}

pub(super) fn program(source: &str, question: Option<&str>) -> Compiled<Program> {
    let mut compiler = Compiler::default();
    let (mut offset, mut in_pod) = (0, false);
    for line in source.split('\n') {
        let unmarked = line.trim_start_matches('\u{feff}');
        if in_pod || unmarked.starts_with('=') {
            in_pod = !unmarked.starts_with("=cut");
        } else {
            parse(Rule::line, line, offset)?.iter().try_for_each(|node| compiler.statement(node))?;
        }
        offset += line.len() + 1;
    }
    if compiler.is_open {
        return Err(hinted(compiler.sub.span, "this sub is never closed", "end it with .end"));
    }
    if compiler.subs.is_empty() {
        let hint = "put the statements between '.sub main :main' and '.end'";
        return Err(hinted(Span::default(), "the program has no sub to run", hint));
    }
    let main = compiler.main.unwrap_or(0);
    let question = question.map(|text| compiler.question(main, text, offset)).transpose()?;
    compiler.link();
    Ok(Program { subs: compiler.subs, main, question })
}

fn parse(rule: Rule, text: &str, offset: usize) -> Compiled<Vec<Node<'_>>> {
    fn nodes(pairs: pest::iterators::Pairs<'_, Rule>, offset: usize) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        for pair in pairs.filter(|pair| pair.as_rule() != Rule::EOI) {
            let (start, rule, text) = (pair.as_span().start(), pair.as_rule(), pair.as_str());
            let parts = nodes(pair.into_inner(), offset);
            let mut span = span(offset + start, text.len());
            // A rule that ends in something optional takes in the space and the comment after it.
            if let Some(last) = parts.last().filter(|_| !matches!(rule, Rule::list | Rule::key | Rule::flag))
            {
                span.end = last.span.end;
            }
            found.push(Node { rule, text, span, parts });
        }
        found
    }
    Grammar::parse(rule, text).map(|pairs| nodes(pairs, offset)).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let rest = text[at..].trim_end();
        let message = match rest.chars().next() {
            None => "syntax error: the line ends too soon".into(),
            Some(quote @ ('"' | '\'')) if !rest[1..].contains(quote) => "this string is never closed".into(),
            Some(_) => format!("syntax error, unexpected '{}'", rest.chars().take(20).collect::<String>()),
        };
        hinted(span(offset + at, rest.len()), &message, "a line holds one op, call, assignment or directive")
    })
}

impl<'s> Compiler<'s> {
    fn emit(&mut self, op: Op, operands: Vec<Operand>) {
        self.sub.code.push(Instruction { op, operands: operands.into(), span: self.span });
    }

    fn new_register(&mut self, kind: Kind) -> usize {
        self.sub.registers.push(kind);
        self.sub.registers.len() - 1
    }

    fn find_sub(&mut self, register: usize, name: Text, anywhere: bool) {
        let operands = [Operand::Register(register), Operand::Constant(name.clone().into())];
        self.sub_uses.push(SubUse { sub: self.subs.len(), instruction: self.sub.code.len(), name, anywhere });
        self.emit(Op::FindSub, operands.into());
    }

    /// Ends the code so far with a return, and gives its jumps their addresses.
    fn finish_code(&mut self) -> Compiled {
        self.emit(Op::Return, Vec::new());
        for (instruction, label, span) in core::mem::take(&mut self.scope.jumps) {
            let Some(&address) = self.scope.labels.get(label) else {
                let message = format!("no label offset defined for '{label}'");
                return Err(hinted(span, &message, &format!("mark a line of this sub with '{label}:'")));
            };
            if let Some(target) = self.sub.code[instruction].operands.last_mut() {
                *target = Operand::Constant(address.into());
            }
        }
        Ok(())
    }

    /// Adds the question's statements to the main sub, and gives their address.
    fn question(&mut self, main: usize, text: &'s str, offset: usize) -> Compiled<usize> {
        let later = self.subs.split_off(main + 1);
        self.sub = self.subs.pop().unwrap_or_default();
        self.scope = Scope { labels: HashMap::default(), ..core::mem::take(&mut self.main_scope) };
        self.is_open = true;
        let address = self.sub.code.len();
        for node in &parse(Rule::question, text, offset)? {
            self.question_statement(node)?;
        }
        self.finish_code()?;
        self.subs.push(core::mem::take(&mut self.sub));
        self.subs.extend(later);
        Ok(address)
    }

    /// A call sees any sub of its own namespace, and then those of the root that are not methods.
    fn link(&mut self) {
        let (mut by_name, mut by_namespace, mut global) =
            (HashMap::default(), HashMap::default(), HashMap::default());
        for (index, sub) in self.subs.iter().enumerate() {
            by_name.entry(sub.name.clone()).or_insert(index);
            by_namespace.entry((sub.namespace.clone(), sub.name.clone())).or_insert(index);
            if sub.namespace.is_empty() && !sub.is_method && sub.overrides.is_none() {
                global.insert(sub.name.clone(), index);
            }
        }
        for SubUse { sub, instruction, name, anywhere } in &self.sub_uses {
            let sub = &mut self.subs[*sub];
            let near = by_namespace.get(&(sub.namespace.clone(), name.clone()));
            if let Some(&index) = if *anywhere { by_name.get(name) } else { near.or(global.get(name)) } {
                sub.code[*instruction].operands[1] = Operand::Constant(Value::Pmc(sub_pmc(index)));
            }
        }
    }
}

fn span(start: usize, length: usize) -> Span {
    Span { start: start as u32, end: (start + length) as u32 }
}

fn mistake(span: Span, message: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(DiagnosticKind::Syntax, message).at(span))
}

fn hinted(span: Span, message: &str, hint: &str) -> Box<Diagnostic> {
    Box::new(mistake(span, message).with_hint(hint))
}

/// Suggests the nearest of `known`, if `name` looks like a slip for it.
fn unknown(node: &Node, message: &str, known: &mut dyn Iterator<Item = &str>) -> Box<Diagnostic> {
    match session::spelling::closest(node.text, known) {
        Some(similar) => hinted(node.span, message, &format!("did you mean '{similar}'?")),
        None => mistake(node.span, message),
    }
}

fn not_supported(span: Span, what: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::not_supported(what).at(span))
}
