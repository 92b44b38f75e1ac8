# Exception and Failure. When the engine throws an exception it supplies the message.

class CX::Warn does X::Control {
    has $.message;
    lacking <UPGRADE-RAT>;
}

class Exception {
    has $!ex;
    has $!bt;
    from 'control::EXCEPTION_METHODS', <throw rethrow resume>;
    lacking <UPGRADE-RAT reset-backtrace vault-backtrace>;
    unlisted <new>;

    # Where it is called by name, the compiler also makes the caller return.
    method fail(Exception:D:) { __failure(self) }
    method new(:$engine-message, *%_) {
        my \exception = self.bless(|%_);
        __tell(exception, $_) with $engine-message;
        exception
    }
    method message() { $!ex // Nil }
    multi method Str(Exception:D:) { ~(self.message // "Something went wrong in ({self.^name})") }
    method die(Exception:D:) { self.throw }
    method Failure(Exception:D:) { __failure(self) }
    method backtrace(Exception:D:) { __as-backtrace($!bt) }
    method is-compile-time() { False }
    multi method gist(Exception:D:) { (self.message // "Died with {self.^name}") ~ ($!bt ?? "\n" ~ __as-backtrace($!bt) !! '') }
}

class Failure is Nil {
    has $!exception;
    has $!backtrace;
    describes <int $!handled>;
    has $!__handled;
    from 'Any', <Bag BagHash Mix MixHash Set SetHash iterator*>;
    from 'Mu', <Capture>;
    from 'Cool', <Num>;
    lacking <DESTROY STORE UPGRADE-RAT mess>;

    multi method new(|arguments) { __failure(__exception(|arguments)) }
    method exception(Failure:D:) { $!exception }
    method handled(Failure:D:) is rw { $!__handled //= False }
    multi method defined(Failure:D:) { $!__handled = True; False }
    multi method Bool(Failure:D:) { $!__handled = True; False }
    method self(Failure:D:) { $!__handled ?? self !! $!exception.throw }
    method sink(Failure:D:) { $!exception.throw unless $!__handled; Nil }
    multi method gist() { self.DEFINITE ?? $!__handled ?? '(HANDLED) ' ~ $!exception.message !! $!exception.throw !! '(Failure)' }
    multi method raku(Failure:D:) { 'Failure.new(exception => ' ~ $!exception.raku ~ ')' }
    multi method Str(Failure:D:) { $!exception.throw }
    method Numeric(Failure:D:) { $!exception.throw }
    method Int(Failure:D:) { $!exception.throw }
    multi method list(Failure:D:) { $!exception.throw }
    method AT-POS(Failure:D: |) { self }
    method AT-KEY(Failure:D: |) { self }
    method CALL-ME(Failure:D: |) { $!exception.throw }
    method FALLBACK(Failure:D: |) { $!exception.throw }
    method backtrace(Failure:D:) { __as-backtrace($!backtrace || __backtrace()) }
    method Failure(Failure:D:) { self }
}

# For an exception whose message only the engine words.
role __Told {
    method message() { self.Exception::message // __not-supported("the message of an {self.^name} that the program made") }
    multi method gist(Exception:D:) { ("===SORRY!=== Error while compiling\n" if self.is-compile-time) ~ self.Exception::gist }
}

sub __stub($message) { X::StubCode.new(:$message) }
sub __warning($message) { CX::Warn.new(:$message, engine-message => $message) }
sub __tell(\exception, $message) { Exception.^get_attribute_for_usage('$!ex').set_value(exception, $message) }

# What a program declares as `X::...` goes here, wherever it stands.
package X { }

sub __fails-caller(Mu \invocant) { invocant ~~ Exception:D && invocant.^find_method('fail').package =:= Exception }
