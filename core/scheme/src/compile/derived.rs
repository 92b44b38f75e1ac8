//! The expressions that are rewritten into simpler ones.

use super::{At, Compiler, formals};
use crate::reader::{Shape, Syntax};
use crate::value::Value;
use crate::vm::{Result, syntax_error, unsupported_at};
use alloc::{format, vec, vec::Vec};
use session::Span;

impl Compiler<'_, '_> {
    pub(super) fn expand(
        &mut self,
        form: &str,
        whole: &Syntax,
        head: &Syntax,
        parts: &[Syntax],
    ) -> Result<Syntax> {
        let at = At(whole.span);
        let nothing = at.list(&[], &[]);
        Ok(match (form, parts) {
            ("when", [test, body @ ..]) => at.call("if", &[test, &at.form("begin", &[], body)]),
            ("unless", [test, body @ ..]) => at.form("when", &[&at.call("not", &[test])], body),
            ("assert", [test]) => at.call("%assert", &[test, &at.quote(test)]),
            ("cond", [_, ..]) => self.clauses(at, head, parts, None)?,
            ("case", [key, clauses @ ..]) => {
                let name = self.hidden(at, " key");
                at.bind(&name, key, &[self.clauses(at, head, clauses, Some(&name))?])
            }
            ("let", [name, bindings, body @ ..]) if !body.is_empty() => {
                let (names, values) = self.bindings(head, bindings)?;
                let definition = at.form("define", &[&at.list(&[name], &names)], body);
                at.list(&[&at.call("let", &[&nothing, &definition, name])], &values)
            }
            ("let*" | "let*-values", [bindings, body @ ..]) if !body.is_empty() => {
                let Some(bindings) = bindings.list() else { return self.malformed(head, bindings) };
                let single = if form == "let*" { "let" } else { "let-values" };
                self.vm.check_nesting(bindings.len(), whole.span)?;
                let innermost = at.form("let", &[&nothing], body);
                let nest = |inner, binding| at.call(single, &[&at.list(&[binding], &[]), &inner]);
                bindings.iter().rev().fold(innermost, nest)
            }
            ("letrec" | "letrec*", [bindings, body @ ..]) if !body.is_empty() => {
                let (names, values) = self.bindings(head, bindings)?;
                let definitions =
                    names.iter().zip(&values).map(|(name, value)| at.call("define", &[name, value]));
                let forms: Vec<Syntax> = definitions.chain([at.form("let", &[&nothing], body)]).collect();
                at.form("let", &[&nothing], &forms)
            }
            ("receive", [names, values, body @ ..]) if !body.is_empty() => {
                at.form("let-values", &[&at.list(&[&at.list(&[names, values], &[])], &[])], body)
            }
            ("let-values", [bindings, body @ ..]) if !body.is_empty() => {
                let (patterns, values) = self.bindings(head, bindings)?;
                let (mut all, mut lists) = (Vec::new(), Vec::new());
                for (pattern, values) in patterns.iter().zip(&values) {
                    let (names, at) = (formals(pattern).0, At(pattern.span));
                    all.extend_from_slice(names);
                    let receiver = at.call("lambda", &[pattern, &at.form("list", &[], names)]);
                    lists.push(at.call("%receive", &[values, &receiver]));
                }
                let procedure = at.form("lambda", &[&at.list(&[], &all)], body);
                at.call("apply", &[&procedure, &at.form("append", &[], &lists)])
            }
            ("case-lambda", _) => {
                let mut cases = Vec::new();
                for case in parts {
                    let Some(parts @ [parameters, _, ..]) = case.list() else {
                        return self.malformed(head, case);
                    };
                    let (names, rest) = formals(parameters);
                    let required = at.constant(names.len() - usize::from(rest));
                    cases.push(
                        at.call("list", &[&required, &at.constant(rest), &at.form("lambda", &[], parts)]),
                    );
                }
                at.form("%case-lambda", &[], &cases)
            }
            ("do", [variables, exit, body @ ..])
                if let (Some(variables), Some([test, results @ ..])) = (variables.list(), exit.list()) =>
            {
                let (mut bindings, mut steps) = (Vec::new(), Vec::new());
                for variable in variables {
                    let Some([name, first, step @ ..]) = variable.list() else {
                        return self.malformed(head, variable);
                    };
                    bindings.push(at.list(&[name, first], &[]));
                    steps.push(step.first().unwrap_or(name).clone());
                }
                let name = self.hidden(at, " do");
                let again = at.call("begin", &[&at.form("begin", &[], body), &at.list(&[&name], &steps)]);
                let turn = at.call("if", &[test, &at.form("begin", &[], results), &again]);
                at.call("let", &[&name, &at.list(&[], &bindings), &turn])
            }
            ("guard", [handling, body @ ..])
                if let (Some([name, clauses @ ..]), [_, ..]) = (handling.list(), body) =>
            {
                let reraise = self.hidden(at, " reraise");
                let mut clauses = clauses.to_vec();
                if clauses
                    .last()
                    .and_then(|last| last.list()?.first())
                    .is_none_or(|it| self.word(it) != "else")
                {
                    clauses.push(at.call("else", &[&at.list(&[&reraise], &[])]));
                }
                let choice = self.clauses(at, head, &clauses, None)?;
                let handler = at.call("lambda", &[&at.list(&[name, &reraise], &[]), &choice]);
                at.call("%guard", &[&at.thunk(body), &handler])
            }
            ("quasiquote", [template]) => self.template(template, 0),
            ("record-type-descriptor", [name]) => at.call("%rtd", &[name]),
            ("record-constructor-descriptor", [name]) => at.call("%rcd", &[name]),
            ("define-method", _) => self.method_definition(at, head, parts)?,
            ("import", _) => {
                parts.iter().try_for_each(|library| self.check_import(library))?;
                at.call("begin", &[])
            }
            _ if form.starts_with("define") => {
                return syntax_error(whole.span, &format!("{form} belongs in a body or at the top level"));
            }
            _ => return self.malformed(head, whole),
        })
    }

    /// A name that starts with a space cannot clash with one of the program's.
    pub(super) fn hidden(&mut self, at: At, name: &str) -> Syntax {
        at.shape(Shape::Name(self.vm.intern(name)))
    }

    pub(super) fn next_method_test(&mut self, span: Span) -> Syntax {
        let at = At(span);
        at.thunk(&[at.call("%next-method?", &[&self.hidden(at, "call-next-method")])])
    }

    /// The clauses of `cond` and `guard`, or with a `key`, those of `case`.
    fn clauses(&mut self, at: At, head: &Syntax, clauses: &[Syntax], key: Option<&Syntax>) -> Result<Syntax> {
        let (mut parts, mut keeps_test) = (Vec::new(), false);
        let kept = self.hidden(at, " test");
        for (index, clause) in clauses.iter().enumerate() {
            let Some([test, body @ ..]) = clause.list() else { return self.malformed(head, clause) };
            let at = At(clause.span);
            let all = at.form("begin", &[], body);
            let passed_on = match body {
                [] => Some(kept.clone()),
                [arrow, receiver] if self.word(arrow) == "=>" => Some(at.list(&[receiver, &kept], &[])),
                _ => None,
            };
            match (key, passed_on) {
                _ if self.word(test) == "else" && index + 1 < clauses.len() => {
                    return syntax_error(clause.span, "the else clause must be the last");
                }
                _ if self.word(test) == "else" => parts.push(all),
                (Some(_), _) if test.list().is_none() => return self.malformed(head, test),
                (Some(key), _) => parts.extend([at.call("memv", &[key, &at.quote(test)]), all]),
                (None, None) => parts.extend([test.clone(), all]),
                (None, Some(result)) => {
                    keeps_test = true;
                    parts.extend([at.call("begin", &[&at.call("set!", &[&kept, test]), &kept]), result]);
                }
            }
        }
        let choice = at.form("%choose", &[], &parts);
        Ok(if keeps_test { at.bind(&kept, &at.no(), &[choice]) } else { choice })
    }

    /// What builds a quasiquoted datum. `level` counts the quasiquotes inside the outermost.
    fn template(&self, template: &Syntax, mut level: usize) -> Syntax {
        let at = At(template.span);
        let (mut items, mut last) = match &template.shape {
            Shape::List(items) | Shape::Vector(items) => (&items[..], at.list(&[], &[])),
            Shape::Dotted(items) => (&items[..items.len() - 1], items[items.len() - 1].clone()),
            _ => return at.quote(template),
        };
        match template.list() {
            Some([head, value]) => match self.word(head) {
                "unquote" if level == 0 => return value.clone(),
                "unquote" | "unquote-splicing" => level = level.saturating_sub(1),
                "quasiquote" => level += 1,
                _ => {}
            },
            // `(a . ,b)` is read as `(a unquote b)`.
            Some([first @ .., head, value]) if self.word(head) == "unquote" => {
                (items, last) = (first, at.list(&[head, value], &[]));
            }
            _ => {}
        }
        let mut lists = vec![];
        for item in items {
            lists.push(match item.list() {
                Some([head, list]) if level == 0 && self.word(head) == "unquote-splicing" => list.clone(),
                _ => at.call("list", &[&self.template(item, level)]),
            });
        }
        let ends = last.list().is_some_and(<[Syntax]>::is_empty);
        lists.push(if ends { at.constant(Value::Null) } else { self.template(&last, level) });
        let list = at.form("append", &[], &lists);
        if let Shape::Vector(_) = template.shape { at.call("list->vector", &[&list]) } else { list }
    }

    /// Every built-in name is always visible, so an import only has to be one that changes no name.
    fn check_import(&self, library: &Syntax) -> Result<()> {
        let word = |syntax: &Syntax| syntax.name().map_or("", |name| self.vm.name(name));
        match library.list() {
            Some([first, inner, ..]) if matches!(word(first), "only" | "except" | "for") => {
                self.check_import(inner)
            }
            Some([first, ..]) if matches!(word(first), "rnrs" | "core") => Ok(()),
            Some([only]) if word(only) == "sagittarius" => Ok(()),
            Some([first, second]) if word(first) == "clos" && matches!(word(second), "user" | "core") => {
                Ok(())
            }
            Some([_, ..]) => unsupported_at(
                library.span,
                "imports other than (rnrs), (clos user), (clos core) and (sagittarius)",
            ),
            _ => syntax_error(library.span, "expected the name of a library, such as (rnrs)"),
        }
    }
}
