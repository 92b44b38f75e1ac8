# A grammar with a role and actions parses 2,000 records.
role Numbers { token number { '-'? \d+ } }
grammar Data does Numbers {
    rule TOP { <value> }
    proto rule value {*}
    rule value:sym<list> { '[' <value>* % ',' ']' }
    rule value:sym<table> { '{' <pair>* % ',' '}' }
    rule value:sym<number> { <number> }
    rule value:sym<word> { <word> }
    rule pair { <word> ':' <value> }
    token word { '"' <-["]>* '"' }
}
class Sum {
    method TOP($/) { make $<value>.made }
    method value:sym<list>($/) { make $<value>.map(*.made).sum }
    method value:sym<table>($/) { make $<pair>.map(*.made).sum }
    method value:sym<number>($/) { make +$<number> }
    method value:sym<word>($/) { make $<word>.chars }
    method pair($/) { make $<value>.made }
}
my $text = '[' ~ (^2000).map({ qq/\{ "id": $_, "name": "item $_", "sizes": [1, -2, {$_ % 7}] \}/ }).join(', ') ~ ']';
say "checksum ", Data.parse($text, actions => Sum).made;
