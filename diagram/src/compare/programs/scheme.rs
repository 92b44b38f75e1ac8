//! The program for Sagittarius.

use super::{Dialect, Listing, Plan, Roles, Standing, indented};
use crate::compare::names::{Names, Sort, is_among};

const HEADING: &str = "\
;; Each method and slot gives the name of the class that declares it.
(import (rnrs) (clos user) (clos core))
";

const REPORT: &str = r#"
(define (ask name generic object)
  (print "  method " name ": " (guard (problem (#t "-")) (generic object))))

;; Each question is a list of a name and a generic function.
(define (report class . questions)
  (print "class " (class-name class))
  (print "  order: " (map class-name (class-cpl class)))
  (for-each (lambda (question) (ask (car question) (car (cdr question)) (make class)))
            questions)
  (print "  slots: " (map slot-definition-name (class-slots class))))

"#;

pub const SCHEME: Dialect = Dialect {
    names: |hierarchy, _| Names::new(hierarchy, false, &mut is_reserved),
    write,
    spelling_note: Some("The Sagittarius program spells"),
    roles: Roles::None,
    lookup_rule: "Sagittarius merges the superclasses by C3, and has no roles",
    leniency: "Sagittarius has no roles, so they cannot conflict or require anything",
    storage_rule: None,
    prints_owners: false,
    unordered_slots: None,
};

/// A method's name becomes a global one, so it must not be syntax, nor anything that the report or CLOS calls.
fn is_reserved(sort: Sort, name: &str) -> bool {
    const WORDS: &str = "and assert begin case case-lambda cond define do else eql guard if import lambda let \
        letrec let-values or quasiquote quote receive unless unquote when ask report problem print map for-each car cdr \
        list make initialize allocate-instance add-method remove-method call-next-method no-next-method \
        no-applicable-method condition-message write-object";
    const PREFIXES: [&str; 6] = ["define-", "class-", "slot-", "compute-", "record-", "object-"];
    sort == Sort::Method && (is_among(WORDS, name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix)))
}

fn write(plan: &Plan) -> Listing {
    let mut listing = Listing { text: HEADING.into(), places: vec![] };
    if !plan.names.methods.is_empty() {
        listing.text += "\n";
        listing.text.extend(plan.names.methods.iter().map(|name| format!("(define-generic {name})\n")));
    }
    for index in plan.indexes(Standing::Plain) {
        listing.text += "\n";
        listing.declare(index, &declaration(plan, index));
    }
    listing.text += REPORT;
    listing.text += &plan.reports(";;", |index, is_guarded| {
        let name = &plan.names.types[index];
        let questions: String = plan.questions(index).iter().map(|it| format!("\n  (list '{it} {it})")).collect();
        let report = format!("(report <{name}>{questions})");
        if !is_guarded {
            return report + "\n";
        }
        let body = indented(&(declaration(plan, index) + &report + ")"), "  ");
        format!("(guard (problem (#t (print \"class <{name}>\")\n{:20}(print \"  refused: \" (condition-message problem))))\n{body}", "")
    });
    listing
}

fn declaration(plan: &Plan, index: usize) -> String {
    let (it, names) = (&plan.hierarchy.types[index], plan.names);
    let name = &names.types[index];
    if it.is_role {
        return format!(";; CLOS has no roles, so {name} is left out.\n");
    }
    let parents: Vec<String> =
        it.parents.iter().map(|&parent| format!("<{}>", names.types[parent])).collect();
    let slot = |&(slot, _): &(usize, _)| format!("({} :init-value '{name})", names.attributes[slot]);
    let slots: Vec<String> = it.attributes.iter().map(slot).collect();
    let gap = if slots.is_empty() { " " } else { "\n  " };
    let mut text = format!("(define-class <{name}> ({}){gap}({}))\n", parents.join(" "), slots.join("\n   "));
    for &method in &it.methods {
        text += &format!("(define-method {} ((self <{name}>)) '{name})\n", names.methods[method]);
    }
    text
}
