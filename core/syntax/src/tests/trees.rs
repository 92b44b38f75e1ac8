use super::{check, parse_with_core_names};
use crate::ast::ExprKind;
use session::Span;

#[test]
fn operators_bind_by_precedence_and_associativity() {
    check(&[
        ("1 + 2 * 3 - 4", "((1 + (2 * 3)) - 4)"),
        ("-2 ** 3 ** -4", "(- (2 ** (3 ** (- 4))))"),
        ("$a ~ $b x 2", "($a ~ ($b x 2))"),
        ("1 < 2 <= 3 && 4 || 5", "(((chain 1 < 2 <= 3) && 4) || 5)"),
        ("1 | 2 | 3 & 4", "(list | 1 2 (list & 3 4))"),
        ("1, 2 Z 3, 4", "(list Z (, 1 2) (, 3 4))"),
        ("$a ?? 1 !! $b ?? 2 !! 3", "($a ?? 1 !! ($b ?? 2 !! 3))"),
        ("say $a ?? f 1, 2 !! 3, 4", "(say ($a ?? (f 1 2) !! 3) 4)"),
        ("not $a == 1 and f 2 or g", "(((not (chain $a == 1)) and (f 2)) or (g))"),
        ("not($a) && $b", "((not (parens $a)) && $b)"),
        ("-$a.abs", "(- (.abs $a))"),
        ("-$a .abs + 1", "((.abs (- $a)) + 1)"),
        ("1 × 2 ≤ $x²", "(chain (1 * 2) <= ($x ** 2))"),
    ]);
}

#[test]
fn the_left_side_decides_how_much_an_assignment_takes() {
    check(&[
        ("$a = 1, 2", "(, ($a = 1) 2)"),
        ("@a = 1, 2", "(@a = (, 1 2))"),
        ("$a[0] = 1, 2", "(([] $a 0) = (, 1 2))"),
        ("$a := 1, 2", "($a := (, 1 2))"),
        ("@a += 1, 2", "(, (@a [+]= 1) 2)"),
        ("my $a = 1, 2", "(, (my $a = 1) 2)"),
        ("has $.a = 1, 2", "(, (has $.a = 1) 2)"),
        ("my ($a, @b) = 1, 2 or f", "((my :(($a) (@b)) = (, 1 2)) or (f))"),
        ("my Int $a .= new(1)", "(my Int $a .= (new 1))"),
    ]);
}

#[test]
fn meta_operators_wrap_their_operator() {
    check(&[
        ("$a !=== $b != $c", "(chain $a ![===] $b != $c)"),
        ("@a >>+>> 1", "(@a »+» 1)"),
        ("@a Z=> @b", "(list Z[=>] @a @b)"),
        ("$a //= 1 R- 2", "($a [//]= (1 R[-] 2))"),
        ("sub {}; [+] 1, 2", "(sub {}); (reduce + 1 2)"),
        ("[\\*](@a), [-1]", "(, (reduce \\ * @a) (array (- 1)))"),
    ]);
}

#[test]
fn a_declared_name_is_a_term_and_any_other_is_a_call() {
    check(&[
        ("N -1", "(N (- 1))"),
        ("constant N = 3; N -1; N <3", "(constant N 3); (N - 1); (chain N < 3)"),
        ("pi / 2; f / 2 /", "(pi / 2); (f (rx))"),
        ("-> \\x { x -1 }; x -1", ":((\\ x)){(x - 1)}; (x (- 1))"),
        ("my \\x = 1; x[0]", "(my x = 1); ([] x 0)"),
        ("enum E (a => 'b'); a -1; b -1", "(enum E (parens (:a 'b'))); (a - 1); (b (- 1))"),
        ("{ my enum <a b> }; a 1", "(do {(my enum (, <a> <b>))}); (a 1)"),
        ("class A { class B {}; B }; B; A::B", "(class A {(class B {}); B}); (B); A::B"),
        ("role S {}; S.new; S[Int]", "(role S {}); (.new S); S[Int]"),
        ("if $x ~~ Missing { }", "(if (chain $x ~~ (Missing)) {})"),
        (
            "Array[Int]:D(Str); ::?CLASS:U; ::('A'); MY::",
            "Array[Int]:D(Str); ::?CLASS:U; (:: (string 'A')); MY::",
        ),
        ("if => 1, class => 2", "(, (:if 1) (:class 2))"),
    ]);
}

#[test]
fn declared_operators_take_their_precedence() {
    let declaration = "(sub infix:<op> (is tighter &infix:<*>) {})";
    check(&[
        ("1 outer 2 * 3", "(1 outer (2 * 3))"),
        ("sub infix:<op> is tighter(&infix:<*>) {}; 1 * 2 op 3", &[declaration, "; (1 * (2 op 3))"].concat()),
        (
            "sub infix:«<+» is assoc<right> {}; 1 <+ 2 <+ 3",
            "(sub infix:<<+> (is assoc <right>) {}); (1 <+ (2 <+ 3))",
        ),
        ("sub postfix:<!> {}; -3!", "(sub postfix:<!> {}); (- (3 !))"),
    ]);
}

#[test]
fn spacing_separates_arguments_from_lists() {
    check(&[
        ("f(1, 2); f (1, 2); f(<a b>); f(())", "(f 1 2); (f (parens (, 1 2))); (f (, <a> <b>)); (f (,))"),
        ("f(1).g; f\\ (1)\\ .g", "(.g (f 1)); (.g (f 1))"),
        ("$a.m(1): 2, 3", "(.m $a 1 2 3)"),
        ("new Int: 1", "(.new Int 1)"),
        ("f :a :!b:2c, :$d", "(f (:a True) (:b False) (:c 2) (:d $d))"),
        ("%h<a>:exists; @a[1;2]", "({} %h <a> (:exists True)); ([] ([] (with-dimensions @a 2) 1) 2)"),
        ("\\(1, :a).list", "(.list (capture 1 (:a True)))"),
        ("self!p; @a».^m; .?m; $.x(1)", "(!p self); (».^m @a); (.?m $_); ($ (.x self 1))"),
    ]);
}

#[test]
fn braces_are_a_hash_only_when_they_start_like_one() {
    check(&[
        ("f {}, { a => 1 }, { %h, 1 }", "(f (hash (,)) (hash (:a 1)) (hash (, %h 1)))"),
        ("f { a => $_ }, { a => .b }, {; a => 1 }", "(f {(:a $_)} {(:a (.b $_))} {(:a 1)})"),
        ("f { $^b => $^a }", "(f {$^a| $^b| ($b => $a)})"),
    ]);
}

#[test]
fn a_block_ends_its_statement_only_at_the_end_of_a_line() {
    check(&[
        ("my $f = { 1 } # comment\n-2", "(my $f = {1}); (- 2)"),
        ("%h{1}\n-2", "(({} %h 1) - 2)"),
        ("role R {}.HOW; { 1 }.^name", "(.HOW (role R {})); (.^name {1})"),
        ("if 1 { }\nelsif 2 { }\nelse { }\n{ 3 }", "(if 1 {} if 2 {} else {}); (do {3})"),
        ("repeat { }\nuntil 1", "(repeat until 1 {})"),
        ("f if 1 for @a; return unless 2", "(for @a (if 1 (f))); (unless 2 (return))"),
        ("L: loop (;1;) { next L }", "(L loop ;1; {(next L)})"),
        ("do for 1 { }; try f 1 or 2", "(parens (for 1 {})); (try ((f 1) or 2))"),
    ]);
}

#[test]
fn declarations_keep_their_parts() {
    check(&[
        (
            "role R[::T, $n = 1] does Q[T] { has T $.a is rw handles <b> }",
            "(role R :((::T) ($n = 1)) (does Q[T]) {(has T $.a (is rw) (handles <b>))})",
        ),
        (
            "method !m(::?CLASS:D: Int %h, :v(:$w)!, *@r, |c --> Array of Int) {}",
            "(privatemethod m :((::?CLASS:D invocant) (Int %h) (:v:w $w !) (slurpy @r) (capture c) --> Array[Int]){})",
        ),
        (
            "multi f(-1, [$h];; &c:(Int), $z where * > 1 = 3) {}",
            "(multi sub f :(((- 1)) (@ :(($h))) (;; &c code :((Int))) (;; $z (where (chain * > 1)) = 3)){})",
        ),
        ("proto f(|) { * }", "(proto sub f :((capture)){onlystar})"),
        ("my Int subset S where 1 | 2", "(my subset S (of Int) (list | 1 2))"),
        ("use v6.e.PREVIEW; unit class A; has $.x", "(use v6.e.PREVIEW); (unit class A {(has $.x)})"),
    ]);
}

#[test]
fn spans_are_positions_in_the_text_as_given() {
    let source = "\u{feff}say qq:to/É/;\r\n  é $x\r\n  É\r\nmy role R[::T] is rw { }";
    let text = |span: Span| &source[span.start as usize..span.end as usize];
    let statements = parse_with_core_names(source).map(|block| block.statements).unwrap_or_default();
    let [say, role] = &statements[..] else { panic!("expected two statements") };
    let (ExprKind::Call { arguments, .. }, ExprKind::Package(package)) = (&say.kind, &role.kind) else {
        panic!("expected a call and a role")
    };
    let ExprKind::Interpolation(parts) = &arguments[0].kind else { panic!("expected an interpolation") };
    assert_eq!([text(say.span), text(parts[1].span)], ["say qq:to/É/", "$x"]);
    assert_eq!([text(package.header), text(package.body.span)], ["my role R[::T]", "{ }"]);
}
