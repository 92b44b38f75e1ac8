role Unit[::T] {
    method kind { 'anything' }
}
role Unit[Numeric ::T] {
    method kind { 'numeric' }
}

class Word does Unit[Str] { }
class Count does Unit[Int] { }

say Word.kind;
say Count.kind;
