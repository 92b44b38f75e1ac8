use Records;

record User { has $.name }

say User.HOW.^name;
say User.table;
say User.^roles.map(*.^name);

# ==== lib/Records.rakumod ====
role Saved {
    method save { 'saved to ' ~ self.table }
}

class RecordHOW is Metamodel::ClassHOW {
    method compose(Mu \type, |) {
        type.^add_role(Saved);
        my $table = self.name(type).lc ~ 's';
        self.add_method(type, 'table', my method table(Mu:) { $table });
        nextsame;
    }
}

my package EXPORTHOW {
    package DECLARE {
        constant record = RecordHOW;
    }
}
