//! The attributes and methods of one class or candidate.

use super::{Generator, Use};
use std::collections::BTreeSet;

/// Every method that a program can have, with its chance of being declared, in percent. They are few,
/// so that they often meet.
const METHODS: &[(&str, u8)] = &[
    ("method a", 45),
    ("method b", 30),
    ("submethod s", 8),
    ("method !p", 10),
    ("multi method m(Int $x)", 14),
    ("multi method m(Cool $x)", 12),
    ("multi method m($x)", 8),
    ("submethod BUILD", 10),
    ("submethod TWEAK", 16),
];

/// The type whose members are being written.
pub(super) struct Owner<'a> {
    /// Unlike its name, this tells a candidate from the others in its group.
    pub label: &'a str,
    pub is_role: bool,
    /// The names that its signature declares.
    pub names: &'a [&'static str],
    pub roles: &'a [Use],
}

/// A guess at the methods that a role brings. It only steers the odds: Rakudo says what is right.
#[derive(Clone, Default)]
pub(super) struct Methods {
    provided: BTreeSet<&'static str>,
    required: BTreeSet<&'static str>,
}

impl Generator {
    pub(super) fn members(&mut self, owner: &Owner) -> (Vec<String>, Methods) {
        let mut members = self.attributes(owner);
        let mut methods = Methods::default();
        for &(method, chance) in METHODS {
            let providers: Vec<&Use> =
                owner.roles.iter().filter(|it| it.methods.provided.contains(method)).collect();
            let required = owner.roles.iter().any(|it| it.methods.required.contains(method));
            let needed = providers.len() > 1 || (required && providers.is_empty() && !owner.is_role);
            // A role that overrides another's submethod cannot be composed before 6.e.
            let doomed = owner.is_role && method.starts_with("sub") && !providers.is_empty();
            if self.chance(if doomed {
                4
            } else if needed {
                90
            } else {
                chance
            }) {
                if owner.is_role && !needed && !method.starts_with("sub") && self.chance(12) {
                    members.push(format!("{method} {{ ... }}"));
                    methods.required.insert(method);
                    continue;
                }
                members.push(format!("{method} {{ {} }}", self.method_body(method, owner, &providers)));
                methods.provided.insert(method);
            } else if !providers.is_empty() {
                methods.provided.insert(method);
            } else if required {
                methods.required.insert(method);
            }
        }
        if methods.provided.contains("method !p") && !owner.is_role {
            members.push("method c { self!p }".into());
        }
        (members, methods)
    }

    fn method_body(&mut self, method: &str, owner: &Owner, providers: &[&Use]) -> String {
        let label = owner.label;
        let name = method.rsplit(' ').next().unwrap_or_default();
        if let "BUILD" | "TWEAK" = name {
            return format!("say '{name} {label}'");
        }
        let mut parts = vec![format!("'{label}'")];
        parts.extend(owner.names.iter().map(|&name| name.into()));
        if owner.is_role && self.chance(15) {
            parts.push("$?CLASS.^name".into());
        }
        // No method is both called by its role's name and defers: Rakudo 2022.12 would walk the wrong MRO.
        if name == "b" && !providers.is_empty() && self.chance(70) {
            parts.push(format!("self.{}::{name}", self.pick(providers).group));
        } else if !matches!(name, "!p" | "b") && self.chance(85) {
            parts.push("callsame".into());
        }
        parts.join(", ")
    }

    fn attributes(&mut self, owner: &Owner) -> Vec<String> {
        let (own, mut attributes) = (owner.label.to_lowercase(), Vec::new());
        if owner.names.contains(&"T") && self.chance(45) {
            attributes.push(format!("has T $.g{own};"));
        }
        if self.chance(30) {
            let value = if owner.names.is_empty() { "1" } else { self.pick(owner.names) };
            attributes.push(match self.random.u8(..4) {
                0 => format!("has Int $!{own} = 2;"),
                1 => format!("has Str @.{own};"),
                _ => format!("has $.{own} = {value};"),
            });
        }
        if self.chance(7) {
            attributes.push("has $.shared = 3;".into());
        }
        attributes
    }
}
