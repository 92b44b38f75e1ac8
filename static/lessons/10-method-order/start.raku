class Drink {
    method describe { 'drink' }
}
role Iced {
    method describe { 'iced ' ~ callsame }
}

class Tea is Drink does Iced { }
class Coffee is Drink does Iced {
    method describe { 'strong ' ~ callsame }
}

say Tea.new.describe;
say Coffee.new.describe;
say Coffee.^mro;
