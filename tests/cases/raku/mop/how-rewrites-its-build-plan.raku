use nqp;
role Announcing {
    method create_BUILDPLAN(Mu \type) {
        callsame;
        my \plan = nqp::clone(nqp::getattr(self, Metamodel::ClassHOW, '@!BUILDALLPLAN'));
        nqp::push(plan, sub (\object, *%) { say 'built ', object.size });
        nqp::bindattr(self, Metamodel::ClassHOW, '@!BUILDPLAN', plan);
        nqp::bindattr(self, Metamodel::ClassHOW, '@!BUILDALLPLAN', plan);
    }
}
role Contagious {
    method specialize(Mu \role, Mu \class, |) { class.HOW does Announcing; nextsame }
}
multi trait_mod:<is>(Attribute $, :$announced!) { $*PACKAGE.HOW does Contagious }
role Sized { has $.size is announced = 3 }
class Box does Sized { }
Box.new;
Box.new(size => 4);
