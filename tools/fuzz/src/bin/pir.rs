//! The parser of PIR.

#![no_main]

quadrinity_fuzz::text_target!(|source| {
    quadrinity_fuzz::checks::check_places(source, quadrinity_parrot::first_mistake(source).as_slice());
});
