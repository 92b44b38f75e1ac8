class Node { has $.next is rw }
my $ring = Node.new;
$ring.next = Node.new(next => $ring);
say $ring.raku.subst(/\d+/, "N", :g);
my $leaf = Node.new;
say [$leaf, $leaf];
