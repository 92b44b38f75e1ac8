class Box { has Int $.size is built(:bind) }
say Box.new(size => 3).size;
try Box.new(size => 'large');
say $!.^name;
