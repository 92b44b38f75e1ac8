//! Runaway programs end at a named limit, and what is not implemented says so. No `try` changes either.

mod support;

use quadrinity_core::{Outcome, Status};

fn run(source: &str) -> Outcome {
    support::run_with(source, |options| {
        let limits = &mut options.limits;
        (limits.heap_bytes, limits.output_bytes, limits.call_depth) = (16 << 20, 1 << 16, 10_000);
    })
}

#[track_caller]
fn reaches(limit: &str, source: &str) {
    let outcome = run(&format!("say 'before'; {source}; say 'after'"));
    assert_eq!(outcome.status, Status::LimitReached, "{source}: {:?}", outcome.diagnostics);
    let message = &outcome.diagnostics.last().unwrap().message;
    assert!(message.starts_with(limit), "{source}: {message}");
    assert!(!outcome.output.contains("after"));
}

#[test]
fn an_endless_loop_runs_out_of_time() {
    reaches("time limit", "try { loop { } }");
}

#[test]
fn endless_recursion_reaches_a_depth_limit() {
    reaches("call depth", "sub f { try f }; f");
    reaches("call depth", "class A { method FALLBACK($) { self.other } }; A.some");
    reaches("call depth", "class A { submethod TWEAK { A.new } }; A.new");
    reaches("call depth", "class A { method gist { [self].gist } }; say A.new");
    reaches("engine depth", "class A { method gist { say self } }; say A.new");
    reaches("engine depth", "subset S where { $_ ~~ S }; say 1 ~~ S");
    reaches("engine depth", "role R[::T] { R[R[T]].new }; R[Int].new");
}

#[test]
fn hoarding_reaches_the_heap_limit() {
    reaches("heap limit", "my $s = 'x'; try { loop { $s ~= $s } }");
    reaches("heap limit", "my @a; loop { @a.push: [1, 2, 3] }");
    reaches("heap limit", "loop { Metamodel::ClassHOW.new_type(name => 'A').^compose }");
}

#[test]
fn endless_printing_keeps_what_was_printed() {
    reaches("output limit", "loop { say 'again' }");
    assert!(run("loop { say 'again' }").output.starts_with("again\nagain\n"));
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
        ("try { say Promise.in(1) }", "Promise"),
        ("try { say slurp 'file' }", "slurp 'file'"),
        ("try { say 'a'.IO }", "'a'.IO"),
        ("use JSON::Fast;", "use JSON::Fast"),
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

#[test]
fn a_slice_in_several_dimensions_is_not_supported() {
    assert_eq!(run("my @m = [1, 2], [3, 4]; my @i = 0, 1; say @m[@i;0]").status, Status::NotSupported);
}
