role Walker {
    method move { 'walks' }
}
role Swimmer {
    method move { 'swims' }
}

class Duck does Walker does Swimmer { }

say Duck.new.move;
