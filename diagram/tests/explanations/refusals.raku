use MONKEY-SEE-NO-EVAL;
subset Even of Int where * %% 2;
class Plain { }
role Named { has $.name; method greet { ... } }
role Titled { has $.name; method greet { ... } }
