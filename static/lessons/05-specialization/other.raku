my %counts;
role Numbered {
    has $.number;
    submethod TWEAK { $!number = ++%counts{self.^name} }
}
class Ticket does Numbered { }
class Invoice does Numbered { }
say .new.number for Ticket, Invoice, Ticket;
