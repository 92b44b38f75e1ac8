# Named reaches Duck by two paths. Its method is one
# declaration, so it does not clash with itself.
role Named {
    method name { self.^name.lc }
}
role Swimmer does Named {
    method swim { "the {self.name} swims" }
}
role Flyer does Named {
    method fly { "the {self.name} flies" }
}

class Duck does Swimmer does Flyer { }

say Duck.swim;
say Duck.fly;
