//! A whole run on any model, with its picture.

#![no_main]

quadrinity_fuzz::text_target!(quadrinity_fuzz::checks::run);
