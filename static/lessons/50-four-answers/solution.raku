class Device {
    has $!power;
    method start { 'powering up' }
}
class Printer is Device { }
class Scanner is Device {
    has $!lamp;
    method start { 'warming the lamp' }
}
class Copier is Scanner is Printer { }

say Copier.new.start;
