//! What a limit keeps, what needs none, and how a run says that something is not implemented.
//! The programs that reach each limit are in `tests/runaways`.

mod support;

use quadrinity_core::{Outcome, Status};

fn run(source: &str) -> Outcome {
    support::run_with(source, |options| {
        let limits = &mut options.limits;
        (limits.heap_bytes, limits.output_bytes, limits.call_depth) = (16 << 20, 1 << 16, 10_000);
    })
}

#[test]
fn a_limit_keeps_the_output_and_the_trace_so_far_and_runs_nothing_more() {
    let source =
        "class A { }; END say 'end'; say 'before'; sub f { LEAVE say 'left'; f }; try f; say 'after'";
    let outcome =
        support::run_with(source, |options| (options.trace, options.limits.call_depth) = (true, 50));
    assert_eq!((outcome.status, outcome.output.as_str()), (Status::LimitReached, "before\n"));
    assert!(outcome.types.iter().any(|info| &*info.name == "A"));
    assert!(run("loop { say 'again' }").output.starts_with("again\nagain\n"));
}

#[test]
fn warnings_and_messages_are_bounded() {
    let outcome = run("warn $_ ~ 'é' x 10_000 for ^200; die 'é' x 10_000");
    assert_eq!((outcome.status, outcome.diagnostics.len()), (Status::Failed, 101));
    assert!(outcome.diagnostics.iter().all(|it| it.message.len() < 10_100 && it.message.ends_with("é…")));
}

#[test]
fn long_text_that_is_no_number_is_the_programs_own_error() {
    assert_eq!(run("try +('1 ' ~ 'x' x 500_000); say $!.^name").output, "X::Str::Numeric\n");
}

#[test]
fn garbage_is_collected_even_in_cycles() {
    let outcome = run(
        "class N { has $.next is rw }; my $kept = N.new(next => 'kept'); for ^150_000 { my $n = N.new; $n.next = $n }; say $kept.next",
    );
    assert_eq!((outcome.status, outcome.output.as_str()), (Status::Success, "kept\n"));
}

#[test]
fn deep_recursion_uses_no_machine_stack() {
    for source in [
        "sub f($n) { $n ?? 1 + f($n - 1) !! 0 }; say f(10_000)",
        "sub f($n) { $n ?? 1 + ($n - 1,).map(&f).sum !! 0 }; say f(10_000)",
        "sub f($n where { !$n || f($n - 1) }) { $n + 1 }; say f(9_999)",
        "class A { has $.n; has $.depth; submethod TWEAK { $!depth = $!n ?? 1 + A.new(n => $!n - 1).depth !! 0 } }; say A.new(n => 10_000).depth",
        "class A { method m($n) { $n ?? 1 + self.m($n - 1) !! 0 } }; class B is A { method m($n) { callsame } }; say B.m(10_000)",
    ] {
        let outcome = support::run_with(source, |_| {});
        assert_eq!(outcome.output, "10000\n", "{source}: {:?}", outcome.diagnostics);
    }
}

#[test]
fn what_rakudo_has_and_this_lacks_is_not_supported_at_its_place() {
    for (source, place) in [
        ("try { say Promise.in(1) }", "Promise.in(1)"),
        ("try { say slurp 'file' }", "slurp 'file'"),
        ("try { say 'a'.IO.e }", "'a'.IO.e"),
        ("sub later { start { 1 } }; later", "start { 1 }"),
    ] {
        let outcome = run(source);
        assert_eq!(outcome.status, Status::NotSupported, "{source}");
        let span = outcome.diagnostics[0].span.unwrap();
        assert_eq!(&source[span.start as usize..span.end as usize], place);
    }
}

#[test]
fn a_name_that_rakudo_lacks_too_is_the_programs_own_error() {
    assert_eq!(run("try 'a'.no-such-method; say $!.^name").output, "X::Method::NotFound\n");
    let outcome = run("class Animal { }; my Animl $a");
    assert_eq!(
        (outcome.status, outcome.diagnostics[0].hint.as_deref()),
        (Status::Failed, Some("did you mean 'Animal'?"))
    );
}
