say « one #`(a comment) two "#three" »;
say <a #b>;
