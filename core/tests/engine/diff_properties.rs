//! What holds for any module: it does not differ from itself, however it is numbered and ordered,
//! and any one edit to a field is found. Each case comes from a seed, which a failure names.

use std::ops::Range;

use clonescope::format::text::{Lexer, TokenKind};
use clonescope::protocol::Fate;
use fastrand::Rng;

use crate::diff::{diff, report};
use crate::support::{clonescope, files};

/// A graph with cycles and many nodes alike, used by named metadata and by functions.
fn random_module(rng: &mut Rng) -> String {
    let count = rng.usize(1..40);
    let node = |rng: &mut Rng| format!("!{}", rng.usize(..count));
    let mut text = String::new();
    for function in 0..rng.usize(..4) {
        let calls: String =
            (0..rng.usize(..5)).map(|_| format!("  call void @f0(), !note {}\n", node(rng))).collect();
        text += &format!("define void @f{function}() !mark {} {{\n{calls}  ret void\n}}\n", node(rng));
    }
    for name in 0..rng.usize(1..3) {
        text += &format!("!list{name} = !{{{}, {}}}\n", node(rng), node(rng));
    }
    for number in 0..count {
        let (name, distinct) = (rng.u8(..2), if rng.bool() { "distinct " } else { "" });
        let content = match rng.u8(..6) {
            0 => format!("!DIBasicType(name: \"t{name}\", size: 8)"),
            1 => format!(
                "!DICompositeType(tag: DW_TAG_structure_type, name: \"s{name}\", elements: {})",
                node(rng)
            ),
            2 => format!("!DILexicalBlock(scope: {}, line: {name})", node(rng)),
            3 => format!("!DILocation(line: 1, scope: {}, inlinedAt: {})", node(rng), node(rng)),
            _ => format!("!{{{}}}", (0..rng.usize(..3)).map(|_| node(rng)).collect::<Vec<_>>().join(", ")),
        };
        text += &format!("!{number} = {distinct}{content}\n");
    }
    text
}

/// The examples and some random modules, each with a name and a generator of its own.
fn modules(random: u64) -> impl Iterator<Item = (String, String, Rng)> {
    let examples = files("examples")
        .into_iter()
        .map(|(path, text)| (path.display().to_string(), text, Rng::with_seed(0)));
    examples.chain((0..random).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        (format!("seed {seed}"), random_module(&mut rng), rng)
    }))
}

fn tokens(text: &str) -> Vec<(TokenKind, Range<usize>)> {
    let mut lexer = Lexer::new(text.as_bytes(), 0);
    let tokens =
        std::iter::repeat_with(|| lexer.next_token()).take_while(|token| token.kind != TokenKind::End);
    tokens.map(|token| (token.kind, token.span.range())).collect()
}

/// The same module with other numbers, and its nodes, named metadata and functions in another order.
fn shuffled(text: &str, rng: &mut Rng) -> String {
    let mut numbers: Vec<usize> = (0..200).collect();
    rng.shuffle(&mut numbers);
    let mut text = text.to_owned();
    for (_, span) in tokens(&text).into_iter().rev().filter(|token| token.0 == TokenKind::MetaNumber) {
        let number: usize = text[span.start + 1..span.end].parse().unwrap();
        text.replace_range(span, &format!("!{}", numbers[number]));
    }
    let (mut fixed, mut movable, mut in_function) = (String::new(), Vec::<String>::new(), false);
    for line in text.split_inclusive('\n') {
        match movable.last_mut() {
            Some(function) if in_function => *function += line,
            _ if line.starts_with('!') || line.starts_with("define") => movable.push(line.into()),
            _ => fixed += line,
        }
        in_function = (in_function || line.starts_with("define")) && !line.trim_end().ends_with('}');
    }
    rng.shuffle(&mut movable);
    fixed + &movable.concat()
}

#[test]
fn a_module_never_differs_from_itself_or_a_renumbering() {
    for (name, text, mut rng) in modules(500) {
        for other in [text.clone(), shuffled(&text, &mut rng), shuffled(&text, &mut rng)] {
            assert!(!diff(&text, &other).differs(), "{name}:\n{}\n{text}\n{other}", report(&text, &other));
        }
    }
}

/// Each edit to one field of one node in a printed module, and whether the field is a reference.
fn edits(text: &str, rng: &mut Rng) -> Vec<(String, bool)> {
    let nodes = text.find("\n!0 = ").unwrap_or(text.len());
    let count = text[nodes..].trim().lines().count();
    let tokens = tokens(text);
    let edit = |pair: &[(TokenKind, Range<usize>)]| {
        let (label, (kind, span)) = (&text[pair[0].1.clone()], pair[1].clone());
        let old = &text[span.clone()];
        let new = match kind {
            _ if span.start < nodes || text[..span.start].ends_with('\n') || label == "atomGroup:" => {
                return None;
            }
            TokenKind::Int => (old.parse::<i64>().ok()? + 100).to_string(),
            TokenKind::String => old.replacen('"', "\"x", 1),
            TokenKind::Word if old == "true" && label != "isDefinition:" => "false".into(),
            TokenKind::MetaNumber if count > 1 => {
                format!("!{}", (old[1..].parse::<usize>().ok()? + rng.usize(1..count)) % count)
            }
            _ => return None,
        };
        Some(([&text[..span.start], &new, &text[span.end..]].concat(), kind == TokenKind::MetaNumber))
    };
    tokens.windows(2).filter_map(edit).collect()
}

fn printed(text: &str) -> String {
    let mut ctx = clonescope::ir::Context::default();
    let parsed = clonescope::format::text::parse(&mut ctx, text.as_bytes(), Default::default()).unwrap();
    String::from_utf8(clonescope::format::text::print(&ctx, &parsed.module)).unwrap()
}

#[test]
fn any_one_edit_to_a_field_is_found() {
    let mut tried = 0;
    for (name, text, mut rng) in modules(100) {
        let text = printed(&text);
        for (edited, is_reference) in edits(&text, &mut rng) {
            let after = shuffled(&edited, &mut rng);
            let diff = diff(&text, &after);
            let context = || format!("{name}:\n{}\n{text}\n{edited}", report(&text, &after));
            // Another reference can give the same graph again, which then prints the same.
            assert_eq!(diff.differs(), printed(&edited) != text, "{}", context());
            if !is_reference {
                let mut fates = diff.counts().occurring();
                fates.retain(|&(fate, _)| fate != Fate::Shared);
                assert_eq!(fates, [(Fate::Changed, 1)], "{}", context());
            }
            tried += 1;
        }
    }
    assert!(tried > 2000, "only {tried} edits");
}

#[test]
fn a_correct_clone_of_a_module_does_not_differ_from_it() {
    for name in ["debug-records", "plain-graph", "inlined-lexical-block", "module-level-attachments"] {
        let text = crate::diff::example(name);
        let clone = String::from_utf8(clonescope(&["clone", "-"], &text).stdout).unwrap();
        assert!(!diff(&text, &clone).differs(), "{name}:\n{}", report(&text, &clone));
    }
}
