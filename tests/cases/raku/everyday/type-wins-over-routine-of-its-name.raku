sub Int(Str $s) { 'mine' }
sub e($x) { 'mine too' }
say Int('42'), ' ', &Int('42'), ' ', e(1);
