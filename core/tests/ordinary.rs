//! Ordinary programs that are large in one way finish within the default limits.

mod support;

use quadrinity_core::Model;

#[track_caller]
fn assert_prints(model: Model, source: &str, output: &str) {
    let outcome = support::run_with(source, |options| options.model = model);
    assert_eq!(outcome.output, output, "{:?}", outcome.diagnostics);
}

#[test]
fn conversions_recurse_as_deeply_as_calls() {
    let source = "class N { has $.next; method Str { 'x' ~ ($!next // '') }; method Bool { !$!next } }
        my $n = N.new; $n = N.new(next => $n) for ^10_000; say (~$n).chars, ' ', \"$n\".chars, ' ', ?$n";
    assert_prints(Model::Raku, source, "10001 10001 True\n");
}

#[test]
fn values_that_are_mixed_in_stay_apart_once_their_roles_are_shared() {
    let source = "my @all = (^3000).map({ $_ but \"n$_\" }); my $both = @all[2500] but False;
        say \"@all[10] @all[2999] $both {?$both} {@all[2999] + 1}\"; say @all.map(*.^name).unique.elems < 1100";
    assert_prints(Model::Raku, source, "n10 n2999 n2500 False 3000\nTrue\n");
}

#[test]
fn many_candidates_are_chosen_among_as_a_few_are() {
    let declarations: String = (0..300)
        .map(|it| {
            format!("class C{it} {{ }}; multi f(C{it}) {{ {it} }}; role R[C{it}] {{ method n {{ {it} }} }}\n")
        })
        .collect();
    let uses = "class Heir is C7 { }; class Both is C1 is C2 { }; multi f(Any) { 'any' }; multi f(Heir:D) { 'heir ' ~ callsame }
        say f(C299), f(Heir), f(Heir.new), f(1), R[C42].n, R[Heir].n; try f(Both); say $!.^name";
    assert_prints(Model::Raku, &(declarations + uses), "2997heir 7any427\nX::Multi::Ambiguous\n");
}

#[test]
fn stacked_diamonds_of_generic_roles_fit_in_memory() {
    let level = |it: usize| {
        format!(
            "role L{it}[::T] does B{0}[T] {{ }}; role R{it}[::T] does B{0}[T] {{ }}; role B{it}[::T] does L{it}[T] does R{it}[T] {{ }}\n",
            it - 1
        )
    };
    let levels: String = (1..=60).map(level).collect();
    let source = format!(
        "role B0[::T] {{ }}\n{levels}class C does B60[Int] {{ }}; say C ~~ B0[Int], C ~~ B0[Str], C ~~ L3"
    );
    let outcome = support::run_with(&source, |options| options.limits.heap_bytes = 64 << 20);
    assert_eq!(outcome.output, "TrueFalseTrue\n", "{:?}", outcome.diagnostics);
}

#[test]
fn hashtables_hash() {
    let source = "(define h (make-hashtable equal-hash equal?))
        (do ((i 0 (+ i 1))) ((= i 5000)) (hashtable-set! h (list i \"key\") i))
        (hashtable-delete! h (list 0 \"key\"))
        (hashtable-update! h (list 7 \"key\") (lambda (n) (* n 6)) 0)
        (display (list (hashtable-size h) (hashtable-ref h (list 7 \"key\") #f) (hashtable-ref h (list 0 \"key\") 'gone) (vector-ref (hashtable-keys h) 0)))";
    assert_prints(Model::Scheme, source, "(4999 42 gone (1 key))");
}
