say (Metamodel::ClassHOW but role { }).HOW.^name;
say (1, 2) >>=>>> (3, 4);
