say Blob.new(array[uint8].new(1,2));
my $k = array[uint8].new(1,2);
say Blob.new($k);
my $l = [1,2];
say Buf.new($l);
