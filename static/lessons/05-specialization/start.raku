say 'the program starts';

my $count = 0;

role Numbered {
    say 'body for ', ::?CLASS.^name;
    has $.number = ++$count;
}

class Ticket does Numbered { }
class Invoice does Numbered { }

say Ticket.new.number;
say Invoice.new.number;
say Ticket.new.number;
