//! Records the making of the built-in types that a reader has asked to watch.

use crate::vm::{Result, Vm};
use alloc::{format, string::String};
use trace::TypeId;

impl Vm<'_> {
    /// Composes each of these types, such as `Rat` or `Array[Int]`, before the program can have needed it.
    pub fn study(&mut self, names: &[String]) -> Result<()> {
        for name in names {
            let is_type = name
                .split(['[', ']', ','])
                .map(str::trim)
                .all(|part| part.is_empty() || self.is_library_type(part));
            if !is_type || name.trim().is_empty() {
                self.session.warn(&format!("there is no built-in type '{name}'"), None);
                continue;
            }
            (self.setting.is_studying, self.types.records_collections) = (true, true);
            let studied = self.library_type(name, &[]).and_then(|target| {
                self.setting.studied.insert(target);
                self.meta().complete_currying(target)
            });
            (self.setting.is_studying, self.types.records_collections) = (false, false);
            studied?;
        }
        Ok(())
    }

    fn is_library_type(&self, name: &str) -> bool {
        use super::Entry::{Source, Type};
        match self.setting.entry(name) {
            Some(Type { .. }) => !name.starts_with('_'),
            Some(Source(source)) => source.starts_with("enum") || source.starts_with("subset"),
            _ => false,
        }
    }

    /// Whether the making of this shell is to be recorded: it was asked for, or is a role of one that was.
    pub(super) fn begins_study_of(&mut self, shell: TypeId) -> bool {
        let is_part = self.types[shell].is_punnable() && !self.types.is_making_builtins();
        self.setting.is_studying
            && (self.setting.studied.contains(&shell) || is_part && self.setting.studied.insert(shell))
    }

    /// Runs `step` quietly, unless it is directly a part of a type that is being studied.
    pub(super) fn unless_studying<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        if self.setting.is_studying && self.frames.len() == 1 && self.compiling == 0 {
            step(self)
        } else {
            self.quietly(step)
        }
    }
}
