//! Registers, variables, keys and literals.

use super::directives::misplaced;
use super::{Compiled, Compiler, Node, Rule, hinted, mistake, not_supported, unknown};
use crate::code::{Op, Operand};
use crate::value::{Kind, Text, Value};
use alloc::{format, string::String, vec, vec::Vec};

impl<'s> Compiler<'s> {
    pub(super) fn is_variable(&self, node: &Node) -> bool {
        node.rule == Rule::register || self.scope.variables.contains_key(node.text)
    }

    pub(super) fn kind_of(&self, operand: &Operand) -> Kind {
        match operand {
            Operand::Register(register) => self.sub.registers[*register],
            Operand::Constant(value) => value.kind(),
        }
    }

    pub(super) fn values(&mut self, nodes: &[Node<'s>]) -> Compiled<Vec<Operand>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    pub(super) fn value(&mut self, node: &Node<'s>) -> Compiled<Operand> {
        match node.rule {
            Rule::name | Rule::register => self.variable(node).map(Operand::Register),
            Rule::number => Ok(Operand::Constant(Value::Int(integer(node)?))),
            Rule::string => Ok(Operand::Constant(string(node)?.into())),
            Rule::key => {
                let (name, key) = (self.key(node)?, Operand::Register(self.new_register(Kind::Pmc)));
                self.emit(Op::MakeKey, vec![key.clone(), name]);
                Ok(key)
            }
            Rule::heredoc => Err(not_supported(node.span, "heredocs")),
            Rule::arrow => Err(not_supported(node.span, "named arguments")),
            _ => Err(misplaced(node)),
        }
    }

    /// What is between the brackets.
    pub(super) fn key(&mut self, key: &Node<'s>) -> Compiled<Operand> {
        match &key.parts[..] {
            [only] => self.value(only),
            [] => Err(mistake(key.span, "syntax error: this key is empty")),
            _ => Err(not_supported(key.span, "keys of several parts")),
        }
    }

    pub(super) fn variable(&mut self, node: &Node<'s>) -> Compiled<usize> {
        if let Some(&register) = self.scope.variables.get(node.text) {
            return Ok(register);
        }
        let kind = match node.text.as_bytes() {
            _ if node.rule == Rule::name => return Err(self.undefined(node)),
            _ if node.rule != Rule::register => return Err(misplaced(node)),
            [_, letter, digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                *letter
            }
            _ => 0,
        };
        let register = self.new_register(match kind {
            b'I' => Kind::Int,
            b'S' => Kind::Str,
            b'P' => Kind::Pmc,
            b'N' => return Err(not_supported(node.span, "floating-point numbers")),
            _ => {
                let message = format!("'{}' is not a valid register name", node.text);
                return Err(hinted(node.span, &message, "a register is $I, $S or $P and a number"));
            }
        });
        self.scope.variables.insert(node.text, register);
        Ok(register)
    }

    fn undefined(&self, node: &Node) -> alloc::boxed::Box<session::Diagnostic> {
        let message = format!("undefined identifier '{}'", node.text);
        let mut error = unknown(node, &message, &mut self.scope.variables.keys().copied());
        error.hint.get_or_insert_with(|| match node.text {
            "self" => "only a :method or :vtable sub has self".into(),
            name => format!("declare it first, as in '.local pmc {name}'"),
        });
        error
    }
}

fn integer(node: &Node) -> Compiled<i64> {
    let (digits, radix) = match node.text.get(..2) {
        Some("0x" | "0X") => (&node.text[2..], 16),
        Some("0b" | "0B") => (&node.text[2..], 2),
        Some("0o" | "0O") => (&node.text[2..], 8),
        _ if node.text.contains(['.', 'e', 'E']) => {
            return Err(not_supported(node.span, "floating-point numbers"));
        }
        _ => (node.text, 10),
    };
    i64::from_str_radix(digits, radix)
        .map_err(|_| mistake(node.span, &format!("'{}' is not an integer of 64 bits", node.text)))
}

pub(super) fn string(node: &Node) -> Compiled<Text> {
    let quoted = node.text.strip_prefix("utf8:").unwrap_or(node.text);
    if node.rule != Rule::string {
        return Err(hinted(node.span, "syntax error: a string is needed here", "put it in quotes"));
    } else if !quoted.starts_with(['"', '\'']) {
        return Err(not_supported(node.span, "encodings other than utf8"));
    }
    let body = &quoted[1..quoted.len() - 1];
    if quoted.starts_with('\'') {
        return Ok(body.into());
    }
    let (mut text, mut letters) = (String::new(), body.chars());
    while let Some(letter) = letters.next() {
        text.push(match if letter == '\\' { letters.next() } else { None } {
            None => letter,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('e') => '\x1b',
            Some(escaped) if !escaped.is_ascii_alphanumeric() => escaped,
            Some(escaped) if "abcfuUvx01234567".contains(escaped) => {
                return Err(not_supported(node.span, &format!("the escape \\{escaped}")));
            }
            Some(escaped) => return Err(mistake(node.span, &format!("Illegal escape sequence \\{escaped}"))),
        });
    }
    Ok(text.into())
}
