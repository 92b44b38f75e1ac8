role Unit[Int] { method kind { 'whole' } }
role Unit[Numeric] { method kind { 'numeric' } }
role Unit[Any] { method kind { 'anything' } }
class Count does Unit[Int] { }
say Count.kind;
