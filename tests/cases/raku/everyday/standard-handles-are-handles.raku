my IO::Handle $h = $*OUT;
$h.say(1);
say $*ERR ~~ IO::Handle;
say $*OUT.^name;
