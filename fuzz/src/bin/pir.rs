//! The parser of PIR.

#![no_main]

quadrinity_fuzz::text_target!(|source| {
    quadrinity_fuzz::checks::check_places(source, quadrinity_core::fuzzing::parse_pir(source).as_slice());
});
