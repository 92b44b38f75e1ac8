role Inner[::T] { say 'body for ', $?CLASS.^name };
role Outer[::T] does Inner[T] does Inner[T] { };
say Outer[Cool].^roles.elems;
class C does Outer[Int] { };
say Outer[Int].^roles.elems;
