role Numbered {
    # The body runs once for each class, and so does this.
    my $count = 0;
    has $.number = ++$count;
}

class Ticket does Numbered { }
class Invoice does Numbered { }

say Ticket.new.number;
say Invoice.new.number;
say Ticket.new.number;
