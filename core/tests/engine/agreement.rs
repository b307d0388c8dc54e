//! Two ways to one answer must agree: the page and its footer's commands, and lineage and matching.

use clonescope::protocol::*;

use crate::diff::example;
use crate::session::{Page, large_module, passes, settings};
use crate::support::{clonescope, files, path, transcript};

fn clone_function(mode: Option<&str>) -> Operation {
    let (mode, constants, caller) = (mode.map(Into::into), Vec::new(), Caller::default());
    Operation::CloneFunction { function: None, mode, constants, caller }
}

fn operations() -> Vec<Operation> {
    let names = Page::default().run("", Settings::default()).choices.passes;
    let others = [
        Operation::default(),
        Operation::CloneModule { only: Some(Vec::new()) },
        clone_function(None),
        clone_function(Some("same-true")),
        clone_function(Some("DifferentModule")),
        Operation::CloneBlock { function: None, block: None },
        Operation::Compare,
        Operation::Diagnose,
        passes(&[], true),
        passes(&["deadargelim"], true),
    ];
    others.into_iter().chain(names.iter().map(|name| passes(&[name], false))).collect()
}

fn spread(operation: &Operation) -> [Settings; 3] {
    let base = |llvm| settings(llvm, operation.clone());
    [
        base(22),
        Settings { with: vec!["copy-source-filename".into()], ..base(6) },
        Settings { odr: true, without: vec!["clone-change-types".into()], ..base(15) },
    ]
}

/// Standard output, all that was written, and the exit status.
fn execute(line: &CommandLine, files: [&str; 2]) -> (String, String, i32) {
    let words = shlex::split(&line.with_files(files[0], files[1])).unwrap();
    let output = clonescope(&words[1..].iter().map(String::as_str).collect::<Vec<_>>(), "");
    (String::from_utf8(output.stdout.clone()).unwrap(), transcript(&output), output.status.code().unwrap())
}

/// The page does not know what its file is called, and shows what passes print as comments.
fn module_lines<'a>(text: &'a str, file: &str) -> Vec<&'a str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with(';') && !line.contains(file)).collect()
}

#[test]
fn the_footers_commands_give_the_pages_text_and_verdict() {
    let second = path("examples/debug-records.ll");
    let merging = files("lit").into_iter().filter(|(_, text)| text.contains("-mergesimilarfunc-"));
    for (file, text) in files("examples").into_iter().chain(merging) {
        let names = [&file, &second].map(|path| path.to_str().unwrap());
        for settings in operations().iter().flat_map(spread) {
            let context = format!("{} {settings:?}", file.display());
            let is_comparison = settings.operation == Operation::Compare;
            let run = Page::default().run_on_pair([&text, &example("debug-records")], settings);
            let Some((outcome, commands)) = run.outcome.zip(run.commands) else { continue };

            let (printed, all, _) = execute(&commands.result, names);
            if let Some(shown) = outcome.result.text.map(|text| String::from_utf8(text).unwrap()) {
                assert_eq!(
                    module_lines(&printed, names[0]),
                    module_lines(&shown, names[0]),
                    "{context}\n{all}"
                );
            }
            let (_, told, status) = execute(&commands.verdict, names);
            let is_found =
                if is_comparison { run.verdict.tone != Tone::Good } else { run.verdict.tone == Tone::Bad };
            assert_eq!(status, i32::from(is_found), "{context}\n{told}");
            if let Some(first) = outcome.findings.first().filter(|_| !told.contains("FAIL: ")) {
                assert!(told.contains(&plain(&first.title)), "{context}\n{told}");
            }
        }
    }
}

#[test]
fn lineage_and_matching_find_the_same_duplicates() {
    let count =
        |outcome: &Outcome, fate| outcome.fates.iter().find(|each| each.0 == fate).map_or(0, |each| each.1);
    let (mut with_duplicates, mut disagreements) = (0, Vec::new());
    for (file, text) in files("examples") {
        for llvm in [5, 6, 9, 12, 15, 20, 22] {
            for operation in [Operation::default(), clone_function(None)] {
                let context = format!("{} {llvm} {operation:?}", file.display());
                let Some(traced) = Page::open(&text, llvm, operation).1.outcome else { continue };
                let result = String::from_utf8(traced.result.text.clone().unwrap()).unwrap();
                let matched = Page::compare(&text, &result).1.outcome.unwrap();
                let [traced, matched] = [traced, matched]
                    .map(|each| [Fate::Duplicated, Fate::Removed].map(|fate| count(&each, fate)));
                with_duplicates += usize::from(traced[0] > 0);
                disagreements
                    .extend((traced != matched).then(|| format!("{context}: {traced:?} and {matched:?}")));
            }
        }
    }
    assert!(disagreements.is_empty() && with_duplicates > 10, "{}", disagreements.join("\n"));
}

#[test]
fn the_release_strip_says_what_a_run_under_each_release_says() {
    let operations =
        [Operation::default(), clone_function(None), passes(&["deadargelim", "instcombine-sink"], true)];
    let mut groups = 0;
    for (file, text) in files("examples") {
        for operation in &operations {
            for group in Page::open(&text, 22, operation.clone()).0.survey().releases {
                for llvm in group.first..=group.last {
                    let Verdict { tone, headline, .. } = Page::open(&text, llvm, operation.clone()).1.verdict;
                    assert_eq!(
                        (tone, &headline),
                        (group.tone, &group.headline),
                        "{} {llvm} {operation:?}",
                        file.display()
                    );
                }
                groups += usize::from(group.first > 5);
            }
        }
    }
    assert!(groups > 20);
}

#[test]
fn a_module_that_two_threads_print_is_the_one_that_the_page_shows() {
    let text = large_module(500);
    let shown = Page::open(&text, 22, Operation::default()).1.outcome.unwrap().result.text.unwrap();
    let printed = String::from_utf8(clonescope(&["clone", "-"], &text).stdout).unwrap();
    let start = printed.find("\ndefine").unwrap();
    assert!(printed[start..] == *str::from_utf8(&shown).unwrap());
}
