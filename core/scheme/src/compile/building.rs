//! Builds the syntax that derived forms are rewritten into.

use crate::reader::{Shape, Syntax};
use crate::value::{FALSE, Value};
use alloc::vec;
use session::Span;

/// Makes syntax that counts as written at one place.
#[derive(Clone, Copy)]
pub(super) struct At(pub Span);

impl At {
    pub fn shape(self, shape: Shape) -> Syntax {
        Syntax { span: self.0, shape }
    }

    pub fn constant(self, value: impl Into<Value>) -> Syntax {
        self.shape(Shape::Constant(value.into()))
    }

    pub fn no(self) -> Syntax {
        self.constant(FALSE)
    }

    pub fn list(self, items: &[&Syntax], more: &[Syntax]) -> Syntax {
        self.shape(Shape::List(items.iter().copied().chain(more).cloned().collect()))
    }

    pub fn form(self, builtin: &'static str, parts: &[&Syntax], more: &[Syntax]) -> Syntax {
        let mut items = vec![self.shape(Shape::Builtin(builtin))];
        items.extend(parts.iter().copied().chain(more).cloned());
        self.shape(Shape::List(items.into()))
    }

    pub fn call(self, builtin: &'static str, parts: &[&Syntax]) -> Syntax {
        self.form(builtin, parts, &[])
    }

    pub fn quote(self, datum: &Syntax) -> Syntax {
        self.call("quote", &[datum])
    }

    pub fn thunk(self, body: &[Syntax]) -> Syntax {
        self.form("lambda", &[&self.list(&[], &[])], body)
    }

    pub fn bind(self, name: &Syntax, value: &Syntax, body: &[Syntax]) -> Syntax {
        self.form("let", &[&self.list(&[&self.list(&[name, value], &[])], &[])], body)
    }
}
