role Stored { method save { 'saved' } }
role Composalizing {
    method archetypes(Mu $type?) {
        Metamodel::Archetypes.new(nominal => 1, inheritable => 1, composalizable => 1, augmentable => 1)
    }
    method composalize(Mu $type) { Stored }
}
class RecordHOW is Metamodel::ClassHOW does Composalizing {
    method compose(Mu \type, |) {
        self.add_method(type, 'table', method (Mu:) { self.^name.lc ~ 's' });
        callsame
    }
}
constant Book = RecordHOW.new_type(name => 'Book').^compose;
say Book.table;
