//! Regexes and substitutions. `builtins/matching.rs` says what a `Regex` object is.

use super::Compiler;
use crate::heap::Value;
use crate::metamodel::ty;
use crate::number::Number;
use crate::regex::{Flags, Pattern};
use crate::vm::{Op, Result, Site};
use alloc::{format, string::String, vec::Vec};
use syntax::ast::{Expr, ExprKind};

/// The adverbs that say which matches are wanted, which become named arguments.
const SELECTING: [&str; 13] =
    ["g", "global", "ov", "overlap", "ii", "samecase", "x", "nth", "st", "nd", "rd", "th", "c"];

/// Whether this matches by itself, so that on the right of `~~` its value is the answer.
pub(super) fn matches_at_once(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Regex { immediate: true, .. } | ExprKind::Substitution { in_place: true, .. }
    )
}

impl Compiler<'_, '_> {
    pub(super) fn regex(&mut self, expression: &Expr) -> Result<()> {
        let (pattern, adverbs, routine, replacement) = match &expression.kind {
            ExprKind::Regex { pattern, adverbs, immediate } => {
                (pattern, adverbs, immediate.then_some("__match"), None)
            }
            ExprKind::Substitution { pattern, adverbs, replacement, in_place } => (
                pattern,
                adverbs,
                Some(if *in_place { "__substitute" } else { "__substituted" }),
                Some(replacement),
            ),
            _ => return Err(self.vm.not_supported("this kind of regex")),
        };
        let (mut reading, mut selecting) = (String::new(), Vec::new());
        for adverb in adverbs {
            match selecting_adverb(adverb).filter(|_| routine.is_some()) {
                Some(named) => selecting.push(named),
                None if Flags::default().set(adverb) => reading += &format!("{adverb} "),
                None => return Err(self.vm.not_supported(&format!("the regex adverb :{adverb}"))),
            }
        }
        if selecting.iter().any(|(name, _)| matches!(*name, "ii" | "samecase")) {
            reading += "i";
        }

        // Mentioning `$/` is what lets a match set it.
        self.load_implicit("$/")?;
        self.emit(Op::Pop);
        let Some(routine) = routine else { return self.regex_object(pattern, &reading) };
        self.load_implicit("$_")?;
        self.regex_object(pattern, &reading)?;
        if let Some(replacement) = replacement {
            let thunk = self.code_unit(ty::BLOCK, false, |compiler| compiler.expression(replacement))?;
            self.emit_closure(thunk);
        }
        let mut names = Vec::new();
        for (name, value) in selecting {
            names.push(self.vm.intern(name));
            self.emit_value(value);
        }
        let site =
            Site { positional: 2 + u32::from(replacement.is_some()), names: self.vm.intern_names(&names) };
        self.call_setting_at(routine, site);
        Ok(())
    }

    fn regex_object(&mut self, source: &str, adverbs: &str) -> Result<()> {
        let pattern =
            Pattern::parse(source, Flags::of(adverbs)).map_err(|error| self.vm.regex_error(error))?;
        let written =
            String::from(self.source.get(self.span.start as usize..self.span.end as usize).unwrap_or(source));
        let code = self.code_unit(ty::REGEX, false, |compiler| {
            let parts = [source, adverbs, &written];
            parts.iter().for_each(|part| compiler.emit_str(part));
            compiler.load_implicit("$_")?;
            for name in &pattern.variables {
                if let Some(rule) = name.strip_prefix('&') {
                    return Err(compiler.vm.not_supported(&format!("the rule <{rule}> in a regex")));
                }
                compiler.variable(name)?;
            }
            compiler.emit(Op::List((parts.len() + 1 + pattern.variables.len()) as u32));
            Ok(())
        })?;
        self.emit_closure(code);
        Ok(())
    }
}

/// Reads `g`, `x(2)` or `2nd` as a name and a value.
fn selecting_adverb(adverb: &str) -> Option<(&str, Value)> {
    let (name, count) = match adverb.split_once('(') {
        Some((name, rest)) => (name, rest.strip_suffix(')')?),
        None => {
            let (count, name) = adverb.split_at(adverb.find(char::is_alphabetic)?);
            (name, count)
        }
    };
    let value = match Number::parse_small(count) {
        Some(Number::Int(count)) => Value::Int(count),
        _ if count.is_empty() && name != "c" => true.into(),
        _ => return None,
    };
    SELECTING.contains(&name).then_some((name, value))
}
