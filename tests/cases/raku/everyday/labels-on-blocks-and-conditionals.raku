SCOPE: { my $x = 1; say $x };
CHECKED: if 1 { say 2 };
TOPIC: given 3 { .say };
class Point { method new($at) { $at.^name } };
say new Point: { a => 1 };
OUTER-LOOP: for 1, 2 { for 3, 4 { .say; next OUTER-LOOP } };
