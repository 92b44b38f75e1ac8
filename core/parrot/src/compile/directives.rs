//! The lines that start with a dot.

use super::operands::string;
use super::{Compiled, Compiler, Node, Rule, hinted, mistake, not_supported, unknown};
use crate::code::{Op, Sub};
use crate::names::{DIRECTIVES, FLAGS, is_among};
use crate::pmc::{Overriding, overriding};
use crate::value::{Kind, Text};
use alloc::{boxed::Box, format};
use core::mem::take;
use session::{Diagnostic, Span};

/// Each directive that is implemented, as it is used.
const USAGES: [&str; 8] = [
    ".sub 'name' :method",
    ".namespace ['Name']",
    ".end",
    ".param pmc name",
    ".local pmc a, b",
    ".const 'Sub' x = 'name'",
    ".return (a, b)",
    ".get_results (error)",
];

impl<'s> Compiler<'s> {
    pub(super) fn directive(&mut self, keyword: &Node<'s>, parts: &[Node<'s>]) -> Compiled {
        let keywords = || USAGES.iter().filter_map(|usage| usage.split(' ').next());
        let Some(index) = keywords().position(|known| known == keyword.text) else {
            return Err(match is_among(DIRECTIVES, keyword.text) {
                true => not_supported(keyword.span, &format!("the directive {}", keyword.text)),
                false => unknown(keyword, &format!("unknown directive '{}'", keyword.text), &mut keywords()),
            });
        };
        if keyword.text == ".const" && !self.is_open {
            return Err(not_supported(self.span, "constants outside a sub"));
        } else if !matches!(keyword.text, ".sub" | ".namespace") {
            self.require_sub()?;
        } else if self.is_open {
            let message = format!("{} cannot be inside a sub", keyword.text);
            return Err(hinted(self.span, &message, "close the sub above with .end"));
        }

        match (keyword.text, parts) {
            (".sub", [name, flags @ ..]) => self.open_sub(name, flags),
            (".end", []) => self.close_sub(),
            (".namespace", [key]) if key.rule == Rule::key => {
                self.namespace = match &key.parts[..] {
                    [] => Text::default(),
                    [name] => string(name)?,
                    _ => return Err(not_supported(key.span, "nested namespaces")),
                };
                Ok(())
            }
            (".param" | ".local", [kind, names @ ..]) if !names.is_empty() => {
                let kind = kind_named(kind)?;
                for name in names {
                    let register = self.declare(name, kind)?;
                    // A method may spell out its `self`.
                    if keyword.text == ".param" && self.sub.parameters.first() != Some(&register) {
                        self.sub.parameters.push(register);
                    }
                }
                Ok(())
            }
            (".const", [kind, name, sub]) => {
                if kind.rule != Rule::string || &*string(kind)? != "Sub" {
                    return Err(not_supported(kind.span, "constants other than .const 'Sub'"));
                }
                let is_register = name.text.starts_with("$P");
                let register =
                    if is_register { self.variable(name)? } else { self.declare(name, Kind::Pmc)? };
                self.find_sub(register, string(sub)?, true);
                Ok(())
            }
            (".return", [list]) if list.rule == Rule::list => {
                let values = self.values(&list.parts)?;
                self.emit(Op::Return, values);
                Ok(())
            }
            (".get_results", [list]) if list.rule == Rule::list => self.get_results(&list.parts),
            _ => {
                let hint = format!("it is written like this: {}", USAGES[index]);
                Err(hinted(self.span, &format!("syntax error in {}", keyword.text), &hint))
            }
        }
    }

    pub(super) fn require_sub(&self) -> Compiled {
        let hint = "put it between '.sub main :main' and '.end'";
        if self.is_open { Ok(()) } else { Err(hinted(self.span, "this line is outside any sub", hint)) }
    }

    fn open_sub(&mut self, name: &Node<'s>, flags: &[Node<'s>]) -> Compiled {
        let name = if name.rule == Rule::name { name.text.into() } else { string(name)? };
        self.sub = Sub { name, namespace: self.namespace.clone(), span: self.span, ..Sub::default() };
        self.is_open = true;
        for flag in flags {
            match (flag.parts.first().map_or("", |name| name.text), flag.parts.get(1..).unwrap_or(&[])) {
                (":main", []) => self.main = self.main.or(Some(self.subs.len())),
                (":method", []) => self.sub.is_method = true,
                (":vtable", []) => self.override_entry(self.sub.name.clone(), flag.span)?,
                (":vtable", [entry]) => self.override_entry(string(entry)?, flag.span)?,
                _ => return Err(misplaced(flag)),
            }
        }
        if self.sub.is_method || self.sub.overrides.is_some() {
            let register = self.new_register(Kind::Pmc);
            self.scope.variables.insert("self", register);
            self.sub.parameters.push(register);
        }
        Ok(())
    }

    fn override_entry(&mut self, entry: Text, span: Span) -> Compiled {
        match overriding(&entry) {
            Overriding::Allowed => self.sub.overrides = Some(entry),
            Overriding::NotSupported(what) => return Err(not_supported(span, &what)),
            Overriding::NoSuchEntry => {
                return Err(mistake(span, &format!("'{entry}' is not a vtable, but was used with :vtable.")));
            }
        }
        Ok(())
    }

    fn close_sub(&mut self) -> Compiled {
        self.finish_code()?;
        let scope = take(&mut self.scope);
        if self.main.unwrap_or(0) == self.subs.len() {
            self.main_scope = scope;
        }
        self.subs.push(take(&mut self.sub));
        self.is_open = false;
        Ok(())
    }

    fn declare(&mut self, name: &Node<'s>, kind: Kind) -> Compiled<usize> {
        match self.scope.variables.get(name.text) {
            _ if name.rule != Rule::name => Err(misplaced(name)),
            Some(&register) if self.sub.registers[register] == kind => Ok(register),
            Some(_) => {
                Err(mistake(name.span, &format!("syntax error, duplicated IDENTIFIER '{}'", name.text)))
            }
            None => {
                let register = self.new_register(kind);
                self.scope.variables.insert(name.text, register);
                Ok(register)
            }
        }
    }
}

fn kind_named(node: &Node) -> Compiled<Kind> {
    match node.text {
        "int" => Ok(Kind::Int),
        "string" => Ok(Kind::Str),
        "pmc" => Ok(Kind::Pmc),
        "num" => Err(not_supported(node.span, "floating-point numbers")),
        other => Err(hinted(node.span, &format!("unknown type '{other}'"), "use int, string or pmc")),
    }
}

/// For a part that does not belong where it is. It may be a flag that Parrot has.
pub(super) fn misplaced(node: &Node) -> Box<Diagnostic> {
    match node.parts.first() {
        Some(name) if is_among(FLAGS, name.text) => {
            not_supported(node.span, &format!("the flag {}", name.text))
        }
        _ => mistake(node.span, &format!("syntax error, unexpected '{}'", node.text.trim_end())),
    }
}
