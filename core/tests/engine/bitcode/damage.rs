//! Cut, damaged and contrived files: each gets an error or a text, and costs no more than its size.

use super::exercise::every_module;
use super::recorded;
use super::writer::{CONSTANTS, FUNCTION, METADATA, TYPES, Writer, file};
use crate::support::path;

const FLIPS_PER_FILE: usize = 300;

fn all_recorded() -> Vec<(String, Vec<u8>)> {
    let folders = ["files", "print", "releases"].map(|folder| path(&format!("bitcode/recorded/{folder}")));
    let entries = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() != "ll").collect();
    paths.sort();
    paths.into_iter().map(|path| (path.display().to_string(), std::fs::read(path).unwrap())).collect()
}

#[track_caller]
fn assert_refused(reason: &str, module: impl FnOnce(&mut Writer)) {
    let [Err(message)] = &every_module(&file("LLVM22.1.0", module))[..] else { panic!("it was read") };
    assert!(message.contains(reason), "{message}");
}

#[test]
fn bitcode_cut_anywhere_is_called_so_or_has_lost_nothing() {
    for name in ["releases/5.bc", "releases/22.bc", "files/wrapped.bc"] {
        let bitcode = recorded(name);
        let (whole, cut) = (every_module(&bitcode), [Err("the bitcode is cut short".into())]);
        for end in 4..bitcode.len() {
            let read = every_module(&bitcode[..end]);
            assert!(read == cut || read == whole, "{name} cut at {end}: {read:?}");
        }
    }
}

#[test]
fn no_cut_gives_a_module_that_the_file_lacks() {
    let mut chance = fastrand::Rng::with_seed(1);
    for (name, bytes) in all_recorded() {
        let whole = every_module(&bytes);
        for end in (0..50).map(|_| chance.usize(..bytes.len())) {
            let read = every_module(&bytes[..end]);
            assert!(read.iter().all(|text| text.is_err() || whole.contains(text)), "{name} cut at {end}");
        }
    }
}

#[test]
fn flipped_bits_are_survived() {
    let (mut chance, mut refused, mut changed) = (fastrand::Rng::with_seed(2), 0, 0);
    for (_, bytes) in all_recorded() {
        let whole = every_module(&bytes);
        for _ in 0..FLIPS_PER_FILE {
            let mut damaged = bytes.clone();
            (0..chance.usize(1..=3))
                .for_each(|_| damaged[chance.usize(..bytes.len())] ^= 1 << chance.u8(..8));
            let read = every_module(&damaged);
            refused += usize::from(read.iter().any(Result::is_err));
            changed += usize::from(read.iter().all(Result::is_ok) && read != whole);
        }
    }
    assert!(
        refused > 1000 && changed > 100,
        "the flips miss the reader: {refused} refused, {changed} changed"
    );
}

#[test]
fn lengths_are_not_believed() {
    assert_refused("longer than its block", |module| module.record_start(2, 1 << 60));
    assert_refused("limit of 64 fields", |module| module.abbreviation_start(1 << 60));
    assert_refused("more text than the limit", |module| {
        module.records(TYPES, &[(2, &[]), (21, &[0, 0])]);
        module.record(8, &[0, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
        module.records(FUNCTION, &[(1, &[1 << 31])]);
    });
    assert_refused("metadata that it does not define", |module| {
        module.records(TYPES, &[]);
        module.records(METADATA, &[(3, &[1 << 60])]);
    });
}

#[test]
fn what_doubles_at_each_step_is_refused() {
    let pairs = |block: &mut Writer, steps| {
        block.record(7, &[8]);
        (0..steps).for_each(|inner| block.record(18, &[0, inner, inner]));
    };
    assert_refused("more text than the limit", |module| module.block(TYPES, |block| pairs(block, 60)));
    // Named structs keep the types short.
    assert_refused("more text than the limit", |module| {
        module.block(TYPES, |block| {
            block.record(7, &[8]);
            (0..60).for_each(|inner| block.record(20, &[0, inner, inner]));
        });
        module.block(CONSTANTS, |block| {
            block.record(1, &[0]);
            block.record(4, &[2]);
            for inner in 0..60 {
                block.record(1, &[inner + 1]);
                block.record(7, &[inner, inner]);
            }
        });
    });
}

#[test]
fn depth_and_cycles_are_refused() {
    assert_refused("nested deeper than the limit", |module| {
        module.block(TYPES, |block| {
            block.record(7, &[8]);
            (0..100_000).for_each(|inner| block.record(11, &[1, inner]));
        });
    });
    assert_refused("nested deeper than the limit", |module| {
        module.records(TYPES, &[]);
        module.block(CONSTANTS, |block| {
            (1..100_000).for_each(|next| block.record(10, &[0, next, 99_999]));
            block.record(4, &[2]);
        });
    });
    assert_refused("holds itself", |module| {
        module.records(TYPES, &[]);
        module.records(CONSTANTS, &[(10, &[0, 1, 1]), (10, &[0, 0, 0])]);
    });
    assert_refused("no named struct", |module| module.records(TYPES, &[(11, &[1, 0])]));
}
