# Where a program is, or was when it threw an exception. What would show Rakudo's own frames is lacking.

class Backtrace {
    has Mu $!bt is built;
    has Mu $!frames;
    describes <Int $!bt-next>;
    from 'Any', <first* flat* map*>;
    lacking <
        RAKUDO_VERBOSE_STACKFRAME first-none-setting-line next-interesting-index outer-caller-idx AT-POS full
        summary
    >;

    multi method new(Int $skipped = 0) { self.bless(bt => __backtrace().skip(2 * $skipped).List) }
    multi method list(Backtrace:D:) {
        $!frames //= $!bt.map(-> \code, \place {
            my ($file, $line) = __locate(place);
            Backtrace::Frame.new($file, $line, code, ++$ * 2 == $!bt ?? '<unit>' !! code.name)
        }).List;
        $!frames<>
    }
    multi method Str(Backtrace:D:) { self.list.join }
    multi method gist(Backtrace:D:) { "Backtrace({self.list.elems} frame{'s' if self.list != 1})" }
    method nice(Backtrace:D: :$oneline) { $oneline ?? ~(self.list.first(*.is-routine) // self.list.tail) !! self.Str }
    method concise(Backtrace:D:) { self.list.grep(*.is-routine).join }
    method is-runtime(Backtrace:D:) { True }
}

class Backtrace::Frame {
    has Str $.file;
    has Int $.line;
    has Mu $.code;
    has Str $.subname;

    multi method new($file, $line, Mu $code, $subname) { self.bless(:$file, :$line, :$code, :$subname) }
    multi method Str(Backtrace::Frame:D:) { "  in {self.subtype} $!subname at $!file line $!line\n" }
    method subtype() { $!code.^mixin_base.^name.lc }
    method package() { $!code.package }
    method is-routine() { $!code ~~ Routine }
    method is-hidden() { False }
    method is-setting() { False }
}

role __Located {
    method file(Code:D:) { __locate(__place(self) // __not-supported('the place of a built-in routine'))[0] }
    method line(Code:D:) { __locate(__place(self) // __not-supported('the place of a built-in routine'))[1] }
}

sub __as-backtrace(\places) { places ?? Backtrace.bless(bt => places) !! Nil }
sub callframe($level = 0) { CallFrame.new($level) }

class CallFrame {
    describes <Mu $!annotations>;
    has Mu $!my is built;
    lacking <SET-SELF callframe deprecate-IO-dash language-revision my>;

    method new($level = 0) { self.bless(my => Backtrace.new.list[$level] // __not-supported("Rakudo's own call frames")) }
    method file() { $!my.file }
    method line() { $!my.line }
    method code() { $!my.code }
    method annotations() { Map.new((file => self.file, line => ~self.line)) }
    multi method gist(CallFrame:D:) { "{self.file} at line {self.line}" }
}
