role Named { has $.name = 'nobody'; method hello { "I am $!name" } }
role Counted does Named { my $.made = 0; submethod BUILD { $!made++ } }
role Other { method hello { 'other' } }
role Box[::T] { has T $.item; method kind { T.^name } }
class A does Counted { }
class B does Counted does Other does Box[Int] { }

say Counted.^pile.map(*.^name);
say B.^pile[0] === Counted;
say A.new(name => 'Ann').hello;
my $b = B.new(item => 3);
say $b.hello, ' ', $b.kind, ' ', $b.item, ' ', A.made;
say Named.new.hello, ' ', Named.new.WHAT === Named;
Named.^add_method('late', method { 'late' });
say $b.late;
say $b;
