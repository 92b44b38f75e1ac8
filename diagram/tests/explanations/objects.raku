role Logged { has $.log = 'empty'; submethod TWEAK { } }
class Base {
    has $.id is required;
    has $.size = 1;
    submethod helper { }
    method show { 'base' }
}
class Middle is Base { method show { 'middle' } }
class Leaf hides Middle does Logged {
    has $.colour = 'green';
    submethod BUILD(:$!colour) { }
    submethod TWEAK { }
    method show { 'leaf ' ~ callsame }
}
class Catcher { method FALLBACK($name) { $name } }
say Leaf.new(id => 1).show;
