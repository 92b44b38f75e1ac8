//! Large hierarchies and long loops cost no more than they must. Fuel and the heap limit stand in for a clock.

mod support;

use std::fmt::Write;

/// `first`, then `line` for each level, with its number for `N` and the one before for `P`.
fn stacked(first: &str, line: &str, levels: u32) -> String {
    let mut source = format!("{first}\n");
    for level in 1..=levels {
        let line = line.replace('N', &level.to_string()).replace('P', &(level - 1).to_string());
        writeln!(source, "{line}").unwrap();
    }
    source
}

#[track_caller]
fn prints(source: &str, heap_bytes: usize, expected: &str) {
    let outcome = support::run_with(source, |options| options.limits.heap_bytes = heap_bytes);
    assert_eq!(outcome.output, expected, "{:?}", outcome.diagnostics);
}

#[test]
fn a_chain_of_roles_may_be_deeper_than_the_engine_nests() {
    let chain = stacked("role R0 { method m { 'far' } }", "role RN does RP { }", 300);
    let questions = "class C does R300 { }; say C.m, C.R0::m, C.^roles.elems";
    prints(&(chain + questions), 64 << 20, "farfar301\n");
}

#[test]
fn stacked_diamonds_of_roles_are_not_walked_path_by_path() {
    let level = "role LN does DP { }; role RN does DP { }; role DN does LN does RN { }";
    let diamonds = stacked("role D0 { method m { 1 } }", level, 40);
    let questions = "class C does D40 { }; say C.m, C.D0::m, C.^roles(:mro).elems";
    prints(&(diamonds + questions), 64 << 20, "11121\n");
}

#[test]
fn a_failing_check_visits_each_currying_once() {
    let level = "role LN[::T] does DP[Int] { }; role RN[::T] does DP[Int] { }; role DN[::T] does LN[Int] does RN[Int] { }";
    let diamonds = stacked("role D0[::T] { }", level, 50);
    prints(&(diamonds + "role X { }; say D50[Int] ~~ X, D50[Int] ~~ D0"), 64 << 20, "FalseTrue\n");
}

#[test]
fn stacked_diamonds_of_classes_are_not_walked_path_by_path() {
    let level = "class LN is DP { }; class RN is DP { }; class DN is LN is RN { }";
    let diamonds = stacked("class D0 { }", level, 40);
    prints(&(diamonds + "say D40.^mro.elems, D40.^concretizations"), 64 << 20, "123()\n");
}

#[test]
fn garbage_made_in_callbacks_is_collected() {
    let source = "subset S where { my @a = 'x' x 10_000; @a.push: @a for ^2; True }; my $n = 0; for ^2_000 { $n++ if $_ ~~ S }; say $n";
    prints(source, 4 << 20, "2000\n");
}
