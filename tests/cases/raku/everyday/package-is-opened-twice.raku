package Foo { our sub a {1} };
package Foo { our sub b {2} };
say Foo::a, Foo::b;
