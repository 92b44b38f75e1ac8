//! `use` and its kin, after which the scan may know more terms, operators and declarators.

use super::{
    Frame, Next, Parsed, Scanner, marks,
    names::{Meaning, name_length},
};
use crate::Name;
use alloc::vec::Vec;

impl Scanner<'_> {
    /// Scans a whole `use`, `no`, `need` or `import` statement.
    pub(super) fn pragma(&mut self, keyword: &str) -> Parsed<Next> {
        let start = self.at;
        self.keep(keyword.len());
        self.space()?;
        self.module_name()?;
        self.code_until(Frame::Statements, Some(";"))?;
        if keyword == "import" {
            self.operators.declared.extend(self.exported.iter().cloned());
        } else if keyword != "no" {
            let names = self.surroundings.import(&self.text[start..self.at], start as u32);
            self.learn(names.ok_or_else(|| self.out_of_time())?);
        }
        Ok(Next::Operator)
    }

    pub(super) fn requirement(&mut self) -> Parsed<Next> {
        self.keep("require".len());
        self.space()?;
        let name = &self.rest()[..name_length(self.rest())];
        if name.is_empty() {
            self.descend()?;
            self.term()?;
            while !self.rest().starts_with('<') && self.postfix(false)?.is_some() {}
            self.depth -= 1;
        } else {
            self.names.declare(name, Meaning::Type, true);
            self.module_name()?;
        }
        self.space()?;
        if self.peek() == Some(b'<') { self.bare_quote(self.at) } else { Ok(Next::Operator) }
    }

    fn module_name(&mut self) -> Parsed<()> {
        self.mark(marks::NAME, self.version_length().unwrap_or_else(|| name_length(self.rest())));
        while self.starts_adverb() {
            self.colon_pair()?;
        }
        Ok(())
    }

    pub(super) fn learn(&mut self, names: Vec<Name>) {
        for name in names {
            match name {
                Name::Type(name) => self.names.declare(&name, Meaning::Type, true),
                Name::Value(name) => self.names.declare(&name, Meaning::Value, true),
                Name::Declarator(name) => self.names.declare(&name, Meaning::Declarator, true),
                Name::Unknown => self.names.is_incomplete = true,
                Name::Routine(name, precedence) => {
                    if let (true, Some(precedence), Some(last)) =
                        (self.declare_routine(&name), precedence, self.operators.declared.last_mut())
                    {
                        last.precedence = precedence;
                    }
                }
            }
        }
    }
}
