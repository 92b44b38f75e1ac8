# Loading modules, and what they are told of their distribution.

class CompUnit::DependencySpecification {
    has str $.short-name is required;
    has str $.from = 'Perl6';
    has $.version-matcher = True;
    has $.auth-matcher = True;
    has $.api-matcher = True;

    method Str(CompUnit::DependencySpecification:D:) { $!short-name }
}

class __Distribution does Distribution {
    has $.prefix;
    has %.meta;

    method content($) { __not-supported('files, such as the content of a distribution') }
}

sub __distribution() {
    my ($folder, $metadata) = __module() // return Nil;
    my %meta = $metadata // %(name => $folder, ver => '*', api => '*', auth => '', provides => {});
    %meta<ver> //= %meta<version>;
    __Distribution.new(prefix => ($folder || '.').IO, :%meta)
}

# Each is only a path, since no file can be read.
class __Resources does Associative {
    has $.folder;
    method AT-KEY($name) { $!folder.add('resources').add($name) }
}
sub __resources() { __Resources.new(folder => ((__module() // return Nil)[0] || '.').IO) }

# Whether a distribution's metadata has the `:ver`, `:auth` and `:api` that were asked for.
sub __satisfies(\wanted, %meta) {
    for wanted.hash.kv -> $name, \matcher {
        my $given = $name eq 'ver' ?? %meta<ver> // %meta<version> !! %meta{$name};
        return False unless $name eq 'auth' ?? ($given // '') ~~ matcher
            !! Version.new($given // 0) ~~ (matcher ~~ Str ?? Version.new(matcher) !! matcher);
    }
    True
}

sub __require-module($name) { $name eq 'Test' ?? {} !! __require(~$name) }

sub __required-symbol(%exported, $name) is raw {
    X::Import::MissingSymbols.new(missing => ($name,), engine-message => "Trying to import from a module, but the following symbols are missing: $name").throw
        unless %exported{$name}:exists;
    %exported{$name}
}

# A module need not declare a package of its own name.
sub __required-package(Mu \context, $name) {
    my \found = __meaning(context, "GLOBAL::$name") || __meaning(context, ~$name);
    found ?? found[0] !! Metamodel::PackageHOW.new_type(name => ~$name)
}

# Code that mentions NativeCall loads. Calling into a library is refused.
sub __use-NativeCall() {
    my sub refuse(|) { __not-supported('NativeCall') }
    my multi trait_mod:<is>(Routine \routine, :$native!) { routine.wrap(&refuse) }
    my multi trait_mod:<is>(Routine, :symbol(:nativeconv(:$mangled))!) { }
    my multi trait_mod:<is>(Mu, :$encoded!) { }
    my %names = '&trait_mod:<is>' => &trait_mod:<is>;
    %names{"&$_"} := &refuse for <nativecast nativesizeof cglobal explicitly-manage refresh guess_library_name>;
    %names{$_} := int64 for <long longlong ssize_t>;
    %names{$_} := uint64 for <ulong ulonglong size_t>;
    %names<bool> := int8;
    for <Pointer CArray void> -> $name {
        my \type = Metamodel::ClassHOW.new_type(name => "NativeCall::Types::$name");
        type.^add_meta_method('parameterize', __as-the-programs(anon method (Mu \base, |) { base }));
        type.^add_method('new', anon method (|) { refuse });
        %names{$name} := type.^compose;
    }
    %names<OpaquePointer> := %names<Pointer>;
    %names
}
