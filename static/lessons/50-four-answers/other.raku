class Device {
    has $!power;
    method start { 'powering up' }
}
class Printer is Device { }
class Scanner is Device {
    has $!lamp;
    method start { 'warming the lamp' }
}
class Copier is Printer is Scanner {
    method start { self.Scanner::start }
}

say Copier.new.start;
