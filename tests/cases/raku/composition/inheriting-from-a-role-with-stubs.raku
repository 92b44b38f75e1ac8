role Shape { say 'body'; method area { ... } }
class Square is Shape { method area { 1 } }
