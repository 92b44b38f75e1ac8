use Loud;
loud T is rw { has $.a }
say T.^attributes[0].rw;

# ==== lib/Loud.rakumod ====
class LoudHOW is Metamodel::ClassHOW { method set_rw(Mu \type) { say 'rw'; callsame } }
my package EXPORTHOW { package DECLARE { constant loud = LoudHOW } }
