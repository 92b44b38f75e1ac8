//! Signatures and parameters as Rakudo prints them. Runs none of the program's code.

use crate::vm::{Body, Parameter, ParameterKind, Passing, SignatureId, Vm};
use alloc::format;
use alloc::string::{String, ToString};
use metamodel::Symbol;
use trace::TypeId;

impl Vm<'_> {
    /// With its parentheses, as `.gist` gives it.
    pub fn signature_text(&self, signature: Option<SignatureId>) -> String {
        let Some(signature) = signature else { return "(|)".into() };
        let mut text = String::from("(");
        let (mut separator, mut dispatched) = ("", true);
        for parameter in self.parameters(signature) {
            if dispatched && !parameter.dispatched {
                (separator, dispatched) = (";; ", false);
            }
            text = text + separator + &self.parameter_text(parameter);
            separator = if parameter.invocant { " " } else { ", " };
            if parameter.invocant {
                text.push_str("::");
            }
        }
        if let Some(returns) = self.program.signatures[signature].returns {
            text = text + " --> " + &self.show(returns);
        }
        text + ")"
    }

    pub fn parameter_text(&self, parameter: &Parameter) -> String {
        let literal = parameter
            .constraints
            .first()
            .filter(|&&it| self.as_code(it).is_none() && parameter.name == Symbol::EMPTY);
        if let Some(&literal) = literal {
            return self.show(literal);
        }
        let mut text: String =
            parameter.type_captures.iter().map(|&name| format!("::{} ", self.symbols[name])).collect();
        text.extend(self.parameter_type_text(parameter));
        let variable = self.parameter_variable_text(parameter);
        if text.is_empty() || variable != "$" || parameter.invocant || !parameter.type_captures.is_empty() {
            text = text.clone() + if text.is_empty() { "" } else { " " } + &variable;
        }
        text += match parameter.passing {
            Passing::Rw => " is rw",
            Passing::Copy => " is copy",
            Passing::Raw if parameter.sigil != '\\' => " is raw",
            _ => "",
        };
        if parameter.destructure.is_some() {
            text = text + " " + &self.signature_text(parameter.destructure);
        }
        if !parameter.constraints.is_empty() || parameter.constraint.subset.is_some() {
            text += " where { ... }";
        }
        match parameter
            .default
            .and_then(|default| self.as_code(default))
            .map(|default| self.code(default).body)
        {
            Some(Body::Constant(constant)) => {
                text + " = " + &self.show(self.program.constants[constant as usize])
            }
            Some(_) => text + " = Code.new",
            None if !parameter.dispatched && &*self.symbols[parameter.name] == "$_" => {
                text + " = OUTER::<$_>"
            }
            None => text,
        }
    }

    fn parameter_type_text(&self, parameter: &Parameter) -> Option<String> {
        let name = |class: TypeId| self.types[class].name().to_string();
        let constraint = parameter.constraint;
        let smiley = constraint.definite.map_or("", |definite| if definite { ":D" } else { ":U" });
        if Self::sigil_role(parameter.sigil).is_some() {
            return parameter.declared.map(|of| name(of) + smiley);
        }
        if let Some(coercion) = constraint.coercion.filter(|_| constraint.subset.is_none()) {
            return Some(name(coercion));
        }
        let is_default = constraint.nominal == self.program.signatures[parameter.signature].default_type;
        let slurps = !matches!(parameter.kind, ParameterKind::Positional | ParameterKind::Named);
        (!slurps && (!is_default || !smiley.is_empty())).then(|| name(constraint.nominal) + smiley)
    }

    fn parameter_variable_text(&self, parameter: &Parameter) -> String {
        let name = &*self.symbols[parameter.name];
        let variable = if name.is_empty() && parameter.sigil != '\\' {
            parameter.sigil.to_string()
        } else {
            name.into()
        };
        match parameter.kind {
            ParameterKind::Positional if parameter.sigil == '\\' => format!("\\{variable}"),
            ParameterKind::Positional if parameter.optional && parameter.default.is_none() => variable + "?",
            ParameterKind::Positional => variable,
            ParameterKind::Named => {
                let short = variable.trim_start_matches(['$', '@', '%', '&', '!', '.']);
                let aliased = parameter.names.iter().rev().map(|&name| &*self.symbols[name]).fold(
                    variable.clone(),
                    |inner, name| {
                        if inner == variable && name == short {
                            format!(":{inner}")
                        } else {
                            format!(":{name}({inner})")
                        }
                    },
                );
                if parameter.optional { aliased } else { aliased + "!" }
            }
            ParameterKind::Slurpy | ParameterKind::SlurpyHash => format!("*{variable}"),
            ParameterKind::SlurpyUnflattened => format!("**{variable}"),
            ParameterKind::SlurpyOneArgument => format!("+{variable}"),
            ParameterKind::Capture => format!("|{variable}"),
        }
    }
}
