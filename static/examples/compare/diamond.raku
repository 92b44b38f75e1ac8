# Both parents of Amphibian lead to Vehicle, and only Boat overrides its method.
# Is Vehicle asked before Boat, or after?
class Vehicle {
    has $!wheels;
    method move { 'rolls' }
}
class Car is Vehicle {
    has $!gear;
}
class Boat is Vehicle {
    has $!rudder;
    method move { 'sails' }
}
class Amphibian is Car is Boat { }

say Amphibian.new.move;
