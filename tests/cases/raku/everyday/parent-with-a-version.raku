class P:ver<1> {};
class C is P:ver<1..*> {};
say C.^mro;
