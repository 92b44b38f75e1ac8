class Drink {
    method describe { 'drink' }
}
role Iced {
    method describe { 'iced ' ~ callsame }
}

class Tea is Drink does Iced { }
# The role's method now has a class of its own to sit in.
class IcedDrink is Drink does Iced { }
class Coffee is IcedDrink {
    method describe { 'strong ' ~ callsame }
}

say Tea.new.describe;
say Coffee.new.describe;
say Coffee.^mro;
