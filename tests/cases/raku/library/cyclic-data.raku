# A value that holds itself is shown by a name. The address in that name varies, so it is left out.
sub show(Mu \value) { say .subst(/_\d+/, '', :g) for value.gist, value.raku }

class Node { has $.next is rw; has $.items }
my $node = Node.new;
$node.next = Node.new(next => $node);
show $node;

my @array = 1, 2;
@array.push: @array;
show @array;
show [@array, @array];
show Node.new(items => @array);

my %hash = a => 1;
%hash<b> = %hash;
show %hash;

my $pair = a => my $value;
$value = $pair;
show $pair;

my $list = (1, my $item);
$item = $list;
show $list;

my @nodes;
@nodes.push: Node.new(items => @nodes);
show @nodes;

my @shared = 1;
show [@shared, @shared];
