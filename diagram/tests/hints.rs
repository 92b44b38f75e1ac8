//! What the editor says of a name: a type, a member's declaration, or a call.

mod support;

use quadrinity_core::{Model, Question, Span};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Hint, Sketch, call_hint};
use support::{LIBRARY, ask, view_on};

const PILE: &str = include_str!("../../static/examples/smop/pile.smop");
const CLUSTER: &str = include_str!("../../static/examples/parrot/cluster.pir");
const TWO_LOOKUPS: &str = include_str!("../../static/examples/parrot/two-lookups.pir");
const DISPATCH: &str = include_str!("../../static/examples/scheme/dispatch.scm");
const RECORDS: &str = include_str!("../../static/examples/scheme/records.scm");

/// Where `name` is in the last `context`.
fn place(source: &str, context: &str, name: &str) -> Span {
    let start = (source.rfind(context).unwrap() + context.find(name).unwrap()) as u32;
    Span { start, end: start + name.len() as u32 }
}

/// Its title and lines, and the line that it goes to.
fn told(source: &str, hint: Option<Hint>) -> String {
    let Some(Hint { title, lines, declaration }) = hint else { return "nothing".into() };
    let line = declaration.map(|span| format!(" → {}", source[..span.start as usize].split('\n').count()));
    format!("{title}: {}{}", lines.join(" | "), line.unwrap_or_default())
}

/// The view that happens to be open must not matter.
#[track_caller]
fn in_every_view(model: Model, source: &str, hint: impl Fn(&Sketch) -> Option<Hint>) -> String {
    let mut all: Vec<String> =
        View::of(model).iter().map(|&view| told(source, hint(&view_on(model, source, view)))).collect();
    all.dedup();
    assert_eq!(all.len(), 1, "{all:#?}");
    all.remove(0)
}

#[track_caller]
fn of_type(model: Model, source: &str, name: &str) -> String {
    in_every_view(model, source, |sketch| sketch.type_hint(name, None, source))
}

#[track_caller]
fn of_member(model: Model, source: &str, name: &str) -> String {
    in_every_view(model, source, |sketch| sketch.member_hint(name, None, source))
}

fn of_call(model: Model, source: &str, context: &str, name: &str) -> String {
    let outcome = ask(model, source, Some(Question::Place(place(source, context, name))));
    told(source, call_hint(&outcome, source, name))
}

#[test]
fn a_type_says_what_it_is_made_of() {
    let hint = |name| of_type(Model::Raku, LIBRARY, name);
    assert_eq!(
        hint("Product"),
        "class Product: Declared on line 36. | It inherits from Entity. | It does Priced[Int] and Auditable. → 36"
    );
    assert_eq!(hint("Shippable"), "role Shippable: Declared on line 27. | It does Comparable. → 27");
    assert_eq!(hint("Priced"), "role Priced[::T]: Declared on line 16. → 16");
    assert!(hint("Int").starts_with("class Int: Built into the language."), "{}", hint("Int"));
    assert_eq!(hint("Missing"), "nothing");
}

#[test]
fn a_role_is_not_taken_for_its_pun() {
    assert_eq!(of_type(Model::Raku, "role R { }\nR.new", "R"), "role R: Declared on line 1. → 1");
}

#[test]
fn a_role_with_several_candidates_lists_them() {
    assert_eq!(
        of_type(Model::Raku, "role R { }\nrole R[$x] { }", "R"),
        "role R: 2 declarations have this name: | role R, line 1 | role R[$x], line 2 → 1"
    );
}

#[test]
fn namesakes_are_listed_unless_the_place_settles_it() {
    let source = "{ my class A { } }\n{ my class A is Int { } }";
    assert_eq!(
        of_type(Model::Raku, source, "A"),
        "class A: 2 declarations have this name: | class A, line 1 | class A, line 2"
    );
    let second = Some(place(source, "A is", "A"));
    assert_eq!(
        in_every_view(Model::Raku, source, |sketch| sketch.type_hint("A", second, source)),
        "class A: Declared on line 2. | It inherits from Int. → 2"
    );
}

#[test]
fn a_type_in_a_package_is_known_by_its_short_name() {
    let source = "module Shop {\nclass Item { }\nItem.new }";
    for name in ["Item", "Shop::Item"] {
        assert!(of_type(Model::Raku, source, name).starts_with("class Shop::Item: Declared on line 2."));
    }
    assert_eq!(of_type(Model::Raku, source, "tem"), "nothing");
}

#[test]
fn only_types_that_a_program_can_name_are_offered() {
    let source = "role R[::T] { }; class C does R[Int] { }; R[Str].new; C.new but role { }; subset S of C:D";
    let sketch = view_on(Model::Raku, source, View::LifeCycle);
    let own = sketch.nameable_types().map(|(_, it)| it).take_while(|it| !it.builtin);
    assert_eq!(own.map(|it| &*it.inspection.name).collect::<Vec<_>>(), ["R", "C", "S"]);
}

#[test]
fn a_member_says_where_it_is_declared() {
    let hint = |name| of_member(Model::Raku, LIBRARY, name);
    assert_eq!(hint("key"), "method key: Declared in role Identified, line 8. → 8");
    assert_eq!(hint("$!grams"), "has $!grams: Declared in role Shippable, line 28. → 28");
    assert_eq!(
        hint("ship"),
        "ship: 2 declarations have this name: | method ship in role Shippable, line 30 | method ship in class Ebook, line 44"
    );
    assert_eq!(hint("missing"), "nothing");
    let own = Some(place(LIBRARY, "method ship", "ship"));
    assert_eq!(
        in_every_view(Model::Raku, LIBRARY, |sketch| sketch.member_hint("ship", own, LIBRARY)),
        "method ship: Declared in class Ebook, line 44. → 44"
    );
}

#[test]
fn a_call_says_where_its_method_comes_from() {
    let hint = |context, name| of_call(Model::Raku, LIBRARY, context, name);
    assert_eq!(hint("$e.ship", "ship"), "method ship: Ebook has its own, line 44. → 44");
    assert_eq!(
        hint("$e.describe", "describe"),
        "method describe: Ebook gets it from class Book, line 41. → 41"
    );
    assert_eq!(
        hint("$e.key", "key"),
        "method key: Ebook gets it from role Identified, line 8, through Serializable and Entity. → 8"
    );
    assert_eq!(hint(".orders.elems", "orders"), "accessor orders: Customer has its own, line 50. → 50");
    assert_eq!(hint("Ebook.new", "new"), "method new: Ebook has it built in.");
    assert_eq!(hint("self.weight >", "weight"), "nothing");
}

#[test]
fn a_call_of_an_accessor_goes_to_the_attribute_in_its_role() {
    let source = "role R {\nhas $.a }\nclass A does R { }\nclass B is A { }\nB.new.a";
    assert_eq!(
        of_call(Model::Raku, source, ".a", "a"),
        "accessor a: B gets it from role R, line 2, through A. → 2"
    );
}

#[test]
fn a_call_of_a_multi_goes_to_the_candidate_that_ran() {
    let source = "role R { multi method m(Int) { } }
        class A does R { multi method m(Str) { } }
        class B is A { multi method m(Rat) { } }
        B.m(1); B.m('s'); B.m(0.5)";
    let hint = |context| of_call(Model::Raku, source, context, "m");
    assert_eq!(hint("B.m(0.5)"), "multi method m: B has its own, line 3. → 3");
    assert_eq!(hint("B.m('s')"), "multi method m: B gets it from class A, line 2. → 2");
    assert_eq!(hint("B.m(1)"), "multi method m: B gets it from role R, line 1, through A. → 1");
}

#[test]
fn a_call_that_ran_for_several_classes_tells_of_each() {
    let source = "class A { method m { } }\nclass B is A { }\nclass C { method m { } }\n.m for A, B, C, A";
    assert_eq!(
        of_call(Model::Raku, source, ".m for", "m"),
        "method m: A has its own, line 1. | B gets it from class A, line 1. | C has its own, line 3. → 1"
    );
}

#[test]
fn unusual_calls_are_told_truly() {
    let hint = |source, context, name| of_call(Model::Raku, source, context, name);
    assert_eq!(hint("class A { }; A.gone", ".gone", "gone"), "method gone: A has no such method.");
    assert_eq!(
        hint("role R { method m { } }\nR.m", ".m", "m"),
        "method m: R gets it from role R, line 1. → 1"
    );
    let qualified = "class A { method m { } }\nclass B is A { method m { } }\nB.A::m";
    assert!(hint(qualified, "A::m", "A::m").ends_with("line 1. → 1"), "{}", hint(qualified, "A::m", "A::m"));
    let fallback = "class A { method FALLBACK($) { } }\nA.gone";
    assert!(hint(fallback, ".gone", "gone").contains("FALLBACK"), "{}", hint(fallback, ".gone", "gone"));
}

#[test]
fn smop_has_hints() {
    assert_eq!(
        of_type(Model::Smop, PILE, "Duck"),
        "prototype Duck: A class: an undefined object that is its own prototype. | It inherits from Bird and Swimmer. \
         | It does Loud and Tired. → 7"
    );
    assert_eq!(of_member(Model::Smop, PILE, "call"), "method call: Declared in role Loud, line 4. → 4");
    assert!(of_call(Model::Smop, PILE, "$duck.move", "move").contains("runs the method of Tired"));
}

#[test]
fn parrot_has_hints() {
    let penguin = of_type(Model::Parrot, TWO_LOOKUPS, "Penguin");
    assert!(
        penguin.starts_with("class Penguin: ") && penguin.contains("It inherits from Bird. → "),
        "{penguin}"
    );
    assert_eq!(of_member(Model::Parrot, CLUSTER, "shine"), "shine: Declared in class Lamp, line 21. → 21");
    assert_eq!(of_member(Model::Parrot, CLUSTER, "colour"), "colour: Declared in class Lamp, line 6. → 6");
    assert!(of_call(Model::Parrot, CLUSTER, "lamp.'shine'", "shine").contains("Lamp"));
}

#[test]
fn scheme_has_hints() {
    assert_eq!(
        of_type(Model::Scheme, DISPATCH, "<cat>"),
        "class <cat>: Made by define-class. | It inherits from <animal>. → 5"
    );
    let loan = of_type(Model::Scheme, RECORDS, "loan");
    assert!(loan.contains("| It inherits from book. → "), "{loan}");
    assert!(of_call(Model::Scheme, DISPATCH, "(greet (make <cat>)", "greet").contains("(<cat> <animal>)"));
}

#[test]
fn a_generic_function_is_told_by_its_methods() {
    assert_eq!(of_type(Model::Scheme, DISPATCH, "greet"), "nothing");
    assert_eq!(
        of_member(Model::Scheme, DISPATCH, "greet"),
        "generic function greet: It has 4 methods: | greet (<animal> <animal>), line 8 | greet (<animal> <dog>), line 9 \
         | greet (<cat> <animal>), line 10 | greet :before (<dog> <top>), line 11 → 8"
    );
    let bare = "(import (rnrs) (clos user))\n(define-generic idle)";
    assert_eq!(of_member(Model::Scheme, bare, "idle"), "generic function idle: It has no methods. → 2");
}
