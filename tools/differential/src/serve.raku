# Follows survey.raku, and runs one program for each line of input, in which U+1F stands for a line break.
# After a program's output comes U+1E and its exit status, on a line of their own.
use nqp;

my &*survey = &survey;
my $compiler := nqp::getcomp('Raku');
$*OUT.out-buffer = True;
for $*IN.lines -> $line {
    my $source = $line.subst("\x1F", "\n", :g) ~ 'sub survey(|subjects) { &*survey(|subjects) }';
    # Unlike EVAL, this compiles a whole unit, with its own GLOBAL and language version.
    $compiler.reset_language_version;
    my $finished = try { $compiler.eval($source); True };
    say "\x1E", $finished ?? 0 !! 1;
    $*OUT.flush;
}
