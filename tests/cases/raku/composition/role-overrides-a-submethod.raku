role Inner { submethod TWEAK { } }
role Outer does Inner { submethod TWEAK { } }
try Outer.new;
say $!.^name;
