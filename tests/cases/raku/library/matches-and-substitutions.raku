if 'role Stack[Int]' ~~ / (\w+) \s+ $<name>=(\w+) '[' (<alpha>+) ']' / {
    say $/;
    say "$0 $<name> $1 {$/.from} {$/.to} {$<name>.prematch.raku} {$<name>.postmatch} {$/.orig}";
    say $/.list.elems, ' ', $/.hash.keys, ' ', $/[0].^name, ' ', $/[5].raku, ' ', $<nothing>.raku, ' ', $/.caps.map(*.key);
}
say '1,2,3' ~~ /^ (\d)+ % ',' $/;
say $0.^name, ' ', $0.elems, ' ', $0.map(+*).sum, ' ', $0[1] * 2;
say ('ab' ~~ /(x)? (y)* a/)[0, 1].raku;
say 'abc' ~~ /x/, ' ', $/.raku, ' ', 'abc' !~~ /x/, ' ', so 'ABC' ~~ /:i b/, ' ', so 'ABC' ~~ m:i/b/;
say 'a1b22' ~~ m:g/\d+/;
say 'a1b22'.match(/\d+/, :g).map(~*), 'a1b22'.match(/\d+/), 'a.b'.match('.'), 'aaa'.match(/aa/, :ov).elems, 'a1b2'.match(/\d/, :nth(2));
my $word = 'a.b';
my @names = <is isa>;
my $digits = rx/\d+/;
say 'axb a.b' ~~ /$word/, 'isa' ~~ /@names/, 'x42' ~~ /x <$digits>/, 'x42' ~~ /x $digits/, $digits.raku, ' ', $digits.^name;
say 'a-b-c'.subst('-', '+'), ' ', 'a-b-c'.subst('-', '+', :g), ' ', 'a1b2'.subst(/\d/, { $_ * 2 }, :g), ' ', 'a1b2'.subst(/\d/, '', :nth(2));
say 'john smith'.subst(/(\w+) ' ' (\w+)/, { "$1, $0" }), ' ', 'ab'.subst(/./, *.uc), ' ', 'aaa'.subst('a', 'b', :x(2)), ' ', 'ab'.subst(/x*/, '-', :g);
my $line = 'one two';
$line ~~ s/(\w+) \s (\w+)/$1 $0/;
say $line;
given $line {
    s:g/o/0/;
    say S/tw/TW/, ' ', $_;
    when /^ (\w) / { say "starts with $0" }
}
say <apple berry cherry>.grep(/rr/), ' ', <apple berry>.first(/^b/), ' ', 42 ~~ /4/;
subset Identifier of Str where /^ <ident> $/;
say 'a_1' ~~ Identifier, ' ', '1a' ~~ Identifier;
for <a1 b> { say /\d/ ?? 'digit' !! 'none' }
say ('ab' ~~ /(a)/).raku;
say ('a' ~~ m/x/).raku, ' ', ($line ~~ s/x//).raku, ' ', ('a' ~~ m:g/x/).raku;
sub has-own-match { 'x' ~~ /x/ }
'outer' ~~ /out/;
has-own-match;
say $/, ' ', 'a7'.subst($digits, { $/ + 1 });
