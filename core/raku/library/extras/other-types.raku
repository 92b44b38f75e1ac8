# Types that belong to no larger topic.

class AST is unimplemented {
    describes <Mu $!past Mu $!quasi_context Mu $!Str>;
    lacking <BUILD Str evaluate_unquotes incarnate is_quasi_ast>;
}





class IterationBuffer is repr('VMArray') {
    multi method new(\values = ()) { __replace-stored(self.CREATE, 0, 0, __items(values)) }
    multi method elems(IterationBuffer:D:) { nqp::elems(self) }
    multi method AT-POS(IterationBuffer:D: \index) is raw { __stored-at(self, index, Mu) }
    multi method BIND-POS(IterationBuffer:D: \index, Mu \value) is raw { __store-at(self, index, value) }
    method push(IterationBuffer:D: Mu \value) is raw { nqp::push(self, value) }
    method unshift(IterationBuffer:D: Mu \value) is raw { nqp::unshift(self, value) }
    method append(IterationBuffer:D: \buffer) { __replace-stored(self, self.elems, 0, __stored(buffer)) }
    method prepend(IterationBuffer:D: \buffer) { __replace-stored(self, 0, 0, __stored(buffer)) }
    method clear(IterationBuffer:D:) { nqp::setelems(self, 0); Nil }
    method List(IterationBuffer:D:) { __stored(self) }
    method Seq(IterationBuffer:D:) { __stored(self).Seq }
    method Slip(IterationBuffer:D:) { __stored(self).Slip }
    method iterator(IterationBuffer:D:) { __stored(self).iterator }
    multi method raku(IterationBuffer:D:) { self.List.raku ~ '.IterationBuffer' }
}

class Label is unimplemented {
    describes <Str $!name Str $!file Int $!line Str $!prematch Str $!postmatch>;
    lacking <Int Str* file gist* goto last leave line name new next redo>;
}

class Macro is Routine is unimplemented { }

role PredictiveIterator does Iterator {
    method count-only() { ... }
    method bool-only() { ?self.count-only }
    method push-until-lazy(\target) { self.push-all(target) }
}


