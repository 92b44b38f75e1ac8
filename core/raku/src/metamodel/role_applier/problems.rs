//! What can go wrong when roles are applied, and how to say so.

use super::{Collision, Offer};
use crate::heap::{ObjectId, Value};
use crate::vm::{Result, Vm};
use Stage::{AddingAttributes, AddingMultis, CheckingCollisions, CheckingStubs, MergingRoles};
use alloc::{format, string::String, vec::Vec};
use session::{Diagnostic, DiagnosticKind, Span};
use trace::{MemberKind, TypeId};

pub(super) enum Problem {
    /// `existing` is the class's own if `in_class`, and otherwise another role's.
    Attribute {
        attribute: ObjectId,
        existing: ObjectId,
        in_class: bool,
    },
    Unresolved(Collision),
    Missing(Offer),
}

/// When Rakudo would come upon a problem, earliest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Stage {
    MergingRoles,
    CheckingCollisions,
    AddingMultis,
    AddingAttributes,
    CheckingStubs,
}

impl Problem {
    /// Its exception's class, and its place in the order in which Rakudo looks for problems.
    pub fn exception(&self) -> (Stage, &'static str) {
        match self {
            Self::Attribute { in_class: false, .. } => (MergingRoles, "X::Role::Attribute::Conflicts"),
            Self::Unresolved(collision) => match collision.offers[0].kind {
                MemberKind::PrivateMethod => (CheckingCollisions, "X::Role::Unresolved::Private"),
                MemberKind::MultiMethod => (CheckingCollisions, "X::Role::Unresolved::Multi"),
                _ => (CheckingCollisions, "X::Role::Unresolved::Method"),
            },
            Self::Missing(Offer { kind: MemberKind::MultiMethod, .. }) => {
                (AddingMultis, "X::Role::Unimplemented::Multi")
            }
            Self::Attribute { .. } => (AddingAttributes, "X::Role::Attribute::Exists"),
            Self::Missing(_) => (CheckingStubs, "X::AdHoc"),
        }
    }
}

impl Vm<'_> {
    pub(super) fn report_problems(&mut self, target: TypeId, problems: Vec<Problem>) -> Result<()> {
        let mut ordered: Vec<&Problem> = Vec::new();
        for stage in [MergingRoles, CheckingCollisions, AddingMultis, AddingAttributes, CheckingStubs] {
            ordered.extend(problems.iter().filter(|problem| problem.exception().0 == stage));
        }
        let Some(&first) = ordered.first() else { return Ok(()) };

        let mut reports: Vec<Diagnostic> = Vec::new();
        for report in ordered.iter().map(|problem| self.problem_report(target, problem, &problems)) {
            reports.extend((!reports.contains(&report)).then_some(report));
        }
        let subject: (&str, Value) = match first {
            Problem::Attribute { attribute, .. } => ("attribute", (*attribute).into()),
            Problem::Unresolved(collision) => ("method", collision.offers[0].code.into()),
            Problem::Missing(offer) => ("method", offer.code.into()),
        };
        Err(self.throw_reported(first.exception().1, reports, &[("target", target.into()), subject]))
    }

    fn problem_report(&self, target: TypeId, problem: &Problem, all: &[Problem]) -> Diagnostic {
        let class = &self.types[target].name;
        match problem {
            &Problem::Attribute { attribute, existing, in_class } => {
                let name = &self.symbols[self.attribute_data(attribute).spec.name];
                let message = if in_class {
                    format!(
                        "Attribute '{name}' already exists in the class '{class}', but a role also wishes to compose it"
                    )
                } else {
                    let [first, second] =
                        [existing, attribute].map(|it| &self.types[self.attribute_data(it).origin].name);
                    let role = if self.types[target].shape.is_class_like() { "<anon>" } else { class };
                    format!(
                        "Attribute '{name}' conflicts in role '{role}' composition: declared in both '{first}' and '{second}'"
                    )
                };
                let sources = [existing, attribute]
                    .map(|it| self.attribute_data(it))
                    .map(|it| (it.span, format!("{} declares it here", self.types[it.origin].name)));
                report(
                    message,
                    "an attribute cannot be overridden: rename one, or declare it in just one place".into(),
                    sources,
                )
            }
            Problem::Unresolved(Collision { offers }) => {
                let (offer, roles) = (offers[0], self.role_names(offers));
                let (name, role) = (&self.symbols[offer.name], &self.types[offer.from].name);
                let message = format!(
                    "{} must be resolved by class {class} because it exists in multiple roles ({roles})",
                    self.offer_title(offer)
                );
                let hint = match offer.kind {
                    MemberKind::Method => format!(
                        "give {class} its own method '{name}'; that can call a role's with self.{role}::{name}"
                    ),
                    _ => format!("give {class} its own '{name}' of the same kind"),
                };
                report(
                    message,
                    hint,
                    offers.iter().map(|&it| {
                        (self.code(it.code).span, format!("{} provides it here", self.declarer(it)))
                    }),
                )
            }
            &Problem::Missing(offer) => {
                let same = |other: &Offer| {
                    other.name == offer.name
                        && (other.code == offer.code || offer.kind != MemberKind::MultiMethod)
                };
                let offers: Vec<Offer> = all
                    .iter()
                    .filter_map(|it| if let Problem::Missing(other) = it { Some(*other) } else { None })
                    .filter(same)
                    .collect();
                let because = match offer.kind {
                    MemberKind::MultiMethod => "a role".into(),
                    _ => format!("roles: {}.", self.role_names(&offers)),
                };
                let message = format!(
                    "{} must be implemented by {class} because it is required by {because}",
                    self.offer_title(offer)
                );
                let hint = format!(
                    "give {class} a method '{}', or compose a role that has one",
                    self.symbols[offer.name]
                );
                report(
                    message,
                    hint,
                    offers.iter().map(|&it| {
                        (self.code(it.code).span, format!("{} requires it here", self.declarer(it)))
                    }),
                )
            }
        }
    }

    fn offer_title(&self, offer: Offer) -> String {
        let name = &self.symbols[offer.name];
        match offer.kind {
            MemberKind::PrivateMethod => format!("Private method '{name}'"),
            MemberKind::MultiMethod => format!(
                "Multi method '{name}' with signature :{}",
                self.signature_text(self.code(offer.code).signature)
            ),
            _ => format!("Method '{name}'"),
        }
    }

    fn role_names(&self, offers: &[Offer]) -> String {
        offers.iter().map(|offer| &*self.types[offer.from].name).collect::<Vec<_>>().join(", ")
    }

    fn declarer(&self, offer: Offer) -> &str {
        &self.types[self.code(offer.code).package.unwrap_or(offer.from)].name
    }
}

fn report(
    message: String,
    hint: String,
    sources: impl IntoIterator<Item = (Option<Span>, String)>,
) -> Diagnostic {
    let report = Diagnostic::new(DiagnosticKind::Error, message).with_hint(hint);
    sources.into_iter().fold(report, |report, (span, label)| match span {
        Some(span) => report.with_related(span, label),
        None => report,
    })
}
