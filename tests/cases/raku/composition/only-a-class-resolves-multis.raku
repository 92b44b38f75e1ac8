role Left { multi method m(Int) { 'left' } }
role Right { multi method m(Int) { 'right' } }
role Both does Left does Right { multi method m(Int) { 'both' } }
class Resolves does Both { multi method m(Int) { 'class' } }
say Resolves.m(1);
try Both.new;
say $!.^name;
