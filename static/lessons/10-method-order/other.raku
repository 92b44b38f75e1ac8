class Drink { method describe { 'drink' } }
role Iced { method describe { 'iced ' ~ callsame } }
class Coffee is Iced is Drink {
    method describe { "strong {callsame}" }
}
say Coffee.new.describe;
