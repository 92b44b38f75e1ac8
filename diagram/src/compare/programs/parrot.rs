//! The program for Parrot.

use super::{Dialect, Listing, Plan, Roles, Standing, indented};
use crate::compare::Runner;
use crate::compare::names::{Names, Sort};
use quadrinity_core::{Model, Status};

const HEADING: &str = "\
# Each method returns the name of the class or role that declares it.
# The layout is not printed: the picture of each object shows its slots.

.sub main :main
    .local pmc object
";

const REPORT: &str = r#".end

.sub 'describe'
    .param pmc class
    print "class "
    say class
    $P0 = inspect class, 'all_parents'
    $S0 = join " ", $P0
    print "  order: "
    say $S0
.end

.sub 'ask'
    .param pmc object
    .param string name
    $S0 = "-"
    $I0 = can object, name
    unless $I0 goto show
    $P0 = find_method object, name
    $S0 = object.$P0()
  show:
    print "  method "
    print name
    print ": "
    say $S0
.end
"#;

pub const PARROT: Dialect = Dialect {
    names: |hierarchy, runner| Names::new(hierarchy, true, &mut |sort, name| is_reserved(sort, name, runner)),
    write,
    spelling_note: Some("The Parrot program spells"),
    roles: Roles::MethodsOnly,
    lookup_rule: "Parrot merges the parents by C3, and copies only a role's own methods into the class",
    leniency: "Parrot's roles bring only their methods, and require none",
    storage_rule: Some(
        "Parrot gives each class of the MRO its own slots, the most derived first, and its roles have no attributes",
    ),
    prints_owners: true,
    unordered_slots: None,
};

/// Parrot has about a hundred types of its own, so it is asked whether the name is free.
fn is_reserved(sort: Sort, name: &str, runner: &mut Runner) -> bool {
    let probe = format!(".sub main :main\n$P0 = get_class '{name}'\n$I0 = isnull $P0\nprint $I0\n.end\n");
    match sort {
        Sort::Type => {
            let outcome = runner.run(Model::Parrot, &probe);
            outcome.status == Status::NotSupported || outcome.output == "0"
        }
        Sort::Method => false,
        // An object that has this attribute is taken for a wrapper of a built-in PMC.
        Sort::Attribute => name == "proxy",
    }
}

fn write(plan: &Plan) -> Listing {
    let mut listing = Listing { text: HEADING.into(), places: vec![] };
    for index in plan.indexes(Standing::Plain) {
        listing.text += "\n";
        listing.declare(index, &declaration(plan, index));
    }
    listing.text += &plan.reports("\n    #", |index, is_guarded| {
        if is_guarded { attempt(plan, index) } else { format!("\n{}", report(plan, index)) }
    });
    listing.text += REPORT;

    let is_declared = |index: &usize| !matches!(plan.standings[*index], Standing::Skipped(_));
    let (roles, classes): (Vec<usize>, Vec<usize>) =
        (0..plan.standings.len()).filter(is_declared).partition(|&index| plan.hierarchy.types[index].is_role);
    for index in roles.into_iter().chain(classes) {
        let (it, name) = (&plan.hierarchy.types[index], &plan.names.types[index]);
        if !it.is_role && !it.methods.is_empty() {
            listing.text += &format!("\n.namespace ['{name}']\n");
        }
        for &method in &it.methods {
            let sub =
                if it.is_role { role_sub(plan, index, method) } else { plan.names.methods[method].clone() };
            listing.text += &format!("\n.sub '{sub}' :method\n    .return ('{name}')\n.end\n");
        }
    }
    listing
}

/// A bare name could be taken for an op or a register.
fn variable(plan: &Plan, index: usize) -> String {
    format!("{}_{}", plan.hierarchy.types[index].keyword(), plan.names.types[index])
}

fn role_sub(plan: &Plan, role: usize, method: usize) -> String {
    format!("{}.{}", plan.names.types[role], plan.names.methods[method])
}

fn declaration(plan: &Plan, index: usize) -> String {
    let (it, name, own) = (&plan.hierarchy.types[index], &plan.names.types[index], variable(plan, index));
    let mut lines = format!("# {}\n.local pmc {own}\n", plan.header(index));
    if it.is_role {
        lines += &format!("{own} = new ['Role']\n{own}.'name'('{name}')\n");
        for &method in &it.methods {
            let (sub, constant) = (role_sub(plan, index, method), format!("method_{index}_{method}"));
            let method = &plan.names.methods[method];
            lines +=
                &format!(".const 'Sub' {constant} = '{sub}'\n{own}.'add_method'('{method}', {constant})\n");
        }
        if !it.parents.is_empty() || !it.required.is_empty() {
            lines += "# A Role can neither have parents nor require methods.\n";
        }
    } else {
        lines += &format!("{own} = newclass '{name}'\n");
        lines.extend(
            it.parents.iter().map(|&parent| format!("addparent {own}, {}\n", variable(plan, parent))),
        );
    }
    lines.extend(it.roles.iter().map(|&role| format!("addrole {own}, {}\n", variable(plan, role))));
    for &(attribute, _) in &it.attributes {
        lines += &format!("addattribute {own}, '{}'\n", plan.names.attributes[attribute]);
    }
    indented(&lines, "    ")
}

fn report(plan: &Plan, index: usize) -> String {
    if plan.hierarchy.types[index].is_role {
        return String::new();
    }
    let own = variable(plan, index);
    let questions: String =
        plan.questions(index).iter().map(|name| format!("    'ask'(object, '{name}')\n")).collect();
    format!("    'describe'({own})\n    object = new {own}\n{questions}")
}

fn attempt(plan: &Plan, index: usize) -> String {
    let (keyword, name) = (plan.hierarchy.types[index].keyword(), &plan.names.types[index]);
    let (declaration, report) = (declaration(plan, index), report(plan, index));
    format!(
        r#"
    push_eh refused_{name}
{declaration}    pop_eh
{report}    goto after_{name}
  refused_{name}:
    .get_results ($P0)
    pop_eh
    say "{keyword} {name}"
    print "  refused: "
    say $P0
  after_{name}:
"#
    )
}
