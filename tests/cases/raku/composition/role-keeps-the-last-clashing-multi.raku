role Left { multi method m(Int) { 'left' } }
role Right { multi method m(Int) { 'right' } }
role Both does Left does Right { }
role Other { }
class Unaware does Both does Other { }
say Unaware.m(1);
