//! Sets the runs' findings side by side, and marks what differs from Raku.

use super::findings::{Answer, Findings, Run, Slot};
use super::hierarchy::{Hierarchy, Type};
use super::names::bare;
use super::programs::{Dialect, Roles, Standing};
use super::table::{Cell, ClassTable, Row, Topic, Verdict};
use crate::text::{counted, listed, shortened};

const LONGEST_NAME: usize = 40;

pub fn tables(hierarchy: &Hierarchy, runs: &[Run]) -> Vec<ClassTable> {
    let classes = (0..hierarchy.types.len()).filter(|&index| !hierarchy.types[index].is_role);
    classes.map(|index| Class { hierarchy, runs, index }.table()).collect()
}

struct Class<'a> {
    hierarchy: &'a Hierarchy,
    runs: &'a [Run],
    index: usize,
}

fn cell(verdict: Verdict, text: &str, remark: Option<String>) -> Cell {
    Cell { verdict, text: text.into(), remark, differs: false, reason: None, line: None }
}

impl Class<'_> {
    fn table(&self) -> ClassTable {
        let (hierarchy, mut rows) = (self.hierarchy, Vec::new());
        if self.runs.iter().any(|run| self.refusal(run).is_some()) {
            rows.push(self.row(Topic::Conflict, "refused", "Conflict".into(), |dialect, findings| {
                self.acceptance(dialect, findings)
            }));
        }
        // With no class anywhere, the other rows would be empty.
        if self.runs.iter().any(|run| self.refusal(run).is_none()) {
            rows.push(self.row(Topic::Order, "order", "Lookup order".into(), |dialect, findings| {
                self.order(dialect, findings)
            }));
            for method in hierarchy.methods_of(self.index) {
                let title = format!("Method {}", shortened(&hierarchy.methods[method], LONGEST_NAME));
                rows.push(self.row(Topic::Method, &method.to_string(), title, |dialect, findings| {
                    self.winner(method, dialect, findings)
                }));
            }
            for (attribute, name) in hierarchy.attributes.iter().enumerate() {
                if hierarchy.lineage(self.index).filter(|it| declares(it, attribute)).count() > 1 {
                    let title = format!("Attribute {}", shortened(name, LONGEST_NAME));
                    rows.push(self.row(Topic::Attribute, "slots", title, |dialect, it| {
                        self.namesakes(attribute, dialect, it)
                    }));
                }
            }
            if hierarchy.lineage(self.index).any(|it| !it.attributes.is_empty()) {
                rows.push(self.row(Topic::Layout, "slots", "Storage".into(), |dialect, findings| {
                    self.layout(dialect, findings)
                }));
            }
        }
        let declaration = hierarchy.header(self.index, |it| self.label(it));
        ClassTable { name: self.label(self.index).into(), declaration, rows }
    }

    fn label(&self, index: usize) -> &str {
        &self.hierarchy.types[index].label
    }

    fn labels(&self, indexes: impl IntoIterator<Item = usize>) -> Vec<String> {
        indexes.into_iter().map(|it| self.label(it).to_owned()).collect()
    }

    fn row(
        &self,
        topic: Topic,
        printed_as: &str,
        title: String,
        ask: impl Fn(Dialect, &Findings) -> Option<Cell>,
    ) -> Row {
        let answer = |run: &Run| match self.refusal(run) {
            Some(why) if topic == Topic::Conflict => cell(Verdict::Refused, "refused", Some(why)),
            Some(_) => cell(Verdict::Refused, "no class", None),
            None => ask(run.dialect, &run.findings[self.index])
                .unwrap_or_else(|| cell(Verdict::Unknown, "not reached", None)),
        };
        let mut cells: Vec<Cell> = self.runs.iter().map(answer).collect();
        let raku = cells[0].clone();
        for (cell, run) in cells.iter_mut().zip(self.runs) {
            let is_unordered = topic == Topic::Layout && run.dialect.unordered_slots.is_some();
            let [ours, theirs] = [&cell.text, &raku.text].map(|text| {
                let mut parts: Vec<&str> = text.split(", ").collect();
                if is_unordered {
                    parts.sort_unstable();
                }
                parts
            });
            let is_known = cell.verdict != Verdict::Unknown && raku.verdict != Verdict::Unknown;
            cell.differs = is_known && (cell.verdict, ours) != (raku.verdict, theirs);
            let lines = &run.findings[self.index].lines;
            cell.line = [printed_as, "refused", "order"].iter().find_map(|&key| lines.get(key).copied());
            cell.reason = cell.differs.then(|| self.reason(topic, run, cell, &raku));
        }
        Row { topic, title, cells }
    }

    fn reason(&self, topic: Topic, run: &Run, cell: &Cell, raku: &Cell) -> String {
        let (model, Dialect { lookup_rule, leniency, storage_rule, .. }) = (&run.program.title, run.dialect);
        let rakus = self.runs[0].dialect;
        let order = |run: &Run| {
            run.findings[self.index]
                .order
                .as_ref()
                .map(|(own, _)| self.labels(own.iter().copied()).join(", "))
                .unwrap_or_default()
        };
        match (topic, cell.verdict, raku.verdict) {
            (_, Verdict::Refused, _) => format!(
                "{model} cannot make this class, which Raku can: {}",
                self.refusal(run).unwrap_or_default()
            ),
            (_, _, Verdict::Refused) => format!("Raku refuses this class. {leniency}."),
            (Topic::Conflict, ..) => format!("{leniency}."),
            (Topic::Attribute | Topic::Layout, ..) => {
                let rule = storage_rule.map_or_else(
                    || crate::scheme::policy_rule(run.policy).to_owned(),
                    |rule| format!("{rule}."),
                );
                let gap = if run.dialect.roles == Roles::None
                    && self.roles(|it| !it.attributes.is_empty()).is_some()
                {
                    " There are no roles to bring attributes."
                } else {
                    ""
                };
                format!("{rule}{gap} {}.", rakus.storage_rule.unwrap_or_default())
            }
            (Topic::Method, ..) if order(run) == order(&self.runs[0]) => {
                format!("{lookup_rule}, so it lacks what Raku took from a role.")
            }
            (Topic::Method, ..) => format!(
                "{lookup_rule}. So it looks in {}, where Raku's C3 order is {}.",
                order(run),
                order(&self.runs[0])
            ),
            _ => format!("{lookup_rule}. {}.", rakus.lookup_rule),
        }
    }

    fn refusal(&self, run: &Run) -> Option<String> {
        let Standing::Skipped(cause) = run.standings[self.index] else {
            return run.findings[self.index].refusal.clone();
        };
        let why = run.findings[cause].refusal.as_ref()?;
        Some(format!("It needs {}, which is refused: {why}", self.label(cause)))
    }

    /// The roles in the class's lineage that `matters` picks.
    fn roles(&self, matters: impl Fn(&Type) -> bool) -> Option<String> {
        let roles = self.hierarchy.lineage(self.index).filter(|it| it.is_role && matters(it));
        Some(listed(roles.map(|it| it.label.clone()))).filter(|names| !names.is_empty())
    }

    /// Says what the model could not take from the roles that `provides` picks, or from their parents.
    fn gap(
        &self,
        dialect: Dialect,
        topic: Topic,
        provides: impl Fn(&Type) -> bool,
    ) -> Option<(&'static str, String)> {
        let through_parents =
            |role: &Type| role.parents.iter().any(|&it| self.hierarchy.lineage(it).any(&provides));
        let (concept, roles) = match dialect.roles {
            Roles::None => ("no roles", self.roles(|it| provides(it) || through_parents(it))?),
            Roles::MethodsOnly => match self.roles(&provides) {
                Some(roles) if matches!(topic, Topic::Attribute | Topic::Layout) => {
                    ("roles bring no attributes", roles)
                }
                _ => ("roles have no parents", self.roles(through_parents)?),
            },
            Roles::Whole => return None,
        };
        Some((concept, roles))
    }

    /// An answer that lacks what the `gap` left out. If that was all, the model has nothing to say.
    fn partial(text: &str, is_empty: bool, gap: Option<(&str, String)>, remark: Option<String>) -> Cell {
        match gap {
            Some((concept, roles)) if is_empty => {
                cell(Verdict::NoSuchConcept, concept, Some(format!("nothing from {roles}")))
            }
            Some((concept, roles)) => {
                let remarks: Vec<String> =
                    remark.into_iter().chain([format!("{concept}: nothing from {roles}")]).collect();
                cell(Verdict::Answered, text, Some(remarks.join("; ")))
            }
            None => cell(Verdict::Answered, text, remark),
        }
    }

    fn acceptance(&self, dialect: Dialect, findings: &Findings) -> Option<Cell> {
        findings.order.as_ref()?;
        let requiring =
            self.roles(|it| !it.required.is_empty()).filter(|_| dialect.roles == Roles::MethodsOnly);
        let remark = requiring.map(|_| "roles require no methods".to_owned());
        let gap = self.gap(dialect, Topic::Conflict, |_| true);
        Some(Self::partial("accepted", dialect.roles == Roles::None, gap, remark))
    }

    fn order(&self, dialect: Dialect, findings: &Findings) -> Option<Cell> {
        let (own, built_in) = findings.order.as_ref()?;
        let remark = (!built_in.is_empty()).then(|| format!("then {}", built_in.join(", ")));
        let gap = self.gap(dialect, Topic::Order, |it| !it.is_role);
        Some(Self::partial(&self.labels(own.iter().copied()).join(", "), false, gap, remark))
    }

    fn winner(&self, method: usize, dialect: Dialect, findings: &Findings) -> Option<Cell> {
        let answer = findings.answers.get(&method)?;
        let (text, remark) = match answer {
            Answer::From(owner) => (self.label(*owner), None),
            Answer::BuiltIn => ("a built-in method", None),
            Answer::Missing => ("no such method", None),
            Answer::Fails(message) => ("the call fails", Some(message.clone())),
        };
        let gap = self.gap(dialect, Topic::Method, |it| it.methods.contains(&method));
        Some(Self::partial(text, *answer == Answer::Missing, gap, remark))
    }

    fn namesakes(&self, attribute: usize, dialect: Dialect, findings: &Findings) -> Option<Cell> {
        let slots: Vec<&Slot> =
            findings.slots.as_ref()?.iter().filter(|it| it.attribute == attribute).collect();
        let owners = listed(self.labels(slots.iter().map(|it| it.owner)));
        let remark = match slots[..] {
            [] => None,
            [only] if only.absorbed.is_empty() => Some(format!("in {owners}")),
            [only] => {
                Some(format!("in {owners}, standing for {} too", listed(self.labels(only.absorbed.clone()))))
            }
            _ => Some(format!("kept apart, in {owners}")),
        };
        let gap = self.gap(dialect, Topic::Attribute, |it| declares(it, attribute));
        Some(Self::partial(&counted(slots.len(), "slot"), slots.is_empty(), gap, remark))
    }

    fn layout(&self, dialect: Dialect, findings: &Findings) -> Option<Cell> {
        let slot = |it: &Slot| {
            let name = &self.hierarchy.attributes[it.attribute];
            let sigil = name.get(..1).filter(|&sigil| sigil != "$").unwrap_or_default();
            format!("{}.{sigil}{}", self.label(it.owner), shortened(bare(name), LONGEST_NAME))
        };
        let slots: Vec<String> = findings.slots.as_ref()?.iter().map(slot).collect();
        let remark = dialect.unordered_slots.map(String::from);
        let gap = self.gap(dialect, Topic::Layout, |it| !it.attributes.is_empty());
        Some(Self::partial(&slots.join(", "), slots.is_empty(), gap, remark))
    }
}

fn declares(it: &Type, attribute: usize) -> bool {
    it.attributes.iter().any(|&(name, _)| name == attribute)
}
