my %E;
module M { %E<x> := proto sub f(|) {*}; multi sub f(1) { 2 }; say f(1) };
