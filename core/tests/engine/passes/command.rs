//! `clonescope opt`: its flags, its statuses, and the switches that bring back each bug.

use clonescope::session::opt::{Invocation, Usage};

use crate::support::{clonescope, transcript};

fn opt(words: &str, input: &str) -> String {
    transcript(&clonescope(&["opt"].into_iter().chain(words.split(' ')).collect::<Vec<_>>(), input))
}

#[test]
fn every_spelling_of_a_pipeline_gives_one_result() {
    let expected = opt("examples/dead-argument.ll -S -passes=deadargelim,instcombine-sink --llvm 9", "");
    assert!(expected.contains("define internal void @callee(i32 %live)") && expected.contains("i32 undef"));
    for words in [
        "--llvm 9 -deadargelim -instcombine-sink -verify examples/dead-argument.ll",
        "-p module(deadargelim,function(instcombine-sink)) --llvm=9 -o - examples/dead-argument.ll",
        "examples/dead-argument.ll --deadargelim --llvm 9 --passes instcombine-sink -verify-each",
    ] {
        assert_eq!(opt(words, ""), expected, "{words}");
    }
}

#[test]
fn what_clonescope_lacks_is_told_from_what_is_wrong() {
    let usage = |words: &str| Invocation::parse(&words.split(' ').collect::<Vec<_>>()).unwrap_err();
    for words in ["-O2", "-sroa", "-passes=deadargelim,sroa", "-passes=loop(verify)", "-mtriple=arm"] {
        assert!(matches!(usage(words), Usage::Unsupported(_)), "{words}");
    }
    for words in
        ["a.ll b.ll", "-o", "-run-twice=maybe", "-passes=function(verify", "-mergesimilarfunc-max-diff=x"]
    {
        assert!(matches!(usage(words), Usage::Wrong(_)), "{words}");
    }
    assert!(opt("-deadargelin", "").ends_with("did you mean `-deadargelim`?\n[status 2]\n"));
}

#[test]
fn the_status_says_what_went_wrong() {
    assert!(opt("-verify", "define void @f(").ends_with("[status 2]\n"));
    let use_before_definition = "define i8 @f() {\n  %a = add i8 %b, 1\n  %b = add i8 1, 1\n  ret i8 %a\n}";
    let refusal = opt("-disable-output", use_before_definition);
    assert!(refusal.starts_with("<stdin>:2:3: error") && refusal.ends_with("[status 1]\n"), "{refusal}");
    assert_eq!(opt("-disable-output -disable-verify", use_before_definition), "[status 0]\n");
    assert!(
        opt("-disable-output -instcombine", "").contains("note: `instcombine` runs only `instcombine-sink`")
    );
}

#[test]
fn run_twice_writes_the_clone_and_shows_how_it_differs() {
    let words = "lit/run-twice.ll -run-twice --llvm 7 --without search-every-function";
    let (on_clone, on_original) = (opt(words, ""), opt(&format!("{words},run-twice-on-clone"), ""));
    let subprograms = |transcript: &str| transcript.matches("= distinct !DISubprogram(").count();
    assert_eq!(subprograms(&on_clone), subprograms(&on_original) + 1);
    for transcript in [on_clone, on_original] {
        assert!(
            transcript.contains("give different results") && transcript.ends_with("[status 1]\n"),
            "{transcript}"
        );
    }
    assert!(opt(words, "").contains("exists twice"));
}

#[test]
fn each_bug_is_one_switch_away() {
    for (file, with, without) in [
        ("dead-argument-keeps-live-value", "--llvm 7", "--llvm 7 --without rauw-by-subprogram"),
        ("sink-single-declare", "--llvm 10", "--llvm 10 --without keep-single-declare"),
        ("merge-similar", "--llvm 7", "--llvm 7 --without extracting-functions"),
    ] {
        let status = |options| {
            clonescope(&format!("test lit/{file}.ll {options}").split(' ').collect::<Vec<_>>(), "")
                .status
                .code()
        };
        assert_eq!([with, without].map(status), [Some(0), Some(1)], "{file}");
    }
}
