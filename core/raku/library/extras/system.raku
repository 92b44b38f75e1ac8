# What a program runs on.

class Collation is unimplemented {
    describes <int $!collation-level Mu $!Country>;
    lacking <check collation-level gist primary quaternary secondary set tertiary>;
}

class Compiler does Systemic {
    describes <Mu $!id Mu $!release Mu $!codename>;
    lacking <codename flavor id* release supports-op verbose-config>;

    method backend() { 'moar' }
    method TWEAK(|) { }
}

class Distro does Systemic {
    describes <Str $!release Bool $!is-win Str $!path-sep>;
    lacking <release>;

    method is-win() { False }
    method path-sep() { ':' }
    method cur-sep() { ',' }
    method TWEAK(|) { }
}

class Kernel does Systemic {
    describes <
        Str $!release Str $!hardware Str $!arch Int $!bits Mu $!uname Positional @!signals Mu
        $!signals-setup-lock Mu $!signals-setup Associative %!signals-by-Str Mu $!signals-by-Str-setup
    >;
    lacking <
        arch archname cpu-cores-but-one cpu-usage free-memory hardware hostname raku* release signal* signals
        total-memory version
    >;

    method name() { 'unknown' }
    method bits() { 64 }
    method endian() { LittleEndian }
    method cpu-cores() { 1 }
}

class Perl is unimplemented { lacking <new> }

class Raku does Systemic {
    describes <Compiler $!compiler>;
    lacking <DISTROnames KERNELnames VMnames legacy>;

    method compiler() { Compiler.new(name => 'rakudo', auth => 'Yet Another Society', version => v2026.07) }
    method version() { (v6.c, v6.d, v6.e.PREVIEW)[__revision() - 1] }
    method TWEAK(|) { }
}

role Systemic {
    has Str $.name = 'unknown';
    has Str $.auth = 'unknown';
    has Version $.version = Version.new('unknown');
    describes <Blob $!signature>;
    has Str $.desc;
    lacking <signature>;

    multi method gist(Systemic:D:) { $!name ~ (" ({self.version})" if self.version) }
    method Str() { $!name }
}

class Unicode is unimplemented {
    describes <Version $!version Bool $!NFG>;
    lacking <NFG* version*>;
}

class VM does Systemic {
    describes <Mu $!config Mu $!prefix Mu $!precomp-ext Mu $!precomp-target>;
    lacking <
        config osname* own-up platform-library-name precomp-ext precomp-target prefix remote-debugging
        request-garbage-collection
    >;

    method TWEAK(|) { }
}

constant $__RAKU = Raku.new(name => 'Raku', auth => 'Yet Another Society');
constant $__PERL = $__RAKU;
constant $__VM = VM.new(name => 'moar', auth => 'The MoarVM Team', version => v2026.07);
constant $__DISTRO = Distro.new;
constant $__KERNEL = Kernel.new;
constant $__PROGRAM-NAME = __program-name();
constant $__PROGRAM = __program-name().IO;
constant $__CWD = __working-folder().IO;
constant $__SPEC = IO::Spec::Unix;
