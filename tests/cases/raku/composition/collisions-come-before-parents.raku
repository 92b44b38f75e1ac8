class Base { }
role Left is Base { method m { } }
role Right { method m { } }
role Twin is Base { method m { } }
try Base.new but (Left, Right);
say $!.^name;
try Any.new but (Left, Twin);
say $!.^name;
