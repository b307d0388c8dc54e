//! Half-typed text is the normal input: none may make the parser, printer or verifier panic.

use clonescope::check;
use clonescope::ir::Context;
use clonescope::text::{self, ParseOptions};

use crate::support::files;

/// Says whether the text parsed.
fn survives(text: &[u8]) -> bool {
    let mut ctx = Context::default();
    let parsed = text::parse(&mut ctx, text, ParseOptions::default());
    let diagnostics = match &parsed {
        Ok(parsed) => {
            text::print(&ctx, &parsed.module);
            let source = check::Source { ctx: &ctx, module: &parsed.module, map: &parsed.source_map, text };
            source.diagnostics(&check::verify(&ctx, &parsed.module))
        }
        Err(errors) => errors.clone(),
    };
    assert!(parsed.is_ok() || !diagnostics.is_empty(), "a refusal must say why");
    assert!(diagnostics.iter().all(|diagnostic| text.get(diagnostic.span.range()).is_some()));
    parsed.is_ok()
}

#[test]
fn every_prefix_of_an_example_is_survived() {
    for (path, text) in files("examples") {
        (0..text.len()).for_each(|end| _ = survives(&text.as_bytes()[..end]));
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
