role Base { method name { 'plain' } }
role Base[::T] { }
role Both does Base does Base[Int] { method name { self.Base::name } }
class FromRole does Both { }
class FromClass does Base does Base[Int] {
    method name { self.Base::name }
    method absent { self.Base::absent }
}
say FromClass.name;
try FromClass.absent;
say $!.^name;
try FromRole.name;
say $!.message;
