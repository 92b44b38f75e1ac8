# Paths as text. Nothing here looks at a file.

class IO::Path is Cool does IO {
    describes <IO::Spec $!SPEC>;
    has Str $!CWD is built;
    has Str $!path is built;
    describes <Mu $!is-absolute Mu $!os-path Mu $!parts>;
    lacking <
        CHECKSUM accessed changed chdir* chmod chown comb copy created d dev devtype dir* dir-with-entries* e f
        from-dash group inode l lines link mkdir mode modified move open parts prefix-for-dir r readlink rename
        resolve rmdir rw rwx s slurp* split spurt* symlink unlink user w watch words x z
    >;

    multi method new(Str(Cool) $path, :$CWD = __working-folder(), :$SPEC) {
        die 'Must specify a non-empty string as a path' unless $path;
        self.bless(:$path, CWD => ~$CWD)
    }
    multi method new(:$basename!, :$dirname = '.', :$volume, *%rest) { self.new(__joined-path($dirname, $basename), |%rest) }
    multi method Str(IO::Path:D:) { $!path }
    multi method gist(IO::Path:D:) { '"' ~ (self.is-absolute ?? self.absolute !! $!path) ~ '".IO' }
    multi method raku(IO::Path:D:) { "{self.^name}.new({$!path.raku}, :SPEC(IO::Spec::Unix), :CWD({$!CWD.raku}))" }
    multi method IO() { self }
    multi method ACCEPTS(IO::Path:D: Cool:D \topic) { topic.IO.absolute eq self.absolute }
    method Numeric(IO::Path:D:) { self.basename.Numeric }
    method path(IO::Path:D:) { $!path }
    method CWD(IO::Path:D:) { $!CWD }
    method SPEC() { IO::Spec::Unix }
    method volume(IO::Path:D:) { '' }
    method is-absolute(IO::Path:D:) { $!path.starts-with('/') }
    method is-relative(IO::Path:D:) { !self.is-absolute }
    multi method absolute(IO::Path:D: $base = $!CWD) { __clean-path(self.is-absolute ?? $!path !! "$base/$!path") }
    method relative(IO::Path:D: $base = __working-folder()) {
        my (\own, \other) = (self, $base.IO).map({ .absolute.split('/', :skip-empty).List });
        my \shared = (0 .. own.elems).first({ $_ == own.elems || $_ == other.elems || own[$_] ne other[$_] });
        (|('..' xx other - shared), |own.skip(shared)).join('/') || '.'
    }
    method cleanup(IO::Path:D:) { self.cloned-with-path(__clean-path($!path)) }
    method cloned-with-path(IO::Path:D: $path) { self.new($path, :$!CWD) }
    method basename(IO::Path:D:) { $!path.split('/', :skip-empty).tail // '/' }
    method dirname(IO::Path:D:) { $!path.subst(/ '/'* <-[/]>+ '/'* $ /, '') || (self.is-absolute ?? '/' !! '.') }
    multi method extension(IO::Path:D: :$parts = 1) {
        my @pieces = self.basename.split('.').skip;
        @pieces.tail((@pieces.elems ... 0).first($parts) // 0).join('.')
    }
    multi method extension(IO::Path:D: Str $new, :$parts = 1, :$joiner = $new ?? '.' !! '') {
        my \count = (self.basename.comb('.').elems ... 0).first($parts) // return self;
        self.sibling(self.basename.split('.').head(* - count).join('.') ~ $joiner ~ $new || '.')
    }
    method add(IO::Path:D: *@names) { self.cloned-with-path(__joined-path($!path, @names.join('/'))) }
    method child(IO::Path:D: $name) { self.add($name) }
    method sibling(IO::Path:D: $name) { self.cloned-with-path(__joined-path(self.dirname, $name)) }
    multi method parent(IO::Path:D: UInt $levels = 1) {
        return self unless $levels;
        my \above = $!path eq '.' ?? '..' !! self.basename eq '..' && self.is-relative ?? "$!path/.." !! self.dirname;
        self.cloned-with-path(above).parent($levels - 1)
    }
    method succ(IO::Path:D:) { self.sibling(self.basename.succ) }
    method pred(IO::Path:D:) { self.sibling(self.basename.pred) }
}

sub __clean-path($path) {
    my $parts = $path.split('/').grep({ $_ && $_ ne '.' }).join('/');
    $path.starts-with('/') ?? '/' ~ $parts.subst(/^ ['..' ['/' | $]]+/, '') !! $parts || '.'
}

sub __joined-path($folder, $name) { $folder eq '.' ?? $name !! $folder.ends-with('/') ?? $folder ~ $name !! "$folder/$name" }
