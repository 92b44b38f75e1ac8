module LCS::BV:ver<1> { our sub LCS { 1 } };
say LCS::BV::LCS();
