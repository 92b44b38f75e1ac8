//! What to say when a call finds no method.

use crate::heap::Value;
use crate::vm::{Unwind, Vm, wrapped};
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::Symbol;
use session::Diagnostic;
use session::spelling::edit_distance;
use trace::TypeId;

impl Vm<'_> {
    pub(super) fn no_such_method(&mut self, invocant: Value, name: Symbol, private: bool) -> Unwind {
        let class = self.class_of(invocant);
        let (method, typename) = (self.symbols[name].clone(), self.types[class].name().clone());
        let message = match self.as_text(invocant) {
            _ if private => format!("No such private method '!{method}' for invocant of type '{typename}'"),
            Some(text) => format!("No such method '{method}' for string '{text}'"),
            None => format!("No such method '{method}' for invocant of type '{typename}'"),
        };
        let suggested: Vec<String> =
            self.similar_methods(class, &method).iter().map(|it| format!("'{it}'")).collect();
        let for_the_program = match &suggested[..] {
            _ if private => message.clone(),
            [] => message.clone(),
            [only] => format!("{message}. Did you mean {only}?"),
            several => format!("{message}. Did you mean any of these: {}?", several.join(", ")),
        };

        let mut report = Diagnostic::error(message);
        report.hint = self.missing_method_hint(class, name);
        let attributes = [
            ("ex", self.new_str(&wrapped(&for_the_program))),
            ("method", self.new_str(&method)),
            ("typename", self.new_str(&typename)),
            ("invocant", invocant),
            ("private", private.into()),
        ];
        self.throw_reported("X::Method::NotFound", vec![report], &attributes)
    }

    /// The names that Rakudo's message suggests: the four nearest, and any as near as the fourth.
    fn similar_methods(&self, class: TypeId, wanted: &str) -> Vec<&str> {
        let length = wanted.chars().count();
        let allowed = 1 + usize::from(length > 3) + usize::from(length > 8);
        let mut known = vec!["HOW", "WHAT", "WHO"];
        for &ancestor in self.types[class].known_mro().iter() {
            let own = self.types[ancestor]
                .methods()
                .iter()
                .filter(|&(_, &method)| ancestor == class || !self.is_submethod(method));
            known.extend(
                own.map(|(&name, _)| &*self.symbols[name]).chain(self.builtin_method_names(ancestor)),
            );
        }
        let distance = |name: &str| match () {
            _ if length > 5 && name.to_lowercase().contains(&wanted.to_lowercase()) => 0,
            _ if name.len().abs_diff(wanted.len()) > allowed || length > 64 => usize::MAX,
            _ => edit_distance(wanted, name),
        };
        let near: BTreeSet<(usize, &str)> = known
            .into_iter()
            .filter(|&name| name != wanted)
            .map(|name| (distance(name), name))
            .filter(|&(it, _)| it <= allowed)
            .collect();
        let furthest = near.iter().take(4).map(|&(distance, _)| distance).max();
        near.into_iter().filter(|&(distance, _)| Some(distance) <= furthest).map(|(_, name)| name).collect()
    }

    fn missing_method_hint(&self, class: TypeId, name: Symbol) -> Option<String> {
        let (method, classes) =
            (&self.symbols[name], self.types[class].known_mro().iter().map(|&class| &self.types[class]));
        for it in classes.clone() {
            if it.private_methods().contains_key(&name) {
                return Some(format!(
                    "'{method}' is private to {0}: only code inside {0} can call it, as self!{method}",
                    it.name()
                ));
            }
            if it.methods().contains_key(&name) {
                return Some(format!(
                    "'{method}' is a submethod of {}, and submethods are not inherited",
                    it.name()
                ));
            }
        }
        let known = classes.flat_map(|it| it.methods().keys()).map(|&known| &*self.symbols[known]);
        session::spelling::closest(method, known).map(|similar| format!("did you mean '{similar}'?"))
    }
}
