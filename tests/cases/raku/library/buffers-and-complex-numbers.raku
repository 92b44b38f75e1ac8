my $bytes = 'hé'.encode;
say $bytes, ' ', $bytes.bytes, ' ', $bytes.decode, ' ', $bytes.decode('latin-1');
my $buffer = Buf.new(1, 2);
$buffer.push(259);
$buffer[0]++;
say $buffer ~ Buf.new(9), ' ', $buffer.subbuf(1).raku, ' ', $buffer.read-uint16(0, BigEndian);
say 'é'.NFD, ' ', :16('ff'), ' ', 'ß'.uniname;
say (1 + 2i) * (3 - 1i), ' ', abs(3 + 4i), ' ', (-4).Complex.sqrt, ' ', <1+2i>.^name, ' ', (1 + 0i) == 1;
