//! Operators. Most are calls to a routine, which the program may have declared itself.

use super::Compiler;
use super::names::Meaning;
use super::whatever::{appetite, is_smartmatch};
use crate::heap::Value;
use crate::vm::Place;
use crate::vm::{Arithmetic, Op, Result, Site};
use alloc::format;
use metamodel::ty;
use session::File;
use syntax::ast::{Expr, ExprKind, Operator, TypeName};

fn arithmetic(operator: &str) -> Option<Arithmetic> {
    Some(match operator {
        "+" => Arithmetic::Add,
        "-" => Arithmetic::Subtract,
        "*" => Arithmetic::Multiply,
        "%" => Arithmetic::Modulo,
        "%%" => Arithmetic::Divisible,
        "==" => Arithmetic::Equal,
        "!=" => Arithmetic::NotEqual,
        "<" => Arithmetic::Less,
        "<=" => Arithmetic::LessOrEqual,
        ">" => Arithmetic::Greater,
        ">=" => Arithmetic::GreaterOrEqual,
        _ => return None,
    })
}

/// For an operator that may skip its right side: whether it tests definedness rather than truth,
/// and the answer for which it does skip.
pub(super) fn short_circuit(operator: &str) -> Option<(bool, bool)> {
    Some(match operator {
        "&&" | "and" => (false, false),
        "||" | "or" => (false, true),
        "//" | "orelse" | "notandthen" => (true, true),
        "andthen" => (true, false),
        _ => return None,
    })
}

fn is_constant(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Str(_))
}

/// How a reduction groups its operands.
fn associativity(operator: &Operator) -> &'static str {
    match operator {
        Operator::Plain(name) => match name.as_str() {
            "**" | "=>" | "=" => "right",
            "," | "|" | "&" | "^" | "Z" | "X" | "min" | "max" | "minmax" | "andthen" | "notandthen"
            | "orelse" | "^^" | "xor" | "(|)" | "(&)" | "(^)" | "(-)" => "list",
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "==="
            | "=:=" | "eqv" | "~~" | "before" | "after" => "chain",
            _ => "left",
        },
        Operator::Negated(inner) => associativity(inner),
        Operator::Reversed(inner) => match associativity(inner) {
            "left" => "right",
            "right" => "left",
            other => other,
        },
        Operator::Zip(_) | Operator::Cross(_) => "list",
        _ => "left",
    }
}

impl Compiler<'_, '_> {
    fn is_declared(&self, category: &str, operator: &str) -> bool {
        self.lookup(&format!("&{category}:<{operator}>")).is_some()
    }

    fn load_operator(&mut self, category: &str, operator: &str) -> Result<()> {
        let name = format!("&{category}:<{operator}>");
        let meaning = match self.resolve(&name)? {
            Some(meaning) => meaning,
            None if self.file == File::Library => Meaning::Setting(name),
            None => return Err(self.vm.not_supported(&format!("the {category} operator {operator}"))),
        };
        self.load_meaning(meaning);
        Ok(())
    }

    pub(super) fn prefix(&mut self, operator: &str, operand: &Expr) -> Result<()> {
        let op = match operator {
            _ if self.is_declared("prefix", operator) => None,
            "⚛" => Some(Op::Fetch),
            "//" if self.pragmas().revision >= metamodel::Revision::E => Some(Op::Defined),
            "//" => {
                return Err(self.error("X::Syntax::Regex::NullRegex", "Null regex not allowed".into(), &[]));
            }
            "temp" | "let" => return self.temporize(operator, operand),
            "!" | "not" => Some(Op::Not),
            "?" | "so" => Some(Op::Truth),
            "++" => Some(Op::Increment { by: 1, post: false }),
            "--" => Some(Op::Increment { by: -1, post: false }),
            _ => None,
        };
        self.unary("prefix", operator, op, operand)
    }

    pub(super) fn postfix(&mut self, operator: &str, operand: &Expr) -> Result<()> {
        let op = match operator {
            _ if self.is_declared("postfix", operator) => None,
            "++" => Some(Op::Increment { by: 1, post: true }),
            "--" => Some(Op::Increment { by: -1, post: true }),
            _ => None,
        };
        self.unary("postfix", operator, op, operand)
    }

    fn unary(&mut self, category: &str, operator: &str, op: Option<Op>, operand: &Expr) -> Result<()> {
        self.tested_operand(operand)?;
        match op {
            Some(op) => self.emit(op),
            None => {
                self.load_operator(category, operator)?;
                self.call_top(1);
            }
        }
        Ok(())
    }

    pub(super) fn infix(&mut self, operator: &Operator, left: &Expr, right: &Expr) -> Result<()> {
        match operator {
            Operator::Assign(inner) => return self.compound_assignment(inner, left, right),
            Operator::Reversed(inner) if matches!(**inner, Operator::Assign(_)) => {
                return self.infix(inner, right, left);
            }
            Operator::Plain(name) if !self.is_declared("infix", name) => match name.as_str() {
                "=" => return self.assignment(left, right),
                ":=" | "::=" => return self.binding(left, right),
                "==>" => return self.feed(left, right),
                "<==" => return self.feed(right, left),
                name if name.trim_matches('^').starts_with("ff") => return self.flip_flop(name, left, right),
                "xx" => return self.list_repetition(left, right),
                "does" | "but" => return self.mixin(name, left, right),
                name if short_circuit(name).is_some() => return self.logical(name, left, right),
                _ => {}
            },
            _ => {}
        }
        self.operand_for(appetite(operator), left)?;
        self.operand_for(appetite(operator), right)?;
        self.apply_infix(operator, 2)
    }

    /// Applies an operator to the `count` values on top of the stack.
    pub(super) fn apply_infix(&mut self, operator: &Operator, count: u32) -> Result<()> {
        match operator {
            Operator::Plain(name) if count == 2 && !self.is_declared("infix", name) => {
                let fast = arithmetic(name)
                    .map(|it| Op::Arithmetic(it, self.routine_symbol(&format!("infix:<{name}>"))));
                if let Some(op) = fast.or((name == "=>").then_some(Op::Pair)) {
                    self.emit(op);
                    return Ok(());
                }
            }
            Operator::Negated(inner) => {
                self.apply_infix(inner, count)?;
                self.emit(Op::Not);
                return Ok(());
            }
            Operator::Reversed(inner) if count == 2 => {
                self.emit(Op::Swap);
                return self.apply_infix(inner, count);
            }
            _ => {}
        }
        self.operator_routine(operator)?;
        self.call_top(count);
        Ok(())
    }

    /// Emits an infix operator as code.
    pub(super) fn operator_routine(&mut self, operator: &Operator) -> Result<()> {
        let (routine, inner) = match operator {
            Operator::Plain(name) => return self.load_operator("infix", name),
            Operator::Routine(name) => return self.load_name(name),
            Operator::Assign(inner) => ("__assigning", inner),
            Operator::Negated(inner) => ("__negated", inner),
            Operator::Reversed(inner) => ("__reversed", inner),
            Operator::Zip(inner) => ("__zipping", inner),
            Operator::Cross(inner) => ("__crossing", inner),
            Operator::Hyper { inner, stretch_left, stretch_right } => {
                self.operator_routine(inner)?;
                self.emit_all(&[Op::Bool(*stretch_left), Op::Bool(*stretch_right)]);
                self.call_setting("__hypering", 3);
                return Ok(());
            }
        };
        self.operator_routine(inner)?;
        self.call_setting(routine, 1);
        Ok(())
    }

    fn logical(&mut self, operator: &str, left: &Expr, right: &Expr) -> Result<()> {
        let (tests_definedness, skips_if) = short_circuit(operator).unwrap_or_default();
        let (skipped, end) = (self.new_label(), self.new_label());
        self.untested(left)?;
        self.emit(Op::Duplicate);
        if tests_definedness {
            self.emit(Op::Defined);
        }
        self.emit(Op::JumpIf(skips_if, skipped));
        if operator.len() > 3 {
            self.with_topic_call(right)?;
        } else {
            self.emit(Op::Pop);
            self.expression(right)?;
        }
        self.emit_all(&[Op::Jump(end), Op::Label(skipped)]);
        if operator.ends_with("andthen") {
            self.emit(Op::Pop);
            self.emit_empty();
        }
        self.emit(Op::Label(end));
        Ok(())
    }

    /// The right side of `andthen` or `orelse`, which gets the left as its topic or its argument.
    fn with_topic_call(&mut self, right: &Expr) -> Result<()> {
        if matches!(right.kind, ExprKind::Closure(_)) || super::whatever::curries(right) {
            self.expression(right)?;
            self.call_top(1);
            return Ok(());
        }
        self.transparently_scoped(true, &mut |compiler| {
            compiler.bind_topic();
            compiler.expression(right)
        })
    }

    pub(super) fn emit_empty(&mut self) {
        let empty = self.vm.intern("Empty");
        self.emit(Op::Setting(empty));
    }

    fn list_repetition(&mut self, left: &Expr, right: &Expr) -> Result<()> {
        let thunk = self.code_unit(ty::CODE, false, |compiler| compiler.expression(left))?;
        self.emit_closure(thunk);
        self.expression(right)?;
        self.call_setting("__repeat", 2);
        Ok(())
    }

    /// In `but Role(value)`, the parentheses give the role's one attribute its value.
    fn mixin(&mut self, operator: &str, left: &Expr, right: &Expr) -> Result<()> {
        if operator == "but"
            && [left, right].iter().all(|it| matches!(it.kind, ExprKind::Name(_)))
            && let (Some(Value::Type(class)), Some(Value::Type(role))) = (self.fold(left)?, self.fold(right)?)
        {
            self.emit_type(class)?;
            self.emit_type(role)?;
            self.anticipate(role, None);
            self.anticipate(class, Some(role));
            return self.load_operator("infix", operator).map(|()| self.call_top(2));
        }

        self.operand(left)?;
        let mut site = Site::positional(2);
        match &right.kind {
            ExprKind::Name(name) if name.call.as_ref().is_some_and(|call| call.len() == 1) => {
                self.term(&TypeName { call: None, ..(**name).clone() })?;
                // Rakudo renames a named argument.
                name.call.iter().flatten().try_for_each(|argument| match &argument.kind {
                    ExprKind::Pair { value, .. } => self.expression(value),
                    _ => self.expression(argument),
                })?;
                let value = self.vm.intern("value");
                site.names = self.vm.intern_names(&[value]);
            }
            // A list gives several roles only where it is written out. Any other is one value.
            ExprKind::Parens(inner) if let ExprKind::List(roles) = &inner.kind => {
                roles.iter().try_for_each(|role| self.expression(role))?;
                site = Site::positional(1 + roles.len() as u32);
            }
            _ => self.operand(right)?,
        }
        self.load_operator("infix", operator)?;
        self.emit(Op::Call(site));
        Ok(())
    }

    pub(super) fn list_infix(&mut self, operator: &Operator, operands: &[Expr]) -> Result<()> {
        if matches!(operator, Operator::Plain(name) if matches!(&**name, "^^" | "xor") && !self.is_declared("infix", name))
        {
            return self.exclusive_or(operands);
        }
        operands.iter().try_for_each(|operand| self.operand_for(appetite(operator), operand))?;
        self.apply_infix(operator, operands.len() as u32)
    }

    /// Stops at the second operand that is true.
    fn exclusive_or(&mut self, operands: &[Expr]) -> Result<()> {
        let (twice, end) = (self.new_label(), self.new_label());
        self.emit(Op::Bool(false));
        let (is_found, result) = (self.set_aside(), self.unit.new_local());
        for operand in operands {
            let (is_true, next) = (self.new_label(), self.new_label());
            self.untested(operand)?;
            let value = self.set_aside();
            self.emit_all(&[
                Op::Local(value),
                Op::JumpIf(true, is_true),
                Op::Local(is_found),
                Op::JumpIf(true, next),
            ]);
            self.emit_all(&[
                Op::Local(value),
                Op::Bind(Place::Local(result)),
                Op::Jump(next),
                Op::Label(is_true),
            ]);
            self.emit_all(&[
                Op::Local(is_found),
                Op::JumpIf(true, twice),
                Op::Bool(true),
                Op::Bind(Place::Local(is_found)),
            ]);
            self.emit_all(&[Op::Local(value), Op::Bind(Place::Local(result)), Op::Label(next)]);
        }
        self.emit_all(&[
            Op::Local(result),
            Op::Jump(end),
            Op::Label(twice),
            Op::Type(metamodel::ty::NIL),
            Op::Label(end),
        ]);
        Ok(())
    }

    pub(super) fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Result<()> {
        // A matcher that is worked out ends the chain. So `$x ~~ *.chars == 3` compares a Bool with 3.
        if let [link @ (smartmatch, matcher), rest @ ..] = links
            && !rest.is_empty()
            && is_smartmatch(smartmatch)
            && !is_constant(matcher)
            && !matches!(matcher.kind, ExprKind::Variable(_) | ExprKind::Whatever)
        {
            let kind = ExprKind::Chain { first: first.clone().into(), links: [link.clone()].into() };
            return self
                .chain(&Expr { kind, span: session::Span { end: matcher.span.end, ..first.span } }, rest);
        }
        let end = self.new_label();
        self.tested_operand(first)?;
        for (index, (operator, operand)) in links.iter().enumerate() {
            if is_smartmatch(operator) && !matches!(operand.kind, ExprKind::Whatever) {
                self.matcher(operand)?;
            } else {
                self.operand(operand)?;
            }
            let middle = (index + 1 < links.len()).then(|| {
                self.emit(Op::Duplicate);
                self.set_aside()
            });
            match operator {
                Operator::Plain(name) if name == "~~" && super::regex::matches_at_once(operand) => {
                    self.call_setting("__match-verdict", 2);
                }
                Operator::Plain(name) if name == "~~" => self.smartmatch(),
                Operator::Plain(name) if name == "!~~" => {
                    self.smartmatch();
                    self.emit(Op::Not);
                }
                _ => self.apply_infix(operator, 2)?,
            }
            if let Some(middle) = middle {
                self.emit_all(&[Op::Duplicate, Op::JumpIf(false, end), Op::Pop, Op::Local(middle)]);
            }
        }
        self.emit(Op::Label(end));
        Ok(())
    }

    /// topic matcher → result
    pub(super) fn smartmatch(&mut self) {
        self.emit_all(&[Op::Smartmatch, Op::Verdict]);
    }

    /// Compiles the right side of a smartmatch. The left side is on top of the stack, and is its `$_`.
    fn matcher(&mut self, matcher: &Expr) -> Result<()> {
        if is_constant(matcher) {
            return self.expression(matcher);
        }
        self.transparently_scoped(true, &mut |compiler| {
            compiler.emit(Op::Duplicate);
            compiler.bind_topic();
            compiler.expression(matcher)
        })
    }

    pub(super) fn reduction(
        &mut self,
        operator: &Operator,
        triangular: bool,
        arguments: &[Expr],
    ) -> Result<()> {
        self.operator_routine(operator)?;
        arguments.iter().try_for_each(|argument| self.expression(argument))?;
        if arguments.len() != 1
            || matches!(&arguments[0].kind, ExprKind::Prefix { operator, .. } if operator == "|")
        {
            self.emit(Op::List(arguments.len() as u32));
        }
        let declared = if let Operator::Plain(name) = operator {
            self.lookup(&format!("&infix:<{name}>"))
        } else {
            None
        };
        let signature = declared.and_then(|it| self.vm.code(self.vm.static_routine(it)?).signature);
        self.emit_str(
            signature
                .and_then(|it| self.vm.program.signatures[it].precedence)
                .map_or(associativity(operator), |it| it.grouping()),
        );
        self.emit(Op::Bool(triangular));
        self.emit_str(if let Operator::Plain(name) = operator { name } else { "" });
        let names = ["assoc", "triangular", "name"].map(|name| self.vm.intern(name));
        let site = Site { positional: 2, names: self.vm.intern_names(&names) };
        self.call_setting_at("__reduce", site);
        Ok(())
    }
}
