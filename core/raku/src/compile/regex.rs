//! Regexes, rules and substitutions.
//!
//! A regex's frame has the matcher take a step, does what that asks for, and goes round again. The cases are numbered
//! as in `builtins/matching.rs`.

use super::Compiler;
use crate::heap::Value;
use crate::regex::{Handler, Program};
use crate::vm::{Initial, Op, Parameter, ParameterKind, Result, Site, VariableId};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use metamodel::{Symbol, ty};
use syntax::ast::{Expr, ExprKind, Operator, RoutineDeclaration};
use syntax::regex::{Call, Callee, Regex};

/// The adverbs that have been applied to the pattern, and mean nothing more.
const APPLIED: [&str; 8] = ["i", "ignorecase", "m", "ignoremark", "s", "sigspace", "r", "ratchet"];

/// Whether this matches by itself, so that on the right of `~~` its value is the answer.
pub(super) fn matches_at_once(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Regex(regex) => regex.immediate,
        ExprKind::Infix { left, .. } => {
            matches!(left.kind, ExprKind::Substitution { replacement: None, in_place: true, .. })
        }
        kind => matches!(
            kind,
            ExprKind::Substitution { in_place: true, .. } | ExprKind::Intrinsic { name: "transliterate", .. }
        ),
    }
}

/// Compiles a regex, a substitution, the assignment that completes one, or the body of a rule.
pub(crate) fn compile(
    compiler: &mut Compiler,
    expression: &Expr,
    rule: Option<&RoutineDeclaration>,
) -> Result<()> {
    match (&expression.kind, rule) {
        (ExprKind::Regex(regex), Some(rule)) => compiler.rule_body(Some(regex), rule),
        (_, Some(rule)) => compiler.rule_body(None, rule),
        (ExprKind::Regex(regex), _) if !regex.immediate => compiler.regex_literal(regex),
        (ExprKind::Regex(regex), _) => compiler.apply_regex("__match", regex, None),
        (ExprKind::Substitution { regex, replacement: Some(replacement), in_place }, _) => {
            compiler.substitution(regex, *in_place, None, replacement)
        }
        (ExprKind::Infix { operator, left, right }, _)
            if let ExprKind::Substitution { regex, in_place, .. } = &left.kind =>
        {
            let inner = if let Operator::Assign(inner) = operator { Some(&**inner) } else { None };
            compiler.at(left.span, |compiler| compiler.substitution(regex, *in_place, inner, right))
        }
        _ => Err(compiler.error(
            "X::Syntax::Missing",
            "Missing assignment operator and replacement after this substitution".into(),
            &[],
        )),
    }
}

impl Compiler<'_, '_> {
    fn substitution(
        &mut self,
        regex: &Regex,
        in_place: bool,
        operator: Option<&Operator>,
        replacement: &Expr,
    ) -> Result<()> {
        self.implicit_variable("$/")?;
        let thunk = self.code_unit(ty::BLOCK, false, |compiler| {
            operator.map_or(Ok(()), |_| compiler.load_implicit("$/"))?;
            compiler.expression(replacement)?;
            operator.map_or(Ok(()), |operator| compiler.apply_infix(operator, 2))
        })?;
        self.apply_regex(if in_place { "__substitute" } else { "__substituted" }, regex, Some(thunk))
    }

    fn apply_regex(
        &mut self,
        routine: &str,
        regex: &Regex,
        replacement: Option<crate::heap::ObjectId>,
    ) -> Result<()> {
        self.load_implicit("$_")?;
        self.regex_literal(regex)?;
        replacement.inspect(|&thunk| self.emit_closure(thunk));
        let is_selecting =
            |adverb: &&Expr| !matches!(&adverb.kind, ExprKind::Pair { key, .. } if APPLIED.contains(&&**key));
        let adverbs: Vec<Expr> = regex.adverbs.iter().filter(is_selecting).cloned().collect();
        let site = self.arguments(&adverbs, 2 + u32::from(replacement.is_some()))?;
        self.call_setting_at(routine, site);
        Ok(())
    }

    /// Called on anything but a cursor, it gives the topic that it would match if it were tested.
    fn regex_literal(&mut self, regex: &Regex) -> Result<()> {
        // Mentioning `$/` is what lets a match set it.
        self.load_implicit("$/")?;
        self.emit(Op::Pop);
        let outer = Some(self.declaring_scope);
        let (topic, signature) = (self.implicit_variable("$_")?, self.new_binder(ty::MU, false).signature);
        let invocant = self.vm.add_parameter(Parameter {
            invocant: true,
            ..Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature)
        });
        let code = self.code_unit(ty::REGEX, false, |compiler| {
            let is_cursor = compiler.new_label();
            compiler.emit_all(&[
                Op::CheckArguments(signature),
                Op::BindingDone,
                Op::Argument(invocant),
                Op::JumpIfConcrete(is_cursor),
            ]);
            compiler.load(topic);
            compiler.emit_all(&[Op::Return, Op::Label(is_cursor)]);
            compiler.matching(regex, None, true, outer)
        })?;
        self.vm.update_code(code, |code| code.signature = Some(signature));
        self.emit_closure(code);
        Ok(())
    }

    fn rule_body(&mut self, regex: Option<&Regex>, rule: &RoutineDeclaration) -> Result<()> {
        self.load_name("self")?;
        let name = rule.name.as_deref().map(|name| self.vm.intern(name));
        let Some(regex) = regex else { return self.proto_rule(name) };
        let keywords =
            self.source.get(rule.header.start as usize..rule.header.end as usize).unwrap_or_default();
        let backtracks =
            keywords.split([' ', '{', '(']).find(|word| ["regex", "token", "rule"].contains(word))
                == Some("regex");
        self.at(session::Span { start: rule.header.start, end: rule.body.span.end }, |compiler| {
            compiler.matching(regex, name, backtracks, None)
        })
    }

    /// Gives the match of the first candidate that has one. The cursor is on the stack.
    fn proto_rule(&mut self, name: Option<Symbol>) -> Result<()> {
        self.unit.regex = Some(Rc::new(Program { source: "{*}".into(), ..Program::default() }));
        let (cursor, candidates) = (self.set_aside(), self.unit.new_local());
        self.unit.new_local();
        let (name, [present, end]) =
            (self.vm.symbol_str(name.unwrap_or(Symbol::EMPTY)), [(); 2].map(|()| self.new_label()));
        self.emit(Op::Local(cursor));
        self.emit_value(name);
        self.call_setting("__candidates", 2);
        self.emit(Op::IterateStart(candidates));
        let top = self.label_here();
        self.emit_all(&[
            Op::Local(cursor),
            Op::IterateNext(candidates),
            Op::JumpIfPresent(present),
            Op::Type(ty::NIL),
        ]);
        self.call_setting("__cursor-to", 2);
        self.emit_all(&[Op::Jump(end), Op::Label(present)]);
        self.call_setting("__call-named", 2);
        self.emit_all(&[Op::Duplicate, Op::JumpIf(true, end), Op::Pop, Op::Loop(top), Op::Label(end)]);
        Ok(())
    }

    /// Matches from the cursor on the stack. If that `backtracks`, the loop is a closure, which can be entered again.
    /// What `:my` declares in a literal goes to the `outer` scope, unless it is dynamic.
    fn matching(
        &mut self,
        regex: &Regex,
        name: Option<Symbol>,
        backtracks: bool,
        outer: Option<crate::vm::ScopeId>,
    ) -> Result<()> {
        let mut program = Program::new(&regex.root)
            .map_err(|property| self.vm.not_supported(&format!("the Unicode property <:{property}>")))?;
        (program.name, program.source) = (
            name,
            self.source.get(self.span.start as usize..self.span.end as usize).unwrap_or_default().into(),
        );
        for handler in &program.handlers {
            if let Handler::Call(Call {
                callee: Callee::Rule { name, may_be_lexical: true, .. } | Callee::Routine { name, .. },
                ..
            }) = handler
                && let Some(code) = self.lexical_regex(name.trim_start_matches('&'))
            {
                program.lexicals.push((name.trim_start_matches('&').into(), self.vm.regex_of(code)));
            }
        }
        let program = Rc::new(program);
        self.unit.regex = Some(program.clone());
        self.call_setting("__start-match", 1);
        if !backtracks {
            return self.match_loop(regex, &program, outer);
        }
        let code = self.code_with_argument(|compiler| compiler.match_loop(regex, &program, outer))?;
        self.emit_closure(code);
        self.call_setting("__restartable", 2);
        Ok(())
    }

    fn lexical_regex(&self, name: &str) -> Option<crate::heap::ObjectId> {
        let code = self.vm.static_routine(self.lookup(&format!("&{name}"))?)?;
        self.vm.types.inherits(self.vm.heap[code].class, ty::REGEX).then_some(code)
    }

    fn match_loop(
        &mut self,
        regex: &Regex,
        program: &Program,
        outer: Option<crate::vm::ScopeId>,
    ) -> Result<()> {
        let cursor = self.declare("$¢", Initial::Unbound);
        self.bind(cursor);
        let found = (!regex.code.is_empty())
            .then(|| self.declare("$/", Initial::Scalar(crate::vm::DescriptorId::ANY)));
        let cases: Vec<_> = (0..3 + program.handlers.len()).map(|_| self.new_label()).collect();
        self.emit(Op::Absent);
        let top = self.label_here();
        self.load(cursor);
        self.call_setting("__match-step", 2);
        self.emit(Op::Switch);
        cases.iter().for_each(|&case| self.emit(Op::Jump(case)));
        self.emit(Op::Label(cases[2]));
        self.load(cursor);
        self.call_setting("__retry-rule", 1);
        for (handler, &case) in program.handlers.iter().zip(&cases[3..]) {
            self.emit_all(&[Op::Loop(top), Op::Label(case)]);
            let has_code =
                !matches!(handler, Handler::Call(Call { callee: Callee::Rule { arguments: None, .. }, .. }));
            if let Some(found) = found.filter(|_| has_code) {
                self.load(found);
                self.load(cursor);
                self.call_setting("__innermost-match", 1);
                self.emit_all(&[Op::Assign { to_variable: false }, Op::Pop]);
            }
            match handler {
                Handler::Call(call) => {
                    self.at(call.span, |compiler| compiler.rule_call(&call.callee, &regex.code, cursor))?
                }
                &Handler::Run(code) => {
                    let statement = if let ExprKind::Parens(inner) = &regex.code[code].kind {
                        inner
                    } else {
                        &regex.code[code]
                    };
                    let is_lexical = matches!(&statement.kind, ExprKind::Variables(it) if matches!(&it.target, syntax::ast::DeclarationTarget::One { name, .. } if !name.contains('*')));
                    let inner = self.declaring_scope;
                    self.declaring_scope = outer.filter(|_| is_lexical).unwrap_or(inner);
                    // Its value is not sunk, so a sequence that it makes is not used up.
                    let compiled = self.statement(&regex.code[code], true);
                    self.declaring_scope = inner;
                    compiled.map(|()| self.emit_all(&[Op::Pop, Op::Bool(true)]))?
                }
                &Handler::Test(code) | &Handler::Count(code) => self.untested(&regex.code[code])?,
            }
        }
        self.emit_all(&[Op::Loop(top), Op::Label(cases[1])]);
        if let Some(name) = program.name {
            self.load(cursor);
            self.call_method("actions", 1);
            self.load(cursor);
            self.emit_all(&[Op::CallMethod(name, Site::positional(2)), Op::Pop]);
        }
        self.emit(Op::Label(cases[0]));
        self.load(cursor);
        Ok(())
    }

    fn rule_call(&mut self, callee: &Callee, code: &[Expr], cursor: VariableId) -> Result<()> {
        self.load(cursor);
        let (name, arguments, is_lexical): (String, _, _) = match callee {
            Callee::Rule { name, may_be_lexical, arguments } => {
                (name.clone(), *arguments, *may_be_lexical && self.lexical_regex(name).is_some())
            }
            Callee::Routine { name, arguments } => (name[1..].into(), *arguments, true),
            Callee::MissedGoal(goal) => {
                self.emit_str(goal);
                self.call_method("FAILGOAL", 2);
                return Ok(());
            }
            &Callee::Value { code: index, as_source, folding } => {
                self.expression(&code[index])?;
                self.emit_all(&[Op::Bool(folding.case), Op::Bool(folding.marks)]);
                if as_source {
                    self.emit_full_context()?
                } else {
                    self.emit_value(Value::NIL)
                }
                self.call_setting("__interpolate", 5);
                return Ok(());
            }
        };
        let arguments = match arguments.map(|index| &code[index].kind) {
            Some(ExprKind::Parens(inner)) if let ExprKind::List(items) = &inner.kind => &items[..],
            Some(ExprKind::Parens(inner)) => core::slice::from_ref(&**inner),
            _ => &[],
        };
        let site = self.arguments(arguments, 1)?;
        match super::split_qualified(&name).filter(|_| !is_lexical) {
            _ if is_lexical => self.load_name(&format!("&{name}")).map(|()| self.emit(Op::Call(site)))?,
            Some((grammar, rule)) if site.positional == 1 => {
                self.load_name(grammar)?;
                self.emit_str(&rule);
                self.call_setting("__foreign-rule", 3);
            }
            _ => {
                let name = self.vm.intern(&name);
                self.emit(Op::CallMethod(name, site));
            }
        }
        Ok(())
    }
}
