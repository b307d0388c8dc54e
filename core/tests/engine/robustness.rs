//! Half-typed text is the normal input: none may make any part of the engine panic.

use crate::exercise::whole_engine;
use crate::support::files;

/// Says whether the text parsed. Its length serves as a seed.
fn survives(text: &[u8]) -> bool {
    whole_engine(text, text.len())
}

#[test]
fn every_prefix_of_an_example_is_survived() {
    for (path, text) in files("examples") {
        // A prefix that ends inside a comment is the same module as the one before it.
        let mut is_comment = false;
        for (end, byte) in text.bytes().enumerate() {
            if !is_comment {
                survives(&text.as_bytes()[..end]);
            }
            is_comment = byte == b';' || is_comment && byte != b'\n';
        }
        assert!(survives(text.as_bytes()), "{} does not parse", path.display());
    }
}

#[test]
fn every_prefix_of_a_line_of_each_construct_is_survived() {
    for (_, text) in files("print") {
        // Alone, an instruction would be given up before its operands are read.
        for line in text.lines() {
            let opening = if line.starts_with(' ') { "define void @f() {" } else { "" };
            (0..line.len())
                .for_each(|end| _ = survives(&[opening.as_bytes(), &line.as_bytes()[..end]].concat()));
        }
    }
}

#[test]
fn every_example_without_any_one_line_is_survived() {
    for (_, text) in files("examples").into_iter().chain(files("print")) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        for gone in 0..lines.len() {
            survives([&lines[..gone], &lines[gone + 1..]].concat().concat().as_bytes());
        }
    }
}
