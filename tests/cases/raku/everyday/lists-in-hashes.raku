say { n => 1, <a b c d> }.raku;
my %h = b => (2, 3);
%h.append: (b => 'Y');
say %h.raku;
say { 1 R=> "a" }.^name;
say Hash.Map, Map.Hash;
