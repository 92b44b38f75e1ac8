# A class and its parent each declare $.name. Does an object have one slot for it, or two?
class Person {
    has $.name = 'Ada';
}
class Author is Person {
    has $.name = 'A. A. L.';
    has $!books;
}

say Author.new.name;
say Author.new.Person::name;
