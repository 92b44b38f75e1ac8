multi t(&code:(Int)) { 'one' };
multi t(&code:(Mu, Mu)) { 'two' };
say t(-> Int $ { });
say t(-> $a, $b { });
