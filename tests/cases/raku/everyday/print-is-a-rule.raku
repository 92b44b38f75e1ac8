$_ = "a\x01";
s:g/<-print>/./;
.say;
