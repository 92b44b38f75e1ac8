use Test;
plan 13;

is 1, 2;
is Int, Str;
isnt 'a', 'a';
is-deeply [1], (1,);
is-approx 1, 1.1;
isa-ok 1, Str;
dies-ok { 1 };
lives-ok { die 'no' };
throws-like { 1 }, X::AdHoc;
throws-like { die 'no' }, X::Method::NotFound, method => 'x';
subtest 'short of its plan' => { plan 2; pass }
skip 'not today';
skip-rest 'nor ever';
