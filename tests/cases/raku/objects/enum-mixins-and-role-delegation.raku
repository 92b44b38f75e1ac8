enum Suit <Clubs Hearts Spades>;
my $card = 'ace' but Suit(2);
say $card.Suit, ' ', $card.Spades, ' ', $card.Clubs;
say Suit($card);

role Titled { method title handles <uc chars> { 'dune' } }
class Book does Titled { }
class Sequel does Titled { }
say Book.new.uc, ' ', Sequel.chars;

role Unfinished { method finish { ... } }
say Unfinished.DUMP;
