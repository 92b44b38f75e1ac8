# `use Test`, which prints the Test Anything Protocol. A program sees `__test-NAME` as `NAME`.

# The count of one file's tests, or of one subtest's.
class __TestRun {
    has $.indent = '';
    # Why the subtest as a whole is expected to fail.
    has $.excuse;
    has $.skippable = True;
    has $.planned is rw;
    has $.is-done is rw = False;
    has $.ran = 0;
    has $.failed = 0;
    has $.passed-all = True;
    has $!todo-reason;
    has $!todo-until = 0;

    method todo($reason, $count) { $!todo-reason = $reason; $!todo-until = $!ran + $count }
    method next-excuse() { $!ran < $!todo-until ?? $!todo-reason !! $!excuse }
    method line($text, :$error = False) { __write("$!indent$text\n", $error) }
    method comment($text, :$error) { self.line("# $_", :$error) for $text.split("\n") }
    method explain($text) { self.comment($text, error => !($!excuse.defined || $!ran <= $!todo-until)) }
    method record($passed, $description, $directive = '') {
        my $is-todo = ++$!ran <= $!todo-until;
        my $excuse = $is-todo ?? $!todo-reason !! $passed ?? Nil !! $!excuse;
        my $text = $description ?? $description.Str.split('#').join(' \#').split("\n").join("\n$!indent# ") !! '';
        self.line(($passed ?? 'ok' !! 'not ok') ~ " $!ran - $directive$text" ~ ($excuse.defined ?? " # TODO $excuse" !! ''));
        return True if $passed;
        $!failed++ unless $is-todo;
        $!passed-all = False if !$is-todo || $!excuse.defined;
        self.explain('Failed test' ~ ($text ?? " '$text'\n" !! ' ') ~ 'at line ' ~ __current-line());
        False
    }
    method finish() {
        my sub tests($count) { $count == 1 ?? '1 test' !! "$count tests" }
        $!is-done = True;
        self.line('1..' ~ ($!planned = $!ran)) without $!planned;
        self.explain("You planned {tests $!planned}, but ran $!ran") if $!planned != $!ran;
        self.explain("You failed {tests $!failed} of $!ran") if $!failed && !$!excuse.defined;
        $!planned == $!ran && (!$!failed || $!excuse.defined)
    }
}

class __SubtestSkipped is Exception { }

# The file's run, then each subtest in progress.
constant @__runs = [__TestRun.new];

sub __current-run() { @__runs[*-1] }

# `explain` is called only for a failure.
sub __verdict(Mu $passed, $description, &explain?) {
    return True if __current-run().record(?$passed, $description);
    __current-run().explain(explain()) if &explain;
    False
}

sub __expected-and-got($expected, $got) { "expected: $expected\n     got: $got" }

sub __end-of-tests() {
    my $run = @__runs[0];
    $run.finish if $run.planned.defined && !$run.is-done;
    exit $run.failed < 254 ?? $run.failed !! 254 if $run.failed;
    exit 255 if $run.planned.defined && $run.planned != $run.ran;
}

sub __test-plan($count?, :$skip-all) {
    my $run = __current-run();
    with $skip-all {
        $run.line("1..0 # Skipped: $skip-all");
        exit if @__runs == 1;
        die 'Must give `subtest` a (Sub) or a (Method) to be able to use `skip-all` plan inside' unless $run.skippable;
        ($run.is-done, $run.planned) = True, $run.ran;
        __SubtestSkipped.new.throw;
    }
    $run.line('1..' ~ ($run.planned = $count)) unless $count ~~ Whatever;
}

sub __test-done-testing() { __current-run().finish }
sub __test-diag($message) { __current-run().comment(~$message, :error) }
sub __test-todo($reason, $count = 1) { __current-run().todo($reason, $count) }

sub __test-skip($reason?, $count = 1) {
    die 'skip() was passed a non-integer number of tests' unless $count ~~ Int;
    __current-run().record(True, $reason, $reason.defined ?? '# SKIP ' !! '# SKIP') for 1..$count;
    Nil
}

sub __test-skip-rest($reason = '<unknown>') {
    my $run = __current-run();
    __test-skip($reason, ($run.planned // die 'A plan is required in order to use skip-rest') - $run.ran)
}

sub __test-bail-out($reason?) {
    __write($reason ?? "Bail out! $reason\n" !! "Bail out!\n", False);
    @__runs[0].is-done = True;
    exit 255
}

multi __test-subtest(Pair $named) { __test-subtest($named.value, $named.key) }
multi __test-subtest(*%named where .elems == 1) { __test-subtest(%named.pairs[0]) }
multi __test-subtest($description, &tests) { __test-subtest(&tests, $description) }

multi __test-subtest(&tests, $description = '') {
    my $outer = __current-run();
    my $run = __TestRun.new(indent => $outer.indent ~ '    ', excuse => $outer.next-excuse, skippable => &tests ~~ Routine);
    $outer.comment($description ?? "Subtest: $description" !! 'Subtest', :!error);
    @__runs.push($run);
    {
        LEAVE @__runs.pop;
        tests();
        $run.finish unless $run.is-done;
        CATCH { when __SubtestSkipped { } }
    }
    $outer.record($run.passed-all && $run.planned == $run.ran, $description)
}

sub __test-pass($description = '') { __verdict(True, $description) }
sub __test-flunk($description = '') { __verdict(False, $description) }
sub __test-ok(Mu $condition, $description = '') { __verdict($condition, $description) }
sub __test-nok(Mu $condition, $description = '') { __verdict(!$condition, $description) }

# Type objects are compared by identity, and anything else as text.
sub __is-alike(Mu $got, Mu $expected) {
    return $got.defined && ?($got eq $expected) if $expected.DEFINITE;
    !$got.defined && $got.WHAT =:= $expected.WHAT && !$got.DEFINITE
}

sub __quoted-or-type(Mu $value) { $value.defined ?? "'$value'" !! "({$value.^name})" }

sub __test-is(Mu $got, Mu $expected, $description = '') {
    __verdict(__is-alike($got, $expected), $description, { __expected-and-got(__quoted-or-type($expected), __quoted-or-type($got)) })
}

sub __test-isnt(Mu $got, Mu $expected, $description = '') {
    __verdict(!__is-alike($got, $expected), $description, { __expected-and-got("anything except '{$expected.raku}'", "'{$got.raku}'") })
}

sub __test-is-deeply(Mu $got is copy, Mu $expected is copy, $description = '') {
    $got = $got.cache if $got.DEFINITE && $got.WHAT ~~ Seq;
    $expected = $expected.cache if $expected.DEFINITE && $expected.WHAT ~~ Seq;
    __verdict($got eqv $expected, $description, { __expected-and-got($expected.raku, $got.raku) })
}

multi __test-is-approx(Numeric $got, Numeric $expected, Numeric $abs-tol, $description = '') {
    __test-is-approx($got, $expected, ~$description, :$abs-tol)
}

multi __test-is-approx(Numeric $got, Numeric $expected, Str $description = '', :$abs-tol is copy, :$rel-tol is copy) {
    ($expected.abs < 1e-6 ?? ($abs-tol = 1e-5) !! ($rel-tol = 1e-6)) unless $abs-tol.defined || $rel-tol.defined;
    my $difference = ($got - $expected).abs;
    my $relative = $difference && $difference / ($got.abs max $expected.abs);
    my @excesses;
    for ('absolute', $abs-tol, $difference), ('relative', $rel-tol, $relative) -> ($kind, $tolerance, $actual) {
        next if !$tolerance.defined || $actual <= $tolerance;
        @excesses.push: "\nmaximum $kind tolerance: $tolerance\nactual $kind difference: $actual";
    }
    __verdict(!@excesses, $description, { "    expected approximately: $expected\n                       got: $got" ~ @excesses.join })
}

sub __test-isa-ok(Mu $value, Mu $type, $description = "The object is-a '{$type.raku}'") {
    my $is-a = $type ~~ Str:D ?? $value.isa($type) !! Metamodel::Primitives.is_type($value, $type.WHAT);
    __verdict($is-a, $description, { "Actual type: {$value.^name}" })
}

sub __test-does-ok(Mu $value, Mu $role, $description = "The object does role '{$role.raku}'") {
    __verdict($value.does($role), $description, { "Type: {$value.^name} doesn't do role {$role.raku}" })
}

sub __test-can-ok(Mu $value, Str $name, $description?) {
    my $subject = $value.defined ?? 'An object of type' !! 'The type';
    __verdict($value.^can($name), $description // "$subject '{$value.WHAT.raku}' can do the method '$name'")
}

sub __test-like(Str() $got, Regex:D $pattern, $description = "text matches {$pattern.raku}") {
    __verdict($got ~~ $pattern, $description, { "expected a match with: {$pattern.raku}\n                  got: {$got.raku}" })
}

sub __test-unlike(Str() $got, Regex:D $pattern, $description = "text does not match {$pattern.raku}") {
    __verdict($got !~~ $pattern, $description, { "expected no match with: {$pattern.raku}\n                   got: {$got.raku}" })
}

# What running `code` throws, or an undefined value.
sub __thrown-by(&code) { try { code(); Nil }; $! }

# As in Rakudo, this text sees none of the program's lexicals, and declares its packages inside `Test`.
module __TestModule {
    BEGIN __TestModule.^set_name('Test');
    our sub evaluate($code) { EVAL $code }
}

sub __evaluate-apart($code) { __TestModule.WHO<&evaluate>($code) }
sub __test-dies-ok(&code, $description = '') { __verdict(__thrown-by(&code).defined, $description) }

sub __test-lives-ok(&code, $description = '') {
    my $error = __thrown-by(&code);
    __verdict(!$error.defined, $description, { ~$error })
}

sub __test-eval-dies-ok(Str $code, $description = '') { __test-dies-ok({ __evaluate-apart($code) }, $description) }

sub __test-eval-lives-ok(Str $code, $description = '') {
    my $error = __thrown-by({ __evaluate-apart($code) });
    __verdict(!$error.defined, $description, { "Error: $error" })
}

# The compiler gives each routine from here on the place where it is named, as its first argument.
sub __given-context(&routine, Mu \context) { sub (|arguments) { routine(context, |arguments) } }

sub __test-cmp-ok(Mu \context, Mu \got, $operator, Mu \expected, $description = '') {
    my $compare = $operator ~~ Callable ?? $operator !! __indirect(context, '&', "infix:<$operator>");
    return __verdict(False, $description, { "Could not use '{$operator.raku}' as a comparator." }) without $compare;
    __verdict($compare(got, expected), $description, {
        "expected: {expected.raku}\n matcher: '{$compare.name || $compare.^name}'\n     got: {got.raku}"
    })
}

sub __test-throws-like(Mu \context, $code, $type, $description?, *%matchers) {
    die "Cannot use Bool as Matcher with '.{.key}'.  Did you mean to use \$_ inside a block?" if .value ~~ Bool:D for %matchers;
    my $claim = $code ~~ Callable ?? 'code dies' !! "'$code' died";
    __test-subtest({
        __test-plan(2 + %matchers);
        $code ~~ Callable ?? $code() !! __eval(context, $code);
        __verdict(False, $claim);
        __test-skip('Code did not die, can not check exception', 1 + %matchers);
        # The exception is examined before the stack unwinds, since its methods may read dynamic variables.
        CATCH { default { __verdict(True, $claim); __examine($_, $type, %matchers) } }
    }, $description // "did we throws-like {$type.^name}?")
}

sub __examine($error, $type, %matchers) {
    my $explain = { "Expected: {$type.^name}\nGot:      {$error.^name}\nException message: {$error.message}" };
    return __test-skip('wrong exception type', +%matchers) unless __verdict($error ~~ $type, "right exception type ({$type.^name})", $explain);
    for %matchers.kv -> $name, Mu $wanted {
        my \got = $error."$name"();
        __verdict(got ~~ $wanted, ".$name matches {$wanted.gist}", {
            "Expected: {$wanted ~~ Str:D ?? $wanted !! $wanted.raku}\nGot:      {got.gist}"
        });
    }
}

sub __test-fails-like(Mu \context, $code, $type, $description?, *%matchers) {
    __test-subtest({
        __test-plan(2);
        my \result = $code ~~ Callable ?? $code() !! __eval(context, $code);
        __test-isa-ok(result, Failure, 'code returned a Failure');
        __test-throws-like(context, { result.sink }, $type, 'Failure threw when sunk', |%matchers);
        CATCH {
            default {
                my $surprise = "expected code to fail but it threw {.^name} instead";
                __test-flunk($surprise);
                __test-skip($surprise);
            }
        }
    }, $description // "did we fails-like {$type.^name}?")
}

sub __test-use-ok(Str $name, $description = "$name module can be use-d ok") {
    my $error = __thrown-by({ __evaluate-apart("use $name") });
    __verdict(!$error.defined, $description, { ~$error })
}
