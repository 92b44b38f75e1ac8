my token crlf { \c[CR] \c[LF] };
say so "\r\n" ~~ /<crlf>/;
say so "\r\n" ~~ /\x0d \x0a/;
say so "\r\n" ~~ /<[\x0d]>/;
