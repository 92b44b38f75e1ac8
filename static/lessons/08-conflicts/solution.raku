role Walker {
    method move { 'walks' }
}
role Swimmer {
    method move { 'swims' }
}

class Duck does Walker does Swimmer {
    method move {
        self.Walker::move ~ ' and ' ~ self.Swimmer::move
    }
}

say Duck.new.move;
