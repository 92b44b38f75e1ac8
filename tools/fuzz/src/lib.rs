//! What the targets share.

pub mod checks;
pub mod mutation;

/// Declares a target whose input is a program's text.
#[macro_export]
macro_rules! text_target {
    ($check:expr) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            if let Ok(text) = str::from_utf8(bytes) {
                $check(text);
            }
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            let mutated = $crate::mutation::mutate(data, size, seed).map(|size| size.min(most));
            mutated.unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
        });
        libfuzzer_sys::fuzz_crossover!(|ours: &[u8], theirs: &[u8], out: &mut [u8], seed: u32| {
            $crate::mutation::cross(ours, theirs, out, seed)
        });
    };
}
