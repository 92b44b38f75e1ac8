for '=', ':=', '~~' -> $op { try "sub infix:<$op>(\$, \$) \{ }".EVAL; say $!.^name, ' ', $!.opname };
