use Test;
plan 3;
todo 'soon';
pass 'early';
pass;
