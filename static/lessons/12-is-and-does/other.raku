enum Speed (Standard => 1, Express => 2);
role Marked[$mark] { method stamp { $mark } }
constant Stamped = Marked['stamped'];
class Letter does Speed does Stamped { }
say Letter.new.stamp;
