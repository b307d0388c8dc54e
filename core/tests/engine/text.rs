//! The parser and printer.

use clonescope::ir::Context;

use clonescope::format::text::{self, ParseOptions};
use clonescope::transform::release::Release;

use crate::support::{clonescope, files, message_cases, message_snapshot, recorded, run, transcript};

fn print(text: &[u8], release: Release) -> Option<Vec<u8>> {
    let mut ctx = Context::default();
    let parsed =
        text::parse(&mut ctx, text, ParseOptions { name: "<stdin>", release, ..ParseOptions::default() })
            .ok()?;
    Some(text::print(&ctx, &parsed.module))
}

/// A file of `tests/print` names its release in its first words: `; LLVM 22.`
fn release_of(text: &str) -> Release {
    text.strip_prefix("; LLVM ").and_then(|rest| rest.split_once('.')?.0.parse().ok()).unwrap_or_default()
}

#[test]
fn each_construct_prints_as_llvm_prints_it() {
    for (path, text) in files("print") {
        let release = release_of(&text);
        let ours = clonescope(&["print", "-", "--llvm", &release.to_string()], &text);
        recorded(&path.with_extension("out"), &transcript(&ours), || {
            let flags = ["-S", "-disable-verify", "-disable-debug-info-type-map"];
            run(&format!("opt-{release}"), &flags, text.as_bytes()).ok().map(|output| transcript(&output))
        });
    }
}

#[test]
fn syntax_errors() {
    message_snapshot("syntax", &["check"]);
}

#[test]
fn what_is_brought_by_mistake_is_named() {
    message_snapshot("mistakes", &["check"]);
    let binary: [(&[u8], &str, i32); 3] = [
        (b"d\0e\0f\0i\0n\0e\0", "UTF-16 without a byte order mark", 2),
        (b"\x1b[31mdeclare\x1b[0m void @f()", "colour code", 2),
        (b" \n", "the input is empty", 0),
    ];
    for (input, cure, status) in binary {
        let output = clonescope(&["print", "-"], input);
        assert!(transcript(&output).contains(cure), "{}", transcript(&output));
        assert_eq!(output.status.code(), Some(status));
    }
}

#[test]
fn words_of_a_newer_release_are_kept() {
    message_snapshot("newer", &["print", "check"]);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for (path, text) in files("examples") {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let variants = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into_bytes(),
            [b"; caf\xE9\n", text.as_bytes()].concat(),
            text.replace("\n  ", "\n\t").trim_end().into(),
        ];
        let printed = |input: &[u8]| transcript(&clonescope(&["print", "-"], input));
        let clean = printed(text.as_bytes());
        variants.iter().for_each(|variant| assert_eq!(printed(variant), clean, "{}", path.display()));
    }
}

#[test]
fn accents_and_emoji_are_kept_and_take_one_column() {
    let good = "@\"é🦀\" = global i8 0";
    let bad = format!("; à\n{good}, oops\n");
    let windows = format!("\u{feff}{}", bad.replace('\n', "\r\n"));
    let latin = [&b"; \xE0\n"[..], good.as_bytes(), b", oops"].concat();
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(transcript(&clonescope(&["print", "-"], good)).contains(r#"@"\C3\A9\F0\9F\A6\80" = "#));
    for input in [bad.into_bytes(), windows.into_bytes(), latin, utf16] {
        let said = transcript(&clonescope(&["print", "-"], input));
        assert!(said.starts_with("<stdin>:2:22: error"), "{said}");
        // A terminal draws the crab two cells wide.
        assert!(said.contains(&format!("\n  | {:22}^^^^\n", "")), "{said}");
    }
}

/// Replaces a few words by others of the text that start alike, and swaps a few lines.
fn mutant(text: &str, chance: &mut fastrand::Rng) -> String {
    let mut words: Vec<_> = text.split_inclusive([' ', '(', ')', '{', '}', ',', '\n']).collect();
    for _ in 0..chance.usize(..3) {
        let at = chance.usize(..words.len());
        let ends = |word: &str| (word.chars().next(), word.chars().next_back());
        let alike: Vec<_> = words.iter().copied().filter(|word| ends(word) == ends(words[at])).collect();
        words[at] = alike[chance.usize(..alike.len())];
    }
    let text = words.concat();
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for _ in 0..chance.usize(..3) {
        let at = chance.usize(1..lines.len().max(2));
        lines[at - 1..].get_mut(..2).into_iter().for_each(<[_]>::reverse);
    }
    lines.concat()
}

#[test]
fn printing_is_a_fixed_point() {
    let of_files = files("print").into_iter().chain(files("examples")).map(|(_, text)| text);
    let of_cases = ["errors", "newer"].into_iter().flat_map(message_cases).map(|(_, text)| text);
    let (mut chance, mut parsed) = (fastrand::Rng::with_seed(22), 0);
    for text in of_files.chain(of_cases) {
        for mutant in (0..30).map(|_| mutant(&text, &mut chance)) {
            let Some(once) = print(mutant.as_bytes(), release_of(&text)) else { continue };
            let twice = print(&once, release_of(&text)).unwrap_or_default();
            assert_eq!(String::from_utf8_lossy(&twice), String::from_utf8_lossy(&once), "from:\n{mutant}");
            parsed += 1;
        }
    }
    assert!(parsed > 1000, "only {parsed} mutants parsed");
}
