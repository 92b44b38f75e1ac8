role Numbers { token term:sym<number> { \d+ } }
role Groups { rule term:sym<group> { '(' ~ ')' <terms> } }
grammar Sums does Numbers does Groups {
    rule TOP { <terms> }
    rule terms { <term>+ % '+' }
    proto token term {*}
}
grammar WithNames is Sums { token term:sym<name> { <ident> } }
class Total {
    method TOP($/) { make $<terms>.made }
    method terms($/) { make $<term>».made.sum }
    method term:sym<number>($/) { make +$/ }
    method term:sym<group>($/) { make $<terms>.made }
}
say Sums.parse('1+(2+3)', :actions(Total)).made;
say Sums.parse('1+x'), ' ', ~Sums.subparse('1+x'), ' ', ?WithNames.parse('1+x');
say Sums.parse('7', :rule<term>);
say Sums.HOW.^name, ' ', WithNames.^mro.head(4).map(*.^name), ' ', Sums.^lookup("terms").^name;
