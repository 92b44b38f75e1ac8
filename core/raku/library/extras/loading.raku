# How Rakudo finds and loads code. It is only described.

class CompUnit is unimplemented {
    describes <
        Str:D $!from Str:D $!short-name Version $!version Str $!auth Version $!api CompUnit::Repository:D $!repo
        Str:D $!repo-id CompUnit::Handle $!handle Bool:D $!precompiled Distribution $!distribution ValueObjAt
        $!WHICH
    >;
    lacking <Str* WHICH* api auth distribution from gist* handle precompiled repo repo-id short-name unit version>;
}

role CompUnit::PrecompilationRepository {
    describes <Bool $!may-precomp>;
    lacking <load may-precomp try-load>;
}

role CompUnit::Repository {
    describes <CompUnit::Repository $!next-repo>;
    lacking <id load loaded need next-repo precomp-repository precomp-store repo-chain resolve>;
}

class CompUnit::Repository::FileSystem does CompUnit::Repository::Locally does CompUnit::Repository is unimplemented {
    describes <
        Mu $!loaded-lock Associative %!loaded Mu $!seen-lock Mu $!seen Mu $!precomp Mu $!id Mu $!precomp-stores
        Mu $!precomp-store Mu $!distribution Mu $!files-prefix Positional @!extensions
    >;
    lacking <
        TWEAK candidates* distribution extensions files* id load loaded need precomp-repository precomp-store
        resolve resource short-id
    >;
}

class CompUnit::Repository::Installation does CompUnit::Repository::Locally does CompUnit::Repository::Installable is unimplemented {
    describes <
        Mu $!lock Mu $!loaded Mu $!seen Mu $!dist-metas Mu $!precomp Mu $!id Int $!version Mu $!precomp-store Mu
        $!precomp-stores Associative %!config
    >;
    lacking <
        TWEAK id can-install candidates* change-wrapper-mode config distribution files* generate-bin-wrapper
        install name resource short-id uninstall upgrade-repository writeable-path
    >;
}

class CompUnit::Repository::Unknown does CompUnit::Repository is unimplemented {
    describes <Str $!path-spec Mu $!short-name>;
    lacking <Str id loaded need path-spec short-name>;
}

role Distribution {
    method content() { ... }
    method meta() { ... }
}

class Distribution::Hash does Distribution::Locally is unimplemented {
    describes <Mu $!meta>;
    lacking <meta new raku*>;
}

role Distribution::Locally does Distribution {
    describes <IO::Path $!prefix>;
    lacking <content prefix>;
}

class Distribution::Path does Distribution::Locally is unimplemented {
    describes <Associative %!meta IO::Path $!meta-file>;
    lacking <TWEAK meta meta-file new raku*>;
}

class Distribution::Resource is unimplemented {
    describes <Mu $!repo Mu $!repo-name Mu $!dist-id Mu $!key>;
    lacking <
        IO Str* absolute basename comb copy dirname dist-id extension is-absolute is-relative key lines open
        parts platform-library-name relative repo repo-name resolve slurp split volume words
    >;
}

role CompUnit::Repository::Locally {
    describes <IO::Path $!prefix Str $!abspath ValueObjAt $!WHICH Str $!path-spec>;
    lacking <Str* WHICH* abspath gist* id new path-spec prefix raku* source-file>;
    method short-id() { ... }
}

role CompUnit::Repository::Installable does CompUnit::Repository {
    lacking <installed>;
    method can-install() { ... }
    method install() { ... }
}
