//! The programs for Raku and SMOP, which differ only in how they ask.

use super::{Dialect, Listing, Plan, Roles, Standing, indented};
use crate::compare::names::{Names, Sort, is_among};

const RAKU_HEADING: &str =
    "# Each method and attribute gives the name of the class or role that declares it.\n";

const SMOP_HEADING: &str = "\
# Each method and attribute gives the name of the class or role that declares it.
# lookup-order passes the call on, and so visits the piles as a lookup does.
";

const RAKU_REPORT: &str = r#"
sub report($class, *@methods) {
    say "class {$class.^name}";
    say "  order: ", $class.^mro.map({ .^name }).join(' ');
    for @methods -> $name {
        my $answer = try $class.new."$name"();
        say "  method $name: ", $! ?? "fails: {$!.message}" !! $answer;
    }
    # An object holds its most distant ancestor's attributes first.
    my @slots = $class.^mro.reverse.map: -> Mu $owner {
        |$owner.^attributes(:local).map({ "{$owner.^name}.{.name.substr(2)}" })
    };
    say "  slots: ", @slots.join(' ');
}
"#;

const SMOP_REPORT: &str = r#"
sub report($class, *@methods) {
    say "class {$class.^name}";
    say "  order: ", $class.lookup-order;
    for @methods -> $name {
        my $answer = try $class.new."$name"();
        say "  method $name: ", $! ?? "fails: {$!.message}" !! $answer;
    }
    my @slots = $class.^attributes.map({ "{.package.^name}.{.name.substr(2)}" });
    say "  slots: ", @slots.join(' ');
}
"#;

const ATTEMPT: &str = r#"
# A declaration fails while it is compiled, so only EVAL lets the program go on.
use MONKEY-SEE-NO-EVAL;
sub attempt($title, $declaration, *@methods) {
    my $class = try EVAL $declaration;
    if $! { say "$title\n  refused: ", $!.message.lines.join(' ') }
    else  { report $class, @methods }
}
"#;

pub const RAKU: Dialect = Dialect {
    names: |hierarchy, _| Names::new(hierarchy, false, &mut is_reserved),
    write: |plan| write(plan, false),
    spelling_note: Some("The Raku and SMOP programs spell"),
    roles: Roles::Whole,
    lookup_rule: "Raku copies roles into their classes and merges the parents by C3, which puts a shared ancestor after all its heirs",
    leniency: "",
    storage_rule: Some(
        "Raku keeps each class's attributes apart, the most distant ancestor's first, and copies in those of roles",
    ),
    prints_owners: true,
    unordered_slots: None,
};

pub const SMOP: Dialect = Dialect {
    write: |plan| write(plan, true),
    lookup_rule: "SMOP walks each pile depth first from the bottom, where 'does' and the first parent are, and keeps each role whole",
    leniency: "SMOP merges and checks nothing: whatever is lowest on the pile wins",
    storage_rule: Some("SMOP gives each class and each role a storage space of its own"),
    spelling_note: None,
    unordered_slots: Some("a space for each owner, in no order"),
    ..RAKU
};

/// The names that the report relies on, or that the language calls or compiles by itself.
fn is_reserved(sort: Sort, name: &str) -> bool {
    match sort {
        Sort::Type => is_among("Mu Any Nil Q EVAL BEGIN END Positional Slip", name),
        Sort::Method => is_among(
            "new bless sink item lookup-order CREATE BUILD BUILDALL POPULATE TWEAK DESTROY FALLBACK \
             WHAT WHO HOW WHERE WHICH WHY WHENCE DEFINITE REPR VAR",
            name,
        ),
        Sort::Attribute => false,
    }
}

fn write(plan: &Plan, is_smop: bool) -> Listing {
    let mut listing =
        Listing { text: if is_smop { SMOP_HEADING } else { RAKU_HEADING }.into(), places: vec![] };
    for index in plan.indexes(Standing::Plain) {
        listing.text += "\n";
        listing.declare(index, &declaration(plan, index, is_smop));
    }
    listing.text += if is_smop { SMOP_REPORT } else { RAKU_REPORT };
    if plan.standings.contains(&Standing::Guarded) {
        listing.text += ATTEMPT;
    }
    listing.text += "\n";
    listing.text += &plan.reports("#", |index, is_guarded| {
        let (name, questions) = (&plan.names.types[index], plan.questions(index).join(" "));
        let questions = if questions.is_empty() { questions } else { format!(", <{questions}>") };
        if !is_guarded {
            return format!("report {name}{questions};\n");
        }
        let (keyword, text) = (plan.hierarchy.types[index].keyword(), declaration(plan, index, is_smop));
        format!("attempt '{keyword} {name}', q:to/END/{questions};\n{}    END\n", indented(&text, "    "))
    });
    listing
}

fn declaration(plan: &Plan, index: usize, is_smop: bool) -> String {
    let (it, names) = (&plan.hierarchy.types[index], plan.names);
    let name = &names.types[index];
    let (mut body, mut methods) = (String::new(), it.methods.clone());
    for &(attribute, accessor) in &it.attributes {
        let attribute = &names.attributes[attribute];
        // An accessor whose name had to change becomes an ordinary method.
        let accessor = accessor.filter(|&method| names.methods[method] == *attribute);
        methods.retain(|&method| Some(method) != accessor);
        body += &format!("has ${}{attribute} = '{name}';\n", if accessor.is_some() { '.' } else { '!' });
    }
    body.extend(methods.iter().map(|&method| format!("method {} {{ '{name}' }}\n", names.methods[method])));
    body.extend(it.required.iter().map(|&method| format!("method {} {{ ... }}\n", names.methods[method])));
    if is_smop {
        body += &format!("method lookup-order {{ '{name} ' ~ (callsame() // '') }}\n");
    }
    if body.is_empty() {
        return format!("{} {{ }}\n", plan.header(index));
    }
    format!("{} {{\n{}}}\n", plan.header(index), indented(&body, "    "))
}
