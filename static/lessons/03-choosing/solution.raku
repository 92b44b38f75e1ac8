role Unit[::T] {
    method kind { 'anything' }
}
role Unit[Numeric ::T] {
    method kind { 'numeric' }
}
role Unit[Int ::T] {
    method kind { 'whole' }
}

class Word does Unit[Str] { }
class Count does Unit[Int] { }

say Word.kind;
say Count.kind;
