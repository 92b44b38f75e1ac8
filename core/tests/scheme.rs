//! The Scheme model: slot policies, failures, limits and the trace.

mod support;

use quadrinity_core::trace::{EventKind, SchemeEvent};
use quadrinity_core::{Model, Options, Outcome, Question, SlotPolicy, Status};

fn run_with(source: &str, change: impl FnOnce(&mut Options)) -> Outcome {
    support::run_with(source, |options| {
        options.model = Model::Scheme;
        (options.limits.call_depth, options.limits.heap_bytes) = (500, 2 << 20);
        (options.limits.output_bytes, options.limits.number_bits) = (10_000, 40_000);
        change(options);
    })
}

fn events(outcome: &Outcome) -> impl Iterator<Item = (&SchemeEvent, bool)> {
    outcome.events.iter().filter_map(|event| match &event.kind {
        EventKind::Scheme(kind) => Some((kind, event.asked)),
        _ => None,
    })
}

/// Each row is a program, a part of its message, and the text at its place.
fn check_failures(status: Status, rows: &[(&str, &str, &str)]) {
    for &(source, message, place) in rows {
        let outcome = run_with(source, |options| options.trace = true);
        let failure = outcome.diagnostics.first().unwrap_or_else(|| panic!("{source} did not fail"));
        let said = format!("{} {}", failure.message, failure.hint.as_deref().unwrap_or(""));
        assert!(outcome.status == status && said.contains(message), "{source}: {said}");
        let span = failure.span.unwrap_or_else(|| panic!("{source} failed nowhere"));
        let text = &source[span.start as usize..span.end as usize];
        assert!(text.starts_with(place), "{source} failed at {text}");
    }
}

const REDECLARED: &str = "
    (define-class <base> () ((size :init-keyword :size :init-value 1) (tag :init-value 'base) (mark :init-value 'kept)))
    (define-class <side> () ((extra :init-value 0) (tag :init-keyword :tag :init-value 'side)))
    (define-class <child> (<base> <side>) (own (size :init-keyword :length :init-value 2) (mark :init-keyword :mark)))
    (define (row c) (map (lambda (name) (and (slot-bound? c name) (slot-ref c name))) '(size tag mark)))
    (print (row (make <child>)) (row (make <child> :size 9 :length 8 :tag 'given)))
    (print (map slot-definition-name (class-slots <child>)))";

#[test]
fn each_policy_lays_out_and_fills_redeclared_slots_in_its_own_way() {
    let output = |policy| run_with(REDECLARED, |options| options.slots = policy).output;
    assert_eq!(
        output(SlotPolicy::Article),
        "(2 base #f)(8 base #f)\n(extra tag size tag mark own size mark)\n"
    );
    assert_eq!(output(SlotPolicy::Old), "(2 base #f)(8 base #f)\n(own size mark tag extra)\n");
    // What SBCL 2.2.9 gives for the same classes.
    assert_eq!(output(SlotPolicy::Clos), "(2 base kept)(9 given kept)\n(extra tag size mark own)\n");
}

#[test]
fn the_old_policy_moves_a_single_parents_slots_but_never_a_records_fields() {
    let source = "
        (define-class <a> () ((x :init-value 'x)))
        (define-class <b> (<a>) ((y :init-value 'y)))
        (define-record-type p (fields x))
        (define-record-type q (parent p) (fields x))
        (print (slot-ref-using-class <a> (make <b>) 'x) (p-x (make-q 1 2)) (q-x (make-q 1 2)))";
    let outputs =
        SlotPolicy::ALL.iter().map(|&policy| run_with(source, |options| options.slots = policy).output);
    assert_eq!(outputs.collect::<Vec<_>>(), ["x12\n", "y12\n", "x12\n"]);
}

#[test]
fn tail_calls_use_no_frames_and_their_garbage_is_collected() {
    let source = "
        (define-method down ((n (eql 0))) 'done)
        (define-method down (n) (cond ((< n 0) #f) (else (and #t (apply down (list (- n 1)))))))
        (define-method down ((n <integer>)) (call-next-method))
        (print (down 10000))";
    assert_eq!(run_with(source, |_| ()).output, "done\n");
}

#[test]
fn a_mistake_is_reported_at_its_place() {
    check_failures(
        Status::Failed,
        &[
            ("(print (list 1)", "never closed", "("),
            ("(print 1))", "closes nothing", ")"),
            ("(print \"a)", "never ends", "\""),
            ("(let ([a 1)) a)", "cannot close", ")"),
            ("(let ((a)) a)", "malformed let", "(a)"),
            ("(lambda (a a) a)", "bound twice", "a"),
            ("(if 1 (define a 1))", "belongs in a body", "(define"),
            ("(define-record-type p (fields (mutable x get)))", "malformed", "(mutable"),
            ("(define-class <a> () ((x :init-value)))", "malformed", "(x"),
            ("(define-method f :sideways (x) x)", "malformed", ":sideways"),
            ("(define count 1) (print cuont counts)", "unbound variable cuont", "cuont"),
            ("(dispaly 1)", "did you mean display?", "dispaly"),
            ("(define (f x) x) (map (lambda (x) (f x x)) '(1))", "f: wrong number", "(f x x)"),
            ("(print (map car '(1)))", "car: expected a pair, but got 1", "(map"),
            ("(guard (e (#f 1)) (error 'me \"bad\" 7))", "me: bad 7", "(error"),
            ("(define-record-type p (fields x)) (make-p)", "expected 1, but got 0", "(make-p)"),
            ("(define-class <a> (<integer>) ())", "built-in class <integer>", "(define-class"),
            (
                "(define-class <a> () ()) (define-class <b> (<a> <a>) ())",
                "no precedence",
                "(define-class <b>",
            ),
            ("(define-method f (x) (call-next-method)) (f 1)", "no next method for f", "(call-next"),
            ("(define-class <a> () ((x :init-keyword :x))) (make <a> 1)", "in pairs", "(make"),
        ],
    );
}

#[test]
fn what_is_outside_the_subset_says_so_and_cannot_be_caught() {
    check_failures(
        Status::NotSupported,
        &[
            ("(define-method compute-slots ((c <class>)) '())", "compute-slots", "(define-method"),
            ("(define-class <a> () ()) (define-class <a> () (x))", "redefinition", "(define-class <a> () (x"),
            ("(define-class <a> () () :metaclass <class>)", "class options", ":metaclass"),
            ("(define-class <m> (<class>) ())", "subclasses of <class>", "(define-class"),
            ("(define-syntax s (syntax-rules ()))", "define-syntax", "define-syntax"),
            ("(guard (e (#t 1)) (make-bytevector 1))", "make-bytevector", "make-bytevector"),
            ("(sqrt (/ -1 (expt 2 1100)))", "complex numbers", "(sqrt"),
            ("(import (srfi :1))", "imports", "(srfi"),
            ("(print #vu8(1))", "notation", "#vu8"),
        ],
    );
}

#[test]
fn a_runaway_program_reaches_a_named_limit_that_it_cannot_catch() {
    let (nested, chained) = ("(".repeat(5000), format!("(let* ({}) a)", "(a 1)".repeat(5000)));
    check_failures(
        Status::LimitReached,
        &[
            ("(define (f) (+ 1 (guard (e (#t 0)) (f)))) (f)", "call depth", "("),
            (
                "(define-class <a> () ()) (define-method write-object ((a <a>) o) (write a o) 1) (print (make <a>))",
                "call depth",
                "(write",
            ),
            (
                "(define-class <a> () ()) (define-method initialize ((a <a>) i) (make <a>)) (make <a>)",
                "call depth",
                "(make",
            ),
            ("(let grow ((l '())) (grow (list l l l l)))", "heap", "("),
            ("(let grow ((s \"ab\")) (grow (string-append s s)))", "heap", "("),
            ("(guard (e (#t 0)) (make-vector 99999999999))", "heap", "(make-vector"),
            ("(let more () (define-record-type t (fields a b)) (more))", "heap", "("),
            ("(let grow ((n 3)) (grow (* n n)))", "number", "(* n n)"),
            ("(define l (list 1)) (set-cdr! l l) (display l)", "output", "(display"),
            ("(define v (vector 1)) (vector-set! v 0 v) (display v)", "output", "(display"),
            (&nested, "nesting", "("),
            (&chained, "nesting", "(let*"),
        ],
    );
    let mut options = Options::default();
    options.model = Model::Scheme;
    let mut questions = 0..100;
    let spin = "(display 1) (guard (e (#t 0)) (let spin () (spin)))";
    let outcome = quadrinity_core::run(spin, &options, &mut || questions.next().is_some());
    assert!(outcome.output == "1" && outcome.diagnostics[0].message.starts_with("time limit"));
}

#[test]
fn start_up_records_nothing_and_a_loop_records_a_dispatch_once() {
    let library_only = "(print (guard (e (#t (condition-message e))) (car 1)))";
    assert!(run_with(library_only, |options| options.trace = true).events.is_empty());
    let source = "(define-method f ((x <number>)) x) (define-method f ((x <string>)) x)
        (do ((i 0 (+ i 1))) ((= i 50)) (print (f i)))";
    let dispatches = |outcome: Outcome| -> Vec<(usize, usize, bool)> {
        let counts = events(&outcome).filter_map(|(event, asked)| match event {
            SchemeEvent::GenericApplied { applicable, rejected, .. } => {
                Some((applicable.len(), rejected.len(), asked))
            }
            _ => None,
        });
        counts.collect()
    };
    assert_eq!(dispatches(run_with(source, |options| options.trace = true)), [(1, 1, false)]);
    let asked = run_with(source, |options| options.question = Some(Question::OutputLine(30)));
    assert_eq!(
        dispatches(asked),
        [(1, 1, false), (1, 1, true)],
        "the turn that is asked about has its own event"
    );
}

#[test]
fn an_access_that_reaches_the_wrong_slot_records_both_indexes() {
    let source = "(define-class <a> () ((x :init-value 1))) (define-class <b> () ((y :init-value \"y\")))
        (define-class <c> (<a> <b>) ())";
    let question = Question::Expression("(slot-ref-using-class <a> (make <c>) 'x)".into());
    let outcome = run_with(source, |options| options.question = Some(question));
    assert_eq!(outcome.answer.as_deref(), Some("\"y\""));
    let last = events(&outcome).last();
    assert!(matches!(last, Some((SchemeEvent::SlotAccessed { index: Some(0), meant: Some(1), .. }, true))));
}
