role Stored {
    method save { 'saved' }
}

class RecordHOW is Metamodel::ClassHOW {
    method compose(Mu \type, |) {
        my $table = self.name(type).lc ~ 's';
        self.add_method(type, 'table', method { $table });
        nextsame;
    }
}

constant Book = RecordHOW.new_type(name => 'Book').^compose;

say Book.HOW.^name;
say Book.new.table;
say so Book.^archetypes.composalizable;
