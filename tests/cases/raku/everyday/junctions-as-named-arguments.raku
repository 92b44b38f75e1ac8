sub f($a, :$b, :$c) { "$a$b$c" };
say f(1, c => 4|5, b => 2|3).raku.comb(/\d+/).sort;
class A { method m(:$b) { $b + 1 } };
say A.m(b => 2|3);
multi g(Int :$b) { $b + 1 };
say g(b => 2&3);
sub h(Mu :$whole, :n(:$each)) { $whole.^name ~ $each };
say h(whole => 1|2, n => 3|4);
