module M { class GLOBAL::X::Foo is Exception {}; class GLOBAL::X::Foo::Bar is X::Foo {} };
say X::Foo::Bar.^mro;
