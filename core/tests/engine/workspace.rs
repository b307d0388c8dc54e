//! What the page shows of a program: its functions, their names, and what its lines mean.

use clonescope::protocol::*;

use crate::diff::{edited, example};
use crate::session::{Page, ask, function, passes, settings};
use crate::support::{clonescope, files, path, transcript};

const MIX: &str = "_ZN3geo3mixEii";

fn mix() -> String {
    std::fs::read_to_string(path("workspace/mix.ll")).unwrap()
}

/// `mix` loses a variable, and `main` a location.
fn damaged() -> String {
    edited(&mix(), &[("#dbg_value(i32 %a,", "#dbg_value(i32 poison,"), (", !dbg !41", "")])
        .replace("call i32 @_ZN3geo3mixEii(i32 1, i32 2)", "add i32 1, 2")
}

fn undamaged() -> String {
    mix().replace("call i32 @_ZN3geo3mixEii(i32 1, i32 2)", "add i32 1, 2")
}

fn titles(graph: Graph) -> Vec<String> {
    graph.boxes.into_iter().map(|each| each.title).collect()
}

#[test]
fn the_picker_knows_each_function_and_the_module_opens_on_main() {
    let (_, run) = Page::open(&mix(), 22, Operation::default());
    let functions = run.choices.functions;
    let listed: Vec<_> = functions.iter().map(|each| (&*each.name, each.is_own, each.is_main)).collect();
    assert_eq!(
        listed,
        [("std::vector<…>::at(…)", false, false), ("geo::mix(int, int)", true, false), ("main", true, true)]
    );
    assert_eq!((&*functions[1].symbol, &functions[1].source), (MIX, &Some(("mix.cpp".into(), 3))));
    assert_eq!(functions[1].lines[0], Some(6..14));
    let main = functions[2].lines.clone().map(|lines| Some(lines?.start));
    assert_eq!((run.outcome.unwrap().opening, main[0]), (main, Some(15)));

    let (_, refused) = Page::open(&mix(), 22, function("nowhere", None));
    assert_eq!(refused.choices.functions[1].name, functions[1].name);
}

#[test]
fn a_clone_is_listed_and_opened_under_a_name_of_its_own() {
    let (_, run) = Page::open(&mix(), 22, function(MIX, None));
    let clone = run.choices.functions.last().unwrap();
    assert_eq!((&*clone.name, &clone.lines[0]), ("geo::mix(int, int).1", &None));
    assert_eq!(run.outcome.unwrap().opening, [Some(6), clone.lines[1].clone().map(|lines| lines.start)]);
}

#[test]
fn a_selection_unfolds_a_name() {
    let (mut page, _) = Page::open(&mix(), 22, Operation::default());
    let function = ask!(page, Select, Target::Line(Side::Input, 2)).unwrap();
    assert_eq!(function.title, "std::vector<…>::at(…)");
    assert_eq!(
        function.full_name.unwrap(),
        "std::__1::vector<int, std::__1::allocator<int> >::at(unsigned long)"
    );
    assert!(page.select("in:7").story.question.contains("“vector<…>”"));
    assert_eq!(page.select("@main").full_name, None);
    let found = page.graph(GraphQuery { search: "geo::mix".into(), ..GraphQuery::default() });
    assert!(titles(found).contains(&"geo::mix(int, int)".into()));
}

#[test]
fn a_function_with_the_subprogram_of_another_keeps_its_own_name() {
    let (_, run) = Page::open(&mix().replace("@_ZN3geo3mixEii", "@_Z5otherv"), 22, Operation::default());
    assert_eq!(run.choices.functions[1].name, "other");
}

#[test]
fn a_focus_narrows_findings_and_graph_but_not_the_verdict() {
    let (mut page, whole) = Page::compare(&undamaged(), &damaged());
    let outcome = whole.outcome.unwrap();
    assert_eq!((outcome.findings.len(), outcome.opening), (2, [Some(7); 2]));
    let mut focus = |symbol: &str| {
        let settings = Settings { focus: Some(symbol.into()), ..settings(22, Operation::Compare) };
        let run = *ask!(page, Run, Job { settings, ..Job::default() });
        assert_eq!(run.verdict.headline, whole.verdict.headline);
        (run.outcome.unwrap(), titles(page.graph(GraphQuery::default())))
    };
    for (symbol, name, other) in
        [(MIX, "geo::mix(int, int)", "@main"), ("main", "@main", "geo::mix(int, int)")]
    {
        let (outcome, boxes) = focus(symbol);
        assert_eq!((outcome.findings.len(), outcome.focus.as_deref()), (1, Some(symbol)));
        assert!(plain(&outcome.findings[0].title).contains(name));
        assert!(boxes.contains(&name.into()) && !boxes.contains(&other.into()), "{boxes:?}");
    }
    let (outcome, _) = focus("deleted");
    assert_eq!((outcome.findings.len(), outcome.focus), (2, None));
}

#[test]
fn a_command_takes_its_focus_by_symbol_or_by_source_name() {
    let diff = |focus| {
        transcript(&clonescope(
            &["diff", "workspace/mix.ll", "-", "--focus", focus],
            mix().replace("(i32 %a, !21", "(i32 poison, !21"),
        ))
    };
    assert!(
        diff("mix").contains("geo::mix(int, int)") && diff("mix").ends_with("[status 1]\n"),
        "{}",
        diff("mix")
    );
    assert_eq!([diff("geo::mix"), diff(MIX)], [diff("mix"), diff("mix")]);
    assert!(diff("main").contains("of @main") && diff("main").ends_with("[status 0]\n"), "{}", diff("main"));
    assert!(diff("mian").contains("did you mean `main`?") && diff("mian").ends_with("[status 2]\n"));
}

#[test]
fn each_line_says_what_it_means() {
    let (mut page, _) = Page::open(&mix(), 22, Operation::default());
    let [notes, _] =
        ask!(page, Notes, [vec![44, 17, 0, 6, 7, 8, 9, 10, 11, 12, 10, 22, u32::MAX], Vec::new()]);
    assert_eq!(
        notes.iter().map(|note| (note.line, &*note.text)).collect::<Vec<_>>(),
        [
            (6, "geo::mix(int, int), mix.cpp:3"),
            (7, "a"),
            (8, "mix 4:22"),
            (9, "x of square, inlined in mix 4:13"),
            (10, "square 1:36, inlined in mix 4:13"),
            (11, "at 901:5, inlined 2 deep in mix 4:13"),
            (17, "main line 0"),
            (44, "square 1:36, inlined in mix 4:13"),
        ]
    );
    let source = ask!(page, Source, Some("mix.cpp".into()));
    let code: Vec<_> = source.of(Side::Input).take(16).collect();
    assert_eq!(code, [0, 0, 0, 0, 0, 3, 4, 4, 1, 1, 1, 0, 0, 0, 7, 8]);
}

#[test]
fn a_changed_node_has_its_changed_fields_marked() {
    let edits = [
        ("\"main\", scope: !1, file: !1, line: 7", "\"main\", scope: !1,\n  file: !3, line: 70"),
        ("!{!21}", "!{!21, !31}"),
    ];
    let after = edited(&mix(), &edits);
    let (mut page, _) = Page::compare(&mix(), &after);
    let notes = ask!(page, Notes, [(1..60).collect(), (1..60).collect()]);
    let marked = |notes: &[LineNote], text: &str| -> Vec<String> {
        let line = |note: &LineNote| text.lines().nth(note.line as usize - 1).unwrap();
        let parts = |note| {
            LineNote::clone(note)
                .changed
                .into_iter()
                .map(move |bytes| line(note)[bytes.start as usize..bytes.end as usize].into())
        };
        notes.iter().flat_map(parts).collect()
    };
    assert_eq!(marked(&notes[0], &mix()), ["file: !1", "line: 7"]);
    assert_eq!(marked(&notes[1], &after), ["!31", "file: !3", "line: 70"]);
}

#[test]
fn chains_that_never_end_still_get_a_note() {
    let endless = edited(
        &mix(),
        &[
            ("column: 13, scope: !20", "column: 13, scope: !33, inlinedAt: !32"),
            ("\"std\", scope: null", "\"std\", scope: !7"),
        ],
    );
    let (mut page, run) = Page::compare(&endless, &endless);
    assert!(run.choices.functions[0].name.ends_with("::at(…)"));
    assert_eq!(ask!(page, Notes, [vec![10], Vec::new()])[0][0].text, "square 1:36, inlined");
}

#[test]
fn a_duplicate_has_the_line_of_its_original() {
    let text = example("function-without-subprogram");
    let (mut page, run) = Page::open(&text, 6, Operation::default());
    let duplicate = ask!(page, Select, Target::Finding(0)).unwrap();
    assert_eq!(duplicate.fate, Some(Fate::Duplicated));
    assert!(text.lines().nth(duplicate.input_line.unwrap() as usize - 1).unwrap().contains("name: \"area\""));
    assert_eq!(run.outcome.unwrap().opening, [duplicate.input_line, duplicate.result_line]);
}

#[test]
fn the_node_of_each_replay_step_is_drawn() {
    let into = |mode: &str| Operation::CloneFunction {
        function: None,
        mode: Some(mode.into()),
        constants: Vec::new(),
        caller: Caller::default(),
    };
    for (path, text) in files("examples").into_iter().chain(files("workspace")) {
        for (llvm, operation) in
            [(6, Operation::default()), (12, into("same-true")), (22, into("DifferentModule"))]
        {
            let (mut page, run) = Page::open(&text, llvm, operation);
            for step in 1..=run.outcome.map_or(0, |outcome| outcome.steps) {
                let replay = ask!(page, Replay, step);
                let graph = page.graph(GraphQuery { step: Some(step), ..GraphQuery::default() });
                let is_drawn = graph.boxes.iter().any(|each| Some(&each.key) == replay.node.as_ref());
                let sentence = plain(&replay.sentence);
                // Expressions are part of their users' text, and have no box.
                assert!(
                    is_drawn || sentence.contains("Expression"),
                    "{} {llvm} {step}: {sentence}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn a_verdict_does_not_say_its_headline_again() {
    let said = |run: Run| (run.verdict.headline, plain(&run.verdict.detail));
    let (headline, detail) = said(Page::compare(&undamaged(), &damaged()).1);
    assert_eq!(headline, "1 variable lost its location.");
    assert!(detail.starts_with("See “a” in geo::mix(int, int). 1 instruction lost"), "{detail}");
    for (_, text) in files("examples") {
        for (llvm, operation) in
            [(6, Operation::default()), (9, Operation::default()), (6, passes(&["deadargelim"], true))]
        {
            let (headline, detail) = said(Page::open(&text, llvm, operation).1);
            assert!(!detail.contains(&headline[1..headline.len() - 1]), "{headline} {detail}");
        }
    }
}
