//! One hierarchy on all four models. A row is written as its cells, with `*` before one that differs.

mod support;

use quadrinity_core::{Model, Options, SlotPolicy, Status};
use quadrinity_diagram::internal::compare::{Comparison, Row, Topic, Verdict, compare};
use support::{programs, root, run_on};

const DIAMOND: &str = include_str!("../../static/examples/compare/diamond.raku");
const CONFLICT: &str = include_str!("../../static/examples/compare/role-conflict.raku");
const SAME_ATTRIBUTE: &str = include_str!("../../static/examples/compare/same-attribute.raku");

#[track_caller]
fn compared(source: &str) -> Comparison {
    let comparison = compare(source, &Options::default(), &mut || true);
    assert_eq!(comparison.status, Status::Success, "{:?}", comparison.notes);
    comparison
}

#[track_caller]
fn row<'a>(comparison: &'a Comparison, class: &str, title: &str) -> &'a Row {
    let rows = comparison.classes.iter().filter(|it| it.name == class).flat_map(|it| &it.rows);
    { rows }.find(|row| row.title == title).unwrap_or_else(|| panic!("{}", comparison.to_text()))
}

#[track_caller]
fn check(comparison: &Comparison, class: &str, title: &str, expected: &str) {
    let cells = row(comparison, class, title).cells.iter();
    let texts: Vec<_> = cells.map(|it| format!("{}{}", if it.differs { "*" } else { "" }, it.text)).collect();
    assert_eq!(texts.join(" | "), expected);
}

#[track_caller]
fn check_note(comparison: &Comparison, fragment: &str) {
    assert!(comparison.notes.iter().any(|note| note.contains(fragment)), "{:#?}", comparison.notes);
}

fn names(comparison: &Comparison) -> Vec<&str> {
    comparison.classes.iter().map(|class| &*class.name).collect()
}

#[test]
fn only_smop_searches_a_diamond_depth_first() {
    let it = compared(DIAMOND);
    let c3 = "Amphibian, Car, Boat, Vehicle";
    check(&it, "Amphibian", "Lookup order", &format!("{c3} | *Amphibian, Car, Vehicle, Boat | {c3} | {c3}"));
    check(&it, "Amphibian", "Method move", "Boat | *Vehicle | Boat | Boat");
    let (parents_first, own_first) = ("Vehicle.wheels, Car.gear", "Car.gear, Vehicle.wheels");
    check(&it, "Car", "Storage", &format!("{parents_first} | {own_first} | *{own_first} | {parents_first}"));
    assert_eq!(it.notes, [""; 0]);
}

#[test]
fn a_role_conflict_is_a_finding_and_hides_no_later_class() {
    let it = compared(CONFLICT);
    check(&it, "Undecided", "Conflict", "refused | *accepted | refused | *no roles");
    check(&it, "Undecided", "Method draw", "no class | *Cowboy | no class | *no roles");
    check(&it, "Decided", "Method draw", "Decided | Decided | *no class | Decided");
    let cells = &row(&it, "Undecided", "Conflict").cells;
    assert!(cells[0].remark.as_ref().unwrap().starts_with("Method 'draw' must be resolved"));
    assert!(cells[2].remark.as_ref().unwrap().starts_with("A conflict occurred"));
    assert_eq!(cells[3].verdict, Verdict::NoSuchConcept);
}

#[test]
fn the_slot_policy_decides_what_scheme_does_with_a_same_named_attribute() {
    for (policy, slots, layout) in [
        (SlotPolicy::Article, "2 slots", "Person.name, Author.name, Author.books"),
        (SlotPolicy::Old, "*1 slot", "Author.name, Author.books"),
        (SlotPolicy::Clos, "*1 slot", "Author.name, Author.books"),
    ] {
        let mut options = Options::default();
        options.slots = policy;
        let it = compare(SAME_ATTRIBUTE, &options, &mut || true);
        check(&it, "Author", "Attribute $!name", &format!("2 slots | 2 slots | 2 slots | {slots}"));
        assert_eq!(row(&it, "Author", "Storage").cells[3].text, layout);
    }
}

#[test]
fn a_class_without_a_c3_order_takes_only_its_descendants_with_it() {
    let it = compared(
        "class X {}; class Y {}; class XY is X is Y {}; class YX is Y { also is X; }
         class Torn is XY { also is YX; }; class Child is Torn {}; class Last is XY {}",
    );
    check(&it, "Torn", "Conflict", "refused | *accepted | refused | refused");
    check(&it, "Child", "Lookup order", "no class | *Child, Torn, XY, X, Y, YX | no class | no class");
    check(&it, "Last", "Lookup order", &["Last, XY, X, Y"; 4].join(" | "));
}

#[test]
fn roles_bring_requirements_attributes_and_parents_only_where_the_model_has_those() {
    let it = compared(
        "class P { method p {} }; role R is P { has $.a; method needed {...} }
         class Lacking does R { method m { $!a ~ $!a } }; class Whole does R { method needed {} }",
    );
    check(&it, "Lacking", "Conflict", "refused | *accepted | *accepted | *no roles");
    check(&it, "Lacking", "Method needed", "no class | *the call fails | *no such method | *no such method");
    check(&it, "Whole", "Method a", "R | R | R | *no roles");
    check(&it, "Whole", "Method p", "P | P | *roles have no parents | *no roles");
    check(&it, "Whole", "Storage", "Whole.a | *R.a | *roles bring no attributes | *no roles");
}

#[test]
fn names_that_a_language_cannot_take_are_respelled_and_the_table_keeps_the_originals() {
    let methods = ["new", "if", "list", "print", "größe", "isn't", "a-b", "a_b", "class-name", "WHAT", "言"];
    let declared: String = methods.iter().map(|name| format!("method {name} {{ }}\n")).collect();
    let it = compared(&format!(
        "my class top {{ {declared} has $.x; has @!x; has $!proxy }}; class Top is top {{}}
         class Task::Ü is Top {{}}; class Integer is Task::Ü {{}}; {{ my class Top is Integer {{}} }}"
    ));
    for method in methods {
        check(&it, "Top#2", &format!("Method {method}"), "top | top | top | top");
    }
    check(&it, "Top#2", "Lookup order", &["Top#2, Integer, Task::Ü, Top, top"; 4].join(" | "));
    check(&it, "Top#2", "Storage", &["top.x, top.@x, top.proxy"; 4].join(" | "));
    check_note(&it, "Integer as MyInteger");
}

#[test]
fn what_cannot_be_carried_over_is_named() {
    let it = compared(
        "role R[::T] { method r {} }; role S { method s {} }
         class A { method m {}; method !hidden {} }
         class B is A is S is Exception does R[Int] { multi method m(Int) {}; submethod TWEAK {} }",
    );
    for fragment in ["as one role: R.", "everywhere: m, TWEAK.", "!hidden", "B is Exception", "S-pun"] {
        check_note(&it, fragment);
    }
    assert!(it.classes.iter().flat_map(|class| &class.rows).all(|row| row.title != "Method m"));
    check(&it, "B", "Method s", "S | S | S | *no roles");
}

#[test]
fn a_refusal_that_rests_on_what_is_left_out_is_named() {
    let it = compared("role R { method !p {} }; role S { method !p {} }; class C does R does S {}");
    check_note(&it, "Raku refuses C as you wrote it");
    let it = compared("role R { method message {...} }; class C is X::AdHoc does R {}");
    check_note(&it, "Raku accepts C as you wrote it");
}

#[test]
fn statements_do_not_run_and_the_end_of_the_file_does_not_matter() {
    for source in [
        "class A {}; loop { }",
        "class A {} # no line end",
        "unit class A; has $.x",
        "\u{feff}class A {}\r\n",
    ] {
        assert_eq!(names(&compared(source)), ["A"], "{source}");
    }
    assert_eq!(compared("say 1").to_text(), "There is no class to compare.\n");
}

#[test]
fn any_other_failure_is_reported_with_what_came_before_it() {
    let it = compare("class A {}\nclass B is Missing {}\nclass C {}", &Options::default(), &mut || true);
    assert_eq!((it.status, names(&it)), (Status::Failed, vec!["A"]));
    check_note(&it, "Raku stopped at line 2, so what follows is missing");

    let it = compare("class A {", &Options::default(), &mut || true);
    assert_eq!(it.diagnostics, run_on(Model::Raku, "class A {").diagnostics);
}

#[test]
fn a_large_hierarchy_is_capped_with_a_note() {
    let chain: String = (1..45).map(|it| format!("class C{it} is C{} {{ }}\n", it - 1)).collect();
    let it = compared(&format!("class C0 {{ }}\n{chain}"));
    assert_eq!(it.classes.len(), 40);
    check_note(&it, "leaves out 5 later declarations");

    let methods: String = (0..26).map(|it| format!("method m{it} {{ }}\n")).collect();
    check_note(&compared(&format!("class C {{ {methods} }}")), "left out: m24, m25.");
}

#[test]
fn a_run_that_is_cut_short_leaves_cells_unknown() {
    let mut options = Options::default();
    options.limits.output_bytes = 100;
    let it = compare(DIAMOND, &options, &mut || true);
    assert_eq!(it.status, Status::LimitReached);
    check(&it, "Amphibian", "Method move", &["not reached"; 4].join(" | "));
    check_note(&it, "The Parrot program did not finish: output limit reached");
}

#[test]
fn each_generated_program_stands_alone() {
    for program in compared(CONFLICT).programs {
        let outcome = run_on(program.model, &program.source);
        assert_eq!((outcome.status, &outcome.output), (Status::Success, &program.output));
        assert!(program.output.contains("Undecided"));
    }
}

#[test]
fn every_example_compares_and_the_raku_column_has_the_order_of_the_original_run() {
    use quadrinity_core::trace::EventKind;
    let mut checked = 0;
    for path in programs(&root().join("static/examples"), Model::Raku) {
        let source = std::fs::read_to_string(&path).unwrap();
        let (it, original) = (compared(&source), run_on(Model::Raku, &source));
        let info = |id| original.types.iter().find(|it| it.id == id).unwrap();
        for event in &original.events {
            let EventKind::Composed { target, mro, .. } = &event.kind else { continue };
            let own: Vec<&str> =
                mro.iter().map(|&id| info(id)).filter(|it| !it.builtin).map(|it| &*it.name).collect();
            let rows = it.classes.iter().filter(|it| it.name == info(*target).name).flat_map(|it| &it.rows);
            for row in rows.filter(|row| row.topic == Topic::Order) {
                assert_eq!(row.cells[0].text.replace("-pun", ""), own.join(", "), "{}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 15, "{checked}");
}

#[test]
fn the_first_version_of_the_format_still_reads() {
    let stored: Comparison = serde_json::from_str(include_str!("fixtures/comparison-1.json")).unwrap();
    assert_eq!(stored.format, 1);
    check(&stored, "C", "Conflict", "refused | *accepted | refused | *no roles");
}
