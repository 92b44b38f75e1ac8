# The modules are in the list above this text.
use Shop::Book;
use Shop::Cart;

my $cart = Shop::Cart[Shop::Book].new;
$cart.add(Shop::Book.new(title => 'Flatland', cents => 450));
$cart.add(Shop::Book.new(title => 'Erewhon', cents => 725));
.say for $cart.receipt;

# ==== lib/Shop/Priced.rakumod ====
unit role Shop::Priced;

method cents { ... }
method price { (self.cents / 100).fmt('%.2f') }
# ==== lib/Shop/Book.rakumod ====
use Shop::Priced;

unit class Shop::Book does Shop::Priced;

has Str $.title;
has Int $.cents;
# ==== lib/Shop/Cart.rakumod ====
use Shop::Priced;

unit role Shop::Cart[Shop::Priced ::Item] does Shop::Priced;

has @!items;

method add(Item $item) { @!items.push($item) }
method cents { @!items.map(*.cents).sum }
method receipt { |@!items.map({ .title ~ ' ' ~ .price }), 'total ' ~ self.price }
