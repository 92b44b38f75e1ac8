use Test;
plan 2;
pass;
bail-out 'no disk';
pass;
