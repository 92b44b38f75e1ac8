role Stored {
    method save { 'saved' }
}

class RecordHOW is Metamodel::ClassHOW {
    method archetypes(|) {
        Metamodel::Archetypes.new(
            :nominal(1), :inheritable(1), :composalizable(1))
    }
    method composalize(|) { Stored }
    method compose(Mu \type, |) {
        my $table = self.name(type).lc ~ 's';
        self.add_method(type, 'table', method { $table });
        nextsame;
    }
}

constant Book = RecordHOW.new_type(name => 'Book').^compose;

class Novel does Book { }

say Book.HOW.^name;
say Book.new.table;
say so Book.^archetypes.composalizable;
