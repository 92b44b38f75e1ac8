//! Definitions of variables, record types, classes, generic functions and methods.

use super::{At, Compiler, Statement, formals};
use crate::reader::{Shape, Syntax};
use crate::value::Value;
use crate::vm::{Result, syntax_error, unsupported_at};
use alloc::{format, string::String, vec, vec::Vec};

impl Compiler<'_, '_> {
    /// Adds what `form` stands for to a body, and declares the variables that it defines.
    pub(super) fn gather(&mut self, form: &Syntax, body: &mut Vec<Statement>) -> Result<()> {
        let at = At(form.span);
        let (head, parts) = form.list().and_then(<[Syntax]>::split_first).unwrap_or((form, &[]));
        let word = form.list().and_then(|_| self.special(head)).map_or("", |(word, _)| word);
        let mut definitions = Vec::new();
        match (word, parts) {
            ("begin", _) => return parts.iter().try_for_each(|part| self.gather(part, body)),
            ("define", [name]) => definitions.push((name.clone(), at.constant(Value::Unspecified))),
            ("define", [name, value]) if name.name().is_some() => {
                definitions.push((name.clone(), value.clone()))
            }
            ("define", [signature, forms @ ..]) => {
                let parameters = match &signature.shape {
                    Shape::List(items) if !items.is_empty() => at.list(&[], &items[1..]),
                    Shape::Dotted(items) => at.shape(Shape::Dotted(items[1..].into())),
                    _ => return self.malformed(head, form),
                };
                definitions.push((formals(signature).0[0].clone(), at.form("lambda", &[&parameters], forms)));
            }
            ("define-generic", [name]) if name.name().is_some() => {
                definitions.push((name.clone(), at.call("%make-generic", &[&at.quote(name)])));
            }
            ("define-generic", [_, ..]) => {
                return unsupported_at(form.span, "setters and options in define-generic");
            }
            ("define-class", [name, supers, slots])
                if let (Some(supers), Some(slots)) = (supers.list(), slots.list()) =>
            {
                definitions = self.class_definition(at, head, name, supers, slots)?;
            }
            ("define-class", [_, _, _, option, ..])
                if let Shape::Constant(Value::Keyword(_)) = option.shape =>
            {
                return unsupported_at(option.span, "class options, such as :metaclass");
            }
            ("define-record-type", [names, clauses @ ..]) => {
                definitions = self.record_definition(at, head, names, clauses)?;
            }
            ("define-condition-type", [name, parent, constructor, predicate, fields @ ..]) => {
                let (field_names, accessors) = self.bindings(head, &at.list(&[], fields))?;
                let names = at.list(&[name, constructor, predicate], &[]);
                let clauses = [at.call("parent", &[parent]), at.form("fields", &[], &field_names)];
                // The type and its constructor are a record's. The rest must see into compound conditions.
                definitions = self.record_definition(at, head, &names, &clauses)?;
                definitions.truncate(2);
                let descriptor = at.call("%rtd", &[name]);
                definitions.push((predicate.clone(), at.call("condition-predicate", &[&descriptor])));
                for (index, accessor) in accessors.into_iter().enumerate() {
                    let field = at.call("record-accessor", &[&descriptor, &at.constant(index)]);
                    definitions.push((accessor, at.call("condition-accessor", &[&descriptor, &field])));
                }
            }
            _ if word.starts_with("define") && word != "define-method" => return self.malformed(head, form),
            _ => body.push((None, form.clone())),
        }
        for (name, value) in definitions {
            match (name.name(), self.scopes.last_mut()) {
                (Some(name), Some(scope)) => drop(scope.declare(name)),
                (Some(name), None) => self.vm.bindings[name].claimed = true,
                (None, _) if !matches!(name.shape, Shape::Builtin(_)) => return self.malformed(head, &name),
                _ => {}
            }
            body.push((name.name(), value));
        }
        Ok(())
    }

    fn keyword(&self, syntax: &Syntax) -> Option<&str> {
        if let Shape::Constant(Value::Keyword(name)) = syntax.shape { Some(self.vm.name(name)) } else { None }
    }

    fn spelling(&self, syntax: &Syntax) -> String {
        match syntax.shape {
            Shape::Name(name) => self.vm.name(name).into(),
            _ => self.word(syntax).into(),
        }
    }

    /// A built-in in place of a name marks a form that is run only for its effect.
    fn class_definition(
        &mut self,
        at: At,
        head: &Syntax,
        name: &Syntax,
        supers: &[Syntax],
        slots: &[Syntax],
    ) -> Result<Vec<(Syntax, Syntax)>> {
        let (mut definitions, mut descriptions) = (Vec::new(), Vec::new());
        for slot in slots {
            let (slot_name, options) = match slot.list() {
                Some([name, options @ ..]) if name.name().is_some() && options.len() % 2 == 0 => {
                    (name, options)
                }
                None if slot.name().is_some() => (slot, &[][..]),
                _ => return self.malformed(head, slot),
            };
            let (at, quoted) = (At(slot.span), at.quote(slot_name));
            let mut description = vec![quoted.clone()];
            for [option, value] in options.as_chunks().0 {
                let (mut option, mut given) = (option.clone(), at.quote(value));
                match self.keyword(&option) {
                    Some("accessor" | "reader" | "writer") if value.name().is_none() => {
                        return self.malformed(head, value);
                    }
                    Some("reader") => definitions.push((value.clone(), at.call("%reader", &[&quoted]))),
                    Some("writer") => definitions.push((value.clone(), at.call("%writer", &[&quoted]))),
                    Some("accessor") => {
                        let methods = at.call("%add-accessor!", &[&self.generic(at, value), name, &quoted]);
                        definitions.push((at.shape(Shape::Builtin("")), methods));
                    }
                    Some("init-form") => {
                        option = at.constant(Value::Keyword(self.vm.intern("init-thunk")));
                        given = at.thunk(core::slice::from_ref(value));
                    }
                    Some(_) => given = value.clone(),
                    None => return self.malformed(head, &option),
                }
                description.extend([option, given]);
            }
            descriptions.push(at.form("list", &[], &description));
        }
        let lists = [at.form("list", &[], supers), at.form("list", &[], &descriptions)];
        definitions.insert(0, (name.clone(), at.form("%define-class", &[&at.quote(name)], &lists)));
        Ok(definitions)
    }

    /// The generic function that a method for `name` joins. A global one is made if need be.
    fn generic(&mut self, at: At, name: &Syntax) -> Syntax {
        let Some(global) = name.name().filter(|&name| !self.vm.loading && self.find(name).is_none()) else {
            return name.clone();
        };
        self.vm.bindings[global].claimed = true;
        at.call("%ensure-generic", &[&at.quote(name)])
    }

    pub(super) fn method_definition(&mut self, at: At, head: &Syntax, parts: &[Syntax]) -> Result<Syntax> {
        let mut parts = parts.to_vec();
        let qualifier = match parts.iter().take(2).position(|part| self.keyword(part).is_some()) {
            Some(index) => parts.remove(index),
            None => at.constant(Value::Keyword(self.vm.intern("primary"))),
        };
        let [name, parameters, body @ ..] = &parts[..] else { return self.malformed(head, &at.no()) };
        if !matches!(self.keyword(&qualifier), Some("primary" | "before" | "after" | "around")) {
            return self.malformed(head, &qualifier);
        }
        match name.list() {
            Some([setter, _]) if self.word(setter) == "setter" => {
                return unsupported_at(name.span, "setters");
            }
            _ if name.name().is_none() || body.is_empty() => return self.malformed(head, &at.no()),
            _ => {}
        }
        let (parameters, rest) = formals(parameters);
        let (mut names, mut specializers) = (vec![self.hidden(at, "call-next-method")], Vec::new());
        for parameter in parameters {
            let (name, specializer) = match parameter.list() {
                Some([name, specializer]) => match specializer.list() {
                    Some([test, value]) if self.spelling(test) == "eqv?" => (name, at.call("eql", &[value])),
                    _ => (name, specializer.clone()),
                },
                Some([name]) => (name, at.shape(Shape::Builtin("<top>"))),
                _ => (parameter, at.shape(Shape::Builtin("<top>"))),
            };
            names.push(name.clone());
            specializers.push(specializer);
        }
        specializers.truncate(parameters.len() - usize::from(rest));
        let names = at.shape(if rest { Shape::Dotted(names.into()) } else { Shape::List(names.into()) });
        let (generic, procedure) = (self.generic(at, name), at.form("lambda", &[&names], body));
        Ok(at.form("%add-method!", &[&generic, &qualifier, &at.constant(rest), &procedure], &specializers))
    }

    /// The syntactic layer is the procedural one, with names made up.
    fn record_definition(
        &mut self,
        at: At,
        head: &Syntax,
        names: &Syntax,
        clauses: &[Syntax],
    ) -> Result<Vec<(Syntax, Syntax)>> {
        let (name, constructor, predicate) = match names.list() {
            Some([name, constructor, predicate]) => (name, constructor.clone(), predicate.clone()),
            None => {
                let name = self.spelling(names);
                (names, self.hidden(at, &format!("make-{name}")), self.hidden(at, &format!("{name}?")))
            }
            _ => return self.malformed(head, names),
        };
        let [mut parent, mut parent_constructor, mut uid, mut sealed, mut opaque, mut protocol] =
            core::array::from_fn(|_| at.no());
        let (mut fields, mut seen): (&[Syntax], Vec<String>) = (&[], Vec::new());
        for clause in clauses {
            let Some([word, parts @ ..]) = clause.list() else { return self.malformed(head, clause) };
            let word = self.spelling(word);
            let is_flag = matches!(parts, [Syntax { shape: Shape::Constant(Value::Bool(_)), .. }]);
            match (word.as_str(), parts) {
                ("fields", _) => fields = parts,
                ("parent", [name]) if name.name().is_some() => {
                    let at = At(clause.span);
                    (parent, parent_constructor) = (at.call("%rtd", &[name]), at.call("%rcd", &[name]));
                }
                ("parent-rtd", [rtd, rcd]) => (parent, parent_constructor) = (rtd.clone(), rcd.clone()),
                ("protocol", [procedure]) => protocol = procedure.clone(),
                ("sealed", [flag]) if is_flag => sealed = flag.clone(),
                ("opaque", [flag]) if is_flag => opaque = flag.clone(),
                ("nongenerative", [name]) if name.name().is_some() => uid = at.quote(name),
                ("nongenerative", []) => {
                    let unique = format!("{} {}", self.spelling(name), self.vm.names.len());
                    uid = at.quote(&self.hidden(at, &unique));
                }
                _ => return self.malformed(head, clause),
            }
            let word = word.trim_end_matches("-rtd").into();
            if seen.contains(&word) {
                return syntax_error(clause.span, &format!("a record type has only one {word} clause"));
            }
            seen.push(word);
        }

        let descriptor = at.call("%rtd", &[name]);
        let mut definitions = vec![
            (constructor, at.call("record-constructor", &[&at.call("%rcd", &[name])])),
            (predicate, at.call("record-predicate", &[&descriptor])),
        ];
        let mut descriptions = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let (mutability, field_name, given) = match field.list() {
                Some([word, name, given @ ..]) => (self.spelling(word), name, given),
                _ => ("immutable".into(), field, &[][..]),
            };
            let procedures = match (mutability.as_str(), given.len(), field_name.name()) {
                ("immutable", 0 | 1, Some(_)) => 1,
                ("mutable", 0 | 2, Some(_)) => 2,
                _ => return self.malformed(head, field),
            };
            descriptions.push(at.list(&[&self.hidden(at, &mutability), field_name], &[]));
            let makers = [("record-accessor", ""), ("record-mutator", "-set!")];
            for (place, (maker, suffix)) in makers.into_iter().enumerate().take(procedures) {
                let usual = format!("{}-{}{suffix}", self.spelling(name), self.spelling(field_name));
                self.vm.reserve(usual.len())?;
                let name = given.get(place).cloned().unwrap_or_else(|| self.hidden(at, &usual));
                definitions.push((name, at.call(maker, &[&descriptor, &at.constant(index)])));
            }
        }
        let fields = at.shape(Shape::Vector(descriptions.into()));
        let parts = [&at.quote(name), &parent, &uid, &sealed, &opaque, &fields];
        let parts = [&at.call("make-record-type-descriptor", &parts), &parent_constructor, &protocol];
        definitions.insert(0, (name.clone(), at.call("%record-type", &parts)));
        Ok(definitions)
    }
}
