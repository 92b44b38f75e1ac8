role S[Mu:U \T where .REPR eq 'CStruct'] {};
class C is repr('CStruct') { has int32 $.x };
say S[C].new.^name;
