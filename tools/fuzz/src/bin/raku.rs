//! Raku's parser, and its regexes.

#![no_main]

quadrinity_fuzz::text_target!(|source| {
    quadrinity_fuzz::checks::check_places(source, quadrinity_raku::fuzzing::first_mistake(source).as_slice());
});
