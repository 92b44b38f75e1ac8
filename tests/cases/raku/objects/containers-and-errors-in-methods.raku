class Box {
    has $!content = 1;
    method open { return-rw $!content }
    method peek { $!content }
}
my $box = Box.new;
$box.open = 2;
try $box.peek = 3;
say $box.peek, ' ', $!.^name;

# An attribute that is bound from a missing argument gets Any, which its type may refuse.
class Typed { has Int $.n; submethod BUILD(:$!n) { } }
try Typed.new;
say $!.^name;

# CATCH leaves $! alone.
try die 'first';
{ die 'second'; CATCH { default { say .message } } }
say $!.message;

try Int('many');
say $!.^name;

class Label is Str { has $.size = 3; method new($text) { self.bless(value => $text) } }
say Label.new('top'), ' ', Label.new('top').size;

class Base { method step($n = 0) { 'base' } }
class Stepper is Base {
    multi method step(Int $n) { samewith() }
    multi method step() { callsame }
}
say Stepper.step(1), ' ', Stepper.step;
say Base.WHO, ' ', (method () { }).name, ' ', Hash.HOW.^name;
