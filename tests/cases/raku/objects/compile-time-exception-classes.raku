use MONKEY-SEE-NO-EVAL;

for 'Str->new', 'foreach 1 { }', 'sub f(Int?) { }', 'unless 1 { } else { }', '1 <=> 2 <=> 3',
    'sub f($a, $b: $c) { }', 'sub f($a) { $^b }',
    'role Loop does Loop { }',
    'use MONKEY-TYPING; class Lid { }; augment class Lid:ver<2> { }',
    'my Int $size is default("big")',
    '3.?WHAT',
    'sub f { $.colour }',
    'sub f($.colour) { }',
    'my class Jar { has $.size; submethod BUILD(:$.size) { } }',
    'my class Jar { has $.size; has $.volume = $.size ** 3 }'
{
    try EVAL $_;
    say $!.^name;
}

for 'class Inner { }', 'constant limit = 3', 'our sub help { }', 'our $count', 'my class Inner { }' {
    try EVAL 'my role Outer { ' ~ $_ ~ ' }';
    say $! ?? "{$!.^name} {$!.declaration}" !! 'allowed';
}
