# Files, sockets and processes. They are only described.

role IO { }
class IO::ArgFiles is IO::CatHandle is unimplemented { }

class IO::CatHandle is IO::Handle is unimplemented {
    describes <
        Positional @!handles Mu $!iterator Mu $!active-handle Str $!encoding Callable &!on-switch Bool $!chomp
        Mu $!nl-in
    >;
    lacking <
        DESTROY EOF* IO READ* Str* Supply* TWEAK WRITE* chomp close comb encoding* eof flush* get getc gist*
        handles lines* lock native-descriptor new next-handle nl-in on-switch open opened out-buffer* path
        print* print-nl* printf* put* raku* read readchars say* seek slurp slurp-rest split t tell unlock words*
        write*
    >;
}

class IO::Notification is unimplemented { lacking <watch-path> }

class IO::Notification::Change is unimplemented {
    describes <Mu $!path Mu $!event>;
    lacking <IO WHICH* event gist* path>;
}


class IO::Path::Cygwin does IO::Path::Spec[IO::Spec::Cygwin] is unimplemented { }

class IO::Path::Parts does Positional does Associative does Iterable is unimplemented {
    describes <str $!volume str $!dirname str $!basename>;
    lacking <AT-KEY AT-POS basename dirname iterator new of raku* volume>;
}

class IO::Path::QNX does IO::Path::Spec[IO::Spec::QNX] is unimplemented { }
class IO::Path::Unix does IO::Path::Spec[IO::Spec::Unix] is unimplemented { }
class IO::Path::Win32 does IO::Path::Spec[IO::Spec::Win32] is unimplemented { }

class IO::Pipe is IO::Handle is unimplemented {
    describes <Mu $!proc Mu $!on-read Mu $!on-write Mu $!on-close Mu $!on-native-descriptor Mu $!eof Mu $!closed>;
    lacking <EOF IO READ TWEAK WRITE close flush native-descriptor opened path proc t>;
}

role IO::Socket {
    describes <
        Mu $!PIO Str $!encoding Mu $!nl-in Str:D $!nl-out Encoding::Decoder $!decoder Encoding::Encoder
        $!encoder
    >;
    lacking <close encoding get lines native-descriptor nl-in nl-out print put read recv write>;
}

class IO::Socket::Async is unimplemented {
    describes <
        Mu $!VMIO int $!udp Mu $!enc Mu $!encoder Mu $!close-promise Mu $!close-vow Str $!peer-host
        IO::Socket::Async::Port-Number $!peer-port Str $!socket-host IO::Socket::Async::Port-Number
        $!socket-port
    >;
    lacking <
        Supply* bind-udp close connect connect-path enc listen listen-path native-descriptor new peer-host
        peer-port print print-to socket-host socket-port udp write write-to
    >;
}

class IO::Socket::Async::ListenSocket is Tap is unimplemented {
    describes <Promise $!VMIO-tobe Promise $!socket-host Promise $!socket-port>;
    lacking <native-descriptor new socket-host socket-port>;
}

class IO::Socket::INET does IO::Socket is unimplemented {
    describes <
        ProtocolFamily:D $!family SocketType:D $!type ProtocolType:D $!proto Str $!host Int $!port Str
        $!localhost Int $!localport Int $!backlog Bool $!listening
    >;
    lacking <accept backlog connect family host listen listening localhost localport new* port proto type>;
}

class IO::Spec is unimplemented { lacking <select*> }

class IO::Spec::Cygwin is IO::Spec::Unix is unimplemented {
    lacking <abs2rel canonpath catdir catpath is-absolute join rel2abs split splitpath tmpdir>;
}

class IO::Spec::QNX is IO::Spec::Unix is unimplemented { lacking <canonpath> }

class IO::Spec::Unix is IO::Spec is unimplemented {
    lacking <
        abs2rel basename canonpath catdir catfile catpath curdir curupdir devnull dir-sep extension is-absolute
        join path rel2abs rootdir split splitdir splitpath tmpdir updir
    >;
}

class IO::Spec::Win32 is IO::Spec::Unix is unimplemented {
    lacking <
        basename canonpath catdir catpath devnull dir-sep is-absolute join path rel2abs rootdir split splitdir
        splitpath tmpdir
    >;
}

class IO::Special does IO is unimplemented {
    describes <Str $!what>;
    lacking <IO Str* WHICH* accessed changed d e f l mode modified new r raku* s w what x>;
}

class Proc is unimplemented {
    describes <
        IO::Pipe $!in IO::Pipe $!out IO::Pipe $!err Str $!os-error Mu $!exitcode Mu $!signal Mu $!pid Positional
        @!command Proc::Async $!proc Bool $!w Positional @!pre-spawn Positional @!post-spawn Mu $!active-handles
        Callable &!start-stdout Callable &!start-stderr Mu $!finished
    >;
    lacking <BUILD Bool* Numeric* command err exitcode in os-error out pid shell signal sink spawn>;
}

class Proc::Async is unimplemented {
    describes <
        Mu $!ready_promise Mu $!ready_vow Mu $!handle_available_promise Mu $!stdout_descriptor_vow Mu
        $!stderr_descriptor_vow Mu $!stdout_descriptor_used Mu $!stderr_descriptor_used Mu $!path Positional
        @!args List @!command Mu $!w Mu $!enc Mu $!translate-nl Mu $!arg0 Mu $!win-verbatim-args Bool $!started
        Bool $!pty Int $!pty-cols Int $!pty-rows Mu $!stdout_supply CharsOrBytes $!stdout_type Mu
        $!stderr_supply CharsOrBytes $!stderr_type Mu $!merge_supply CharsOrBytes $!merge_type Mu $!stdin-fd Mu
        $!stdin-fd-close Mu $!stdout-fd Mu $!stderr-fd Mu $!process_handle Mu $!exit_promise Positional
        @!promises Mu $!encoder Positional @!close-after-exit
    >;
    lacking <
        Supply* TWEAK arg0 args bind-stderr bind-stdin* bind-stdout close-stdin command enc kill* new* path pid
        print pty pty-cols pty-rows put ready resize-pty say start started stderr* stdout* translate-nl w
        win-verbatim-args write
    >;
}

role IO::Path::Spec[::Spec] is IO::Path { lacking <new raku*> }

enum Signal (
    :SIGINFO(0), :SIGBREAK(0), :SIGEMT(0), :SIGTHR(0), :SIGHUP(1), 'SIGINT', 'SIGQUIT', 'SIGILL', 'SIGTRAP', 'SIGABRT', 'SIGBUS',
    'SIGFPE', 'SIGKILL', 'SIGUSR1', 'SIGSEGV', 'SIGUSR2', 'SIGPIPE', 'SIGALRM', 'SIGTERM', 'SIGSTKFLT', 'SIGCHLD', 'SIGCONT',
    'SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU', 'SIGURG', 'SIGXCPU', 'SIGXFSZ', 'SIGVTALRM', 'SIGPROF', 'SIGWINCH', 'SIGIO',
    'SIGPWR', 'SIGSYS'
);
