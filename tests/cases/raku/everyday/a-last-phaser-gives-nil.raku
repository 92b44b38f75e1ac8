sub answer { 42 };
sub f { answer(); CATCH { default { } } };
say f;
sub g { answer(); KEEP say 'keep'; UNDO say 'undo' };
say g;
sub h { CATCH { default { } }; answer() };
say h;
sub k { answer(); ENTER 7 };
say k;
