//! A generated program, in the parts that shrinking can take away.

use std::fmt::Write;
use std::io;

/// The routines that ask every question. Each program ends by handing its types to them.
pub(crate) const SURVEY: &str = include_str!("survey.raku");

#[derive(Clone, Default)]
pub struct Program {
    pub(crate) in_6e: bool,
    pub(crate) declarations: Vec<Declaration>,
    /// Each is the name of a parameter of `survey`, and one element to pass in it.
    pub(crate) subjects: Vec<(&'static str, String)>,
}

#[derive(Clone)]
pub(crate) struct Declaration {
    pub head: String,
    pub traits: Vec<String>,
    /// Absent for a declaration that has no block.
    pub body: Option<Vec<String>>,
}

impl Program {
    /// The whole program, ready to run.
    pub fn source(&self) -> String {
        self.without_survey() + SURVEY
    }

    /// The part that differs from one program to the next.
    pub fn without_survey(&self) -> String {
        let mut text = String::from(if self.in_6e { "use v6.e.PREVIEW;\n" } else { "" });
        for Declaration { head, traits, body } in &self.declarations {
            text += head;
            text.extend(traits.iter().map(|it| format!(" {it}")));
            text += &match body.as_deref() {
                None => ";\n".into(),
                Some([]) => " { }\n".into(),
                Some(members) => format!(" {{\n    {}\n}}\n", members.join("\n    ")),
            };
        }
        text += "survey(\n";
        for group in self.subjects.chunk_by(|first, second| first.0 == second.0) {
            let elements: Vec<&str> = group.iter().map(|(_, element)| element.as_str()).collect();
            let _ = writeln!(text, "    {} => ({},),", group[0].0, elements.join(", "));
        }
        text + ");\n"
    }

    /// Takes parts away, last first, until none can go and leave the program `interesting`.
    pub fn shrink(mut self, mut interesting: impl FnMut(&Self) -> io::Result<bool>) -> io::Result<Self> {
        loop {
            let mut shrank = false;
            for index in (0..self.simplifications().len()).rev() {
                if let Some(simpler) = self.simplifications().into_iter().nth(index)
                    && interesting(&simpler)?
                {
                    (self, shrank) = (simpler, true);
                }
            }
            if !shrank {
                return Ok(self);
            }
        }
    }

    /// Each program that has one part fewer. A declaration comes after its parts, and subjects last.
    fn simplifications(&self) -> Vec<Self> {
        let mut simpler = Vec::new();
        let mut offer = |change: &dyn Fn(&mut Self)| {
            let mut copy = self.clone();
            change(&mut copy);
            simpler.push(copy);
        };
        if self.in_6e {
            offer(&|it| it.in_6e = false);
        }
        for (at, declaration) in self.declarations.iter().enumerate() {
            for index in 0..declaration.body.as_ref().map_or(0, Vec::len) {
                offer(&|it| drop(it.declarations[at].body.as_mut().map(|body| body.remove(index))));
            }
            for index in 0..declaration.traits.len() {
                offer(&|it| drop(it.declarations[at].traits.remove(index)));
            }
            offer(&|it| drop(it.declarations.remove(at)));
        }
        for index in 0..self.subjects.len() {
            offer(&|it| drop(it.subjects.remove(index)));
        }
        simpler
    }
}
