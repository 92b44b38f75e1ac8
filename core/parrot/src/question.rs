//! A question's statements. What they print, and how they fail, stay out of the program's own result.

use super::pmc::Pmc;
use super::value::Value;
use super::vm::Vm;
use alloc::{format, string::String};
use session::Diagnostic;
use trace::Shown;

impl Vm<'_, '_> {
    /// When the main sub is about to return, it goes on to the question's statements.
    pub fn start_question(&mut self) -> bool {
        let address =
            self.program.question.filter(|_| self.frames.len() == 1 && !self.session.trace.answering);
        let Some(address) = address else { return false };
        self.session.trace.answering = true;
        self.before_question = Some(self.session.mark());
        self.frame().next = address;
        self.frame().handlers.clear();
        true
    }

    /// `before` is the session's mark from when the question started.
    pub fn finish_question(&mut self, source: &str, before: [usize; 3], failure: Option<Diagnostic>) {
        let value = self.answer.take().filter(|_| failure.is_none());
        self.session.answer = value.map(|value| self.show(&value));
        let value = self.session.answer.clone().map(|text| Shown { text, type_object: None });
        let printed = self.session.rewind(before);
        self.session.trace.answered(source, value, printed, failure);
    }

    fn show(&self, value: &Value) -> String {
        let Value::Pmc(pmc) = *value else {
            return if let Value::Int(number) = value {
                format!("{number}")
            } else {
                format!("\"{}\"", value.str())
            };
        };
        let detail = match &self.heap[pmc] {
            Pmc::Null => return "a null PMC".into(),
            Pmc::Integer(number) | Pmc::Float(number) => format!(" {number}"),
            Pmc::String(Some(text)) | Pmc::Exception(text) => format!(" \"{text}\""),
            Pmc::Sub(_) | Pmc::Native(..) => format!(" '{}'", self.sub_ref(pmc).name),
            Pmc::Metaobject(id) => format!(" '{}'", self.metaobjects[*id].full_name),
            Pmc::Object(object) => format!(" #{}", object.number),
            _ => String::new(),
        };
        format!("{}{detail}", self.type_name(pmc))
    }
}
