//! Ops, calls, and the shorthands that stand for ops.

use super::operands::string;
use super::{Compiled, Compiler, Node, Rule, hinted, mistake, not_supported, unknown};
use crate::code::{OPS, Op, Operand};
use crate::names::{self, is_among};
use crate::value::{Kind, VOID};
use alloc::{format, string::String, vec, vec::Vec};

/// Each comparison, with the ops for `if` and `unless`, and for its value.
const COMPARISONS: [[&str; 4]; 6] = [
    ["==", "eq", "ne", "iseq"],
    ["!=", "ne", "eq", "isne"],
    ["<", "lt", "ge", "islt"],
    ["<=", "le", "gt", "isle"],
    [">", "gt", "le", "isgt"],
    [">=", "ge", "lt", "isge"],
];

impl<'s> Compiler<'s> {
    pub(super) fn statement(&mut self, node: &Node<'s>) -> Compiled {
        self.span = node.span;
        if let (Rule::directive, [keyword, parts @ ..]) = (node.rule, &node.parts[..]) {
            return self.directive(keyword, parts);
        }
        self.require_sub()?;
        match (node.rule, &node.parts[..]) {
            (Rule::label, _) => {
                let label = node.text.trim_end_matches(':');
                match self.scope.labels.insert(label, self.sub.code.len()) {
                    Some(_) => Err(mistake(node.span, &format!("Label '{label}' already defined"))),
                    None => Ok(()),
                }
            }
            (Rule::branch, [condition, test @ .., _goto, label]) => self.branch(condition, test, label),
            (Rule::assignment, parts) => self.assignment(parts),
            (Rule::call, parts) => self.call(parts, &[]),
            (Rule::operation, [name, operands @ ..]) => self.named_op(name, &[], operands),
            _ => Err(mistake(node.span, "syntax error: a value alone is not a statement")),
        }
    }

    /// In a question a value may stand alone, and a call's result is kept: either is the answer.
    pub(super) fn question_statement(&mut self, node: &Node<'s>) -> Compiled {
        self.span = node.span;
        let value = match (node.rule, &node.parts[..]) {
            (Rule::operation, [name]) if self.is_variable(name) => name,
            (Rule::register | Rule::string | Rule::number, _) => node,
            (Rule::directive, [keyword, ..]) if keyword.text == ".end" => {
                return Err(mistake(node.span, "a question cannot end the sub"));
            }
            _ => return self.statement(node),
        };
        let value = self.value(value)?;
        let copy = self.new_register(self.kind_of(&value));
        self.emit(Op::Set, vec![Operand::Register(copy), value]);
        Ok(())
    }

    fn branch(&mut self, condition: &Node<'s>, test: &[Node<'s>], label: &Node<'s>) -> Compiled {
        let unless = condition.text == "unless";
        match test {
            [value] => self.op(condition.text, &[value, label]),
            [_null, value] => self.op(if unless { "unless_null" } else { "if_null" }, &[value, label]),
            [left, operator, right] if let Some(ops) = comparison(operator) => {
                self.op(ops[1 + usize::from(unless)], &[left, right, label])
            }
            _ => Err(hinted(
                self.span,
                "syntax error in this condition",
                "compare with ==, !=, <, <=, > or >=",
            )),
        }
    }

    fn assignment(&mut self, parts: &[Node<'s>]) -> Compiled {
        let at = parts.iter().position(|part| part.rule == Rule::assign).unwrap_or(0);
        let (target, assign, source) = (&parts[..at], &parts[at], &parts[at + 1..]);
        let rule = source[0].rule;
        let inner = if matches!(rule, Rule::operation | Rule::infix | Rule::prefix) {
            &source[0].parts
        } else {
            source
        };
        match (target, inner) {
            ([result], [value]) if assign.text != "=" && rule != Rule::call => {
                let name = arithmetic(assign, assign.text.trim_end_matches('='))?;
                let is_string = self.value(result).map(|result| self.kind_of(&result))? == Kind::Str;
                self.op(name, &[result, result, value][usize::from(!is_string)..])
            }
            _ if assign.text != "=" => Err(mistake(assign.span, "syntax error: this needs a plain =")),
            ([list], _) if rule == Rule::call && list.rule == Rule::list => {
                self.call(&source[0].parts, &list.parts)
            }
            (_, _) if rule == Rule::call => self.call(&source[0].parts, target),
            ([result], [left, operator, right]) if rule == Rule::infix => {
                let name = comparison(operator)
                    .map_or_else(|| arithmetic(operator, operator.text), |ops| Ok(ops[3]))?;
                self.op(name, &[result, left, right])
            }
            (_, [operator, _]) if rule == Rule::prefix => {
                Err(not_supported(operator.span, &format!("the prefix operator {}", operator.text)))
            }
            ([_], [name, operands @ ..]) if rule == Rule::operation && !self.is_variable(name) => {
                if operands.is_empty() && !is_op(name.text) {
                    self.variable(name)?;
                }
                self.named_op(name, target, operands)
            }
            _ => self.op("set", &target.iter().chain(inner).collect::<Vec<_>>()),
        }
    }

    fn call(&mut self, parts: &[Node<'s>], results: &[Node<'s>]) -> Compiled {
        let Some((list, callee)) = parts.split_last() else { return Ok(()) };
        let mut arguments = self.values(&list.parts)?;
        let (op, operands) = match callee {
            [_, method] if method.rule == Rule::name && !self.is_variable(method) => {
                let message = format!("Bareword method name '{}' not allowed in PIR", method.text);
                return Err(hinted(method.span, &message, "put the name in quotes"));
            }
            [_, _] => (Op::CallMethod, self.values(callee)?),
            [sub] if self.is_variable(sub) => (Op::Invoke, self.values(callee)?),
            _ => {
                let name =
                    if callee[0].rule == Rule::name { callee[0].text.into() } else { string(&callee[0])? };
                let register = self.new_register(Kind::Pmc);
                self.find_sub(register, name, false);
                (Op::Invoke, vec![Operand::Register(register)])
            }
        };
        if self.kind_of(&operands[0]) != Kind::Pmc || operands.iter().any(|it| self.kind_of(it) == Kind::Int)
        {
            return Err(mistake(self.span, "only a PMC can be called, or have a method called on it"));
        }
        if op == Op::CallMethod {
            arguments.insert(0, operands[0].clone());
        }
        self.emit(Op::SetArguments, arguments);
        self.emit(op, operands);
        self.get_results(results)
    }

    pub(super) fn get_results(&mut self, results: &[Node<'s>]) -> Compiled {
        let registers = results.iter().map(|node| self.variable(node).map(Operand::Register));
        let registers = registers.collect::<Compiled<_>>()?;
        self.emit(Op::GetResults, registers);
        Ok(())
    }

    fn named_op(&mut self, name: &Node<'s>, result: &[Node<'s>], operands: &[Node<'s>]) -> Compiled {
        if let ("set_args", [flags, invocant]) = (name.text, operands)
            && matches!(&*string(flags)?, "0" | "(0)")
        {
            let invocant = self.value(invocant)?;
            self.emit(Op::SetArguments, vec![invocant]);
            Ok(())
        } else if OPS.iter().any(|row| row.0 == name.text) {
            self.op(name.text, &result.iter().chain(operands).collect::<Vec<_>>())
        } else if is_op(name.text) {
            let how = if name.text == "set_args" { ", but for one argument" } else { "" };
            Err(not_supported(name.span, &format!("the op {}{how}", name.text)))
        } else {
            Err(unknown(name, &format!("unknown op '{}'", name.text), &mut OPS.iter().map(|row| row.0)))
        }
    }

    /// Emits the variant of `name` that takes these operands.
    fn op(&mut self, name: &str, nodes: &[&Node<'s>]) -> Compiled {
        let rows = || OPS.iter().filter(|row| row.0 == name);
        let takes = |letter| rows().any(|row| row.2.contains(letter));
        let (mut operands, mut kinds, mut label) = (Vec::new(), String::new(), None);
        for (index, node) in nodes.iter().enumerate() {
            let (operand, kind);
            if index + 1 == nodes.len() && takes('l') && node.rule == Rule::name {
                (operand, kind, label) = (Operand::Constant(VOID), 'l', Some(node));
            } else if node.rule == Rule::key && takes('k') && kinds.ends_with('P') {
                (operand, kind) = (self.key(node)?, 'k');
            } else {
                operand = self.value(node)?;
                let letters = if matches!(operand, Operand::Register(_)) { b"ISP" } else { b"isp" };
                kind = letters[self.kind_of(&operand) as usize].into();
            }
            operands.push(operand);
            kinds.push(kind);
        }

        let Some(&(_, op, _)) = rows().find(|row| row.2.split(' ').any(|wanted| fits(&kinds, wanted))) else {
            let suffix: String = kinds.chars().flat_map(|kind| ['_', kind.to_ascii_lowercase()]).collect();
            let message = format!("The opcode '{name}{suffix}' ({name}<{}>) was not found", kinds.len());
            return Err(hinted(self.span, &message, "Check the type and number of the arguments"));
        };
        if op == Op::NotSupported {
            return Err(not_supported(self.span, &format!("the op {name} with these operands")));
        }
        self.scope.jumps.extend(label.map(|label| (self.sub.code.len(), label.text, label.span)));
        self.emit(op, operands);
        Ok(())
    }
}

fn is_op(name: &str) -> bool {
    is_among(names::OPS, name)
}

fn fits(kinds: &str, wanted: &str) -> bool {
    kinds.len() == wanted.len()
        && kinds.bytes().zip(wanted.bytes()).all(|(kind, wanted)| match wanted {
            b'a' => !matches!(kind, b'k' | b'l'),
            b'A' => kind.is_ascii_uppercase(),
            _ => kind == wanted || kind.to_ascii_lowercase() == wanted,
        })
}

fn comparison(operator: &Node) -> Option<&'static [&'static str; 4]> {
    COMPARISONS.iter().find(|ops| ops[0] == operator.text)
}

fn arithmetic(operator: &Node, sign: &str) -> Compiled<&'static str> {
    match sign {
        "+" => Ok("add"),
        "-" => Ok("sub"),
        "*" => Ok("mul"),
        "." => Ok("concat"),
        _ if is_among("/ // % ** << >> >>> & && | || ~ ~~", sign) => {
            Err(not_supported(operator.span, &format!("the operator {}", operator.text)))
        }
        _ => Err(mistake(operator.span, &format!("syntax error, unexpected '{}'", operator.text))),
    }
}
