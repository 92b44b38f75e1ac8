enum Speed <Standard Express>;

class Stamped {
    method stamp { 'stamped' }
}

class Letter does Speed does Stamped { }

my $letter = Letter.new(Speed => Express);
say $letter.Express;
say $letter.stamp;
