role Walker { method move { 'walks' } }
role Swimmer { method move { 'swims' } }
role Amphibian does Walker does Swimmer {
    method move { join ' and ', self.Walker::move, self.Swimmer::move }
}
class Duck does Amphibian { }
say Duck.new.move;
