class Caller { method m { self!absent } }
role Loud { say 'body' }
class Later does Loud { }
say 'never';
