say 'the program starts';


role Numbered {
    # The body runs once for each class, and so does this.
    my $count = 0;
    say 'body for ', ::?CLASS.^name;
    has $.number = ++$count;
}

class Ticket does Numbered { }
class Invoice does Numbered { }

say Ticket.new.number;
say Invoice.new.number;
say Ticket.new.number;
