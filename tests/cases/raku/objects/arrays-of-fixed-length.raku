class Shelf {
    has $.slots;
    method fill(*@books) { my Str @row[$!slots] = @books; @row }
}

my @row := Shelf.new(slots => 3).fill('Emma');
say @row, ' ', @row.shape, ' ', @row.^name, ' ', @row.raku;
@row[2] = 'Kim';
say @row[1]:exists, ' ', @row[2]:delete, ' ', @row.elems;

for { @row[3] }, { @row[3] = 'Ulysses' }, { @row = <a b c d> }, { @row.push('Dune') }, { pop @row }, { my @none[0] } {
    try $_();
    say $!.^name, ': ', $!.message;
}

my @first[2] = 1..*;
say @first, ' ', @first eqv [1, 2], ' ', @first eqv (my @second[2] = 1, 2);
for @first { $_ *= 10 }
say @first.sum, ' ', @first[*-1];
