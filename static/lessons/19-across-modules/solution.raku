use Book;

say Book.new.label;
say Book.^roles.map(*.^name).sort;

# ==== lib/Book.rakumod ====
use Shop::Labelled;
use Shop::Priced;

unit class Book does Shop::Labelled does Shop::Priced;

# ==== lib/Shop/Labelled.rakumod ====
unit role Shop::Labelled;

method label { self.^name.lc }

# ==== lib/Shop/Priced.rakumod ====
unit role Shop::Priced;

has Int $.cents;
method price { ($!cents / 100).fmt('%.2f') }
