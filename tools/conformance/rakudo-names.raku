# Lists the names that Rakudo has, so that the engine can tell a name that it lacks from one that
# does not exist:
#
#     raku tools/conformance/rakudo-names.raku > core/raku/src/setting/rakudo-names.txt
#
# The line `CORE:` has every core symbol. Each other line has the own public methods of a type
# that the engine's source names, since any other would only add to the download. So run it after adding a type.

use nqp;

# Programs here can have no instance of these.
my $out-of-reach = rx/^ [
    | IO | Proc | Thread | Lock | Semaphore | Supplier | Supply | Tap | Channel | Promise | Await
    | CompUnit | Distr | CurrentThread | Scheduler | Cancellation | Encoding | Pod | Perl | VM | Kernel
    | Systemic | Hyper <[CS]> | Race | Parallel | Grammar | Collation | NF | Uni | utf | buf | blob
    | array | Date | REPL | Slang | Signal | Protocol | Socket | Seek | FileChange | Compiler | Deprecation
] /;

# Rakudo's own workings, and packages that only lead back to other scopes.
my $internal = rx/^ [ Rakudo | NQP | ContainerDescriptor | CORE | EXPORT | GLOBAL | PROCESS | '!' | '$=' | '$?' ] /;

my %symbols;

sub collect(Str $prefix, Mu $stash) {
    for $stash.keys.grep(none $internal) -> $key {
        my $name = $prefix ~ $key;
        next if $prefix && $key !~~ /^ <:L>/ || $name ~~ /^ Array '::'/;
        %symbols{$name} := my Mu $value = $key ~~ /^ <:L>/ ?? (try $stash{$key}) !! Nil;
        next if $value.DEFINITE || $value.^name ne $name | "Perl6::$name";
        collect("{$name}::", $value.WHO) if (try $value.WHO.keys);
    }
}

sub own-methods(Mu $type) {
    my Mu $owner := $type.HOW ~~ Metamodel::ParametricRoleGroupHOW ?? $type.^candidates[0] !! $type;
    my Mu $how := $owner.HOW;
    my @names;
    for <method_table submethod_table> -> $table {
        @names.append: nqp::hllize($how."$table"($owner)).keys if nqp::can($how, $table);
    }
    if nqp::can($how, 'multi_methods_to_incorporate') {
        @names.push: .name for nqp::hllize($how.multi_methods_to_incorporate($owner));
    }
    @names.grep(/^ <:L> \S* $/).grep(none <BUILDALL POPULATE>).unique.sort
}

collect '', CORE::;

my @dynamic = <
    $*ARGFILES @*ARGS $*COLLATION $*CWD $*DEFAULT-READ-ELEMS $*DISTRO %*ENV $*ERR $*EXECUTABLE
    $*EXECUTABLE-NAME $*GROUP $*HOME $*IN $*INIT-INSTANT $*KERNEL $*OUT $*PERL $*PID $*PROGRAM
    $*PROGRAM-NAME $*RAKU $*RAT-OVERFLOW $*REPO $*SCHEDULER $*SPEC $*STACK-ID $*THREAD $*TMPDIR
    $*TOLERANCE $*TZ $*USAGE $*USER $*VM
>;
put 'CORE: ', (|%symbols.keys.grep({ !/\s/ }), |@dynamic).unique.sort;

sub sources(IO::Path $path) { $path.d ?? |$path.dir.map(&sources) !! $path.extension eq 'txt' ?? Empty !! $path.slurp }
my $named = sources($?FILE.IO.parent(2).add('core/raku/src')).join(' ').comb(/ [\w+]+ % '::' /).Set;

for %symbols.keys.grep(/^ <:L>/).grep(none $out-of-reach).sort -> $name {
    next unless $named{$name} || $name.starts-with('Metamodel::');
    my Mu $type := %symbols{$name}<>;
    next if $type.DEFINITE || $type.^name ne $name | "Perl6::$name";
    my @methods = own-methods($type);
    put "$name: @methods[]" if @methods;
}
