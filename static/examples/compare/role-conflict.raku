# Two roles bring a method of the same name.
role Artist { method draw { 'a picture' } }
role Cowboy { method draw { 'a pistol' } }

# Raku refuses this class, because nothing says which method it should have.
class Undecided does Artist does Cowboy { }

# This one settles the matter with a method of its own.
class Decided does Artist does Cowboy {
    method draw { 'a pistol, in pencil' }
}
