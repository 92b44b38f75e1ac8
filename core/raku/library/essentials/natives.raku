# Native types. Their HOW and size are among the metamodel's core types.

class int is Int { }
class int8 is Int { }
class int16 is Int { }
class int32 is Int { }
class int64 is Int { }
class uint is Int { }
class uint8 is Int { }
class byte is Int { }
class uint16 is Int { }
class uint32 is Int { }
class uint64 is Int { }
class atomicint is Int { }
class num is Num { }
class num32 is Num { }
class num64 is Num { }
class str is Str { }

# What `.VAR` of a native variable is.
class IntLexRef { }
class NumLexRef { }
class StrLexRef { }

class array is Cool does Iterable does Positional {
    from 'arrays::METHODS', <new STORE* ASSIGN-POS* push* append* unshift* prepend* pop shift clone* of*>;
    from 'lists::SHARED_METHODS', <elems* Int* Numeric* Bool* Str* AT-POS* EXISTS-POS*>;
    from 'lists::ANY_METHODS', <List* Slip* is-lazy* join list*>;
    from 'meta::MIXINS', <^parameterize>;

    method iterator(array:D:) { __cursor(__own-elements(self)) }
    method shape(array:D:) { (*,) }
    multi method splice(array:D: |arguments) { my @all = self; my \removed = @all.splice(|arguments); self.STORE(@all); self.new(removed) }
    multi method gist(array:D:) { '[' ~ __gists(self) ~ ']' }
    multi method raku(array:D:) { self.^name ~ '.new(' ~ __rakus(self) ~ ')' }
    multi method ACCEPTS(array:D: Mu \topic) { __list-accepts(self, topic) }
}
