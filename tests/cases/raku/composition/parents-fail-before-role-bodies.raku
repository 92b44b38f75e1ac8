class Parent { }
class Child is Parent { }
role Loud { say 'body' }
class Wrong is Parent is Child does Loud { }
