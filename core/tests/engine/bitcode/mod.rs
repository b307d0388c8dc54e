//! Bitcode that real releases wrote, by `tests/bitcode/record.sh`, and bitcode that none would.

mod damage;
mod exercise;
mod files;
mod newer;
mod writer;

use clonescope::transform::release::Release;

use crate::support::{assert_matches_file, clonescope, files, path, transcript};

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(path(&format!("bitcode/recorded/{name}"))).unwrap()
}

/// What a command says of a file on its standard input.
fn said(command: &str, file: &[u8]) -> String {
    transcript(&clonescope(&[command, "-"], file))
}

#[test]
fn each_release_is_printed_as_its_own_llvm_dis_does() {
    for release in Release::all() {
        let printed = clonescope(&["print", "-"], recorded(&format!("releases/{release}.bc")));
        let expected = path(&format!("bitcode/recorded/releases/{release}.ll"));
        assert_matches_file(&expected, &String::from_utf8_lossy(&printed.stdout));
    }
}

#[test]
fn each_construct_is_printed_as_from_text() {
    for (source, _) in files("print") {
        let bitcode = recorded(&format!("print/{}.bc", source.file_stem().unwrap().display()));
        assert_matches_file(&source.with_extension("out"), &said("print", &bitcode));
    }
}

#[test]
fn every_command_takes_bitcode_for_the_text_that_print_gives() {
    let commands: [&[&str]; 6] = [
        &["check", "-"],
        &["clone", "-", "--provenance"],
        &["explain", "-", "--llvm", "9"],
        &["opt", "-", "-S", "-passes=deadargelim"],
        &["diff", "-", "examples/debug-records.ll"],
        &["link", "-", "--base", "https://example.org/"],
    ];
    for name in ["releases/9.bc", "releases/22.bc", "files/broken.bc"] {
        let bitcode = recorded(name);
        let text = clonescope(&["print", "-"], &bitcode).stdout;
        for command in commands {
            let [of_bitcode, of_text] =
                [&bitcode, &text].map(|input| transcript(&clonescope(command, input)));
            assert!(!of_text.ends_with("[status 2]\n"), "{of_text}");
            assert_eq!(of_bitcode, of_text, "{command:?} on {name}");
        }
    }
}

#[test]
fn broken_debug_info_stays() {
    let source = std::fs::read(path("bitcode/broken.ll")).unwrap();
    assert_eq!(said("print", &recorded("files/broken.bc")), said("print", &source));
    assert!(said("check", &recorded("files/broken.bc")).ends_with("[status 1]\n"));
}

#[test]
fn an_outdated_module_is_what_its_release_takes_it_for() {
    for release in [9, 11, 22] {
        let printed = clonescope(&["print", "-"], recorded(&format!("releases/outdated-{release}.bc")));
        let expected = path(&format!("bitcode/recorded/releases/outdated-{release}.ll"));
        assert_matches_file(&expected, &String::from_utf8_lossy(&printed.stdout));
    }
}
