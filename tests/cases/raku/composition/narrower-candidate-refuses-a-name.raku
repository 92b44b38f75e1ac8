role Store[::T, :$size!] { }
role Store[Int ::T] { }
class Numbers does Store[Int, :size(2)] { }
