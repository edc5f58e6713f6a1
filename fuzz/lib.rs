//! Joins libFuzzer to the targets in `tests/fuzzing`, which the tests run too.

#[path = "../tests/fuzzing/mod.rs"]
pub mod fuzzing;

/// Puts a target's samples in the folder that `cargo fuzz run` starts from.
pub fn seed(target: &str) {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&folder).unwrap();
    for (index, sample) in fuzzing::samples(target).iter().enumerate() {
        std::fs::write(folder.join(format!("sample-{index}")), sample).unwrap();
    }
}

/// Every other mutation makes a number extreme, which libFuzzer's own seldom do to text.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(init: $crate::seed(stringify!($name)), |bytes: &[u8]| -> libfuzzer_sys::Corpus {
            // Refused inputs would crowd out those that reach further.
            match $crate::fuzzing::$name(bytes) || $crate::fuzzing::is_one_in_eight(bytes) {
                true => libfuzzer_sys::Corpus::Keep,
                false => libfuzzer_sys::Corpus::Reject,
            }
        });

        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, room: usize, seed: u32| {
            if !seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(bytes, size, room);
            }
            let changed = $crate::fuzzing::exaggerate(&bytes[..size], seed.into());
            let size = changed.len().min(room);
            bytes[..size].copy_from_slice(&changed[..size]);
            size
        });
    };
}
