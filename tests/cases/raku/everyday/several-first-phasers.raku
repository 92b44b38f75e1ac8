for 1..2 { FIRST say 1; ENTER say 'enter'; FIRST say 2 };
for 1..3 { FIRST next; .say };
