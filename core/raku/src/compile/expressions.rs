//! Where each kind of expression goes, and the simple kinds themselves.

use super::Compiler;
use super::refusals::is_declaration;
use crate::heap::Value;
use crate::vm::{Op, Result};
use metamodel::ty;
use session::{File, Span};
use syntax::HEIGHT_PER_NESTING;
use syntax::ast::{CallMode, Expr, ExprKind, Index, Operator};

impl Compiler<'_, '_> {
    /// Emits code that leaves the expression's value on the stack.
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<()> {
        self.untested(expression)?;
        self.fatalize(expression);
        Ok(())
    }

    /// Like [`Compiler::expression`], for a value that is about to be tested, and so may be a `Failure`.
    pub(super) fn untested(&mut self, expression: &Expr) -> Result<()> {
        let (start, currying) = (self.checkpoint(!is_declaration(expression)), self.currying.take());
        let compiled = self.enter(expression.span).and_then(|outer| {
            if super::whatever::curries(expression) {
                self.whatever_code(expression)
            } else {
                self.expression_kind(expression)
            }?;
            self.leave(outer);
            Ok(())
        });
        self.currying = currying;
        self.settle(start, compiled)
    }

    fn fatalize(&mut self, expression: &Expr) {
        let is_call = match &expression.kind {
            ExprKind::Name(name) => name.call.is_some(),
            kind => matches!(
                kind,
                ExprKind::Call { .. }
                    | ExprKind::Invoke { .. }
                    | ExprKind::MethodCall(_)
                    | ExprKind::Prefix { .. }
            ),
        };
        if self.fatal && is_call {
            self.at(expression.span, |compiler| compiler.emit(Op::Fatalize));
        }
    }

    /// Emits code that leaves a value only if one is `wanted`. Otherwise the value is sunk.
    pub(super) fn statement(&mut self, statement: &Expr, wanted: bool) -> Result<()> {
        let start = self.checkpoint(!is_declaration(statement));
        let compiled = self.statement_kind(statement, wanted);
        self.settle(start, compiled)
    }

    fn statement_kind(&mut self, statement: &Expr, wanted: bool) -> Result<()> {
        let outer = self.enter(statement.span)?;
        match &statement.kind {
            ExprKind::Do(block) => self.inline_block(block, wanted)?,
            ExprKind::If { branches, otherwise } => {
                self.conditional(branches, otherwise.as_deref(), wanted)?
            }
            ExprKind::Loop(repetition) => self.repetition(repetition, wanted)?,
            ExprKind::Given { topic, body } => self.given(topic, body, wanted)?,
            ExprKind::When { matcher, body } => self.when(matcher.as_deref(), body, wanted)?,
            ExprKind::Prefixed { keyword, body } if keyword == "try" => self.try_block(body, wanted)?,
            _ if wanted => self.expression(statement)?,
            _ => {
                self.expression(statement)?;
                self.emit(if is_sunk(statement) { Op::Sink } else { Op::Pop });
            }
        }
        self.leave(outer);
        Ok(())
    }

    /// Goes down into a part of the tree, and gives the place to [`Compiler::leave`] for.
    fn enter(&mut self, span: Span) -> Result<Span> {
        self.height += 1;
        if self.counts_as_engine_depth() {
            self.vm.descend()?;
        }
        Ok(self.move_to(span))
    }

    fn leave(&mut self, outer: Span) {
        if self.counts_as_engine_depth() {
            self.vm.ascend();
        }
        self.height -= 1;
        self.move_to(outer);
    }

    /// `BEGIN` runs the engine on top of the compiler's stack, so the tallest tree that a program may have takes
    /// half of the engine's depth. One `EVAL` can start another there, so each level of theirs counts.
    fn counts_as_engine_depth(&self) -> bool {
        let limits = &self.vm.session.limits;
        let levels = limits.nesting.saturating_mul(2 * HEIGHT_PER_NESTING) / limits.engine_depth.max(1);
        matches!(self.file, File::Eval { .. }) || self.height.is_multiple_of(levels.max(1))
    }

    pub(super) fn expression_kind(&mut self, expression: &Expr) -> Result<()> {
        match &expression.kind {
            ExprKind::Number(_) | ExprKind::Str(_) | ExprKind::Word(_) | ExprKind::Whatever => {
                self.literal(expression)
            }
            ExprKind::Interpolation(parts) => self.interpolation(parts),
            ExprKind::Version(version) => self.version(version),
            ExprKind::Regex(_) | ExprKind::Substitution { .. } => self.regex(expression),
            ExprKind::Infix { operator, left, .. }
                if matches!(left.kind, ExprKind::Substitution { replacement: None, .. })
                    && (matches!(operator, Operator::Assign(_))
                        || *operator == Operator::Plain("=".into())) =>
            {
                self.regex(expression)
            }
            // In `$text ~~ s{a} = 'b'`, the assignment is a part of the substitution.
            ExprKind::Infix { operator, left, right }
                if let ExprKind::Chain { first, links } = &left.kind
                    && let [
                        (
                            smartmatch,
                            pattern @ Expr { kind: ExprKind::Substitution { replacement: None, .. }, .. },
                        ),
                    ] = &links[..] =>
            {
                let kind = ExprKind::Infix {
                    operator: operator.clone(),
                    left: pattern.clone().into(),
                    right: right.clone(),
                };
                self.chain(first, &[(smartmatch.clone(), Expr { kind, span: expression.span })])
            }
            ExprKind::HyperWhatever => self.intrinsic("hyper-whatever", &[]),
            ExprKind::Intrinsic { name, arguments } => self.intrinsic(name, arguments),
            ExprKind::Unanalysed(what) => Err(self.vm.not_supported(what)),
            ExprKind::Require { module, symbols } => self.requirement(module, symbols),
            ExprKind::OnlyStar => self.with_operands(&[], Op::OnlyStar),
            ExprKind::Stub { operator, message } => self.stub(operator, message.as_deref()),

            ExprKind::Variable(name) => self.variable(name),
            ExprKind::Name(name) => self.term(name),
            ExprKind::IndirectName { prefix, name } => self.indirect_name(prefix, name),
            ExprKind::Stash(path) => self.stash_expression(path),

            ExprKind::List(items) => self.with_operands(items, Op::List(items.len() as u32)),
            ExprKind::Parens(inner)
                if let ExprKind::Loop(repetition) = &inner.kind
                    && !matches!(repetition.kind, syntax::ast::LoopKind::For(_)) =>
            {
                self.loop_on_demand(inner, repetition)
            }
            ExprKind::Parens(inner) => self.operand(inner),
            ExprKind::Array(inner) => self.expression(inner).map(|()| self.call_setting("__array", 1)),
            ExprKind::Hash(inner) => self.hash_composer(inner),
            ExprKind::Pair { key, value } => {
                self.emit_str(key);
                self.with_operands(core::slice::from_ref(value), Op::Pair)
            }
            ExprKind::Capture(arguments) => self.capture(arguments, 0),
            ExprKind::Signature(signature) => self.signature_literal(signature),
            ExprKind::Contextualize { sigil, operand } => self.contextualize(*sigil, operand),
            ExprKind::Closure(block) => self.closure(block).map(|code| self.emit_closure(code)),

            ExprKind::Call { name, arguments } => self.named_call(name, arguments),
            ExprKind::Invoke { callee, arguments } => self.invocation(callee, arguments),
            ExprKind::MethodCall(call) => self.method_call(call),
            ExprKind::Index(index) => match self.as_whence(index)? {
                Some((prototype, arguments)) => self.whence(prototype, arguments),
                None => self.index(index),
            },
            ExprKind::Prefix { operator, operand } => self.prefix(operator, operand),
            ExprKind::Postfix { operator, operand } => self.postfix(operator, operand),
            ExprKind::Infix { operator, left, right } => self.infix(operator, left, right),
            ExprKind::ListInfix { operator, operands } => self.list_infix(operator, operands),
            ExprKind::Chain { first, links } => self.chain(first, links),
            ExprKind::Ternary { condition, then, otherwise } => self.ternary(condition, then, otherwise),
            ExprKind::Reduce { operator, triangular, arguments } => {
                self.reduction(operator, *triangular, arguments)
            }
            ExprKind::OperatorRoutine(operator) => self.operator_routine(operator),

            ExprKind::Variables(declaration) => self.variable_declaration(declaration),
            ExprKind::Constant(declaration) => self.constant_declaration(declaration),
            ExprKind::Routine(declaration) => self.routine_declaration(declaration),
            ExprKind::Package(declaration) => self.package_declaration(declaration),
            ExprKind::Enum(declaration) => self.enum_declaration(declaration),
            ExprKind::Subset(declaration) => self.subset_declaration(declaration),
            ExprKind::Also(traits) => self.also(traits),
            ExprKind::Trusts(name) => self.trusts(name),
            ExprKind::Use(statement) => self.use_statement(statement),

            ExprKind::Prefixed { keyword, body } if keyword != "try" => self.prefixed(keyword, body),
            ExprKind::Do(_)
            | ExprKind::If { .. }
            | ExprKind::Loop(_)
            | ExprKind::Given { .. }
            | ExprKind::When { .. }
            | ExprKind::Prefixed { .. } => self.statement(expression, true),
        }
    }

    fn regex(&mut self, expression: &Expr) -> Result<()> {
        (self.vm.extras("regexes")?.compile_regex)(self, expression, None)
    }

    pub(super) fn intrinsic(&mut self, name: &str, arguments: &[Expr]) -> Result<()> {
        // The pairs of a hash are not named arguments.
        if name == "object-hash" {
            return self
                .with_operands(arguments, Op::List(arguments.len() as u32))
                .map(|()| self.call_setting("__object-hash", 1));
        }
        let site = self.arguments(arguments, 0)?;
        self.call_setting_at(&alloc::format!("__{name}"), site);
        Ok(())
    }

    fn with_operands(&mut self, operands: &[Expr], op: Op) -> Result<()> {
        operands.iter().try_for_each(|operand| self.expression(operand))?;
        self.emit(op);
        Ok(())
    }

    fn literal(&mut self, expression: &Expr) -> Result<()> {
        match (self.fold(expression)?, &expression.kind) {
            (Some(value), _) => self.emit_value(value),
            (None, ExprKind::Word(word)) => {
                self.emit_str(word);
                self.call_setting("val", 1);
            }
            (None, _) => return Err(self.vm.not_supported("this literal")),
        }
        Ok(())
    }

    /// The value of an expression that needs no code to run: a literal, a type or a constant.
    pub(super) fn fold(&mut self, expression: &Expr) -> Result<Option<Value>> {
        let value = match &expression.kind {
            ExprKind::Number(text) => {
                self.vm.parse_number(text)?.ok().map(|number| self.vm.new_number(number))
            }
            ExprKind::Str(text) => Some(self.vm.new_str(text)),
            ExprKind::Word(text)
                if text.strip_suffix('i').is_some_and(|rest| {
                    rest.ends_with(|last: char| last.is_ascii_digit())
                        && text.starts_with(|first: char| !first.is_alphabetic())
                }) =>
            {
                None
            }
            ExprKind::Word(text) if text.trim().is_empty() || self.vm.parse_number(text)?.is_err() => {
                Some(self.vm.new_str(text))
            }
            ExprKind::Whatever => Some(self.vm.whatever),
            ExprKind::Parens(inner) => self.fold(inner)?,
            ExprKind::Name(name) => self.at(expression.span, |compiler| compiler.static_term(name))?,
            _ => None,
        };
        if let Some(value @ (Value::Object(_) | Value::Str(_))) = value {
            self.vm.keep(value);
        }
        Ok(value)
    }

    fn interpolation(&mut self, parts: &[Expr]) -> Result<()> {
        for part in parts {
            self.expression(part)?;
            if !matches!(part.kind, ExprKind::Str(_)) {
                self.at(part.span, |compiler| compiler.emit(Op::Stringify));
            }
        }
        self.emit(Op::Concatenate(parts.len() as u32));
        Ok(())
    }

    fn version(&mut self, version: &str) -> Result<()> {
        let class = self.vm.intern("Version");
        self.emit(Op::Setting(class));
        self.emit_str(version);
        self.call_method("new", 2);
        Ok(())
    }

    fn stub(&mut self, operator: &str, message: Option<&Expr>) -> Result<()> {
        match message {
            Some(message) => self.expression(message)?,
            None => self.emit_str("Stub code executed"),
        }
        if operator == "???" {
            self.call_setting("warn", 1);
            return Ok(());
        }
        self.call_setting("__stub", 1);
        if operator == "!!!" {
            self.call_setting("die", 1);
            return Ok(());
        }
        self.return_failure()
    }

    /// Unlike an assignment to a hash, `{ }` flattens the lists in it.
    fn hash_composer(&mut self, contents: &Expr) -> Result<()> {
        let is_pair = |item: &Expr| match &item.kind {
            ExprKind::Infix { operator: Operator::Plain(operator), .. } => operator == "=>",
            kind => matches!(kind, ExprKind::Pair { .. }),
        };
        self.expression(contents)?;
        if matches!(&contents.kind, ExprKind::List(items) if !items.iter().all(is_pair)) {
            self.call_method("flat", 1);
        }
        self.call_setting("__hash", 1);
        Ok(())
    }

    fn contextualize(&mut self, sigil: char, operand: &Expr) -> Result<()> {
        self.expression(operand)?;
        let is_list = matches!(&operand.kind, ExprKind::List(_))
            || matches!(&operand.kind, ExprKind::Parens(inner) if matches!(inner.kind, ExprKind::List(_)));
        match sigil {
            '$' => self.emit(Op::Itemize),
            '@' => self.call_method("cache", 1),
            '%' if is_list => self.call_setting("__hash", 1),
            '%' => self.call_method("hash", 1),
            _ => {}
        }
        Ok(())
    }

    fn index(&mut self, index: &Index) -> Result<()> {
        if let Some(key) = index.index.as_ref().filter(|_| index.adverbs.is_empty())
            && self.pseudo_package_lookup(&index.target, key)?
        {
            return Ok(());
        }
        let brackets = if index.associative { "&postcircumfix:<{ }>" } else { "&postcircumfix:<[ ]>" };
        if self.lookup(brackets).is_some() && !index.hyper {
            self.operand(&index.target)?;
            index.index.iter().try_for_each(|key| self.expression(key))?;
            let site = self.arguments(&index.adverbs, 1 + u32::from(index.index.is_some()))?;
            return self.load_name(brackets).map(|()| self.emit(Op::Call(site)));
        }
        self.operand(&index.target)?;
        if !index.hyper {
            return self.subscript(index);
        }
        let code = self.code_with_argument(|compiler| compiler.subscript(index))?;
        self.emit_closure(code);
        self.emit_str("AT-POS");
        self.call_setting("__hyper-call", 3);
        Ok(())
    }

    /// Applies an index to the value on top of the stack.
    fn subscript(&mut self, index: &Index) -> Result<()> {
        let routine = if index.associative { "__key" } else { "__index" };
        if let (Some(key), []) = (&index.index, &index.adverbs[..]) {
            self.expression(key)?;
            let routine = self.routine_symbol(routine);
            self.emit(Op::Index { routine, associative: index.associative });
            return Ok(());
        }
        if let Some(key) = &index.index {
            self.expression(key)?;
        }
        let site = self.arguments(&index.adverbs, 1 + u32::from(index.index.is_some()))?;
        self.call_setting_at(routine, site);
        Ok(())
    }

    fn ternary(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Result<()> {
        let (unmet, end) = (self.new_label(), self.new_label());
        self.untested(condition)?;
        self.emit(Op::JumpIf(false, unmet));
        self.expression(then)?;
        self.emit_all(&[Op::Jump(end), Op::Label(unmet)]);
        self.expression(otherwise)?;
        self.emit(Op::Label(end));
        Ok(())
    }

    pub(super) fn emit_nil_if(&mut self, wanted: bool) {
        if wanted {
            self.emit(Op::Type(ty::NIL));
        }
    }
}

/// An assignment or a declaration keeps its value, so a lazy list or a `Failure` in it stays as it is.
fn is_sunk(statement: &Expr) -> bool {
    match &statement.kind {
        ExprKind::Infix { operator: Operator::Assign(_), .. } => false,
        ExprKind::Infix { operator: Operator::Plain(operator), .. } => {
            !matches!(operator.as_str(), "=" | ":=" | "does")
        }
        ExprKind::MethodCall(call) => call.mode != CallMode::Assign,
        ExprKind::Call { name, .. } => {
            !matches!(name.as_str(), "take" | "take-rw" | "__emit" | "__emit-whole")
        }
        ExprKind::Parens(inner) => is_sunk(inner),
        ExprKind::Variables(_)
        | ExprKind::Variable(_)
        | ExprKind::Constant(_)
        | ExprKind::Routine(_)
        | ExprKind::Package(_)
        | ExprKind::Name(_) => false,
        _ => true,
    }
}
