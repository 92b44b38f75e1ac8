# What the compiler calls for the rarer parts of the language.

class HyperWhatever {
    from 'Mu', <Capture>;
    unlisted <Numeric>;

    multi method new(|) { X::Cannot::New.new(class => self, engine-message => "Cannot make a {self.^name} object using .new").throw }
    multi method ACCEPTS(HyperWhatever:D: Mu \topic) { True }
    multi method raku(HyperWhatever:D:) { '**' }
    multi method Numeric(HyperWhatever:D:) { __not-supported('making code of an expression with **') }
}

constant __HYPER-WHATEVER = HyperWhatever.CREATE;

sub __hyper-whatever() { __HYPER-WHATEVER }
sub __hyper-prefix(&operator, Mu \operand) { operand.deepmap(&operator) }
sub __hyper-invoke(Mu \target, |arguments) { target.deepmap(-> Mu \code { code.(|arguments) }) }
# A program's own candidates of these leave the rest to them.
sub postcircumfix:<[ ]>(Mu \target, |index) is raw { index == 2 ?? (__index(target, index[0]) = index[1]) !! __index(target, |index) }
sub postcircumfix:<{ }>(Mu \target, |key) is raw { key == 2 ?? (__key(target, key[0]) = key[1]) !! __key(target, |key) }
sub circumfix:<[ ]>(+values) { values.Array.clone }
sub __object-hash(\entries) { my Mu %hash{Any} = entries.map({ $_ ~~ List ?? .Slip !! $_ }); %hash }
sub __feed(\sink, \source) { sink.append(source.list); sink }

# `$grid[1;2]` is compiled as two subscripts, but an object's own `AT-POS` may want both indexes at once.
class __Indexes {
    has ($.target, $.count, @.given);

    method AT-POS(\index) is raw { @!given + 1 < $!count ?? self.clone(given => (|@!given, index)) !! $!target.AT-POS(|@!given, index) }
    method ASSIGN-POS(\index, Mu \value) is raw { $!target.ASSIGN-POS(|@!given, index, value) }
    method EXISTS-POS(\index) { $!target.EXISTS-POS(|@!given, index) }
    method DELETE-POS(\index) { $!target.DELETE-POS(|@!given, index) }
    method elems() { $!target.elems }
}
sub __gathering-indexes(Mu \target, $count) is raw {
    my \takes-all = -> \code { code.package !=:= Any && code.count > $count && !code.signature.params.first(*.capture) };
    target.^lookup('AT-POS').candidates.first(takes-all) ?? __Indexes.new(:target(target), :$count) !! target
}

sub __slice-dimensions($keyed, Mu \target, **@indexes is raw) is raw {
    my $level := (target,);
    for @indexes -> \index {
        $level := __items($level.map(-> Mu \row {
            my \found = __slice($keyed, row, index);
            index ~~ Whatever || __flattens(index) ?? found.Slip !! found
        }));
    }
    $level
}

# `\turns` counts from when it turned on, and is undefined while it is off.
sub __flip-flop(\turns, Mu \topic, &on, \off, $operator) {
    my \starts = !turns && on(topic);
    return Nil unless turns || starts;
    my \count = (turns // 0) + 1;
    my \ends = off && !(starts && $operator.contains('fff')) && off.(topic);
    turns = ends ?? Nil !! count;
    starts && $operator.starts-with('^') || ends && $operator.ends-with('^') ?? Nil !! count
}

sub __check-condition(Mu \holds, $phaser, $condition) {
    X::Phaser::PrePost.new(:$phaser, :$condition,
        engine-message => ($phaser eq 'PRE' ?? 'Precondition' !! 'Postcondition') ~ " '{$condition.trim}' failed").throw unless holds;
    Nil
}

sub __has-signature(&code, Signature \wanted) { wanted.ACCEPTS(&code.signature) }
sub __wrapped(\value, \bits, \signed) { my \offset = signed ?? 2 ** (bits - 1) !! 0; (value + offset) % 2 ** bits - offset }
sub __joined-payload(\parts, $text) { parts but role { method Str() { $text } } }

sub __is-DEPRECATED(Mu \target, \instead) {
    my \advice = instead ~~ Bool ?? 'something else' !! instead;
    target does role is-DEPRECATED { method DEPRECATED() { advice } } if target.DEFINITE;
}

sub __mark(&routine, $trait) {
    &routine does do given $trait {
        when 'pure' { my role is-pure { method is-pure() { True } } }
        when 'nodal' { my role is-nodal { method nodal() { True } } }
        when 'hidden-from-backtrace' { my role is-hidden-from-backtrace { method is-hidden-from-backtrace() { True } } }
        when 'hidden-from-USAGE' { my role is-hidden-from-USAGE { method is-hidden-from-USAGE() { True } } }
        when 'test-assertion' { my role is-test-assertion { method is-test-assertion() { True } } }
        default { my role is-implementation-detail { method is-implementation-detail() { True } } }
    }
}

sub __refuse-adverbs(Mu \target, @adverbs) {
    my @nogo = @adverbs.grep(*.value.defined).map(*.key);
    my $source = __container-name(target) || target.^name;
    X::Adverb.new(what => 'element access', :$source, :@nogo,
        engine-message => "Unsupported combination of adverbs ({@nogo.map({ "'$_'" }).join(', ')}) passed to element access on '$source'.").throw
}

sub __one-after-another(&first, &second) { -> { first(); second() } }
sub __last-statement(|values) is raw { values[values.elems - 1] }

sub __is-cached(&routine, $) {
    my %results;
    &routine.wrap(-> |arguments { my \key = arguments.gist; %results{key}:exists ?? %results{key} !! (%results{key} := callsame) });
}

sub __is-repr(Mu \type, $name) { __set-representation(type, $name) unless $name eq 'P6opaque' }

class PseudoStash is Map {
    describes <Mu $!ctx int $!mode>;
    has $!__context;
    has $!__path;
    from 'Mu', <WHICH*>;
    from 'Any', <sort>;
    lacking <BIND-KEY new-from-ctx>;
    unlisted <__find __at gist>;

    method new() { __not-supported('PseudoStash.new') }
    method __at(Mu \context, $path) { $!__context := context; $!__path = $path; self }
    method __find($name) {
        return (__pseudo-stash($!__context, $name),) if $name eq 'MY' | 'CORE' | 'SETTING';
        return __meaning($!__context, "CORE::$name") if $!__path eq 'CORE' | 'SETTING';
        __not-supported("looking up $name in $!__path") unless $!__path eq '' | 'LEXICAL' | 'MY' | 'OUTER' | 'OUTERS' | 'UNIT' || $name.substr(1, 1) eq '*';
        $!__path eq 'MY' | 'OUTER' && !self.keys.first($name) ?? () !! __meaning($!__context, $name)
    }
    multi method AT-KEY(PseudoStash:D: Str() $name) is raw {
        my \found = self.__find($name);
        found ?? found[0] !! __revision() < 3 ?? Nil !! Failure.new(X::NoSuchSymbol.new(symbol => $name, engine-message => "No such symbol '$name'"))
    }
    multi method ASSIGN-KEY(PseudoStash:D: Str() $name, Mu \value) { self.AT-KEY($name) = value }
    method EXISTS-KEY(PseudoStash:D: Str() $name) { ?self.__find($name) }
    method pairs() {
        __not-supported("listing all of {$!__path}::") unless $!__path eq 'MY' | 'OUTER' | 'UNIT' | 'LEXICAL' | '';
        __entries($!__context).Seq
    }
    method keys() { self.pairs.map(*.key) }
    method values() { self.pairs.map(*.value) }
    method kv() { self.pairs.map(*.kv.Slip) }
    multi method elems(PseudoStash:D:) { self.pairs.elems }
    method gist(PseudoStash:D:) { __not-supported('showing a pseudo-package') }
}

sub __pseudo-stash(Mu $context is copy, $path) {
    $context = __outer-context($context) // $context if $path eq 'OUTER' | 'OUTERS';
    while $path eq 'UNIT' && __outer-context($context).DEFINITE { $context = __outer-context($context) }
    PseudoStash.CREATE.__at($context<>, $path)
}

# Another frame's variable cannot be rebound. Assigning does the same for a single value that is in no container.
sub __bind-dynamic(Mu \value, Mu \variable) is raw {
    __not-supported("binding a list to another routine's dynamic variable") if value ~~ Iterable:D || !__is-item(variable);
    variable = value
}
